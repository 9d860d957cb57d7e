//! How many trials to run, and how.

use std::num::NonZero;

/// The seed when none is given.
pub const DEFAULT_SEED: u64 = 1;
/// The most trials in one run.
pub const MAX_TRIALS: u64 = 1_000_000_000;

/// How many trials to run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Trials {
    /// As many as suit the scenario's size.
    #[default]
    Default,
    /// Exactly this many.
    Count(u64),
    /// Enough for the interval of each side's chances to reach no more than this far either way.
    Precision(f64),
}

impl Trials {
    /// How many to run before looking at the results.
    pub(crate) fn at_first(self, default: u64) -> u64 {
        match self {
            Self::Default => default,
            Self::Count(count) => count,
            Self::Precision(_) => default.min(100),
        }
    }

    /// A count settled in advance. For a precision it is enough for an even chance, which is the hardest to pin down.
    pub(crate) fn fixed(self, default: u64) -> u64 {
        match self {
            Self::Default => default,
            Self::Count(count) => count.max(1),
            Self::Precision(precision) => ((0.98 / precision).powi(2).ceil() as u64).clamp(1, MAX_TRIALS),
        }
    }

    /// The total to go on to, if `done` trials have left an interval that reaches too far.
    pub(crate) fn more(self, done: u64, widest: f64) -> Option<u64> {
        let Self::Precision(precision) = self else { return None };
        let growth = (1.02 * (widest / precision).powi(2)).clamp(1.02, 8.0);
        (widest > precision && done < MAX_TRIALS).then(|| ((done as f64 * growth).ceil() as u64).min(MAX_TRIALS))
    }
}

/// How to run. Only `seed`, `trials` and `first_trial` bear on the results.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The seed.
    pub seed: u64,
    /// How many trials.
    pub trials: Trials,
    /// The number of the first trial.
    pub first_trial: u64,
    /// The most threads to use, of the pool's one for each core.
    pub threads: Option<NonZero<usize>>,
    /// Trials in lockstep on each thread; by default, as many as suit the cache.
    pub batch: Option<NonZero<usize>>,
}

impl Default for Options {
    fn default() -> Self {
        Self { seed: DEFAULT_SEED, trials: Trials::Default, first_trial: 0, threads: None, batch: None }
    }
}

impl Options {
    /// This many trials, and otherwise the defaults.
    pub fn trials(count: u64) -> Self {
        Self { trials: Trials::Count(count), ..Self::default() }
    }
}
