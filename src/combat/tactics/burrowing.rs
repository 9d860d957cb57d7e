//! How burrowers use the soil.

use super::{
    context::{Context, Neighbour, Opening},
    footwork, missions, neighbours,
    routes::{self, Goal},
};
use crate::{
    combat::{
        choice::Choice,
        field::Waypoint,
        state::Id,
        terms::{cost, gaits, movement, mover::Mover},
    },
    rules::Feature,
    scenario::{Cost, FEET},
};

/// One that is underground comes up beside an enemy. One that would be shot at on a long way in goes under.
#[inline(never)]
pub fn tunnel(cx: &mut Context) -> Option<Choice> {
    let (view, actor) = (cx.view, cx.actor);
    let (budget, here) = (movement::feet_left(view, actor) / FEET, view.space(actor));
    let on_the_ground =
        neighbours::foes(cx).iter().filter(|foe| !view.is_aloft(foe.id) && view.presence[foe.id].standing);
    let nearest = on_the_ground.min_by_key(|foe| foe.gap).copied();
    if view.has_feature(actor, Feature::Burrowed) {
        return come_up(cx, nearest.map(|foe| foe.id), budget);
    }
    let (mover, reach) = (Mover::new(view, actor), i32::from(view.form[actor].reach));
    let sprint = footwork::sprint(cx).map_or(0, |(_, squares)| squares);
    let is_far = nearest.is_some_and(|foe| foe.gap > 2 * budget + sprint + reach);
    let shoots = |foe: &Neighbour| !cx.profile(foe.id).from_afar[2].is_empty();
    let is_worth_it = cx.plays_best()
        && is_far
        && view.form[actor].in_melee
        && cx.profile(actor).from_afar[2].is_empty()
        && cx.scratch.foes.iter().any(shoots)
        && missions::is_patient(cx);
    let below = here.at_level(here.level - 1);
    let spent = mover
        .step_cost(view, here, below)
        .filter(|&cost| is_worth_it && cost <= budget.min(2) && gaits::is_underground(view, below))?;
    cx.path.push(Waypoint { space: below, spent });
    cx.notes.opening = Opening::Roaming;
    Some(Choice::Walk)
}

fn come_up(cx: &mut Context, foe: Option<Id>, budget: i32) -> Option<Choice> {
    let (view, actor) = (cx.view, cx.actor);
    let near = foe.filter(|_| missions::is_patient(cx)).map(|foe| view.space(foe));
    if routes::find(cx, &Goal::near(near.as_slice(), cx.profile(actor).range), budget) {
        return Some(Choice::Walk);
    }
    let can_dash = cost::has_time_for(view, actor, Cost::Action);
    routes::plan(cx, &Goal::near(near.as_slice(), 1));
    routes::cut(cx, budget + if can_dash { view.status[actor].speed / FEET } else { 0 });
    // It comes up only when it can strike.
    while cx.path.last().is_some_and(|end| !gaits::is_underground(view, end.space) || !view.has_room(actor, end.space))
    {
        cx.path.pop();
    }
    cx.notes.is_settled = true;
    cx.path.last().map(|end| if end.spent > budget { Choice::Dash } else { Choice::Walk })
}
