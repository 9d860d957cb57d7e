//! A flood finds the ways that the rules of a single step allow, at the same cost.

use std::collections::HashMap;

use super::{fight_trials, random};
use crate::{
    combat::{
        Arena, Id, Plan, View,
        field::{Flood, Path, Space},
        terms::mover::Mover,
    },
    scenario::Square,
};

const BUDGET: i32 = 9;

/// The least cost of getting to each space, a step at a time.
fn costs(view: &View, mover: &Mover) -> Vec<(Space, i32)> {
    let (mut least, mut waiting) = (HashMap::new(), vec![(mover.start, 0)]);
    while let Some((here, spent)) = waiting.pop() {
        let known = least.entry((here.corner.x, here.corner.y)).or_insert(BUDGET + 1);
        if spent < *known {
            *known = spent;
            let next = view.state.grid.steps.map(|step| here.shifted(step));
            waiting
                .extend(next.into_iter().filter_map(|next| Some((next, spent + mover.step_cost(view, here, next)?))));
        }
    }
    least.into_iter().map(|((x, y), cost)| (mover.start.at(Square { x, y }), cost)).collect()
}

fn check(view: &View, id: Id, goal: Space, within: i32) {
    let (mover, grid, mut flood, mut path) = (Mover::new(view, id), &view.state.grid, Flood::default(), Path::new());
    if mover.pace > 1 || !mover.is_plain || mover.start.rise_to(goal).abs() > within || mover.is_afraid() {
        return;
    }
    let arrives = |space: Space| {
        space != mover.start
            && space.gap(goal) <= within
            && view.has_room(id, space)
            && grid.board.has_line(space, goal)
    };
    let least = costs(view, &mover)
        .into_iter()
        .filter(|&(space, cost)| cost <= BUDGET && arrives(space))
        .map(|(_, cost)| cost)
        .min();
    mover.open(view, &mut flood, BUDGET);
    let end = flood.nearest_to(grid, &[goal], within, BUDGET, &|_| true);
    assert_eq!(end.map(|end| end.spent), least);
    end.into_iter().for_each(|end| flood.trace(grid, end, &mut path));
    let (mut here, mut spent) = (mover.start, 0);
    for step in path {
        spent += mover.step_cost(view, here, step.space).expect("each step is allowed");
        here = step.space;
        assert_eq!(spent, step.spent);
    }
}

#[test]
fn a_flood_agrees_with_the_cost_of_each_step() {
    let mut checked = 0;
    random::check_each(40, &[""], |mut encounter| {
        encounter.max_rounds = 1;
        fight_trials(Arena::new(&Plan::new(encounter), 1), 1, |fight| {
            let placed: Vec<_> = fight.everyone().filter(|&id| fight.position[id].placed).collect();
            for pair in placed.windows(2) {
                [1, 6].into_iter().for_each(|within| check(fight, pair[0], fight.space(pair[1]), within));
                checked += 1;
            }
        });
        Ok(())
    });
    assert!(checked > 100, "{checked}");
}
