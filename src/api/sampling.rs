use std::num::NonZero;

use serde::{Deserialize, Serialize};

use super::Error;
use crate::simulation::{DEFAULT_SEED, MAX_TRIALS, Options, Trials};

const MAX_THREADS: usize = 1_024;

/// How many trials, and of which seed. With neither `trials` nor `precision`, the command chooses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sampling {
    /// How many times to fight.
    pub trials: Option<u64>,
    /// Instead, enough to know each side's chances to within this much.
    pub precision: Option<f64>,
    /// The same seed gives the same results.
    pub seed: u64,
    /// The most threads to use. Results do not depend on it.
    pub threads: Option<usize>,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { trials: None, precision: None, seed: DEFAULT_SEED, threads: None }
    }
}

impl Sampling {
    /// This many trials, and otherwise the defaults.
    pub fn trials(count: u64) -> Self {
        Self { trials: Some(count), ..Self::default() }
    }

    pub(super) fn options(self) -> Result<Options, Error> {
        let trials = match (self.trials, self.precision) {
            (None, None) => Trials::Default,
            (Some(count @ 1..=MAX_TRIALS), None) => Trials::Count(count),
            (None, Some(precision @ 0.0001..=0.5)) => Trials::Precision(precision),
            (Some(_), None) => return Err(Error::input(format!("`trials` is from 1 to {MAX_TRIALS}"))),
            (None, Some(_)) => return Err(Error::input("`precision` is a chance from 0.0001 to 0.5, such as 0.01")),
            (Some(_), Some(_)) => return Err(Error::input("give `trials` or `precision`, not both")),
        };
        if self.threads.is_some_and(|threads| !(1..=MAX_THREADS).contains(&threads)) {
            return Err(Error::input(format!("`threads` is from 1 to {MAX_THREADS}")));
        }
        Ok(Options { seed: self.seed, trials, threads: self.threads.and_then(NonZero::new), ..Options::default() })
    }
}
