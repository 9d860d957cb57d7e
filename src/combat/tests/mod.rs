//! What holds the design together: the floors, and that the shortcuts and the forecasts are true.

mod floors;
mod forecasts;
#[path = "../../../tests/support/random.rs"]
mod random;
mod shortcuts;
mod ways;

use super::{Arena, Fight, Milestone, Observer};
use crate::dice::Roller;

/// Fights the first trials of seed 1, and shows each one as it ends.
fn fight_trials(mut arena: Arena, trials: u64, at_end: impl FnMut(&Fight)) {
    struct Trials<F>(std::ops::Range<u64>, F);

    impl<F: FnMut(&Fight)> Observer for Trials<F> {
        fn next_trial(&mut self, dice: &mut Roller) -> Option<u64> {
            self.0.next().inspect(|&trial| dice.restart(1, trial))
        }

        fn observe(&mut self, milestone: Milestone, fight: &Fight) {
            if milestone == Milestone::Day {
                self.1(fight);
            }
        }
    }

    arena.run(&mut Trials(0..trials, at_end));
}
