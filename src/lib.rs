//! Bloodied.

pub mod dice;
pub mod import;
pub mod rules;
pub mod scenario;
pub mod text;
