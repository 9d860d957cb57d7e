//! The systems. Those of damage, Bleeding, Exhaustion and blackouts name just the components that they read and write.
//! Those that may set off any other rule borrow whole fights through [`Combat`].

pub mod blackout;
pub mod bleeding;
mod combat;
pub mod conditions;
pub mod cowering;
pub mod custom;
pub mod damage;
pub mod exhaustion;
pub mod turns;
pub mod upkeep;
pub mod wounds;

pub use combat::{Combat, Due, Fights, apply_updates};
