use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Command, Error, Format, Job, Response, Sampling, source::changes};
use crate::{
    balance::{
        rate::{Calibration, RatedMonster, Rating, Validation, rate},
        reference::Changes,
    },
    report::{self, CommandLine, csv},
    scenario::{Loader, Scenario},
    simulation::Control,
};

/// Finds the challenge rating that a creature fights like.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rate {
    /// A built-in creature, or one that `from` defines.
    pub creature: String,
    /// Files of definitions and rules.
    pub from: Vec<PathBuf>,
    /// The rules that it fights under. By default `srd`, which printed ratings assume.
    pub preset: Option<String>,
    /// Changes, such as `creature.ogre.hp+=20`.
    pub set: Vec<String>,
    /// How many trials.
    pub sampling: Sampling,
}

impl Command for Rate {
    type Result = Rating;

    fn prepare(self, loader: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        let options = self.sampling.options()?;
        let preset = self.preset.iter().map(|preset| ("rules.preset".into(), preset.clone()));
        let set = preset.chain(changes(&self.set)?).collect();
        let changes = Changes { from: Scenario::gather(&self.from, loader)?, set };
        let files = changes.from.as_ref().map(Scenario::files).unwrap_or_default();
        Job::new([], move |control, output| {
            let calibration = Calibration::built_in();
            let rating = rate(&self.creature, &changes, &calibration, &options, &control)?;
            let command = CommandLine::new("rate").words([&self.creature]);
            let command = command.files("--from", &self.from).option("--preset", &self.preset);
            let command = command.option("--set", &self.set).sampling(&options);
            output.csv(|| csv::rate(&rating));
            output.document(|| report::rate(&rating, &calibration, &command).with_files(files));
            output.json(&rating);
            Ok(Response { warnings: rating.warnings.clone(), ..Response::whole(rating) })
        })
    }
}

/// Measures the bestiary again. Its CSV is the data that [`Rate`] reads, and its Markdown says how well that rates.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Calibrate {
    /// How many trials.
    pub sampling: Sampling,
}

impl Command for Calibrate {
    type Result = Vec<RatedMonster>;

    fn prepare(self, _: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        let options = self.sampling.options()?;
        Job::new([], move |control, output| {
            let calibration = Calibration::of_bestiary(&options, &control)?;
            let validation = Validation::of(&calibration)?;
            output.piece(Format::Csv, || calibration.to_csv());
            output.document(|| report::calibration(&validation, &options));
            output.json(&calibration.monsters);
            Ok(Response::whole(calibration.monsters))
        })
    }
}
