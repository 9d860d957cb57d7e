//! Walking, opportunity attacks, and being pushed or teleported.

use super::{Act, Fight, Task, action, effects, placing, triggers};
use crate::{
    combat::{
        state::{Event, Id, Passage},
        terms::{
            cost,
            movement::{self as terms, Mover},
            targeting,
        },
    },
    rules::Condition,
    scenario::{ActionId, Cost, FEET, Square},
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
        fight.view.state.turn.charge = fight.gap(id, target) - fight.space(id).at(end.corner).gap(fight.space(target));
    }
    let ledger = &mut *fight.work.ledger;
    ledger.agenda.push(Task::Walk(id, ledger.path.len() as u16));
    ledger.route.extend(ledger.path.iter().rev().map(|step| step.corner));
    ledger.path.clear();
}

/// Walks the last `steps` squares of the route, pausing for each opportunity attack.
pub fn walk(fight: &mut Fight, id: Id, steps: u16) {
    let (view, route) = (&fight.view, &mut fight.work.ledger.route);
    let (mover, threats) = (Mover::new(view, id), terms::threats(view, id, i32::from(steps) - 1));
    let (allowed, others) = (terms::feet_left(view, id) / FEET, route.len() - usize::from(steps));
    let start = mover.start;
    let (mut here, mut spent, mut attacker) = (start, 0, None);
    while let Some(&corner) = route[others..].last() {
        // An attack on the way may have slowed it, felled it or pushed it off its route.
        let next = here.at(corner);
        let cost = if here.steps_to(next) == 1 { mover.step_cost(view, here, next) } else { None };
        let Some(cost) = cost.filter(|cost| spent + cost <= allowed) else { break };
        attacker = threats.iter().find(|threat| threat.is_provoked(view, here, next)).map(|threat| threat.enemy);
        if attacker.is_some() {
            break;
        }
        (here, spent) = (next, spent + cost);
        route.pop();
    }
    let left = (route.len() - others) as u16;
    if spent > 0 {
        placing::lift(fight, id);
        fight.position[id].square = here.corner;
        spend(fight, id, spent * FEET);
        fight.note(Event::Moved { who: id, to: here.corner, feet: spent * FEET, how: Passage::Walked });
    }
    fight.position[id].walking = attacker.is_some() && !fight.position[id].placed;
    match attacker {
        Some(enemy) => {
            fight.state.moves += 1;
            fight.work.push(Task::Walk(id, left));
            attack_of_opportunity(fight, enemy, id);
        }
        None => {
            fight.work.ledger.route.truncate(others);
            placing::arrive(fight, id);
            triggers::answer_approach(fight, id, start);
        }
    }
}

/// The hardest-hitting of a creature's melee attacks that reaches.
pub fn attack_of_opportunity(fight: &mut Fight, who: Id, target: Id) {
    let encounter = fight.encounter;
    fight.budget[who].reacted_in = fight.state.serial;
    let reaches = |&id: &ActionId| {
        encounter[id].reach.is_some_and(|reach| fight.is_within(who, target, reach))
            && cost::can_pay(fight, who, id, &encounter[id])
            && targeting::may_target(fight, who, id, &encounter[id], target)
    };
    let strength = |&id: &ActionId| encounter[id].payload.map_or(0.0, |payload| encounter[payload].mean_total());
    if let Some(id) =
        fight.creature(who).attacks.iter().copied().filter(reaches).max_by(|a, b| strength(a).total_cmp(&strength(b)))
    {
        action::spend_time(fight, who, Cost::Reaction);
        fight.note(Event::Provoked { who, target });
        fight.work.push(Task::Perform(Act { single: true, part: true, ..Act::on(who, id, target) }));
    }
}

/// Moves a creature straight away from another, or toward it if `squares` is negative, until something is in the way.
pub fn shove(fight: &mut Fight, id: Id, by: Id, squares: i32) {
    if fight.state.on_grid && fight.position[id].placed && id != by {
        let end = terms::end_of_shove(fight, id, by, squares);
        if end != fight.position[id].square {
            placing::relocate(fight, id, end, Passage::Shoved);
        }
    }
}

/// `user` teleports a creature, itself perhaps, to where it chooses.
pub fn teleport(fight: &mut Fight, user: Id, id: Id, squares: i32, target: Option<Id>) {
    if terms::can_teleport(fight, id) {
        let chosen = fight.ask(user, |policy, ask| policy.choose_landing(ask, id, squares, target));
        let may_land = |&to: &Square| {
            Mover::new(fight, id).may_land(fight, fight.space(id).at(to), squares, fight.allied(user, id))
        };
        if let Some(to) = chosen.filter(may_land) {
            placing::relocate(fight, id, to, Passage::Teleported);
        }
    } else if fight.state.on_grid {
        fight.note(Event::Held { who: id });
    }
}

/// Drags one of the fallen to a free space, or pulls it into the dragger's own and steps into its.
pub fn drag(fight: &mut Fight, who: Id, body: Id, to: Square) {
    let (mine, theirs) = (fight.position[who].square, fight.position[body].square);
    fight.note(Event::Dragged { who, target: body });
    if to == mine {
        placing::lift(fight, who);
    }
    placing::relocate(fight, body, to, Passage::Shoved);
    if to == mine {
        placing::relocate(fight, who, theirs, Passage::Walked);
    }
}
