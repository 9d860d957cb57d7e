//! Where an area can be put. Points are in half squares, so that both middles and corners have one.

use super::{Aim, Grid, Lanes, Space, Spaces, area::sees_from, each_bit, lanes};
use crate::scenario::{Area, Shape};

/// How many centres each way are tried around a point.
const WINDOW: usize = 2 * Spaces::COUNT;

/// A number for each column or each row of those.
type Window = [Lanes; 2];

/// An area in the hands of someone in a space.
#[derive(Clone, Copy)]
pub struct Aiming<'a> {
    pub grid: &'a Grid,
    pub area: &'a Area,
    pub from: Space,
    /// In squares. Without one, it touches its user.
    pub range: Option<i32>,
}

/// The points of the grid that a centre is among.
#[derive(Clone, Copy)]
pub enum Centring {
    Corners = 0,
    Middles = 1,
}

/// A point, and a level.
pub type Point = (i32, i32, i32);

impl Aiming<'_> {
    /// The middle of some spaces. A placed area rests at their feet, and any other points at their nearest levels.
    #[inline(always)]
    pub fn middle_of(&self, spaces: impl Iterator<Item = Space>) -> Point {
        let ((x, y), mut count, mut sum) = (self.from.centre(), 0, (0, 0, 0));
        for space in spaces {
            let level =
                if self.area.is_placed() { space.level } else { self.from.level.clamp(space.level, space.top()) };
            (count, sum) = (count + 1, (sum.0 + space.centre().0 - x, sum.1 + space.centre().1 - y, sum.2 + level));
        }
        (x + sum.0 / count.max(1), y + sum.1 / count.max(1), sum.2 / count.max(1))
    }

    /// The aim at a point, or as near to it as can be. `beyond`, a placed area has the point at its near edge.
    pub fn toward(&self, (x, y, level): Point, beyond: bool) -> Option<Aim> {
        let &Self { grid, area, from, range } = self;
        match area.shape {
            Shape::Emanation => return Some(Aim::around(from)),
            Shape::Cone | Shape::Line { .. } => return Some(Aim { from, at: (x, y), level, is_remote: false }),
            Shape::Sphere | Shape::Cube | Shape::Wall => {}
        }
        let (origin, farthest) = (from.centre(), self.farthest());
        let (dx, dy) = (x - origin.0, y - origin.1);
        let longer = dx.abs().max(dy.abs()).max(1);
        let more = || (self.radius() - 1) as f32 * longer as f32 / (dx as f32).hypot(dy as f32).max(1.0);
        let distance = range.map_or(farthest, |_| (longer + if beyond { more() as i32 } else { 0 }).min(farthest));
        // A cube lies on the grid's lines, so its middle is a square's if its side is odd and a corner if not.
        let snap = |origin: i32, delta: i32| {
            let at = origin + (i64::from(delta) * i64::from(distance) / i64::from(longer)) as i32;
            let is_off = area.shape == Shape::Cube && (at - area.size) % 2 != 0;
            at + i32::from(is_off) * if delta == 0 { grid.lean().1 } else { -delta.signum() }
        };
        self.put_at((snap(origin.0, dx), snap(origin.1, dy)), self.level_near(level))
    }

    /// Whether it can be put anywhere within its range, and so has [best centres](Self::best_centre).
    pub fn is_free(&self) -> bool {
        self.range.is_some() && matches!(self.area.shape, Shape::Sphere | Shape::Cube)
    }

    /// Whether the centres that are tried around a point include those on a space.
    pub fn is_around((x, y, _): Point, space: Space) -> bool {
        (space.centre().0 - x).abs().max((space.centre().1 - y).abs()) < WINDOW as i32
    }

    /// The kinds of centre that it can have.
    pub fn centrings(&self) -> &'static [Centring] {
        match self.area.shape {
            Shape::Cube if self.area.size % 2 == 0 => &[Centring::Corners],
            Shape::Cube => &[Centring::Middles],
            _ => &[Centring::Corners, Centring::Middles],
        }
    }

    /// Of the centres around a point, one at which the weights of the spaces that it covers come to most. It minds
    /// no wall.
    #[inline(never)]
    pub fn best_centre(&self, (x, y, level): Point, centring: Centring, spaces: &[(Space, i16)]) -> Option<Aim> {
        let (area, level, (lean_x, lean_y)) = (self.area, self.level_near(level), self.grid.lean());
        let (columns, rows) = (Axis::around(x, centring, lean_x), Axis::around(y, centring, lean_y));
        let (origin, board) = (self.from.centre(), &self.grid.board);
        let open_columns = columns.within(origin.0, self.farthest(), board.width);
        let open_rows = bits_of(rows.within(origin.1, self.farthest(), board.height));
        let (mut sums, mut used_rows) = ([[Lanes::ZERO; 2]; WINDOW], 0);
        for &(space, weight) in spaces {
            let (across, down) =
                (columns.apart_from(space.corner.x, space.span), rows.apart_from(space.corner.y, space.span));
            let (across, spare) = covering(area, level, space, across, down);
            let weights = open_columns.map(|is_open| is_open & Lanes::splat(weight));
            let its_rows = open_rows & bits_of(spare.map(|spare| spare.simd_gt(Lanes::splat(-1))));
            for row in each_bit(its_rows).map(|row| row % WINDOW) {
                let spare = Lanes::splat(spare[row / Spaces::COUNT].as_array()[row % Spaces::COUNT]);
                sums[row] = [0, 1].map(|half| sums[row][half] + (!across[half].simd_gt(spare) & weights[half]));
            }
            used_rows |= if weight > 0 { its_rows } else { 0 };
        }
        let used = || each_bit(used_rows).map(|row| (row, sums[row % WINDOW]));
        let most = used().fold(Lanes::ZERO, |most, (_, [left, right])| most.max(left).max(right)).reduce_max();
        let ties_in = |row: Window| bits_of(row.map(|sums| sums.simd_eq(Lanes::splat(most.max(1)))));
        // The middle one of those that tie leaves its victims the farthest to walk out of it.
        let row = middle_bit(used().fold(0, |bits, (row, sums)| bits | u64::from(ties_in(sums) != 0) << row))?;
        self.put_at((columns.at(middle_bit(ties_in(sums[row]))?), rows.at(row)), level)
    }

    #[inline]
    fn put_at(&self, at: (i32, i32), level: i32) -> Option<Aim> {
        let &Self { grid, from, range, .. } = self;
        let is_on_board = (0..=2 * grid.board.width).contains(&at.0) && (0..=2 * grid.board.height).contains(&at.1);
        let can_be_put = range.is_none() || (is_on_board && (!grid.blocks_lines || sees_from(grid, at, level, from)));
        can_be_put.then_some(Aim { from, at, level, is_remote: range.is_some() })
    }

    fn level_near(&self, level: i32) -> i32 {
        let &Self { from, range, .. } = self;
        level.clamp(from.level - range.unwrap_or(self.area.size), from.top() + range.unwrap_or(1))
    }

    /// From the middle of a placed area to its edge.
    fn radius(&self) -> i32 {
        match self.area.shape {
            Shape::Cube => self.area.size,
            Shape::Wall => 1,
            _ => 2 * self.area.size,
        }
    }

    /// How far from the middle of its user that of a placed area can be.
    fn farthest(&self) -> i32 {
        self.from.span + self.range.map_or(self.radius(), |range| 2 * range)
    }
}

/// From how far each column and each row of centres is from a space: what each column needs of a sphere or a cube, and
/// what each row has to spare. A centre covers the space if its row has enough for its column.
#[inline(always)]
fn covering(area: &Area, level: i32, space: Space, across: Window, down: Window) -> (Window, Window) {
    if area.shape == Shape::Sphere {
        let up = (2 * Space::from(space.corner).at_level(level).rise_to(space).abs()).min(FAR.into());
        let spare = lanes((4 * area.size * area.size).min(i32::from(FAR * FAR) - 1) - up * up);
        (across.map(|apart| apart * apart), down.map(|apart| spare - apart * apart))
    } else {
        let is_abreast = space.top() >= level && space.level < level + area.size;
        let half = lanes(if is_abreast { area.size.min(FAR.into()) - 1 } else { -1 });
        (across, down.map(|apart| half | apart.simd_gt(half)))
    }
}

#[inline(always)]
fn bits_of([first, second]: Window) -> u64 {
    (first.to_bitmask() | second.to_bitmask() << Spaces::COUNT).into()
}

fn middle_bit(bits: u64) -> Option<usize> {
    each_bit(bits).nth(bits.count_ones() as usize / 2)
}

/// Any farther is as good as this far, which keeps a sum of two squares within a lane.
const FAR: i16 = 127;

/// The columns or the rows of a window of centres.
struct Axis {
    first: i32,
    step: i32,
    /// How far each is from the first.
    offsets: Window,
}

impl Axis {
    /// It runs the way that the fight leans, so that ties favour no end of the field.
    #[inline(always)]
    fn around(point: i32, centring: Centring, lean: i32) -> Self {
        let (first, step) = (point + lean * (((point + centring as i32) & 1) - WINDOW as i32), 2 * lean);
        let places = [[0, 1, 2, 3, 4, 5, 6, 7], [8, 9, 10, 11, 12, 13, 14, 15]].map(Lanes::from_array);
        Self { first, step, offsets: places.map(|places| places * lanes(step)) }
    }

    fn at(&self, place: usize) -> i32 {
        self.first + place as i32 * self.step
    }

    /// A point as an offset.
    #[inline(always)]
    fn offset_of(&self, point: i32) -> Lanes {
        lanes((point - self.first).clamp(-10_000, 10_000))
    }

    /// How far each is from the middle of the nearest of so many squares.
    #[inline(always)]
    fn apart_from(&self, square: i32, span: i32) -> Window {
        let (low, high) = (self.offset_of(2 * square + 1), self.offset_of(2 * (square + span) - 1));
        // A point on a line of the grid is never at the middle of a square.
        let least = lanes(1 - (self.first & 1));
        self.offsets.map(|at| (low - at).max(at - high).max(least).min(Lanes::splat(FAR)))
    }

    /// A mask of those within a distance of a point, and on a board of so many squares.
    #[inline(always)]
    fn within(&self, point: i32, distance: i32, squares: i32) -> Window {
        let (low, high) =
            (self.offset_of((point - distance).max(0)), self.offset_of((point + distance).min(2 * squares)));
        self.offsets.map(|at| low.simd_le(at) & at.simd_le(high))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{combat::field::Board, dice::Roller, scenario::Square};

    #[test]
    fn no_centre_in_range_covers_more_than_the_best() {
        let (mut dice, mut grid, mut board) = (Roller::new(1, 0), Grid::default(), Board::default());
        (board.width, board.height) = (14, 14);
        let board = Arc::new(board);
        let mut roll = |sides| i32::from(dice.die(sides));
        for (turning, shape) in [Shape::Sphere, Shape::Cube].repeat(40).into_iter().enumerate() {
            grid.reset(&board, 0, turning / 2 % 8);
            let area = Area { shape, ..Area::around(roll(4)) };
            let mut any = || Space { corner: Square { x: roll(11), y: roll(11) }, span: roll(2), level: roll(2) - 1 };
            let (from, spaces) = (any(), [3, 5, 2, 7, -6, -6].map(|weight| (any(), weight)));
            let aiming = Aiming { grid: &grid, area: &area, from, range: Some(6) };
            let sum = |aim: Aim| {
                spaces.iter().filter(|each| aim.covers(&grid, &area, each.0)).map(|each| each.1).sum::<i16>()
            };
            for &centring in aiming.centrings() {
                let is_in_range = |at: i32, origin: i32| (at - origin).abs() <= from.span + 2 * 6;
                let along = |origin| (centring as i32..=28).step_by(2).filter(move |&at| is_in_range(at, origin));
                let all = along(from.centre().0).flat_map(|x| along(from.centre().1).map(move |y| (x, y)));
                let most = all.map(|at| sum(Aim { from, at, level: 0, is_remote: true })).fold(0, i16::max);
                assert_eq!(
                    aiming.best_centre((14, 14, 0), centring, &spaces).map_or(0, sum),
                    most,
                    "{area:?} {spaces:?}"
                );
            }
        }
    }
}
