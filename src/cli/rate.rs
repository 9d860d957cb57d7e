use std::path::PathBuf;

use clap::Args;

use super::{
    Failure,
    delivery::Delivery,
    options::{Definitions, Sampling},
};
use crate::{
    api::{self, Format},
    balance::rate::{CALIBRATION_TRIALS, DEFAULT_TRIALS},
};

#[derive(Args)]
#[command(mut_arg("trials", |arg| arg.help(trials_help(DEFAULT_TRIALS))))]
pub(super) struct Rate {
    /// A built-in creature, or one that --from defines
    #[arg(required = true, value_name = "CREATURE")]
    words: Vec<String>,
    #[command(flatten)]
    definitions: Definitions,
    /// The rules that it fights under: house or srd [default: srd, which printed ratings assume]
    #[arg(long, value_parser = ["house", "srd"], ignore_case = true)]
    preset: Option<String>,
    /// Change one dotted key: creature.ogre.hp+=20 or rules.bleed_decay=2
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    sampling: Sampling,
    /// Print JSON instead of the summary
    #[arg(long)]
    json: bool,
    /// Also write the rating and each matchup to a CSV file
    #[arg(long, value_name = "OUT")]
    csv: Option<PathBuf>,
    /// Also write one web page with the rating and a chart of the bestiary
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

impl Rate {
    pub fn execute(self) -> Result<(), Failure> {
        let request = api::Rate {
            creature: self.words.join(" "),
            from: self.definitions.from,
            preset: self.preset,
            set: self.set,
            sampling: self.sampling.into(),
        };
        Delivery::text_or_json(self.json).csv(self.csv).html(self.html).fight(request)
    }
}

#[derive(Args)]
#[command(mut_arg("trials", |arg| arg.help(trials_help(CALIBRATION_TRIALS))))]
pub(super) struct Calibrate {
    /// Where to write each monster's strength
    #[arg(long, value_name = "OUT", default_value = "src/balance/rate/calibration.csv")]
    csv: PathBuf,
    /// The Markdown page whose measured part is replaced
    #[arg(long, value_name = "PAGE", default_value = "docs/rating.md")]
    doc: PathBuf,
    #[command(flatten)]
    sampling: Sampling,
}

impl Calibrate {
    pub fn execute(self) -> Result<(), Failure> {
        let request = api::Calibrate { sampling: self.sampling.into() };
        Delivery::printing(Format::Markdown).csv(Some(self.csv)).page(Some(self.doc)).fight(request)
    }
}

fn trials_help(default: u64) -> String {
    format!("How many times to fight each matchup near the even one [default: {default}]")
}
