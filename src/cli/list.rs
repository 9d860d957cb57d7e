use clap::Args;

use super::{Failure, delivery::Delivery, options::Definitions};
use crate::api;

#[derive(Args)]
pub(super) struct List {
    /// Parts of a name, a type, a size, `monsters`, `heroes`, `spells`, `house`, `cr 1/2`, `cr 5..8` or `level 3`
    query: Vec<String>,
    #[command(flatten)]
    definitions: Definitions,
    /// Print an array of whole definitions instead of tables
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn execute(self) -> Result<(), Failure> {
        Delivery::text_or_json(self.json).answer(api::List { query: self.query.join(" "), from: self.definitions.from })
    }
}
