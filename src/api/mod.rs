//! Every command as a typed request in, and a typed response or a located error out.
//!
//! A [`Command`] is answered in two steps. [`prepare`](Command::prepare) reads every file through a [`Loader`] and
//! checks it; the [`Job`] then does the long work, and writes the [`Format`]s that an [`Output`] wants.

mod check;
mod compare;
mod import;
mod job;
mod library;
mod output;
mod parts;
mod price;
mod rate;
mod replay;
mod request;
mod rules;
mod run;
mod sampling;
mod show;
mod source;
mod suggest;
mod suite;
mod sweep;
mod tune;

pub use check::{Check, Checked, Contents};
pub use compare::Compare;
pub use import::Import;
pub use job::{Command, Error, Job, Response};
pub use library::{List, New, Schema};
pub use output::{Format, Output, Renderings};
pub use parts::{Merge, Part, RunPart};
pub use price::Price;
pub use rate::{Calibrate, Rate};
pub use replay::{Narration, Replay};
pub use request::{Answer, Request, answer_json, answer_json_as};
pub use rules::Rules;
pub use run::Run;
pub use sampling::Sampling;
pub use show::Show;
pub use source::Source;
pub use suggest::Suggest;
pub use suite::Suite;
pub use sweep::Sweep;
pub use tune::Tune;

#[cfg(doc)]
use crate::scenario::Loader;
