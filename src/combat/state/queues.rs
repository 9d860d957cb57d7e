//! The short lists that systems work from and hand each other, so that none of them scans the world.

use bevy_ecs::prelude::*;
use enumset::EnumSet;

use super::Id;
use crate::{combat::plan::Concerns, rules::Condition};

/// A turn in one of the arena's fights.
#[derive(Clone, Copy, Debug)]
pub struct TurnOf {
    pub slot: u32,
    pub actor: Id,
    pub entity: Entity,
}

/// Where each fight is. Fights are known by their slots.
#[derive(Resource, Default)]
pub struct Turns {
    /// Turns that start in this step.
    pub starting: Vec<TurnOf>,
    /// Turns that start in the next.
    pub upcoming: Vec<TurnOf>,
    /// Turns that end in this step.
    pub ending: Vec<TurnOf>,
    /// Fights with something to do.
    pub acting: Vec<u32>,
    /// Slots whose stage is over, or that have had no trial yet.
    pub idle: Vec<u32>,
    /// Slots that have begun a new trial since the last step.
    pub fresh: Vec<u32>,
    /// What the systems of a turn's start, and of its end, are there for. Other turns pass without a stop.
    pub start_concerns: Concerns,
    pub end_concerns: Concerns,
}

/// A change that a system asks for, since much may follow from it.
#[derive(Clone, Copy, Debug)]
pub enum Update {
    /// One of the combatant's components has been changed.
    Refresh,
    Give(Condition),
    Relieve(Condition),
}

/// Changes to combatants that are waiting for another system.
#[derive(Resource, Default)]
pub struct Updates {
    pub asked: Vec<(Id, Update)>,
    /// Levels of Exhaustion waiting to be gained.
    pub exhaustion: Vec<(Id, u16)>,
    /// How often the exhaustion system has run.
    pub exhaustion_runs: u64,
    /// The conditions whose components anyone could be looking at.
    pub watched: EnumSet<Condition>,
    /// Combatants for whom one of those has changed since their components were last seen to.
    pub conditions: Vec<(Entity, Id)>,
}
