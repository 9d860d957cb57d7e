//! The components that no single rule owns.

use bevy_ecs::prelude::*;

use super::tactics::Habits;
use crate::scenario::{CreatureId, MemberId, PoolId, SideId, Square};

/// A combatant: its row in the world's table. In an arena of one fight, that is its place in the roster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u32);

impl Id {
    /// The row as an index.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a combatant is a copy of. It never changes.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Identity {
    /// Its stat block.
    pub creature: CreatureId,
    /// Its entry in its side's `members`.
    pub member: MemberId,
    /// Its side.
    pub side: SideId,
    /// The side of its space, in squares.
    pub span: u8,
    /// Whether it is an object.
    pub object: bool,
    /// Whether its side is beaten without it: it is a creature, or its side has only objects.
    pub counts: bool,
    pub(super) habits: Habits,
}

/// Where a combatant stands.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Position {
    /// The top left square of its space.
    pub square: Square,
    /// The side of its space, kept here too so that a distance reads one column.
    pub(super) span: i32,
    /// Whether the grid holds those squares for it.
    pub placed: bool,
    /// Whether it is in the middle of a move, and so may be in another's space.
    pub(super) walking: bool,
}

/// What is left in one of a creature's pools.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stock {
    /// How much is left.
    pub left: u16,
    /// How much of that it would rather keep for later fights.
    pub(super) reserve: u16,
}

/// What is left in each of a creature's pools.
#[derive(Component, Clone, Debug, Default)]
pub struct Pools(pub Vec<Stock>);

impl std::ops::Index<PoolId> for Pools {
    type Output = Stock;

    #[inline(always)]
    fn index(&self, pool: PoolId) -> &Stock {
        &self.0[pool.index()]
    }
}

impl std::ops::IndexMut<PoolId> for Pools {
    #[inline(always)]
    fn index_mut(&mut self, pool: PoolId) -> &mut Stock {
        &mut self.0[pool.index()]
    }
}

/// What a combatant has spent or gained since its turn began. Turns are named by their serial numbers.
#[derive(Component, Clone, Copy, Debug, Default)]
pub(super) struct Budget {
    pub reactions_spent: u8,
    pub reacted_in: u32,
    pub slot_spent_in: u32,
    pub disengaged_in: u32,
    /// Feet of movement that actions have given it, and the turn in which they did.
    pub stride: (i32, u32),
    /// Damage taken from inside, and the turn in which it was.
    pub indigestion: (i32, u32),
    /// The far enemy that it is heading for.
    pub quarry: Option<Id>,
    pub nerve_tested: bool,
    /// How many triggers it has answered, and in which turn.
    pub triggered: (u16, u32),
    /// The last turn in which its death set anything off.
    pub died_in: u32,
}

/// What a combatant has done and suffered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// Damage that enemies took from it while they had hit points.
    pub dealt: u64,
    /// Damage that it took.
    pub taken: u64,
    /// Times that it dropped to 0 hit points.
    pub drops: u32,
    /// Stages in which it dropped at all.
    pub downed: u32,
}

/// A combatant's totals for the day so far.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Record {
    /// Since the day began.
    pub day: Totals,
    /// What `day` was when this stage began.
    pub(super) before: Totals,
}

impl Record {
    /// The totals of the current stage alone.
    pub fn stage(&self) -> Totals {
        let Self { day, before } = self;
        Totals {
            dealt: day.dealt - before.dealt,
            taken: day.taken - before.taken,
            drops: day.drops - before.drops,
            downed: day.downed - before.downed,
        }
    }

    pub(super) fn count_drop(&mut self) {
        self.day.drops += 1;
        self.day.downed = self.before.downed + 1;
    }
}
