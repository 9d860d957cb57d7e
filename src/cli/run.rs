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
    report::{csv, html, summary::summary},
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
        let progress = Progress::start()?;
        let plan = prepare(&self.source.scenario()?)?;
        let [csv_file, page_file] = OutputFile::open_both([&self.csv, &self.html], self.source.file.as_deref())?;
        let results = simulation::run(&plan, &self.sampling.options(), &progress);
        drop(progress);
        let assessment = Assessment::new(&plan.encounter, results);
        let results = &assessment.results;
        let saved = csv_file.map_or(Ok(()), |file| file.write(&csv::write(csv::HEADER, csv::rows(results))));
        let replay_command = &self.source.replay_command(results.seed);
        let command = self.source.command("run").sampling(&self.sampling.options());
        let saved = saved.and(page_file.map_or(Ok(()), |file| {
            let details = &Details::gather(&plan, results, &self.sampling.options());
            let subject = html::Subject { plan: &plan, assessment: &assessment, details, replay_command };
            file.write(html::run(&subject, &command).as_bytes())
        }));
        if self.json {
            print_json(&assessment)?;
        } else {
            print(summary(&plan.encounter, &assessment, replay_command))?;
        }
        saved.and(if results.partial { Err(Failure::Interrupted) } else { Ok(()) })
    }
}
