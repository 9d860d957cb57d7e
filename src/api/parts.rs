//! A run split into ranges of trials, for workers that share no memory.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Command, Error, Job, Response, Sampling, Source, run};
use crate::{
    balance::verdict::Assessment,
    combat::Plan,
    scenario::Loader,
    simulation::{Accumulator, Control, DEFAULT_SEED, MAX_TRIALS},
};

/// Fights one range of a run's trials.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RunPart {
    /// Which encounter.
    pub source: Source,
    /// The run's seed.
    #[serde(default = "default_seed")]
    pub seed: u64,
    /// The numbers of the trials. A run of N trials is those from 0 up to N.
    pub trials: Range<u64>,
}

fn default_seed() -> u64 {
    DEFAULT_SEED
}

/// The sums over a range of trials, to hand to [`Merge`] as they are. They are for one build, and not for storage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// Of the scenario's files and changes, so that trials from before an edit are not counted after it.
    fingerprint: String,
    sums: Accumulator,
}

impl Command for RunPart {
    type Result = Part;

    fn prepare(self, loader: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        if self.trials.is_empty() || self.trials.end > MAX_TRIALS {
            return Err(Error::input(format!("a part has at least one trial, and ends by {MAX_TRIALS}")));
        }
        let options = Sampling { seed: self.seed, ..Sampling::default() }.options()?;
        let scenario = self.source.scenario(loader)?;
        let plan = Plan::new(scenario.compile()?);
        Job::new(plan.encounter.warnings.clone(), move |control, output| {
            let count = self.trials.end - self.trials.start;
            control.plan(count);
            let sums = Accumulator::fight(&plan, self.trials, &options, &control);
            let part = Part { fingerprint: scenario.fingerprint(), sums };
            output.json(&part);
            Ok(Response { partial: part.sums.trials() < count, ..Response::whole(part) })
        })
    }
}

/// Joins parts, in any order, into what [`Run`](super::Run) gives for the same trials. With a gap, it is partial.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Merge {
    /// Which encounter.
    pub source: Source,
    /// At least one.
    pub parts: Vec<Part>,
    /// Whether the result has a `play_range`, which takes more trials.
    pub play_range: bool,
}

impl Command for Merge {
    type Result = Assessment;

    fn prepare(self, loader: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        let scenario = self.source.scenario(loader)?;
        let (plan, fingerprint) = (Plan::new(scenario.compile()?), scenario.fingerprint());
        if self.parts.iter().any(|part| part.fingerprint != fingerprint) {
            return Err(Error::input("these trials are of a different scenario, or of this one before an edit"));
        }
        let (first, rest) = self.parts.split_first().ok_or_else(|| Error::input("there are no parts to merge"))?;
        let mut sums = first.sums.clone();
        rest.iter().try_for_each(|part| sums.merge(&part.sums)).map_err(Error::input)?;
        let mut results = sums.results(&plan.encounter).map_err(Error::input)?;
        results.partial |= results.trials < sums.end();
        let options = Sampling { seed: results.seed, ..Sampling::trials(sums.end()) }.options()?;
        Job::new(plan.encounter.warnings.clone(), move |control, output| {
            let extras = run::Extras { details: false, play_range: self.play_range };
            Ok(run::respond((&self.source, &scenario), &plan, results, &options, extras, &control, output))
        })
    }
}
