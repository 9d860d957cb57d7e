//! The squares that a straight line crosses.

use crate::scenario::Square;

/// The most that `weigh` says of any square between the middles of two. Where the line passes through a corner, the
/// lesser of the two squares that it grazes counts.
#[inline]
pub fn worst_between<T: Copy + Default + Ord>(from: Square, to: Square, weigh: impl Fn(Square) -> T) -> T {
    let (across, down) = ((to.x - from.x).abs(), (to.y - from.y).abs());
    follow(from, to, (across, down), down - across, weigh)
}

/// Whether the line between two corners of squares keeps out of every wall. It may run along one.
pub fn joins_corners(from: Square, to: Square, is_wall: impl Fn(Square) -> bool) -> bool {
    let (across, down) = ((to.x - from.x).abs(), (to.y - from.y).abs());
    let (left, top) = (from.x.min(to.x), from.y.min(to.y));
    let is_wall_at = |x, y| is_wall(Square { x, y });
    match (across, down) {
        (0, _) => !(top..top + down).any(|y| is_wall_at(left - 1, y) && is_wall_at(left, y)),
        (_, 0) => !(left..left + across).any(|x| is_wall_at(x, top - 1) && is_wall_at(x, top)),
        _ => {
            let facing = |one: Square, other: Square| Square {
                x: one.x - i32::from(other.x < one.x),
                y: one.y - i32::from(other.y < one.y),
            };
            let (first, last) = (facing(from, to), facing(to, from));
            !(is_wall(first) || is_wall(last) || follow(first, last, (across, down), 2 * (down - across), is_wall))
        }
    }
}

/// `lean` is below 0 while the line next crosses a column's edge, and above 0 while it next crosses a row's.
#[inline(always)]
fn follow<T: Copy + Default + Ord>(
    mut here: Square,
    end: Square,
    (across, down): (i32, i32),
    mut lean: i32,
    weigh: impl Fn(Square) -> T,
) -> T {
    let (step_x, step_y, mut worst) = ((end.x - here.x).signum(), (end.y - here.y).signum(), T::default());
    while here != end {
        let (beside, below) = (Square { x: here.x + step_x, ..here }, Square { y: here.y + step_y, ..here });
        (here, lean) = match lean {
            ..0 => (beside, lean + 2 * down),
            1.. => (below, lean - 2 * across),
            0 => {
                worst = worst.max(weigh(beside).min(weigh(below)));
                (Square { x: beside.x, y: below.y }, 2 * (down - across))
            }
        };
        if here != end {
            worst = worst.max(weigh(here));
        }
    }
    worst
}
