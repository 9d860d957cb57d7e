//! Keeps each creature as it was built, until an override that bears on it changes.

use std::{mem, sync::Arc};

use super::Catalog;
use crate::{
    scenario::{
        creature_builder::Pruned,
        library::Shelf,
        source::{Origin, Outcome, Problem},
    },
    text::{as_slug, slug},
};

/// A creature, with what building it depended on and what it added to the catalog.
#[derive(Debug)]
pub(super) struct Build {
    creature: Arc<Pruned>,
    consulted: Vec<(Shelf, String)>,
    overrides: Vec<(Origin, String)>,
    warnings: Vec<Problem>,
    adjusted: Vec<(u32, Origin)>,
}

impl Catalog {
    /// Whether any creature that has been built has made use of a definition.
    pub fn is_in_use(&self, shelf: Shelf, id: &str) -> bool {
        let builds = self.builds.lock().expect("nothing panics with the lock held");
        builds.values().any(|build| build.consulted.contains(&(shelf, slug(id))))
    }

    /// A creature as it was last built, unless an override that bears on it has changed since.
    pub fn built(&mut self, id: &str, build: impl FnOnce(&mut Self) -> Outcome<Pruned>) -> Outcome<Arc<Pruned>> {
        let builds = self.builds.clone();
        let builds = || builds.lock().expect("nothing panics with the lock held");
        let last = builds().get(&*as_slug(id)).cloned();
        let current = match last.filter(|last| last.overrides == self.overrides_of(&last.consulted)) {
            Some(last) => last,
            None => {
                let (earlier_warnings, earlier) = (mem::take(&mut self.warnings), self.adjusted.len());
                self.consulted.clear();
                let creature = build(self);
                let warnings = mem::replace(&mut self.warnings, earlier_warnings);
                let (creature, consulted) = (Arc::new(creature?), mem::take(&mut self.consulted));
                let (overrides, adjusted) = (self.overrides_of(&consulted), self.adjusted.split_off(earlier));
                let new = Arc::new(Build { creature, consulted, overrides, warnings, adjusted });
                builds().insert(slug(id), new.clone());
                new
            }
        };
        current.warnings.iter().for_each(|warning| self.warn(warning.clone()));
        self.adjusted.extend(&current.adjusted);
        Ok(current.creature.clone())
    }

    fn overrides_of(&self, definitions: &[(Shelf, String)]) -> Vec<(Origin, String)> {
        let aimed =
            self.overrides.iter().filter(|change| definitions.iter().any(|(shelf, id)| change.is_of(*shelf, id)));
        aimed.map(|change| (change.origin, change.text.clone())).collect()
    }
}
