//! How far a creature can move, and where it can be put against its will.

use smallvec::SmallVec;

use super::effects;
use crate::{
    combat::{
        field::Space,
        plan::List,
        state::{Id, View},
    },
    rules::{Condition, Feature},
    scenario::Stride,
};

/// Whether a creature could use any movement that it had.
#[inline(always)]
pub fn can_move(view: &View, id: Id) -> bool {
    let status = &view.status[id];
    status.speed > 0 && status.features.is_disjoint(Feature::Swallowed | Feature::Halted)
}

/// The feet that a creature can still move.
#[inline]
pub fn feet_left(view: &View, id: Id) -> i32 {
    let (status, budget) = (&view.status[id], &view.budget[id]);
    let stride = budget.stride.get(view.state.serial);
    match view.is_own_turn(id) {
        _ if !can_move(view, id) => 0,
        true if status.features.contains(Feature::OneThing) && (budget.action_spent || budget.bonus_spent) => 0,
        true => (status.speed + stride - budget.walked).max(0),
        false => stride,
    }
}

pub fn feet_of(view: &View, who: Id, stride: Stride) -> i32 {
    let speed = view.status[who].speed;
    match stride {
        Stride::Half => speed / 2,
        Stride::Full => speed,
        Stride::Feet(feet) => feet * speed.signum(),
    }
}

/// The feet that standing up would take, if a creature has them. That is half of its Speed, with or without a grid.
pub fn feet_to_stand(view: &View, id: Id) -> Option<i32> {
    Some((view.status[id].speed / 2).max(1)).filter(|&feet| feet <= feet_left(view, id))
}

/// Whether a creature could drag one of the fallen who lies beside it.
pub fn can_drag(view: &View, id: Id, body: Id) -> bool {
    let is_light = view.size(body) as u8 <= view.size(id) as u8 + 1;
    view.presence[body].is(List::Down) && view.position[body].placed && is_light && view.is_in_range(id, body, 1)
}

/// The spaces that a push straight away from another creature takes it through, or a pull if `squares` is negative.
/// It keeps its height, unless it has just been pushed over an edge.
pub fn way_of_shove(view: &View, id: Id, by: Id, squares: i32) -> SmallVec<[Space; 6]> {
    let (start, theirs) = (view.space(id), view.space(by));
    let (dx, dy) = (start.centre().0 - theirs.centre().0, start.centre().1 - theirs.centre().1);
    let longer = dx.abs().max(dy.abs()).max(1);
    // Rounds half away from zero, so that a push is the same in every direction.
    let along =
        |delta: i32, gone: i32| squares.signum() * delta.signum() * ((2 * delta.abs() * gone + longer) / (2 * longer));
    let (mut last, mut way) = (start, SmallVec::new());
    for next in (1..=squares.abs()).map(|gone| start.shifted((along(dx, gone), along(dy, gone)))) {
        let is_open =
            view.has_room(id, next) && view.board().floor(next) <= next.level && view.state.grid.has_line(last, next);
        if !is_open || (squares < 0 && last.gap_on_the_ground(theirs) <= 1) {
            break;
        }
        way.push(next);
        last = next;
    }
    way
}

/// Those whom a creature grapples, and would take along. It lets go of the fallen.
pub fn dragged_by(view: &View, id: Id) -> SmallVec<[Id; 8]> {
    let mut held = view.ties[id].distinct_holders();
    held.retain(|&mut other| {
        other != id
            && view.position[other].placed
            && view.life(other).is_up()
            && effects::sources_of(view, other, Condition::Grappled).any(|by| by == Some(id))
    });
    held
}
