use std::path::PathBuf;

use clap::Args;

use super::{
    Failure,
    options::{Sampling, Source, prepare},
    output::{OutputFile, print, print_json},
    progress::Progress,
};
use crate::{
    balance::verdict::Assessment,
    report::{csv, summary::summary},
    simulation,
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
}

impl Run {
    pub fn execute(self) -> Result<(), Failure> {
        let plan = prepare(&self.source.scenario()?)?;
        let csv_file =
            self.csv.as_deref().map(|path| OutputFile::open(path, self.source.file.as_deref())).transpose()?;
        let results = simulation::run(&plan, &self.sampling.options(), &Progress::start()?);
        let assessment = Assessment::new(&plan.encounter, results);
        let results = &assessment.results;
        let saved = csv_file.map_or(Ok(()), |file| file.write(&csv::write(csv::HEADER, csv::rows(results))));
        if self.json {
            print_json(&assessment)?;
        } else {
            print(summary(&plan.encounter, &assessment, &self.source.replay_command(results.seed)))?;
        }
        saved.and(if results.partial { Err(Failure::Interrupted) } else { Ok(()) })
    }
}
