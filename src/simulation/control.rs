//! Progress and interruption.

use super::Crew;

/// Follows a run and may cut it short. `()` does neither.
pub trait Control: Sync {
    /// This many more trials are about to be run.
    fn plan(&self, _trials: u64) {}

    /// This many more trials are finished.
    fn advance(&self, _trials: u64) {}

    /// Whether to start no more trials. Those under way finish, so that short fights are not over-counted.
    fn is_stopping(&self) -> bool {
        false
    }

    /// Whether to drop even those.
    fn is_abandoning(&self) -> bool {
        false
    }

    /// The workers that share the trials with this one, if any do.
    fn crew(&self) -> Option<&Crew> {
        None
    }
}

impl Control for () {}

/// Keeps each run of a series from announcing trials that the series has announced as a whole.
pub(crate) struct Announced<'a, C> {
    pub control: &'a C,
    pub knows_total: bool,
}

impl<C: Control> Control for Announced<'_, C> {
    fn plan(&self, trials: u64) {
        self.control.plan(if self.knows_total { 0 } else { trials });
    }

    fn advance(&self, trials: u64) {
        self.control.advance(trials);
    }

    fn is_stopping(&self) -> bool {
        self.control.is_stopping()
    }

    fn is_abandoning(&self) -> bool {
        self.control.is_abandoning()
    }

    fn crew(&self) -> Option<&Crew> {
        self.control.crew()
    }
}

impl<C: Control + ?Sized> Control for &C {
    fn plan(&self, trials: u64) {
        (**self).plan(trials);
    }

    fn advance(&self, trials: u64) {
        (**self).advance(trials);
    }

    fn is_stopping(&self) -> bool {
        (**self).is_stopping()
    }

    fn is_abandoning(&self) -> bool {
        (**self).is_abandoning()
    }

    fn crew(&self) -> Option<&Crew> {
        (**self).crew()
    }
}
