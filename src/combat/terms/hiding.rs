//! Who could hide where, and who knows where the hidden are.

use super::{cover, effects, ground, sight};
use crate::{
    combat::{
        field::Space,
        state::{Id, View, nearby},
    },
    rules::{Condition, Cover, Feature},
};

/// The DC of the Stealth check to hide.
pub const DC: i32 = 15;

/// An enemy who would have a creature in plain view, or feel it, if it stood in a space. It cannot hide from that one.
pub fn watcher(view: &View, id: Id, space: Space) -> Option<Id> {
    nearby::foes(view, id, nearby::SHORTLIST, 1).into_iter().find(|&foe| notices(view, foe, id, space))
}

pub fn notices(view: &View, viewer: Id, id: Id, space: Space) -> bool {
    let (eye, on_grid, tremorsense) = (view.space(viewer), view.state.on_grid, view.status[viewer].senses.tremorsense);
    let feels = tremorsense > 0
        && (!on_grid
            || (eye.gap(space) <= tremorsense.into()
                && !view.is_aloft(viewer)
                && space.level <= view.board().floor(space)))
        && !ground::floats(view, id);
    let is_exposed = || {
        !on_grid
            || (view.state.grid.has_line(eye, space)
                && cover::of_the_field(view, eye, space) != Some(Cover::ThreeQuarters))
    };
    let is_invisible = || {
        view.stat_block(id).innate.status.has(Condition::Invisible)
            || effects::sources(view, id, |each| {
                each.conditions.contains(Condition::Invisible) && !each.features.contains(Feature::Hidden)
            })
            .next()
            .is_some()
    };
    view.is_able(viewer)
        && !view.form[viewer].is_object
        && (feels
            || sight::tracks(view, viewer, id)
            || (sight::can_affect(view, viewer, id)
                && is_exposed()
                && sight::makes_out(view, viewer, space, is_invisible())))
}

/// Whether an enemy has hidden and then moved, so that a creature has nowhere to aim at it.
#[inline(always)]
pub fn is_lost_to(view: &View, seeker: Id, id: Id) -> bool {
    #[inline(never)]
    fn look(view: &View, seeker: Id, id: Id) -> bool {
        view.state.on_grid
            && view.position[id].hid_on != view.position[id].square
            && !view.allied(seeker, id)
            && !notices(view, seeker, id, view.space(id))
    }
    view.has_feature(id, Feature::Hidden) && look(view, seeker, id)
}

/// Where one creature takes another to be.
#[inline(always)]
pub fn whereabouts(view: &View, seeker: Id, id: Id) -> Space {
    if is_lost_to(view, seeker, id) {
        view.board().grounded(view.space(id).at(view.position[id].hid_on))
    } else {
        view.space(id)
    }
}
