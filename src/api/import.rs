use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Command, Error, Format, Job, Response};
use crate::{
    import::{self, Batch, Imported},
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
    type Result = Batch;

    fn prepare(self, loader: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        let (mut all, mut about_files) = (Batch::default(), Vec::new());
        for file in &self.files {
            let name = printable(&file.to_string_lossy());
            let batch = import::read(&loader.text(file)?).map_err(|why| Error::input(format!("{name}: {why}")))?;
            about_files.extend(batch.notes.iter().map(|note| format!("{name}: {note}")));
            about_files.extend(batch.skipped.iter().map(|why| format!("{name}: skipped: {why}")));
            all.creatures.extend(batch.creatures);
            all.skipped.extend(batch.skipped);
            all.notes.extend(batch.notes);
        }
        import::number_namesakes(&mut all.creatures);
        let notes = (all.creatures.iter())
            .flat_map(|each| each.notes.iter().map(|note| format!("{}: {note}", printable(&each.id))));
        Job::new(Vec::from_iter(notes.chain(about_files)), move |_, output| {
            let toml = || all.creatures.iter().map(Imported::to_toml).collect::<Vec<_>>().join("\n").trim_end().into();
            output.line(Format::Text, toml);
            output.json(&all);
            Ok(Response::whole(all))
        })
    }

    fn shortfall(batch: &Batch) -> Option<Error> {
        let (skipped, read) = (batch.skipped.len(), batch.creatures.len());
        (skipped > 0).then(|| Error::input(format!("{skipped} of {} creatures could not be imported", skipped + read)))
    }
}
