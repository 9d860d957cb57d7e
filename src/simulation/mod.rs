//! Many trials: the accumulator and the estimates that follow from it.
//!
//! Trial K draws from stream K of the seed and from nothing else, and an [`Accumulator`] holds sums of integers. So
//! neither the threads nor the way that a run is split can change a result, and any trial can be replayed alone.

mod accumulator;
mod board;
mod breakdown;
mod control;
mod crew;
mod default_trials;
mod details;
mod digits;
mod each_trial;
mod estimate;
mod figures;
mod notable;
mod options;
mod paired;
mod pairs;
mod replay;
mod results;
mod runner;
mod tally;
mod timeline;

pub use accumulator::{Accumulator, Mismatch};
#[doc(hidden)]
pub use board::{Board, BoardZone, Piece};
pub use breakdown::{Breakdown, DamageFrom, Ending, FightBreakdown, SideBreakdown};
pub(crate) use control::Announced;
pub use control::Control;
pub use crew::Crew;
pub(crate) use crew::{fight_together, look_ahead};
pub use default_trials::default_trials;
#[doc(hidden)]
pub use details::Details;
pub(crate) use each_trial::{TrialRow, run_trial_by_trial};
pub use estimate::Estimate;
pub(crate) use figures::is_resource;
#[doc(hidden)]
pub use figures::{Figure, Killer, measure};
pub use figures::{MemberFigure, SideFigure};
pub use notable::NotableTrials;
pub use options::{DEFAULT_SEED, MAX_TRIALS, Options, Trials};
pub use paired::Difference;
pub(crate) use paired::run_paired;
pub use replay::{Replay, replay};
pub use results::{Death, MemberResults, Outcome, Results, SideResults, StageResults};
pub use runner::run;
#[doc(hidden)]
pub use timeline::{DamageSource, FightTimeline, Timeline};
