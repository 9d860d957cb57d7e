//! When a difference counts as real, for every headline, sentence and cell that says so.

use crate::{report::document::Cell, simulation::Estimate};

/// With fewer trials than this, a mean can show no spread at all by luck.
const FEWEST_TRIALS: u64 = 10;

/// Judges the differences of a comparison of so many trials.
#[derive(Clone, Copy)]
pub(super) struct Evidence(pub u64);

impl Evidence {
    pub fn is_enough(self) -> bool {
        self.0 >= FEWEST_TRIALS
    }

    pub fn is_real(self, change: &Estimate) -> bool {
        self.is_enough() && change.excludes_zero()
    }

    pub fn cell(self, change: Estimate, is_chance: bool) -> Cell {
        let is_noise = !self.is_real(&change);
        if is_chance { Cell::Points { change, is_noise } } else { Cell::Change { change, is_noise } }
    }
}
