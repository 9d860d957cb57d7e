//! The ground of a fight: its size, walls and difficult terrain, and the lines across it.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::Space;
use crate::scenario::{Map, Square, Terrain};

/// The most squares of a map whose lines are remembered.
const SMALL: usize = 1_024;

/// Ground that never changes. Beyond its edge there is wall.
#[derive(Debug, Default)]
pub struct Board {
    pub width: i32,
    pub height: i32,
    pub has_walls: bool,
    pub has_difficult: bool,
    /// A map's squares, row by row. Open ground has none.
    pub(super) terrain: Vec<Terrain>,
    /// For each row of a map, a bit for each wall, and for each difficult square.
    pub(super) rows: Vec<(u128, u128)>,
    /// How many walls lie above and to the left of each corner between squares.
    walls_before: Vec<u16>,
    /// For each pair of squares of a small map, 0 until it is known, and then 1 more than whether it has a line.
    lines: Vec<AtomicU8>,
}

impl Board {
    pub fn open(width: i32, height: i32) -> Self {
        Self { width, height, ..Self::default() }
    }

    pub fn of(map: &Map) -> Self {
        let width = map.width as usize;
        let bits =
            |row: &[Terrain], kind| row.iter().rev().fold(0, |bits, &square| bits << 1 | u128::from(square == kind));
        let rows: Vec<_> =
            map.terrain.chunks(width).map(|row| (bits(row, Terrain::Wall), bits(row, Terrain::Difficult))).collect();
        let mut walls_before = vec![0; width + 1];
        for (y, (walls, _)) in rows.iter().enumerate() {
            for x in 0..=width {
                walls_before.push(walls_before[y * (width + 1) + x] + (walls & ((1 << x) - 1)).count_ones() as u16);
            }
        }
        Self {
            width: map.width,
            height: map.height,
            has_walls: map.terrain.contains(&Terrain::Wall),
            has_difficult: map.terrain.contains(&Terrain::Difficult),
            terrain: map.terrain.clone(),
            rows,
            walls_before,
            lines: (0..if map.terrain.len() <= SMALL { map.terrain.len().pow(2) } else { 0 })
                .map(|_| AtomicU8::new(0))
                .collect(),
        }
    }

    #[inline(always)]
    pub fn contains(&self, Space { corner: Square { x, y }, span }: Space) -> bool {
        (x | y | (self.width - span - x) | (self.height - span - y)) >= 0
    }

    /// The place of a square that is on the board.
    #[inline(always)]
    pub fn index(&self, Square { x, y }: Square) -> usize {
        (y * self.width + x) as usize
    }

    /// Whether a space is on the board and has no wall in it.
    #[inline]
    pub fn is_open(&self, space: Space) -> bool {
        self.contains(space) && !(self.has_walls && self.has_walls_around(space, space))
    }

    /// Whether a step would cross the corner of a wall.
    #[inline]
    pub fn cuts_corner(&self, from: Space, to: Space) -> bool {
        self.has_walls && self.has_walls_around(from, to)
    }

    /// Whether the least rectangle that holds two spaces holds a wall too.
    #[inline]
    fn has_walls_around(&self, one: Space, other: Space) -> bool {
        let (left, right) =
            (one.corner.x.min(other.corner.x), (one.corner.x + one.span).max(other.corner.x + other.span));
        let (top, bottom) =
            (one.corner.y.min(other.corner.y), (one.corner.y + one.span).max(other.corner.y + other.span));
        let before = |x: i32, y: i32| self.walls_before[(y * (self.width + 1) + x) as usize];
        before(right, bottom) + before(left, top) != before(left, bottom) + before(right, top)
    }

    /// Whether one straight wall runs right across between a rectangle, given by two corners, and a space. Then no line
    /// joins them.
    #[inline]
    pub fn is_walled_off(&self, (first, last): (Square, Square), space: Space) -> bool {
        let (other_first, other_last) = (space.corner, space.last_square());
        if !self.has_walls || !self.contains(space) {
            return false;
        }
        let run = |from: i32, to: i32| if from < to { u128::MAX >> (128 - (to - from)) << from } else { 0 };
        let rows = |from: i32, to: i32| {
            self.rows.get(from as usize..to as usize).unwrap_or_default().iter().map(|&(walls, _)| walls)
        };
        let between = run(last.x.min(other_last.x) + 1, first.x.max(other_first.x));
        let across = run(first.x.min(other_first.x), last.x.max(other_last.x) + 1);
        let still_wall = |so_far: u128, walls: u128| Some(so_far & walls).filter(|&left| left != 0);
        rows(first.y.min(other_first.y), last.y.max(other_last.y) + 1).try_fold(between, still_wall).is_some()
            || rows(last.y.min(other_last.y) + 1, first.y.max(other_first.y)).any(|walls| walls & across == across)
    }

    /// Whether any square of one space has a clear line to any square of the other.
    #[inline(always)]
    pub fn has_line(&self, one: Space, other: Space) -> bool {
        !self.has_walls || self.finds_a_line(one, other)
    }

    #[inline(never)]
    fn finds_a_line(&self, one: Space, other: Space) -> bool {
        if self.lines.is_empty() && self.contains(one) && self.is_walled_off((one.corner, one.last_square()), other) {
            return false;
        }
        let is_inside = |square: Square| self.contains(square.into());
        one.any_square(|from| is_inside(from) && other.any_square(|to| is_inside(to) && self.recall_line(from, to)))
    }

    #[inline(always)]
    fn recall_line(&self, from: Square, to: Square) -> bool {
        let kept = self.lines.get(self.index(from) * self.terrain.len() + self.index(to));
        if let Some(known @ 1..) = kept.map(|kept| kept.load(Relaxed)) {
            return known == 2;
        }
        let is_clear = !self.has_walls_around(from.into(), to.into()) || self.is_clear(from, to);
        kept.inspect(|kept| kept.store(1 + u8::from(is_clear), Relaxed));
        is_clear
    }

    /// Follows the line from middle to middle. It may graze one wall's corner, but not slip between two.
    #[inline(never)]
    fn is_clear(&self, from: Square, to: Square) -> bool {
        let is_wall = |index: i32| self.terrain[index as usize] == Terrain::Wall;
        let (across, down) = ((to.x - from.x).abs(), (to.y - from.y).abs());
        let (step_x, step_y) = ((to.x - from.x).signum(), (to.y - from.y).signum() * self.width);
        let (mut here, end, mut lean) = (self.index(from) as i32, self.index(to) as i32, down - across);
        while here != end {
            (here, lean) = match lean {
                ..0 => (here + step_x, lean + 2 * down),
                1.. => (here + step_y, lean - 2 * across),
                0 if is_wall(here + step_x) && is_wall(here + step_y) => return false,
                0 => (here + step_x + step_y, 2 * (down - across)),
            };
            if is_wall(here) {
                return false;
            }
        }
        true
    }
}
