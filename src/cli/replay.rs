use clap::Args;

use super::{Failure, delivery::Delivery, options::Source};
use crate::{api, simulation::DEFAULT_SEED};

#[derive(Args)]
pub(super) struct Replay {
    #[command(flatten)]
    source: Source,
    /// The seed of the run
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Which trial, counting from 0
    #[arg(long, value_name = "K", default_value_t = 0)]
    trial: u64,
    /// Draw the grid at the start of each round
    #[arg(long, conflicts_with = "json")]
    grid: bool,
    /// Print one JSON event a line
    #[arg(long)]
    json: bool,
}

impl Replay {
    pub fn execute(self) -> Result<(), Failure> {
        let request = api::Replay { source: self.source.into(), seed: self.seed, trial: self.trial, grid: self.grid };
        Delivery::text_or_json(self.json).answer(request)
    }
}
