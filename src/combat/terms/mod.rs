//! What the rules say of a fight as it stands: the terms of a roll, who may be struck, what a step costs.
//!
//! Each rule is written here once, and only reads. The dice resolve these terms, and tactics take their average.

pub mod aid;
pub mod attack;
pub mod circumstances;
pub mod cost;
pub mod cover;
pub mod effects;
pub mod forecast;
pub mod gaits;
pub mod ground;
pub mod guard;
pub mod hiding;
pub mod light;
pub mod movement;
pub mod mover;
pub mod odds;
pub mod opportunity;
pub mod payload;
pub mod save;
mod scene;
pub mod sight;
pub mod splash;
pub mod summons;
pub mod targeting;
pub mod teleport;
pub mod triggers;
pub mod zones;

pub use scene::{Aftermath, Scene};
