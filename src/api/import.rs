use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Command, Error, Format, Job, Response};
use crate::{
    import::{self, Imported},
    scenario::Loader,
    simulation::Control,
    text::printable,
};

/// Turns stat blocks into creatures. Its text is their TOML, and its warnings say what was not understood.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Import {
    /// Pasted text, Markdown, Obsidian notes or JSON.
    pub files: Vec<PathBuf>,
}

impl Command for Import {
    type Result = Vec<Imported>;

    fn prepare(self, loader: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        let mut creatures = Vec::new();
        for file in &self.files {
            let unreadable = |problem| Error::input(format!("{}: {problem}", printable(&file.to_string_lossy())));
            creatures.extend(import::read(&loader.text(file)?).map_err(unreadable)?);
        }
        import::number_namesakes(&mut creatures);
        let notes =
            creatures.iter().flat_map(|each| each.notes.iter().map(|note| format!("{}: {note}", printable(&each.id))));
        Job::new(Vec::from_iter(notes), move |_, output| {
            let toml = || creatures.iter().map(Imported::to_toml).collect::<Vec<_>>().join("\n").trim_end().into();
            output.line(Format::Text, toml);
            output.json(&creatures);
            Ok(Response::whole(creatures))
        })
    }
}
