//! The best way over any ground, found a step at a time. A [`Flood`](super::Flood) is quicker where all is flat and safe.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::{Path, Space, Waypoint};

/// One search looks at no more spaces than this.
const MOST_SPACES: usize = 2_000;

/// What a search needs to know of its mover and its errand.
pub trait Errand {
    /// Offers each step from a space, with the squares of movement that it takes and how many more it is as bad as.
    fn each_step(&self, from: Space, offer: &mut dyn FnMut(Space, i32, i32));
    /// About how much movement is left from a space, and no more than there is.
    fn estimate(&self, space: Space) -> i32;
    fn is_goal(&self, space: Space) -> bool;
}

#[derive(Clone, Copy, Debug)]
struct Node {
    step: Waypoint,
    cost: i32,
    before: u16,
}

/// The memory of a search, kept from one use to the next.
#[derive(Debug, Default)]
pub struct Search {
    nodes: Vec<Node>,
    /// The least cost of getting to each space.
    costs: FxHashMap<[i16; 4], i32>,
    /// By the cost of the whole way, and then what is left of it.
    open: BinaryHeap<Reverse<(i32, i32, u16)>>,
}

fn key(Space { corner, span, level }: Space) -> [i16; 4] {
    [corner.x, corner.y, span, level].map(|part| part as i16)
}

impl Search {
    /// Writes out the best way to a goal within `budget` squares of movement, and returns whether there is one.
    /// If not, it is the way to the space that seemed nearest.
    pub fn run(&mut self, errand: &impl Errand, start: Space, budget: i32, path: &mut Path) -> bool {
        self.nodes.clear();
        self.costs.clear();
        self.open.clear();
        self.nodes.push(Node { step: Waypoint { space: start, spent: 0 }, cost: 0, before: 0 });
        self.costs.insert(key(start), 0);
        self.open.push(Reverse((0, errand.estimate(start), 0)));
        let mut nearest = (i32::MAX, 0);
        while let Some(Reverse((_, left, before))) = self.open.pop() {
            let Node { step: Waypoint { space: here, spent }, cost, .. } = self.nodes[usize::from(before)];
            if self.costs[&key(here)] < cost {
                continue;
            }
            if before > 0 && errand.is_goal(here) {
                self.trace(before, path);
                return true;
            }
            nearest = if left < nearest.0 { (left, before) } else { nearest };
            if self.nodes.len() >= MOST_SPACES {
                continue;
            }
            errand.each_step(here, &mut |space, movement, toll| {
                let (spent, cost, left) = (spent + movement, cost + movement + toll, errand.estimate(space));
                if spent + left <= budget
                    && let least = self.costs.entry(key(space)).or_insert(i32::MAX)
                    && cost < *least
                {
                    *least = cost;
                    self.open.push(Reverse((cost + left, left, self.nodes.len() as u16)));
                    self.nodes.push(Node { step: Waypoint { space, spent }, cost, before });
                }
            });
        }
        self.trace(nearest.1, path);
        false
    }

    fn trace(&self, mut end: u16, path: &mut Path) {
        path.clear();
        while end > 0 {
            path.push(self.nodes[usize::from(end)].step);
            end = self.nodes[usize::from(end)].before;
        }
        path.reverse();
    }
}
