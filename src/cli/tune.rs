use std::path::PathBuf;

use clap::Args;

use super::{
    Failure,
    files::{FilesInUse, save},
    options::{Sampling, Source},
    output::{print, print_json, warn},
    progress::Progress,
};
use crate::{
    balance::{
        grid::Axis,
        tune::{Fit, Goal, tune},
    },
    report::{self, csv},
    simulation::Control,
};

#[derive(Args)]
pub(super) struct Tune {
    #[command(flatten)]
    source: Source,
    /// The key and the values to choose from: creature.ogre.hp=1..200, PATH=10..50:10 or PATH=a,b,c
    #[arg(long, value_name = "PATH=VALUES")]
    vary: Axis,
    /// A figure of the results and what it should be: sides.party.win=0.9 or sides.party.any_death=5%
    #[arg(long, value_name = "FIGURE=VALUE")]
    goal: String,
    #[command(flatten)]
    sampling: Sampling,
    /// Print JSON instead of the summary
    #[arg(long)]
    json: bool,
    /// Also write every value that was tried to a CSV file
    #[arg(long, value_name = "OUT")]
    csv: Option<PathBuf>,
    /// Also write one web page with the search, charts and replays
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

impl Tune {
    pub fn execute(self) -> Result<(), Failure> {
        let (files, progress) = (FilesInUse::default(), Progress::start()?);
        let scenario = self.source.scenario(&files)?;
        let goal = Goal::parse(&self.goal, &scenario, &self.vary)?;
        let (csv_file, page_file) = (files.output("--csv", &self.csv)?, files.output("--html", &self.html)?);

        let answer =
            tune(&scenario, self.vary, goal, &self.sampling.options(), &progress)?.ok_or(Failure::Interrupted)?;
        let was_interrupted = progress.is_stopping();
        drop(progress);

        answer.plan.encounter.warnings.iter().for_each(warn);
        let command = self.source.command("tune").option("--vary", [&answer.axis.typed]).option("--goal", [&self.goal]);
        let command = command.sampling(&self.sampling.options());
        let mut tuned = self.source;
        tuned.set.push((answer.axis.path.clone(), answer.axis.values[answer.index].clone()));
        let replay_command = tuned.replay_command(answer.result.results.seed);
        if self.json && answer.fit == Fit::OutOfReach {
            warn(format!("warning: {}", report::tuning_answer(&answer)));
        }
        let details = page_file.as_ref().map(|_| answer.details(&self.sampling.options()));
        let document = report::tune(&answer, details.as_ref(), &replay_command, &command);
        Failure::first_of([
            save(csv_file, || csv::tune(&answer)),
            save(page_file, || document.html()),
            if self.json { print_json(&answer) } else { print(document.text()) },
            Failure::unless_whole(!was_interrupted),
        ])
    }
}
