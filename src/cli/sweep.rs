use std::path::PathBuf;

use clap::Args;

use super::{
    Failure,
    files::{FilesInUse, OutputFile, save},
    options::{Sampling, Source},
    output::{print, reader_has_left, warn},
    progress::Progress,
};
use crate::{
    balance::{
        grid::{Axis, Grid, Shard},
        sweep,
    },
    report::{self, SweepNotes, SweepStream},
};

#[derive(Args)]
pub(super) struct Sweep {
    #[command(flatten)]
    source: Source,
    /// A key and its values: side.foes.members.ogre=1..6, PATH=10..50:10 or PATH=a,b,c. Repeat it for a grid
    #[arg(long, value_name = "PATH=VALUES", required = true)]
    vary: Vec<Axis>,
    /// A figure to show, such as sides.party.any_death. Repeat it for more; the first is drawn
    #[arg(long, value_name = "FIGURE")]
    figure: Vec<String>,
    /// Run only share I of N, counting from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    sampling: Sampling,
    /// Print JSON instead of the table
    #[arg(long)]
    json: bool,
    /// Also write each row to a CSV file as it is finished
    #[arg(long, value_name = "OUT")]
    csv: Option<PathBuf>,
    /// Also write one web page with curves or a heat map
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

impl Sweep {
    /// Each row is written as soon as it is finished, so that it survives even if the process is killed.
    pub fn execute(self) -> Result<(), Failure> {
        let (files, progress) = (FilesInUse::default(), Progress::start()?);
        let (grid, shard) = (Grid::new(self.vary.clone())?, self.shard.unwrap_or(Shard::WHOLE));
        let mut sweep = sweep::Sweep::new(self.source.scenario(&files)?, grid, shard, &self.figure, &progress)?;
        sweep.warnings.iter().for_each(warn);
        let (csv_file, page_file) = (files.output("--csv", &self.csv)?, files.output("--html", &self.html)?);
        let mut sheet = Spreadsheet { file: csv_file, has_header: false };

        let (options, mut notes) = (self.sampling.options(), SweepNotes::default());
        // When the reader of the table leaves, as `head` does, a file still gets every row.
        let (has_file, mut shown) = (self.csv.is_some() || self.html.is_some(), Ok(()));
        let mut show = |text: String| {
            if shown.is_ok() {
                shown = progress.aside(|| print(text));
            }
            Failure::unless_whole(has_file || (shown.is_ok() && !reader_has_left()))
        };
        let opening = show(if self.json { "[".into() } else { SweepStream(&sweep).opening(options.seed) });
        let outcome = opening.and_then(|()| {
            sweep.run(&options, &progress, |sweep, row, encounter| {
                notes.add(encounter, row);
                let comma = if sweep.rows.is_empty() { ' ' } else { ',' };
                let json = || format!("{comma}{}", serde_json::json!(row));
                sheet.add(sweep, Some(row))?;
                show(if self.json { json() } else { SweepStream(sweep).row(row) })
            })
        });
        drop(progress);
        if matches!(outcome, Err(Failure::Interrupted)) {
            // The table was all that was asked for, and nobody can read it.
            return shown;
        }
        if outcome.is_ok() && sweep.remaining() == 0 {
            // A shard with no rows still leaves its header.
            sheet.add(&sweep, None)?;
        }
        // Like the CSV file, an old page stays as it is until there is a row to put in its place.
        let page_file = page_file.filter(|_| !sweep.rows.is_empty() || sweep.remaining() == 0);
        let command = self
            .source
            .command("sweep")
            .option("--vary", self.vary.iter().map(|axis| &axis.typed))
            .option("--figure", &self.figure)
            .option("--shard", self.shard)
            .sampling(&options);
        let run = self.source.command("run").sampling(&options);
        let saved = save(page_file, || report::sweep(&sweep, options.seed, &notes, &command, &run).html());

        let closing = if self.json {
            print("]")
        } else {
            let closing = SweepStream(&sweep).closing(&notes);
            if closing.is_empty() { Ok(()) } else { print(format!("\n{closing}")) }
        };
        Failure::first_of([outcome, saved, shown.and(closing)])?;
        if sweep.remaining() > 0 {
            warn(format!(
                "PARTIAL: {} of {} rows are finished",
                sweep.rows.len(),
                sweep.rows.len() + sweep.remaining()
            ));
            return Err(Failure::Interrupted);
        }
        Ok(())
    }
}

/// The CSV file. An old one stays as it is until there is a row to put in its place.
struct Spreadsheet {
    file: Option<OutputFile>,
    has_header: bool,
}

impl Spreadsheet {
    fn add(&mut self, sweep: &sweep::Sweep, row: Option<&sweep::SweepRow>) -> Result<(), Failure> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let header = (!std::mem::replace(&mut self.has_header, true)).then(|| report::csv::sweep_header(sweep));
        let mut lines = csv::Writer::from_writer(Vec::new());
        for record in header.into_iter().chain(row.map(|row| report::csv::sweep_row(sweep, row))) {
            lines.write_record(record).expect("memory can be written to");
        }
        file.write(&lines.into_inner().expect("memory can be written to"))
    }
}
