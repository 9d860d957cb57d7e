//! What a creature does when the fight cannot otherwise go on.

use super::{
    context::{Context, Neighbour},
    missions, neighbours, sneaking,
};
use crate::{
    combat::{
        choice::Choice,
        field::Space,
        plan::List,
        state::{
            Effect, Id,
            nearby::{self, Among},
        },
        terms::{cost, movement, sight},
    },
    rules::{Condition, Feature},
    scenario::{Cost, Expiry},
};

/// The rounds that a side takes to mend and get ready while its last enemy is banished.
const A_BREATHER: u16 = 2;
/// Among so many of the fallen, one that is dragged aside only lands in another's way.
const A_HEAP: u32 = 8;

/// With no other enemy left, it ends a banishment after a breather, rather than wait it out.
#[inline(never)]
pub fn recall_the_banished(cx: &mut Context) -> Option<Choice> {
    let (view, actor) = (cx.view, cx.actor);
    let age_of = |effect: &Effect| {
        let infliction = &view.encounter[effect.infliction];
        let age = if let Expiry::After(_, all) = infliction.expiry { all - effect.time_left } else { u16::MAX };
        (effect.source == Some(actor) && infliction.concentration && infliction.features.contains(Feature::Banished))
            .then_some(age)
    };
    let age = view.ties[actor].holders.iter().flat_map(|&holder| view.effects[holder].iter()).find_map(age_of)?;
    let is_ready = age > A_BREATHER
        && view.state.round > view.state.clashed_in + A_BREATHER
        && view.side_index(actor).lists[List::Ailing].is_empty();
    neighbours::nearest_foe(cx).is_none().then_some(if is_ready { Choice::EndConcentration } else { Choice::Hesitate })
}

/// An idle creature that cannot get at the nearest foe searches, clears its way, readies an attack or Dodges.
#[inline(never)]
pub fn make_the_best_of_it(cx: &mut Context) -> Option<Choice> {
    let (view, actor, state) = (cx.view, cx.actor, &cx.view.state);
    if !cost::has_time_for(view, actor, Cost::Action) {
        return None;
    }
    if sneaking::has_lost_someone(cx) {
        return Some(Choice::Search);
    }
    let could_drag =
        state.listed[List::Down] > 0 && movement::feet_left(view, actor) > 0 && sight::dreaded(view, actor).is_empty();
    let foe = could_drag
        .then(|| neighbours::nearest_foe(cx))
        .flatten()
        .filter(|&foe| !view.is_in_range(actor, foe, cx.profile(actor).range));
    if let Some(drag) = foe.and_then(|foe| clear_the_way(cx, foe)) {
        cx.notes.is_settled = false;
        cx.notes.unreachable.clear();
        return Some(drag);
    }
    if cx.plays_best() && awaits_a_swoop(cx) {
        return Some(Choice::Ready);
    }
    // Only while blows are being struck. Otherwise a stand-off could never be seen for what it is.
    let is_wise =
        cx.plays_best() && missions::is_patient(cx) && state.clashed_in > 0 && state.clashed_in + 1 >= state.round;
    (is_wise && view.status[actor].speed > 0 && !view.has(actor, Condition::Prone)).then_some(Choice::Dodge)
}

/// Whether an enemy that is out of its reach must come within it to fight: from the air, or from under the ground.
fn awaits_a_swoop(cx: &mut Context) -> bool {
    let (view, book) = (cx.view, cx.book);
    let must_come = |foe: &Neighbour| {
        view.has_feature(foe.id, Feature::Burrowed)
            || (view.is_aloft(foe.id) && book[view.form[foe.id].creature].from_afar[0].is_empty())
    };
    view.state.is_vertical && !view.creature(cx.actor).attacks.is_empty() && neighbours::foes(cx).iter().any(must_come)
}

/// Drags a body that lies nearer to a foe to a space behind the actor, or else to where the actor stands.
/// If it can do neither, it climbs over.
fn clear_the_way(cx: &Context, foe: Id) -> Option<Choice> {
    let (view, actor, mut nearest) = (cx.view, cx.actor, None::<(i64, Id)>);
    let (here, there) = (view.space(actor), view.space(foe));
    nearby::around(view, [List::Down], Among::Everyone, here, 1, |other, _| {
        if view.space(other).gap(there) < here.gap(there)
            && view.presence[other].is(List::Down)
            && view.position[other].placed
            && view.has_line(actor, other)
        {
            let key = (view.space(other).distance_squared(there), other);
            nearest = Some(nearest.map_or(key, |nearest| nearest.min(key)));
        }
    });
    let (_, body) = nearest?;
    let is_aside = |space: Space| {
        space.gap(there) > here.gap(there) && view.has_room(body, space) && view.state.grid.has_line(here, space)
    };
    let its_own = (view.space(body).span == here.span && view.position[actor].placed).then_some(here);
    let to = view
        .state
        .grid
        .space_beside(view.space(body), here, 1, is_aside)
        .or(its_own)
        .filter(|_| movement::can_drag(view, actor, body) && view.state.listed[List::Down] < A_HEAP);
    Some(to.map_or(Choice::Clamber(body), |to| Choice::Drag(body, to.corner)))
}
