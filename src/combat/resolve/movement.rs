//! Walking, opportunity attacks, and being pushed or teleported.

use super::{Act, Fight, Task, action, effects, placing, surroundings, triggers};
use crate::{
    combat::{
        field::Space,
        state::{Event, Id, Passage, View},
        terms::{
            cost, movement as terms,
            mover::Mover,
            opportunity::{self, Threat},
            targeting,
            teleport::{self, Teleport},
            zones::{self, Kept},
        },
    },
    rules::{Condition, Gait},
    scenario::{Action, ActionId, Cost, FEET, Square},
};

pub fn gain(fight: &mut Fight, id: Id, feet: i32) {
    fight.view.budget[id].stride.add(fight.view.state.serial, feet);
}

fn spend(fight: &mut Fight, id: Id, feet: i32) {
    if fight.is_own_turn(id) { fight.budget[id].walked += feet } else { gain(fight, id, -feet) }
}

pub fn dash(fight: &mut Fight, who: Id) {
    gain(fight, who, fight.status[who].speed);
    fight.note(Event::Dashed { who });
}

pub fn disengage(fight: &mut Fight, id: Id) {
    fight.budget[id].disengaged_in = fight.state.serial;
}

pub fn stand_up(fight: &mut Fight, id: Id) {
    if fight.has(id, Condition::Prone)
        && let Some(feet) = terms::feet_to_stand(fight, id)
    {
        spend(fight, id, feet);
        effects::end_where(fight, id, |_, infliction| infliction.name == Condition::Prone.into());
    }
}

/// Puts the way that has been chosen, if there is one, on the agenda.
#[inline]
pub fn set_out(fight: &mut Fight, id: Id, toward: Option<Id>) {
    let Some(end) = fight.work.ledger.path.last() else { return };
    if let Some(target) = toward.filter(|_| fight.is_own_turn(id)) {
        fight.view.state.turn.charge = fight.gap(id, target) - end.space.gap(fight.space(target));
    }
    let ledger = &mut *fight.work.ledger;
    ledger.agenda.push(Task::Walk(id, ledger.path.len() as u16));
    ledger.route.extend(ledger.path.iter().rev().map(|step| step.space));
    ledger.path.clear();
}

/// Walks the last `steps` of the route. It pauses before a step that provokes an attack, and after one that sets
/// anything off.
pub fn walk(fight: &mut Fight, id: Id, steps: u16) {
    let (view, route) = (&fight.view, &mut fight.work.ledger.route);
    let (mover, threats) = (Mover::new(view, id), opportunity::threats(view, id, i32::from(steps) - 1));
    let (allowed, others) = (terms::feet_left(view, id) / FEET, route.len() - usize::from(steps));
    let ambushes = opportunity::ambushes(view, id);
    let zones = view.state.has_pitfalls.then(|| zones::near(view, id));
    let (mut last, mut here, mut spent, mut attacker, mut sets_off) = (mover.start, mover.start, 0, None, false);
    // An attack on the way may have slowed it, felled it or pushed it off its route.
    let is_on_its_route = route[others..].last().is_some_and(|&next| here.steps_to(next) <= 1 && here != next);
    let is_watched = !(threats.is_empty() && ambushes.is_empty() && zones.is_none());
    let mut left = usize::from(steps);
    for &next in route[others..].iter().rev().take(if is_on_its_route { left } else { 0 }) {
        let Some(cost) = mover.step_cost(view, here, next).filter(|cost| spent + cost.max(&1) <= allowed) else {
            break;
        };
        if is_watched {
            attacker = threats.iter().find(|threat| threat.is_provoked(view, here, next)).map(|threat| threat.enemy);
            if attacker.is_some() {
                break;
            }
            sets_off = ambushes.iter().any(|ambush| ambush.is_sprung(view, here, next))
                || zones.as_ref().is_some_and(|zones| meets_anything(view, zones, id, here, next));
        }
        (last, here, spent, left) = (here, next, spent + cost, left - 1);
        fight.work.events.note(Event::Stepped { who: id, to: here.corner });
        if sets_off {
            break;
        }
    }
    route.truncate(others + left);
    let pauses = sets_off || attacker.is_some();
    if here != mover.start {
        let how =
            if fight.work.events.recording { passage_of(mover.gait_of(fight, last, here)) } else { Passage::Walked };
        placing::shift(fight, id, here, spent * FEET, how);
        fight.position[id].clinging = !mover.can_fly && fight.is_aloft(id);
        spend(fight, id, spent * FEET);
    }
    fight.position[id].walking = pauses && !fight.position[id].placed;
    if pauses {
        fight.state.moves += 1;
        fight.work.push(Task::Walk(id, left as u16));
    } else {
        fight.work.ledger.route.truncate(others);
        placing::arrive_on_foot(fight, id);
    }
    triggers::answer_approach(fight, id, mover.start);
    if let Some(enemy) = attacker {
        attack_of_opportunity(fight, enemy, id);
    } else if sets_off {
        surroundings::settle(fight, id);
        spring(fight, id, &ambushes, last);
        surroundings::meet(fight, id, last, here);
    }
}

#[inline(never)]
fn meets_anything(view: &View, zones: &[Kept], id: Id, from: Space, to: Space) -> bool {
    (view.board().has_hazards && surroundings::waiting_hazards(view, id, to).next().is_some())
        || zones::is_a_threshold(view, zones, id, from, to)
}

fn passage_of(gait: Option<Gait>) -> Passage {
    match gait {
        Some(Gait::Walk) | None => Passage::Walked,
        Some(Gait::Fly) => Passage::Flew,
        Some(Gait::Swim) => Passage::Swam,
        Some(Gait::Climb) => Passage::Climbed,
        Some(Gait::Burrow) => Passage::Burrowed,
    }
}

/// Sets off the readied attacks whose reach a creature has just come within.
fn spring(fight: &mut Fight, id: Id, ambushes: &[Threat], from: Space) {
    for ambush in ambushes {
        if ambush.is_sprung(fight, from, fight.space(id)) {
            fight.budget[ambush.enemy].is_ready = false;
            react(
                fight,
                ambush.enemy,
                id,
                |view, attack| cost::farthest(view, ambush.enemy, attack),
                Event::Sprang { who: ambush.enemy, target: id },
            );
        }
    }
}

pub fn attack_of_opportunity(fight: &mut Fight, who: Id, target: Id) {
    fight.budget[who].reacted_in = fight.state.serial;
    react(fight, who, target, |_, attack| attack.reach.unwrap_or(-1), Event::Provoked { who, target });
}

/// A creature spends its reaction on the hardest-hitting of its attacks that reaches.
fn react(fight: &mut Fight, who: Id, target: Id, reach_of: impl Fn(&View, &Action) -> i32, why: Event) {
    if let Some(id) = hardest_attack(fight, who, target, reach_of) {
        action::spend_time(fight, who, Cost::Reaction);
        fight.note(why);
        fight.work.push(Task::Perform(Act { single: true, part: true, ..Act::on(who, id, target) }));
    }
}

pub fn hardest_attack(view: &View, who: Id, target: Id, reach_of: impl Fn(&View, &Action) -> i32) -> Option<ActionId> {
    let encounter = view.encounter;
    let reaches = |&id: &ActionId| {
        view.is_within(who, target, reach_of(view, &encounter[id]))
            && cost::can_pay(view, who, id, &encounter[id])
            && targeting::may_target(view, who, id, &encounter[id], target)
    };
    let strength = |&id: &ActionId| encounter[id].payload.map_or(0.0, |payload| encounter[payload].mean_total());
    view.creature(who).attacks.iter().copied().filter(reaches).max_by(|a, b| strength(a).total_cmp(&strength(b)))
}

/// Moves a creature straight away from another, or toward it if `squares` is negative, until something is in the way.
pub fn shove(fight: &mut Fight, id: Id, by: Id, squares: i32) {
    if fight.state.on_grid && fight.position[id].placed && id != by {
        let (way, mut from) = (terms::way_of_shove(fight, id, by, squares), fight.space(id));
        if let Some(&end) = way.last() {
            placing::shift(fight, id, end, FEET * from.steps_to(end), Passage::Shoved);
            placing::arrive(fight, id);
            way.into_iter().for_each(|to| surroundings::meet(fight, id, std::mem::replace(&mut from, to), to));
        }
    }
}

/// A creature goes where the teleport's user chooses, near a `target` or away from it.
pub fn teleport(fight: &mut Fight, teleport: Teleport, target: Option<Id>) {
    let id = teleport.who;
    if teleport::is_free(fight, id) {
        let chosen = fight.ask(teleport.user, |policy, ask| policy.choose_landing(ask, teleport, target));
        if let Some(to) = chosen.filter(|&to| teleport.may_land(fight, &Mover::new(fight, id), to)) {
            let (from, ambushes) = (fight.space(id), opportunity::ambushes(fight, id));
            placing::relocate(fight, id, to, Passage::Teleported);
            spring(fight, id, &ambushes, from);
        }
    } else if fight.state.on_grid {
        fight.note(Event::Held { who: id });
    }
}

/// Teleports a creature to a free space beside another, if there is one.
#[cold]
pub fn bring(fight: &mut Fight, id: Id, to: Id) {
    let (mover, theirs) = (Mover::new(fight, id), fight.space(to));
    let will_do = |space: Space| {
        fight.has_room(id, space) && mover.is_safe_on(fight, space) && fight.state.grid.has_line(theirs, space)
    };
    if let Some(space) = fight.state.grid.space_beside(mover.start.at_level(theirs.level), theirs, 1, will_do) {
        placing::relocate(fight, id, space, Passage::Teleported);
    }
}

/// Drags one of the fallen to a free space, or pulls it into the dragger's own and steps into its.
pub fn drag(fight: &mut Fight, who: Id, body: Id, to: Square) {
    let (mine, theirs) = (fight.position[who].square, fight.position[body].square);
    fight.note(Event::Dragged { who, target: body });
    if to == mine {
        placing::lift(fight, who);
    }
    placing::relocate(fight, body, fight.board().grounded(fight.space(body).at(to)), Passage::Dragged);
    if to == mine {
        placing::relocate(fight, who, fight.board().grounded(fight.space(who).at(theirs)), Passage::Walked);
    }
}

/// One of the fallen is climbed over for a square of movement, and takes up no space until it rises.
pub fn clamber(fight: &mut Fight, who: Id, body: Id) {
    fight.note(Event::Clambered { who, target: body });
    spend(fight, who, FEET);
    fight.mark_progress();
    fight.position[body].trodden = true;
    placing::update_occupancy(fight, body, false);
}
