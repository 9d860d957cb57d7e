//! An action's own part: finding its targets, and delivering its payload to each.

use super::{Act, Task};
use crate::{
    combat::{Event, Fight, Id, Life, guard::Scene, ranks::Shortlist},
    rules::{Condition, Feature},
    scenario::{Action, ActionId, On, RollFact, Step, Trigger},
};

impl Fight<'_> {
    #[inline]
    pub(super) fn strike(&mut self, mut act: Act, left: u16) {
        let action = &self.encounter[act.action];
        if !self.may_go_on(&act) || (action.attack.is_some() && self.has_used_its_one_attack(act.actor)) {
            return;
        }
        let target = match (action.on, act.target) {
            (On::User, _) => Some(act.actor),
            (_, Some(target)) if act.pinned => Some(target),
            _ if action.area.is_some() && (act.depth > 0 || action.stride.is_none()) => None,
            (_, Some(target)) if !self.state.on_grid || self.is_in_position(&act) => Some(target),
            _ => match self.retarget(act, left) {
                None => return,
                found => found,
            },
        };
        if left > 1 {
            let next = Act { target: act.target.filter(|_| act.pinned), ..act };
            self.state.agenda.push(Task::Strike(next, left - 1));
        }
        act.target = target;
        self.in_order(|fight| match target {
            Some(target) if (action.area.is_none() && action.targets == 1) || act.pinned => {
                fight.deliver(&act, target, &mut None)
            }
            _ => fight.strike_many(&act, action),
        });
    }

    /// Picks a target for one of an action's `times`. If that takes a move first, leaves the rest on the agenda.
    #[inline]
    fn retarget(&mut self, act: Act, left: u16) -> Option<Id> {
        let choice = self.choose_target(act.actor, act.action)?;
        let aimed = Act { target: Some(choice.target), ..act };
        if self.state.on_grid && !self.is_within_range(act.actor, choice.target, choice.within) {
            self.state.agenda.push(Task::Strike(aimed, left));
            if !self.approach(act.actor, &choice) {
                self.state.agenda.pop();
                self.state.agenda.push(Task::Strike(Act { target: None, ..act }, left));
            }
            return None;
        }
        self.note(Event::Used { who: act.actor, action: act.action, target: aimed.target });
        aimed.target
    }

    fn strike_many(&mut self, act: &Act, action: &Action) {
        let targets: Shortlist = match action.area {
            Some(area) => {
                let Some((aim, caught)) = self.catch(act.actor, act.action, &area) else { return };
                if let Some((rounds, _)) = area.zone {
                    self.begin_zone(act, aim, rounds);
                }
                caught
            }
            None => self.several_targets(act.actor, act.action, action.targets.into(), act.target),
        };
        let mut shared_roll = None;
        for target in targets {
            self.deliver(&Act { target: Some(target), ..*act }, target, &mut shared_roll);
        }
    }

    /// Takes the best of a step's options as part of `act`. Returns false if it should be tried again.
    pub(super) fn take_one_of(&mut self, act: &Act, step: &Step) -> bool {
        let pinned = act.target.filter(|_| act.pinned);
        let Some(choice) = self.choose_among(act.actor, step, pinned) else { return true };
        let single = step.any_attack && !step.options.contains(&choice.action);
        let part = Act { action: choice.action, target: Some(choice.target), part: true, single, ..*act };
        self.commit(
            Act { pinned: pinned == Some(choice.target) && self.encounter[choice.action].area.is_none(), ..part },
            &choice,
        )
    }

    /// Whether the target that an act has in mind can be reached from where its actor stands.
    pub(super) fn is_in_position(&self, act: &Act) -> bool {
        let action = &self.encounter[act.action];
        let Some(target) = act.target.filter(|_| action.on != On::User && action.payload.is_some()) else {
            return true;
        };
        match action.area {
            Some(area) => {
                action.stride.is_some()
                    || action.teleport.is_some()
                    || !self.state.on_grid
                    || self.aim(act.actor, act.action, &area, None).is_some()
            }
            None => {
                self.may_target(act.actor, act.action, target)
                    && self.is_within_range(act.actor, target, action.farthest())
            }
        }
    }

    /// Whether an action may be aimed at a creature, wherever the two stand.
    #[inline]
    pub(in crate::combat) fn may_target(&self, actor: Id, id: ActionId, target: Id) -> bool {
        let (action, filing) = (&self.encounter[id], &self.filing[target]);
        let is_there = filing.in_play
            || (filing.present && self.plan.appraisal[id].revives && self.vitality[target].life == Life::Dead);
        let apart =
            (self.status[actor].features | self.status[target].features) & (Feature::Banished | Feature::Swallowed);
        let is_simple =
            apart.is_empty() && action.when.is_none() && !action.sight && !self.has(actor, Condition::Charmed);
        is_there && (is_simple || self.may_target_with_care(actor, id, target))
    }

    fn may_target_with_care(&self, actor: Id, id: ActionId, target: Id) -> bool {
        let action = &self.encounter[id];
        let is_charmer = action.on == On::Enemy
            && self.has(actor, Condition::Charmed)
            && self.sources_of(actor, Condition::Charmed).any(|source| source == Some(target));
        !is_charmer
            && self.can_affect(actor, target)
            && (!action.sight || actor == target || self.could_see(actor, target))
            && self.guard_allows(actor, id, target)
    }

    /// Whether neither is banished, and neither is inside anyone but the other.
    pub(in crate::combat) fn can_affect(&self, one: Id, other: Id) -> bool {
        let is_cut_off = |id: Id, from: Id| {
            self.has_feature(id, Feature::Banished)
                || (self.has_feature(id, Feature::Swallowed)
                    && self.source_of_feature(id, Feature::Swallowed).is_some_and(|host| host != from))
        };
        one == other || !(is_cut_off(one, other) || is_cut_off(other, one))
    }

    /// The guard of a triggered action is judged when it fires, not again for each target.
    pub(in crate::combat) fn guard_allows(&self, actor: Id, id: ActionId, target: Id) -> bool {
        let action = &self.encounter[id];
        let is_judged = action.area.is_none()
            && action.trigger.is_some_and(|trigger| action.on == On::User || trigger == Trigger::AllyAttacked);
        action.when.is_none() || is_judged || {
            let source = if action.granted { self.granter(actor, id) } else { None };
            self.allows(&action.when, &Scene { source, ..self.scene_of(actor, id, target) })
        }
    }

    /// An action about to be used on a target.
    #[inline]
    pub(in crate::combat) fn scene_of(&self, actor: Id, id: ActionId, target: Id) -> Scene {
        let action = &self.encounter[id];
        let in_melee = action.reach.is_some_and(|reach| action.range.is_none() || self.is_within(actor, target, reach));
        let manner = match (action.attack.is_some() || action.area.is_none(), in_melee) {
            (false, _) => enumset::EnumSet::empty(),
            (true, true) => RollFact::Melee.into(),
            (true, false) => RollFact::Ranged.into(),
        };
        let facts = self.plan.appraisal[id].facts | manner;
        Scene { other: Some(target), action: Some(id), facts, ..self.scene(actor) }
    }
}
