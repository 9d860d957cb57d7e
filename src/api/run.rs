use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Command, Error, Format, Job, Output, Response, Sampling, Source};
use crate::{
    balance::verdict::Assessment,
    combat::Plan,
    report::{self, Subject, csv},
    scenario::Loader,
    simulation::{self, Control, Details, Options, Results},
};

/// Fights an encounter many times.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Run {
    /// Which encounter.
    pub source: Source,
    /// How many trials.
    pub sampling: Sampling,
}

impl Command for Run {
    type Result = Assessment;

    fn prepare(self, loader: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        let (options, plan) = (self.sampling.options()?, self.source.plan(loader)?);
        Job::new(plan.encounter.warnings.clone(), move |control, output| {
            Ok(respond(&self.source, &plan, simulation::run(&plan, &options, &control), &options, output))
        })
    }
}

/// Assesses and writes the results of a run, however its trials were fought.
pub(super) fn respond(
    source: &Source,
    plan: &Arc<Plan>,
    results: Results,
    options: &Options,
    output: &mut dyn Output,
) -> Response<Assessment> {
    let assessment = Assessment::new(&plan.encounter, results);
    let details = output.wants(Format::Html).then(|| Details::gather(plan, &assessment.results, options));
    let replay_command = &source.replay_command(options.seed);
    let subject = Subject { plan, assessment: &assessment, details: details.as_ref(), replay_command };
    output.csv(|| csv::run(&assessment.results));
    output.document(|| report::run(&subject, &source.command("run").sampling(options)));
    output.json(&assessment);
    Response { partial: assessment.results.partial, ..Response::whole(assessment) }
}
