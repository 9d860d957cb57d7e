//! How a system borrows whole fights.

use std::{mem, sync::Arc};

use bevy_ecs::{prelude::*, system::SystemParam};

use crate::combat::{
    choice::Policy,
    plan::Plan,
    resolve::{Fight, Ledger, Work, effects, status},
    state::{Events, FightState, Hit, Hits, Table, Trace, TurnOf, Turns, Update, Updates, View},
};

/// What one fight keeps. Each half is boxed, so that lending it swaps a pointer.
#[derive(Default)]
struct Slot(Box<FightState>, Box<Ledger>);

/// Every slot of the arena.
#[derive(Resource)]
pub struct Fights {
    plan: Arc<Plan>,
    slots: Vec<Slot>,
    /// What stands in for the slot that is lent out.
    spare: Option<Slot>,
    /// The entity in each row.
    entities: Vec<Entity>,
    policy: Box<dyn Policy>,
}

impl Fights {
    pub fn new(plan: &Arc<Plan>, entities: Vec<Entity>, policy: Box<dyn Policy>) -> Self {
        let roster = plan.encounter.roster.len() as u32;
        let slot =
            |slot| Slot(Box::new(FightState { slot, base: slot * roster, ..FightState::default() }), Box::default());
        Self {
            plan: plan.clone(),
            slots: (0..entities.len() as u32 / roster).map(slot).collect(),
            spare: Some(Slot::default()),
            entities,
            policy,
        }
    }

    pub fn count(&self) -> u32 {
        self.slots.len() as u32
    }
}

/// The system parameter that lends out fights.
#[derive(SystemParam)]
pub struct Combat<'w, 's> {
    table: Query<'w, 's, Table>,
    fights: ResMut<'w, Fights>,
    pub(crate) hits: ResMut<'w, Hits>,
    pub(crate) updates: ResMut<'w, Updates>,
    pub(crate) turns: ResMut<'w, Turns>,
    events: ResMut<'w, Events>,
}

/// The fights that a system can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    /// Those where a turn begins in this step.
    TurnStart,
    /// Those where a turn ends in this step.
    TurnEnd,
    /// Those that have begun a new trial.
    NewTrial,
}

pub struct Lender<'a> {
    fight: Fight<'a>,
    slots: &'a mut [Slot],
}

impl<'a> Lender<'a> {
    #[inline(always)]
    pub fn visit<T>(&mut self, slot: u32, work: impl FnOnce(&mut Fight<'a>) -> T) -> T {
        let Slot(state, ledger) = &mut self.slots[slot as usize];
        let mut exchange = |fight: &mut Fight| {
            mem::swap(&mut fight.view.state, state);
            mem::swap(&mut fight.work.ledger, ledger);
        };
        exchange(&mut self.fight);
        let result = work(&mut self.fight);
        exchange(&mut self.fight);
        result
    }
}

impl Combat<'_, '_> {
    /// Builds a fight once, and lets `work` point it at one slot after another.
    #[inline(never)]
    pub(crate) fn lend(&mut self, work: &mut dyn FnMut(&mut Lender)) {
        let Fights { plan, slots, spare, entities, policy } = &mut *self.fights;
        let Slot(state, ledger) = spare.take().expect("the spare is put back after each loan");
        let trace = Trace::default();
        let queues = Work {
            ledger,
            events: &mut self.events,
            hits: &mut self.hits,
            updates: &mut self.updates,
            turns: &mut self.turns,
        };
        let mut lender = Lender {
            fight: Fight {
                view: View::new(plan, &mut self.table, entities, state, &trace),
                work: queues,
                policy: &mut **policy,
            },
            slots,
        };
        work(&mut lender);
        *spare = Some(Slot(lender.fight.view.state, lender.fight.work.ledger));
    }

    /// Visits the fight of each entry of a list, which is taken out of its resource for the while.
    #[inline(always)]
    fn each_of<T>(
        &mut self,
        list: fn(&mut Self) -> &mut Vec<T>,
        slot: impl Fn(&T) -> u32,
        mut work: impl FnMut(&mut Fight, &mut T),
    ) {
        if !list(self).is_empty() {
            let mut entries = mem::take(list(self));
            self.lend(&mut |lender| {
                entries.iter_mut().for_each(|entry| lender.visit(slot(entry), |fight| work(fight, entry)))
            });
            entries.append(list(self));
            *list(self) = entries;
        }
    }

    /// Visits each fight that is due.
    #[inline(always)]
    pub fn each(&mut self, due: Due, mut work: impl FnMut(&mut Fight)) {
        let slot = |turn: &TurnOf| turn.slot;
        match due {
            Due::TurnStart => self.each_of(|combat| &mut combat.turns.starting, slot, |fight, _| work(fight)),
            Due::TurnEnd => self.each_of(|combat| &mut combat.turns.ending, slot, |fight, _| work(fight)),
            Due::NewTrial => self.each_of(|combat| &mut combat.turns.fresh, |&slot| slot, |fight, _| work(fight)),
        }
    }

    /// Visits each hit of this step. From [`Phase::Wounds`](crate::combat::Phase::Wounds) on, it holds the damage taken.
    #[inline(always)]
    pub fn each_hit(&mut self, work: impl FnMut(&mut Fight, &mut Hit)) {
        self.each_of(|combat| &mut combat.hits.landed, |hit| hit.slot, work);
    }

    /// Visits each hit that has yet to be applied.
    #[inline(always)]
    pub(crate) fn each_queued_hit(&mut self, work: impl FnMut(&mut Fight, &mut Hit)) {
        self.each_of(|combat| &mut combat.hits.queued, |hit| hit.slot, work);
    }
}

/// Makes the changes that other systems have asked for, and sees to all that follows from them.
pub fn apply_updates(mut combat: Combat) {
    let roster = combat.fights.plan.encounter.roster.len() as u32;
    combat.each_of(
        |combat| &mut combat.updates.asked,
        |(id, _)| id.0 / roster,
        |fight, &mut (id, update)| match update {
            Update::Refresh => status::refresh(fight, id),
            Update::Give(condition) => effects::give(fight, id, condition),
            Update::Relieve(condition) => effects::cure(fight, id, condition.into()),
        },
    );
    combat.updates.asked.clear();
}
