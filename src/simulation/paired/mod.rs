//! Two encounters on the same trials. Trial K of both rolls from the same stream, so the luck they share cancels out.
//!
//! Every `[_; 2]` here is the base and then the variant.

mod columns;
mod difference;
mod tally;

use std::{ops::Range, sync::Arc};

use super::{Accumulator, Control, Options, Results, default_trials};
use crate::combat::Plan;
use columns::{Columns, Recorder};
pub use difference::Difference;
use tally::PairedTallies;

/// About this many measurements wait for their partners at a time, however many trials there are.
const WAITING: usize = 1 << 20;
/// Measurements of one creature at one milestone, roughly.
const PER_MEMBER: usize = 16;
/// The trials in the first batch.
const FIRST_BATCH: u64 = 64;

/// The results of each, and their difference. A precision applies to the chances of all three.
pub fn run_paired(plans: [&Arc<Plan>; 2], options: &Options, control: &impl Control) -> ([Results; 2], Difference) {
    let [base, variant] = plans;
    let mut run = PairedRun::new(plans, options.seed);
    let default = default_trials(&base.encounter).min(default_trials(&variant.encounter));
    let width = |plan: &Plan| PER_MEMBER * plan.encounter.members.len() * (plan.encounter.stages.len() + 1);
    let largest = (WAITING / width(base).max(width(variant))).max(1) as u64;

    let (mut done, mut wanted) = (0, options.trials.at_first(default));
    loop {
        control.plan(2 * (wanted - done));
        while done < wanted {
            // An interruption costs the batch in progress, so batches start small.
            let end = wanted.min(done + (done / 2).max(FIRST_BATCH).min(largest));
            if !run.fight(options.first_trial + done..options.first_trial + end, options, control) {
                return run.results(true);
            }
            done = end;
        }
        let (both, difference) = run.results(false);
        let widest = [&both[0].day, &both[1].day, &difference.day].map(|day| day.widest_chance());
        match options.trials.more(done, widest.into_iter().fold(0.0, f64::max)) {
            Some(more) => wanted = more,
            None => return (both, difference),
        }
    }
}

/// An accumulator for each encounter, and the sums over their pairs of trials.
struct PairedRun<'a> {
    plans: [&'a Arc<Plan>; 2],
    accumulators: [Accumulator; 2],
    columns: Columns,
    pairs: PairedTallies,
}

impl<'a> PairedRun<'a> {
    fn new(plans: [&'a Arc<Plan>; 2], seed: u64) -> Self {
        let encounters = plans.map(|plan| &plan.encounter);
        let accumulators = encounters.map(|encounter| Accumulator::new(encounter, seed));
        Self { plans, accumulators, columns: Columns::default(), pairs: PairedTallies::new(encounters) }
    }

    /// Counts a batch of trials, or none of it if it is interrupted.
    fn fight(&mut self, trials: Range<u64>, options: &Options, control: &impl Control) -> bool {
        let recorders = [0, 1].map(|arm| {
            let new = || Recorder::new(&self.plans[arm].encounter, options.seed, arm, &self.columns);
            options.share_out(self.plans[arm], trials.clone(), control, new, Recorder::add)
        });
        if control.is_stopping() {
            return false;
        }
        for (accumulator, recorders) in self.accumulators.iter_mut().zip(&recorders) {
            accumulator.add_collected(trials.clone(), recorders.iter().map(|recorder| &recorder.collector));
        }
        self.pairs.add(recorders.each_ref().map(|all| all.iter().flat_map(Recorder::records).collect()));
        true
    }

    fn results(&self, partial: bool) -> ([Results; 2], Difference) {
        let encounters = self.plans.map(|plan| &plan.encounter);
        let both = [0, 1].map(|arm| Results { partial, ..self.accumulators[arm].estimates(encounters[arm]) });
        let difference = Difference::new(encounters, both.each_ref(), &self.pairs, &self.columns);
        (both, difference)
    }
}
