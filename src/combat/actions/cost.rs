//! What actions cost, and whether a creature can pay.

use super::Act;
use crate::{
    combat::{Effect, Fight, Id, tactics::ActionProfile},
    rules::{Denied, Feature},
    scenario::{Action, ActionId, Cost, PoolId},
};

impl Fight<'_> {
    /// Whether a creature still has that part of its turn.
    #[inline(always)]
    pub(in crate::combat) fn has_time_for(&self, who: Id, cost: Cost) -> bool {
        let (status, turn) = (&self.status[who], &self.state.turn);
        let either_or = |other_spent: bool| {
            let one_thing = status.features.contains(Feature::OneThing);
            !((other_spent && (one_thing || status.features.contains(Feature::ActionOrBonus)))
                || (one_thing && turn.walked > 0))
        };
        match cost {
            Cost::Action => {
                !turn.action_spent && !status.denied.contains(Denied::Action) && either_or(turn.bonus_spent)
            }
            Cost::Bonus => {
                self.is_own_turn(who)
                    && !turn.bonus_spent
                    && !status.denied.contains(Denied::Bonus)
                    && either_or(turn.action_spent)
            }
            Cost::Reaction => {
                let budget = &self.budget[who];
                let is_renewed = status.features.contains(Feature::Reactive) && budget.reacted_in != self.state.serial;
                !status.denied.contains(Denied::Reaction)
                    && (budget.reactions_spent < self.creature(who).reactions || is_renewed)
            }
            Cost::Extra | Cost::Legendary | Cost::Free | Cost::Part => true,
        }
    }

    /// Whether nothing but time stands between a creature and an action.
    #[inline(always)]
    pub(in crate::combat) fn can_pay(&self, who: Id, id: ActionId) -> bool {
        let profile = &self.plan.appraisal[id];
        self.is_allowed(who, profile) && (!profile.has_a_tab || self.can_pay_tab(who, id))
    }

    #[inline(always)]
    pub(in crate::combat) fn is_allowed(&self, who: Id, profile: &ActionProfile) -> bool {
        self.status[who].denied.is_disjoint(profile.needs)
    }

    #[inline(never)]
    fn can_pay_tab(&self, who: Id, id: ActionId) -> bool {
        let action = &self.encounter[id];
        (!action.once_a_turn
            || !self
                .state
                .used
                .iter()
                .any(|&(user, used)| user == who && self.encounter[used].tags[0] == action.tags[0]))
            && (!action.is_limited() || self.has_the_means(who, id, false))
    }

    /// Whether the pools hold enough; if `sparing`, enough without touching what is kept for later fights.
    pub(in crate::combat) fn has_the_means(&self, who: Id, id: ActionId, sparing: bool) -> bool {
        let action = &self.encounter[id];
        let Some(payer) = self.payer(who, id) else { return false };
        let spare = |pool: PoolId| {
            let stock = self.pools[payer][pool];
            stock.left.saturating_sub(if sparing { stock.reserve } else { 0 })
        };
        let has_slot =
            || self.budget[who].slot_spent_in != self.state.serial && action.slots.iter().any(|&pool| spare(pool) > 0);
        action.prices.iter().all(|&(pool, price)| spare(pool) >= price) && (action.slots.is_empty() || has_slot())
    }

    /// Whose pools an action draws on: its user's, or those of whoever granted it.
    fn payer(&self, who: Id, id: ActionId) -> Option<Id> {
        let action = &self.encounter[id];
        let payer = if action.granted { self.granter(who, id).unwrap_or(who) } else { who };
        (action.owner == Some(self.identity[payer].creature)).then_some(payer)
    }

    pub(in crate::combat) fn granter(&self, who: Id, id: ActionId) -> Option<Id> {
        self.granting_effect(who, id)?.source
    }

    pub(in crate::combat) fn granting_effect(&self, who: Id, id: ActionId) -> Option<&Effect> {
        let grants = |effect: &&Effect| {
            self.encounter[effect.infliction].traits.iter().any(|&each| self.encounter[each].actions.contains(&id))
        };
        self.effects[who].iter().find(grants)
    }

    #[inline(always)]
    pub(in crate::combat) fn pay(&mut self, act: &Act) {
        let (who, action) = (act.actor, &self.encounter[act.action]);
        if !act.part {
            self.spend_time(who, action.cost);
        }
        if self.plan.appraisal[act.action].has_a_tab {
            self.pay_tab(who, act.action, action);
        }
    }

    #[inline(always)]
    pub(in crate::combat) fn spend_time(&mut self, who: Id, cost: Cost) {
        self.state.turn.action_spent |= cost == Cost::Action;
        self.state.turn.bonus_spent |= cost == Cost::Bonus;
        if cost == Cost::Reaction {
            self.state.survey.forget();
            let budget = &mut self.budget[who];
            (budget.reactions_spent, budget.reacted_in) = (budget.reactions_spent.saturating_add(1), self.state.serial);
        }
    }

    #[inline(never)]
    fn pay_tab(&mut self, who: Id, id: ActionId, action: &Action) {
        self.state.used.push((who, id));
        if let Some(payer) = self.payer(who, id).filter(|_| action.is_limited()) {
            let pools = &mut self.pools[payer];
            action.prices.iter().for_each(|&(pool, price)| pools[pool].left = pools[pool].left.saturating_sub(price));
            let lowest =
                |keep: u16| action.slots.iter().copied().find(|&pool| pools[pool].left > keep * pools[pool].reserve);
            if let Some(pool) = lowest(1).or(lowest(0)) {
                pools[pool].left -= 1;
                self.budget[who].slot_spent_in = self.state.serial;
                self.state.last_slot = Some(pool);
            }
        }
        if action.consume {
            let (encounter, mut found) = (self.encounter, false);
            self.end_effects(who, |effect, infliction| {
                let grants = !found && infliction.traits.iter().any(|&each| encounter[each].actions.contains(&id));
                found |= grants;
                effect.charges -= u8::from(grants);
                grants && effect.charges == 0
            });
        }
    }
}
