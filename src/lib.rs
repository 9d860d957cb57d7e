//! Bloodied.

pub mod dice;
pub mod rules;
pub mod scenario;
pub mod text;
