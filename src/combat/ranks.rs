//! Lists of who on each side is up, down, ailing or watching, so that no question scans a side.

use bevy_ecs::prelude::*;
use enum_map::{Enum, EnumMap};
use enumset::{EnumSet, EnumSetType};
use smallvec::SmallVec;

use super::{Fight, Id, Identity, Life, ranking::Ranking, state::FightState};
use crate::{
    rules::Condition,
    scenario::{Battle, SideId},
};

/// How many creatures a choice weighs. Among more, it weighs a sample or the nearest.
pub(super) const SHORTLIST: usize = 16;

const TURNS_TO_A_JUMP: u32 = 32;

pub(super) type Shortlist = SmallVec<[Id; SHORTLIST]>;

#[derive(Debug, Enum, EnumSetType)]
pub(super) enum List {
    /// Those with hit points, or about to regenerate them.
    Up,
    /// Those alive at 0 hit points.
    Down,
    /// The dying and the Bleeding.
    Ailing,
    /// Those with a zone, or a trigger on the turns of others.
    Watching,
    /// Those with a trigger on an enemy's spell or an attack on an ally.
    Wary,
    /// Those with an aura.
    Inspiring,
}

/// One side in the current fight.
#[derive(Clone, Debug, Default)]
pub(super) struct Ranks {
    pub lists: EnumMap<List, Vec<Id>>,
    pub standing: u32,
    /// How many have yet to arrive.
    pub due: u32,
    /// How many who are standing fight in melee.
    pub in_melee: u32,
    /// The expected damage each round of those standing.
    pub threat: f32,
    /// The hit points of those who have joined, now and as they joined.
    pub hp: i64,
    pub starting_hp: i64,
    /// The enemy that it last damaged.
    pub focus: Option<Id>,
}

impl Ranks {
    /// Whether the side is not beaten.
    #[inline(always)]
    pub fn holds(&self) -> bool {
        self.standing + self.due > 0
    }
}

/// The sum of the [`Ranks`] of every side but one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Opposition {
    pub hp: i64,
    pub threat: f32,
    pub standing: u32,
}

impl Opposition {
    #[inline(always)]
    fn with(self, ranks: &Ranks) -> Self {
        Self { hp: self.hp + ranks.hp, threat: self.threat + ranks.threat, standing: self.standing + ranks.standing }
    }
}

/// How a combatant is entered in its side's [`Ranks`].
#[derive(Component, Clone, Copy, Debug, Default)]
pub(super) struct Filing {
    lists: EnumSet<List>,
    /// Its place in each of those.
    places: EnumMap<List, u32>,
    /// It has joined the current fight, and has not fled.
    pub present: bool,
    /// It is present and alive.
    pub in_play: bool,
    pub standing: bool,
}

impl Filing {
    #[inline(always)]
    pub fn is(&self, list: List) -> bool {
        self.lists.contains(list)
    }
}

impl FightState {
    pub fn count_contenders(&mut self) {
        self.contested = self.ranks.iter().filter(|ranks| ranks.holds()).count() > 1 && self.verdict.is_none();
    }

    #[inline(always)]
    fn ranks_against(&self, side: SideId) -> impl Iterator<Item = &Ranks> {
        let (before, rest) = self.ranks.split_at(side.index());
        // Each side starts with the next, or ties would always fall on the first listed.
        rest[1..].iter().chain(before)
    }

    /// The index of the other side, if only two fight.
    #[inline(always)]
    fn sole_enemy(&self, side: SideId) -> Option<usize> {
        Some(side.index() ^ usize::from(self.pair?))
    }

    /// The side whose `Up` list is everyone whom a creature would attack, if there is such a side.
    #[inline(always)]
    pub fn only_target_side(&self, attacker: &Identity) -> Option<usize> {
        if attacker.habits.finish_downed { None } else { self.sole_enemy(attacker.side) }
    }

    /// The lists of everyone whom a creature would attack.
    pub fn target_lists(&self, attacker: &Identity) -> impl Iterator<Item = &[Id]> + use<'_> {
        let lists: &[List] = if attacker.habits.finish_downed { &[List::Up, List::Down] } else { &[List::Up] };
        self.ranks_against(attacker.side).flat_map(move |ranks| lists.iter().map(|&list| &ranks.lists[list][..]))
    }
}

impl Fight<'_> {
    #[inline(always)]
    fn empty_ranks(&mut self) {
        self.state.ranks.resize_with(self.encounter.sides.len(), Ranks::default);
        for ranks in &mut self.state.ranks {
            ranks.lists.values_mut().for_each(Vec::clear);
            (ranks.standing, ranks.due, ranks.in_melee, ranks.threat) = (0, 0, 0, 0.0);
            (ranks.hp, ranks.starting_hp, ranks.focus) = (0, 0, None);
        }
        self.state.listed = EnumMap::default();
    }

    /// Between fights, nobody is on any list.
    pub(super) fn disband(&mut self) {
        self.empty_ranks();
        self.state.pair = None;
        self.state.rankings.clear();
        self.state.survey.forget();
    }

    pub(super) fn open_ranks(&mut self, battle: &Battle) {
        self.empty_ranks();
        self.state.pair = if let [one, other] = battle.sides[..] { Some((one.0 ^ other.0) as u8) } else { None };
        Ranking::prepare(&mut self.state.rankings, self.encounter, battle);
    }

    #[inline(never)]
    pub(super) fn join(&mut self, id: Id) {
        let (identity, hp) = (self.identity[id], i64::from(self.hp[id].current));
        let ranks = &mut self.state.ranks[identity.side.index()];
        ranks.due -= u32::from(identity.counts);
        ranks.hp += hp;
        ranks.starting_hp += hp;
        self.filing[id].present = true;
        if self.state.on_grid {
            self.take_post(id);
            return self.refile(id);
        }
        self.file(id, EnumSet::empty(), false);
    }

    /// Brings a combatant's entries up to date with its state.
    #[inline(never)]
    pub(super) fn refile(&mut self, id: Id) {
        let filing = &self.filing[id];
        if filing.present || filing.in_play {
            self.file(id, filing.lists, filing.standing);
        }
    }

    #[inline(always)]
    fn file(&mut self, id: Id, was: EnumSet<List>, was_standing: bool) {
        let (vitality, status, identity) = (&self.vitality[id], &self.status[id], &self.identity[id]);
        let filing = &mut self.filing[id];

        let lists = match vitality.life {
            _ if !filing.present => EnumSet::empty(),
            Life::Up => status.lists | List::Up,
            Life::Regenerating if !vitality.seared => status.lists | List::Up,
            Life::Regenerating | Life::Dying { .. } => status.lists | List::Down | List::Ailing,
            Life::Stable => status.lists | List::Down,
            Life::Dead => EnumSet::empty(),
        };
        let is_stupefied = || status.conditions.contains(Condition::Petrified) || self.intoxicated[id].blacked_out;
        let standing = lists.contains(List::Up) && identity.counts && (status.able || !is_stupefied());
        (filing.lists, filing.in_play, filing.standing) = (lists, !lists.is_empty(), standing);

        let state = &mut *self.state;
        state.survey.forget();
        let ranks = &mut state.ranks[identity.side.index()];
        for list in lists - was {
            filing.places[list] = ranks.lists[list].len() as u32;
            ranks.lists[list].push(id);
            state.listed[list] += 1;
        }
        for list in was - lists {
            let place = self.filing[id].places[list];
            ranks.lists[list].swap_remove(place as usize);
            if let Some(&moved) = ranks.lists[list].get(place as usize) {
                self.filing[moved].places[list] = place;
            }
            state.listed[list] -= 1;
        }
        if standing != was_standing {
            let change = if standing { 1 } else { -1 };
            ranks.standing = ranks.standing.wrapping_add_signed(change);
            ranks.in_melee = ranks.in_melee.wrapping_add_signed(change * i32::from(identity.habits.in_melee));
            ranks.threat += change as f32 * identity.habits.threat;
            if ranks.standing + ranks.due == u32::from(standing) {
                state.count_contenders();
            }
        }
        self.rerank(id);
        if self.state.on_grid {
            self.update_occupancy(id);
        }
    }

    #[inline(always)]
    pub(super) fn anyone_ailing(&self) -> bool {
        self.state.listed[List::Ailing] > 0
    }

    #[inline(always)]
    pub(super) fn own_ranks(&self, id: Id) -> &Ranks {
        &self.state.ranks[self.identity[id].side.index()]
    }

    #[inline(always)]
    pub(super) fn opposition(&self, id: Id) -> Opposition {
        let (side, with) = (self.identity[id].side, Opposition::with);
        match self.state.sole_enemy(side) {
            Some(enemy) => with(Opposition::default(), &self.state.ranks[enemy]),
            None => self.state.ranks_against(side).fold(Opposition::default(), with),
        }
    }

    /// All of a short list, or a stretch of a long one, without drawing on the dice. The stretch slides along for some
    /// turns before it jumps, so that most of those in it are still in the cache.
    pub(super) fn sample<'l>(&self, list: &'l [Id], most: usize) -> impl Iterator<Item = Id> + use<'l> {
        let (jumps, slid) = (self.state.serial / TURNS_TO_A_JUMP, self.state.serial % TURNS_TO_A_JUMP);
        let start = (u64::from(jumps).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize + slid as usize;
        let (before, rest) = list.split_at(if list.len() > most { start % list.len() } else { 0 });
        rest.iter().chain(before).take(most).copied()
    }
}
