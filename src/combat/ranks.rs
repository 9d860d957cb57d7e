//! Lists of who on each side is up, down, ailing or watching, so that no question scans a side.

use bevy_ecs::prelude::*;
use enum_map::{Enum, EnumMap};
use enumset::{EnumSet, EnumSetType};
use smallvec::SmallVec;

use super::{Fight, Id, Life, ranking::Ranking};
use crate::{
    rules::Condition,
    scenario::{Battle, Trigger},
};

/// How many creatures a choice weighs. Among more, it weighs a sample or the nearest.
pub(super) const SHORTLIST: usize = 16;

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

/// A small fight's lists lie in its state, one step nearer than the heap.
pub(super) type Muster = SmallVec<[Id; 4]>;

/// One side in the current fight.
#[derive(Clone, Debug, Default)]
pub(super) struct Ranks {
    pub lists: EnumMap<List, Muster>,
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

impl Fight<'_> {
    #[inline(always)]
    fn empty_ranks(&mut self) {
        self.state.ranks.resize_with(self.encounter.sides.len(), Ranks::default);
        for ranks in &mut self.state.ranks {
            ranks.lists.values_mut().for_each(SmallVec::clear);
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

    pub(super) fn join(&mut self, id: Id) {
        let (identity, hp) = (self.identity[id], i64::from(self.hp[id].current));
        let ranks = &mut self.state.ranks[identity.side.index()];
        ranks.due -= u32::from(identity.counts);
        ranks.hp += hp;
        ranks.starting_hp += hp;
        self.filing[id].present = true;
        if self.state.on_grid {
            self.take_post(id);
        }
        self.refile(id);
    }

    /// Brings a combatant's entries up to date with its state.
    pub(super) fn refile(&mut self, id: Id) {
        let (vitality, status, was) = (&self.vitality[id], &self.status[id], self.filing[id]);
        if !was.present && !was.in_play {
            return;
        }
        let in_play = was.present && vitality.life != Life::Dead;
        let has_hope = vitality.life == Life::Up || (vitality.life == Life::Regenerating && !vitality.seared);
        let stupefied = status.conditions.contains(Condition::Petrified) || self.intoxicated[id].blacked_out;
        let standing = in_play && has_hope && !stupefied && self.identity[id].counts;
        let dying =
            matches!(vitality.life, Life::Dying { .. }) || (vitality.life == Life::Regenerating && vitality.seared);
        let ailing = dying || status.conditions.contains(Condition::Bleeding);
        let (watching, inspiring) = (status.watching, status.inspiring);
        let wary = !status.triggers.is_disjoint(Trigger::EnemySpell | Trigger::AllyAttacked);

        let only_if = |holds: bool, list: List| if holds && in_play { EnumSet::only(list) } else { EnumSet::empty() };
        let lists = only_if(has_hope, List::Up)
            | only_if(!has_hope, List::Down)
            | only_if(ailing, List::Ailing)
            | only_if(watching, List::Watching)
            | only_if(wary, List::Wary)
            | only_if(inspiring, List::Inspiring);
        (lists ^ was.lists).iter().for_each(|list| self.file(id, list, lists.contains(list)));
        let filing = &mut self.filing[id];
        (filing.lists, filing.in_play, filing.standing) = (lists, in_play, standing);
        self.state.survey.forget();
        if standing != was.standing {
            let change = if standing { 1 } else { -1 };
            let (threat, melee) = (self.threat(id), self.identity[id].habits.in_melee);
            let ranks = &mut self.state.ranks[self.identity[id].side.index()];
            ranks.standing = ranks.standing.wrapping_add_signed(change);
            ranks.in_melee = ranks.in_melee.wrapping_add_signed(change * i32::from(melee));
            ranks.threat += change as f32 * threat;
            if ranks.standing + ranks.due == u32::from(standing) {
                self.count_contenders();
            }
        }
        self.rerank(id);
        if self.state.on_grid {
            self.update_occupancy(id);
        }
    }

    #[inline(always)]
    fn file(&mut self, id: Id, list: List, belongs: bool) {
        let place = self.filing[id].places[list] as usize;
        self.state.listed[list] = if belongs { self.state.listed[list] + 1 } else { self.state.listed[list] - 1 };
        let entries = &mut self.state.ranks[self.identity[id].side.index()].lists[list];
        if belongs {
            self.filing[id].places[list] = entries.len() as u32;
            entries.push(id);
        } else {
            entries.swap_remove(place);
            if let Some(&moved) = entries.get(place) {
                self.filing[moved].places[list] = place as u32;
            }
        }
    }

    pub(super) fn count_contenders(&mut self) {
        self.state.contenders = self.state.ranks.iter().filter(|ranks| ranks.holds()).count() as u8;
        self.state.contested = self.state.contenders > 1 && self.state.verdict.is_none();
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
    pub(super) fn enemy_ranks(&self, id: Id) -> impl Iterator<Item = &Ranks> {
        let (before, rest) = self.state.ranks.split_at(self.identity[id].side.index());
        // Each side starts with the next, or ties would always fall on the first listed.
        rest[1..].iter().chain(before)
    }

    /// All of a short list, or a stretch of a long one that differs from turn to turn without drawing on the dice.
    pub(super) fn sample<'l>(&self, list: &'l [Id], most: usize) -> impl Iterator<Item = Id> + use<'l> {
        let start = if list.len() > most {
            (u64::from(self.state.serial).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize % list.len()
        } else {
            0
        };
        list[start..].iter().chain(&list[..start]).take(most).copied()
    }
}
