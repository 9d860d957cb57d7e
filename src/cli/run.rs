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
    /// Also write every figure to a CSV file
    #[arg(long, value_name = "OUT")]
    csv: Option<PathBuf>,
    /// Also write one web page with charts and replays
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

impl Run {
    pub fn execute(self) -> Result<(), Failure> {
        let request = api::Run { source: self.source.into(), sampling: self.sampling.into() };
        Delivery::text_or_json(self.json).csv(self.csv).html(self.html).fight(request)
    }
}
