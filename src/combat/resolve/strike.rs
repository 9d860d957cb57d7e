//! An action's own part: finding its targets, and delivering its payload to each.

use super::{Act, Fight, Task, action, delivery, movement, zones};
use crate::{
    combat::{
        field::Aim,
        state::{
            Event, Id,
            nearby::{self, Among, Shortlist},
        },
        terms::{cost, cover, splash, targeting},
    },
    rules::Amounts,
    scenario::{Action, Area, On, Shape},
};

/// The first of an action's `times`, or one that has waited for a move.
#[inline(never)]
pub fn begin(fight: &mut Fight, act: &Act, left: u16, is_aimed: bool) {
    let action = &fight.encounter[act.action];
    if left == 0 || !action::may_go_on(fight, act, action) {
        return;
    }
    match (action.on, act.target) {
        (On::User, _) => at(fight, &Act { target: Some(act.actor), ..*act }, action, act.actor, left),
        (_, Some(target)) if act.pinned => at(fight, act, action, target, left),
        _ if action.area.is_some() && (act.depth > 0 || action.stride.is_none()) => {
            at_many(fight, &Act { target: None, ..*act }, action, left)
        }
        (_, Some(target)) if is_aimed || !fight.state.on_grid || action::is_in_position(fight, act) => {
            at_chosen(fight, act, action, target, left)
        }
        (_, target) => {
            target
                .into_iter()
                .filter(|_| !action.moves_its_user() && !action.disengage)
                .for_each(|target| fight.ask(act.actor, |policy, ask| policy.thwarted(ask, target)));
            choose_anew(fight, &Act { target: None, ..*act }, action, left);
        }
    }
}

/// The next of an action's `times`.
#[inline(always)]
pub fn again(fight: &mut Fight, act: &Act, left: u16) {
    let action = &fight.encounter[act.action];
    if act.pinned || action.on == On::User || action.area.is_some() {
        begin(fight, act, left, false);
    } else if action::may_go_on(fight, act, action) && !cost::has_used_its_one_attack(fight, act.actor, action) {
        choose_anew(fight, act, action, left);
    }
}

/// Asks for a target. If that takes a move first, leaves the rest on the agenda.
#[inline(always)]
fn choose_anew(fight: &mut Fight, act: &Act, action: &Action, left: u16) {
    let Some(target) = fight.ask(act.actor, |policy, ask| policy.choose_target(ask, act.action, act.target)) else {
        return;
    };
    let act = Act { target: Some(target), ..*act };
    if fight.work.ledger.path.is_empty() {
        fight.note(Event::Repeated { who: act.actor, action: act.action, target });
        return at_chosen(fight, &act, action, target, left);
    }
    fight.work.push(Task::Strike(act, left));
    movement::set_out(fight, act.actor, act.target);
}

#[inline(always)]
fn at_chosen(fight: &mut Fight, act: &Act, action: &Action, target: Id, left: u16) {
    if action.area.is_none() && action.targets == 1 {
        at(fight, act, action, target, left)
    } else {
        at_many(fight, act, action, left)
    }
}

/// Strikes one creature, and leaves the rest of the `times` on the agenda.
#[inline(always)]
pub fn at(fight: &mut Fight, act: &Act, action: &Action, target: Id, left: u16) {
    if cost::has_used_its_one_attack(fight, act.actor, action) {
        return;
    }
    if left > 1 {
        fight.work.push(Task::Again(*act, left - 1));
    }
    let cover = (!act.zone).then(|| cover::against(fight, act.actor, fight.plan.facts(act.action), target)).flatten();
    fight.in_order(|fight| delivery::deliver(fight, act, action, (target, cover), &mut None));
}

#[inline(never)]
fn at_many(fight: &mut Fight, act: &Act, action: &Action, left: u16) {
    if cost::has_used_its_one_attack(fight, act.actor, action) {
        return;
    }
    if left > 1 {
        fight.work.push(Task::Again(Act { target: None, ..*act }, left - 1));
    }
    let (places, mut shared_roll) = (action.area.filter(|_| fight.state.on_grid).map_or(1, |area| area.count), None);
    (0..places).for_each(|_| at_each(fight, act, action, &mut shared_roll));
    if places > 1 {
        fight.state.struck.retain(|&(by, with, _)| (by, with) != (act.actor, act.action));
    }
}

/// Strikes each of an action's targets, or everyone in one place of its area.
fn at_each(fight: &mut Fight, act: &Act, action: &Action, shared_roll: &mut Option<Amounts>) {
    let (aim, mut targets) = match &action.area {
        Some(area) => catch(fight, act, action, area),
        None => (
            None,
            fight.ask(act.actor, |policy, ask| {
                policy.choose_targets(ask, act.action, action.targets.into(), act.target)
            }),
        ),
    };
    if action.arcs {
        splash::add_arcs(fight, act.actor, act.action, &mut targets);
    }
    let facts = fight.plan.facts(act.action);
    fight.in_order(|fight| {
        for &target in &targets {
            let cover = match aim {
                Some(aim) => {
                    facts.minds_cover.then(|| cover::of_the_field(fight, aim.origin(), fight.space(target))).flatten()
                }
                None => cover::against(fight, act.actor, facts, target),
            };
            delivery::deliver(fight, &Act { target: Some(target), ..*act }, action, (target, cover), shared_roll);
        }
    });
}

/// Puts an area down and finds everyone in it. Without positions it catches a number of targets by its size.
fn catch(fight: &mut Fight, act: &Act, action: &Action, area: &Area) -> (Option<Aim>, Shortlist) {
    let (user, mut aim, mut caught) = (act.actor, Aim::around(fight.space(act.actor)), Shortlist::new());
    if fight.state.on_grid {
        if area.shape != Shape::Emanation {
            let Some(chosen) = fight.ask(user, |policy, ask| policy.choose_aim(ask, act.action)) else {
                return (None, caught);
            };
            aim = chosen;
        }
        let (view, mut spared) = (&fight.view, 0..area.spare);
        nearby::around(view, nearby::IN_PLAY, Among::Everyone, aim.middle(area), area.size + 1, |id, _| {
            let is_struck = aim.covers(&view.state.grid, area, view.space(id))
                && targeting::is_subject_to(view, user, act.action, action, area, id);
            if is_struck && !(targeting::could_spare(view, user, area, id) && spared.next().is_some()) {
                caught.push(id);
            }
        });
        if caught.len() > area.most.into() {
            fight.ask(user, |policy, ask| policy.choose_among_caught(ask, act.action, area.most.into(), &mut caught));
        }
    } else {
        caught = fight.ask(user, |policy, ask| policy.choose_targets(ask, act.action, area.gridless_catch(), None));
    }
    if fight.state.on_grid && fight.plan.facts(act.action).leaves_a_trace {
        zones::answer_area(fight, act, area, aim);
    }
    if let Some(lasting) = &area.zone {
        caught.retain(|_| lasting.at_first);
        zones::begin(fight, act, aim, lasting.rounds);
    }
    if area.zone.is_some() || (area.count > 1 && fight.state.on_grid) {
        fight.state.struck.extend(caught.iter().map(|&id| (user, act.action, id)));
    }
    if fight.state.on_grid {
        fight.note(Event::Spread { who: user, action: act.action, aim });
    }
    (Some(aim).filter(|_| fight.state.on_grid), caught)
}
