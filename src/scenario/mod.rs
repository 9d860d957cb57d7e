//! From files to a checked [`Encounter`] with small integer ids, and the built-in library.
//!
//! Text becomes a tree that remembers where each value was written. Includes, `extends`, overrides, spells and
//! formulas all work on that tree, which is then read into the types of [`spec`] and compiled.

mod built_in_condition;
mod catalog;
mod character;
mod class;
mod compile;
mod creature_builder;
#[doc(hidden)]
pub mod defaults;
#[cfg(feature = "disk")]
mod disk;
mod everyone;
mod formula;
mod layer;
pub mod library;
mod lineup;
mod loader;
mod model;
mod overrides;
#[doc(hidden)]
pub mod search;
mod slips;
mod source;
pub mod spec;
mod spell_features;
mod spell_list;
mod steps;
mod upcast;
mod weapons;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use catalog::Catalog;
use compile::Checking;
use library::Shelf;
use spec::CreatureSpec;

use crate::{
    rules::{Condition, Rules},
    text::Word,
};

#[cfg(feature = "disk")]
pub use disk::Disk;
pub(crate) use formula::arithmetic;
pub use loader::{Files, Loader};
pub use model::*;
pub use source::{Error, Place, Warning};
#[doc(hidden)]
pub use {class::MAX_CLASS_LEVEL, compile::MAX_MAP_SIDE};

/// What messages call the text that two lineups make.
const LINEUPS: &str = "--party and --foes";

/// A scenario's files as read, ready to be adjusted and compiled.
#[derive(Clone, Debug)]
pub struct Scenario {
    catalog: Catalog,
}

impl Scenario {
    /// Reads a scenario file and those that it includes.
    #[cfg(feature = "disk")]
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(path, &Disk)
    }

    /// Reads a scenario file and those that it includes, through a loader.
    pub fn load(path: impl AsRef<Path>, loader: &dyn Loader) -> Result<Self, Error> {
        let path = path.as_ref();
        Catalog::open(path, &loader.text(path)?, loader).map(|catalog| Self { catalog })
    }

    /// Reads a scenario from text. With the feature `disk`, includes are relative to the working directory.
    pub fn parse(text: &str) -> Result<Self, Error> {
        #[cfg(feature = "disk")]
        let loader = Disk;
        #[cfg(not(feature = "disk"))]
        let loader = Files::default();
        Catalog::open(Path::new("scenario.toml"), text, &loader).map(|catalog| Self { catalog })
    }

    /// Reads text that includes nothing. `name` is for messages.
    pub(crate) fn standalone(name: &str, text: &str) -> Result<Self, Error> {
        Catalog::open(Path::new(name), text, &Files::default()).map(|catalog| Self { catalog })
    }

    /// Files of definitions and rules for a scenario to be read over, each hiding those before it. There may be none.
    pub(crate) fn gather(paths: &[PathBuf], loader: &dyn Loader) -> Result<Option<Self>, Error> {
        paths
            .iter()
            .try_fold(None, |earlier: Option<Self>, path| Self::load_over(earlier.as_ref(), path, loader).map(Some))
    }

    /// The same, or with no files the library alone.
    pub(crate) fn gather_or_none(paths: &[PathBuf], loader: &dyn Loader) -> Result<Self, Error> {
        Self::gather(paths, loader)?.map_or_else(|| Self::standalone("", ""), Ok)
    }

    /// Reads a scenario file as though it included `from`, except that the rules there replace its own.
    pub(crate) fn load_over(from: Option<&Self>, path: &Path, loader: &dyn Loader) -> Result<Self, Error> {
        let Some(from) = from else { return Self::load(path, loader) };
        from.catalog.included_by(path, &loader.text(path)?, loader).map(|catalog| Self { catalog })
    }

    /// The same for text that includes nothing. `name` is for messages.
    pub(crate) fn over(from: Option<&Self>, name: &str, text: &str) -> Result<Self, Error> {
        let Some(from) = from else { return Self::standalone(name, text) };
        from.catalog.included_by(Path::new(name), text, &Files::default()).map(|catalog| Self { catalog })
    }

    /// Makes its one side, or else its heroes, the party, and sets them against a lineup such as `3 ogre`.
    pub fn meet_foes(&mut self, foes: &str) -> Result<(), Error> {
        self.catalog.set_against("party", "foes", foes)
    }

    /// Makes its one side, or else its monsters, the foes of a lineup such as `fighter-5, cleric-5`.
    pub fn meet_party(&mut self, party: &str) -> Result<(), Error> {
        self.catalog.set_against("foes", "party", party)
    }

    /// The names of its files, as they were given.
    pub(crate) fn file_names(&self) -> Vec<&str> {
        self.catalog.file_names()
    }

    /// The name and text of each of its files, its own first. Two lineups make one file.
    pub(crate) fn files(&self) -> Vec<(String, Arc<str>)> {
        let named = |(name, text): (String, _)| (if name == LINEUPS { "scenario.toml".into() } else { name }, text);
        self.catalog.file_texts().map(named).collect()
    }

    /// The rules in force.
    pub(crate) fn rules(&self) -> Result<Rules, Error> {
        self.with_catalog(|catalog| catalog.rules())
    }

    /// The names of its sides, as written.
    pub(crate) fn side_names(&self) -> Result<Vec<String>, Error> {
        self.with_catalog(|catalog| Ok(catalog.scenario()?.side.keys().cloned().collect()))
    }

    /// A short text that changes with its files and with what is set.
    pub(crate) fn fingerprint(&self) -> String {
        self.catalog.fingerprint()
    }

    /// A fight between two lineups of built-in creatures, such as `fighter-5, cleric-5` and `3 ogre`.
    pub fn between(party: &str, foes: &str) -> Result<Self, Error> {
        Self::between_over(None, party, foes)
    }

    /// The same, with the definitions and rules of `from`.
    pub(crate) fn between_over(from: Option<&Self>, party: &str, foes: &str) -> Result<Self, Error> {
        Self::over(from, LINEUPS, &lineup::scenario_text(party, foes))
    }

    /// Changes one dotted key, as `--set PATH=VALUE` does. A path that ends in `+`, `-` or `*` is that of `+=`, `-=` or
    /// `*=`. The path is checked by [`compile`](Self::compile).
    pub fn set(&mut self, path: &str, value: &str) -> Result<(), Error> {
        self.catalog.add_override(path, value)
    }

    /// Checks everything and resolves every name.
    pub fn compile(&self) -> Result<Encounter, Error> {
        self.with_catalog(|catalog| compile::encounter(catalog, Checking::Everything))
    }

    /// As [`compile`](Self::compile), for files that have passed it: definitions that take no part are left unchecked.
    pub(crate) fn compile_again(&self) -> Result<Encounter, Error> {
        self.with_catalog(|catalog| compile::encounter(catalog, Checking::WhatFights))
    }

    /// The encounter, unless the file only defines things for others to include, and the warnings with their places.
    pub(crate) fn check(&self) -> Result<(Option<Encounter>, Vec<Warning>), Error> {
        self.with_catalog(|catalog| {
            let encounter = if catalog.is_library() {
                compile::definitions(catalog).map(|_| None)?
            } else {
                Some(compile::encounter(catalog, Checking::Everything)?)
            };
            Ok((encounter, catalog.warnings().collect()))
        })
    }

    /// Checks the definitions alone, and returns the warnings.
    pub fn check_definitions(&self) -> Result<Vec<String>, Error> {
        self.with_catalog(compile::definitions)
    }

    /// The ids that the files define.
    pub(crate) fn own_ids(&self, shelf: Shelf) -> Vec<String> {
        self.catalog.defined(shelf).into_iter().map(|(id, _)| id).collect()
    }

    /// Those, and every built-in id.
    pub(crate) fn ids(&self, shelf: Shelf) -> Vec<String> {
        let conditions = Condition::words().filter(|_| shelf == Shelf::Conditions).map(String::from);
        conditions.chain(self.catalog.ids(shelf)).collect()
    }

    /// A definition's keys, with what it extends laid under it. Its formulas stay as they are written.
    pub(crate) fn keys(&self, shelf: Shelf, id: &str) -> Result<serde_json::Map<String, serde_json::Value>, Error> {
        self.with_catalog(|catalog| catalog.find(shelf, id, source::Origin::default())?.read_into())
    }

    /// A creature of the files or the library, with `extends`, spells and formulas worked out.
    /// A spell that grows with its slot is one action for each slot level.
    pub fn creature(&self, id: &str) -> Result<CreatureSpec, Error> {
        self.with_catalog(|catalog| Ok(compile::creature_spec(catalog, id, source::Origin::default())?.spec.clone()))
    }

    /// What there is to warn of in a creature's own definition, such as a build that the rules forbid.
    pub(crate) fn creature_warnings(&self, id: &str) -> Result<Vec<String>, Error> {
        self.with_catalog(|catalog| {
            compile::creature_spec(catalog, id, source::Origin::default())?;
            Ok(catalog.warnings().map(|warning| warning.text).collect())
        })
    }

    fn with_catalog<T>(&self, work: impl FnOnce(&mut Catalog) -> source::Outcome<T>) -> Result<T, Error> {
        // Looking things up adds library files to the sources.
        let mut catalog = self.catalog.clone();
        work(&mut catalog).map_err(|problem| catalog.error(&problem))
    }
}

/// Reads one table of TOML as it is written: nothing is looked up or worked out.
pub(crate) fn read_spec<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    source::Sources::default().parse("", text).and_then(|node| node.read()).map_err(|problem| problem.message)
}
