//! What a change does. Trial K of both encounters rolls from the same stream, so the luck they share cancels out.

mod columns;
mod difference;
mod pairs;
mod rules;

use std::{ops::Range, sync::Arc};

use serde::Serialize;

use super::verdict::Assessment;
use crate::{
    combat::Plan,
    simulation::{Control, Options, Sheet, Trials, default_trials},
};
use columns::{Columns, Recorder};
pub use difference::Difference;
use pairs::Ledger;
pub use rules::{Part, PartEffect, parts};

/// About this many measurements wait for their partners at a time, however many trials there are.
const WAITING: usize = 1 << 20;
/// Measurements of one creature at one milestone, roughly.
const PER_MEMBER: usize = 16;
/// The trials in the first batch.
const FIRST_BATCH: u64 = 64;

/// Two encounters and what sets them apart, in the shape of its JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    /// The first.
    pub base: Assessment,
    /// The second.
    pub variant: Assessment,
    /// The second minus the first, for everything that both have.
    pub difference: Difference,
    /// What each changed rule does alone, if that was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub by_rule: Vec<PartEffect>,
}

/// Fights both encounters on the same trials. A precision applies to the chances of each and to their differences.
pub fn compare(base: &Arc<Plan>, variant: &Arc<Plan>, options: &Options, control: &impl Control) -> Comparison {
    let mut pairing = Pairing::new([base, variant]);
    let default = default_trials(&base.encounter).min(default_trials(&variant.encounter));
    let width = |plan: &Plan| PER_MEMBER * plan.encounter.members.len() * (plan.encounter.stages.len() + 1);
    let largest = (WAITING / width(base).max(width(variant))).max(1) as u64;

    let (mut done, mut wanted) = (0, options.trials.at_first(default));
    loop {
        control.plan(2 * (wanted - done));
        while done < wanted {
            // An interruption costs the batch in progress, so batches start small.
            let end = wanted.min(done + (done / 2).max(FIRST_BATCH).min(largest));
            if !pairing.fight(options.first_trial + done..options.first_trial + end, options, control) {
                return pairing.comparison(options.seed, true);
            }
            done = end;
        }
        let comparison = pairing.comparison(options.seed, false);
        let days = [&comparison.base.results.day, &comparison.variant.results.day, &comparison.difference.day];
        match options.trials.more(done, days.map(|day| day.widest_chance()).into_iter().fold(0.0, f64::max)) {
            Some(more) => wanted = more,
            None => return comparison,
        }
    }
}

impl Comparison {
    /// Adds what each part does to the base on its own, on the same trials as the whole.
    pub fn break_down(&mut self, base: &Arc<Plan>, parts: &[Part], options: &Options, control: &impl Control) {
        let options = Options { trials: Trials::Count(self.difference.trials), ..*options };
        let effects = parts.iter().map(|part| PartEffect {
            set: part.set.clone(),
            difference: compare(base, &part.plan, &options, control).difference,
        });
        self.by_rule =
            effects.take_while(|effect| !effect.difference.partial && effect.difference.trials > 0).collect();
    }
}

/// Everything that a comparison keeps.
struct Pairing<'a> {
    plans: [&'a Arc<Plan>; 2],
    sheets: [Sheet; 2],
    columns: Columns,
    ledger: Ledger,
}

impl<'a> Pairing<'a> {
    fn new(plans: [&'a Arc<Plan>; 2]) -> Self {
        let encounters = plans.map(|plan| &plan.encounter);
        Self { plans, sheets: encounters.map(Sheet::new), columns: Columns::default(), ledger: Ledger::new(encounters) }
    }

    /// Counts a batch of trials, or none of it if it is interrupted.
    fn fight(&mut self, trials: Range<u64>, options: &Options, control: &impl Control) -> bool {
        let recorders = [0, 1].map(|arm| {
            let new = || Recorder::new(&self.plans[arm].encounter, arm, &self.columns);
            options.share_out(self.plans[arm], trials.clone(), control, new, Recorder::add)
        });
        if control.is_stopping() {
            return false;
        }
        for (sheet, recorders) in self.sheets.iter_mut().zip(&recorders) {
            recorders.iter().for_each(|recorder| sheet.merge(&recorder.sheet));
        }
        self.ledger.add(recorders.each_ref().map(|all| all.iter().flat_map(Recorder::records).collect()));
        true
    }

    fn comparison(&self, seed: u64, partial: bool) -> Comparison {
        let [base, variant] = [0, 1].map(|arm| {
            let encounter = &self.plans[arm].encounter;
            Assessment::new(encounter, self.sheets[arm].results(encounter, seed, partial))
        });
        let difference = Difference::new(
            self.plans.map(|plan| &plan.encounter),
            [&base.results, &variant.results],
            &self.ledger,
            &self.columns,
        );
        Comparison { base, variant, difference, by_rule: Vec::new() }
    }
}
