//! Geometry: squares, heights, walls, lines, areas and ways. Nothing here knows of a fight.

mod aiming;
mod area;
mod board;
mod distances;
mod flood;
mod grid;
mod lines;
mod search;
mod space;
mod spaces;
mod vantage;

pub use aiming::Aiming;
pub use area::Aim;
pub use board::Board;
pub use distances::Distances;
pub use flood::{Flood, Obstacle};
pub use grid::Grid;
pub use lines::worst_between;
pub use search::{Errand, Search};
pub use space::{Path, Space, Waypoint};
pub use spaces::{Lanes, SpaceList, Spaces, floats, lanes};

/// The places of a set's bits, lowest first.
#[inline]
pub fn each_bit(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
