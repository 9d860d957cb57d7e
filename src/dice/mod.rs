//! Dice expressions, and the random stream that rolls them.

mod average;
mod expression;
mod pick;
mod roller;

pub use average::Average;
pub use expression::{Dice, MAX_DICE, MAX_FLAT, MAX_SIDES, Term};
pub use pick::{MAX_PICKED_FACES, Pick};
pub use roller::Roller;
