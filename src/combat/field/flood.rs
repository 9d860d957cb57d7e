//! Everywhere that a mover can get to, found a square of movement at a time with a word for each row.

use wide::u64x2;

use super::{Board, Grid, Path, Space, Waypoint, each_bit};
use crate::scenario::Square;

/// A bit for each corner that the mover could have. Row 0 and the rows past the window are empty.
type Rows = [u64; ROWS];
/// A word of rows, and a few to spare so that two can be worked on at once.
const ROWS: usize = 68;

/// What an occupied space is to a mover. None of them can be stopped on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Passable,
    Difficult,
    Solid,
}

/// A window of the board around a mover. Its memory is kept from one use to the next.
#[derive(Debug)]
pub struct Flood {
    start: Space,
    /// The square of bit 0 in row 0.
    origin: Square,
    last_row: usize,
    radius: i32,
    free: Rows,
    difficult: Rows,
    /// Where it could still get to, and has not.
    unseen: Rows,
    /// A bit where this square and those to its right and below are all clear of walls, so that diagonals may cross.
    crossings: Rows,
    /// Difficult squares that have been entered, and count as reached one layer later.
    entered: Rows,
    /// Where it gets to for each number of squares of movement. Only those up to `depth` are of this use.
    layers: Vec<Rows>,
    depth: usize,
    is_spent: bool,
}

impl Default for Flood {
    fn default() -> Self {
        let none = [0; ROWS];
        Self {
            start: Space::default(),
            origin: Square::default(),
            last_row: 0,
            radius: 0,
            free: none,
            difficult: none,
            unseen: none,
            crossings: none,
            entered: none,
            layers: vec![none; Self::WIDEST as usize + 1],
            depth: 0,
            is_spent: false,
        }
    }
}

/// The bits from `low` to `high`, as far as a word has them.
#[inline]
fn run(low: i32, high: i32) -> u64 {
    let (low, high) = (low.max(0), high.min(63));
    if low > high { 0 } else { (u64::MAX >> (63 - high + low)) << low }
}

impl Flood {
    /// The most squares that one flood spreads.
    pub const WIDEST: i32 = 30;

    /// Starts over on bare ground, within `radius` of the start.
    pub fn open(&mut self, board: &Board, start: Space, radius: i32, minds_terrain: bool) {
        let (radius, Square { x, y }) = (radius.min(Self::WIDEST), start.corner);
        let (left, top) = ((x - radius).max(0), (y - radius).max(0));
        let inside = run(0, (x + radius).min(board.width - start.span) - left);
        let rows = ((y + radius).min(board.height - start.span) - top + 1).clamp(0, 61) as usize;
        (self.start, self.origin, self.last_row) = (start, Square { x: left, y: top - 1 }, rows);
        (self.radius, self.depth, self.is_spent) = (radius, 0, false);
        let mut above = 0;
        for row in 1..=rows {
            let under = board.rows.get(top as usize + row - 1..).and_then(|rest| rest.get(..start.span as usize));
            let (mut walls, mut difficult) = under.map_or((0, 0), |under| {
                let (walls, difficult) = under.iter().fold((0, 0), |all, row| (all.0 | row.0, all.1 | row.1));
                ((walls >> left) as u64, (difficult >> left) as u64)
            });
            for _ in 1..start.span {
                (walls, difficult) = (walls | walls >> 1, difficult | difficult >> 1);
            }
            let (row, open) = (row & 63, inside & !walls);
            (self.free[row], self.unseen[row], self.entered[row]) = (open, open, 0);
            self.difficult[row] = if minds_terrain { difficult } else { 0 };
            self.crossings[(row - 1) & 63] = above & open & (above & open) >> 1;
            above = open;
        }
        (self.crossings[rows], self.unseen[rows + 1], self.entered[rows + 1]) = (0, 0, 0);
        let (row, bit) = self.place_of(start.corner);
        let first = &mut self.layers[0];
        first[(row & 63).saturating_sub(2)..][..6].fill(0);
        first[row & 63] = bit;
        self.unseen[row & 63] &= !bit;
    }

    fn place_of(&self, Square { x, y }: Square) -> (usize, u64) {
        ((y - self.origin.y) as usize, 1u64.checked_shl((x - self.origin.x) as u32).unwrap_or(0))
    }

    fn square_at(&self, row: usize, bit: usize) -> Square {
        Square { x: self.origin.x + bit as i32, y: self.origin.y + row as i32 }
    }

    /// The rows and bits of the corners that would put the mover within `gap` of a space.
    #[inline]
    fn around(&self, space: Space, gap: i32) -> (std::ops::Range<usize>, u64) {
        let gap = gap.min(1 << 20);
        let (x, y) = (space.corner.x - self.origin.x, space.corner.y - self.origin.y);
        let (before, after) = (self.start.span - 1 + gap, space.span - 1 + gap);
        (
            (y - before).max(1) as usize..(y + after + 1).clamp(0, self.last_row as i32 + 1) as usize,
            run(x - before, x + after),
        )
    }

    /// Puts something in the way, out to `gap` squares from its space.
    #[inline]
    pub fn add(&mut self, space: Space, gap: i32, obstacle: Obstacle) {
        let (rows, bits) = self.around(space, gap);
        rows.for_each(|row| self.mark(row, bits, obstacle));
    }

    /// The same for the corners that have a bit, counting rightward from a `first` that is in the window.
    pub fn add_corners(&mut self, first: Square, bits: u64, obstacle: Obstacle) {
        self.mark((first.y - self.origin.y) as usize, bits << (first.x - self.origin.x), obstacle);
    }

    #[inline(always)]
    fn mark(&mut self, row: usize, bits: u64, obstacle: Obstacle) {
        self.free[row & 63] &= !bits;
        match obstacle {
            Obstacle::Passable => {}
            Obstacle::Difficult => self.difficult[row & 63] |= bits,
            Obstacle::Solid => self.unseen[row & 63] &= !bits,
        }
    }

    /// Makes difficult terrain of so many squares, from the `first` rightward.
    #[inline]
    pub fn add_terrain(&mut self, first: Square, length: i32) {
        let (x, (rows, _)) = (first.x - self.origin.x, self.around(first.into(), 0));
        rows.for_each(|row| self.difficult[row & 63] |= run(x + 1 - self.start.span, x + length - 1));
    }

    /// The side of the mover's space.
    pub fn span(&self) -> i32 {
        self.start.span
    }

    /// The corners that the mover could have.
    pub fn window(&self) -> Space {
        let corner = Square { y: self.origin.y + 1, ..self.origin };
        Space { corner, span: 2 * self.radius + 1, level: 0 }
    }

    /// Leaves nowhere to stop on anyone's space but that of the mover, who has this number.
    pub fn add_everyone(&mut self, grid: &Grid, radius: i32, number: u32) {
        let span = self.start.span;
        for row in 1..self.last_row + span as usize {
            let taken = grid.taken_from(self.square_at(row, 0), 2 * radius + span, number);
            let corners = (0..span).fold(0, |corners, shift| corners | taken >> shift);
            (0..span as usize).for_each(|up| self.free[row.saturating_sub(up) & 63] &= !corners);
        }
    }

    /// The rows that a layer may have bits in.
    #[inline]
    fn rows_of(&self, layer: usize) -> std::ops::Range<usize> {
        let middle = (self.start.corner.y - self.origin.y) as usize;
        middle.saturating_sub(layer).max(1)..(middle + layer).min(self.last_row) + 1
    }

    /// Spreads until it has this layer. Returns whether it gets that far.
    fn reach(&mut self, layer: usize) -> bool {
        while self.depth < layer && !self.is_spent {
            self.depth += 1;
            let rows = self.rows_of(self.depth);
            let [.., last, next] = &mut self.layers[..=self.depth] else { unreachable!("the depth is at least 1") };
            let pair = |rows: &Rows, row: usize| u64x2::from([rows[row], rows[row + 1]]);
            let put = |rows: &mut Rows, row: usize, pair: u64x2| rows[row..row + 2].copy_from_slice(pair.as_array());
            let across = |from: u64x2, crossings: u64x2| from | (from & crossings) << 1 | (from >> 1) & crossings;
            let mut any = u64x2::ZERO;
            for above in (rows.start - 1..rows.end - 1).step_by(2).map(|row| row & 63) {
                let (here, below) = (above + 1, above + 2);
                let (unseen, difficult, entered) =
                    (pair(&self.unseen, here), pair(&self.difficult, here), pair(&self.entered, here));
                let beside = pair(last, here) << 1 | pair(last, here) >> 1;
                let from_above = across(pair(last, above), pair(&self.crossings, above));
                let new = (beside | from_above | across(pair(last, below), pair(&self.crossings, here))) & unseen;
                put(&mut self.unseen, here, unseen ^ new);
                put(next, here, new & !difficult | entered);
                put(&mut self.entered, here, new & difficult);
                any |= new | entered;
            }
            (next[(rows.start - 1) & 63], next[rows.start.saturating_sub(2) & 63]) = (0, 0);
            next[rows.end & 63..][..3].fill(0);
            self.is_spent = any.to_array() == [0, 0];
        }
        self.depth >= layer
    }

    /// The free space `within` range and in view of a goal that it `accepts` and that takes the least movement, and how much that is.
    pub fn nearest_to(
        &mut self,
        grid: &Grid,
        goals: &[Space],
        within: i32,
        limit: i32,
        accepts: &dyn Fn(Space) -> bool,
    ) -> Option<Waypoint> {
        let (board, mut wanted, mut first) = (&grid.board, [0; 64], i32::MAX);
        for &goal in goals {
            let ((rows, bits), mut any) = (self.around(goal, within), 0);
            let vantage =
                (board.has_walls && goal.span + self.start.span == 2).then(|| board.vantage(goal.corner)).flatten();
            for row in rows {
                let in_view = vantage.map_or(u64::MAX, |vantage| vantage.row_from(self.square_at(row, 0)));
                let found = self.free[row & 63] & bits & in_view;
                (wanted[row & 63], any) = (wanted[row & 63] | found, any | found);
            }
            if any != 0 {
                first = first.min((self.start.gap(goal) - within).max(board.steps_to_a_line(self.start, goal)).max(1));
            }
        }
        for layer in first as usize..=limit.min(Self::WIDEST) as usize {
            if !self.reach(layer) {
                break;
            }
            let (reached, corners, mut best) = (self.rows_of(layer), &self.layers[layer], None);
            if reached.clone().all(|row| corners[row & 63] & wanted[row & 63] == 0) {
                continue;
            }
            for &goal in goals {
                let (rows, bits) = self.around(goal, within);
                let rows = rows.start.max(reached.start)..rows.end.min(reached.end);
                if board.has_walls
                    && !board.is_small()
                    && self
                        .bounds(layer, rows.clone(), bits)
                        .is_none_or(|bounds| grid.board.is_walled_off(bounds, goal))
                {
                    continue;
                }
                for row in rows {
                    for bit in each_bit(corners[row & 63] & wanted[row & 63] & bits) {
                        let space = self.start.at(self.square_at(row, bit));
                        let rank = (self.start.distance_squared(space), self.lot(grid, space.corner));
                        if best.is_none_or(|(least, _)| rank < least)
                            && grid.board.has_line(space, goal)
                            && accepts(space)
                        {
                            best = Some((rank, space));
                        }
                    }
                }
            }
            if let Some((_, space)) = best {
                return Some(Waypoint { space, spent: layer as i32 });
            }
        }
        None
    }

    /// The same with no goal.
    pub fn nearest(&mut self, grid: &Grid, limit: i32, accepts: &dyn Fn(Space) -> bool) -> Option<Waypoint> {
        for layer in 1..=limit.min(Self::WIDEST) as usize {
            if !self.reach(layer) {
                break;
            }
            let mut best = None;
            for row in self.rows_of(layer) {
                for bit in each_bit(self.layers[layer][row & 63] & self.free[row & 63]) {
                    let space = self.start.at(self.square_at(row, bit));
                    let rank = (self.start.distance_squared(space), self.lot(grid, space.corner));
                    if best.is_none_or(|(least, _)| rank < least) && accepts(space) {
                        best = Some((rank, space));
                    }
                }
            }
            if let Some((_, space)) = best {
                return Some(Waypoint { space, spent: layer as i32 });
            }
        }
        None
    }

    /// Two corners of all that the mover could take up on these rows and bits of a layer.
    fn bounds(&self, layer: usize, rows: std::ops::Range<usize>, bits: u64) -> Option<(Square, Square)> {
        let (mut all, mut top, mut bottom) = (0, usize::MAX, 0);
        for row in rows {
            if let found @ 1.. = self.layers[layer][row & 63] & self.free[row & 63] & bits {
                (all, top, bottom) = (all | found, top.min(row), row);
            }
        }
        let last = self.square_at(bottom, all.checked_ilog2()? as usize);
        Some((self.square_at(top, all.trailing_zeros() as usize), self.start.at(last).last_square()))
    }

    /// Settles ties, the other way round in a mirrored fight.
    fn lot(&self, grid: &Grid, Square { x, y }: Square) -> i32 {
        64 * grid.lean().0 * (x - self.origin.x) + grid.lean().1 * (y - self.origin.y)
    }

    /// The free space within `limit` that is least far by `distance`, and then nearest to `goal`, if it beats the start.
    pub fn best_stop(
        &mut self,
        grid: &Grid,
        goal: Space,
        limit: i32,
        distance: impl Fn(Space) -> i32,
    ) -> Option<Waypoint> {
        let (mut least, mut tie, mut best) = (distance(self.start), (-1, 0), None);
        for layer in 1..=limit.min(Self::WIDEST) as usize {
            if !self.reach(layer) {
                break;
            }
            for row in self.rows_of(layer) {
                for bit in each_bit(self.layers[layer][row & 63] & self.free[row & 63]) {
                    let space = self.start.at(self.square_at(row, bit));
                    let far = distance(space);
                    if far <= least
                        && let rank = (space.distance_squared(goal), self.lot(grid, space.corner))
                        && (far < least || rank < tie)
                    {
                        (least, tie, best) = (far, rank, Some(Waypoint { space, spent: layer as i32 }));
                    }
                }
            }
        }
        best
    }

    /// Writes out the way to a space that has been reached.
    pub fn trace(&self, grid: &Grid, mut end: Waypoint, path: &mut Path) {
        path.clear();
        while end.spent > 0 {
            path.push(end);
            let (here, (row, bit)) = (end.space, self.place_of(end.space.corner));
            let spent = end.spent - 1 - i32::from(self.difficult[row & 63] & bit != 0);
            let came_from = |before: &Space| {
                let (row, bit) = self.place_of(before.corner);
                self.layers[spent as usize][row & 63] & bit != 0
                    && (spent == 0 || !grid.board.cuts_corner(*before, here))
            };
            let before = grid.steps.iter().map(|&step| here.shifted(step)).find(came_from);
            end = Waypoint { space: before.expect("each space is reached from the layer before"), spent };
        }
        path.reverse();
    }
}
