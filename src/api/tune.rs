use serde::{Deserialize, Serialize};

use super::{Command, Error, Format, Job, Response, Sampling, Source, sweep::parsed};
use crate::{
    balance::{
        grid::Axis,
        tune::{Fit, Goal, Tuning, tune},
    },
    report::{self, csv},
    scenario::Loader,
    simulation::Control,
};

/// Finds the value of a key that best meets a goal.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tune {
    /// Which encounter.
    pub source: Source,
    /// The key and the values to choose from, such as `creature.ogre.hp=1..200`.
    pub vary: String,
    /// A verdict such as `hard`, or a figure and what it should be, such as `sides.party.win=0.9`.
    pub goal: String,
    /// How many trials.
    pub sampling: Sampling,
}

impl Command for Tune {
    type Result = Tuning;

    fn prepare(self, loader: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        let (options, axis) = (self.sampling.options()?, parsed::<Axis>("--vary", &self.vary)?);
        let scenario = self.source.scenario(loader)?;
        let goal = Goal::parse(&self.goal, &scenario, &axis)?;
        Job::new([], move |control, output| {
            let tuning = tune(&scenario, axis, goal, &options, &control)?.ok_or(Error::Interrupted)?;
            let partial = control.is_stopping();
            let mut warnings = tuning.plan.encounter.warnings.clone();
            // The summary leads with this.
            if tuning.fit == Fit::OutOfReach && !output.wants(Format::Text) {
                warnings.push(format!("warning: {}", report::tuning_answer(&tuning)));
            }
            let command = self.source.command("tune").option("--vary", [&self.vary]).option("--goal", [&self.goal]);
            let mut tuned = self.source;
            tuned.set.push(format!("{}={}", tuning.axis.path, tuning.axis.values[tuning.index]));
            let details = output.wants(Format::Html).then(|| tuning.details(&options, &control));
            output.csv(|| csv::tune(&tuning));
            output.document(|| {
                report::tune(
                    &tuning,
                    details.as_ref(),
                    &tuned.replay_command(options.seed),
                    &command.sampling(&options),
                )
                .with_files(scenario.files())
            });
            output.json(&tuning);
            Ok(Response { result: tuning, warnings, partial })
        })
    }
}
