use std::{fs::File, path::PathBuf};

use clap::Args;

use super::{
    Failure,
    options::{Sampling, Source},
    output::{OutputFile, print, warn},
    progress::Progress,
};
use crate::{
    balance::{
        grid::{Axis, Grid, Shard},
        sweep,
    },
    report::{self, chart::chart, html, sweep::Notes},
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
        let progress = Progress::start()?;
        let (grid, shard) = (Grid::new(self.vary.clone())?, self.shard.unwrap_or(Shard::WHOLE));
        let mut sweep = sweep::Sweep::new(self.source.scenario()?, grid, shard, &self.figure, &progress)?;
        sweep.warnings.iter().for_each(warn);
        let [csv_file, page_file] = OutputFile::open_both([&self.csv, &self.html], self.source.file.as_deref())?;
        let mut sheet = Spreadsheet { file: csv_file, writer: None };

        let (options, mut notes) = (self.sampling.options(), Notes::default());
        // When the reader of the table leaves, as `head` does, a file still gets every row.
        let (has_file, mut shown) = (self.csv.is_some() || self.html.is_some(), Ok(()));
        let mut show = |text: String| match progress.aside(|| print(text)) {
            Err(failure) if has_file => {
                shown = Err(failure);
                Ok(())
            }
            outcome => outcome,
        };
        show(if self.json { "[".into() } else { report::sweep::heading(&sweep, options.seed) })?;
        let outcome = sweep.run(&options, &progress, |sweep, row, encounter| {
            notes.add(encounter, row);
            let comma = if sweep.rows.is_empty() { ' ' } else { ',' };
            let json = || format!("{comma}{}", serde_json::json!(row));
            sheet.add(sweep, Some(row))?;
            show(if self.json { json() } else { report::sweep::line(sweep, row) })
        });
        drop(progress);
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
        let saved = page_file
            .map_or(Ok(()), |file| file.write(html::sweep(&sweep, options.seed, &notes, &command, &run).as_bytes()));

        let closing = if self.json {
            print("]")
        } else {
            let notes = Some(notes.lines().join("\n")).filter(|notes| !notes.is_empty());
            chart(&sweep).into_iter().chain(notes).try_for_each(|section| print(format!("\n{section}")))
        };
        outcome.and(saved)?;
        if sweep.remaining() > 0 {
            warn(format!(
                "PARTIAL: {} of {} rows are finished",
                sweep.rows.len(),
                sweep.rows.len() + sweep.remaining()
            ));
            return Err(Failure::Interrupted);
        }
        shown.and(closing)
    }
}

/// The CSV file. An old one stays as it is until there is a row to put in its place.
struct Spreadsheet {
    file: Option<OutputFile>,
    writer: Option<csv::Writer<File>>,
}

impl Spreadsheet {
    fn add(&mut self, sweep: &sweep::Sweep, row: Option<&sweep::SweepRow>) -> std::io::Result<()> {
        if let Some(file) = self.file.take() {
            self.writer
                .insert(csv::Writer::from_writer(file.create()?))
                .write_record(report::sweep::csv_header(sweep))?;
        }
        let Some(writer) = &mut self.writer else { return Ok(()) };
        row.map_or(Ok(()), |row| writer.write_record(report::sweep::csv_row(sweep, row)))?;
        writer.flush()
    }
}
