//! Who is on which square of a board, and an index for finding who is near.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{
    Board, Space, each_bit,
    lines::{any_between, worst_between},
};
use crate::scenario::{SideId, Square, Terrain};

/// How many squares are tried in the search for room.
const SEARCHED: usize = 10_000;
const FEW_SQUARES: usize = 32;
/// Up to this many squares from a goal, every space around it can be looked at.
const NEAR: i32 = 3;

/// What is on a square: its terrain, and the side and number of its occupant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(u32);

impl Cell {
    const WALL: u32 = 1 << 31;
    const DIFFICULT: u32 = 1 << 30;
    const TAKEN: u32 = 1 << 29;
    const NUMBER_BITS: u32 = 20;
    const NUMBER: u32 = (1 << Self::NUMBER_BITS) - 1;

    fn of(terrain: Terrain) -> Self {
        Self(match terrain {
            Terrain::Open => 0,
            Terrain::Difficult => Self::DIFFICULT,
            Terrain::Wall => Self::WALL,
        })
    }

    pub fn is_wall(self) -> bool {
        self.0 & Self::WALL != 0
    }

    pub fn is_difficult(self) -> bool {
        self.0 & Self::DIFFICULT != 0
    }

    pub fn occupant(self) -> Option<u32> {
        (self.0 & Self::TAKEN != 0).then_some(self.0 & Self::NUMBER)
    }
}

/// For a block of 8 by 8 squares, a bit for the corner of each occupant's space.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    everyone: u64,
    flagged: u64,
}

/// Terrain that comes and goes.
#[derive(Debug)]
struct Overlay {
    key: u64,
    terrain: Terrain,
    squares: Vec<Square>,
    /// The same as runs along a row: the first square and the length of each.
    runs: Vec<(Square, i32)>,
}

/// A board and its occupants, each known by a number.
#[derive(Debug, Default)]
pub struct Grid {
    pub board: Arc<Board>,
    cells: Vec<Cell>,
    /// Each side's blocks. Empty unless the grid is indexed.
    blocks: Vec<Block>,
    /// The eight steps, in an order drawn for this fight, so that ties favour no end of the field.
    pub steps: [(i32, i32); 8],
    /// The terrain that has been laid over the board's own.
    overlays: Vec<Overlay>,
    /// Whether the board or an overlay could stand in the way of a line.
    pub blocks_lines: bool,
    has_raised_walls: bool,
    /// Whether a way across it may take more than a flood can find.
    pub is_rough: bool,
    pub has_difficult: bool,
}

impl Grid {
    /// Makes it ready for a fight on a board. Everyone must have been taken off it. `turning` is one of the eight ways to turn or mirror the order of steps.
    pub fn reset(&mut self, board: &Arc<Board>, indexed_sides: usize, turning: usize) {
        if !Arc::ptr_eq(&self.board, board) || !self.overlays.is_empty() {
            self.board = board.clone();
            self.cells.clear();
            self.cells.extend(board.terrain.iter().map(|&terrain| Cell::of(terrain)));
            self.cells.resize((board.width * board.height) as usize, Cell(0));
            self.overlays.clear();
            self.apply_overlays();
        }
        self.blocks.clear();
        self.blocks.resize(indexed_sides * self.blocks_a_side(), Block::default());
        let sign = |bit: usize| if turning & bit == 0 { 1 } else { -1 };
        self.steps = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]
            .map(|(x, y)| if turning & 4 == 0 { (x, y) } else { (y, x) })
            .map(|(x, y)| (x * sign(1), y * sign(2)));
    }

    /// The directions along each axis that ties fall to in this fight.
    #[inline]
    pub fn lean(&self) -> (i32, i32) {
        self.steps[4]
    }

    /// Lays terrain over some squares in place of any with the same key. A wall does not rise where anyone stands.
    pub fn lay(&mut self, key: u64, terrain: Terrain, mut squares: Vec<Square>) {
        self.lift(key);
        squares.retain(|&square| {
            !self.cell(square).is_wall() && (terrain != Terrain::Wall || self.cell(square).occupant().is_none())
        });
        let runs = squares.chunk_by(|one, next| (one.x + 1, one.y) == (next.x, next.y));
        let runs = runs.map(|run| (run[0], run.len() as i32)).collect();
        self.overlays.push(Overlay { key, terrain, squares, runs });
        self.apply_overlays();
    }

    /// Takes away the terrain with this key.
    pub fn lift(&mut self, key: u64) {
        let Some(place) = self.overlays.iter().position(|overlay| overlay.key == key) else { return };
        for square in self.overlays.swap_remove(place).squares {
            let index = self.board.index(square);
            let own = self.board.terrain.get(index).map_or(0, |&terrain| Cell::of(terrain).0);
            self.cells[index].0 = self.cells[index].0 & !(Cell::WALL | Cell::DIFFICULT) | own;
        }
        self.apply_overlays();
    }

    fn apply_overlays(&mut self) {
        for Overlay { terrain, squares, .. } in &self.overlays {
            squares.iter().for_each(|&square| self.cells[self.board.index(square)].0 |= Cell::of(*terrain).0);
        }
        self.has_raised_walls = self.overlays.iter().any(|overlay| overlay.terrain == Terrain::Wall);
        self.blocks_lines = self.board.has_walls || self.has_raised_walls;
        self.is_rough = self.board.has_heights || self.board.has_water || self.has_raised_walls;
        self.has_difficult = self.board.has_difficult || !self.overlays.is_empty();
    }

    /// The terrain that has been laid under each key, as runs along a row: the first square and the length of each.
    pub fn overlaid_runs(&self) -> impl Iterator<Item = (u64, &[(Square, i32)])> {
        self.overlays.iter().map(|overlay| (overlay.key, &overlay.runs[..]))
    }

    /// The squares of the terrain with this key.
    pub fn laid(&self, key: u64) -> &[Square] {
        self.overlays.iter().find(|overlay| overlay.key == key).map_or(&[], |overlay| &overlay.squares)
    }

    /// Whether a square is difficult of itself, or by terrain with a key that `counts`.
    pub fn is_difficult_by(&self, square: Square, counts: impl Fn(u64) -> bool) -> bool {
        self.board.terrain.get(self.board.index(square)) == Some(&Terrain::Difficult)
            || self.overlays.iter().any(|overlay| overlay.squares.contains(&square) && counts(overlay.key))
    }

    /// Whether any square of one space has a clear line to any square of the other.
    #[inline(always)]
    pub fn has_line(&self, one: Space, other: Space) -> bool {
        !self.blocks_lines
            || if self.has_raised_walls { self.finds_a_line(one, other) } else { self.board.finds_a_line(one, other) }
    }

    #[inline(never)]
    fn finds_a_line(&self, one: Space, other: Space) -> bool {
        let is_clear = |from, to| !worst_between(from, to, |square| self.cell(square).is_wall());
        self.board.has_line(one, other) && one.any_square(|from| other.any_square(|to| is_clear(from, to)))
    }

    /// Whether a step would cross the corner of any wall.
    pub fn cuts_corner(&self, from: Space, to: Space) -> bool {
        let has_a_wall = |x, y| from.at(Square { x, y }).any_square(|square| self.cell(square).is_wall());
        self.board.cuts_corner(from, to)
            || (self.has_raised_walls
                && (has_a_wall(from.corner.x, to.corner.y) || has_a_wall(to.corner.x, from.corner.y)))
    }

    /// Whether the line between two squares crosses an occupant whose number `counts`.
    #[inline(always)]
    pub fn is_anyone_between(&self, from: Square, to: Square, counts: impl Fn(u32) -> bool) -> bool {
        let cells = &self.cells[..];
        any_between(
            from,
            to,
            self.board.width,
            #[inline(always)]
            |place| cells.get(place).and_then(|cell| cell.occupant()).is_some_and(&counts),
        )
    }

    #[inline]
    pub fn cell(&self, square: Square) -> Cell {
        if self.board.contains(square.into()) { self.cells[self.board.index(square)] } else { Cell(Cell::WALL) }
    }

    #[inline(always)]
    fn all_cells(&self, space: Space, holds: impl Fn(u32) -> bool) -> bool {
        if !self.board.contains(space) {
            return false;
        }
        let (first, span, width) = (self.board.index(space.corner), space.span as usize, self.board.width as usize);
        match span {
            1 => holds(self.cells[first].0),
            2 => {
                let cells = &self.cells[first..first + width + 2];
                holds(cells[0].0) && holds(cells[1].0) && holds(cells[width].0) && holds(cells[width + 1].0)
            }
            _ => (0..span).all(|row| self.cells[first + row * width..][..span].iter().all(|cell| holds(cell.0))),
        }
    }

    /// Whether a space has no wall, and no occupant but the one with this number.
    #[inline]
    pub fn is_free(&self, space: Space, number: u32) -> bool {
        self.all_cells(space, |cell| {
            cell & !Cell::DIFFICULT == 0 || cell & (Cell::TAKEN | Cell::NUMBER) == Cell::TAKEN | number
        })
    }

    /// Whether a space is plain ground, with no occupants but those of one side.
    #[inline(always)]
    pub fn is_easy_for(&self, space: Space, side: SideId) -> bool {
        let friend = Cell::TAKEN >> Cell::NUMBER_BITS | side.0;
        self.all_cells(space, |cell| cell == 0 || cell >> Cell::NUMBER_BITS == friend)
    }

    /// A bit for each of up to 64 squares, from this one rightward, that has an occupant besides the one with this number.
    #[inline]
    pub fn taken_from(&self, first: Square, count: i32, number: u32) -> u64 {
        let row = &self.cells[self.board.index(first)..][..count.min(self.board.width - first.x).min(64) as usize];
        row.iter()
            .rev()
            .fold(0, |bits, cell| bits << 1 | u64::from(cell.occupant().is_some_and(|other| other != number)))
    }

    /// Puts an occupant on a space, or with `None` clears it.
    #[inline]
    pub fn occupy(&mut self, space: Space, occupant: Option<(SideId, u32)>) {
        let occupant = occupant.map_or(0, |(side, number)| Cell::TAKEN | side.0 << Cell::NUMBER_BITS | number);
        space.any_square(|square| {
            let cell = &mut self.cells[self.board.index(square)].0;
            *cell = *cell & (Cell::WALL | Cell::DIFFICULT) | occupant;
            false
        });
    }

    /// Enters in the index whether anyone of a side has its corner on a square, and whether that one is flagged.
    #[inline]
    pub fn enter(&mut self, Square { x, y }: Square, side: SideId, is_there: bool, is_flagged: bool) {
        if !self.blocks.is_empty() {
            let (block, bit) = (self.block(side, x / 8, y / 8), 1 << (y % 8 * 8 + x % 8));
            let Block { everyone, flagged } = &mut self.blocks[block];
            *everyone = *everyone & !bit | if is_there { bit } else { 0 };
            *flagged = *flagged & !bit | if is_flagged { bit } else { 0 };
        }
    }

    fn blocks_a_side(&self) -> usize {
        ((self.board.width + 7) / 8 * ((self.board.height + 7) / 8)) as usize
    }

    fn block(&self, side: SideId, column: i32, row: i32) -> usize {
        side.index() * self.blocks_a_side() + (row * ((self.board.width + 7) / 8) + column) as usize
    }

    /// Visits the number of everyone on a side whose corner is within `radius` of a space, or `slack` more to the top left.
    pub fn search(
        &self,
        side: SideId,
        only_flagged: bool,
        space: Space,
        radius: i32,
        slack: i32,
        mut visit: impl FnMut(u32),
    ) {
        let bounds =
            |start: i32, size: i32| ((start - radius - slack).max(0), (start + space.span - 1 + radius).min(size - 1));
        let (left, right) = bounds(space.corner.x, self.board.width);
        let (top, bottom) = bounds(space.corner.y, self.board.height);
        // The bits from `low` to `high` of a block's eight, when each is `width` bits wide.
        let run = |low: i32, high: i32, block: i32, width: i32| {
            let (low, high) = ((low - 8 * block).max(0), (high - 8 * block).min(7));
            (u64::MAX >> (64 - width * (high - low + 1))) << (width * low)
        };
        for row in top / 8..=bottom / 8 {
            for column in left / 8..=right / 8 {
                let block = self.blocks[self.block(side, column, row)];
                let mut bits = if only_flagged { block.flagged } else { block.everyone };
                if bits != 0 {
                    bits &= run(top, bottom, row, 8) & run(left, right, column, 1).wrapping_mul(0x0101_0101_0101_0101);
                }
                for bit in each_bit(bits).map(|bit| bit as i32) {
                    visit(self.cell(Square { x: 8 * column + bit % 8, y: 8 * row + bit / 8 }).0 & Cell::NUMBER);
                }
            }
        }
    }

    /// The nearest free space that will do and can be walked to, among those that cover the corner of `space` or a square near it.
    #[cold]
    pub fn room_near(&self, space: Space, number: u32, will_do: &dyn Fn(Space) -> bool) -> Option<Space> {
        let (lean_x, lean_y) = self.lean();
        let reach = |lean: i32, step: i32| if lean > 0 { -step } else { step + 1 - space.span };
        let (mut waiting, mut seen) = (SmallVec::<[Square; 64]>::from_slice(&[space.corner]), FxHashSet::default());
        for tried in 0..SEARCHED {
            let here = space.at(*waiting.get(tried)?);
            for y in 0..space.span {
                let mut covering = (0..space.span).map(|x| here.shifted((reach(lean_x, x), reach(lean_y, y))));
                if let Some(free) = covering.find(|&space| self.is_free(space, number) && will_do(space)) {
                    return Some(free);
                }
            }
            for square in self.steps[..4].iter().map(|&step| here.shifted(step).corner) {
                // Room is mostly found before a set is worth making.
                let is_new = !waiting[..waiting.len().min(FEW_SQUARES)].contains(&square);
                if is_new
                    && !self.cell(square).is_wall()
                    && (waiting.len() < FEW_SQUARES || seen.insert(self.board.index(square)))
                {
                    waiting.push(square);
                }
            }
        }
        None
    }

    /// The nearest space to `start` that will do, among those exactly `within` a few squares of a goal.
    #[inline]
    pub fn space_beside(
        &self,
        start: Space,
        goal: Space,
        within: i32,
        will_do: impl Fn(Space) -> bool,
    ) -> Option<Space> {
        let (lean_x, lean_y) = self.lean();
        let side = if within <= NEAR { 2 * within + start.span + goal.span - 2 } else { 0 };
        let first = |corner: i32, lean: i32| corner + 1 - within - start.span + if lean > 0 { 0 } else { side };
        let (left, top) = (first(goal.corner.x, lean_x), first(goal.corner.y, lean_y));
        let mut best = (u64::MAX, None);
        for step in 0..side {
            for (x, y) in [(step, 0), (side, step), (side - step, side), (0, side - step)] {
                let corner = Square { x: left + lean_x * x, y: top + lean_y * y };
                let (dx, dy) = (corner.x.abs_diff(start.corner.x), corner.y.abs_diff(start.corner.y));
                let rank = u64::from(dx.max(dy)) << 32 | u64::from(dx + dy);
                if rank < best.0 && will_do(start.at(corner)) {
                    best = (rank, Some(start.at(corner)));
                }
            }
        }
        best.1
    }
}
