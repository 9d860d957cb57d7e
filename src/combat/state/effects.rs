//! Lasting effects: who has what from whom.

use std::{any::TypeId, ops::Deref};

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use super::Id;
use crate::{
    combat::{
        field::{Aim, Space},
        plan::Hooks,
    },
    rules::Modifiers,
    scenario::{ActionId, EffectName, InflictionId},
};

/// One lasting effect on one creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    /// What it is.
    pub infliction: InflictionId,
    /// Who put it there.
    pub source: Option<Id>,
    /// What is added to each of its DCs.
    pub(crate) dc_shift: i16,
    /// How many more times its moment must come, or how many hours pass.
    pub(crate) time_left: u16,
    pub(crate) charges: u8,
    /// How many repeated saves have succeeded, and how many failed, if it takes more than one.
    pub(crate) saves: [u8; 2],
    /// The damage that its bond has taken.
    pub(crate) wear: u16,
    /// The turn in which it began.
    pub(crate) began: u32,
}

impl Effect {
    /// Whether it is the same thing from the same source.
    pub(crate) fn is(&self, other: &Self) -> bool {
        (self.infliction, self.source) == (other.infliction, other.source)
    }
}

/// A creature's lasting effects, oldest first.
#[derive(Component, Clone, Debug, Default)]
pub struct Effects(pub(crate) Vec<Effect>);

impl Deref for Effects {
    type Target = [Effect];

    fn deref(&self) -> &[Effect] {
        &self.0
    }
}

/// What the user's own components on a creature do to it.
#[derive(Component, Clone, Debug, Default)]
pub struct CustomModifiers(pub Vec<(TypeId, Modifiers)>);

/// A lasting area.
#[derive(Clone, Copy, Debug)]
pub struct Zone {
    pub action: ActionId,
    pub aim: Aim,
    pub rounds_left: u16,
    /// The damage that it has dealt, if there is a limit to that.
    pub dealt: u16,
    /// Tells it from its owner's others.
    pub number: u16,
    pub dc_shift: i16,
}

/// Where a spell that moves about last struck.
#[derive(Clone, Copy, Debug)]
pub struct Whereabouts {
    pub owner: Id,
    pub spell: Option<EffectName>,
    pub space: Space,
    pub round: u16,
}

/// A row that has been called into the fight.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    pub row: Id,
    /// The listed combatant whom its damage is credited to.
    pub master: Id,
}

/// What hangs on a creature: its zones, and the effects that it has put on others and that depend on it.
#[derive(Component, Clone, Debug, Default)]
pub struct Ties {
    /// The hooks of those effects that wait for this creature's turn.
    pub hooks: Hooks,
    /// How many of them take Concentration.
    pub concentrating: u32,
    /// Who holds them, once for each effect.
    pub holders: Vec<Id>,
    pub zones: Vec<Zone>,
}

impl Ties {
    #[inline]
    pub fn clear(&mut self) {
        self.holders.clear();
        self.zones.clear();
        (self.hooks, self.concentrating) = (Hooks::NONE, 0);
    }

    #[inline]
    pub fn is_bound(&self) -> bool {
        !self.holders.is_empty() || !self.zones.is_empty()
    }

    /// The holders, each once.
    pub fn distinct_holders(&self) -> SmallVec<[Id; 8]> {
        let mut holders = SmallVec::from_slice(&self.holders);
        if holders.len() > 1 {
            holders.sort_unstable();
            holders.dedup();
        }
        holders
    }
}
