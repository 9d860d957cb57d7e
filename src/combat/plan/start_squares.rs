//! Who takes which start square of a map.

use crate::{
    combat::field::Space,
    scenario::{Map, Square},
};

/// A combatant that needs a start square.
#[derive(Clone, Copy, Debug)]
pub struct Starter {
    /// Its place in the roster.
    pub place: usize,
    pub arrives: u16,
    pub in_melee: bool,
    pub span: i32,
}

/// Those who fight in melee take the squares of their `camp` that are nearest to the enemy's, and ties are drawn by
/// `lot`. A large creature takes a whole block of them if there is one.
pub fn start_squares(
    map: &Map,
    camp: usize,
    mut starters: Vec<Starter>,
    mut lot: impl FnMut() -> u16,
    posts: &mut [Square],
) {
    let theirs = map.starts.iter().enumerate().filter(|(other, _)| *other != camp).flat_map(|(_, starts)| starts);
    let (count, x, y) =
        theirs.fold((0, 0, 0), |(count, x, y), square| (count + 1, x + i64::from(square.x), y + i64::from(square.y)));
    let distance =
        |square: &Square| (count * i64::from(square.x) - x).pow(2) + (count * i64::from(square.y) - y).pow(2);
    let mut starts: Vec<_> = map.starts[camp].iter().map(|square| (distance(square), lot(), *square)).collect();
    starts.sort_by_key(|&(distance, lot, _)| (distance, lot));
    let mut free: Vec<_> = starts.iter().map(|&(.., square)| square).collect();

    let mut large: Vec<_> = starters.iter().copied().filter(|starter| starter.span > 1).collect();
    large.sort_by_key(|starter| (starter.arrives, -starter.span, !starter.in_melee));
    for starter in large.into_iter().take(starts.len() / 4) {
        if let Some(block) = block_among(&free, starter) {
            posts[starter.place] = block.corner;
            free.retain(|&square| block.gap(square.into()) > 0);
            starters.retain(|other| other.place != starter.place);
        }
    }
    starters.sort_by_key(|starter| (starter.arrives, !starter.in_melee));
    let squares = free.into_iter().chain(starts.iter().map(|&(.., square)| square).cycle());
    starters.iter().zip(squares).for_each(|(starter, square)| posts[starter.place] = square);
}

/// A space wholly on `free` squares, which are listed nearest to the enemy first. One at an end leaves room for more.
fn block_among(free: &[Square], Starter { span, in_melee, .. }: Starter) -> Option<Space> {
    let rank = |square: Square| free.iter().position(|&other| other == square).map(|rank| rank as i32);
    let blocks = free.iter().filter_map(|&corner| {
        let block = Space { corner, span };
        let distance: i32 = block.squares().map(rank).sum::<Option<_>>()?;
        let beside = free.iter().filter(|&&square| block.gap(square.into()) == 1).count();
        Some(((beside, if in_melee { distance } else { -distance }), block))
    });
    blocks.min_by_key(|&(rank, _)| rank).map(|(_, block)| block)
}
