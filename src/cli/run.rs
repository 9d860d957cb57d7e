use std::path::PathBuf;

use clap::Args;

use super::{
    Failure,
    files::{FilesInUse, save},
    options::{Sampling, Source, prepare},
    output::{print, print_json},
    progress::Progress,
};
use crate::{
    balance::verdict::Assessment,
    report::{self, Subject, csv},
    simulation::{self, Details},
};

#[derive(Args)]
pub(super) struct Run {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    sampling: Sampling,
    /// Print JSON instead of the summary
    #[arg(long)]
    json: bool,
    /// Also write every figure to a CSV file
    #[arg(long, value_name = "OUT")]
    csv: Option<PathBuf>,
    /// Also write one web page with charts and replays
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

impl Run {
    pub fn execute(self) -> Result<(), Failure> {
        let (files, progress) = (FilesInUse::default(), Progress::start()?);
        let plan = prepare(&self.source.scenario(&files)?)?;
        let (csv_file, page_file) = (files.output("--csv", &self.csv)?, files.output("--html", &self.html)?);
        let results = simulation::run(&plan, &self.sampling.options(), &progress);
        drop(progress);
        let assessment = Assessment::new(&plan.encounter, results);
        let results = &assessment.results;
        let replay_command = &self.source.replay_command(results.seed);
        let command = self.source.command("run").sampling(&self.sampling.options());
        let details = page_file.as_ref().map(|_| Details::gather(&plan, results, &self.sampling.options()));
        let subject = Subject { plan: &plan, assessment: &assessment, details: details.as_ref(), replay_command };
        let document = report::run(&subject, &command);
        Failure::first_of([
            save(csv_file, || csv::run(results)),
            save(page_file, || document.html()),
            if self.json { print_json(&assessment) } else { print(document.text()) },
            Failure::unless_whole(!results.partial),
        ])
    }
}
