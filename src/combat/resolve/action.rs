//! Taking an action: paying for it, what it does to its user, and its parts in order.

use super::{Act, Fight, Task, durations, effects, interrupts, movement, results, stealth, strike};
use crate::{
    combat::{
        choice::{Routine, Use},
        state::{Event, Id},
        terms::{
            self, Aftermath, cost, save, targeting,
            teleport::{self, Teleport},
        },
    },
    rules::Denied,
    scenario::{Action, ActionId, Cost, Cue, InflictionId, On},
};

/// Takes an action that has just been chosen, after walking the way that came with it. One with a move of its own is
/// paid for first.
#[inline(always)]
pub fn go_and_take(fight: &mut Fight, act: &Act) {
    if fight.work.ledger.path.is_empty() || fight.encounter[act.action].stride.is_some() {
        return take(fight, act);
    }
    fight.work.push(Task::Take(*act));
    movement::set_out(fight, act.actor, act.target);
}

/// The move that led here may have changed things.
pub fn take_if_able(fight: &mut Fight, act: &Act) {
    let action = &fight.encounter[act.action];
    let has_time = act.part || cost::has_time_for(fight, act.actor, action.cost);
    if fight.is_able(act.actor)
        && has_time
        && cost::can_pay(fight, act.actor, act.action, action)
        && is_in_position(fight, act)
    {
        take(fight, act);
    } else if let Some(target) = act.target.filter(|_| fight.state.on_grid) {
        fight.ask(act.actor, |policy, ask| policy.thwarted(ask, target));
    }
}

/// Whether the target that an act has in mind can be reached from where its actor stands.
pub fn is_in_position(fight: &mut Fight, act: &Act) -> bool {
    let action = &fight.encounter[act.action];
    let Some(target) = act.target.filter(|_| action.on != On::User && action.payload.is_some()) else { return true };
    if action.area.is_none() {
        return targeting::may_target(fight, act.actor, act.action, action, target)
            && fight.is_in_range(act.actor, target, cost::farthest(fight, act.actor, action));
    }
    !fight.state.on_grid || fight.ask(act.actor, |policy, ask| policy.choose_aim(ask, act.action)).is_some()
}

/// Takes an action whose target is known to be in range.
#[inline(always)]
pub fn take(fight: &mut Fight, act: &Act) {
    let action = &fight.encounter[act.action];
    let act = Act {
        dc_shift: save::dc_shift(fight, act.actor, act.action, action),
        source: terms::effects::granter(fight, act.actor, act.action, action).or(act.source),
        aftermath: Aftermath::default(),
        ..*act
    };
    pay(fight, &act, action);
    perform(fight, &act, true);
}

#[inline(always)]
pub fn pay(fight: &mut Fight, act: &Act, action: &Action) {
    if !act.part {
        spend_time(fight, act.actor, action.cost);
    }
    if fight.plan.facts(act.action).has_resource_cost {
        spend_resources(fight, act.actor, act.action, action);
    }
}

#[inline(always)]
pub fn spend_time(fight: &mut Fight, who: Id, cost: Cost) {
    let (serial, budget) = (fight.view.state.serial, &mut fight.view.budget[who]);
    match cost {
        Cost::Action => budget.action_spent = true,
        Cost::Bonus => budget.bonus_spent = true,
        Cost::Reaction => {
            (budget.reactions_spent, budget.reacted_in) = (budget.reactions_spent.saturating_add(1), serial)
        }
        Cost::Extra | Cost::Legendary | Cost::Lair | Cost::Free | Cost::Part => {}
    }
}

#[inline(never)]
fn spend_resources(fight: &mut Fight, who: Id, id: ActionId, action: &Action) {
    fight.state.used.push((who, id));
    if action.is_limited()
        && let Some(payer) = cost::payer(fight, who, id, action)
    {
        let pools = &mut fight.view.pools[payer];
        action.prices.iter().for_each(|&(pool, price)| pools[pool].left = pools[pool].left.saturating_sub(price));
        let lowest =
            |keep: u16| action.slots.iter().copied().find(|&pool| pools[pool].left > keep * pools[pool].reserve);
        if let Some(pool) = lowest(1).or_else(|| lowest(0)) {
            pools[pool].left -= 1;
            fight.budget[who].slot_spent_in = fight.state.serial;
            fight.work.ledger.last_slot = Some(pool);
        }
    }
    if action.consume
        && let Some(&granting) = terms::effects::granting(fight, who, id)
    {
        effects::end_where(fight, who, |effect, _| {
            effect.charges -= u8::from(effect.is(&granting));
            effect.is(&granting) && effect.charges == 0
        });
    }
}

/// Performs an action that has been paid for. If it `is_aimed`, its target has only just been found in range.
#[inline(never)]
pub fn perform(fight: &mut Fight, act: &Act, is_aimed: bool) {
    let (who, action, facts) = (act.actor, &fight.encounter[act.action], fight.plan.facts(act.action));
    // A free move that leads nowhere must not hide a stand-off.
    fight.work.ledger.made_progress |= facts.makes_progress;
    if fight.work.events.recording && action.interrupt.is_none() {
        fight.note(match act.target {
            _ if act.zone && action.area.is_none() => Event::Hazard { who, action: act.action },
            Some(target) if act.zone => Event::Repeated { who, action: act.action, target },
            target => Event::Used { who, action: act.action, target },
        });
    }
    if facts.needs_preparing && !act.zone && !prepare(fight, act) {
        return;
    }
    if let Some(first) = action.steps.first()
        && !act.zone
    {
        fight.work.push(Task::Step(*act, 0, first.times));
    }
    match act.target {
        _ if is_aimed && action.stride.is_some() && !fight.work.ledger.path.is_empty() => {
            set_out_to_strike(fight, act, action)
        }
        // Nothing has happened since its target was found.
        Some(target) if is_aimed && facts.is_one_on_one && !facts.needs_preparing => {
            strike::at(fight, act, action, target, if act.single { 1 } else { action.times });
        }
        _ if action.payload.is_some() => strike::begin(
            fight,
            act,
            strikes(fight, act, action),
            is_aimed && !action.moves_its_user() && !action.disengage,
        ),
        _ => {}
    }
}

#[inline(always)]
fn strikes(fight: &Fight, act: &Act, action: &Action) -> u16 {
    if act.single { 1 } else { cost::times(fight, act.actor, action) }
}

#[inline(never)]
fn set_out_to_strike(fight: &mut Fight, act: &Act, action: &Action) {
    if action.payload.is_some() {
        fight.work.push(Task::Strike(*act, strikes(fight, act, action)));
    }
    movement::set_out(fight, act.actor, act.target);
}

/// What an action does to its own user before the rest. Returns whether it goes ahead.
#[inline(never)]
pub fn prepare(fight: &mut Fight, act: &Act) -> bool {
    let (who, action) = (act.actor, &fight.encounter[act.action]);
    if action.concentration && !action.granted {
        effects::break_concentration(fight, who);
    }
    if action.spell.is_some() && !action.granted {
        durations::cue(fight, who, Cue::Spell, None);
        if action.needs.contains(Denied::Speech) {
            stealth::reveal(fight, who);
        }
        if !act.is_cast && interrupts::is_countered(fight, act) {
            return false;
        }
    }
    if let Some(first) = action.first {
        results::apply(fight, &Act { target: Some(who), ..*act }, first);
    }
    if action.disengage {
        movement::disengage(fight, who);
    }
    if action.dodge {
        effects::inflict(fight, who, InflictionId::DODGE, None, 0);
    }
    if let Some(stride) = action.stride {
        let feet = terms::movement::feet_of(fight, who, stride);
        movement::gain(fight, who, feet);
    }
    if let Some(squares) = action.teleport {
        let target = act.target.filter(|&target| !fight.allied(who, target));
        let (from, passenger) = (fight.space(who), action.takes_an_ally.then(|| teleport::passenger(fight, who)));
        movement::teleport(fight, Teleport::new(action, who, who, squares), target);
        if let Some(passenger) = passenger.flatten().filter(|_| fight.space(who) != from) {
            movement::bring(fight, passenger, who);
        }
    }
    if action.hide {
        stealth::hide(fight, who);
    }
    true
}

/// Whether an action in progress continues. What a trigger set off does so even if its user has since dropped.
#[inline(always)]
pub fn may_go_on(fight: &Fight, act: &Act, action: &Action) -> bool {
    (fight.is_able(act.actor) && (fight.state.contested || action.on != On::Enemy)) || act.depth > 0
}

/// One use of an entry of an action's `use`.
#[inline(never)]
pub fn step(fight: &mut Fight, act: &Act, index: u16, left: u16) {
    let action = &fight.encounter[act.action];
    if !may_go_on(fight, act, action) {
        return;
    }
    let step = &action.steps[usize::from(index)];
    // One that comes with a move may go on to another, once its own has fallen.
    let target = act.target.filter(|&target| !(act.pinned && action.stride.is_some() && fight.hp[target].current == 0));
    // The first step of a chosen action was weighed in choosing it.
    let is_repeat = left < step.times || (index == 0 && act.depth == 0);
    let part = Routine { step, target, is_pinned: act.pinned, is_repeat };
    fight.state.next_choice();
    let chosen = fight.ask(act.actor, |policy, ask| policy.choose_part(ask, part));
    let next = Act {
        target: chosen.and_then(|it| it.target).filter(|&target| !act.pinned && target != act.actor).or(act.target),
        ..*act
    };
    match action.steps.get(usize::from(index) + 1) {
        _ if left > 1 && chosen.is_some() => fight.work.push(Task::Step(next, index, left - 1)),
        Some(after) => fight.work.push(Task::Step(next, index + 1, after.times)),
        None => {}
    }
    if let Some(Use { action, target }) = chosen {
        let single = step.any_attack && !step.options.contains(&action);
        let pinned = act.pinned && act.target == target && fight.encounter[action].area.is_none();
        go_and_take(fight, &Act { action, target, part: true, single, pinned, is_cast: false, ..*act });
    }
}
