use std::path::PathBuf;

use clap::Args;

use super::{
    Failure,
    delivery::Delivery,
    options::{Sampling, Source},
};
use crate::api;

#[derive(Args)]
pub(super) struct Run {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    sampling: Sampling,
    /// Print JSON instead of the summary
    #[arg(long)]
    json: bool,
    /// Add to the JSON: damage by source and type, the spread of rounds, and time in each condition
    #[arg(long, requires = "json")]
    details: bool,
    /// Add to the JSON: the chances with the foes on instinct, and with the party playing loosely
    #[arg(long, requires = "json")]
    play_range: bool,
    /// Also write a row for each trial to a CSV file
    #[arg(long, value_name = "OUT")]
    each_trial: Option<PathBuf>,
    /// Also write every figure to a CSV file
    #[arg(long, value_name = "OUT")]
    csv: Option<PathBuf>,
    /// Also write one web page with charts and replays
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

impl Run {
    pub fn execute(self) -> Result<(), Failure> {
        let request = api::Run {
            source: self.source.into(),
            details: self.details,
            play_range: self.play_range,
            sampling: self.sampling.into(),
        };
        Delivery::text_or_json(self.json).each_trial(self.each_trial).csv(self.csv).html(self.html).fight(request)
    }
}
