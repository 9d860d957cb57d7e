//! Many trials: batches, threads, tallies and estimates.
//!
//! Trial K draws from stream K of the seed and from nothing else, and tallies are sums of integers. So neither the
//! number of threads nor the size of a batch can change a result, and any trial can be replayed alone.

mod estimate;
mod figures;
mod notable;
mod replay;
mod results;
mod runner;
mod sheet;
mod tally;

pub use estimate::Estimate;
pub use figures::{Figure, Killer, MemberFigure, SideFigure, is_resource, measure};
pub use notable::Notable;
pub use replay::{Replay, replay};
pub use results::{Death, MemberResults, Outcome, Results, SideResults, StageResults};
pub use runner::{Control, DEFAULT_SEED, MAX_TRIALS, Options, Trials, default_trials, run};
pub(crate) use sheet::Sheet;
