//! Finds ways across the grid. The work is bounded by the mover's Speed or the map, never by the size of the battle.

use std::{cmp::Reverse, collections::BinaryHeap, ops::Range};

use smallvec::SmallVec;

use super::{
    FEW, Grid, Space,
    grid::{DIFFICULT, OCCUPANT, WALL},
};
use crate::{
    combat::{Fight, Id},
    rules::{Condition, Feature, Size},
    scenario::{FEET, Square},
};

/// How many squares a search for a way round a crowd looks at.
const DETOUR: usize = 40;
/// Up to this range, every square around a goal is looked at before any search.
const NEAR: i32 = 3;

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

/// What a mover brings to each step.
pub(super) struct Mover {
    pub id: Id,
    pub place: usize,
    /// The roster places of its side.
    friends: Range<u32>,
    /// Nothing but other creatures could be in its way.
    is_unhindered: bool,
    /// The most squares of movement that it could spend in one turn.
    stride: i32,
    flies: bool,
    crawls: bool,
    dreaded: SmallVec<[Space; 2]>,
}

impl Mover {
    pub fn dares(&self, from: Space, to: Space) -> bool {
        self.dreaded.iter().all(|&source| to.gap(source) >= from.gap(source))
    }
}

impl Fight<'_> {
    pub(super) fn mover(&self, id: Id) -> Mover {
        let crawls = self.has(id, Condition::Prone);
        let mut dreaded = SmallVec::new();
        if self.has(id, Condition::Frightened) {
            dreaded.extend(self.dreaded(id).into_iter().map(|source| self.space(source)));
        }
        let (side, is_unhindered) = (&self.side(id).roster, !self.state.grid.has_terrain && dreaded.is_empty());
        Mover {
            id,
            friends: side.start as u32..side.end as u32,
            is_unhindered,
            place: self.place(id),
            stride: Some(2 * self.status[id].speed / FEET).filter(|&squares| squares > 0).unwrap_or(i32::MAX),
            flies: self.has_feature(id, Feature::Flying) && !crawls,
            crawls,
            dreaded,
        }
    }

    /// The squares of movement that one step takes, if it can be taken.
    #[inline(always)]
    pub(super) fn step_cost(&self, mover: &Mover, from: Space, step: (i32, i32)) -> Option<i32> {
        let (grid, to) = (&self.state.grid, from.shifted(step));
        if mover.is_unhindered && grid.holds_only(to, mover.friends.clone()) {
            return Some(1 + i32::from(mover.crawls));
        }
        self.cost_of_obstacles(mover, from, step)
    }

    #[inline(never)]
    fn cost_of_obstacles(&self, mover: &Mover, from: Space, step: (i32, i32)) -> Option<i32> {
        let (grid, to) = (&self.state.grid, from.shifted(step));
        let mut is_difficult = false;
        let mut enter = |square| {
            let cell = grid.cell(square);
            is_difficult |= cell & DIFFICULT != 0;
            match (cell & OCCUPANT).checked_sub(1).map(|place| Id(self.state.base + place)) {
                Some(other) if !mover.flies && !self.allied(mover.id, other) => {
                    let (mine, theirs) = (self.creature(mover.id).size, self.creature(other).size);
                    is_difficult |= theirs != Size::Tiny;
                    theirs == Size::Tiny
                        || (mine as u8).abs_diff(theirs as u8) >= 2
                        || self.has(other, Condition::Incapacitated)
                }
                _ => cell & WALL == 0,
            }
        };
        let is_open = if to.span == 1 { enter(to.corner) } else { to.squares().all(enter) };
        let cuts_corner = || [(step.0, 0), (0, step.1)].iter().any(|&side| !grid.is_open(from.shifted(side)));
        let is_possible = is_open && !(grid.has_walls && cuts_corner()) && mover.dares(from, to);
        is_possible.then_some(1 + i32::from(is_difficult && !mover.flies) + i32::from(mover.crawls))
    }

    /// Looks for a way to stand `within` range of any goal, for at most `budget` squares of movement.
    /// Returns whether there is one. If not, the way left behind leads as near as the search came.
    pub(in crate::combat) fn find_way(&mut self, id: Id, goals: &[Id], within: i32, budget: i32) -> bool {
        let goals: SmallVec<[Space; 4]> = goals.iter().map(|&goal| self.space(goal)).collect();
        let mover = self.mover(id);
        let mut finder = std::mem::take(&mut self.work.pathfinder);
        let direct = self.go_straight(&mut finder, &mover, goals[0], within, budget);
        let found = direct.unwrap_or_else(|| self.search(&mut finder, &mover, &goals, within, budget));
        self.work.pathfinder = finder;
        found
    }

    /// Nothing is shorter than a straight way over open squares, so that is tried first. `None` calls for a search.
    fn go_straight(
        &self,
        finder: &mut Pathfinder,
        mover: &Mover,
        goal: Space,
        within: i32,
        budget: i32,
    ) -> Option<bool> {
        let (grid, start) = (&self.state.grid, self.space(mover.id));
        finder.way.clear();
        let (dx, dy) = start.offset(goal);
        let closer = |offset: i32| offset.signum() * (offset.abs() - within).max(0);
        let nearest = start.shifted((closer(dx), closer(dy)));
        let will_do = |space: Space| grid.is_free(space, mover.place) && grid.has_line(space, goal);
        let end = if will_do(nearest) { Some(nearest) } else { self.spot_beside(start, goal, within, will_do) };
        // Where there are only eight or so squares to stand on, all of them have now been looked at.
        let is_hopeless = within == 1 && end.is_none_or(|end| start.steps_to(end) > budget);
        if budget < i32::MAX && (is_hopeless || start.steps_to(nearest) > budget) {
            return Some(false);
        }
        // On open ground, a far goal is worth only as much of the way as could be walked.
        let horizon =
            if grid.has_walls || budget < i32::MAX { budget } else { 3 * self.status[mover.id].speed / 5 + 8 };
        // With the nearest spot taken, it queues for that only if no other could be found.
        let queues = !grid.has_walls && (within == 1 || start.steps_to(nearest) > horizon);
        let end = end.or(queues.then_some(nearest))?;

        let (mut here, mut last_stop) = (start, 0);
        for spent in 1..=start.steps_to(end).min(horizon) {
            let (dx, dy) = (end.corner.x - here.corner.x, end.corner.y - here.corner.y);
            let left = dx.abs().max(dy.abs());
            let keeps_pace = |&(x, y): &(i32, i32)| (dx - x).abs().max((dy - y).abs()) < left;
            let is_clear = |&step: &(i32, i32)| self.step_cost(mover, here, step) == Some(1);
            let step = Some((dx.signum(), dy.signum()))
                .filter(is_clear)
                .or_else(|| grid.steps.into_iter().filter(keeps_pace).find(is_clear))?;
            here = here.shifted(step);
            finder.way.push((here.corner, spent));
            if budget == i32::MAX && spent - last_stop == mover.stride {
                let is_a_stop = |&&(corner, _): &&(Square, i32)| grid.is_free(Space { corner, ..start }, mover.place);
                last_stop = finder.way[last_stop as usize..].iter().rfind(is_a_stop)?.1;
            }
        }
        (here == end || budget == i32::MAX).then(|| here == end && will_do(end))
    }

    /// The nearest space to `start` that will do, among those exactly `within` squares of a goal.
    pub(super) fn spot_beside(
        &self,
        start: Space,
        goal: Space,
        within: i32,
        will_do: impl Fn(Space) -> bool,
    ) -> Option<Space> {
        let (flip_x, flip_y) = self.state.grid.steps[4];
        let side = if within <= NEAR { 2 * within + start.span + goal.span - 2 } else { 0 };
        let place = |x: i32, y: i32| {
            let along = |flip: i32, step: i32| (if flip > 0 { step } else { side - step }) + 1 - within - start.span;
            Space { span: start.span, ..goal }.shifted((along(flip_x, x), along(flip_y, y)))
        };
        let mut best = (u64::MAX, None);
        for step in 0..side {
            for space in [place(step, 0), place(side, step), place(side - step, side), place(0, side - step)] {
                let (dx, dy) = (space.corner.x.abs_diff(start.corner.x), space.corner.y.abs_diff(start.corner.y));
                let rank = u64::from(dx.max(dy)) << 32 | u64::from(dx + dy);
                if rank < best.0 && will_do(space) {
                    best = (rank, Some(space));
                }
            }
        }
        best.1
    }

    /// How many squares are worth looking at for a way round other creatures.
    fn patience(&self, mover: &Mover, goals: &[Space], within: i32) -> usize {
        let (grid, start) = (&self.state.grid, self.space(mover.id));
        let has_room = |&goal: &Space| {
            self.spot_beside(start, goal, 1, |space| grid.is_free(space, mover.place) && grid.has_line(space, goal))
                .is_some()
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
    fn search(&self, finder: &mut Pathfinder, mover: &Mover, goals: &[Space], within: i32, budget: i32) -> bool {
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

    /// Finds a way that leads from `threats`, up to `safe` squares from them, while `keeps` accepts each space.
    pub(in crate::combat) fn find_way_out(
        &mut self,
        id: Id,
        threats: &[Id],
        safe: i32,
        budget: i32,
        keeps: impl Fn(&Self, Space) -> bool,
    ) {
        let (mover, mut here, mut spent) = (self.mover(id), self.space(id), 0);
        let threats: SmallVec<[Space; 4]> = threats.iter().map(|&threat| self.space(threat)).collect();
        let threats = &threats[..];
        let clearance = |space: Space| threats.iter().map(|&threat| space.gap(threat)).min().unwrap_or(i32::MAX);
        self.work.pathfinder.way.clear();
        while let now = clearance(here)
            && now < safe
        {
            let is_better = |&&step: &&(i32, i32)| threats.iter().all(|&threat| here.shifted(step).gap(threat) > now);
            let better = self.state.grid.steps.iter().filter(is_better);
            let mut possible =
                better.filter_map(|&step| Some((here.shifted(step), spent + self.step_cost(&mover, here, step)?)));
            let Some((next, cost)) = possible.find(|&(next, cost)| cost <= budget && keeps(self, next)) else { break };
            (here, spent) = (next, cost);
            self.work.pathfinder.way.push((here.corner, spent));
        }
    }
}
