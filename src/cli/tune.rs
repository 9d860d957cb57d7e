use std::path::PathBuf;

use clap::Args;

use super::{
    Failure,
    delivery::Delivery,
    options::{Sampling, Source},
};
use crate::api;

#[derive(Args)]
pub(super) struct Tune {
    #[command(flatten)]
    source: Source,
    /// The key and the values to choose from: creature.ogre.hp=1..200, PATH=10..50:10 or PATH=a,b,c
    #[arg(long, value_name = "PATH=VALUES")]
    vary: String,
    /// A verdict, such as hard; or a figure and what it should be: sides.party.win=0.9 or sides.party.any_death=5%
    #[arg(long, value_name = "GOAL")]
    goal: String,
    #[command(flatten)]
    sampling: Sampling,
    /// Print JSON instead of the summary
    #[arg(long)]
    json: bool,
    /// Also write every value that was tried to a CSV file
    #[arg(long, value_name = "OUT")]
    csv: Option<PathBuf>,
    /// Also write one web page with the search, charts and replays
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

impl Tune {
    pub fn execute(self) -> Result<(), Failure> {
        let request =
            api::Tune { source: self.source.into(), vary: self.vary, goal: self.goal, sampling: self.sampling.into() };
        Delivery::text_or_json(self.json).csv(self.csv).html(self.html).fight(request)
    }
}
