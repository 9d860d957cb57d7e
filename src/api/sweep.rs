use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Command, Error, Format, Job, Response, Sampling, Source};
use crate::{
    balance::{
        grid::{Axis, Grid, Shard},
        sweep::{self, SweepRow},
    },
    report::{self, SweepNotes, SweepStream, csv},
    scenario::Loader,
    simulation::Control,
    text::quoted,
};

/// Runs an encounter for each value of one or more keys. Text, JSON and CSV are written as each row is finished.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sweep {
    /// Which encounter.
    pub source: Source,
    /// Each key with its values, such as `side.foes.members.ogre=1..6`.
    pub vary: Vec<String>,
    /// The figures to show, such as `sides.party.any_death`. By default, the headlines.
    pub figures: Vec<String>,
    /// One share of the rows, such as `2/8`.
    pub shard: Option<String>,
    /// How many trials.
    pub sampling: Sampling,
}

/// The value of an option, as it is typed.
pub(super) fn parsed<T: FromStr<Err: std::fmt::Display>>(option: &str, text: &str) -> Result<T, Error> {
    text.parse().map_err(|why| Error::input(format!("cannot read {option} {}: {why}", quoted(text))))
}

impl Command for Sweep {
    type Result = Vec<SweepRow>;

    fn prepare(self, loader: &dyn Loader, control: &dyn Control) -> Result<Job<Self::Result>, Error> {
        if self.vary.is_empty() {
            return Err(Error::input("a sweep needs a key to vary, such as side.foes.members.ogre=1..6"));
        }
        let axes = self.vary.iter().map(|text| parsed::<Axis>("--vary", text)).collect::<Result<_, _>>()?;
        let shard = self.shard.as_deref().map_or(Ok(Shard::WHOLE), |text| parsed("--shard", text))?;
        let (options, grid) = (self.sampling.options()?, Grid::new(axes)?);
        let scenario = self.source.scenario(loader)?;
        let files = scenario.files();
        let mut sweep = sweep::Sweep::new(scenario, grid, shard, &self.figures, &control)?;

        Job::new(sweep.warnings.clone(), move |control, output| {
            output.line(Format::Json, || "[".into());
            output.line(Format::Text, || SweepStream(&sweep).opening(options.seed));
            let mut notes = SweepNotes::default();
            sweep.run::<Error>(&options, &control, |sweep, row, encounter| {
                notes.add(encounter, row);
                let is_first = sweep.rows.is_empty();
                let header = is_first.then(|| csv::sweep_header(sweep));
                output.csv(|| csv::records(header.into_iter().chain([csv::sweep_row(sweep, row)])));
                output.line(Format::Json, || format!("{}{}", if is_first { ' ' } else { ',' }, serde_json::json!(row)));
                output.line(Format::Text, || SweepStream(sweep).row(row));
                Ok(())
            })?;

            let (finished, remaining) = (sweep.rows.len(), sweep.remaining());
            if finished + remaining == 0 {
                output.csv(|| csv::records([csv::sweep_header(&sweep)]));
            }
            // An old page, like an old CSV file, stays as it is until there is a row to put in its place.
            if finished > 0 || remaining == 0 {
                let command = self.source.command("sweep").option("--vary", &self.vary);
                let command = command.option("--figure", &self.figures).option("--shard", &self.shard);
                let [command, run] = [command, self.source.command("run")].map(|command| command.sampling(&options));
                let document = || report::sweep(&sweep, options.seed, &notes, &command, &run);
                output.piece(Format::Html, || document().with_files(files).html());
                output.line(Format::Markdown, || document().markdown());
            }
            output.line(Format::Json, || "]".into());
            output.piece(Format::Text, || match SweepStream(&sweep).closing(&notes) {
                closing if closing.is_empty() => closing,
                closing => format!("\n{closing}\n"),
            });
            let partial = remaining > 0;
            let shortfall =
                partial.then(|| format!("PARTIAL: {finished} of {} rows are finished", finished + remaining));
            Ok(Response { result: sweep.rows, warnings: Vec::from_iter(shortfall), partial })
        })
    }
}
