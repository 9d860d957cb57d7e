//! A designer's questions: how dangerous a fight is, what a change does, what value meets a goal, and what
//! an effect is worth.
//!
//! The answers are named here, in the shapes of their JSON. The modules that work them out are open only for this
//! project's tests and tools, and may change in any release.

#[doc(hidden)]
pub mod budget;
#[doc(hidden)]
pub mod compare;
#[doc(hidden)]
pub mod figure_path;
#[doc(hidden)]
pub mod grid;
mod obstacles;
mod play_range;
#[doc(hidden)]
pub mod price;
#[doc(hidden)]
pub mod rate;
#[doc(hidden)]
pub mod reference;
#[doc(hidden)]
pub mod suggest;
#[doc(hidden)]
pub mod suite;
#[doc(hidden)]
pub mod sweep;
#[doc(hidden)]
pub mod tune;
#[doc(hidden)]
pub mod verdict;

pub use budget::{Budget, BudgetRating, Difficulty};
pub use compare::{Comparison, RuleEffect};
pub use figure_path::FigurePath;
pub use obstacles::{Deadlock, Reason};
pub use play_range::{Chances, PlayRange};
pub use price::{Price, Worth};
pub use rate::{EffectiveRating, Matchup, MatchupResults, RatedMonster, Rating};
pub use suggest::{Formation, Lineup, Miss, Suggestion, Suggestions};
pub use suite::{Benchmark, Shape, SuiteRow};
pub use sweep::SweepRow;
pub use tune::{Fit, Goal, TriedValue, Tuning};
pub use verdict::{Assessment, Danger, Verdict};
