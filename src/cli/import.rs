use std::path::PathBuf;

use clap::Args;

use super::{Failure, delivery::Delivery, files::STANDARD_INPUT};
use crate::api;

#[derive(Args)]
pub(super) struct Import {
    /// Pasted text, Markdown, Obsidian notes or JSON; `-` is standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print an array of JSON objects instead of TOML
    #[arg(long)]
    json: bool,
}

impl Import {
    pub fn execute(self) -> Result<(), Failure> {
        let files = self
            .files
            .into_iter()
            .map(|file| if file.as_os_str() == "-" { STANDARD_INPUT.into() } else { file })
            .collect();
        Delivery::text_or_json(self.json).answer(api::Import { files })
    }
}
