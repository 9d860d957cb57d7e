use std::path::PathBuf;

use clap::Args;

use super::{Failure, delivery::Delivery, options::Sampling};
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
    /// A scenario or creature file, such as `import` writes
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    #[command(flatten)]
    sampling: Sampling,
    /// Print JSON instead of the summary
    #[arg(long)]
    json: bool,
    /// Also write one web page with the rating and a chart of the bestiary
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

impl Rate {
    pub fn execute(self) -> Result<(), Failure> {
        let request = api::Rate { creature: self.words.join(" "), from: self.from, sampling: self.sampling.into() };
        Delivery::text_or_json(self.json).html(self.html).fight(request)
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
