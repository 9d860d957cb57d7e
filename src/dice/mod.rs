//! Dice expressions, and the random stream that rolls them.

mod average;
mod expression;
mod roller;

pub use average::Average;
pub use expression::{Dice, MAX_DICE, MAX_FLAT, MAX_SIDES, Term};
pub use roller::Roller;
