//! The ground of a fight: its size, walls, heights and terrain, and the lines across it.

use std::sync::{
    OnceLock,
    atomic::{AtomicU8, Ordering::Relaxed},
};

use super::{
    Space,
    lines::{joins_corners, worst_between},
    vantage::Vantage,
};
use crate::{
    rules::{Cover, Obscured},
    scenario::{Battle, Map, Spot, Square, Terrain},
};

/// The most squares of a map whose lines are remembered.
const SMALL: usize = 1_024;
/// The squares of air under an open sky.
const SKY: i32 = 400;

/// Ground that never changes. Beyond its edge there is wall.
#[derive(Debug, Default)]
pub struct Board {
    pub width: i32,
    pub height: i32,
    /// The level that nobody's space reaches.
    pub ceiling: i32,
    /// Walls or heights may stand in the way of a line.
    pub has_walls: bool,
    pub has_difficult: bool,
    pub has_heights: bool,
    pub has_hazards: bool,
    pub has_obstacles: bool,
    pub has_water: bool,
    pub has_fog: bool,
    pub is_underwater: bool,
    /// For each span, whether there is a gap that only one of the next smaller fits.
    narrows: [bool; 5],
    map: Option<Map>,
    /// The level of each square's floor, if they differ.
    floors: Vec<i32>,
    /// A map's squares, row by row. Open ground has none.
    pub(super) terrain: Vec<Terrain>,
    /// For each row of a map, a bit for each wall, and for each difficult square.
    pub(super) rows: Vec<(u128, u128)>,
    /// How many walls lie above and to the left of each corner between squares.
    walls_before: Vec<u16>,
    /// For each square of a small map, once it has been asked for.
    vantages: Vec<OnceLock<Vantage>>,
    /// For each pair of squares of a small map, 1 more than the degree of cover that corners give, or 0 until it is known.
    corners: Vec<AtomicU8>,
}

impl Board {
    pub fn open(battle: &Battle, width: i32, height: i32) -> Self {
        Self {
            width,
            height,
            ceiling: battle.ceiling.unwrap_or(SKY),
            is_underwater: battle.underwater,
            ..Self::default()
        }
    }

    pub fn of(battle: &Battle, map: &Map) -> Self {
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
        let has = |is_it: fn(&Spot) -> bool| map.legend.iter().any(is_it);
        let has_heights = has(|spot| spot.level != 0);
        let floors = map.squares().filter(|_| has_heights).map(|square| map.spot(square).map_or(0, |spot| spot.level));
        let remembered = if map.terrain.len() <= SMALL { map.terrain.len() } else { 0 };
        let mut board = Self {
            has_walls: has_heights || map.terrain.contains(&Terrain::Wall),
            has_heights,
            has_hazards: has(|spot| spot.hazard.is_some()),
            has_obstacles: has(|spot| spot.cover.is_some()),
            has_water: has(|spot| spot.water),
            has_fog: has(|spot| spot.obscured == Some(Obscured::Heavily)),
            map: Some(map.clone()),
            floors: floors.collect(),
            has_difficult: map.terrain.contains(&Terrain::Difficult),
            terrain: map.terrain.clone(),
            rows,
            walls_before,
            vantages: (0..remembered).map(|_| OnceLock::new()).collect(),
            corners: (0..remembered.pow(2)).map(|_| AtomicU8::new(0)).collect(),
            ..Self::open(battle, map.width, map.height)
        };
        for span in (2..5).filter(|_| map.terrain.contains(&Terrain::Wall)) {
            let mut smaller = map.squares().map(|corner| Space { corner, span: span - 1, level: 0 });
            board.narrows[span as usize] = smaller.any(|space| board.is_open(space) && board.is_narrow(space, span));
        }
        board
    }

    #[inline(always)]
    pub fn contains(&self, Space { corner: Square { x, y }, span, .. }: Space) -> bool {
        (x | y | (self.width - span - x) | (self.height - span - y)) >= 0
    }

    /// The place of a square that is on the board.
    #[inline(always)]
    pub fn index(&self, Square { x, y }: Square) -> usize {
        (y * self.width + x) as usize
    }

    /// What the map's legend says of a square.
    #[inline]
    pub fn spot(&self, square: Square) -> Option<&Spot> {
        self.map.as_ref()?.spot(square)
    }

    /// The level of the highest ground under a space.
    #[inline(always)]
    pub fn floor(&self, space: Space) -> i32 {
        if self.has_heights { self.highest_ground(space) } else { 0 }
    }

    #[inline(never)]
    fn highest_ground(&self, space: Space) -> i32 {
        let ground = space.squares().filter(|&square| !self.is_wall(square));
        ground.map(|square| self.floors[self.index(square)]).max().unwrap_or(0)
    }

    /// A space brought to rest on the ground under it.
    #[inline]
    pub fn grounded(&self, space: Space) -> Space {
        space.at_level(self.floor(space))
    }

    #[inline]
    pub fn is_grounded(&self, space: Space) -> bool {
        space.level == self.floor(space)
    }

    /// Whether all of the ground under a space is deep water.
    #[inline]
    pub fn is_water(&self, space: Space) -> bool {
        self.has_water && !space.any_square(|square| self.spot(square).is_none_or(|spot| !spot.water))
    }

    #[inline]
    fn is_wall(&self, square: Square) -> bool {
        !self.contains(square.into()) || self.terrain[self.index(square)] == Terrain::Wall
    }

    /// Whether a space lies in a gap that is too narrow for a creature of a larger `span`.
    pub fn is_narrow(&self, space: Space, span: i32) -> bool {
        !space.each_enclosing(span).any(|whole| self.is_open(whole))
    }

    #[inline]
    pub fn has_narrows(&self, span: i32) -> bool {
        self.narrows[span as usize]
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
    pub(super) fn finds_a_line(&self, one: Space, other: Space) -> bool {
        // Most lines are clear from corner to corner, and most that are not are between two single squares.
        match self.steps_between(one.corner, other.corner).filter(|_| !self.has_heights) {
            Some(0) => true,
            Some(_) if one.span + other.span == 2 => false,
            _ => self.searches_for_a_line(one, other),
        }
    }

    #[inline(never)]
    fn searches_for_a_line(&self, one: Space, other: Space) -> bool {
        if !self.is_small() && self.contains(one) && self.is_walled_off((one.corner, one.last_square()), other) {
            return false;
        }
        let is_inside = |square: Square| self.contains(square.into());
        let is_clear = |from, to| {
            self.steps_between(from, to).map_or_else(|| self.is_clear(from, to), |steps| steps == 0)
                && (!self.has_heights || self.clears_the_ground(from, to, one.top() + 1, other.top() + 1))
        };
        one.any_square(|from| is_inside(from) && other.any_square(|to| is_inside(to) && is_clear(from, to)))
    }

    /// Whether it remembers its lines.
    #[inline(always)]
    pub fn is_small(&self) -> bool {
        !self.vantages.is_empty()
    }

    #[inline(always)]
    pub(super) fn vantage(&self, square: Square) -> Option<&Vantage> {
        let kept = self.vantages.get(self.index(square)).filter(|_| self.contains(square.into()))?;
        Some(kept.get_or_init(|| Vantage::of(self, square)))
    }

    #[inline(always)]
    fn steps_between(&self, from: Square, to: Square) -> Option<i32> {
        Some(self.vantage(to).filter(|_| self.contains(from.into()))?.steps_from(self.index(from)))
    }

    /// No fewer steps than this could bring a line from one space to another.
    #[inline]
    pub fn steps_to_a_line(&self, from: Space, to: Space) -> i32 {
        if self.has_walls && from.span + to.span == 2 {
            self.steps_between(from.corner, to.corner).unwrap_or(0)
        } else {
            0
        }
    }

    /// Follows the line from middle to middle. It may graze one wall's corner, but not slip between two.
    #[inline(never)]
    pub(super) fn is_clear(&self, from: Square, to: Square) -> bool {
        !self.has_walls_around(from.into(), to.into())
            || !(self.is_wall(to) || worst_between(from, to, |square| self.is_wall(square)))
    }

    /// Whether the line from one height over a square to another passes over all the ground between.
    pub fn clears_the_ground(&self, from: Square, to: Square, start: i32, end: i32) -> bool {
        let steps = |to: Square| Space::from(from).steps_to(to.into());
        let (length, rise) = (steps(to), end - start);
        !worst_between(from, to, |square| {
            self.floors[self.index(square)] * length > start * length + rise * steps(square)
        })
    }

    /// The cover that the corners of walls give a square, seen from the best corner of another. One or two of its own
    /// corners out of view are Half Cover, and more are Three-Quarters.
    #[inline]
    pub fn cover_of_corners(&self, from: Square, to: Square) -> Option<Cover> {
        let kept = self.corners.get(self.index(from) * self.terrain.len() + self.index(to));
        let degree = kept.and_then(|kept| kept.load(Relaxed).checked_sub(1)).unwrap_or_else(|| {
            let degree = self.degree_of_cover(from, to);
            kept.inspect(|kept| kept.store(degree + 1, Relaxed));
            degree
        });
        [None, Some(Cover::Half), Some(Cover::ThreeQuarters)][usize::from(degree)]
    }

    #[inline(never)]
    fn degree_of_cover(&self, from: Square, to: Square) -> u8 {
        if !self.has_walls || !self.has_walls_around(from.into(), to.into()) {
            return 0;
        }
        let corners = |Square { x, y }| [(x, y), (x + 1, y + 1), (x + 1, y), (x, y + 1)].map(|(x, y)| Square { x, y });
        let is_wall = |square| self.is_wall(square);
        corners(from).into_iter().fold(2, |least: u8, eye| {
            // Only so many as would make it no better are worth finding.
            let hidden = corners(to).into_iter().filter(|&corner| !joins_corners(eye, corner, is_wall));
            hidden.take(usize::from(2 * least).saturating_sub(1)).count().div_ceil(2) as u8
        })
    }
}
