//! Finds the first or weakest enemy of a whole gridless battle in logarithmic time.

use std::ops::Range;

use super::{Fight, Id, ranks::List};
use crate::scenario::{Battle, Encounter, Ground, Side, Targeting};

const NOBODY: u64 = u64::MAX;

/// A tournament tree over the roster, for one way of choosing targets. Each key ends in a roster place.
#[derive(Debug)]
pub(super) struct Ranking {
    targeting: Targeting,
    with_downed: bool,
    /// Node `n` holds the lesser of nodes `2n` and `2n + 1`; the second half are the leaves.
    tree: Vec<u64>,
}

impl Ranking {
    /// Leaves an empty ranking for each way of choosing that needs one.
    pub fn prepare(rankings: &mut Vec<Self>, encounter: &Encounter, battle: &Battle) {
        if !matches!(battle.ground, Ground::Gridless) {
            return rankings.clear();
        }
        rankings.iter_mut().for_each(|ranking| ranking.tree.fill(NOBODY));
        for side in battle.sides.iter().map(|&side| &encounter[side]) {
            let (targeting, with_downed) = (side.targeting, side.finish_downed);
            let exists = rankings.iter().any(|other| (other.targeting, other.with_downed) == (targeting, with_downed));
            if matches!(targeting, Targeting::First | Targeting::Weakest) && !exists {
                rankings.push(Self { targeting, with_downed, tree: vec![NOBODY; 2 * encounter.roster.len()] });
            }
        }
    }

    fn set(&mut self, place: usize, key: u64) {
        let mut node = self.tree.len() / 2 + place;
        let mut least = key;
        while node > 0 && self.tree[node] != least {
            self.tree[node] = least;
            least = least.min(self.tree[node ^ 1]);
            node /= 2;
        }
    }

    /// The roster place at the top of a side's ranking, its own aside.
    #[inline(never)]
    fn top_against(rankings: &[Self], side: &Side) -> Option<u32> {
        let ranking =
            rankings.iter().find(|each| (each.targeting, each.with_downed) == (side.targeting, side.finish_downed))?;
        let least = ranking.least(0..side.roster.start).min(ranking.least(side.roster.end..ranking.tree.len() / 2));
        (least != NOBODY).then_some(least as u32)
    }

    fn least(&self, places: Range<usize>) -> u64 {
        let (mut low, mut high, mut least) =
            (places.start + self.tree.len() / 2, places.end + self.tree.len() / 2, NOBODY);
        while low < high {
            if low % 2 == 1 {
                least = least.min(self.tree[low]);
            }
            if high % 2 == 1 {
                least = least.min(self.tree[high - 1]);
            }
            (low, high) = (low.div_ceil(2), high / 2);
        }
        least
    }
}

impl Fight<'_> {
    #[inline(always)]
    pub(super) fn rerank(&mut self, id: Id) {
        if !self.state.rankings.is_empty() {
            self.update_rankings(id);
        }
    }

    #[inline(never)]
    fn update_rankings(&mut self, id: Id) {
        let (place, filing, hp) = (self.place(id), self.filing[id], self.hp[id].current as u64);
        for ranking in &mut self.state.rankings {
            let listed = filing.is(List::Up) || (ranking.with_downed && filing.is(List::Down));
            let weight = if ranking.targeting == Targeting::Weakest { hp } else { 0 };
            ranking.set(place, if listed { weight << 32 | place as u64 } else { NOBODY });
        }
    }

    /// The enemy that a side's `first` or `weakest` points at.
    #[inline(always)]
    pub(super) fn top_ranked_enemy(&self, actor: Id) -> Option<Id> {
        Some(Id(self.state.base + Ranking::top_against(&self.state.rankings, self.side(actor))?))
    }
}
