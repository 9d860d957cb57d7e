//! The squares of one fight, who is on them, and an index for finding who is near.

use std::ops::Range;

use super::{Layout, area::each_bit};
use crate::scenario::{SideId, Square};

pub(super) const WALL: u32 = 1 << 31;
pub(super) const DIFFICULT: u32 = 1 << 30;
/// The rest of a cell is the roster place of its occupant, from 1.
pub(super) const OCCUPANT: u32 = DIFFICULT - 1;

/// The squares that a creature takes up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::combat) struct Space {
    pub corner: Square,
    pub span: i32,
}

impl Space {
    /// How far `other` is along each axis, with its sign: 0 where they overlap, 1 where they touch.
    #[inline(always)]
    pub fn offset(self, other: Self) -> (i32, i32) {
        let along =
            |mine: i32, theirs: i32| (theirs - mine - self.span + 1).max(0) - (mine - theirs - other.span + 1).max(0);
        (along(self.corner.x, other.corner.x), along(self.corner.y, other.corner.y))
    }

    /// A diagonal step is one square, like any other.
    #[inline(always)]
    pub fn gap(self, other: Self) -> i32 {
        let (dx, dy) = (other.corner.x - self.corner.x, other.corner.y - self.corner.y);
        ((dx.max(dy) - self.span).max(-dx.min(dy) - other.span) + 1).max(0)
    }

    /// The steps that would take it to another space of its size.
    #[inline(always)]
    pub fn steps_to(self, other: Self) -> i32 {
        (other.corner.x - self.corner.x).abs().max((other.corner.y - self.corner.y).abs())
    }

    /// The middle, in half squares.
    #[inline(always)]
    pub fn centre(self) -> (i32, i32) {
        (2 * self.corner.x + self.span, 2 * self.corner.y + self.span)
    }

    /// From middle to middle as the crow flies, for breaking ties.
    #[inline(always)]
    pub fn distance_squared(self, other: Self) -> i64 {
        let ((x, y), (other_x, other_y)) = (self.centre(), other.centre());
        i64::from(x - other_x).pow(2) + i64::from(y - other_y).pow(2)
    }

    #[inline(always)]
    pub fn shifted(self, (dx, dy): (i32, i32)) -> Self {
        Self { corner: Square { x: self.corner.x + dx, y: self.corner.y + dy }, ..self }
    }

    /// Where the shortest move over empty ground leaves it `within` some squares of `goal`.
    #[inline(always)]
    pub fn brought_within(self, within: i32, goal: Self) -> Self {
        let (dx, dy) = self.offset(goal);
        let closer = |offset: i32| offset.signum() * (offset.abs() - within).max(0);
        self.shifted((closer(dx), closer(dy)))
    }

    #[inline(always)]
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let Square { x, y } = self.corner;
        (y..y + self.span).flat_map(move |y| (x..x + self.span).map(move |x| Square { x, y }))
    }
}

/// A bit for the corner of each space.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    everyone: u64,
    ailing: u64,
}

#[derive(Debug, Default)]
pub(in crate::combat) struct Grid {
    pub width: i32,
    pub height: i32,
    /// Whether any square is a wall or difficult.
    pub has_terrain: bool,
    pub has_walls: bool,
    cells: Vec<u32>,
    /// For each side and each block of 8 by 8 squares. Empty in a small fight.
    blocks: Vec<Block>,
    /// The eight steps, in an order drawn for this fight, so that ties favour no end of the field.
    pub steps: [(i32, i32); 8],
    /// Where each combatant joins.
    pub posts: Vec<Square>,
}

impl Grid {
    pub fn reset(&mut self, layout: &Layout, indexed_sides: usize, turning: usize) {
        (self.width, self.height) = (layout.width, layout.height);
        self.cells.clear();
        self.cells.extend(&layout.terrain);
        self.cells.resize((self.width * self.height) as usize, 0);
        (self.has_terrain, self.has_walls) = (layout.has_terrain, layout.has_walls);
        self.blocks.clear();
        self.blocks.resize(indexed_sides * self.blocks_a_side(), Block::default());
        let sign = |bit: usize| if turning & bit == 0 { 1 } else { -1 };
        self.steps = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]
            .map(|(x, y)| if turning & 4 == 0 { (x, y) } else { (y, x) })
            .map(|(x, y)| (x * sign(1), y * sign(2)));
    }

    #[inline(always)]
    pub fn index(&self, Square { x, y }: Square) -> Option<usize> {
        ((x as u32) < self.width as u32 && (y as u32) < self.height as u32).then(|| (y * self.width + x) as usize)
    }

    /// Beyond the edge there is wall.
    #[inline(always)]
    pub fn cell(&self, square: Square) -> u32 {
        self.index(square).map_or(WALL, |index| self.cells[index])
    }

    pub fn is_open(&self, space: Space) -> bool {
        space.squares().all(|square| self.cell(square) & WALL == 0)
    }

    /// Whether a space has no wall and no occupant but the one at `place`.
    #[inline(always)]
    pub fn is_free(&self, space: Space, place: usize) -> bool {
        self.holds_only(space, place as u32..place as u32 + 1)
    }

    /// Whether the one at `place` could stand in a space and act on `goal` from there.
    #[inline(always)]
    pub fn is_free_in_view_of(&self, goal: Space, space: Space, place: usize) -> bool {
        self.is_free(space, place) && self.has_line(space, goal)
    }

    /// Whether a space has no wall and no occupant but those at these `places`.
    #[inline(always)]
    pub fn holds_only(&self, space: Space, places: Range<u32>) -> bool {
        let is_free = |cell: u32| {
            let cell = cell & !DIFFICULT;
            (cell == 0) | (cell.wrapping_sub(places.start + 1) < places.end - places.start)
        };
        let Square { x, y } = space.corner;
        if (x | y | (self.width - space.span - x) | (self.height - space.span - y)) < 0 {
            return false;
        }
        let (first, span, width) = ((y * self.width + x) as usize, space.span as usize, self.width as usize);
        match span {
            1 => is_free(self.cells[first]),
            2 => {
                let cells = &self.cells[first..first + width + 2];
                is_free(cells[0]) & is_free(cells[1]) & is_free(cells[width]) & is_free(cells[width + 1])
            }
            _ => (0..span).all(|row| self.cells[first + row * width..][..span].iter().all(|&cell| is_free(cell))),
        }
    }

    /// Puts the combatant at `place` on a space, or with `None` clears it.
    pub fn occupy(&mut self, space: Space, place: Option<usize>) {
        let occupant = place.map_or(0, |place| place as u32 + 1);
        for y in space.corner.y..space.corner.y + space.span {
            for x in space.corner.x..space.corner.x + space.span {
                let cell = &mut self.cells[(y * self.width + x) as usize];
                *cell = *cell & !OCCUPANT | occupant;
            }
        }
    }

    /// Enters in the index whether anyone of a side has its corner on a square, and whether that is one of the ailing.
    #[inline(always)]
    pub fn enter(&mut self, Square { x, y }: Square, side: SideId, is_there: bool, is_ailing: bool) {
        if !self.blocks.is_empty() {
            let (block, bit) = (self.block(side, x / 8, y / 8), 1 << (y % 8 * 8 + x % 8));
            let Block { everyone, ailing } = &mut self.blocks[block];
            *everyone = *everyone & !bit | if is_there { bit } else { 0 };
            *ailing = *ailing & !bit | if is_ailing { bit } else { 0 };
        }
    }

    fn blocks_a_side(&self) -> usize {
        ((self.width + 7) / 8 * ((self.height + 7) / 8)) as usize
    }

    fn block(&self, side: SideId, column: i32, row: i32) -> usize {
        side.index() * self.blocks_a_side() + (row * ((self.width + 7) / 8) + column) as usize
    }

    /// Visits the roster place of everyone on a side who may be within `radius` of a space.
    pub fn search(
        &self,
        side: SideId,
        only_ailing: bool,
        space: Space,
        radius: i32,
        largest_span: i32,
        mut visit: impl FnMut(u32),
    ) {
        let bounds = |start: i32, size: i32| {
            ((start - radius - largest_span + 1).max(0), (start + space.span - 1 + radius).min(size - 1))
        };
        let ((left, right), (top, bottom)) = (bounds(space.corner.x, self.width), bounds(space.corner.y, self.height));
        // The bits from `low` to `high` of a block's eight, when each is `width` bits wide.
        let run = |low: i32, high: i32, block: i32, width: i32| {
            let (low, high) = ((low - 8 * block).max(0), (high - 8 * block).min(7));
            (u64::MAX >> (64 - width * (high - low + 1))) << (width * low)
        };
        for row in top / 8..=bottom / 8 {
            for column in left / 8..=right / 8 {
                let block = self.blocks[self.block(side, column, row)];
                let mut bits = if only_ailing { block.ailing } else { block.everyone };
                if bits != 0 {
                    bits &= run(top, bottom, row, 8) & run(left, right, column, 1).wrapping_mul(0x0101_0101_0101_0101);
                }
                for bit in each_bit(bits).map(|bit| bit as i32) {
                    visit((self.cell(Square { x: 8 * column + bit % 8, y: 8 * row + bit / 8 }) & OCCUPANT) - 1);
                }
            }
        }
    }
}
