//! A hit, from its being queued until all that it sets off is known.

use bevy_ecs::prelude::*;
use enumset::EnumSet;

use super::Id;
use crate::{
    rules::{Amounts, DamageType, Step},
    scenario::{ActionId, PayloadId, RollFact},
};

/// What dealt damage, or killed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// An action, or an effect's ongoing damage.
    Action(ActionId),
    /// The Bleeding condition.
    Bleeding,
    /// A sixth level of Exhaustion.
    Exhaustion,
    /// A fall.
    Falling,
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

impl Blow {
    pub(crate) const UNKNOWN: Self = Self { by: None, cause: Cause::Other };
}

/// What a save or a miss does to a hit before any damage modifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lessening {
    Saved,
    Missed,
    /// Evasion, after a successful save.
    Dodged,
    /// Evasion, after a failed save.
    Ducked,
}

impl Lessening {
    /// The step that it is, and how many halves of the damage it leaves. True damage answers only to the action's own halving.
    #[inline]
    pub fn halves_left(self, kind: DamageType) -> Option<(Step, i32)> {
        match (self, kind == DamageType::True) {
            (Self::Saved, _) | (Self::Dodged, true) => Some((Step::Saved, 1)),
            (Self::Missed, _) => Some((Step::Missed, 1)),
            (Self::Dodged, false) => Some((Step::Evaded, 0)),
            (Self::Ducked, false) => Some((Step::Evaded, 1)),
            (Self::Ducked, true) => None,
        }
    }
}

/// What a reaction takes off a hit.
#[derive(Clone, Copy, Debug)]
pub enum Cushion {
    Half,
    /// This much in all, shared among the hit's types.
    Amount(i32),
    /// Resistance to these types, which does not stack with any other.
    Resistance(EnumSet<DamageType>),
    /// Vulnerability to these.
    Vulnerability(EnumSet<DamageType>),
}

impl Cushion {
    pub fn soften(&mut self, amount: i32) -> i32 {
        match self {
            Self::Half => amount / 2,
            Self::Resistance(_) | Self::Vulnerability(_) => amount,
            Self::Amount(left) => {
                let absorbed = amount.min(*left);
                *left -= absorbed;
                amount - absorbed
            }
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
    /// The hit points that its target had, and the damage that got past temporary hit points.
    pub(crate) hp_before: i32,
    pub(crate) loss: i32,
    /// What it heals instead of harming.
    pub(crate) healing: i32,
    pub(crate) facts: EnumSet<RollFact>,
    pub(crate) lessening: Option<Lessening>,
    pub(crate) cushion: Option<Cushion>,
    /// The payload whose `drain`, `leech` or `slay` follows the damage.
    pub(crate) follows: Option<PayloadId>,
    /// A rider on the agenda may ask what it came to.
    pub(crate) is_awaited: bool,
    /// How many triggers lie between this and a chosen action.
    pub(crate) depth: u8,
    /// The fight that it is in.
    pub(crate) slot: u32,
}

impl Hit {
    #[inline(always)]
    pub(crate) fn new(slot: u32, target: Id, amounts: Amounts, blow: Blow) -> Self {
        Self {
            target,
            blow,
            amounts,
            taken: 0,
            dropped: false,
            hp_before: 0,
            loss: 0,
            healing: 0,
            facts: EnumSet::empty(),
            lessening: None,
            cushion: None,
            follows: None,
            is_awaited: false,
            depth: 0,
            slot,
        }
    }
}

/// The hits of every fight in the arena. All damage goes through this queue.
#[derive(Resource, Default)]
pub struct Hits {
    /// Waiting for the damage system.
    pub queued: Vec<Hit>,
    /// Applied in this step.
    pub landed: Vec<Hit>,
    /// How often the damage system has run.
    pub runs: u64,
}

impl Hits {
    /// The hit that is being rolled.
    #[inline(always)]
    pub fn open(&mut self) -> &mut Hit {
        self.queued.last_mut().expect("a hit is open")
    }
}
