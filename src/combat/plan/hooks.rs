//! Hooks: a bit for each point at which something that a creature has may take a hand.
//!
//! A bit is raised by the very trait, effect or trigger that the rule then looks through, so a rule whose bit is down
//! has nothing to find. A bit that is raised needlessly costs time and changes nothing.

use std::ops::{BitOr, BitOrAssign};

use enumset::EnumSet;

use crate::{
    rules::Condition,
    scenario::{Cue, Lasting, Moment, Trigger},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hooks(u64);

const CUES: u32 = EnumSet::<Trigger>::variant_count();
const MOMENTS: u32 = CUES + EnumSet::<Cue>::variant_count();
const OTHERS: u32 = MOMENTS + EnumSet::<Moment>::variant_count();

impl Hooks {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);
    /// An effect grants an action that is chosen, rather than triggered.
    pub const GRANTED_CHOICES: Self = Self(1 << OTHERS);
    /// An effect changes numbers, which add up.
    pub const NUMBERS: Self = Self(2 << OTHERS);
    /// An effect or condition changes damage modifiers.
    pub const DEFENSES: Self = Self(4 << OTHERS);
    /// A component of the user's own has modifiers.
    pub const CUSTOM: Self = Self(8 << OTHERS);
    pub const AURA: Self = Self(16 << OTHERS);
    pub const REGENERATION: Self = Self(32 << OTHERS);
    /// It has pools that come back during a fight.
    pub const REFILLS: Self = Self(64 << OTHERS);
    pub const LEGENDARY: Self = Self(128 << OTHERS);
    /// It keeps a zone, which ages as its turn starts.
    pub const ZONE: Self = Self(256 << OTHERS);
    /// An effect ends with the turn in progress.
    pub const FLEETING: Self = Self(512 << OTHERS);
    pub const CONCENTRATION: Self = Self(1024 << OTHERS);
    pub const REVIVAL: Self = Self(2048 << OTHERS);
    /// An effect makes its holder and its source share damage.
    pub const SHARING: Self = Self(4096 << OTHERS);
    /// An effect ends at some distance from its source.
    pub const TETHER: Self = Self(8192 << OTHERS);
    /// It stands in a zone that fire burns away.
    pub const FLAMMABLE: Self = Self(16384 << OTHERS);

    /// An action waits for this trigger.
    pub const fn trigger(trigger: Trigger) -> Self {
        Self(1 << trigger as u32)
    }

    /// This ends an effect, or brings a save against one.
    pub const fn cue(cue: Cue) -> Self {
        Self(1 << (CUES + cue as u32))
    }

    /// An effect's duration counts this moment.
    pub const fn moment(moment: Moment) -> Self {
        Self(1 << (MOMENTS + moment as u32))
    }

    /// The hooks of a creature that keeps a zone.
    pub fn of_zone(zone: &Lasting) -> Self {
        Self::ZONE | zone.at.map_or(Self::NONE, |edge| Self::trigger(edge.trigger_for_others()))
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Those that are also among `other`.
    pub const fn only(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub const fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::NONE }
    }

    #[inline(always)]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

const _: () = assert!(Hooks::FLAMMABLE.0 != 0, "the last hook has a bit");

impl BitOr for Hooks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.and(other)
    }
}

impl BitOrAssign for Hooks {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl FromIterator<Hooks> for Hooks {
    fn from_iter<I: IntoIterator<Item = Hooks>>(all: I) -> Self {
        all.into_iter().fold(Self::NONE, Self::and)
    }
}

/// The hooks and conditions that give a system something to do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Concerns {
    pub hooks: Hooks,
    pub conditions: EnumSet<Condition>,
}

impl Concerns {
    pub const ALL: Self = Self { hooks: Hooks::ALL, conditions: EnumSet::all() };

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.hooks.meets(other.hooks) | !self.conditions.is_disjoint(other.conditions)
    }

    pub fn and(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        Self { hooks: self.hooks | other.hooks, conditions: self.conditions | other.conditions }
    }
}

impl From<Hooks> for Concerns {
    fn from(hooks: Hooks) -> Self {
        Self { hooks, conditions: EnumSet::empty() }
    }
}

impl From<Condition> for Concerns {
    fn from(condition: Condition) -> Self {
        Self { hooks: Hooks::NONE, conditions: condition.into() }
    }
}
