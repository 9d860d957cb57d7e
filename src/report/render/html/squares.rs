//! Sets of squares, as SVG paths.

use std::{collections::BTreeSet, fmt::Write};

use crate::scenario::Square;

fn in_reading_order(squares: &[Square]) -> BTreeSet<(i32, i32)> {
    squares.iter().map(|square| (square.y, square.x)).collect()
}

/// Fills them, a row's run at a time.
pub(super) fn filled(squares: &[Square]) -> String {
    let all = Vec::from_iter(in_reading_order(squares));
    let runs = all.chunk_by(|a, b| (a.0, a.1 + 1) == *b);
    runs.map(|run| format!("M{} {}h{2}v1h-{2}z", run[0].1, run[0].0, run.len())).collect()
}

/// The edges that they do not share.
pub(super) fn outline(squares: &[Square]) -> String {
    let (all, mut path) = (in_reading_order(squares), String::new());
    for &(y, x) in &all {
        let edges = [
            ((y - 1, x), (x, y), 'h'),
            ((y + 1, x), (x, y + 1), 'h'),
            ((y, x - 1), (x, y), 'v'),
            ((y, x + 1), (x + 1, y), 'v'),
        ];
        for (_, (x, y), way) in edges.into_iter().filter(|(beyond, ..)| !all.contains(beyond)) {
            let _ = write!(path, "M{x} {y}{way}1");
        }
    }
    path
}

/// Draws a figure from the corner of each.
pub(super) fn stamped(squares: &[Square], figure: &str) -> String {
    squares.iter().map(|Square { x, y }| format!("M{x} {y}{figure}")).collect()
}

/// The first square of each patch whose squares touch.
pub(super) fn firsts(squares: &[Square]) -> Vec<Square> {
    let (mut left, mut firsts) = (in_reading_order(squares), Vec::new());
    while let Some(first @ (y, x)) = left.pop_first() {
        firsts.push(Square { x, y });
        let mut waiting = vec![first];
        while let Some((y, x)) = waiting.pop() {
            waiting
                .extend([(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)].into_iter().filter(|next| left.remove(next)));
        }
    }
    firsts
}
