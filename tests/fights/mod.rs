//! Fights on the field: movement, the action language and tactics.

mod areas;
mod closing_in;
mod costs;
mod cover;
mod effects;
mod fairness;
mod guards;
mod hazards;
mod heights;
mod hiding;
mod impasses;
mod judgement;
mod legends;
mod light;
mod maneuvers;
mod maps;
mod modifiers;
mod movement;
mod objectives;
mod opportunity;
mod payloads;
mod play;
mod random_scenarios;
mod range_and_sight;
mod replay;
mod ruling_out;
mod second_chances;
mod setup;
mod tactics;
mod triggers;
mod wards;
mod warnings;
mod water;
mod zones;

use crate::support;
