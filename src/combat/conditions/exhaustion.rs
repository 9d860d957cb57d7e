//! The Exhaustion condition. What its levels do to rolls is in [`level_modifier`](crate::rules::level_modifier).

use bevy_ecs::prelude::*;

use crate::{
    combat::{Blow, Cause, Combat, Event, Fight, Id, Life, state::Beat},
    rules::{Condition, FATAL_EXHAUSTION},
};

/// Levels of Exhaustion.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exhaustion(pub u8);

/// Applies the levels that drops and effects have queued. The sixth kills.
pub(in crate::combat) fn gain_exhaustion(mut combat: Combat) {
    if combat.work().tiring.is_empty() {
        return;
    }
    let mut gains = std::mem::take(&mut combat.work().tiring);
    combat.lend(|lender| {
        for (slot, id, levels) in gains.drain(..) {
            lender.visit(slot, |fight| {
                fight.state.waiting = fight.work.pending.iter().any(|hit| hit.slot == slot);
                fight.exhaust(id, levels);
            });
        }
    });
    combat.work().tiring = gains;
}

impl Fight<'_> {
    /// Queues levels of Exhaustion for the next [`Phase::Exhaustion`](crate::combat::Phase::Exhaustion).
    pub fn tire(&mut self, id: Id, levels: u16) {
        if levels == 0 || self.status[id].immune.contains(Condition::Exhaustion) {
            return;
        }
        if self.state.beat == Beat::Idle {
            return self.exhaust(id, levels);
        }
        self.state.waiting = true;
        self.work.tiring.push((self.state.slot, id, levels));
    }

    fn exhaust(&mut self, id: Id, levels: u16) {
        if self.vitality[id].life == Life::Dead {
            return;
        }
        self.set_exhaustion(id, (u16::from(self.exhaustion[id].0) + levels).min(FATAL_EXHAUSTION.into()) as u8);
        if self.exhaustion[id].0 == FATAL_EXHAUSTION {
            self.kill(id, Blow { by: None, cause: Cause::Exhaustion });
        }
    }

    pub(in crate::combat) fn recover_from_exhaustion(&mut self, id: Id) {
        if let Some(level) = self.exhaustion[id].0.checked_sub(1) {
            self.set_exhaustion(id, level);
        }
    }

    fn set_exhaustion(&mut self, id: Id, level: u8) {
        self.exhaustion[id] = Exhaustion(level);
        self.note(Event::Level { who: id, effect: Condition::Exhaustion.into(), level: level.into() });
        self.refresh(id);
    }
}
