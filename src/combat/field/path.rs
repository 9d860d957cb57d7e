//! Finds ways across the grid. The work is bounded by the mover's Speed or the map, never by the size of the battle.

use std::ops::Range;

use smallvec::SmallVec;

use super::{
    Pathfinder, Space,
    grid::{DIFFICULT, OCCUPANT, WALL},
};
use crate::{
    combat::{Fight, Id},
    rules::{Condition, Feature, Size},
    scenario::{FEET, Square},
};

/// Up to this range, every square around a goal is looked at before any search.
const NEAR: i32 = 3;

/// What a mover brings to each step.
pub(super) struct Mover {
    pub id: Id,
    pub place: usize,
    /// The roster places of its side.
    friends: Range<u32>,
    /// Nothing but other creatures could be in its way.
    is_unhindered: bool,
    /// The most squares of movement that it could spend in one turn.
    pub stride: i32,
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
        let nearest = start.brought_within(within, goal);
        let will_do = |space: Space| grid.is_free_in_view_of(goal, space, mover.place);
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
