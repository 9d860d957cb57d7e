use std::{
    io,
    path::{Path, PathBuf},
};

use clap::Args;

use super::{
    Failure,
    output::{print, print_json, warn},
};
use crate::{
    import::{self, Imported},
    scenario::{read_text, read_text_from},
    text::printable,
};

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
        let mut creatures = Vec::new();
        for file in &self.files {
            creatures.extend(creatures_in(file)?);
        }
        import::number_namesakes(&mut creatures);
        for creature in &creatures {
            creature.notes.iter().for_each(|note| warn(format!("{}: {note}", printable(&creature.id))));
        }
        if self.json {
            return print_json(&creatures.iter().map(Imported::to_json).collect::<Vec<_>>());
        }
        print(creatures.iter().map(Imported::to_toml).collect::<Vec<_>>().join("\n").trim_end())
    }
}

fn creatures_in(file: &Path) -> Result<Vec<Imported>, Failure> {
    let (name, text) = if file == "-" {
        ("standard input".into(), read_text_from("standard input", Ok(io::stdin()))?)
    } else {
        (printable(&file.to_string_lossy()), read_text(file)?)
    };
    import::read(&text).map_err(|problem| Failure::usage(format!("{name}: {problem}")))
}
