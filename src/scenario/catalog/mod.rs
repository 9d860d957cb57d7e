//! A scenario's files and overrides over the library, and the messages that point into them.

mod builds;
mod files;
mod lookup;
mod own_keys;

use std::{
    collections::HashMap,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use annotate_snippets::Level;
use builds::Build;
use strum::VariantArray;

use super::{
    Error,
    library::Shelf,
    overrides::Override,
    source::{Node, Origin, Problem, Sources},
};

/// The most warnings that are shown.
const MAX_WARNINGS: usize = 20;

#[derive(Clone, Debug, Default)]
pub(super) struct Catalog {
    sources: Sources,
    warnings: Vec<Problem>,
    /// Files of the library, each with a user's definition that builds on it.
    adjusted: Vec<(u32, Origin)>,
    /// Each file after those that it includes, so the scenario itself is last and hides the rest.
    files: Vec<Arc<Node>>,
    /// How many of the first files were given beside the scenario, as `--from` gives them.
    given: usize,
    paths: Vec<PathBuf>,
    overrides: Vec<Override>,
    /// The definitions that have been looked up, by slug.
    consulted: Vec<(Shelf, String)>,
    /// The last build of each creature. Clones share it, so a sweep builds again only what its keys change.
    builds: Arc<Mutex<HashMap<String, Arc<Build>>>>,
}

impl Catalog {
    pub fn error(&self, problem: &Problem) -> Error {
        self.sources.describe(Level::ERROR, problem, self.cause(problem))
    }

    pub fn warn(&mut self, warning: Problem) {
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.iter().any(|old| old.message == warning.message) {
            self.warnings.push(warning);
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = Error> {
        self.warnings.iter().map(|warning| self.sources.describe(Level::WARNING, warning, self.cause(warning)))
    }

    /// The user's definition behind a problem that shows in the library.
    fn cause(&self, problem: &Problem) -> Option<Origin> {
        let same_file = self.adjusted.iter().rfind(|(source, _)| *source == problem.origin.source);
        same_file.or(self.adjusted.last()).filter(|_| problem.origin.is_built_in()).map(|(_, cause)| *cause)
    }
}

pub(super) fn shelf_of(key: &str) -> Option<Shelf> {
    Shelf::VARIANTS.iter().copied().find(|shelf| shelf.key() == key)
}
