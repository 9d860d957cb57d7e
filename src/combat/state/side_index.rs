//! Who on each side is up, down, ailing or watching, and what the side adds up to.

use bevy_ecs::prelude::*;
use enum_map::EnumMap;
use enumset::EnumSet;

use super::{FightState, Id, Ranking};
use crate::{combat::plan::List, rules::Tests, scenario::SideId};

/// What some combatants add up to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strength {
    /// The hit points of those who have joined.
    pub hp: i64,
    /// The usual damage each round of those who are standing.
    pub threat: f32,
    pub standing: u32,
}

/// Those who fight for one side now.
#[derive(Debug, Default)]
pub struct SideIndex {
    pub lists: EnumMap<List, Vec<Id>>,
    pub strength: Strength,
    /// How many of those standing keep the side in the fight.
    pub holding: u32,
    /// How many have yet to arrive.
    pub due: u32,
    /// How many of those standing fight in melee.
    pub in_melee: u32,
    /// The hit points that its members joined with.
    pub starting_hp: i64,
    /// The rolls that the aura of anyone who has joined it bears on.
    pub aura_rolls: Tests,
    /// The enemy that it last damaged.
    pub focus: Option<Id>,
    /// The round in which it did.
    pub struck_in: u16,
    /// It has failed its objective.
    pub has_forfeited: bool,
    /// How many who are not on its roster have fought for it.
    pub newcomers: u32,
    /// Empty unless the battle is large, and has no grid and a side that goes by rank.
    pub rankings: Vec<Ranking>,
}

impl SideIndex {
    /// Whether the side is not beaten.
    #[inline]
    pub fn holds(&self) -> bool {
        self.holding + self.due > 0 && !self.has_forfeited
    }

    #[inline]
    pub fn clear(&mut self) {
        self.lists.values_mut().for_each(Vec::clear);
        self.rankings.clear();
        (self.strength, self.holding, self.due, self.in_melee) = (Strength::default(), 0, 0, 0);
        (self.starting_hp, self.aura_rolls, self.focus, self.newcomers) = (0, Tests::NONE, None, 0);
        (self.struck_in, self.has_forfeited) = (0, false);
    }
}

/// Whether a combatant is in the fight, and how it is entered in its side's index.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Presence {
    pub lists: EnumSet<List>,
    /// It has joined the current fight, and has not fled.
    pub present: bool,
    /// It is present and alive.
    pub in_play: bool,
    /// It is up, in its senses, and no mere scenery.
    pub standing: bool,
    /// The stage and the round in which its row was last called into.
    pub called_in: Option<(u8, u16)>,
    /// Its key in the order of turns.
    pub turn_key: u64,
    /// Its place in each of its lists.
    pub places: EnumMap<List, u32>,
}

impl Presence {
    #[inline]
    pub fn is(&self, list: List) -> bool {
        self.lists.contains(list)
    }
}

impl FightState {
    pub fn count_contenders(&mut self) {
        self.contested = self.sides.iter().filter(|side| side.holds()).count() > 1
            && self.verdict.is_none()
            && self.claimed.is_none();
    }

    #[inline(always)]
    pub fn side(&self, side: SideId) -> &SideIndex {
        self.sides.get(side.index()).expect("a fight has an index for each side")
    }

    /// The other side, if only two fight.
    #[inline(always)]
    pub fn sole_enemy(&self, side: SideId) -> Option<&SideIndex> {
        Some(self.side(SideId(side.0 ^ u32::from(self.pair?))))
    }

    /// Every other side, from the next on, or ties would always fall on the first listed.
    #[inline]
    pub fn sides_against(&self, side: SideId) -> impl Iterator<Item = &SideIndex> {
        let (before, rest) = self.sides.split_at(side.index());
        rest[1..].iter().chain(before)
    }

    /// The sum of every side but one.
    #[inline]
    pub fn strength_against(&self, side: SideId) -> Strength {
        let add = |sum: Strength, SideIndex { strength, .. }: &SideIndex| Strength {
            hp: sum.hp + strength.hp,
            threat: sum.threat + strength.threat,
            standing: sum.standing + strength.standing,
        };
        self.sole_enemy(side)
            .map_or_else(|| self.sides_against(side).fold(Strength::default(), add), |enemy| enemy.strength)
    }
}
