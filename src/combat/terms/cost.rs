//! Whether a creature can pay for an action.

use super::{effects, movement};
use crate::{
    combat::{
        plan::{Hooks, Status},
        state::{Budget, Id, Stock, View},
    },
    rules::{Denied, Feature},
    scenario::{Action, ActionId, Cost, PoolId},
};

/// Whether a creature still has its action, or its bonus action.
#[inline(always)]
pub fn has_part_of_turn(status: &Status, budget: &Budget, is_bonus: bool) -> bool {
    let (spent, other_spent, denied) = match is_bonus {
        true => (budget.bonus_spent, budget.action_spent, Denied::Bonus),
        false => (budget.action_spent, budget.bonus_spent, Denied::Action),
    };
    let is_barred = || other_spent || (status.features.contains(Feature::OneThing) && budget.walked > 0);
    !spent
        && !status.denied.contains(denied)
        && (status.features.is_disjoint(Feature::OneThing | Feature::ActionOrBonus) || !is_barred())
}

/// Whether a creature still has that part of its turn.
#[inline(always)]
pub fn has_time_for(view: &View, who: Id, cost: Cost) -> bool {
    match cost {
        Cost::Action => has_part_of_turn(&view.status[who], &view.budget[who], false),
        Cost::Bonus => view.is_own_turn(who) && has_part_of_turn(&view.status[who], &view.budget[who], true),
        Cost::Reaction => {
            let (status, budget) = (&view.status[who], &view.budget[who]);
            let is_renewed = || status.features.contains(Feature::Reactive) && budget.reacted_in != view.state.serial;
            !status.denied.contains(Denied::Reaction)
                && (u16::from(budget.reactions_spent) < reactions(view, who) || is_renewed())
        }
        Cost::Extra | Cost::Legendary | Cost::Lair | Cost::Free | Cost::Part => true,
    }
}

#[inline(always)]
fn reactions(view: &View, who: Id) -> u16 {
    let creature = view.creature(who);
    creature.reactions_from.map_or(creature.reactions.into(), |pool| view.pools[who][pool].left)
}

/// How many times an action's own part happens.
#[inline]
pub fn times(view: &View, who: Id, action: &Action) -> u16 {
    action.times_from.and_then(|pool| view.pools[who].0.get(pool.index())).map_or(action.times, |stock| stock.left)
}

/// Whether there is any part of its turn that a creature has left and could use.
#[inline(always)]
pub fn has_anything_left(view: &View, who: Id) -> bool {
    let (budget, costs) = (&view.budget[who], view.stat_block(who).costs);
    !budget.action_spent
        || (view.state.on_grid && movement::feet_left(view, who) > 0)
        || (!budget.bonus_spent && costs.contains(Cost::Bonus))
        || !costs.is_disjoint(Cost::Free | Cost::Extra)
        || view.status[who].hooks.meets(Hooks::GRANTED_CHOICES)
}

/// Whether nothing but time stands between a creature and an action.
#[inline(always)]
pub fn can_pay(view: &View, who: Id, id: ActionId, action: &Action) -> bool {
    is_allowed(view, who, action) && (!action.is_limited() || can_afford(view, who, id, action))
}

/// The part of that which is the same for a spell with any slot.
#[inline(always)]
pub fn is_allowed(view: &View, who: Id, action: &Action) -> bool {
    #[inline(never)]
    fn is_used_up(view: &View, who: Id, action: &Action) -> bool {
        view.state.used.iter().any(|&(user, used)| user == who && view.encounter[used].tags[0] == action.tags[0])
    }
    view.status[who].denied.is_disjoint(action.needs)
        && (action.slots.is_empty() || view.budget[who].slot_spent_in != view.state.serial)
        && !has_used_its_one_attack(view, who, action)
        && !(action.once_a_turn && is_used_up(view, who, action))
        && (action.reach.is_some() || is_supplied(view, who, action))
}

/// Whether a creature has anything left to throw or shoot with an action.
#[inline(always)]
pub fn is_supplied(view: &View, who: Id, action: &Action) -> bool {
    action.supply.is_none_or(|pool| view.pools[who].0.get(pool.index()).is_some_and(|stock| stock.left > 0))
}

/// The most squares away that a creature can aim an action with what it has left.
#[inline(always)]
pub fn farthest(view: &View, who: Id, action: &Action) -> i32 {
    if is_supplied(view, who, action) { action.farthest() } else { action.reach.unwrap_or(-1) }
}

/// Whether a creature that may make only one attack on its turn has made it.
#[inline(always)]
pub fn has_used_its_one_attack(view: &View, who: Id, action: &Action) -> bool {
    view.status[who].denied.contains(Denied::Multiattack)
        && view.is_own_turn(who)
        && view.state.turn.attacked
        && action.attack.is_some()
        && action.spell.is_none()
}

#[inline(always)]
pub fn can_afford(view: &View, who: Id, id: ActionId, action: &Action) -> bool {
    has_the_means(view, who, id, action, |stock| stock.left)
}

/// Whether the pools hold enough, if each is taken to hold what `available` says.
#[inline(always)]
pub fn has_the_means(view: &View, who: Id, id: ActionId, action: &Action, available: impl Fn(Stock) -> u16) -> bool {
    let Some(payer) = payer(view, who, id, action) else { return false };
    let pools = &view.pools[payer];
    let holds = |pool: PoolId, amount| available(pools[pool]) >= amount;
    (action.slots.is_empty() || action.slots.iter().any(|&pool| holds(pool, 1)))
        && action.prices.iter().all(|&(pool, price)| holds(pool, price))
}

/// Whose pools an action draws on: its user's, or those of whoever granted it.
#[inline(always)]
pub fn payer(view: &View, who: Id, id: ActionId, action: &Action) -> Option<Id> {
    let payer = effects::granter(view, who, id, action).unwrap_or(who);
    (action.owner == Some(view.form[payer].creature)).then_some(payer)
}
