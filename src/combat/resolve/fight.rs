//! One fight, with the means to change it.

use std::ops::{Deref, DerefMut};

use super::Task;
use crate::{
    combat::{
        choice::{Ask, Lots, Policy},
        field::{Path, Space},
        state::{Event, Events, Hit, Hits, Id, Turns, Updates, View},
    },
    dice::{Dice, Roller},
    scenario::{PayloadId, PoolId},
};

/// What a fight keeps that no policy may see.
#[derive(Debug)]
#[repr(C, align(64))]
pub struct Ledger {
    /// What is still to do, the next thing last.
    pub agenda: Vec<Task>,
    /// Damage or Exhaustion has been queued, and nothing more may happen until it has been applied.
    pub is_waiting: bool,
    /// Whether anything has happened this round.
    pub made_progress: bool,
    /// The pool of the last spell slot spent.
    pub last_slot: Option<PoolId>,
    /// The runs of the damage system, and of the exhaustion system, that it waits for.
    pub awaited: (u64, u64),
    pub path: Path,
    pub dice: Roller,
    /// The steps of the moves in progress, the next last.
    pub route: Vec<Space>,
    /// Riders with `once` that the hit being rolled has used.
    pub used_riders: Vec<PayloadId>,
}

impl Default for Ledger {
    fn default() -> Self {
        Self {
            agenda: Vec::new(),
            is_waiting: false,
            made_progress: false,
            last_slot: None,
            awaited: (0, 0),
            path: Path::new(),
            dice: Roller::new(0, 0),
            route: Vec::new(),
            used_riders: Vec::new(),
        }
    }
}

impl Ledger {
    /// Rolls an expression's dice so many times, with each die showing in the record.
    #[inline(always)]
    pub fn roll(&mut self, events: &mut Events, dice: &Dice, repeats: u16) -> i32 {
        let total = dice.total(repeats, |sides| {
            let face = self.dice.die(sides);
            events.note(Event::Die { sides, face });
            face
        });
        if events.recording && dice.terms.iter().any(|term| term.pick.is_some()) {
            events.note(Event::Kept { total: total - dice.flat });
        }
        total
    }
}

/// The dice and the queues. They stand apart from the view, so that terms read from it can be rolled.
pub struct Work<'a> {
    pub ledger: Box<Ledger>,
    pub events: &'a mut Events,
    pub hits: &'a mut Hits,
    pub updates: &'a mut Updates,
    pub turns: &'a mut Turns,
}

impl Work<'_> {
    #[inline(always)]
    pub fn note(&mut self, event: Event) {
        self.events.note(event);
    }

    /// Rolls an expression's dice so many times.
    #[inline(never)]
    pub fn roll_repeated(&mut self, dice: &Dice, repeats: u16) -> i32 {
        self.ledger.roll(self.events, dice, repeats)
    }

    #[inline]
    pub fn roll(&mut self, dice: &Dice) -> i32 {
        self.roll_repeated(dice, 1)
    }

    #[inline(always)]
    pub fn push(&mut self, task: Task) {
        self.ledger.agenda.push(task);
    }

    /// Queues a hit for the damage system, and stops the fight until that has run.
    pub fn deal(&mut self, hit: Hit) {
        self.hits.queued.push(hit);
        self.await_damage();
    }

    #[inline(always)]
    pub fn await_damage(&mut self) {
        (self.ledger.is_waiting, self.ledger.made_progress, self.ledger.awaited.0) = (true, true, self.hits.runs + 1);
    }

    /// Whether what it has queued has yet to be applied.
    #[inline(always)]
    pub fn must_wait(&self) -> bool {
        self.ledger.awaited.0 > self.hits.runs || self.ledger.awaited.1 > self.updates.exhaustion_runs
    }
}

/// One fight: a [`View`] of its combatants, and the means to change them.
///
/// Read the columns freely, but change them through the methods, which keep everything else in step.
pub struct Fight<'a> {
    pub(crate) view: View<'a>,
    pub(crate) work: Work<'a>,
    pub(crate) policy: &'a mut dyn Policy,
}

impl<'a> Deref for Fight<'a> {
    type Target = View<'a>;

    #[inline(always)]
    fn deref(&self) -> &View<'a> {
        &self.view
    }
}

impl DerefMut for Fight<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.view
    }
}

impl<'a> Fight<'a> {
    #[inline(always)]
    pub(crate) fn note(&mut self, event: Event) {
        self.work.note(event);
    }

    /// Puts a question to the policy on a creature's behalf.
    #[inline(always)]
    pub(crate) fn ask<T>(&mut self, actor: Id, question: impl FnOnce(&mut dyn Policy, Ask<'_, 'a>) -> T) -> T {
        let Ledger { dice, path, .. } = &mut *self.work.ledger;
        path.clear();
        question(self.policy, Ask { view: &self.view, actor, lots: Lots::new(dice), path })
    }

    /// The tasks that `work` adds will run in the order that it adds them.
    #[inline(always)]
    pub(crate) fn in_order(&mut self, work: impl FnOnce(&mut Self)) {
        let before = self.work.ledger.agenda.len();
        work(self);
        if self.work.ledger.agenda.len() > before + 1 {
            self.work.ledger.agenda[before..].reverse();
        }
    }

    #[inline(always)]
    pub(crate) fn mark_progress(&mut self) {
        self.work.ledger.made_progress = true;
    }
}
