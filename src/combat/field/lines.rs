//! The squares that a straight line crosses.

use crate::scenario::Square;

/// The most that `weigh` says of any square between the middles of two. Where the line passes through a corner, the
/// lesser of the two squares that it grazes counts.
#[inline]
pub fn worst_between<T: Copy + Default + Ord>(from: Square, to: Square, weigh: impl Fn(Square) -> T) -> T {
    let (across, down) = ((to.x - from.x).abs(), (to.y - from.y).abs());
    follow_squares(from, to, (across, down), down - across, weigh)
}

/// Whether something `holds` on the same line, with each square known by its place in rows of this `width`.
#[inline(always)]
pub fn any_between(from: Square, to: Square, width: i32, holds: impl Fn(usize) -> bool) -> bool {
    let (dx, dy, place) = (to.x - from.x, to.y - from.y, |square: Square| square.y * width + square.x);
    let (step_x, step_y) = (dx.signum(), dy.signum() * width);
    let steps = (|here| here + step_x, |here| here + step_y);
    follow(
        (place(from), place(to)),
        steps,
        (dx.abs(), dy.abs()),
        dy.abs() - dx.abs(),
        |here: i32| holds(here as usize),
        |worst| worst,
    )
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
            !(is_wall(first)
                || is_wall(last)
                || follow_squares(first, last, (across, down), 2 * (down - across), is_wall))
        }
    }
}

#[inline(always)]
fn follow_squares<T: Copy + Default + Ord>(
    from: Square,
    to: Square,
    slope: (i32, i32),
    lean: i32,
    weigh: impl Fn(Square) -> T,
) -> T {
    let (step_x, step_y) = ((to.x - from.x).signum(), (to.y - from.y).signum());
    let steps =
        (|here: Square| Square { x: here.x + step_x, ..here }, |here: Square| Square { y: here.y + step_y, ..here });
    follow((from, to), steps, slope, lean, weigh, |_| false)
}

/// `lean` is below 0 while the line next crosses a column's edge, and above 0 while it next crosses a row's.
#[inline(always)]
fn follow<S: Copy + Eq, T: Copy + Default + Ord>(
    (mut here, end): (S, S),
    (beside, below): (impl Fn(S) -> S, impl Fn(S) -> S),
    (across, down): (i32, i32),
    mut lean: i32,
    weigh: impl Fn(S) -> T,
    is_the_most: impl Fn(T) -> bool,
) -> T {
    let mut worst = T::default();
    while here != end && !is_the_most(worst) {
        (here, lean) = match lean {
            ..0 => (beside(here), lean + 2 * down),
            1.. => (below(here), lean - 2 * across),
            0 => {
                if let grazed = weigh(beside(here))
                    && grazed > worst
                {
                    worst = worst.max(grazed.min(weigh(below(here))));
                }
                (beside(below(here)), 2 * (down - across))
            }
        };
        if here != end {
            worst = worst.max(weigh(here));
        }
    }
    worst
}
