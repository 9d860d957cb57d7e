//! From files to a checked [`Encounter`] with small integer ids, and the built-in library.
//!
//! Text becomes a tree that remembers where each value was written. Includes, `extends`, overrides, spells and
//! formulas all work on that tree, which is then read into the types of [`spec`] and compiled.

mod catalog;
mod class;
mod compile;
mod creature_builder;
mod defaults;
mod formula;
pub mod library;
mod lineup;
mod loader;
mod model;
mod overrides;
mod slips;
mod source;
pub mod spec;
mod spell_features;
mod spell_list;
mod upcast;
mod weapons;

use std::path::Path;

pub use loader::{Disk, Files, Loader, MAX_FILE_BYTES};
pub use model::*;
pub use source::{Error, Place};

use catalog::Catalog;
use compile::Checking;
use spec::CreatureSpec;

/// A scenario's files as read, ready to be adjusted and compiled.
#[derive(Clone, Debug)]
pub struct Scenario {
    catalog: Catalog,
}

impl Scenario {
    /// Reads a scenario file and those that it includes.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(path, &Disk)
    }

    /// Reads a scenario file and those that it includes, through a loader.
    pub fn load(path: impl AsRef<Path>, loader: &dyn Loader) -> Result<Self, Error> {
        let path = path.as_ref();
        Catalog::open(path, &loader.text(path)?, loader).map(|catalog| Self { catalog })
    }

    /// Reads a scenario from text. Includes are relative to the working directory.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::parse_as(Path::new("scenario.toml"), text)
    }

    /// Reads text as though it were the file at `path`.
    pub fn parse_as(path: &Path, text: &str) -> Result<Self, Error> {
        Catalog::open(path, text, &Disk).map(|catalog| Self { catalog })
    }

    /// A fight between two lineups of built-in creatures, such as `fighter-5, cleric-5` and `3 ogre`.
    pub fn between(party: &str, foes: &str) -> Result<Self, Error> {
        Self::parse_as(Path::new("--party and --foes"), &lineup::scenario_text(party, foes))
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

    /// Whether the file only defines things for others to include, and sets up no fight.
    pub fn is_library(&self) -> bool {
        self.catalog.is_library()
    }

    /// Checks the definitions alone, and returns the warnings.
    pub fn check_definitions(&self) -> Result<Vec<String>, Error> {
        self.with_catalog(compile::definitions)
    }

    /// The ids of the creatures that the files define.
    pub fn creature_ids(&self) -> Vec<String> {
        self.catalog.defined(library::Shelf::Creatures).into_iter().map(|(id, _)| id).collect()
    }

    /// A creature of the files or the library, with `extends`, spells and formulas worked out.
    /// A spell that grows with its slot is one action for each slot level.
    pub fn creature(&self, id: &str) -> Result<CreatureSpec, Error> {
        self.with_catalog(|catalog| Ok(compile::creature_spec(catalog, id, source::Origin::default())?.spec.clone()))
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
