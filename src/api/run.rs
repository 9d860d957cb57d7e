use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Command, Error, Format, Job, Output, Response, Sampling, Source};
use crate::{
    balance::{PlayRange, verdict::Assessment},
    combat::Plan,
    report::{self, Subject, csv},
    scenario::{Loader, Scenario},
    simulation::{self, Breakdown, Control, Details, Options, Results},
};

/// Fights an encounter many times.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Run {
    /// Which encounter.
    pub source: Source,
    /// Whether the result has `details`: damage by source and type, the spread of rounds, and time in conditions.
    pub details: bool,
    /// Whether the result has a `play_range`. The summary and the page always show one.
    pub play_range: bool,
    /// How many trials.
    pub sampling: Sampling,
}

impl Command for Run {
    type Result = Assessment;

    fn prepare(self, loader: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        let (options, scenario) = (self.sampling.options()?, self.source.scenario(loader)?);
        let plan = Plan::new(scenario.compile()?);
        Job::new(plan.encounter.warnings.clone(), move |control, output| {
            let results = if output.wants(Format::EachTrial) {
                output.cells(Format::EachTrial, || csv::trials_header(&plan.encounter));
                simulation::run_trial_by_trial(&plan, &options, &control, |rows| {
                    output.cells(Format::EachTrial, || csv::trials(rows, options.seed));
                })
            } else {
                simulation::run(&plan, &options, &control)
            };
            let extras = Extras { details: self.details, play_range: self.play_range };
            Ok(respond((&self.source, &scenario), &plan, results, &options, extras, &control, output))
        })
    }
}

/// What a result holds only on request.
#[derive(Clone, Copy)]
pub(super) struct Extras {
    pub details: bool,
    pub play_range: bool,
}

/// Assesses and writes the results of a run, however its trials were fought.
pub(super) fn respond(
    (source, scenario): (&Source, &Scenario),
    plan: &Arc<Plan>,
    results: Results,
    options: &Options,
    extras: Extras,
    control: &impl Control,
    output: &mut dyn Output,
) -> Response<Assessment> {
    let mut assessment = Assessment::new(&plan.encounter, results);
    let details = (extras.details || output.wants(Format::Html))
        .then(|| Details::gather(plan, &assessment.results, options, control));
    assessment.details =
        details.as_ref().filter(|_| extras.details).map(|details| Breakdown::new(&plan.encounter, &details.timeline));
    let is_read = [Format::Text, Format::Markdown, Format::Html].into_iter().any(|format| output.wants(format));
    if (extras.play_range || is_read) && assessment.verdict.is_some() && !assessment.results.partial {
        assessment.play_range = PlayRange::of(plan, assessment.results.trials, options, control);
    }
    let replay_command = &source.replay_command(options.seed);
    let subject = Subject { plan, assessment: &assessment, details: details.as_ref(), replay_command };
    output.csv(|| csv::run(&assessment.results));
    output.document(|| report::run(&subject, &source.command("run").sampling(options)).with_files(scenario.files()));
    assessment.play_range.take_if(|_| !extras.play_range);
    output.json(&assessment);
    Response { partial: assessment.results.partial, ..Response::whole(assessment) }
}
