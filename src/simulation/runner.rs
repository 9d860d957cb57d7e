//! Shares trials out among threads, each with an arena of its own.

use std::{
    num::NonZero,
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use super::{Accumulator, Control, Options, Results, default_trials};
use crate::{
    combat::{Arena, Fight, Milestone, Observer, Plan},
    dice::Roller,
    pool,
};

/// An arena holds about this many combatants, so that its columns stay in the cache.
const ARENA_ROWS: usize = 640;
/// A large battle still shares each run of the schedule among a few trials, up to this many combatants.
const LARGEST_SHARED_ARENA: usize = 40_000;
/// Threads are left idle rather than hold more combatants than this between them.
const MOST_ROWS: usize = 2_000_000;

/// Fights an encounter many times.
pub fn run(plan: &Arc<Plan>, options: &Options, control: &impl Control) -> Results {
    run_by(plan, options, control, |accumulator, trials| accumulator.add_trials(plan, trials, options, control))
}

/// The same, with `fight` to add each range of trials.
pub(super) fn run_by(
    plan: &Plan,
    options: &Options,
    control: &impl Control,
    mut fight: impl FnMut(&mut Accumulator, Range<u64>),
) -> Results {
    let encounter = &plan.encounter;
    let mut wanted = options.trials.at_first(default_trials(encounter));
    let mut accumulator = Accumulator::new(encounter, options.seed);
    loop {
        let trials = options.first_trial + accumulator.trials()..options.first_trial + wanted;
        control.plan(trials.end - trials.start);
        fight(&mut accumulator, trials);
        let results = accumulator.estimates(encounter);
        match options.trials.more(wanted, results.day.widest_chance()) {
            Some(more) if !results.partial => wanted = more,
            _ => return results,
        }
    }
}

impl Options {
    /// Fights a range of trials on the pool. Each thread makes a `T` and shows it every milestone that it reaches.
    /// An abandoned trial may have shown some stages, and never shows its day.
    #[doc(hidden)]
    pub fn share_out<T: Send>(
        &self,
        plan: &Arc<Plan>,
        trials: Range<u64>,
        control: &impl Control,
        new: impl Fn() -> T + Sync,
        observe: impl Fn(&mut T, Milestone, &Fight) + Sync,
    ) -> Vec<T> {
        self.share_among(|slots| Arena::new(plan, slots), plan, trials, control, new, observe)
    }

    /// The same, in the arenas that `arena` makes for a number of slots.
    pub(super) fn share_among<T: Send>(
        &self,
        arena: impl Fn(usize) -> Arena + Sync,
        plan: &Plan,
        trials: Range<u64>,
        control: &impl Control,
        new: impl Fn() -> T + Sync,
        observe: impl Fn(&mut T, Milestone, &Fight) + Sync,
    ) -> Vec<T> {
        let roster = plan.encounter.roster.len();
        let count = usize::try_from(trials.end.saturating_sub(trials.start)).unwrap_or(usize::MAX);
        let workers = pool::workers(self.threads, count.min(MOST_ROWS / roster));
        let fitting = (ARENA_ROWS / roster).max((LARGEST_SHARED_ARENA / roster).min(8)).max(1);
        let slots = self.batch.map_or(fitting, NonZero::get).min(count.div_ceil(workers)).max(1);
        let queue = TrialQueue {
            next: AtomicU64::new(trials.start),
            end: trials.end,
            chunk: (count / workers / 16).clamp(1, slots) as u64,
        };
        pool::run(workers, || {
            let (seed, queue, observe) = (self.seed, &queue, &observe);
            let mut worker = Worker { seed, queue, chunk: 0..0, unreported: 0, control, kept: new(), observe };
            arena(slots).run(&mut worker);
            control.advance(worker.unreported);
            worker.kept
        })
    }
}

/// Hands out trial numbers a chunk at a time.
struct TrialQueue {
    next: AtomicU64,
    end: u64,
    chunk: u64,
}

impl TrialQueue {
    fn take(&self) -> Range<u64> {
        let first = self.next.fetch_add(self.chunk, Relaxed);
        first..(first + self.chunk).min(self.end)
    }
}

struct Worker<'a, C, T, F> {
    seed: u64,
    queue: &'a TrialQueue,
    chunk: Range<u64>,
    unreported: u64,
    control: &'a C,
    kept: T,
    observe: &'a F,
}

impl<C: Control, T, F: Fn(&mut T, Milestone, &Fight)> Observer for Worker<'_, C, T, F> {
    fn next_trial(&mut self, dice: &mut Roller) -> Option<u64> {
        if self.chunk.is_empty() {
            self.control.advance(std::mem::take(&mut self.unreported));
            if !self.control.is_stopping() {
                self.chunk = self.queue.take();
            }
        }
        self.chunk.next().inspect(|&trial| dice.restart(self.seed, trial))
    }

    fn observe(&mut self, milestone: Milestone, fight: &Fight) {
        self.unreported += u64::from(milestone == Milestone::Day);
        (self.observe)(&mut self.kept, milestone, fight);
    }

    fn gives_up(&mut self) -> bool {
        self.control.is_abandoning()
    }
}
