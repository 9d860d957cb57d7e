//! Hit points, their maximum, temporary hit points and healing.

use bevy_ecs::prelude::*;

use super::{Blow, Cause, Event, Fight, Id, Life, plan::Mechanic};
use crate::{rules::Denied, scenario::Cue};

/// The hit point maximum never goes past this, whatever raises it.
const HIGHEST_MAXIMUM: i32 = 100_000_000;

/// Hit points, always from 0 to the maximum.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hp {
    /// Hit points now.
    pub current: i32,
    /// The maximum now.
    pub max: i32,
    /// The maximum that it was born with.
    pub(super) base: i32,
    /// Added until a long rest.
    pub(super) changed: i32,
    /// Added by traits and effects.
    pub(super) bonus: i32,
    /// Damage in the queue that its fight has gone on ahead of.
    pub(super) incoming: i32,
}

impl Hp {
    pub(super) fn full(max: i32) -> Self {
        Self { current: max, max, base: max, changed: 0, bonus: 0, incoming: 0 }
    }

    /// At or below half of the maximum.
    #[inline(always)]
    pub fn is_bloodied(&self) -> bool {
        2 * self.current <= self.max
    }

    /// How many could be regained.
    #[inline(always)]
    pub fn missing(&self) -> i32 {
        self.max - self.current
    }

    /// Hit points as a percentage of the maximum, rounded down.
    pub fn percent(&self) -> i64 {
        100 * i64::from(self.current) / i64::from(self.max.max(1))
    }
}

/// Temporary hit points.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TempHp(pub i32);

impl Fight<'_> {
    #[inline(always)]
    pub(super) fn set_hp(&mut self, id: Id, hp: i32) {
        let change = hp - std::mem::replace(&mut self.hp[id].current, hp);
        if self.plan.needs(Mechanic::Stocktaking) && self.filing[id].present {
            self.state.ranks[self.identity[id].side.index()].hp += i64::from(change);
            self.rerank(id);
        }
    }

    pub(super) fn can_regain(&self, id: Id) -> bool {
        self.vitality[id].life != Life::Dead && !self.status[id].denied.contains(Denied::Healing)
    }

    /// Restores hit points. Magical healing also ends Bleeding, even at full hit points.
    #[inline(never)]
    pub fn heal(&mut self, id: Id, amount: i32, magical: bool) {
        if amount <= 0 || !self.can_regain(id) {
            return;
        }
        let amount = amount.min(self.hp[id].missing());
        let hp = self.hp[id].current + amount;
        self.set_hp(id, hp);
        self.note(Event::Healed { who: id, amount, hp });
        self.state.stirred |= amount > 0;
        if magical {
            self.stop_bleeding(id);
            self.cue(id, Cue::Healing, None);
        }
        if amount > 0 && self.vitality[id].life != Life::Up {
            self.get_up(id);
        }
    }

    /// Takes hit points away. It is not damage, so nothing softens it or answers it.
    pub(super) fn lose_hp(&mut self, id: Id, amount: i32, blow: Blow) {
        if amount <= 0 {
            return;
        }
        let left = self.hp[id].current - amount;
        self.set_hp(id, left.max(0));
        self.note(Event::Sapped { who: id, amount, hp: left.max(0) });
        self.state.stirred = true;
        if left <= 0 {
            self.drop_to_zero(id, blow, -left);
        }
    }

    /// Offers temporary hit points. The larger amount is kept, unless the new ones `replace` the old.
    pub fn offer_temp_hp(&mut self, id: Id, offered: i32, replace: bool) {
        if self.vitality[id].life == Life::Dead || self.status[id].denied.contains(Denied::TempHp) {
            return;
        }
        let kept = if replace { offered.max(0) } else { offered.max(self.temp_hp[id].0) };
        self.temp_hp[id] = TempHp(kept);
        self.note(Event::TempHp { who: id, offered, kept });
    }

    /// Raises or lowers the maximum until a long rest. Lowering it is not damage.
    pub fn change_max_hp(&mut self, id: Id, change: i32) {
        if change != 0 && self.vitality[id].life != Life::Dead {
            self.hp[id].changed = self.hp[id].changed.saturating_add(change).clamp(-HIGHEST_MAXIMUM, HIGHEST_MAXIMUM);
            self.update_max_hp(id);
        }
    }

    pub(super) fn update_max_hp(&mut self, id: Id) {
        let Hp { current, base, changed, bonus, .. } = self.hp[id];
        let max_hp = (base + changed + bonus).clamp(0, HIGHEST_MAXIMUM);
        self.hp[id].max = max_hp;
        self.set_hp(id, current.min(max_hp));
        self.note(Event::MaxHp { who: id, max_hp, hp: current.min(max_hp) });
        if max_hp == 0 {
            self.kill(id, self.vitality[id].last_blow.unwrap_or(Blow { by: None, cause: Cause::Other }));
        }
    }
}
