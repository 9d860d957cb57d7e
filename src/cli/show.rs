use clap::Args;

use super::{Failure, delivery::Delivery, options::Definitions};
use crate::api;

#[derive(Args)]
pub(super) struct Show {
    /// A monster, hero, spell or condition, such as `ogre`, `wizard-5`, `fireball` or `dazed`
    #[arg(required = true, value_name = "ID")]
    words: Vec<String>,
    #[command(flatten)]
    definitions: Definitions,
    /// Print it as JSON, with its spells and formulas worked out
    #[arg(long)]
    json: bool,
    /// Print TOML to copy into a scenario; this also shows classes
    #[arg(long, conflicts_with = "json")]
    toml: bool,
}

impl Show {
    pub fn execute(self) -> Result<(), Failure> {
        Delivery::text_or_json(self.json).answer(api::Show {
            id: self.words.join(" "),
            from: self.definitions.from,
            toml: self.toml,
        })
    }
}
