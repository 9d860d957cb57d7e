//! The ECS: combatants as entities, their state as components, and the rules as ordered systems.
//!
//! An [`Arena`] is one world that holds many fights. Each run of its schedule moves every fight on by one step, and
//! [`Phase`] shows the order within a step. A system reaches the fights that concern it through [`Combat`], which
//! lends out a [`Fight`]: the component columns, with the rules as methods.

mod actions;
mod arena;
mod components;
mod concentration;
pub mod conditions;
mod d20;
mod damage;
mod day;
mod durations;
mod dying;
mod effects;
mod event;
mod field;
mod fight;
mod guard;
mod hit_points;
mod initiative;
mod moments;
mod plan;
mod ranking;
mod ranks;
mod rest;
mod schedule;
mod state;
mod status;
mod tactics;
mod turn_order;
mod twists;
mod upkeep;

pub use arena::{Arena, Milestone, Observer};
pub use components::{Id, Identity, Pools, Position, Record, Stock, Totals};
pub use damage::{Blow, Cause, DamageModifiers, Hit};
pub use dying::{Life, Vitality};
pub use effects::{Effect, Effects};
pub use event::{Aid, Event, Passage, Test, TestResult};
pub use field::bounds;
pub use fight::{Column, Combat, Due, Fight};
pub use hit_points::{Hp, TempHp};
pub use plan::{Extension, Plan};
pub use schedule::{Phase, clear_between_trials, schedule};
pub use state::Verdict;
pub use status::Status;
