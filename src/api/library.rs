//! Requests for what is built in.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::VariantArray;

use super::{Command, Error, Format, Job, Response};
use crate::{
    import::creature_toml,
    report::{listing, stat_block},
    scenario::{
        Loader,
        library::{self, Shelf},
        search::{self, Category},
        spec,
    },
    simulation::Control,
    text::{quoted, slug, unknown},
};

const STARTER: &str = include_str!("../../scenarios/starter.toml");

/// Searches the built-in monsters, heroes and spells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct List {
    /// Parts of a name, a type, a size, `monsters`, `heroes`, `spells`, `cr 5..8` or `level 3`.
    pub query: String,
}

impl Command for List {
    /// Each one under a scenario's keys, with its `category`.
    type Result = Vec<Value>;

    fn prepare(self, _: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        let query = self.query.parse().map_err(Error::input)?;
        Job::new([], move |_, output| {
            let found = search::find(&query)?;
            let mut warnings = Vec::new();
            if !found.is_empty() {
                let tables = || found.iter().map(|(category, entries)| listing(*category, entries));
                output.line(Format::Text, || tables().collect::<Vec<_>>().join("\n\n"));
            } else if output.wants(Format::Text) {
                warnings.push(format!("Nothing built in matches {}.", quoted(&self.query)));
            }
            let entries: Vec<_> = found.into_iter().flat_map(|(_, entries)| entries).collect();
            output.json(&entries);
            Ok(Response { warnings, ..Response::whole(entries) })
        })
    }
}

/// Shows a built-in monster, hero or spell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Show {
    /// Such as `ogre`, `wizard-5` or `fireball`.
    pub id: String,
    /// Whether its text is TOML to copy into a scenario. That also shows classes and conditions.
    pub toml: bool,
}

impl Command for Show {
    /// Its keys, with its spells and formulas worked out; or, with `toml`, that text.
    type Result = Value;

    fn prepare(self, _: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        let id = slug(&self.id);
        let category = || {
            let known = Category::VARIANTS.iter().flat_map(|category| category.ids());
            let category = Category::VARIANTS.iter().copied().find(|category| category.ids().contains(&id));
            category.ok_or_else(|| Error::input(unknown("monster, hero or spell", &self.id, known)))
        };
        if self.toml {
            let shelves = [Shelf::Creatures, Shelf::Spells, Shelf::Classes, Shelf::Conditions];
            let text = match shelves.iter().find_map(|shelf| shelf.text(&id)) {
                Some(text) => text.into(),
                None => creature_toml(&id, &category().and_then(|_| Ok(library::creature(&id)?))?),
            };
            return fixed(text.trim_end().into(), text.into());
        }
        let category = category()?;
        let keys = search::describe(category, &id)?;
        let text = match category {
            Category::Spell => stat_block::spell(&keys),
            _ => stat_block::creature(&id, &library::creature(&id)?),
        };
        fixed(text, keys)
    }
}

/// Gives a commented scenario to start from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct New {}

impl Command for New {
    type Result = String;

    fn prepare(self, _: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        fixed(STARTER.trim_end().into(), STARTER.into())
    }
}

/// Gives the JSON Schema of scenario files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Schema {}

impl Command for Schema {
    type Result = Value;

    fn prepare(self, _: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        let schema = spec::schema().to_value();
        fixed(format!("{schema:#}"), schema)
    }
}

/// A job whose answer is already known.
fn fixed<T: Serialize + 'static>(text: String, result: T) -> Result<Job<T>, Error> {
    Job::new([], move |_, output| {
        output.line(Format::Text, || text);
        output.json(&result);
        Ok(Response::whole(result))
    })
}
