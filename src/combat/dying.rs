//! Dropping to 0 hit points, death saves, and death.

use bevy_ecs::prelude::*;

use super::{Blow, Cause, Combat, Due, Event, Fight, Hit, Id, TempHp, Test, TestResult, actions::Task, plan::Mechanic};
use crate::{
    rules::{DamageType, NpcDeath, Tests},
    scenario::{RollFact, Trigger},
};

const DEATH_SAVE_DC: i32 = 10;

/// Where a creature stands between life and death.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Life {
    /// It has hit points.
    #[default]
    Up,
    /// At 0 hit points, making death saves.
    Dying {
        /// Successes so far.
        successes: u8,
        /// Failures so far.
        failures: u8,
    },
    /// At 0 hit points, making none.
    Stable,
    /// At 0 hit points, and about to regenerate unless something stops it.
    Regenerating,
    /// Dead, or destroyed.
    Dead,
}

impl Life {
    /// Dying, with no saves made yet.
    pub const DYING: Self = Self::Dying { successes: 0, failures: 0 };
}

/// A creature's life, and what bears on it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Vitality {
    /// Where it stands.
    pub life: Life,
    /// True damage was part of the hit that dropped it.
    pub soul_wound: bool,
    /// It has run from the fight.
    pub fled: bool,
    /// What last dropped it, hurt it at 0 hit points or killed it.
    pub last_blow: Option<Blow>,
    /// Damage has stopped its next regeneration.
    pub(super) seared: bool,
    /// Hours until it wakes, once that has been rolled.
    pub(super) wakes_in: Option<u16>,
}

/// A creature that began its turn dying, and still is, makes its death save.
pub(super) fn make_death_saves(mut combat: Combat) {
    combat.each(Due::TurnStart, |fight| {
        if fight.state.turn.began_dying {
            fight.death_save(fight.actor());
        }
    });
}

impl Fight<'_> {
    /// A hit has taken the last of its target's hit points, with `excess` to spare.
    #[inline(always)]
    pub(super) fn fell(&mut self, hit: &mut Hit, excess: i32) {
        let id = hit.target;
        let massive = self.encounter.rules.massive_damage && excess >= self.hp[id].max;
        if self.status[id].triggers.contains(Trigger::Drop) && self.endure(hit, massive) {
            return;
        }
        hit.dropped = true;
        self.vitality[id].soul_wound = hit.amounts.get(DamageType::True) > 0;
        self.drop_to_zero(id, hit.blow, excess);
    }

    pub(super) fn drop_to_zero(&mut self, id: Id, blow: Blow, excess: i32) {
        let rules = &self.encounter.rules;
        self.set_hp(id, 0);
        self.record[id].count_drop();
        self.vitality[id].last_blow = Some(blow);
        self.note(Event::Dropped { who: id });
        let outright = match self.encounter[self.identity[id].member].death {
            NpcDeath::Instant => true,
            NpcDeath::ExactZero => excess > 0,
            NpcDeath::Saves => false,
        };
        let regenerates = self.creature(id).regeneration.is_some_and(|regeneration| regeneration.from_zero);
        if !regenerates && (outright || (rules.massive_damage && excess >= self.hp[id].max)) {
            return self.kill(id, blow);
        }
        self.vitality[id].life = if regenerates { Life::Regenerating } else { Life::DYING };
        self.refresh(id);
        if rules.exhaustion_on_drop {
            self.tire(id, 1);
        }
    }

    #[inline(never)]
    pub(super) fn hurt_at_zero(&mut self, hit: &Hit) {
        let id = hit.target;
        if self.vitality[id].life == Life::Regenerating {
            return;
        }
        self.vitality[id].last_blow = Some(hit.blow);
        if hit.taken >= self.hp[id].max {
            return self.kill(id, hit.blow);
        }
        if self.vitality[id].life == Life::Stable {
            (self.vitality[id].life, self.vitality[id].wakes_in) = (Life::DYING, None);
            self.refile(id);
        }
        self.mark_death_saves(id, 0, if hit.facts.contains(RollFact::Critical) { 2 } else { 1 });
    }

    pub(super) fn death_save(&mut self, id: Id) {
        if !matches!(self.vitality[id].life, Life::Dying { .. }) {
            return;
        }
        let (scene, mut odds) = (self.scene(id), self.odds(id, Tests::DEATH_SAVE, &self.scene(id)));
        odds.disadvantage |= self.vitality[id].soul_wound;
        let mut roll = self.roll_d20(id, Test::DeathSave, 0, &odds);
        if roll.total < DEATH_SAVE_DC
            && !matches!(roll.face, 1 | 20)
            && self.status[id].triggers.contains(Trigger::FailedSave)
        {
            roll = self.retry(Trigger::FailedSave, scene, (Test::DeathSave, odds.edge()), roll, DEATH_SAVE_DC);
        }
        let passed = roll.face == 20 || (roll.face != 1 && roll.total >= DEATH_SAVE_DC);
        self.judged(
            id,
            Test::DeathSave,
            DEATH_SAVE_DC,
            if roll.face == 20 { TestResult::Critical } else { passed.into() },
        );
        match roll.face {
            20 if self.can_regain(id) => self.heal(id, 1, false),
            1 => self.mark_death_saves(id, 0, 2),
            _ => self.mark_death_saves(id, passed.into(), (!passed).into()),
        }
    }

    fn mark_death_saves(&mut self, id: Id, passed: u8, failed: u8) {
        let Life::Dying { successes, failures } = self.vitality[id].life else { return };
        let (successes, failures) = (successes + passed, (failures + failed).min(3));
        self.vitality[id].life = Life::Dying { successes, failures };
        self.note(Event::Dying { who: id, successes, failures });
        if failures == 3 {
            self.kill(id, self.vitality[id].last_blow.unwrap_or(Blow { by: None, cause: Cause::Other }));
        } else if successes == 3 {
            self.stabilize(id);
        }
    }

    /// A dying creature stops making death saves.
    pub fn stabilize(&mut self, id: Id) {
        if matches!(self.vitality[id].life, Life::Dying { .. }) {
            self.vitality[id].life = Life::Stable;
            self.note(Event::Stabilized { who: id });
            self.refile(id);
        }
    }

    /// It has regained hit points from 0.
    pub(super) fn get_up(&mut self, id: Id) {
        self.vitality[id] = Vitality { seared: self.vitality[id].seared, ..Vitality::default() };
        self.refresh(id);
    }

    /// A creature dies, or an object is destroyed.
    pub fn kill(&mut self, id: Id, blow: Blow) {
        let was = std::mem::replace(&mut self.vitality[id].life, Life::Dead);
        if was == Life::Dead {
            return;
        }
        if self.hp[id].current > 0 {
            self.record[id].count_drop();
        }
        self.vitality[id].last_blow = Some(blow);
        self.set_hp(id, 0);
        (self.temp_hp[id], self.bleed[id].stacks) = (TempHp(0), 0);
        self.note(Event::Died { who: id });
        // Once a turn, or two that burst and revive would set each other off for ever.
        if self.status[id].triggers.contains(Trigger::Death)
            && self.filing[id].in_play
            && std::mem::replace(&mut self.budget[id].died_in, self.state.serial) != self.state.serial
        {
            self.state.agenda.push(Task::Trigger(id, Trigger::Death));
        }
        self.lay_out(id);
        if self.plan.needs(Mechanic::Effects) {
            self.intoxicated[id].blacked_out = false;
            self.shed_effects(id);
            self.let_go(id);
        }
    }

    pub(super) fn revive(&mut self, id: Id, hp: i32) {
        let whole = self.hp[id].max > 0 && !self.identity[id].object;
        if self.vitality[id].life != Life::Dead || !whole {
            return;
        }
        // The dead return with one level of Exhaustion fewer.
        self.exhaustion[id].0 = self.exhaustion[id].0.saturating_sub(1);
        self.note(Event::Revived { who: id });
        self.vitality[id].life = Life::Stable;
        self.refresh(id);
        self.heal(id, hp.max(1), true);
    }
}
