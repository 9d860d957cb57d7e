//! Two encounters on the same trials. Trial K of both rolls from the same stream, so the luck they share cancels out.
//!
//! Every `[_; 2]` here is the base and then the variant.

mod columns;
mod difference;
mod tally;

use std::{
    ops::Range,
    sync::{Arc, Mutex},
};

use serde::{Deserialize, Serialize};

use super::{Accumulator, Control, Options, Results, default_trials, fight_together};
use crate::{combat::Plan, scenario::Encounter};
use columns::{Columns, Recorder};
pub use difference::Difference;
use tally::PairedTallies;

/// About this many measurements wait for their partners at a time, however many trials there are.
const WAITING: usize = 1 << 20;
/// Measurements of one creature at one milestone, roughly.
const PER_MEMBER: usize = 16;
/// The trials in the first step.
const FIRST_STEP: u64 = 64;

/// The results of each, and their difference. A precision applies to the chances of all three.
pub fn run_paired(plans: [&Arc<Plan>; 2], options: &Options, control: &impl Control) -> ([Results; 2], Difference) {
    let encounters = plans.map(|plan| &plan.encounter);
    let mut run = PairedRun::new(encounters, options.seed);
    let mut wanted = options.trials.at_first(default_trials(encounters[0]).min(default_trials(encounters[1])));
    loop {
        let trials = options.first_trial + run.trials()..options.first_trial + wanted;
        control.plan(2 * (trials.end - trials.start));
        let parts = fight_together(control, trials, |trials| vec![PairedRun::fight(plans, trials, options, control)]);
        parts.iter().flatten().for_each(|part| run.merge(part));
        let (both, difference) = run.results(encounters, run.trials() < wanted);
        let widest = [&both[0].day, &both[1].day, &difference.day].map(|day| day.widest_chance());
        match options.trials.more(wanted, widest.into_iter().fold(0.0, f64::max)) {
            Some(more) if !difference.partial => wanted = more,
            _ => return (both, difference),
        }
    }
}

/// An accumulator for each encounter, and the sums over their pairs of trials.
#[derive(Serialize, Deserialize)]
struct PairedRun {
    accumulators: [Accumulator; 2],
    columns: Columns,
    pairs: PairedTallies,
}

impl PairedRun {
    fn new(encounters: [&Encounter; 2], seed: u64) -> Self {
        let accumulators = encounters.map(|encounter| Accumulator::new(encounter, seed));
        Self { accumulators, columns: Columns::default(), pairs: PairedTallies::new(encounters) }
    }

    fn trials(&self) -> u64 {
        self.accumulators[0].trials()
    }

    /// Fights a range of trials, a step at a time. An interruption costs the step in progress, so steps start small.
    fn fight(plans: [&Arc<Plan>; 2], trials: Range<u64>, options: &Options, control: &impl Control) -> Self {
        let (mut run, columns) = (Self::new(plans.map(|plan| &plan.encounter), options.seed), Mutex::default());
        let width = |plan: &Plan| PER_MEMBER * plan.encounter.members.len() * (plan.encounter.stages.len() + 1);
        let largest = (WAITING / width(plans[0]).max(width(plans[1]))).max(1) as u64;
        while run.trials() < trials.end - trials.start {
            let start = trials.start + run.trials();
            let step = start..trials.end.min(start + (run.trials() / 2).max(FIRST_STEP).min(largest));
            let recorders = [0, 1].map(|arm| {
                let new = || Recorder::new(&plans[arm].encounter, options.seed, arm, &columns);
                options.share_out(plans[arm], step.clone(), control, new, Recorder::add)
            });
            if control.is_stopping() {
                break;
            }
            for (accumulator, recorders) in run.accumulators.iter_mut().zip(&recorders) {
                accumulator.add_collected(step.clone(), recorders.iter().map(|recorder| &recorder.collector));
            }
            run.pairs.add(recorders.each_ref().map(|all| all.iter().flat_map(Recorder::records).collect()));
        }
        Self { columns: columns.into_inner().expect("no thread panics with the lock"), ..run }
    }

    /// Adds other trials of the same encounters.
    fn merge(&mut self, other: &Self) {
        for (ours, theirs) in self.accumulators.iter_mut().zip(&other.accumulators) {
            ours.merge(theirs).expect("each part has trials of its own");
        }
        self.pairs.merge(&other.pairs, &self.columns.merge(&other.columns));
    }

    fn results(&self, encounters: [&Encounter; 2], partial: bool) -> ([Results; 2], Difference) {
        let both = [0, 1].map(|arm| Results { partial, ..self.accumulators[arm].estimates(encounters[arm]) });
        let difference = Difference::new(encounters, both.each_ref(), &self.pairs, &self.columns);
        (both, difference)
    }
}
