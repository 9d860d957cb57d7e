//! Positions on a grid of 5-foot squares. Without a grid, everyone is within any distance and in sight.

mod aiming;
mod area;
mod grid;
mod layout;
mod movement;
mod path;
mod placing;
mod search;
mod sight;
mod teleport;

use std::ops::RangeInclusive;

use smallvec::SmallVec;

pub(super) use area::Aim;
pub(super) use grid::{Grid, Space};
pub(super) use layout::Layout;
pub use layout::bounds;
pub(super) use search::Pathfinder;

use super::{
    Fight, Id,
    ranks::{List, SHORTLIST, Shortlist},
    tactics::Finding,
};
use crate::scenario::{SideId, Stance};

/// With this many combatants or fewer, looking at each is quicker than asking the index.
pub(super) const FEW: usize = 2 * SHORTLIST;

pub(super) const IN_PLAY: [List; 2] = [List::Up, List::Down];

/// How many squares around itself a creature in a large battle looks.
pub(super) const LOOKOUT: i32 = 40;

/// The enemies who have a creature within the reach of an opportunity attack: nobody, one or several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pinners(u32);

impl Pinners {
    pub const NOBODY: Self = Self(u32::MAX);
    const SEVERAL: Self = Self(u32::MAX - 1);

    #[inline(always)]
    pub fn only(enemy: Id) -> Self {
        Self(enemy.0)
    }
}

impl Fight<'_> {
    #[inline(always)]
    pub(super) fn space(&self, id: Id) -> Space {
        Space { corner: self.position[id].square, span: self.position[id].span }
    }

    /// Squares from one combatant to another: 1 is adjacent.
    #[inline(always)]
    pub fn gap(&self, one: Id, other: Id) -> i32 {
        if self.state.on_grid { self.space(one).gap(self.space(other)) } else { 0 }
    }

    #[inline(always)]
    pub(super) fn is_within(&self, one: Id, other: Id, squares: i32) -> bool {
        self.gap(one, other) <= squares
    }

    /// Near enough, with no wall between.
    #[inline(always)]
    pub(super) fn is_within_range(&self, one: Id, other: Id, squares: i32) -> bool {
        !self.state.on_grid
            || (self.is_within(one, other, squares) && self.state.grid.has_line(self.space(one), self.space(other)))
    }

    /// Visits those in play on the `wanted` sides within `radius` of a space.
    #[inline(always)]
    pub(super) fn around(&self, space: Space, radius: i32, wanted: impl Fn(SideId) -> bool, visit: impl FnMut(Id)) {
        self.around_among(IN_PLAY, space, radius, wanted, visit);
    }

    /// The same, but it may pass over those who are on none of the `lists`.
    #[inline(always)]
    fn around_among<const N: usize>(
        &self,
        lists: [List; N],
        space: Space,
        radius: i32,
        wanted: impl Fn(SideId) -> bool,
        mut visit: impl FnMut(Id),
    ) {
        for (side, ranks) in (0..).map(SideId).zip(&self.state.ranks) {
            if !wanted(side) {
                continue;
            }
            if self.encounter.roster.len() > FEW {
                self.search_around(side, lists[..] == [List::Ailing], space, radius, &mut visit);
                continue;
            }
            for list in lists {
                for &id in &ranks.lists[list] {
                    if space.gap(self.space(id)) <= radius {
                        visit(id);
                    }
                }
            }
        }
    }

    #[inline(never)]
    fn search_around(&self, side: SideId, only_ailing: bool, space: Space, radius: i32, visit: &mut impl FnMut(Id)) {
        self.state.grid.search(side, only_ailing, space, radius, self.plan.largest_span, |place| {
            let id = Id(self.state.base + place);
            if space.gap(self.space(id)) <= radius {
                visit(id);
            }
        });
    }

    /// Up to `most` of the nearest that `keep` accepts. The search widens through `radii` until it has `enough`.
    pub(super) fn nearest<const N: usize>(
        &self,
        id: Id,
        lists: [List; N],
        radii: RangeInclusive<i32>,
        (enough, most): (usize, usize),
        wanted: impl Fn(SideId) -> bool,
        keep: impl Fn(Id) -> bool,
    ) -> Shortlist {
        let (space, mut reach) = (self.space(id), *radii.start());
        // Equal distances fall by a key that differs from turn to turn, so that no direction is favoured.
        let lot = |other: Id| (self.place(other) as u32 ^ self.state.serial).wrapping_mul(0x9e37_79b9) >> 22;
        let key = |other: Id| {
            (space.distance_squared(self.space(other)) as u64) << 42 | u64::from(lot(other)) << 32 | u64::from(other.0)
        };
        let mut found = SmallVec::<[u64; 64]>::new();
        loop {
            self.around_among(lists, space, reach, &wanted, |other| {
                if keep(other) {
                    found.push(key(other));
                }
            });
            if found.len() >= enough || reach >= *radii.end() {
                break;
            }
            found.clear();
            reach = (reach + 1 + reach / 4).min(*radii.end());
        }
        if found.len() > most {
            found.select_nth_unstable(most);
            found.truncate(most);
        }
        found.sort_unstable();
        found.iter().map(|&key| Id(key as u32)).collect()
    }

    #[inline(never)]
    fn any_adjacent(&self, id: Id, wanted: impl Fn(SideId) -> bool, is_it: impl Fn(Id) -> bool) -> bool {
        let mut found = false;
        self.around_among([List::Up], self.space(id), 1, wanted, |other| {
            found = found
                || (other != id
                    && is_it(other)
                    && self.is_able(other)
                    && !self.identity[other].object
                    && self.can_affect(id, other))
        });
        found
    }

    /// Next to an enemy who can act. Without positions, that is everyone who fights in melee.
    pub(super) fn is_engaged(&self, id: Id) -> bool {
        if self.state.on_grid {
            self.any_adjacent(id, |side| side != self.identity[id].side, |_| true)
        } else {
            self.creature(id).stance == Stance::Melee
        }
    }

    /// Next to an enemy who can act and can see it, which spoils a ranged attack.
    #[inline(always)]
    pub(super) fn is_harried(&self, id: Id) -> bool {
        let look = || self.any_adjacent(id, |side| side != self.identity[id].side, |other| self.could_see(other, id));
        self.state.survey.recall(id, Finding::Harried, || look().into()) != 0
    }

    /// Within the reach of an enemy who could make an opportunity attack.
    #[inline(always)]
    pub(super) fn is_pinned(&self, id: Id) -> bool {
        self.pinned_by(id) != Pinners::NOBODY
    }

    #[inline(always)]
    pub(super) fn pinned_by(&self, id: Id) -> Pinners {
        Pinners(self.state.survey.recall(id, Finding::Pinned, || self.find_pinners(id).0))
    }

    #[cold]
    fn find_pinners(&self, id: Id) -> Pinners {
        match self.threats(id, 0)[..] {
            [] => Pinners::NOBODY,
            [(enemy, _)] => Pinners::only(enemy),
            _ => Pinners::SEVERAL,
        }
    }

    /// Next to an ally of `user` who can act. Without positions, any standing ally who fights in melee will do.
    pub(super) fn is_flanked(&self, id: Id, user: Id) -> bool {
        if self.state.on_grid {
            return self.any_adjacent(id, |side| side == self.identity[user].side, |other| other != user);
        }
        let counts_itself = self.filing[user].standing && self.creature(user).stance == Stance::Melee;
        self.filing[user].present && self.own_ranks(user).in_melee > u32::from(counts_itself)
    }
}
