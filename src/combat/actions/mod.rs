//! Carries out actions, from an agenda of small tasks.
//!
//! An action cannot run to its end in one call, because each hit's damage is applied by another system before the
//! next attack picks its target. So what remains of it waits on the fight's agenda, a stack.

mod agenda;
mod attack;
mod cost;
mod dispel;
mod escape;
mod first_aid;
mod interrupts;
mod payload;
mod results;
mod strike;
mod triggers;
mod watchers;

pub(super) use agenda::act;
pub(super) use triggers::{answer_wounds, trigger_turn_start};
pub(super) use watchers::Zone;

use super::{Aid, Event, Fight, Id, guard::Aftermath, tactics::ActionProfile, twists::Twist};
use crate::{
    rules::Denied,
    scenario::{ActionId, Cost, Cue, InflictionId, PayloadId, Stride, Trigger},
};

/// A creature doing an action.
#[derive(Clone, Copy, Debug)]
pub(super) struct Act {
    pub actor: Id,
    pub action: ActionId,
    /// Whom it has in mind.
    pub target: Option<Id>,
    /// Who inflicted the effect that grants the action.
    pub source: Option<Id>,
    /// How many triggers lie between this and a chosen action.
    pub depth: u8,
    /// It is for `target` alone: the actor neither moves nor picks another.
    pub pinned: bool,
    /// It happens once, whatever its `times`.
    pub single: bool,
    /// It is part of something else, which has paid for the time.
    pub part: bool,
    /// It is a lasting area striking again, not a new casting.
    pub zone: bool,
    /// What is added to each of its DCs.
    pub dc_shift: i16,
    /// What its riders know of the roll and the damage before them.
    pub aftermath: Aftermath,
}

impl Act {
    #[inline(always)]
    pub fn new(actor: Id, action: ActionId, target: Option<Id>) -> Self {
        Self {
            actor,
            action,
            target,
            source: None,
            depth: 0,
            pinned: false,
            single: false,
            part: false,
            zone: false,
            dc_shift: 0,
            aftermath: Aftermath::default(),
        }
    }

    pub fn pinned(self) -> Self {
        Self { pinned: true, ..self }
    }
}

/// A direct action with its target.
#[derive(Clone, Copy)]
pub(super) struct Strike<'a> {
    pub actor: Id,
    pub action: ActionId,
    pub profile: &'a ActionProfile,
    pub target: Id,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Task {
    /// A legendary creature may act.
    Legendary(Id),
    Trigger(Id, Trigger),
    /// Pay for an action, if that is still possible, and perform it.
    Take(Act),
    /// Perform an action that has been paid for.
    Perform(Act),
    /// An action's own part, so many more times.
    Strike(Act, u16),
    /// The same for a chosen action on one enemy at a time, which picks each target anew or stays on the `last`.
    Again {
        actor: Id,
        action: ActionId,
        last: Id,
        left: u16,
    },
    /// A strike that has its target, and has waited only for earlier hits.
    Deliver(Act, Id),
    /// An entry of an action's `use`, so many more times.
    Step(Act, u16, u16),
    /// A rider with a save or a target of its own.
    Rider(Act, PayloadId),
    /// What follows a payload's damage.
    Results(Act, PayloadId),
    /// So many squares of the fight's route.
    Walk(Id, u16),
    Aid(Id, Aid),
    Flee,
}

impl Fight<'_> {
    /// The move that led here may have changed things.
    #[inline(never)]
    fn take_if_able(&mut self, act: Act) {
        let action = &self.encounter[act.action];
        let has_time = act.part || self.has_time_for(act.actor, action.cost);
        if self.is_able(act.actor) && has_time && self.can_pay(act.actor, act.action) && self.is_in_position(&act) {
            self.take(act);
        } else if self.state.on_grid {
            self.state.unreachable.extend(act.target);
        }
    }

    #[inline(never)]
    pub(super) fn take(&mut self, act: Act) {
        let act = Act { dc_shift: self.dc_shift(act.actor, act.action), aftermath: Aftermath::default(), ..act };
        self.pay(&act);
        self.perform(act);
    }

    #[inline(never)]
    fn perform(&mut self, act: Act) {
        let (who, action, profile) = (act.actor, &self.encounter[act.action], &self.plan.appraisal[act.action]);
        // A free move that leads nowhere must not hide a stand-off.
        self.state.stirred |= profile.has_a_point || action.is_limited();
        if self.recording && action.interrupt.is_none() {
            self.note(match act.target {
                Some(target) if act.zone => Event::Repeated { who, action: act.action, target },
                target => Event::Used { who, action: act.action, target },
            });
        }
        if !profile.is_plain && !act.zone && !self.prepare(&act) {
            return;
        }
        if let Some(first) = action.steps.first().filter(|_| !act.zone) {
            self.state.agenda.push(Task::Step(act, 0, first.times));
        }
        if action.payload.is_some() {
            self.strike(act, if act.single { 1 } else { action.times });
        }
    }

    /// Takes an action whose target has only just been chosen, and is in range.
    #[inline(always)]
    pub(super) fn take_at_once(&mut self, act: Act, target: Id) {
        let profile = &self.plan.appraisal[act.action];
        if !profile.is_direct() || act.part || self.status[act.actor].as_actor.contains(Twist::Turn) {
            return self.take(act);
        }
        self.open_fire(Strike { actor: act.actor, action: act.action, profile, target }, profile.cost);
        self.strike_at(&act, target, profile.times);
    }

    /// Pays for a direct action.
    #[inline(always)]
    pub(super) fn open_fire(&mut self, Strike { actor, action, target, .. }: Strike, cost: Cost) {
        self.spend_time(actor, cost);
        self.state.stirred = true;
        self.note(Event::Used { who: actor, action, target: Some(target) });
    }

    /// What an action does to its own user before the rest. Returns whether it goes ahead.
    #[inline(never)]
    fn prepare(&mut self, act: &Act) -> bool {
        let (who, action) = (act.actor, &self.encounter[act.action]);
        if action.concentration && !action.granted {
            self.break_concentration(who);
        }
        if action.spell.is_some() && !action.granted {
            self.cue(who, Cue::Spell, None);
            if self.is_countered(act) {
                return false;
            }
        }
        if action.disengage {
            self.disengage(who);
        }
        if action.dodge {
            self.inflict(who, InflictionId::DODGE, None, 0);
        }
        if let Some(stride) = action.stride {
            self.gain_movement(who, self.feet_of(who, stride));
        }
        if let Some(squares) = action.teleport {
            self.teleport_self(who, squares, act.target.filter(|&target| !self.allied(who, target)));
        }
        true
    }

    pub(super) fn feet_of(&self, who: Id, stride: Stride) -> i32 {
        let speed = self.status[who].speed;
        match stride {
            Stride::Half => speed / 2,
            Stride::Full => speed,
            Stride::Feet(feet) => feet * speed.signum(),
        }
    }

    #[inline(never)]
    fn step(&mut self, act: Act, index: u16, left: u16) {
        let steps = &self.encounter[act.action].steps;
        if !self.may_go_on(&act) {
            return;
        }
        let (step, mark) = (&steps[usize::from(index)], self.state.agenda.len());
        // The first step of a chosen action was weighed in choosing it.
        let was_weighed = left < step.times || (index == 0 && act.depth == 0);
        let choice = self.choose_part(&act, step, was_weighed);
        let next = Act {
            target: choice
                .map(|choice| choice.target)
                .filter(|&target| !act.pinned && target != act.actor)
                .or(act.target),
            ..act
        };
        match steps.get(usize::from(index) + 1) {
            _ if left > 1 && choice.is_some() => self.state.agenda.push(Task::Step(next, index, left - 1)),
            Some(after) => self.state.agenda.push(Task::Step(next, index + 1, after.times)),
            None => {}
        }
        if choice.is_some_and(|choice| !self.take_part(&act, step, &choice)) {
            // There was no way to that target; the next try will pick another.
            self.state.agenda.truncate(mark);
            self.state.agenda.push(Task::Step(act, index, left));
        }
    }

    /// Whether an action in progress continues. What a trigger set off does so even if its user has since dropped.
    #[inline(always)]
    fn may_go_on(&self, act: &Act) -> bool {
        (self.is_able(act.actor) && (self.is_contested() || self.plan.appraisal[act.action].is_peaceful))
            || act.depth > 0
    }

    #[inline(always)]
    fn has_used_its_one_attack(&self, who: Id) -> bool {
        self.status[who].denied.contains(Denied::Multiattack) && self.is_own_turn(who) && self.state.turn.attacked
    }
}
