//! The search for a way that is not straight.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{FEW, Grid, Space, path::Mover};
use crate::{combat::Fight, scenario::Square};

/// How many squares a search for a way round a crowd looks at.
const DETOUR: usize = 40;

/// Scratch space for searches, shared by all the fights of a world.
#[derive(Debug, Default)]
pub(in crate::combat) struct Pathfinder {
    search: u32,
    nodes: Vec<Node>,
    /// Keys that end in an index into `reached`.
    open: BinaryHeap<Reverse<u64>>,
    reached: Vec<Square>,
    /// The way found, from its first step, with the squares of movement spent by each.
    pub way: Vec<(Square, i32)>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// The search that last reached it.
    search: u32,
    cost: u16,
    /// The movement spent since the last space where the mover could stop.
    unbroken: u16,
    /// Which of the grid's steps led to it.
    step: u8,
    done: bool,
}

impl Pathfinder {
    pub fn begin(&mut self, grid: &Grid) {
        self.nodes.resize(self.nodes.len().max((grid.width * grid.height) as usize), Node::default());
        self.open.clear();
        self.reached.clear();
        self.search = self.search.checked_add(1).unwrap_or_else(|| {
            self.nodes.fill(Node::default());
            1
        });
    }

    /// Squares are looked at by how far they are off the shortest way, then as the crow flies, then as they came.
    #[inline(always)]
    fn enqueue(&mut self, square: Square, detour: i32, crow_flies: i64) {
        let key =
            (detour.min(0xffff) as u64) << 48 | (crow_flies.min(0xff_ffff) as u64) << 24 | self.reached.len() as u64;
        self.open.push(Reverse(key));
        self.reached.push(square);
    }

    #[inline(always)]
    fn dequeue(&mut self) -> Option<Square> {
        self.open.pop().map(|Reverse(key)| self.reached[key as usize & 0xff_ffff])
    }

    /// Returns whether this is the search's first visit to a square.
    pub fn visit(&mut self, grid: &Grid, square: Square) -> bool {
        grid.index(square)
            .is_some_and(|index| std::mem::replace(&mut self.nodes[index].search, self.search) != self.search)
    }
}

impl Fight<'_> {
    /// How many squares are worth looking at for a way round other creatures.
    fn patience(&self, mover: &Mover, goals: &[Space], within: i32) -> usize {
        let (grid, start) = (&self.state.grid, self.space(mover.id));
        let has_room = |&goal: &Space| {
            self.spot_beside(start, goal, 1, |space| grid.is_free_in_view_of(goal, space, mover.place)).is_some()
        };
        match grid.has_terrain {
            _ if self.encounter.roster.len() > FEW => DETOUR,
            true if within == 1 && !goals.iter().any(has_room) => DETOUR,
            true => 25 * DETOUR,
            false => 4 * DETOUR,
        }
    }

    /// A*.
    #[inline(never)]
    pub(super) fn search(
        &self,
        finder: &mut Pathfinder,
        mover: &Mover,
        goals: &[Space],
        within: i32,
        budget: i32,
    ) -> bool {
        let (grid, start) = (&self.state.grid, self.space(mover.id));
        let (first, others) = (goals[0], &goals[1..]);
        let remaining = |space: Space| {
            let gap = others.iter().fold(space.gap(first), |least, &goal| least.min(space.gap(goal)));
            (gap - within).max(0)
        };
        let crow_flies = |space: Space| {
            let to = |goal: Space| ((space.gap(goal) - within).max(0), space.distance_squared(goal));
            others.iter().fold(to(first), |least, &goal| least.min(to(goal))).1
        };
        let is_goal = |space: Space| goals.iter().any(|&goal| space.gap(goal) <= within && grid.has_line(space, goal));
        let index = |square: Square| (square.y * grid.width + square.x) as usize;
        let patience = self.patience(mover, goals, within);
        let mut allowance = if grid.has_terrain { usize::MAX } else { patience };
        let stride = if budget < i32::MAX { budget } else { mover.stride };

        finder.begin(grid);
        finder.nodes[index(start.corner)] = Node { search: finder.search, ..Node::default() };
        finder.enqueue(start.corner, 0, 0);
        let shortest = remaining(start);
        let (mut nearest, mut found) = ((false, Reverse(shortest), start), false);
        while allowance > 0
            && let Some(corner) = finder.dequeue()
        {
            let here = Space { corner, ..start };
            let node = finder.nodes[index(here.corner)];
            if std::mem::replace(&mut finder.nodes[index(here.corner)].done, true) {
                continue;
            }
            allowance -= 1;
            let (in_range, is_free) = (is_goal(here), grid.is_free(here, mover.place));
            found = in_range && is_free;
            // A crowded goal is still worth queueing for, unless a free one lies a little farther.
            let rank = (in_range, Reverse(remaining(here)));
            if found || ((is_free || in_range) && rank > (nearest.0, nearest.1)) {
                nearest = (rank.0, rank.1, here);
                allowance = if in_range { allowance.min(patience) } else { allowance };
            }
            if found {
                break;
            }
            for (number, &step) in (0..).zip(&grid.steps) {
                let next = here.shifted(step);
                let Some(known) = grid.index(next.corner).map(|index| finder.nodes[index]) else { continue };
                if known.search == finder.search && known.cost <= node.cost + 1 {
                    continue;
                }
                let left = remaining(next);
                if i32::from(node.cost) + left >= budget {
                    continue;
                }
                let Some(toll) = self.step_cost(mover, here, step) else { continue };
                let cost = i32::from(node.cost) + toll;
                let unbroken = toll + if is_free { 0 } else { node.unbroken.into() };
                let is_better = known.search != finder.search || cost < known.cost.into();
                if cost + left <= budget && unbroken <= stride && is_better {
                    let (cost_so_far, unbroken) = (cost as u16, unbroken as u16);
                    finder.nodes[index(next.corner)] =
                        Node { search: finder.search, cost: cost_so_far, unbroken, step: number, done: false };
                    finder.enqueue(next.corner, cost + left - shortest, crow_flies(next));
                }
            }
        }

        finder.way.clear();
        let mut here = nearest.2;
        while here != start {
            let node = finder.nodes[index(here.corner)];
            finder.way.push((here.corner, node.cost.into()));
            let (dx, dy) = grid.steps[usize::from(node.step)];
            here = here.shifted((-dx, -dy));
        }
        finder.way.reverse();
        found
    }
}
