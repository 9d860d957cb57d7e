use std::path::PathBuf;

use clap::Args;

use super::{
    Failure,
    delivery::Delivery,
    options::{Sampling, Source},
};
use crate::api;

#[derive(Args)]
pub(super) struct Sweep {
    #[command(flatten)]
    source: Source,
    /// A key and its values: side.foes.members.ogre=1..6, PATH=10..50:10 or PATH=a,b,c. Repeat it for a grid
    #[arg(long, value_name = "PATH=VALUES", required = true)]
    vary: Vec<String>,
    /// A figure to show, such as sides.party.any_death. Repeat it for more; the first is drawn
    #[arg(long, value_name = "FIGURE")]
    figure: Vec<String>,
    /// Run only share I of N, counting from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<String>,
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
    pub fn execute(self) -> Result<(), Failure> {
        let request = api::Sweep {
            source: self.source.into(),
            vary: self.vary,
            figures: self.figure,
            shard: self.shard,
            sampling: self.sampling.into(),
        };
        Delivery::text_or_json(self.json).csv(self.csv).html(self.html).fight(request)
    }
}
