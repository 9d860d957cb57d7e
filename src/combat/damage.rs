//! The damage pipeline: a queue of hits, and the system that applies them.

use std::mem;

use bevy_ecs::prelude::*;
use enumset::EnumSet;

use super::{Combat, Event, Fight, Id, Life, state::Beat};
use crate::{
    rules::{Amounts, DamageType, Defenses, Step},
    scenario::{ActionId, Payload, PayloadId, Portion, RollFact, Trigger},
};

/// Immunity, resistance, vulnerability and reduction: a creature's own, and those of its effects.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DamageModifiers(pub Defenses);

/// What dealt damage, or killed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// An action, or an effect's ongoing damage.
    Action(ActionId),
    /// The Bleeding condition.
    Bleeding,
    /// A sixth level of Exhaustion.
    Exhaustion,
    /// A system of your own, or the state that the creature started in.
    Other,
}

/// A cause, and who was behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    /// Who.
    pub by: Option<Id>,
    /// What.
    pub cause: Cause,
}

/// What a save or a miss does to a hit before any damage modifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lessening {
    Saved,
    Missed,
    /// Evasion, after a successful save.
    Dodged,
    /// Evasion, after a failed save.
    Ducked,
}

impl Lessening {
    /// True damage answers only to the action's own halving.
    fn apply(self, kind: DamageType, amount: i32) -> Option<(Step, i32)> {
        match (self, kind == DamageType::True) {
            (Self::Saved, _) | (Self::Dodged, true) => Some((Step::Saved, amount / 2)),
            (Self::Missed, _) => Some((Step::Missed, amount / 2)),
            (Self::Dodged, false) => Some((Step::Evaded, 0)),
            (Self::Ducked, false) => Some((Step::Evaded, amount / 2)),
            (Self::Ducked, true) => None,
        }
    }
}

/// One hit on one creature.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// Whom it strikes.
    pub target: Id,
    /// Who and what dealt it.
    pub blow: Blow,
    /// The damage by type: as rolled until it is applied, and as taken afterwards.
    pub amounts: Amounts,
    /// The damage taken in all, once it is applied.
    pub taken: i32,
    /// Whether it brought its target to 0 hit points.
    pub dropped: bool,
    pub(super) facts: EnumSet<RollFact>,
    pub(super) lessening: Option<Lessening>,
    /// The payload whose `drain`, `leech` or `slay` follows the damage.
    pub(super) follows: Option<PayloadId>,
    /// How many triggers lie between this and a chosen action.
    pub(super) depth: u8,
    pub(super) slot: u32,
}

/// Applies every queued hit.
pub(super) fn apply_damage(mut combat: Combat) {
    let work = combat.work();
    work.landed.clear();
    mem::swap(&mut work.pending, &mut work.landed);
    combat.each_hit(|fight, hit| {
        fight.state.waiting = false;
        fight.apply(hit);
    });
}

impl Fight<'_> {
    /// Queues damage for the next [`Phase::Damage`](super::Phase::Damage).
    pub fn deal(&mut self, target: Id, amounts: Amounts, blow: Blow) {
        self.queue(self.hit(target, amounts, blow));
    }

    #[inline]
    pub(super) fn hit(&self, target: Id, amounts: Amounts, blow: Blow) -> Hit {
        let (facts, slot) = (EnumSet::empty(), self.state.slot);
        Hit { target, blow, amounts, taken: 0, dropped: false, facts, lessening: None, follows: None, depth: 0, slot }
    }

    #[inline]
    pub(super) fn queue(&mut self, mut hit: Hit) {
        if self.state.beat == Beat::Idle {
            // Between fights no step will come.
            return self.apply(&mut hit);
        }
        self.state.waiting = true;
        self.work.pending.push(hit);
    }

    #[inline]
    fn apply(&mut self, hit: &mut Hit) {
        let target = hit.target;
        if self.vitality[target].life == Life::Dead {
            return;
        }
        let absorbed = self.modify(hit);
        let taken = hit.taken;
        let from_temp_hp = taken.min(self.temp_hp[target].0);
        let (loss, before) = (taken - from_temp_hp, self.hp[target].current);
        let hp = (before - loss).max(0);
        self.temp_hp[target].0 -= from_temp_hp;
        self.set_hp(target, hp);
        self.note(Event::Wounded { who: target, by: hit.blow.by, cause: hit.blow.cause, taken, from_temp_hp, hp });
        if taken > 0 {
            self.credit(hit);
            if hit.amounts.types().contains(DamageType::Bleed) && hit.blow.cause != Cause::Bleeding {
                // Temporary hit points absorb the other types first, so any loss at all is partly Bleed.
                self.open_wound(target, hit.amounts.get(DamageType::Bleed), hp < before, hit.blow.by);
            }
            if self.creature(target).regeneration.is_some() {
                self.sear(target, hit.amounts.harmful_types());
            }
            match (before, hp) {
                (0, _) => self.hurt_at_zero(hit),
                (_, 0) => self.fell(hit, loss - before),
                _ => {}
            }
            if let Some(payload) = hit.follows {
                self.follow_damage(hit, &self.encounter[payload]);
            }
        }
        if absorbed > 0 {
            self.heal(target, absorbed, false);
        }
    }

    /// Turns the amounts rolled into the amounts taken. Returns what heals the target instead.
    #[inline]
    fn modify(&mut self, hit: &mut Hit) -> i32 {
        let (who, magical) = (hit.target, hit.facts.contains(RollFact::Magical));
        let mut cushion = if self.status[who].triggers.contains(Trigger::Damaged) { self.cushion(hit) } else { None };
        let (heals_from, mut absorbed) = (self.creature(who).heals_from, 0i32);
        for kind in hit.amounts.types() {
            let mut amount = hit.amounts.get(kind);
            self.note(Event::Struck { who, kind, amount });
            if let Some((step, left)) = hit.lessening.and_then(|lessening| lessening.apply(kind, amount)) {
                amount = self.adjust(step, left);
            }
            if let Some(cushion) = cushion.as_mut().filter(|_| kind != DamageType::True) {
                amount = self.adjust(Step::Absorbed, cushion.soften(amount));
            }
            if heals_from.contains(kind) {
                absorbed = absorbed.saturating_add(amount);
                amount = self.adjust(Step::Immune, 0);
            }
            let log = &mut self.state.log;
            let show = |step, amount| log.iter_mut().for_each(|log| log.push(Event::Adjusted { step, amount }));
            let taken = self.modifiers[who].0.apply(kind, amount, magical, &self.encounter.rules, show);
            hit.amounts.set(kind, taken);
            hit.taken = hit.taken.saturating_add(taken);
        }
        absorbed
    }

    fn adjust(&mut self, step: Step, amount: i32) -> i32 {
        self.note(Event::Adjusted { step, amount });
        amount
    }

    #[inline]
    fn credit(&mut self, hit: &Hit) {
        self.state.stirred = true;
        self.record[hit.target].day.taken += hit.taken as u64;
        if let Some(by) = hit.blow.by.filter(|&by| by != hit.target) {
            self.record[by].day.dealt += hit.taken as u64;
            if let Some(ranks) = self.state.ranks.get_mut(self.identity[by].side.index()) {
                ranks.focus = Some(hit.target);
            }
        }
    }

    fn follow_damage(&mut self, hit: &Hit, payload: &Payload) {
        let drained = hit.amounts.sum(payload.drain);
        if payload.slay && self.hp[hit.target].current == 0 && hit.dropped {
            self.kill(hit.target, hit.blow);
        }
        if drained > 0 {
            self.vitality[hit.target].last_blow.get_or_insert(hit.blow);
            self.change_max_hp(hit.target, -drained);
        }
        if let (Some(portion), Some(by)) = (&payload.leech, hit.blow.by) {
            let whole = if payload.drain.is_empty() { hit.taken } else { drained };
            let regained = match portion {
                Portion::Half => whole / 2,
                Portion::All => whole,
                Portion::Roll(dice) => self.roll(dice),
            };
            self.heal(by, regained, hit.facts.contains(RollFact::Magical));
        }
    }
}

/// What a reaction takes off a hit.
pub(super) enum Cushion {
    Half,
    /// This much in all, shared among the hit's types.
    Amount(i32),
}

impl Cushion {
    fn soften(&mut self, amount: i32) -> i32 {
        match self {
            Self::Half => amount / 2,
            Self::Amount(left) => {
                let absorbed = amount.min(*left);
                *left -= absorbed;
                amount - absorbed
            }
        }
    }
}
