use std::path::PathBuf;

use clap::Args;

use super::{Failure, delivery::Delivery, options::Definitions};
use crate::api::{self, Format, Source};

#[derive(Args)]
pub(super) struct Check {
    /// Scenarios, or files of creatures for others to include
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    definitions: Definitions,
}

impl Check {
    pub fn execute(self) -> Result<(), Failure> {
        let source = |file| Source { from: self.definitions.from.clone(), ..Source::file(file) };
        let check = |file| Delivery::printing(Format::Text).answer(api::Check { source: source(file) });
        Failure::last_of(self.files.iter().filter_map(|file| check(file).err()).collect())
    }
}
