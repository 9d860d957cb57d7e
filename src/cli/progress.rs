//! The progress bar, and Ctrl-C.

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Failure;
use crate::simulation::Control;

/// How long the trials under way have to finish after Ctrl-C.
const GRACE: Duration = Duration::from_secs(1);

static INTERRUPTED: OnceLock<Instant> = OnceLock::new();

/// A bar on standard error, if that is a terminal. The first Ctrl-C winds the run up, and a second quits.
pub(super) struct Progress {
    bar: ProgressBar,
    has_given_up: AtomicBool,
}

impl Progress {
    pub fn start() -> Result<Self, Failure> {
        let on_interrupt = || INTERRUPTED.set(Instant::now()).unwrap_or_else(|_| std::process::exit(1));
        ctrlc::set_handler(on_interrupt).map_err(|error| Failure::System(error.to_string()))?;
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} trials, {eta} left")
            .expect("the template is valid");
        let bar = ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear);
        Ok(Self { bar, has_given_up: false.into() })
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }

    /// Stops the run, because its results have nowhere to go.
    pub fn give_up(&self) {
        self.has_given_up.store(true, Relaxed);
    }

    pub fn is_interrupted(&self) -> bool {
        INTERRUPTED.get().is_some()
    }

    /// Hides the bar while something is printed.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Control for Progress {
    fn plan(&self, trials: u64) {
        self.bar.inc_length(trials);
    }

    fn advance(&self, trials: u64) {
        self.bar.inc(trials);
    }

    fn is_stopping(&self) -> bool {
        self.is_interrupted() || self.has_given_up.load(Relaxed)
    }

    fn is_abandoning(&self) -> bool {
        INTERRUPTED.get().is_some_and(|since| since.elapsed() > GRACE)
    }
}
