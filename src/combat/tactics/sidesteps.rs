//! The few steps aside that line a cone or a line up with more enemies and fewer friends.

use smallvec::SmallVec;

use super::{context::Context, dangers, neighbours};
use crate::{
    combat::{
        field::{Space, Waypoint},
        terms::{movement, mover::Mover},
    },
    scenario::FEET,
};

const MOST_STEPS: usize = 3;

/// Where the actor could get to unharmed, across the way to its nearest enemy or slanting toward it.
pub fn spots(cx: &mut Context) -> SmallVec<[Space; 4]> {
    let is_free = !neighbours::is_pinned(cx) && dangers::to_the_actor(cx).is_empty();
    let Some(foe) = neighbours::nearest_foe(cx).filter(|_| is_free) else { return SmallVec::new() };
    let (dx, dy) = cx.view.space(cx.actor).offset(cx.view.space(foe));
    let ahead = (dx.signum() * i32::from(2 * dx.abs() > dy.abs()), dy.signum() * i32::from(2 * dy.abs() > dx.abs()));
    let is_aside = |step: &(i32, i32)| *step != ahead && step.0 * ahead.0 + step.1 * ahead.1 >= 0;
    let steps = cx.view.state.grid.steps.into_iter().filter(is_aside);
    steps.filter_map(|step| Some(way(cx, step).last()?.space)).collect()
}

/// Sets out for one of the [`spots`].
pub fn go_to(cx: &mut Context, spot: Space) {
    let here = cx.view.space(cx.actor).corner;
    let way = way(cx, ((spot.corner.x - here.x).signum(), (spot.corner.y - here.y).signum()));
    cx.path.clear();
    cx.path.extend(way);
}

/// A straight way, which ends at the first space that an enemy might reach.
fn way(cx: &Context, step: (i32, i32)) -> SmallVec<[Waypoint; MOST_STEPS]> {
    let (view, mover) = (cx.view, Mover::new(cx.view, cx.actor));
    let (budget, mut last) = (movement::feet_left(view, cx.actor) / FEET, Waypoint { space: mover.start, spent: 0 });
    let mut way = SmallVec::<[Waypoint; MOST_STEPS]>::new();
    while way.len() < MOST_STEPS
        && let space = last.space.shifted(step)
        && let Some(spent) = mover.step_cost(view, last.space, space).map(|cost| last.spent + cost)
        && spent <= budget
        && mover.is_safe_on(view, space)
    {
        last = Waypoint { space, spent };
        way.push(last);
        if cx.scratch.foes.iter().any(|foe| view.space(foe.id).gap(space) <= view.form[foe.id].reach.into()) {
            break;
        }
    }
    way.truncate(way.iter().rposition(|end| view.has_room(cx.actor, end.space)).map_or(0, |end| end + 1));
    way
}
