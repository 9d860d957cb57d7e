//! An action's own part: finding its targets, and delivering its payload to each.

use super::{Act, Task};
use crate::{
    combat::{Event, Fight, Id, Life, guard::Scene, ranks::Shortlist, tactics::Choice, twists::Twist},
    rules::{Condition, Feature},
    scenario::{Action, ActionId, On, RollFact, Step},
};

impl Fight<'_> {
    /// The first of an action's `times`, or one that has waited for a move.
    #[inline(never)]
    pub(super) fn strike(&mut self, act: Act, left: u16) {
        let action = &self.encounter[act.action];
        if !self.may_strike(&act) {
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
        match target {
            Some(target) if (action.area.is_none() && action.targets == 1) || act.pinned => {
                self.strike_at(&Act { target: Some(target), ..act }, target, left)
            }
            _ => {
                self.state.agenda.extend((left > 1).then_some(Task::Strike(Act { target: None, ..act }, left - 1)));
                self.in_order(|fight| fight.strike_many(&Act { target, ..act }, action));
            }
        }
    }

    #[inline(always)]
    fn may_strike(&self, act: &Act) -> bool {
        self.may_go_on(act)
            && !(self.has_used_its_one_attack(act.actor)
                && self.plan.appraisal[act.action].facts.contains(RollFact::Weapon))
    }

    /// The next of an action's `times`. A creature that picks its targets with care stays on the last while it stands.
    pub(super) fn strike_again(&mut self, act: Act, last: Id, left: u16) {
        let act = Act { dc_shift: self.dc_shift(act.actor, act.action), ..act };
        let Act { actor, action, .. } = act;
        if !self.may_strike(&act) {
            return;
        }
        let stays = self.stays_on(actor, last) && self.plan.appraisal[action].damage > 0.0 && self.is_in_position(&act);
        if stays {
            self.note(Event::Repeated { who: actor, action, target: last });
            self.strike_at(&act, last, left);
        } else if let Some(target) = self.retarget(act, left) {
            self.strike_at(&Act { target: Some(target), ..act }, target, left);
        }
    }

    #[inline(never)]
    pub(super) fn strike_at(&mut self, act: &Act, target: Id, left: u16) {
        let profile = &self.plan.appraisal[act.action];
        if left > 1 {
            self.state.agenda.push(if !act.pinned && act.depth == 0 && profile.is_one_on_one {
                Task::Again { actor: act.actor, action: act.action, last: target, left: left - 1 }
            } else {
                Task::Strike(Act { target: act.target.filter(|_| act.pinned), ..*act }, left - 1)
            });
        }
        self.deliver(act, profile, target, false);
    }

    /// Picks a target for one of an action's `times`. If that takes a move first, leaves the rest on the agenda.
    fn retarget(&mut self, act: Act, left: u16) -> Option<Id> {
        let choice = self.choose_target(act.actor, act.action)?;
        let aimed = Act { target: Some(choice.target), ..act };
        if !self.is_within_range(act.actor, choice.target, choice.within) {
            self.state.agenda.push(Task::Strike(aimed, left));
            if !self.approach(act.actor, &choice) {
                self.state.agenda.pop();
                self.state.agenda.push(Task::Strike(Act { target: None, ..act }, left));
            }
            return None;
        }
        self.note(Event::Repeated { who: act.actor, action: act.action, target: choice.target });
        aimed.target
    }

    #[inline(never)]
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
            self.deliver_in_turn(&Act { target: Some(target), ..*act }, target, &mut shared_roll);
        }
    }

    /// The best of a step's options. Fire stays on the act's target for as long as that is of use.
    pub(super) fn choose_part(&mut self, act: &Act, step: &Step, was_weighed: bool) -> Option<Choice> {
        if act.pinned {
            // One that comes with a move may go on to another, once its own has fallen.
            let moves_on = |target: Id| self.encounter[act.action].stride.is_some() && self.hp[target].current == 0;
            return self.choose_among(act.actor, step, act.target.filter(|&target| !moves_on(target)));
        }
        let kept = act.target.filter(|&target| self.stays_on(act.actor, target));
        kept.and_then(|target| self.choose_for(act.actor, step, target, was_weighed))
            .or_else(|| self.choose_among(act.actor, step, None))
    }

    /// Returns false if there is no way to the target.
    pub(super) fn take_part(&mut self, act: &Act, step: &Step, choice: &Choice) -> bool {
        let single = step.any_attack && !step.options.contains(&choice.action);
        let pinned = act.pinned && act.target == Some(choice.target) && self.encounter[choice.action].area.is_none();
        self.commit(
            Act { action: choice.action, target: Some(choice.target), part: true, single, pinned, ..*act },
            choice,
        )
    }

    /// Whether the target that an act has in mind can be reached from where its actor stands.
    #[inline(never)]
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
                    || self.find_aim(act.actor, act.action, &area).is_some()
            }
            None => {
                self.may_target(act.actor, act.action, target)
                    && self.is_within_range(act.actor, target, action.farthest())
            }
        }
    }

    /// Whether an action may be aimed at a creature, wherever the two stand.
    #[inline(always)]
    pub(in crate::combat) fn may_target(&self, actor: Id, id: ActionId, target: Id) -> bool {
        let filing = &self.filing[target];
        let is_there = filing.in_play
            || (filing.present && self.plan.appraisal[id].revives && self.vitality[target].life == Life::Dead);
        is_there && self.has_access(actor, id, target)
    }

    /// The same, for a creature that is known to be in play.
    #[inline(always)]
    pub(in crate::combat) fn has_access(&self, actor: Id, id: ActionId, target: Id) -> bool {
        let twists = self.plan.appraisal[id].twists | self.status[actor].as_actor | self.status[target].as_target;
        !twists.contains(Twist::Access) || self.may_target_with_care(actor, id, target)
    }

    #[cold]
    fn may_target_with_care(&self, actor: Id, id: ActionId, target: Id) -> bool {
        let action = &self.encounter[id];
        !(action.on == On::Enemy && self.is_charmed_by(actor, target))
            && self.can_affect(actor, target)
            && (!action.sight || actor == target || self.could_see(actor, target))
            && self.guard_allows(actor, id, target)
    }

    pub(in crate::combat) fn is_charmed_by(&self, id: Id, charmer: Id) -> bool {
        self.has(id, Condition::Charmed) && self.sources_of(id, Condition::Charmed).any(|by| by == Some(charmer))
    }

    /// Whether neither is banished, and neither is inside anyone but the other.
    #[inline(always)]
    pub(in crate::combat) fn can_affect(&self, one: Id, other: Id) -> bool {
        !(self.status[one].as_target | self.status[other].as_target).contains(Twist::Access)
            || one == other
            || !(self.is_cut_off(one, other) || self.is_cut_off(other, one))
    }

    #[cold]
    fn is_cut_off(&self, id: Id, from: Id) -> bool {
        self.has_feature(id, Feature::Banished)
            || (self.has_feature(id, Feature::Swallowed)
                && self.source_of_feature(id, Feature::Swallowed).is_some_and(|host| host != from))
    }

    /// The guard of a triggered action is judged when it fires, not again for each target.
    #[inline(always)]
    pub(in crate::combat) fn guard_allows(&self, actor: Id, id: ActionId, target: Id) -> bool {
        let action = &self.encounter[id];
        action.when.is_none() || action.is_judged_once || {
            let source = if action.granted { self.granter(actor, id) } else { None };
            self.allows(&action.when, &Scene { source, ..self.scene_of(actor, id, target) })
        }
    }

    /// An action about to be used on a target.
    #[inline(always)]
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
