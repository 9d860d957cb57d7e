//! Shares trials out among threads, each with an arena of its own.

use std::{
    num::NonZero,
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread,
};

use super::{Results, sheet::Sheet};
use crate::{
    combat::{Arena, Fight, Milestone, Observer, Plan},
    dice::Roller,
    scenario::{Action, Encounter},
};

/// The seed when none is given.
pub const DEFAULT_SEED: u64 = 1;
/// The most trials in one run.
pub const MAX_TRIALS: u64 = 1_000_000_000;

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
    /// Threads; by default, one for each core.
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
}

impl Control for () {}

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
    let mut sheet = Sheet::new(encounter);
    loop {
        let trials = options.first_trial + sheet.day.trials..options.first_trial + wanted;
        control.plan(trials.end - trials.start);
        for part in options.share_out(plan, trials, control, || Sheet::new(encounter), Sheet::add) {
            sheet.merge(&part);
        }
        let results = sheet.results(encounter, options.seed, sheet.day.trials < wanted);
        match options.trials.more(wanted, results.day.widest_chance()) {
            Some(more) if !results.partial => wanted = more,
            _ => return results,
        }
    }
}

impl Options {
    /// Fights a range of trials on every thread. Each thread makes a sheet and shows it every milestone that it reaches.
    /// An abandoned trial may have shown some stages, and never shows its day.
    pub fn share_out<T: Send>(
        &self,
        plan: &Arc<Plan>,
        trials: Range<u64>,
        control: &impl Control,
        new_sheet: impl Fn() -> T + Sync,
        observe: impl Fn(&mut T, Milestone, &Fight) + Sync,
    ) -> Vec<T> {
        let (roster, count) = (plan.encounter.roster.len(), (trials.end - trials.start) as usize);
        let cores = || thread::available_parallelism().ok();
        let threads = self.threads.or_else(cores).map_or(1, NonZero::get).min(MOST_ROWS / roster).min(count).max(1);
        let fitting = (ARENA_ROWS / roster).max((LARGEST_SHARED_ARENA / roster).min(8)).max(1);
        let slots = self.batch.map_or(fitting, NonZero::get).min(count.div_ceil(threads)).max(1);
        let dealer = Dealer {
            next: AtomicU64::new(trials.start),
            end: trials.end,
            hand: (count / threads / 16).clamp(1, slots) as u64,
        };
        let work = || {
            let mut worker = Worker {
                seed: self.seed,
                dealer: &dealer,
                hand: 0..0,
                unreported: 0,
                control,
                sheet: new_sheet(),
                observe: &observe,
            };
            Arena::new(plan, slots).run(&mut worker);
            control.advance(worker.unreported);
            worker.sheet
        };
        thread::scope(|scope| {
            let others: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
            let joined =
                others.into_iter().map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            [work()].into_iter().chain(joined).collect()
        })
    }
}

/// Deals trial numbers out a hand at a time.
struct Dealer {
    next: AtomicU64,
    end: u64,
    hand: u64,
}

struct Worker<'a, C, T, F> {
    seed: u64,
    dealer: &'a Dealer,
    hand: Range<u64>,
    unreported: u64,
    control: &'a C,
    sheet: T,
    observe: &'a F,
}

impl<C: Control, T, F: Fn(&mut T, Milestone, &Fight)> Observer for Worker<'_, C, T, F> {
    fn next_trial(&mut self, dice: &mut Roller) -> Option<u64> {
        if self.hand.is_empty() {
            self.control.advance(std::mem::take(&mut self.unreported));
            if !self.control.is_stopping() {
                let first = self.dealer.next.fetch_add(self.dealer.hand, Relaxed);
                self.hand = first..(first + self.dealer.hand).min(self.dealer.end);
            }
        }
        self.hand.next().inspect(|&trial| dice.restart(self.seed, trial))
    }

    fn observe(&mut self, milestone: Milestone, fight: &Fight) {
        self.unreported += u64::from(milestone == Milestone::Day);
        (self.observe)(&mut self.sheet, milestone, fight);
    }

    fn gives_up(&mut self) -> bool {
        self.control.is_abandoning()
    }
}
