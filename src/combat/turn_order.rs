//! Rounds and turns, and the end of a fight.

use std::{
    mem,
    ops::ControlFlow::{self, Break, Continue},
};

use super::{
    Combat, Event, Fight, Id, Life, Verdict,
    actions::Task,
    plan::Mechanic,
    state::{Beat, Turn},
};
use crate::scenario::SideId;

/// The aftermath of a fight is cut short after this many rounds, should something keep a creature Bleeding.
const LONGEST_AFTERMATH: u16 = 2_000;
/// How many legendary creatures may act after one turn.
const LEGENDS_AT_ONCE: usize = 8;

/// After so many turns, a fight waits for the next step even if no system needs it to, so that a run can be stopped.
const TURNS_IN_A_ROW: u32 = 256;

/// Up to this many combatants, a fight is taken to stay in the cache.
const CACHED: usize = 2_000;

/// When a fight has more to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Resumes {
    /// No system has anything to do first.
    Now,
    NextStep,
    /// It has been put on another list: its turn is ending, or it is over.
    Later,
}

/// Takes each fight whose turn has ended on to the next turn, or to its end.
pub(super) fn advance_turns(mut combat: Combat) {
    if !combat.work().ending.is_empty() {
        let mut slots = mem::take(&mut combat.work().ending);
        combat.lend(|lender| lender.sift(&mut slots, |fight| fight.advance() != Break(Resumes::Later)));
        let work = combat.work();
        work.acting.append(&mut slots);
        work.ending = slots;
    }
    let work = combat.work();
    work.starting.clear();
    mem::swap(&mut work.starting, &mut work.upcoming);
}

impl Fight<'_> {
    /// Ends the turn or the interlude. The systems of a turn's end get to see it only if it could concern them.
    /// It continues if the next turn has begun, with nothing to come before its first move.
    #[inline(always)]
    pub(super) fn hand_over(&mut self) -> ControlFlow<Resumes> {
        if self.state.beat == Beat::Acting {
            self.state.beat = Beat::Ended;
            if self.ends_with_upkeep(self.actor()) {
                self.work.ending.push(self.state.slot);
                return Break(Resumes::Later);
            }
        }
        self.advance()
    }

    #[inline(always)]
    fn advance(&mut self) -> ControlFlow<Resumes> {
        if !self.plan.legends.is_empty() && self.state.beat == Beat::Ended && self.is_contested() {
            self.offer_legendary_actions();
            return Break(Resumes::Now);
        }
        if self.state.waiting || !self.state.agenda.is_empty() {
            self.state.beat = Beat::Interlude;
            return Break(Resumes::Now);
        }
        self.next_turn()
    }

    #[inline(always)]
    pub(super) fn next_turn(&mut self) -> ControlFlow<Resumes> {
        if self.is_contested() { self.call_the_next() } else { Break(self.wind_down()) }
    }

    #[inline(always)]
    fn call_the_next(&mut self) -> ControlFlow<Resumes> {
        while let Some(&key) = self.state.order.get(self.state.cursor) {
            let id = self.combatant_in(key);
            let takes_a_turn = self.takes_turns(id);
            if takes_a_turn && self.plan.needs(Mechanic::Upkeep) && self.state.is_ahead && self.starts_with_upkeep(id) {
                return Break(Resumes::NextStep);
            }
            self.state.cursor += 1;
            if takes_a_turn {
                return self.begin_turn(id);
            }
        }
        // Hits that drop nobody can wait beyond the round, unless the fight could end with it.
        if self.state.round >= self.encounter.max_rounds || !self.state.stirred {
            self.catch_up()?;
        }
        self.state.beat = Beat::Interlude;
        Break(if self.next_round() { Resumes::Now } else { self.retire() })
    }

    /// After the decision, turns go on only while someone is dying or Bleeding.
    #[inline(never)]
    fn wind_down(&mut self) -> Resumes {
        self.state.beat = Beat::Interlude;
        self.name_the_winner();
        if self.anyone_ailing() { self.call_the_next().break_value().unwrap_or(Resumes::Now) } else { self.retire() }
    }

    /// The dead do only while something lasts until their turn. The status comes first, as a turn reads it anyway.
    #[inline(always)]
    fn takes_turns(&self, id: Id) -> bool {
        if self.is_able(id) && self.state.have_all_arrived {
            return true;
        }
        std::hint::cold_path();
        self.filing[id].in_play || (self.plan.needs(Mechanic::Upkeep) && self.ties[id].is_bound())
    }

    fn retire(&mut self) -> Resumes {
        self.work.idle.push(self.state.slot);
        Resumes::Later
    }

    #[inline(always)]
    fn begin_turn(&mut self, actor: Id) -> ControlFlow<Resumes> {
        let state = &mut *self.state;
        state.turn = Turn { actor, ..Turn::default() };
        state.serial += 1;
        state.beat = Beat::Acting;
        state.used.clear();
        state.used_riders.clear();
        state.survey.forget();
        self.note(Event::Turn { who: actor });
        if self.plan.needs(Mechanic::Upkeep) && self.awaits_upkeep(actor) {
            return Break(Resumes::NextStep);
        }
        if self.state.serial.is_multiple_of(TURNS_IN_A_ROW) { Break(Resumes::NextStep) } else { Continue(()) }
    }

    /// Gives back the actor's reaction, and returns whether the systems of a turn's start are to see it.
    #[inline(never)]
    fn awaits_upkeep(&mut self, actor: Id) -> bool {
        if self.encounter.roster.len() > CACHED {
            self.fetch_row(actor);
        }
        self.budget[actor].reactions_spent = 0;
        self.state.turn.began_dying = matches!(self.vitality[actor].life, Life::Dying { .. });
        let has_upkeep = self.starts_with_upkeep(actor);
        if has_upkeep {
            self.work.upcoming.push(self.state.slot);
        }
        has_upkeep
    }

    /// Returns whether there is another round.
    #[inline(never)]
    fn next_round(&mut self) -> bool {
        let (round, last) = (self.state.round, self.encounter.max_rounds);
        let may_change = self.state.stirred || round < self.plan.last_arrival || i32::from(round) < self.plan.last_cue;
        match self.state.verdict {
            Some(verdict) if round - verdict.round >= LONGEST_AFTERMATH => return false,
            Some(_) => {}
            None if round < last && may_change => {}
            None => {
                if round < last {
                    self.note(Event::Stalemate);
                }
                self.decide_fight(None, last);
                return false;
            }
        }
        (self.state.round, self.state.cursor, self.state.stirred) = (round + 1, 0, false);
        self.note(Event::Round { number: round + 1 });
        if round < self.plan.last_arrival && self.state.verdict.is_none() {
            self.bring_on_arrivals();
        }
        true
    }

    /// Whether two or more sides are still in the fight.
    #[inline(always)]
    pub(super) fn is_contested(&self) -> bool {
        self.state.contested
    }

    #[inline(always)]
    pub(super) fn judge(&mut self) {
        if !self.state.contested {
            self.name_the_winner();
        }
    }

    #[cold]
    fn name_the_winner(&mut self) {
        if self.state.verdict.is_none() {
            let winner = self.encounter.side_ids().find(|side| self.state.ranks[side.index()].holds());
            self.decide_fight(winner, self.state.round);
        }
    }

    #[inline(never)]
    fn decide_fight(&mut self, winner: Option<SideId>, round: u16) {
        let mut verdict = Verdict { winner, round, ..Verdict::default() };
        for side in self.battle().map_or(&[][..], |battle| &battle.sides) {
            verdict.fought |= 1 << side.0;
            verdict.beaten |= u64::from(!self.state.ranks[side.index()].holds()) << side.0;
        }
        (self.state.verdict, self.state.contested) = (Some(verdict), false);
        self.note(Event::Decided { winner, round });
    }

    #[inline(never)]
    fn offer_legendary_actions(&mut self) {
        let legends = &self.plan.legends;
        let first = self.state.serial as usize * LEGENDS_AT_ONCE;
        for offset in 0..legends.len().min(LEGENDS_AT_ONCE) {
            let id = Id(self.state.base + legends[(first + offset) % legends.len()] as u32);
            if id != self.actor() && self.filing[id].in_play && self.filing[self.actor()].in_play {
                self.state.agenda.push(Task::Legendary(id));
            }
        }
        self.state.beat = Beat::Interlude;
    }
}
