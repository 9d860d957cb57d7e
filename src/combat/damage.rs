//! The damage pipeline: a queue of hits, and the system that applies them.

use std::{
    mem,
    ops::ControlFlow::{self, Break, Continue},
};

use bevy_ecs::prelude::*;
use enumset::EnumSet;

use super::{
    Combat, Event, Fight, Id, Life, actions::Task, plan::Mechanic, state::Beat, turn_order::Resumes, twists::Twist,
};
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
    /// A rider on the agenda may ask what it came to.
    pub(super) is_awaited: bool,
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
        (fight.state.waiting, fight.state.is_ahead) = (false, false);
        fight.apply(hit);
        if hit.is_awaited {
            fight.tell_riders(hit);
        }
    });
}

impl Fight<'_> {
    /// Queues damage for the next [`Phase::Damage`](super::Phase::Damage).
    pub fn deal(&mut self, target: Id, amounts: Amounts, blow: Blow) {
        self.work.pending.push(self.hit(target, amounts, blow));
        self.close_hit();
    }

    /// Queues a blank hit with damage of one type. If it `is_quiet` and leaves its target up, the fight need not wait.
    #[inline(always)]
    pub(super) fn queue(&mut self, blank: Hit, kind: DamageType, amount: i32, is_quiet: bool) {
        self.work.pending.push_mut(blank).amounts.start(kind, amount);
        if is_quiet
            && let hp = &mut self.hp[blank.target]
            && amount < hp.current - hp.incoming
        {
            hp.incoming += amount.max(0);
            self.state.is_ahead = true;
            return;
        }
        self.see_to_last_hit(false);
    }

    /// Stops a fight that has gone on ahead of its hits, until they have been applied.
    #[inline(always)]
    pub(super) fn catch_up(&self) -> ControlFlow<Resumes> {
        if self.state.is_ahead { Break(Resumes::NextStep) } else { Continue(()) }
    }

    #[inline(always)]
    pub(super) fn hit(&self, target: Id, amounts: Amounts, blow: Blow) -> Hit {
        let (facts, slot) = (EnumSet::empty(), self.state.slot);
        Hit {
            target,
            blow,
            amounts,
            taken: 0,
            dropped: false,
            facts,
            lessening: None,
            follows: None,
            is_awaited: false,
            depth: 0,
            slot,
        }
    }

    /// Leaves the last hit of the queue to be applied, unless no damage has been added to it.
    #[inline(always)]
    pub(super) fn close_hit(&mut self) {
        self.see_to_last_hit(self.work.pending.last().is_none_or(|hit| hit.amounts.types().is_empty()));
    }

    #[inline(always)]
    fn see_to_last_hit(&mut self, is_empty: bool) {
        if is_empty || self.state.beat == Beat::Idle {
            std::hint::cold_path();
            return self.take_hit_back();
        }
        self.state.waiting = true;
    }

    /// Between fights no step will come, so the hit is applied at once.
    #[inline(never)]
    fn take_hit_back(&mut self) {
        if let Some(mut hit) = self.work.pending.pop().filter(|hit| !hit.amounts.types().is_empty()) {
            self.apply(&mut hit);
        }
    }

    #[inline(always)]
    fn apply(&mut self, hit: &mut Hit) {
        if self.status[hit.target].as_target.contains(Twist::Armor) || hit.lessening.is_some() || self.recording {
            std::hint::cold_path();
            return self.apply_modified(hit);
        }
        self.wound(hit, false);
    }

    #[inline(never)]
    fn apply_modified(&mut self, hit: &mut Hit) {
        if self.vitality[hit.target].life != Life::Dead {
            let healing = self.modify(hit);
            self.wound(hit, true);
            self.heal(hit.target, healing, false);
        }
    }

    /// Takes a hit's amounts off temporary hit points, and then off hit points.
    #[inline(always)]
    fn wound(&mut self, hit: &mut Hit, was_modified: bool) {
        let (target, taken) = (hit.target, hit.amounts.total());
        let temp_hp = &mut self.temp_hp[target].0;
        let mut from_temp_hp = 0;
        if *temp_hp > 0 {
            std::hint::cold_path();
            from_temp_hp = taken.min(*temp_hp);
            *temp_hp -= from_temp_hp;
        }
        self.hp[target].incoming = 0;
        let (loss, before) = (taken - from_temp_hp, self.hp[target].current);
        let hp = (before - loss).max(0);
        hit.taken = taken;
        self.set_hp(target, hp);
        if was_modified {
            self.note(Event::Wounded { who: target, by: hit.blow.by, cause: hit.blow.cause, taken, from_temp_hp, hp });
        }
        if taken > 0 {
            self.credit(hit, taken, before > 0);
            if hp == 0 || was_modified || hit.follows.is_some() || hit.amounts.types().contains(DamageType::Bleed) {
                std::hint::cold_path();
                self.suffer(hit, before, loss);
            }
        }
    }

    /// What comes of a hit that would take `loss` from a creature that had `before`.
    #[inline(never)]
    fn suffer(&mut self, hit: &mut Hit, before: i32, loss: i32) {
        let target = hit.target;
        if hit.amounts.types().contains(DamageType::Bleed) && hit.blow.cause != Cause::Bleeding {
            // Temporary hit points absorb the other types first, so any loss at all is partly Bleed.
            self.open_wound(target, hit.amounts.get(DamageType::Bleed), before.min(loss) > 0, hit.blow.by);
        }
        if self.identity[target].habits.has_odd_flesh {
            self.sear(target, hit.amounts.harmful_types());
        }
        if before == 0 {
            self.hurt_at_zero(hit);
        } else if loss >= before {
            self.fell(hit, loss - before);
        }
        if let Some(payload) = hit.follows {
            self.follow_damage(hit, &self.encounter[payload]);
        }
    }

    /// Turns the amounts rolled into the amounts taken. Returns what heals the target instead.
    fn modify(&mut self, hit: &mut Hit) -> i32 {
        let mut cushion =
            if self.status[hit.target].triggers.contains(Trigger::Damaged) { self.cushion(hit) } else { None };
        let mut healing = 0;
        for kind in hit.amounts.types() {
            self.note(Event::Struck { who: hit.target, kind, amount: hit.amounts.get(kind) });
            self.modify_type(hit, kind, &mut cushion, &mut healing);
        }
        healing
    }

    /// The save or miss comes first, then a reaction, then the target's damage modifiers.
    fn modify_type(&mut self, hit: &mut Hit, kind: DamageType, cushion: &mut Option<Cushion>, healing: &mut i32) {
        let (who, mut amount) = (hit.target, hit.amounts.get(kind));
        if let Some((step, left)) = hit.lessening.and_then(|lessening| lessening.apply(kind, amount)) {
            amount = self.adjust(step, left);
        }
        if let Some(cushion) = cushion.as_mut().filter(|_| kind != DamageType::True) {
            amount = self.adjust(Step::Absorbed, cushion.soften(amount));
        }
        if self.creature(who).heals_from.contains(kind) {
            *healing = healing.saturating_add(amount);
            amount = self.adjust(Step::Immune, 0);
        }
        let (log, recording) = (&mut self.state.log, self.recording);
        let show = |step, amount| log.extend(recording.then_some(Event::Adjusted { step, amount }));
        let magical = hit.facts.contains(RollFact::Magical);
        hit.amounts.set(kind, self.modifiers[who].0.apply(kind, amount, magical, &self.encounter.rules, show));
    }

    fn adjust(&mut self, step: Step, amount: i32) -> i32 {
        self.note(Event::Adjusted { step, amount });
        amount
    }

    #[inline(always)]
    fn credit(&mut self, hit: &Hit, taken: i32, was_up: bool) {
        self.state.stirred = true;
        self.record[hit.target].day.taken += taken as u64;
        if let Some(by) = hit.blow.by
            && was_up
            && !self.allied(by, hit.target)
        {
            self.record[by].day.dealt += taken as u64;
            if self.plan.needs(Mechanic::Stocktaking)
                && let Some(ranks) = self.state.ranks.get_mut(self.identity[by].side.index())
            {
                ranks.focus = Some(hit.target);
            }
        }
    }

    #[inline(never)]
    fn tell_riders(&mut self, hit: &Hit) {
        for task in &mut self.state.agenda {
            if let Task::Rider(act, _) = task
                && act.target == Some(hit.target)
                && Some(act.actor) == hit.blow.by.or(act.target)
                && act.aftermath.damage_types.is_empty()
            {
                (act.aftermath.damage_types, act.aftermath.damage) = (hit.amounts.harmful_types(), hit.taken);
            }
        }
    }

    #[inline(never)]
    fn follow_damage(&mut self, hit: &Hit, payload: &Payload) {
        let drained = hit.amounts.sum(payload.drain);
        if payload.slay && self.hp[hit.target].current == 0 && hit.dropped {
            self.kill(hit.target, hit.blow);
        }
        if drained > 0 {
            self.vitality[hit.target].last_blow.get_or_insert(hit.blow);
            let room =
                if payload.drain_floor > 0 { (self.hp[hit.target].max - payload.drain_floor).max(0) } else { drained };
            self.change_max_hp(hit.target, -drained.min(room));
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
