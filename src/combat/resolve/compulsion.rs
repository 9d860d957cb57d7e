//! Turns that a creature does not choose: running in terror, following a lure, wandering, and attacking at random.

use super::{Act, Fight, Task, action, durations, fleeing, movement, surroundings};
use crate::{
    combat::{
        field::{Space, Waypoint},
        plan::List,
        state::{
            Id, View,
            nearby::{self, Shortlist},
        },
        terms::{self, cost, mover::Mover, sight, zones::Kept},
    },
    rules::Feature,
    scenario::{ActionId, Cost, FEET},
};

/// Does as much of the actor's turn as its effects take out of its hands.
#[inline(never)]
pub fn compel(fight: &mut Fight, actor: Id) {
    let features = fight.status[actor].features;
    if features.contains(Feature::Fleeing) {
        fleeing::run_in_terror(fight, actor);
    } else if features.contains(Feature::Lured) {
        let source = terms::effects::source_of_feature(fight, actor, Feature::Lured);
        source.into_iter().for_each(|source| follow_lure(fight, actor, source));
    } else if let Some(source) = terms::effects::source_of_feature(fight, actor, Feature::Repelled) {
        movement::stand_up(fight, actor);
        fleeing::run_from(fight, actor, source);
    } else if features.contains(Feature::Wandering) {
        wander(fight, actor);
    } else if cost::has_time_for(fight, actor, Cost::Action) {
        if features.contains(Feature::LashingOut) { lash_out(fight, actor) } else { run_amok(fight, actor) }
    }
}

/// One who has a repeated save against its lure makes it once more at the brink of a hazard or a harmful zone.
fn follow_lure(fight: &mut Fight, actor: Id, source: Id) {
    find_way(fight, actor, fight.space(source), 1);
    if fight.state.has_pitfalls && leads_into_harm(fight, actor, &fight.work.ledger.path) {
        let way = std::mem::take(&mut fight.work.ledger.path);
        durations::save_again(fight, actor, Feature::Lured);
        if fight.has_feature(actor, Feature::Lured) {
            fight.work.ledger.path = way;
        }
    }
    movement::set_out(fight, actor, None);
}

fn leads_into_harm(view: &View, id: Id, way: &[Waypoint]) -> bool {
    let (zones, mut here) = (terms::zones::near(view, id), view.space(id));
    way.iter().any(|step| {
        let from = std::mem::replace(&mut here, step.space);
        let strikes =
            |kept: &Kept| kept.strikes_a_step(view, from, here) && kept.strikes(view) && kept.affects(view, id);
        surroundings::waiting_hazards(view, id, here).next().is_some() || zones.iter().any(strikes)
    })
}

fn make_for(fight: &mut Fight, actor: Id, goal: Space, within: i32) {
    find_way(fight, actor, goal, within);
    movement::set_out(fight, actor, None);
}

fn find_way(fight: &mut Fight, actor: Id, goal: Space, within: i32) {
    movement::stand_up(fight, actor);
    if fight.state.on_grid {
        let view = &fight.view;
        let budget = terms::movement::feet_left(view, actor) / FEET;
        Mover::new(view, actor).advance(view, goal, within, budget, &mut fight.work.ledger.path);
    }
}

fn wander(fight: &mut Fight, actor: Id) {
    let (far, (x, y)) = (fight.status[actor].speed, [(0, -1), (1, 0), (0, 1), (-1, 0)][fight.work.ledger.dice.pick(4)]);
    make_for(fight, actor, fight.space(actor).shifted((x * far, y * far)), 0);
}

/// The others who are up and within so many squares. Without positions, that is anyone.
fn others_within(view: &View, id: Id, squares: i32) -> Shortlist {
    let mut others = nearby::listed_near(view, id, List::Up);
    others.retain(|&mut other| view.is_in_range(id, other, squares) && sight::can_affect(view, id, other));
    others
}

fn any_of(fight: &mut Fight, some: &[Id]) -> Option<Id> {
    some.get(fight.work.ledger.dice.pick(some.len().max(1))).copied()
}

fn lash_out(fight: &mut Fight, actor: Id) {
    action::spend_time(fight, actor, Cost::Action);
    let near = others_within(fight, actor, fight.form[actor].reach.into());
    if let Some(target) = any_of(fight, &near)
        && let Some(attack) = movement::hardest_attack(fight, actor, target, |_, attack| attack.reach.unwrap_or(-1))
    {
        fight.work.push(Task::Perform(Act { single: true, part: true, ..Act::on(actor, attack, target) }));
    }
}

/// It goes for the nearest creature that it can see, with its hardest unlimited action.
fn run_amok(fight: &mut Fight, actor: Id) {
    let (encounter, mut seen) = (fight.encounter, others_within(fight, actor, i32::MAX));
    seen.retain(|&mut other| sight::could_see(fight, actor, other));
    let least = seen.iter().map(|&other| fight.gap(actor, other)).min();
    seen.retain(|&mut other| Some(fight.gap(actor, other)) == least);
    let at_will = fight
        .creature(actor)
        .choices
        .iter()
        .filter(|&&id| encounter[id].cost == Cost::Action && !encounter[id].is_limited());
    let usual = |id: ActionId| encounter.routine_damage(id, &|_| true);
    let hardest = at_will.max_by(|&&a, &&b| usual(a).total_cmp(&usual(b)));
    action::spend_time(fight, actor, Cost::Action);
    if let Some((&action, target)) = hardest.zip(any_of(fight, &seen)) {
        fight.work.push(Task::Take(Act { part: true, ..Act::on(actor, action, target) }));
        make_for(fight, actor, fight.space(target), fight.form[actor].reach.max(1).into());
    }
}

/// A creature spends its reaction on getting as far from another as its Speed allows.
pub fn rout(fight: &mut Fight, id: Id, from: Id) {
    if cost::has_time_for(fight, id, Cost::Reaction) && terms::movement::can_move(fight, id) {
        action::spend_time(fight, id, Cost::Reaction);
        movement::gain(fight, id, fight.status[id].speed);
        movement::stand_up(fight, id);
        fleeing::run_from(fight, id, from);
    }
}
