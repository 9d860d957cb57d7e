use std::path::PathBuf;

use clap::Args;

use super::{Failure, delivery::Delivery};
use crate::api::{self, Format, Source};

#[derive(Args)]
pub(super) struct Check {
    /// Scenarios, or files of creatures for others to include
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

impl Check {
    pub fn execute(self) -> Result<(), Failure> {
        let check = |file| Delivery::printing(Format::Text).answer(api::Check { source: Source::file(file) });
        Failure::last_of(self.files.into_iter().filter_map(|file| check(file).err()).collect())
    }
}
