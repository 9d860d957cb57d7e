//! Makes things happen: rolls the dice on the terms of the rules, and changes the fight.
//!
//! To learn what a creature does, it asks the [`Policy`](super::choice::Policy), and knows nothing of how that decides.

pub mod action;
pub mod agenda;
pub mod aid;
pub mod choices;
pub mod compulsion;
pub mod day;
pub mod delivery;
pub mod dispel;
pub mod diverting;
pub mod durations;
pub mod dying;
pub mod effects;
pub mod enclosures;
pub mod falling;
mod fight;
pub mod fleeing;
pub mod hit_points;
pub mod initiative;
pub mod interrupts;
pub mod levels;
pub mod movement;
pub mod objectives;
pub mod placing;
pub mod presence;
pub mod rest;
pub mod results;
pub mod rolls;
pub mod shifting;
pub mod status;
pub mod stealth;
pub mod strike;
pub mod summoning;
pub mod surroundings;
mod task;
pub mod triggers;
pub mod turns;
pub mod watchers;
pub mod wounds;
pub mod zones;

pub use fight::{Fight, Ledger, Work};
pub use task::{Act, Task};
