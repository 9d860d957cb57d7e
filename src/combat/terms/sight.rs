//! Who can see, reach and crowd whom.

use smallvec::SmallVec;

use super::{effects, light, odds};
use crate::{
    combat::{
        field::Space,
        plan::{List, Status},
        state::{
            Id, View,
            nearby::{self, Among},
        },
    },
    rules::{Condition, Feature},
};

/// Whether one creature would see another if no wall stood between them.
#[inline(always)]
pub fn could_see(view: &View, viewer: Id, seen: Id) -> bool {
    is_plain_to(view, viewer, seen) || senses(view, viewer, seen)
}

/// Whether ordinary sight is enough for that.
#[inline(always)]
pub fn is_plain_to(view: &View, viewer: Id, seen: Id) -> bool {
    !(view.has(viewer, Condition::Blinded) || view.has(seen, Condition::Invisible) || view.state.is_murky)
}

#[inline(never)]
pub fn senses(view: &View, viewer: Id, seen: Id) -> bool {
    let is_invisible = view.has(seen, Condition::Invisible) && !tracks(view, viewer, seen);
    (viewer == seen && view.state.is_murky) || makes_out(view, viewer, view.space(seen), is_invisible)
}

/// Whether one creature knows where another is, wherever that goes.
#[inline]
pub fn tracks(view: &View, tracker: Id, id: Id) -> bool {
    view.has_feature(id, Feature::Tracked)
        && effects::sources(view, id, |each| each.features.contains(Feature::Tracked)).any(|by| by == Some(tracker))
}

/// Whether a creature would see a space, if no wall stood between them.
#[inline]
pub fn could_see_space(view: &View, viewer: Id, space: Space) -> bool {
    !(view.has(viewer, Condition::Blinded) || view.state.is_murky) || makes_out(view, viewer, space, false)
}

/// Whether any sense would show a creature someone in a space, if no wall stood between them.
pub fn makes_out(view: &View, viewer: Id, space: Space, is_invisible: bool) -> bool {
    let (status, eye) = (&view.status[viewer], view.space(viewer));
    let reaches = |range: u8| range > 0 && (!view.state.on_grid || eye.gap(space) <= range.into());
    let has_eyes_for_it = !status.has(Condition::Blinded)
        && (!is_invisible || reaches(status.senses.truesight) || status.features.contains(Feature::SeesInvisible));
    status.features.contains(Feature::Blindsight)
        || reaches(status.senses.blindsight)
        || (has_eyes_for_it && (!view.state.is_murky || light::lets_see(view, viewer, eye, space)))
}

/// Whether a creature is there to be seen, with no wall in the way.
pub fn is_in_sight(view: &View, viewer: Id, seen: Id) -> bool {
    if !view.state.on_grid {
        return !view.state.is_murky || could_see(view, viewer, seen);
    }
    view.presence[seen].in_play
        && could_see(view, viewer, seen)
        && can_affect(view, viewer, seen)
        && view.is_in_range(viewer, seen, i32::MAX)
}

/// Whether neither is banished or underground, and neither is inside anyone but the other.
#[inline(always)]
pub fn can_affect(view: &View, one: Id, other: Id) -> bool {
    are_on_the_field(&view.status[one], &view.status[other])
        || one == other
        || !(is_cut_off(view, one, other) || is_cut_off(view, other, one))
}

#[inline(always)]
pub fn are_on_the_field(one: &Status, other: &Status) -> bool {
    (one.features | other.features).is_disjoint(Feature::CUT_OFF)
}

#[inline(never)]
fn is_cut_off(view: &View, id: Id, from: Id) -> bool {
    view.has_feature(id, Feature::Banished)
        || (view.has_feature(id, Feature::Burrowed)
            && effects::source_of_feature(view, from, Feature::Swallowed) != Some(id))
        || (view.has_feature(id, Feature::Swallowed)
            && effects::source_of_feature(view, id, Feature::Swallowed).is_some_and(|host| host != from))
}

/// Whether a source of its fear is in line of sight. A fear from nobody always is, and a suspended one never.
pub fn sees_its_fear(view: &View, id: Id) -> bool {
    let mut sources = effects::sources_of(view, id, Condition::Frightened).peekable();
    !odds::is_suspended(view, id, Condition::Frightened)
        && (sources.peek().is_none() || sources.any(|source| source.is_none_or(|source| is_in_sight(view, id, source))))
}

/// The creatures that it cannot willingly move closer to.
pub fn dreaded(view: &View, id: Id) -> SmallVec<[Id; 2]> {
    if !view.has(id, Condition::Frightened) || odds::is_suspended(view, id, Condition::Frightened) {
        return SmallVec::new();
    }
    effects::sources_of(view, id, Condition::Frightened)
        .flatten()
        .filter(|&source| source != id && view.presence[source].in_play)
        .collect()
}

#[inline(always)]
fn any_adjacent(view: &View, id: Id, among: Among, is_it: impl Fn(Id) -> bool) -> bool {
    let mut found = false;
    nearby::around(view, [List::Up], among, view.space(id), 1, |other, _| {
        found = found
            || (other != id
                && is_it(other)
                && view.is_able(other)
                && !view.form[other].is_object
                && can_affect(view, id, other));
    });
    found
}

/// Next to an enemy who can act. Without positions, that is everyone who fights in melee.
#[inline(never)]
pub fn is_engaged(view: &View, id: Id) -> bool {
    if view.state.on_grid {
        any_adjacent(view, id, Among::EnemiesOf(view.side_id(id)), |_| true)
    } else {
        view.form[id].in_melee
    }
}

/// Next to an enemy who can act and can see it, which spoils a ranged attack.
#[inline(never)]
pub fn is_harried(view: &View, id: Id) -> bool {
    view.state.on_grid && any_adjacent(view, id, Among::EnemiesOf(view.side_id(id)), |other| could_see(view, other, id))
}

/// Next to an ally of `user` who can act. Without positions, any standing ally who fights in melee will do.
#[inline(never)]
pub fn is_flanked(view: &View, id: Id, user: Id) -> bool {
    if view.state.on_grid {
        return any_adjacent(view, id, Among::Side(view.side_id(user)), |other| other != user);
    }
    let counts_itself = view.presence[user].standing && view.form[user].in_melee;
    view.presence[user].present && view.side_index(user).in_melee > u32::from(counts_itself)
}
