//! Who a combatant is, what it is now, where it stands and what it has left.

use std::ops::{Index, IndexMut};

use bevy_ecs::prelude::*;
use enumset::EnumSet;

use crate::{
    combat::{field::Space, plan::Plan},
    rules::{DamageType, Kind},
    scenario::{CreatureId, MemberId, PoolId, SideId, Square, Stance},
};

/// A combatant: its row in the world's table. In an arena of one fight, that is its place in the roster.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u32);

impl Id {
    /// The row as an index.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Who a combatant is, and whom results count it with. It never changes while it is in a fight.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Identity {
    /// Its own stat block.
    pub creature: CreatureId,
    /// Its entry in its side's `members`.
    pub member: MemberId,
    /// The side that it belongs to.
    pub side: SideId,
    /// Whether that side is beaten without it: it is not on call, or has split from one that counts, and it is a
    /// creature or its side has only objects.
    pub counts: bool,
}

/// The stat block that a combatant fights with now.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Form {
    /// Which.
    pub creature: CreatureId,
    // What others ask of it most is copied from the stat block.
    pub(crate) threat: f32,
    pub(crate) reach: i16,
    pub(crate) is_object: bool,
    pub(crate) in_melee: bool,
    /// How many sizes larger than that stat block it is.
    pub(crate) growth: i8,
}

impl Form {
    pub(crate) fn of(plan: &Plan, id: CreatureId) -> Self {
        let (creature, block) = (&plan.encounter[id], plan.stat_block(id));
        Self {
            creature: id,
            threat: block.threat,
            reach: block.reach as i16,
            is_object: creature.kind == Some(Kind::Object),
            in_melee: creature.stance == Stance::Melee,
            growth: 0,
        }
    }
}

/// The side that a combatant fights for now.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allegiance(pub SideId);

/// Where a combatant stands.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Position {
    /// The top left square of its space.
    pub square: Square,
    /// Squares above open ground.
    pub level: i32,
    /// The side of its space, which is less than usual while it squeezes.
    pub(crate) span: i32,
    /// Where it last hid.
    pub(crate) hid_on: Square,
    /// It has climbed to where it is, and holds on.
    pub(crate) clinging: bool,
    /// It is down, and others have taken to climbing over it.
    pub(crate) trodden: bool,
    /// Whether the grid holds those squares for it.
    pub(crate) placed: bool,
    /// Whether it is in the middle of a move, and so may be in another's space.
    pub(crate) walking: bool,
}

impl Position {
    #[inline(always)]
    pub(crate) fn space(&self) -> Space {
        Space { corner: self.square, span: self.span, level: self.level }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, space: Space) {
        (self.square, self.span, self.level) = (space.corner, space.span, space.level);
    }
}

/// What is left in one of a creature's pools.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stock {
    /// How much is left.
    pub left: u16,
    /// The share of that which its side's `pacing` sets aside for later fights.
    pub(crate) reserve: u16,
}

/// What is left in each pool of a combatant's present form. Those of its own form wait behind them.
#[derive(Component, Clone, Debug, Default)]
pub struct Pools(pub Vec<Stock>);

impl Index<PoolId> for Pools {
    type Output = Stock;

    #[inline(always)]
    fn index(&self, pool: PoolId) -> &Stock {
        &self.0[pool.index()]
    }
}

impl IndexMut<PoolId> for Pools {
    #[inline(always)]
    fn index_mut(&mut self, pool: PoolId) -> &mut Stock {
        &mut self.0[pool.index()]
    }
}

/// What was left in the pools of a form when another took its place.
#[derive(Clone, Debug)]
pub struct CoveredForm {
    pub id: Id,
    pub creature: CreatureId,
    pub stocks: Vec<Stock>,
}

/// A count that starts from 0 in each turn. Turns are known by their serial numbers.
#[derive(Clone, Copy, Debug, Default)]
pub struct ThisTurn {
    count: i32,
    turn: u32,
}

impl ThisTurn {
    #[inline]
    pub fn get(self, turn: u32) -> i32 {
        if self.turn == turn { self.count } else { 0 }
    }

    #[inline]
    pub fn add(&mut self, turn: u32, more: i32) {
        *self = Self { count: self.get(turn).saturating_add(more), turn };
    }
}

/// What a combatant has spent since its turn began.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Budget {
    pub action_spent: bool,
    pub bonus_spent: bool,
    pub reactions_spent: u8,
    pub morale_tested: bool,
    /// The enemy that last hurt it.
    pub hurt_by: Option<Id>,
    /// It has taken the Ready action, to attack whoever comes within its reach.
    pub is_ready: bool,
    /// Feet of movement used on its own turn.
    pub walked: i32,
    /// The last turn in which it did each of these.
    pub reacted_in: u32,
    pub slot_spent_in: u32,
    pub disengaged_in: u32,
    pub died_in: u32,
    /// Feet of movement that actions have given it.
    pub stride: ThisTurn,
    pub triggers_answered: ThisTurn,
    pub damage_from_swallowed: ThisTurn,
    /// The turn in which a reaction gave it Resistance, and to what.
    pub resisting: (u32, EnumSet<DamageType>),
}

/// What a combatant has done and suffered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// Damage that enemies took from it while they had hit points and the fight was undecided.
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
    pub(crate) before: Totals,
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

    pub(crate) fn count_drop(&mut self) {
        self.day.drops += 1;
        self.day.downed = self.before.downed + 1;
    }
}
