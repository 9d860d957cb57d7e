//! The ECS: combatants as entities, their state as components, and the rules as ordered systems.
//!
//! An [`Arena`] is one world that holds many fights. Each run of its schedule moves every fight on by one step, and
//! [`Phase`] shows the order within a step. A system of your own reaches the fights that concern it through
//! [`Combat`], which lends out a [`Fight`].

// The floors, from the bottom up. Each uses only those before it, and neither `resolve` nor `tactics` the other.
mod field;

mod plan;

mod state;

mod terms;

mod choice;

mod resolve;
mod tactics;

mod systems;

mod methods;
mod schedule;

mod arena;

#[cfg(test)]
mod tests;

pub use arena::{Arena, Milestone, Observer};
pub use field::Aim;
pub use plan::{Extension, Plan, Status, bounds, covered, surrounding};
pub use resolve::Fight;
pub use schedule::{Phase, add_modifiers, schedule};
pub use state::{
    Aid, Allegiance, Blow, Cause, Column, DamageModifiers, Effect, Effects, Ending, Event, Form, Hit, Hp, Id, Identity,
    Life, Passage, Pools, Position, Record, Stock, TempHp, Test, TestResult, Totals, Verdict, View, Vitality,
};
pub use systems::{
    Combat, Due, conditions,
    custom::{Modifies, clear_between_trials},
};

#[doc(hidden)]
pub use tactics::Weights;
