//! What one square of a small map has a line to, and how far it is from anywhere else to such a place.

use super::{board::Board, each_bit};
use crate::scenario::Square;

/// Only walls count here, so heights and creatures can only make things worse.
#[derive(Debug)]
pub struct Vantage {
    /// For each row, a bit for each square in view.
    rows: Box<[u128]>,
    /// For each square, the fewest steps from it to one in view.
    steps: Box<[u8]>,
}

impl Vantage {
    pub fn of(board: &Board, square: Square) -> Self {
        let open: Vec<_> = board.rows.iter().map(|(walls, _)| !walls & ((1 << board.width) - 1)).collect();
        let in_view = |(y, &open): (i32, &u128)| {
            columns(open).filter(|&x| board.is_clear(Square { x, y }, square)).fold(0, |bits, x| bits | 1 << x)
        };
        let rows: Box<[u128]> = (0..).zip(&open).map(in_view).collect();
        let mut steps = vec![u8::MAX; board.terrain.len()];
        let (mut unseen, mut edge) = (open, rows.to_vec());
        for so_far in 0..u8::MAX {
            for (y, (&edge, unseen)) in (0..).zip(edge.iter().zip(&mut unseen)) {
                columns(edge).for_each(|x| steps[board.index(Square { x, y })] = so_far);
                *unseen &= !edge;
            }
            let mut above = 0;
            for y in 0..edge.len() {
                let near = above | edge[y] | edge.get(y + 1).unwrap_or(&0);
                above = std::mem::replace(&mut edge[y], (near << 1 | near | near >> 1) & unseen[y]);
            }
            if edge.iter().all(|&row| row == 0) {
                break;
            }
        }
        Self { rows, steps: steps.into() }
    }

    /// A bit for each square in view, from this one rightward.
    #[inline(always)]
    pub fn row_from(&self, Square { x, y }: Square) -> u64 {
        (self.rows[y as usize] >> x) as u64
    }

    /// The fewest steps that bring it into view from the square at this place of the board.
    #[inline(always)]
    pub fn steps_from(&self, place: usize) -> i32 {
        self.steps[place].into()
    }
}

fn columns(row: u128) -> impl Iterator<Item = i32> {
    each_bit(row as u64).chain(each_bit((row >> 64) as u64).map(|bit| bit + 64)).map(|bit| bit as i32)
}
