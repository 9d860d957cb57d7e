//! Ways that take more care: through the air or the soil, over heights and water, through gaps, round dangers.

use super::{
    context::Context,
    dangers::{self, Danger},
};
use crate::{
    combat::{
        field::{Distances, Errand, Flood, Space, Waypoint},
        state::{Id, View},
        terms::{gaits, mover::Mover},
    },
    scenario::FEET,
};

/// Where a way should end: `within` range and in view of one of some spaces, if there are any, where it `accepts`.
pub struct Goal<'g> {
    pub near: &'g [Space],
    pub within: i32,
    pub accepts: &'g dyn Fn(Space) -> bool,
}

impl<'g> Goal<'g> {
    pub fn near(near: &'g [Space], within: i32) -> Self {
        Self { near, within, accepts: &|_| true }
    }
}

struct Trip<'t, 'a> {
    view: &'t View<'a>,
    mover: Mover,
    goal: &'t Goal<'t>,
    /// The level that it would fly at, over low ground.
    cruising: Option<i32>,
    burrows: bool,
    dangers: &'t [Danger],
    /// How many squares of movement a hit point is worth.
    squares_a_point: f32,
    /// About how far each corner is from the goal, round the walls.
    distances: Option<&'t [u16]>,
}

impl Trip<'_, '_> {
    /// The level that it would rather be at in the column of a space.
    fn level_in(&self, space: Space) -> i32 {
        let floor = self.view.board().floor(space);
        if self.burrows { floor - 1 } else { self.cruising.map_or(floor, |level| level.max(floor)) }
    }

    fn toll(&self, from: Space, to: Space) -> i32 {
        let inside = self.dangers.iter().filter(|danger| danger.holds(self.view, to));
        inside
            .map(|danger| {
                1 + if danger.is_set_off(self.view, from, to) {
                    (danger.harm * self.squares_a_point).min(1e4) as i32
                } else {
                    0
                }
            })
            .sum()
    }
}

impl Errand for Trip<'_, '_> {
    fn each_step(&self, from: Space, offer: &mut dyn FnMut(Space, i32, i32)) {
        let (view, mover) = (self.view, &self.mover);
        let mut try_step = |to: Space| {
            if let Some(cost) = mover.step_cost(view, from, to) {
                offer(to, cost, self.toll(from, to))
            }
        };
        let toward = |space: Space| space.at_level(self.level_in(space).clamp(from.level - 1, from.level + 1));
        view.state
            .grid
            .steps
            .iter()
            .map(|&step| from.shifted(step))
            .filter(|&to| view.board().contains(to))
            .for_each(|to| try_step(toward(to)));
        if toward(from) != from {
            try_step(toward(from));
        }
        if gaits::is_underground(view, from) || gaits::is_beside_a_face(view, from.at_level(from.level + 1)) {
            try_step(from.at_level(from.level + 1));
        }
        if mover.may_squeeze(view, from) {
            Space { span: 2, ..from }
                .squares()
                .for_each(|corner| try_step(Space { corner, span: from.span - 1, ..from }));
        }
    }

    fn estimate(&self, space: Space) -> i32 {
        let straight = self.goal.near.iter().map(|&goal| space.gap(goal)).min().unwrap_or(0);
        let round = self
            .distances
            .map(|all| all[self.view.board().index(space.corner)])
            .filter(|&far| far != Distances::NO_WAY);
        (straight.max(round.map_or(0, |far| i32::from(far) - 2 * Distances::LATTICE)) - self.goal.within).max(0)
    }

    fn is_goal(&self, space: Space) -> bool {
        let (view, Goal { near, within, accepts }) = (self.view, self.goal);
        (near.is_empty()
            || near.iter().any(|&goal| space.gap(goal) <= *within && view.state.grid.has_line(space, goal)))
            && view.has_room(self.mover.id, space)
            && !gaits::is_underground(view, space)
            && accepts(space)
    }
}

/// The level nearest to a space's own that is `within` range of a goal.
pub fn level_within(space: Space, within: i32, goal: Space) -> i32 {
    space.level.clamp(goal.level - space.span + 1 - within.min(1 << 20), goal.top() + within.min(1 << 20))
}

/// About where the shortest move would leave a creature `within` range of a goal.
#[inline]
pub fn nearest_within(view: &View, id: Id, within: i32, goal: Space) -> Space {
    let space = view.space(id).brought_within(within, goal);
    if !view.state.is_vertical {
        space
    } else if gaits::can_fly(view, id) {
        space.at_level(level_within(space, within, goal).max(view.board().floor(space)))
    } else {
        view.board().grounded(space)
    }
}

fn search(cx: &mut Context, goal: &Goal, budget: i32, is_long: bool) -> bool {
    dangers::to_the_actor(cx);
    let (view, mover) = (cx.view, Mover::new(cx.view, cx.actor));
    let (start, board, scratch) = (mover.start, &view.state.grid.board, &mut *cx.scratch);
    let floats = mover.can_fly || board.is_underwater;
    let narrowest = mover.span - i32::from(board.has_narrows(mover.span));
    let trip = Trip {
        view,
        goal,
        cruising: floats.then(|| goal.near.first().map_or(start.level, |&near| level_within(start, goal.within, near))),
        burrows: gaits::is_underground(view, start),
        dangers: &scratch.dangers,
        squares_a_point: (view.status[cx.actor].speed / FEET) as f32
            * (1.0 / view.form[cx.actor].threat + 4.0 / view.hp[cx.actor].current.max(1) as f32),
        distances: match goal.near {
            [only] if is_long && board.has_walls => Some(scratch.distances.to(board, only.corner, narrowest)),
            _ => None,
        },
        mover,
    };
    scratch.search.run(&trip, start, budget, cx.path)
}

/// Whether a flood can find a way, with nothing but zones to keep out of.
#[inline]
pub fn is_flat(view: &View, mover: &Mover, goal: &Goal) -> bool {
    mover.is_plain
        && !view.board().has_narrows(mover.span)
        && !view.board().has_hazards
        && goal.near.iter().all(|&near| mover.start.rise_to(near).abs() <= goal.within)
}

/// Finds the shortest way that keeps out of the zones that the actor minds. Without one, the way is left as it was.
pub fn over_the_flat(cx: &mut Context, mover: &Mover, goal: &Goal, budget: i32) -> bool {
    let (view, grid, steps) = (cx.view, &cx.view.state.grid, (budget / mover.pace).min(Flood::WIDEST));
    if goal.near.iter().map(|&near| mover.start.gap(near) - goal.within).min().unwrap_or(1) > steps {
        return false;
    }
    dangers::to_the_actor(cx);
    let flood = &mut *cx.scratch.flood;
    cx.known.flooded = None;
    mover.open(view, flood, steps);
    cx.scratch.dangers.iter().for_each(|danger| danger.mark(view, mover.start, flood));
    let end = match goal.near {
        [] => flood.nearest(grid, steps, goal.accepts),
        near => flood.nearest_to(grid, near, goal.within, steps, goal.accepts),
    };
    let Some(end) = end else { return false };
    let way = &mut cx.scratch.ray;
    flood.trace(grid, end, way);
    let whole = way.len();
    mover.trim(view, way, budget);
    if way.len() < whole {
        return false;
    }
    cx.path.clone_from(way);
    true
}

/// Finds the best way to a goal for at most `budget` squares of movement.
pub fn find(cx: &mut Context, goal: &Goal, budget: i32) -> bool {
    let mover = Mover::new(cx.view, cx.actor);
    let arrives = if is_flat(cx.view, &mover, goal) {
        over_the_flat(cx, &mover, goal, budget)
    } else {
        search(cx, goal, budget, false)
    };
    if !arrives {
        cx.path.clear();
    }
    arrives
}

/// Finds the whole way to a goal, or to as near as there is one. It stops short of harm that would fell the actor.
/// Returns whether it gets there.
pub fn plan(cx: &mut Context, goal: &Goal) -> bool {
    let (arrives, whole) = (search(cx, goal, i32::MAX, true), cx.path.len());
    stop_short_of_ruin(cx, arrives);
    arrives && cx.path.len() == whole
}

/// Cuts the way short of harm that would fell the actor. If it does not lead there, it is worth no harm at all.
pub fn stop_short_of_ruin(cx: &mut Context, leads_there: bool) {
    let most = if leads_there { cx.view.hp[cx.actor].current as f32 } else { f32::MIN_POSITIVE };
    while dangers::along_the_way(cx) >= most && cx.path.pop().is_some() {}
}

/// Cuts the way to what `budget` allows. It stops short of a danger that it could not get across, unless it is at the edge.
pub fn cut(cx: &mut Context, budget: i32) {
    let whole = cx.path.len();
    Mover::new(cx.view, cx.actor).trim(cx.view, cx.path, budget);
    if cx.path.len() < whole {
        stop_where_safe(cx);
    }
}

/// Cuts the way back to the last space on it that is safe to stay in, if it has one.
pub fn stop_where_safe(cx: &mut Context) {
    if !dangers::to_the_actor(cx).is_empty() {
        let is_safe = |step: &Waypoint| {
            dangers::of_staying(cx.view, &cx.scratch.dangers, step.space) == 0.0
                && cx.view.has_room(cx.actor, step.space)
        };
        cx.path.truncate(cx.path.iter().rposition(is_safe).map_or(usize::MAX, |last| last + 1));
    }
}
