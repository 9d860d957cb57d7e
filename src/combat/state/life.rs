//! The components that damage, drink and weariness work on.

use bevy_ecs::prelude::*;

use super::{Blow, Id};
use crate::rules::Defenses;

/// Hit points, always from 0 to the maximum.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hp {
    /// Hit points now.
    pub current: i32,
    /// The maximum now.
    pub max: i32,
    /// The maximum that it was born with.
    pub(crate) base: i32,
    /// Added until a long rest.
    pub(crate) changed: i32,
    /// Added by traits and effects.
    pub(crate) bonus: i32,
    /// The percentage at which it is Bloodied.
    pub(crate) bloodied_at: u8,
}

impl Hp {
    /// At or below the share of the maximum that the rules say, which is usually half.
    #[inline]
    pub fn is_bloodied(&self) -> bool {
        100 * i64::from(self.current) <= i64::from(self.bloodied_at) * i64::from(self.max)
    }

    /// How many could be regained.
    #[inline]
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

/// Immunity, resistance, vulnerability and reduction: a creature's own, and those of its effects.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DamageModifiers(pub Defenses);

/// Bleed Stacks. Without the Bleeding condition they lie dormant.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BleedStacks {
    /// How many.
    pub stacks: i32,
    /// Who added the latest, and so is credited with the ticks.
    pub source: Option<Id>,
}

impl BleedStacks {
    pub(crate) fn add(&mut self, added: i32, source: Option<Id>) {
        *self = Self { stacks: self.stacks.saturating_add(added), source };
    }
}

/// Levels of Exhaustion.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exhaustion(pub u8);

/// Levels of Intoxicated, and the drinks toward the next.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Intoxicated {
    /// The level.
    pub level: u16,
    /// Recent drinks that have not yet given a level.
    pub drinks: u16,
    /// Hours since the last drink or level.
    pub dry_hours: u32,
    /// Unconscious until the level falls below the one for blackouts.
    pub blacked_out: bool,
}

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

    #[inline]
    pub(crate) fn is_up(self) -> bool {
        matches!(self, Self::Up)
    }

    #[inline]
    pub(crate) fn is_dying(self) -> bool {
        matches!(self, Self::Dying { .. })
    }

    #[inline]
    pub(crate) fn is_dead(self) -> bool {
        matches!(self, Self::Dead)
    }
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
    pub(crate) seared: bool,
    /// Its temporary hit points are those of a form.
    pub(crate) has_lent_hp: bool,
    /// Hours until it wakes, once that has been rolled.
    pub(crate) wakes_in: Option<u16>,
    /// The Strength that it has lost.
    pub(crate) sapped: u8,
    /// The number of the fight and the round in which it died, unless it has left no body.
    pub(crate) body: Option<(u8, u16)>,
}
