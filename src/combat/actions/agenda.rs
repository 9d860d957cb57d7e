//! The system that moves each fight on: through its agenda, its actor's choices and its turns.

use std::{
    hint, mem,
    ops::ControlFlow::{self, Break, Continue},
};

use super::{Act, Strike, Task};
use crate::{
    combat::{
        Combat, Fight,
        plan::Mechanic,
        state::{Beat, Progress},
        turn_order::Resumes,
    },
    scenario::{Trigger, TurnEdge},
};

/// Works through each fight until another system has its damage, or the start or end of a turn, to see to.
pub(in crate::combat) fn act(mut combat: Combat) {
    if combat.work().acting.is_empty() {
        return;
    }
    let mut slots = mem::take(&mut combat.work().acting);
    combat.lend(|lender| lender.sift(&mut slots, Fight::work_on));
    combat.work().acting = slots;
}

impl Fight<'_> {
    /// Returns whether there is more to do in the next step.
    #[inline(never)]
    fn work_on(&mut self) -> bool {
        while !self.state.waiting {
            if let Break(resumes) = self.make_a_move()
                && resumes != Resumes::Now
            {
                hint::cold_path();
                return resumes == Resumes::NextStep;
            }
        }
        true
    }

    #[inline(always)]
    fn make_a_move(&mut self) -> ControlFlow<Resumes> {
        if self.state.agenda.is_empty() {
            if self.has_finished_its_turn() {
                self.next_turn()?;
            }
            if let Some(Strike { actor, action, profile, target }) = self.strike_by_rote() {
                self.deliver(&Act::new(actor, action, Some(target)), profile, target, true);
                return Continue(());
            }
        }
        hint::cold_path();
        self.catch_up()?;
        self.think()
    }

    /// Whether the actor has nothing left to do, and nothing could come of the end of its turn.
    #[inline(always)]
    fn has_finished_its_turn(&self) -> bool {
        let turn = &self.state.turn;
        turn.strikes_left == 0
            && turn.progress == Progress::Spent
            && (!self.plan.needs(Mechanic::Upkeep) || (self.plan.legends.is_empty() && !self.may_trigger_at_turn_end()))
    }

    /// The next task, or else the actor's next choice, or else the next turn.
    #[inline(never)]
    fn think(&mut self) -> ControlFlow<Resumes> {
        if self.state.turn.strikes_left > 0 && self.state.agenda.is_empty() {
            self.put_off_the_opener();
        }
        if let Some(task) = self.state.agenda.pop() {
            self.carry_out(task);
        } else if self.state.beat != Beat::Acting || !self.goes_on() {
            return self.hand_over();
        }
        Continue(())
    }

    /// Returns whether the actor does anything more, or the end of its turn triggers anything.
    #[inline(always)]
    fn goes_on(&mut self) -> bool {
        let progress = self.state.turn.progress;
        if progress == Progress::Spent {
            // Its last blow may have decided the fight, whatever the end of its turn does to it.
            self.judge();
        }
        (matches!(progress, Progress::Opening | Progress::Choosing) && self.decide())
            || (progress != Progress::Closing
                && self.plan.needs(Mechanic::Triggers)
                && self.may_trigger_at_turn_end()
                && self.close_turn())
    }

    #[inline(always)]
    fn may_trigger_at_turn_end(&self) -> bool {
        self.is_watched_at(TurnEdge::TurnEnd) || self.ends_with_upkeep(self.actor())
    }

    #[inline(never)]
    fn close_turn(&mut self) -> bool {
        self.state.turn.progress = Progress::Closing;
        self.judge();
        self.in_order(Self::trigger_turn_end);
        !self.state.agenda.is_empty()
    }

    /// Between fights, nothing has to wait for another system.
    pub(in crate::combat) fn finish_agenda(&mut self) {
        while let Some(task) = self.state.agenda.pop() {
            self.carry_out(task);
        }
    }

    #[inline(never)]
    fn carry_out(&mut self, task: Task) {
        match task {
            Task::Legendary(id) => self.act_between_turns(id),
            Task::Trigger(id, Trigger::Death) => self.answer_death(id),
            Task::Trigger(id, trigger) => self.in_order(|fight| fight.fire(id, trigger, fight.scene(id), 0)),
            Task::Take(act) => self.take_if_able(act),
            Task::Perform(act) => self.perform(act),
            Task::Strike(act, left) => self.strike(act, left),
            Task::Again { actor, action, last, left } => {
                self.strike_again(Act::new(actor, action, Some(last)), last, left)
            }
            Task::Deliver(act, target) => self.strike_at(&act, target, 1),
            Task::Step(act, index, left) => self.step(act, index, left),
            Task::Rider(act, payload) => self.in_order(|fight| fight.deliver_rider(act, payload)),
            Task::Results(act, payload) => self.in_order(|fight| fight.apply_results(act, payload)),
            Task::Walk(id, squares) => self.walk(id, squares),
            Task::Aid(patient, aid) => self.give_aid(patient, aid),
            Task::Flee => self.leave_the_field(),
        }
    }

    /// The tasks that `work` adds will run in the order that it adds them.
    #[inline(always)]
    pub(in crate::combat) fn in_order(&mut self, work: impl FnOnce(&mut Self)) {
        let before = self.state.agenda.len();
        work(self);
        if self.state.agenda.len() > before + 1 {
            self.state.agenda[before..].reverse();
        }
    }
}
