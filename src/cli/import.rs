use std::{
    io,
    path::{Path, PathBuf},
};

use clap::Args;

use super::{
    Failure,
    files::FilesInUse,
    output::{print, print_json, warn},
};
use crate::{
    import::{self, Imported},
    scenario::Loader,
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
        ("standard input".into(), StandardInput.text(Path::new("standard input"))?)
    } else {
        (printable(&file.to_string_lossy()), FilesInUse::default().text(file)?)
    };
    import::read(&text).map_err(|problem| Failure::usage(format!("{name}: {problem}")))
}

struct StandardInput;

impl Loader for StandardInput {
    fn open(&self, _: &Path) -> io::Result<Box<dyn io::Read + '_>> {
        Ok(Box::new(io::stdin()))
    }

    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.into())
    }
}
