use clap::Args;

use super::{Failure, delivery::Delivery, options::Definitions};
use crate::api;

#[derive(Args)]
pub(super) struct Rules {
    #[command(flatten)]
    definitions: Definitions,
    /// Change one setting, to see it beside the presets: rules.bleed_decay=2
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    /// Print JSON instead of the table
    #[arg(long)]
    json: bool,
}

impl Rules {
    pub fn execute(self) -> Result<(), Failure> {
        Delivery::text_or_json(self.json).answer(api::Rules { from: self.definitions.from, set: self.set })
    }
}
