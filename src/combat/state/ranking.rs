//! Finds the first or the weakest on a long list in logarithmic time.

use super::Id;
use crate::{combat::plan::List, scenario::Targeting};

const NOBODY: u64 = u64::MAX;

/// A tournament tree over the places of one of a side's lists.
#[derive(Debug)]
pub struct Ranking {
    pub targeting: Targeting,
    pub list: List,
    /// Node `n` holds the lesser of nodes `2n` and `2n + 1`; the second half are the leaves.
    tree: Vec<u64>,
}

impl Ranking {
    pub fn new(targeting: Targeting, list: List) -> Self {
        Self { targeting, list, tree: vec![NOBODY; 2] }
    }

    /// What `first` or `weakest` ranks by, least first. It ends in the combatant's id.
    #[inline]
    pub fn key(targeting: Targeting, id: Id, hp: i32) -> u64 {
        (if targeting == Targeting::Weakest { hp as u64 } else { 0 }) << 32 | u64::from(id.0)
    }

    /// Enters who is at a place in the list, with its hit points.
    pub fn set(&mut self, place: usize, entry: Option<(Id, i32)>) {
        while place >= self.tree.len() / 2 {
            self.grow();
        }
        let (mut node, mut least) =
            (self.tree.len() / 2 + place, entry.map_or(NOBODY, |(id, hp)| Self::key(self.targeting, id, hp)));
        while node > 0 && self.tree[node] != least {
            self.tree[node] = least;
            least = least.min(self.tree[node ^ 1]);
            node /= 2;
        }
    }

    fn grow(&mut self) {
        let leaves = self.tree.len();
        self.tree.resize(2 * leaves, NOBODY);
        self.tree.copy_within(leaves / 2..leaves, leaves);
        for node in (1..leaves).rev() {
            self.tree[node] = self.tree[2 * node].min(self.tree[2 * node + 1]);
        }
    }

    /// The least key.
    pub fn top(&self) -> Option<u64> {
        Some(self.tree[1]).filter(|&key| key != NOBODY)
    }
}
