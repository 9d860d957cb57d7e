//! What an area covers. Points are in half squares, so that both middles and corners have one.

use wide::f32x8;

use super::{Board, Flood, Grid, Obstacle, Space, SpaceList, Spaces, each_bit, floats, lanes};
use crate::scenario::{Area, Shape, Square};

/// In squares, for one that has no `height`.
const WALL_HEIGHT: i32 = 4;

/// Where an area comes from, and the point that it is centred on or pointed at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Aim {
    pub(crate) from: Space,
    pub(super) at: (i32, i32),
    pub(super) level: i32,
    /// It is put down at a range, and so spreads from that point rather than from its user.
    pub(super) is_remote: bool,
}

fn square_at((x, y): (i32, i32), level: i32) -> Space {
    Space::from(Square { x: x.div_euclid(2), y: y.div_euclid(2) }).at_level(level)
}

/// Whether a point, from any open square that touches it, has a line to a space.
pub(super) fn sees_from(grid: &Grid, (x, y): (i32, i32), level: i32, space: Space) -> bool {
    let touching = [(x, y), (x - 1, y), (x, y - 1), (x - 1, y - 1)].map(|point| square_at(point, level));
    let is_new = |index: usize| (index & 1 == 0 || x % 2 == 0) && (index & 2 == 0 || y % 2 == 0);
    (0..4).any(|index| {
        is_new(index) && !grid.cell(touching[index].corner).is_wall() && grid.has_line(touching[index], space)
    })
}

impl Aim {
    /// All around a space.
    pub(crate) fn around(from: Space) -> Self {
        Self { from, at: from.centre(), level: from.level, is_remote: false }
    }

    /// Where it spreads from.
    pub(crate) fn origin(&self) -> Space {
        if self.is_remote { square_at(self.at, self.level) } else { self.from }
    }

    /// The same, so many squares farther from where it came from.
    pub(crate) fn drifted(self, squares: i32) -> Self {
        let (x, y) = self.direction();
        let along =
            |delta: i64| 2 * (delta as f32 * squares as f32 / x.abs().max(y.abs()).max(1) as f32).round() as i32;
        Self { at: (self.at.0 + along(x), self.at.1 + along(y)), ..self }
    }

    /// The squares of the board that it covers at any height.
    pub(crate) fn squares(&self, grid: &Grid, area: &Area) -> Vec<Square> {
        let (board, mut squares) = (&grid.board, Vec::new());
        let whole = Space { corner: Square::default(), span: board.width.max(board.height), level: 0 };
        self.each_run(board, area, 1, whole, |first, among| {
            let at = |level| move |lane: usize| first.shifted((lane as i32, 0)).at_level(level);
            let mut covered =
                self.catches_of_eight(grid, area, &Spaces::row_from(at(self.level)(0)), at(self.level), among);
            if board.has_heights || self.level != 0 {
                covered |= each_bit(among)
                    .filter(|&lane| self.covers(grid, area, board.grounded(at(0)(lane))))
                    .fold(0, |bits, lane| bits | 1 << lane);
            }
            each_bit(covered)
                .map(|lane| at(0)(lane).corner)
                .filter(|&square| !grid.cell(square).is_wall())
                .for_each(|square| squares.push(square));
        });
        squares
    }

    /// Makes it an obstacle in a flood.
    pub(crate) fn mark(&self, grid: &Grid, area: &Area, flood: &mut Flood, obstacle: Obstacle) {
        if area.shape == Shape::Emanation && !grid.blocks_lines && self.level == 0 {
            return flood.add(self.from, area.size, obstacle);
        }
        self.each_run(&grid.board, area, flood.span(), flood.window(), |first, among| {
            let covered = self.catches_of_eight(
                grid,
                area,
                &Spaces::row_from(first),
                |lane| first.shifted((lane as i32, 0)),
                among,
            );
            flood.add_corners(first.corner, covered, obstacle);
        });
    }

    /// Visits the spaces that it might cover and whose corners are in a `window`, up to eight of a row at a time: the
    /// first, and a bit for each.
    #[inline(always)]
    fn each_run(&self, board: &Board, area: &Area, span: i32, window: Space, mut visit: impl FnMut(Space, u64)) {
        let around = self.middle(area).grown(self.extent(area));
        let (first, last, end) = (around.corner, around.last_square(), window.last_square());
        let (left, right) =
            ((first.x + 1 - span).max(window.corner.x).max(0), last.x.min(end.x).min(board.width - span));
        for y in (first.y + 1 - span).max(window.corner.y).max(0)..=last.y.min(end.y).min(board.height - span) {
            for x in (left..right + 1).step_by(Spaces::COUNT) {
                visit(Space { corner: Square { x, y }, span, level: 0 }, (1 << (right + 1 - x).min(8)) - 1);
            }
        }
    }

    /// How many squares from its [middle](Self::middle) it could cover.
    #[inline(always)]
    fn extent(&self, area: &Area) -> i32 {
        if area.shape == Shape::Cube { (area.size + 1) / 2 } else { area.size }
    }

    /// A space that all of the area is within `size + 1` squares of.
    #[inline(always)]
    pub(crate) fn middle(&self, area: &Area) -> Space {
        if area.is_placed() { square_at(self.at, self.level) } else { self.from }
    }

    /// Whether any of it could be in the least rectangle that holds two spaces.
    #[inline]
    pub(crate) fn could_lie_between(&self, area: &Area, one: Space, other: Space) -> bool {
        let around = self.middle(area).grown(self.extent(area));
        let ((x, y), (other_x, other_y)) = (around.offset(one), around.offset(other));
        x.signum() * other_x.signum() <= 0 && y.signum() * other_y.signum() <= 0
    }

    #[inline(always)]
    pub(crate) fn covers(&self, grid: &Grid, area: &Area, space: Space) -> bool {
        #[inline(never)]
        fn look(aim: &Aim, grid: &Grid, area: &Area, space: Space) -> bool {
            aim.catches_of_eight(grid, area, &space.into(), |_| space, 1) != 0
        }
        self.middle(area).gap_on_the_ground(space) <= self.extent(area) && look(self, grid, area, space)
    }

    /// Which of the spaces with a bit in `among` it covers.
    #[inline(never)]
    pub(crate) fn catches(&self, grid: &Grid, area: &Area, spaces: &SpaceList, among: u64) -> u64 {
        spaces.bits_of(
            among,
            #[inline(always)]
            |first, eight, among| self.catches_of_eight(grid, area, eight, |lane| spaces[first + lane], among),
        )
    }

    /// Which of eight spaces with a bit in `among` have the middle of a square inside, and no wall before them.
    #[inline(always)]
    fn catches_of_eight(
        &self,
        grid: &Grid,
        area: &Area,
        spaces: &Spaces,
        each: impl Fn(usize) -> Space,
        among: u64,
    ) -> u64 {
        let could_catch = match area.shape {
            Shape::Sphere => {
                let [x, y, z] = spaces.apart_from(self.at, self.level).map(floats);
                (x * x + y * y + z * z).simd_le(f32x8::splat((2.0 * area.size as f32).powi(2))).to_bitmask()
            }
            Shape::Cube => {
                let [x, y, _] = spaces.apart_from(self.at, self.level);
                (x.max(y).simd_lt(lanes(area.size)) & spaces.meets_levels(self.level, self.level + area.size - 1))
                    .to_bitmask()
            }
            Shape::Wall => u32::MAX,
            Shape::Emanation | Shape::Cone | Shape::Line { .. } => spaces.within(self.from, area.size),
        };
        let is_settled = !grid.blocks_lines && matches!(area.shape, Shape::Sphere | Shape::Cube | Shape::Emanation);
        match among & u64::from(could_catch) {
            near if is_settled => near,
            near => each_bit(near)
                .fold(0, |bits, lane| bits | u64::from(self.catches_one_near(grid, area, each(lane))) << lane),
        }
    }

    #[inline(never)]
    fn catches_one_near(&self, grid: &Grid, area: &Area, space: Space) -> bool {
        let is_inside = match area.shape {
            Shape::Sphere | Shape::Cube | Shape::Emanation => true,
            Shape::Wall => {
                let ((x, y), middle) = (self.direction(), square_at(self.at, self.level));
                let is_inside = |square: Square| {
                    let (dx, dy) = ((square.x - middle.corner.x).abs(), (square.y - middle.corner.y).abs());
                    if x.abs() >= y.abs() { dx == 0 && dy <= area.size } else { dy == 0 && dx <= area.size }
                };
                space.any_square(is_inside) && middle.rise_to(space).abs() < area.height.unwrap_or(WALL_HEIGHT)
            }
            Shape::Cone => self.sweeps(space, |along, aside| 2 * aside <= along),
            Shape::Line { width } => {
                let ((x, y), z) = (self.direction(), self.climb());
                let widest = (f64::from(width) * ((x * x + y * y + z * z) as f64).sqrt()) as i64;
                self.sweeps(space, |_, aside| aside <= widest)
            }
        };
        is_inside
            && (!grid.blocks_lines
                || if self.is_remote {
                    sees_from(grid, self.at, self.level, space)
                } else {
                    grid.has_line(self.from, space)
                })
    }

    #[inline]
    fn direction(&self) -> (i64, i64) {
        ((self.at.0 - self.from.centre().0).into(), (self.at.1 - self.from.centre().1).into())
    }

    /// The upward part of its direction.
    #[inline]
    fn climb(&self) -> i64 {
        2 * i64::from(self.from.rise_to(square_at(self.at, self.level)))
    }

    /// Whether a square of a space lies ahead and `is_inside`, given how far along and aside it is. Both are scaled by
    /// the length of the direction.
    #[inline(always)]
    fn sweeps(&self, space: Space, is_inside: impl Fn(i64, i64) -> bool) -> bool {
        let (origin, toward) = (self.from.centre(), self.direction());
        let (climb, z) = (self.climb(), 2 * i64::from(self.from.rise_to(space)));
        space.any_square(|square| {
            let (x, y) = (i64::from(2 * square.x + 1 - origin.0), i64::from(2 * square.y + 1 - origin.1));
            let (along, mut aside) = (toward.0 * x + toward.1 * y + climb * z, (toward.0 * y - toward.1 * x).abs());
            if climb | z != 0 {
                aside = (aside.pow(2) + (toward.1 * z - climb * y).pow(2) + (climb * x - toward.0 * z).pow(2)).isqrt();
            }
            along > 0 && is_inside(along, aside)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::dice::Roller;

    /// Whether the middle of any square of a space, at any of its levels, is in a sphere or a cube.
    fn has_a_square_inside(aim: &Aim, area: &Area, space: Space) -> bool {
        let is_inside = |square: Square, level: i32| {
            let (x, y, z) = (2 * square.x + 1 - aim.at.0, 2 * square.y + 1 - aim.at.1, level - aim.level);
            match area.shape {
                Shape::Sphere => x * x + y * y + 4 * z * z <= 4 * area.size * area.size,
                _ => x.abs().max(y.abs()) < area.size && (0..area.size).contains(&z),
            }
        };
        space.squares().any(|square| (space.level..=space.top()).any(|level| is_inside(square, level)))
    }

    #[test]
    fn spheres_and_cubes_cover_the_squares_whose_middles_are_inside() {
        let (mut dice, mut grid, mut board) = (Roller::new(1, 0), Grid::default(), Board::default());
        (board.width, board.height) = (24, 24);
        grid.reset(&Arc::new(board), 0, 0);
        let mut roll = |sides| i32::from(dice.die(sides));
        for shape in [Shape::Sphere, Shape::Cube].repeat(60) {
            let size = roll(7);
            let area = Area { shape, ..Area::around(size) };
            // A cube lies on the grid's lines.
            let mut along = || 2 * (6 + roll(10)) + if shape == Shape::Cube { size % 2 } else { roll(2) };
            let aim = Aim { at: (along(), along()), level: roll(2) - 1, ..Aim::default() };
            let (mut spaces, mut expected) = (SpaceList::default(), 0);
            for index in 0..40 {
                let space = Space { corner: Square { x: roll(20), y: roll(20) }, span: roll(3), level: roll(4) - 1 };
                assert_eq!(aim.covers(&grid, &area, space), has_a_square_inside(&aim, &area, space));
                expected |= u64::from(has_a_square_inside(&aim, &area, space)) << index;
                spaces.push(space);
            }
            assert_eq!(aim.catches(&grid, &area, &spaces, (1 << 40) - 1), expected);
            let all = Space { corner: Square::default(), span: 24, level: 0 }.squares();
            let inside =
                all.filter(|&square| has_a_square_inside(&aim, &area, Space::from(square).at_level(aim.level)));
            assert_eq!(aim.squares(&grid, &area), inside.collect::<Vec<_>>());
        }
    }
}
