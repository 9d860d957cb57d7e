use std::path::PathBuf;

use clap::Args;

use super::{
    Failure,
    delivery::Delivery,
    options::{Sampling, Source},
};
use crate::api;

#[derive(Args)]
#[command(mut_arg("set", |set| set.help("Change one dotted key, in the variant only: rules.preset=srd")))]
pub(super) struct Compare {
    #[command(flatten)]
    source: Source,
    /// A second scenario file, as the variant
    other: Option<PathBuf>,
    /// The variant's party, in place of --party
    #[arg(long, value_name = "PARTY")]
    other_party: Option<String>,
    /// The variant's foes, in place of --foes
    #[arg(long, value_name = "FOES")]
    other_foes: Option<String>,
    /// Also show what each rule that differs does on its own
    #[arg(long)]
    by_rule: bool,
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

impl Compare {
    pub fn execute(self) -> Result<(), Failure> {
        let request = api::Compare {
            source: self.source.into(),
            other: self.other,
            other_party: self.other_party,
            other_foes: self.other_foes,
            by_rule: self.by_rule,
            sampling: self.sampling.into(),
        };
        Delivery::text_or_json(self.json).csv(self.csv).html(self.html).fight(request)
    }
}
