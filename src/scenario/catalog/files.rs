//! Reads a scenario's file, and those that it includes.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    path::{Path, PathBuf},
    sync::Arc,
};

use strum::VariantArray;

use super::{
    Catalog,
    own_keys::{has_a_fight, read_scenario, without_definitions},
    shelf_of,
};
use crate::{
    scenario::{
        Error, Loader,
        library::Shelf,
        lineup,
        source::{Node, Outcome},
        spec::At,
    },
    text::quoted,
};

const MAX_INCLUDE_DEPTH: usize = 16;
const MAX_FILES: usize = 1_000;

impl Catalog {
    pub fn open(path: &Path, text: &str, loader: &dyn Loader) -> Result<Self, Error> {
        let mut catalog = Self::default();
        match catalog.add_file(path, text, loader, &mut Vec::new()) {
            Ok(()) => Ok(catalog),
            Err(problem) => Err(catalog.error(&problem)),
        }
    }

    /// A catalog of `text`, with these files under it.
    pub fn included_by(&self, path: &Path, text: &str, loader: &dyn Loader) -> Result<Self, Error> {
        let mut catalog = Self { builds: Arc::default(), given: self.files.len(), ..self.clone() };
        let warned = catalog.warn_of_more_than_definitions(self.main());
        match warned.and_then(|()| catalog.add_file(path, text, loader, &mut Vec::new())) {
            Ok(()) => Ok(catalog),
            Err(problem) => Err(catalog.error(&problem)),
        }
    }

    /// Makes the scenario's one side, or else its heroes, `own`, and gives it a lineup for the side `other`.
    pub fn set_against(&mut self, own: &str, other: &str, members: &str) -> Result<(), Error> {
        let mut main = self.main().clone();
        let opponents = self.sources.parse(&format!("--{other}"), &lineup::side_text(other, members));
        let joined = opponents.and_then(|opponents| lineup::join(&mut main, own, opponents, &mut self.clone()));
        joined.map_err(|problem| self.error(&problem))?;
        *self.files.last_mut().expect("a catalog opens with a file") = Arc::new(main);
        Ok(())
    }

    pub fn file_names(&self) -> Vec<&str> {
        self.files.iter().map(|file| self.sources.name(file.origin)).collect()
    }

    pub fn file_texts(&self) -> impl Iterator<Item = (String, Arc<str>)> {
        self.files
            .iter()
            .rev()
            .map(|file| (self.sources.name(file.origin).into(), self.sources.text(file.origin).clone()))
    }

    pub fn fingerprint(&self) -> String {
        format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(&self.sources))
    }

    fn add_file(&mut self, path: &Path, text: &str, loader: &dyn Loader, includers: &mut Vec<PathBuf>) -> Outcome<()> {
        let root = self.sources.parse(&path.to_string_lossy(), text)?;
        let spec = read_scenario(without_definitions(&root)?)?;
        if !includers.is_empty() {
            self.warn_of_more_than_definitions(&root)?;
        }
        includers.push(loader.identify(path).unwrap_or_else(|_| path.into()));
        for include in &spec.include {
            self.include(&path.with_file_name("").join(include.replace('\\', "/")), include, loader, includers)?;
        }
        self.paths.extend(includers.pop());
        self.files.push(Arc::new(root));
        Ok(())
    }

    fn include(
        &mut self,
        path: &Path,
        written: &At<String>,
        loader: &dyn Loader,
        includers: &mut Vec<PathBuf>,
    ) -> Outcome<()> {
        let fail = |why: &str| written.origin.problem(format!("cannot include {}: {why}", quoted(written)));
        let identity = loader.identify(path).map_err(|error| fail(&error.to_string()))?;
        if includers.contains(&identity) {
            Err(fail("the files include each other in a cycle"))
        } else if includers.len() > MAX_INCLUDE_DEPTH {
            Err(fail(&format!("includes nest deeper than the limit of {MAX_INCLUDE_DEPTH}")))
        } else if self.paths.contains(&identity) {
            Ok(())
        } else if self.files.len() >= MAX_FILES {
            Err(fail(&format!("the limit is {MAX_FILES} files")))
        } else {
            let text = loader.text(path).map_err(|error| written.origin.problem(error.message))?;
            self.add_file(path, &text, loader, includers)
        }
    }

    fn warn_of_more_than_definitions(&mut self, root: &Node) -> Outcome<()> {
        let is_taken = |key: &str| {
            matches!(key, "include" | "name") || shelf_of(key).is_some() || (key == "rules" && !has_a_fight(root))
        };
        if let Some((_, entry)) = root.table()?.entries().find(|(key, _)| !is_taken(key)) {
            let message = "only definitions are taken from an included file, and its rules if it has no sides";
            self.warn(entry.key_origin.problem(message));
        } else if root.table()?.keys().next().is_none() {
            self.warn(root.origin.problem("this included file defines nothing"));
        }
        Ok(())
    }

    pub(super) fn main(&self) -> &Node {
        self.files.last().expect("a catalog opens with a file")
    }

    pub fn is_library(&self) -> bool {
        let defines = Shelf::VARIANTS.iter().any(|&shelf| !self.defined(shelf).is_empty());
        (defines || self.main().get("rules").is_some()) && !has_a_fight(self.main())
    }
}
