//! Shares trials out among threads, each with an arena of its own.

use std::{
    num::NonZero,
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use super::{Accumulator, Control, Options, Results, pool};
use crate::{
    combat::{Arena, Fight, Milestone, Observer, Plan},
    dice::Roller,
    scenario::{Action, Encounter},
};

/// A default run fights about this many combatants, in no more than so many trials.
const DEFAULT_WORK: u64 = 320_000;
const MOST_DEFAULT_TRIALS: u64 = 20_000;
/// Moving on a grid makes a fight many times slower. This many still give any chance to within a point.
const MOST_DEFAULT_TRIALS_ON_A_GRID: u64 = 10_000;
/// An arena holds about this many combatants, so that its columns stay in the cache.
const ARENA_ROWS: usize = 320;
/// A large battle still shares each run of the schedule among a few trials, up to this many combatants.
const LARGEST_SHARED_ARENA: usize = 40_000;
/// Threads are left idle rather than hold more combatants than this between them.
const MOST_ROWS: usize = 2_000_000;

/// The number of trials for a scenario that does not say. It depends on nothing but the scenario.
pub fn default_trials(encounter: &Encounter) -> u64 {
    let fighting: usize =
        encounter.battles().flat_map(|battle| &battle.sides).map(|&side| encounter[side].roster.len()).sum();
    let heads = fighting.max(encounter.roster.len()) as u64;
    // Each head costs more in a crowd, a fight that is allowed more rounds may take them, and dice take time.
    let work = heads * u64::from(1 + heads.ilog10() / 2) * u64::from(encounter.max_rounds.div_ceil(100));
    let dice_in = |action: &Action| {
        let parts = action.payload.iter().flat_map(|&payload| &encounter[payload].damage.parts);
        u64::from(action.times) * parts.map(|(_, dice)| 10 + u64::from(dice.count())).sum::<u64>()
    };
    let work = work * (1 + encounter.actions.iter().map(dice_in).max().unwrap_or(0) / 200);
    let most = if encounter.has_a_grid() { MOST_DEFAULT_TRIALS_ON_A_GRID } else { MOST_DEFAULT_TRIALS };
    let trials = (DEFAULT_WORK / work).clamp(1, most);
    // One significant figure reads better.
    trials - trials % 10u64.pow(trials.ilog10())
}

/// Fights an encounter many times.
pub fn run(plan: &Arc<Plan>, options: &Options, control: &impl Control) -> Results {
    let encounter = &plan.encounter;
    let mut wanted = options.trials.at_first(default_trials(encounter));
    let mut accumulator = Accumulator::new(encounter, options.seed);
    loop {
        let trials = options.first_trial + accumulator.trials()..options.first_trial + wanted;
        control.plan(trials.end - trials.start);
        accumulator.add_trials(plan, trials, options, control);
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
