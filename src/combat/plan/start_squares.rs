//! Who takes which start square of a map.

use crate::{
    combat::field::Space,
    scenario::{CreatureId, Map, Square},
};

/// A combatant that needs a start square.
#[derive(Clone, Copy, Debug)]
pub struct Starter {
    /// Its place in the roster.
    pub place: usize,
    pub creature: CreatureId,
    pub arrives: u16,
    pub in_melee: bool,
    pub span: i32,
}

/// A creature that the legend gives squares of its own takes those. Otherwise those who fight in melee take the
/// squares of their `camp` that are nearest to the enemy's, and ties are drawn by `lot`.
/// A large creature takes a whole block of them if there is one.
pub fn start_squares(
    map: &Map,
    camp: usize,
    starters: Vec<Starter>,
    mut lot: impl FnMut() -> u16,
    posts: &mut [Square],
) {
    let own_posts =
        |starter: &Starter| map.posts.iter().filter(|post| post.0 == starter.creature).map(|post| post.1).collect();
    let others: Vec<Square> = map
        .posts
        .iter()
        .filter(|post| starters.iter().all(|starter| starter.creature != post.0))
        .map(|post| post.1)
        .collect();
    let (mut posted, unposted): (Vec<_>, Vec<_>) =
        starters.into_iter().partition(|starter| map.posts.iter().any(|post| post.0 == starter.creature));
    posted.sort_by_key(|starter| starter.creature);
    let groups =
        posted.chunk_by(|one, next| one.creature == next.creature).map(|group| (group.to_vec(), own_posts(&group[0])));
    let theirs =
        map.starts.iter().enumerate().filter(|(other, _)| *other != camp).flat_map(|(_, starts)| starts).chain(&others);
    let (count, x, y) =
        theirs.fold((0, 0, 0), |(count, x, y), square| (count + 1, x + i64::from(square.x), y + i64::from(square.y)));
    let distance =
        |square: &Square| (count * i64::from(square.x) - x).pow(2) + (count * i64::from(square.y) - y).pow(2);
    for (starters, squares) in groups.chain([(unposted, map.starts[camp].clone())]) {
        let mut starts: Vec<_> = squares.iter().map(|square| (distance(square), lot(), *square)).collect();
        starts.sort_by_key(|&(distance, lot, _)| (distance, lot));
        share_out(starts.iter().map(|&(.., square)| square).collect(), starters, posts);
    }
}

/// `starts` are listed nearest to the enemy first.
fn share_out(starts: Vec<Square>, mut starters: Vec<Starter>, posts: &mut [Square]) {
    let mut free = starts.clone();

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
    let squares = free.into_iter().chain(starts.into_iter().cycle());
    starters.iter().zip(squares).for_each(|(starter, square)| posts[starter.place] = square);
}

/// A space wholly on `free` squares, which are listed nearest to the enemy first. One at an end leaves room for more.
fn block_among(free: &[Square], Starter { span, in_melee, .. }: Starter) -> Option<Space> {
    let rank = |square: Square| free.iter().position(|&other| other == square).map(|rank| rank as i32);
    let blocks = free.iter().filter_map(|&corner| {
        let block = Space { corner, span, level: 0 };
        let distance: i32 = block.squares().map(rank).sum::<Option<_>>()?;
        let beside = free.iter().filter(|&&square| block.gap(square.into()) == 1).count();
        Some(((beside, if in_melee { distance } else { -distance }), block))
    });
    blocks.min_by_key(|&(rank, _)| rank).map(|(_, block)| block)
}
