//! What a scenario says besides its definitions, and the overrides that change it.

use std::{collections::HashMap, sync::Arc};

use strum::VariantArray;

use super::{Catalog, shelf_of};
use crate::{
    rules::Rules,
    scenario::{
        Error, everyone,
        library::Shelf,
        overrides::Override,
        source::{Node, Origin, Outcome},
        spec::{At, ScenarioSpec},
    },
};

impl Catalog {
    pub fn add_override(&mut self, path: &str, value: &str) -> Result<(), Error> {
        let origin = self.sources.add("--set", &format!("{path}={value}"));
        let ids: Vec<_> = Shelf::VARIANTS.iter().flat_map(|&shelf| self.defined(shelf)).map(|(id, _)| id).collect();
        self.overrides.push(Override::new(path, value, &ids, origin).map_err(|problem| self.error(&problem))?);
        Ok(())
    }

    /// The definitions that overrides are aimed at.
    pub fn overridden(&self) -> Vec<(Shelf, String, Origin)> {
        let aimed = |change: &Override| change.definition().map(|(shelf, id)| (shelf, id.into(), change.origin));
        self.overrides.iter().filter_map(aimed).collect()
    }

    pub fn scenario(&self) -> Outcome<At<ScenarioSpec>> {
        read_scenario(self.own_keys()?)
    }

    pub fn rules(&self) -> Outcome<Rules> {
        Ok(self.scenario()?.rules.resolve())
    }

    /// Each side's `everyone`, by the slug of the side.
    pub fn everyone(&self) -> Outcome<HashMap<String, Node>> {
        Ok(everyone::take_all(&mut self.own_keys()?))
    }

    /// The scenario's own keys, with the overrides that are not aimed at a definition. Its rules lie over those of the
    /// files that it includes, and under those of the files that were given beside it.
    fn own_keys(&self) -> Outcome<Node> {
        let mut root = without_definitions(self.main())?;
        let (given, included) = self.files[..self.files.len() - 1].split_at(self.given);
        let lend = |files: &[Arc<Node>]| {
            files.iter().filter(|file| !has_a_fight(file)).filter_map(|file| file.get("rules").cloned()).collect()
        };
        let layers: [Vec<Node>; 3] = [lend(included), Vec::from_iter(root.get("rules").cloned()), lend(given)];
        for layer in layers.into_iter().flatten() {
            root.table_mut()?.get_or("rules", layer.clone()).merge(layer);
        }
        for change in self.overrides.iter().filter(|change| change.definition().is_none()) {
            change.apply_to_scenario(&mut root)?;
        }
        Ok(root)
    }
}

pub(super) fn has_a_fight(file: &Node) -> bool {
    ["side", "stage"].iter().any(|key| file.get(key).is_some())
}

pub(super) fn read_scenario(mut keys: Node) -> Outcome<At<ScenarioSpec>> {
    everyone::take_all(&mut keys);
    keys.read_into()
}

/// Definitions are read one by one, once they are whole.
pub(super) fn without_definitions(root: &Node) -> Outcome<Node> {
    let mut rest = Node::empty_table(root.origin);
    for (key, entry) in root.table()?.entries() {
        match shelf_of(key) {
            Some(_) => drop(entry.node.table()?),
            None => rest.table_mut()?.put(key.into(), entry.clone()),
        }
    }
    Ok(rest)
}
