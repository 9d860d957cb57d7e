//! How far it is to walk round the walls of a board, worked out once for each neighbourhood that anyone heads for.

use std::{collections::BTreeMap, sync::Arc};

use super::{Board, Space};
use crate::scenario::Square;

/// The most distances that are kept, at two bytes each.
const MOST_KEPT: usize = 8_000_000;

/// A cache. What it gives does not depend on what it has been asked before.
#[derive(Debug, Default)]
pub struct Distances {
    /// By the address of the board, the square aimed at, and the span of the walker.
    known: BTreeMap<(usize, usize, i32), Vec<u16>>,
    kept: usize,
}

impl Distances {
    /// Goals share the distances of a square nearby whose row and column are multiples of this.
    pub const LATTICE: i32 = 4;
    /// The distance from a square with no way to the goal.
    pub const NO_WAY: u16 = u16::MAX;

    /// For each corner that a walker of this `span` could have, about how many steps it is from a goal.
    pub fn to(&mut self, board: &Arc<Board>, goal: Square, span: i32) -> &[u16] {
        let (left, top) = (goal.x - goal.x % Self::LATTICE, goal.y - goal.y % Self::LATTICE);
        let corners = [(0, 0), (Self::LATTICE, 0), (0, Self::LATTICE), (Self::LATTICE, Self::LATTICE)]
            .map(|(x, y)| Square { x: left + x, y: top + y });
        let is_handy =
            |&corner: &Square| board.is_open(corner.into()) && !board.cuts_corner(goal.into(), corner.into());
        let anchor = corners.into_iter().find(is_handy).unwrap_or(goal);
        if self.kept > MOST_KEPT {
            *self = Self::default();
        }
        self.known.entry((Arc::as_ptr(board).addr(), board.index(anchor), span)).or_insert_with(|| {
            self.kept += (board.width * board.height) as usize;
            spread(board, anchor.into(), span)
        })
    }
}

fn spread(board: &Board, goal: Space, span: i32) -> Vec<u16> {
    let mut steps = vec![Distances::NO_WAY; (board.width * board.height) as usize];
    let beside = Space { span: span + 2, ..goal.shifted((-span, -span)) }.squares().map(|corner| Space {
        corner,
        span,
        level: 0,
    });
    let mut reached: Vec<_> = beside
        .filter(|&space| board.is_open(space) && board.has_line(board.grounded(space), board.grounded(goal)))
        .collect();
    reached.iter().for_each(|space| steps[board.index(space.corner)] = 0);
    let mut done = 0;
    while let Some(&here) = reached.get(done) {
        let so_far = steps[board.index(here.corner)];
        for next in
            [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)].map(|step| here.shifted(step))
        {
            if board.contains(next)
                && steps[board.index(next.corner)] == Distances::NO_WAY
                && !board.cuts_corner(here, next)
            {
                steps[board.index(next.corner)] = so_far + 1;
                reached.push(next);
            }
        }
        done += 1;
    }
    steps
}
