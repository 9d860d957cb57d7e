//! Fights on the field: movement, the action language and tactics.

mod areas;
mod costs;
mod effects;
mod fairness;
mod guards;
mod impasses;
mod judgement;
mod maps;
mod modifiers;
mod movement;
mod opportunity;
mod payloads;
mod random_scenarios;
mod range_and_sight;
mod replay;
mod ruling_out;
mod second_chances;
mod setup;
mod tactics;
mod triggers;

use crate::support;
