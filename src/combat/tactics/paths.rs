//! Finding the way. The work is bounded by the mover's Speed or the map, never by the size of the battle.

use smallvec::SmallVec;

use super::{
    context::Context,
    dangers, neighbours, options,
    routes::{self, Goal},
};
use crate::{
    combat::{
        field::{Distances, Flood, Path, Space, Waypoint},
        state::{Id, View, nearby},
        terms::{gaits, hiding, movement, mover::Mover, opportunity},
    },
    rules::Feature,
    scenario::{Action, FEET},
};

/// After failing to find a way to this many targets in a turn, a creature makes do with those in reach.
pub const MOST_DEAD_ENDS: usize = 3;
/// How often one choice is made again: for each dead end, and each way that turns out to be guarded.
pub const MOST_TRIES: usize = 2 * MOST_DEAD_ENDS + 2;
/// On open ground, how many squares beyond its move a creature looks for a way round a crowd.
const DETOUR: i32 = 6;

/// Sets out for a chosen target, with the move of an action that it goes `by`. Returns false, having noted why, if the
/// choice should be made again.
#[inline(never)]
pub fn approach(cx: &mut Context, target: Id, within: i32, by: Option<&Action>) -> bool {
    let extra = by.map_or(0, |action| options::extra_squares(cx.view, cx.actor, action));
    let Some(harm) = find_a_bearable_way(cx, target, within, extra) else { return false };
    if cx.plays_best() && cx.notes.guarded.len() < MOST_DEAD_ENDS && cx.notes.toll_for(target).is_none() {
        // The blows of those who pin it have been counted already.
        let draws_blows = !by.is_some_and(|action| action.disengage) && !neighbours::is_pinned(cx) && provokes(cx);
        if harm > 0.0 || draws_blows {
            cx.notes.guarded.push((target, harm + if draws_blows { parting_blows(cx) } else { 0.0 }));
            cx.path.clear();
        }
    }
    !cx.path.is_empty()
}

/// Finds a way to a target with so many `extra` squares, and returns the harm on it. Without one, notes a dead end.
fn find_a_bearable_way(cx: &mut Context, target: Id, within: i32, extra: i32) -> Option<f32> {
    let (view, actor) = (cx.view, cx.actor);
    let is_found = find(cx, target, within, movement::feet_left(view, actor) / FEET + extra);
    let ruin = (2.0 * view.form[actor].threat).min(view.hp[actor].current as f32);
    let harm = is_found.then(|| dangers::along_the_way(cx)).filter(|&harm| harm <= 0.0 || harm < ruin);
    if harm.is_none() {
        cx.notes.unreachable.push(target);
        cx.path.clear();
    }
    harm
}

/// Whether the way that has been found would draw an opportunity attack.
#[inline]
pub fn provokes(cx: &mut Context) -> bool {
    // Nobody's reach can be left before it has been entered.
    let (steps, reach) = (cx.path.len() as i32, cx.view.plan.longest_reach);
    (nearby::is_large(cx.view) || neighbours::has_foe_within(cx, steps - 1 + reach))
        && !opportunity::provoked(cx.view, cx.actor, cx.path).is_empty()
}

/// About how much damage the opportunity attacks along that way would deal.
pub fn parting_blows(cx: &Context) -> f32 {
    let view = cx.view;
    opportunity::provoked(view, cx.actor, cx.path)
        .iter()
        .map(|threat| cx.weights.a_parting_blow * cx.profile(threat.enemy).parting_blow)
        .sum()
}

/// Finds a way to stand `within` range of a creature, for at most `budget` squares of movement.
pub fn find(cx: &mut Context, goal: Id, within: i32, budget: i32) -> bool {
    let (view, mover) = (cx.view, Mover::new(cx.view, cx.actor));
    let goal = view.space(goal);
    cx.path.clear();
    if mover.start.gap(goal) - within > budget {
        return false;
    }
    if mover.is_plain && mover.start.rise_to(goal).abs() <= within {
        let is_found = find_on_the_flat(cx, &mover, goal, within, budget);
        if is_found && dangers::along_the_way(cx) > 0.0 && !view.board().has_hazards {
            // If there is no way round the zones, the way through them stands.
            routes::over_the_flat(cx, &mover, &Goal::near(&[goal], within), budget);
            return true;
        }
        let might_do_better = if is_found {
            view.board().has_hazards && dangers::along_the_way(cx) > 0.0
        } else {
            view.board().has_narrows(mover.span)
        };
        if !might_do_better {
            return is_found;
        }
    }
    fly_straight(cx, &mover, goal, within, budget) || routes::find(cx, &Goal::near(&[goal], within), budget)
}

/// Through open air, a flier mostly needs no search.
fn fly_straight(cx: &mut Context, mover: &Mover, goal: Space, within: i32, budget: i32) -> bool {
    let (view, steps) = (cx.view, budget / mover.pace);
    let aloft = |space: Space| space.at_level(routes::level_within(space, within, goal).max(view.board().floor(space)));
    let is_in_range = |end: &Space| end.gap(goal) <= within && view.state.grid.has_line(*end, goal);
    cx.path.clear();
    let end = mover.skims.then(|| end_beside(view, mover, goal, within)).flatten().map(aloft).filter(is_in_range);
    end.is_some_and(|end| {
        (1..=steps).contains(&mover.start.steps_to(end)) && go_straight(view, mover, end, steps, cx.path)
    }) && dangers::along_the_way(cx) == 0.0
}

#[inline(always)]
fn find_on_the_flat(cx: &mut Context, mover: &Mover, goal: Space, within: i32, budget: i32) -> bool {
    let (view, steps) = (cx.view, budget / mover.pace);
    let end = end_beside(view, mover, goal, within);
    // Where there are only eight or so squares to stand on, all of them have now been looked at.
    let is_hopeless = mover.start.gap(goal) - within > steps
        || (within == 1 && end.is_none_or(|end| mover.start.steps_to(end) > steps));
    if is_hopeless {
        return false;
    }
    if !end.is_some_and(|end| mover.start.steps_to(end) <= steps && go_straight(view, mover, end, steps, cx.path)) {
        cx.path.clear();
        open_flood(cx, mover, steps);
        if let Some(end) = cx.scratch.flood.nearest_to(&view.state.grid, &[goal], within, steps, &|_| true) {
            cx.scratch.flood.trace(&view.state.grid, end, cx.path);
        }
    }
    let length = cx.path.len();
    mover.trim(view, cx.path, budget);
    if cx.path.len() < length {
        cx.path.clear();
    }
    !cx.path.is_empty()
}

/// The free space in range of a goal that is nearest over empty ground, if that is soon found.
#[inline]
fn end_beside(view: &View, mover: &Mover, goal: Space, within: i32) -> Option<Space> {
    let will_do = |space: Space| view.has_room(mover.id, space) && view.state.grid.has_line(space, goal);
    Some(mover.start.brought_within(within, goal))
        .filter(|&nearest| will_do(nearest))
        .or_else(|| view.state.grid.space_beside(mover.start, goal, within, will_do))
}

/// Nothing is shorter than a straight way over plain ground, so that is tried first, for up to so many `steps`.
#[inline]
fn go_straight(view: &View, mover: &Mover, end: Space, steps: i32, path: &mut Path) -> bool {
    let mut here = mover.start;
    for taken in 1..=mover.start.steps_to(end).min(steps) {
        let is_clear = |next: &Space| mover.step_cost(view, here, *next) == Some(mover.pace);
        let mut next = here.step_toward(end);
        if !is_clear(&next) {
            let keeps_pace = |next: &Space| next.steps_to(end) < here.steps_to(end);
            let Some(beside) =
                view.state.grid.steps.iter().map(|&step| here.shifted(step)).filter(keeps_pace).find(is_clear)
            else {
                return false;
            };
            next = beside;
        }
        here = next;
        path.push(Waypoint { space: here, spent: taken * mover.pace });
    }
    true
}

/// One flood serves every goal of a choice.
fn open_flood(cx: &mut Context, mover: &Mover, radius: i32) {
    let radius = radius.min(Flood::WIDEST);
    if cx.known.flooded.is_none_or(|opened| opened < radius) {
        mover.open(cx.view, &mut cx.scratch.flood, radius);
        cx.known.flooded = Some(radius);
    }
}

/// Finds as much of the way to the handiest of some goals as `budget` allows. Returns whether it gets there.
#[inline(never)]
pub fn head_for(cx: &mut Context, goals: &[Id], within: i32, budget: i32) -> bool {
    let (view, mover) = (cx.view, Mover::new(cx.view, cx.actor));
    // One that cannot get up to a flier waits below it.
    let within_reach = |goal: Id| {
        let space = hiding::whereabouts(view, cx.actor, goal);
        let is_beyond = cx.least_gap(goal) > within
            || (view.is_aloft(goal)
                && !mover.can_fly
                && !gaits::is_beside_a_face(view, space)
                && view.board().grounded(space).rise_to(space) > within);
        if !is_beyond && !view.has_feature(goal, Feature::Burrowed) {
            space
        } else if cx.notes.stays_aloft {
            space.at_level(mover.start.level)
        } else {
            view.board().grounded(space)
        }
    };
    let goals: SmallVec<[Space; 8]> = goals.iter().map(|&goal| within_reach(goal)).collect();
    cx.path.clear();
    if goals.iter().any(|&goal| mover.start.gap(goal) <= within && view.state.grid.has_line(mover.start, goal))
        && !view.has_feature(cx.actor, Feature::Burrowed)
    {
        return true;
    }
    if routes::is_flat(view, &mover, &Goal::near(&goals, within)) {
        let arrives = head_over_the_flat(cx, &mover, &goals, within, budget);
        return if dangers::along_the_way(cx) == 0.0 {
            arrives
        } else {
            head_past_zones(cx, &mover, &Goal::near(&goals, within), budget, arrives)
        };
    }
    let handiest = [if view.board().has_walls { handiest(cx, &mover, &goals).0 } else { goals[0] }];
    let is_near = mover.start.gap(handiest[0]) < Flood::WIDEST / 2;
    let arrives = routes::plan(cx, &Goal::near(if is_near { &goals } else { &handiest }, within));
    let whole = cx.path.len();
    routes::cut(cx, budget);
    arrives && cx.path.len() == whole
}

/// Goes round the zones that the way leads into, or else keeps to that way as far as is wise.
fn head_past_zones(cx: &mut Context, mover: &Mover, goal: &Goal, budget: i32, arrives: bool) -> bool {
    let around = if cx.view.board().has_walls { Flood::WIDEST } else { mover.start.gap(goal.near[0]) + DETOUR };
    let goes_round = routes::over_the_flat(cx, mover, goal, budget.max(around * mover.pace));
    let whole = cx.path.len();
    routes::stop_short_of_ruin(cx, true);
    routes::cut(cx, budget);
    if !(goes_round || arrives) {
        routes::stop_where_safe(cx);
    }
    (goes_round || arrives) && cx.path.len() == whole
}

#[inline(always)]
fn head_over_the_flat(cx: &mut Context, mover: &Mover, goals: &[Space], within: i32, budget: i32) -> bool {
    let (view, steps) = (cx.view, budget / mover.pace);
    let (grid, board) = (&view.state.grid, view.board());
    let arrives = |path: &Path| {
        path.last()
            .map(|end| end.space)
            .is_some_and(|end| goals.iter().any(|&goal| end.gap(goal) <= within && board.has_line(end, goal)))
    };
    cx.path.clear();

    let is_far = mover.start.gap(goals[0]) - within > steps + DETOUR;
    let end =
        end_beside(view, mover, goals[0], within).or(is_far.then(|| mover.start.brought_within(within, goals[0])));
    let is_in_the_open = |end: Space| !board.cuts_corner(mover.start, end) || mover.start.steps_to(end) <= steps;
    if end.is_some_and(|end| is_in_the_open(end) && go_straight(view, mover, end, steps, cx.path)) {
        let length = cx.path.len();
        mover.trim(view, cx.path, budget);
        if 2 * cx.path.len() > length {
            return arrives(cx.path);
        }
    }

    let is_wide = board.width.max(board.height) > Flood::WIDEST;
    let is_out_of_reach = |cx: &mut Context| {
        handiest(cx, mover, goals).1.is_some_and(|far| i32::from(far) > Flood::WIDEST + within.min(Flood::WIDEST))
    };
    let radius = match board.has_walls || grid.has_difficult {
        _ if nearby::is_large(view) && !board.has_walls => steps,
        true if board.has_walls && is_wide && is_out_of_reach(cx) => steps,
        true => Flood::WIDEST,
        false => steps + if is_far { 0 } else { DETOUR },
    };
    cx.path.clear();
    open_flood(cx, mover, radius);
    if let Some(end) = cx.scratch.flood.nearest_to(grid, goals, within, radius, &|_| true) {
        cx.scratch.flood.trace(grid, end, cx.path);
        mover.trim(view, cx.path, budget);
        // Friends may leave it nowhere to stop along that way.
        if arrives(cx.path) || cx.path.last().is_some_and(|last| 2 * last.spent > budget) {
            return arrives(cx.path);
        }
    }
    let (goal, far) = if board.has_walls { handiest(cx, mover, goals) } else { (goals[0], None) };
    let field = far.map(|_| cx.scratch.distances.to(&grid.board, goal.corner, mover.start.span));
    // Distances lead only to the goal's neighbourhood, so the last stretch goes by the gap.
    let distance = |space: Space| match field {
        Some(_) if space.gap(goal) <= 2 * Distances::LATTICE && !board.cuts_corner(space, goal) => space.gap(goal),
        Some(field) => i32::from(field[board.index(space.corner)]) + 2 * Distances::LATTICE,
        None => space.gap(goal).max(within),
    };
    let so_far = cx.path.last().map(|last| distance(last.space));
    if let Some(stop) = cx.scratch.flood.best_stop(grid, goal, steps, distance)
        && so_far.is_none_or(|so_far| distance(stop.space) < so_far)
    {
        cx.scratch.flood.trace(grid, stop, cx.path);
        mover.trim(view, cx.path, budget);
    }
    false
}

/// The goal that is the shortest walk round the walls, and how long that is if there is any way.
pub fn handiest(cx: &mut Context, mover: &Mover, goals: &[Space]) -> (Space, Option<u16>) {
    let board = &cx.view.state.grid.board;
    let mut distance =
        |goal: Space| cx.scratch.distances.to(board, goal.corner, mover.start.span)[board.index(mover.start.corner)];
    let (far, goal) =
        goals.iter().map(|&goal| (distance(goal), goal)).min_by_key(|&(far, _)| far).expect("there is a goal");
    (goal, Some(far).filter(|&far| far != Distances::NO_WAY))
}
