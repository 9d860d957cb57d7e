//! What each command says: its results, composed into a document. A file for each command, and for what they share.

mod changes;
mod compare;
mod files;
mod frames;
mod notes;
mod objectives;
mod outcome;
mod play;
mod price;
mod rate;
mod replays;
mod run;
mod sketch;
mod stages;
mod suggest;
mod suite;
mod sweep;
mod sweep_charts;
mod timeline;
mod tune;
mod unmodelled;
mod verdict;

pub use compare::compare;
pub(super) use compare::rule_name;
pub use notes::rules;
pub use price::price;
pub use rate::{calibration, rate};
pub use run::{Subject, run};
pub use suggest::{suggest, suggestion_shortfall};
pub use suite::suite;
pub use sweep::{SweepNotes, SweepStream, sweep};
pub use tune::{tune, tuning_answer};
