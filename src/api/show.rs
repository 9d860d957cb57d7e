use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use strum::VariantArray;

use super::{Command, Error, Job, library::fixed};
use crate::{
    import::creature_toml,
    report::{condition_notes, stat_block},
    rules::Condition,
    scenario::{Loader, Scenario, library::Shelf, search},
    simulation::Control,
    text::{Word, slug, unknown},
};

/// Shows a monster, hero, spell, condition or part of a character.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Show {
    /// Such as `ogre`, `wizard-5`, `fireball` or `dazed`.
    pub id: String,
    /// Files of definitions and rules.
    pub from: Vec<PathBuf>,
    /// Whether its text is TOML to copy into a scenario. That also shows classes.
    pub toml: bool,
}

impl Command for Show {
    /// Its keys, with a creature's spells and formulas worked out; or, with `toml`, that text. Other things
    /// with the same id are under `namesakes`.
    type Result = Value;

    fn prepare(self, loader: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        let (id, scenario) = (slug(&self.id), Scenario::gather_or_none(&self.from, loader)?);
        let knows = |shelf: &Shelf| scenario.ids(*shelf).iter().any(|known| slug(known) == id);
        let is_own = |shelf: &Shelf| scenario.own_ids(*shelf).iter().any(|known| slug(known) == id);
        let shelves = || Shelf::VARIANTS.iter().copied().filter(|shelf| self.toml || *shelf != Shelf::Classes);
        // A name such as `shield` is that of several things.
        let own: Vec<_> = shelves().filter(is_own).collect();
        let found = if own.is_empty() { shelves().filter(knows).collect() } else { own };
        if found.is_empty() {
            let known = shelves().flat_map(|shelf| scenario.ids(shelf));
            return Err(Error::input(unknown("monster, hero, spell or condition", &self.id, known)));
        }
        let warnings = if found.contains(&Shelf::Creatures) { scenario.creature_warnings(&id)? } else { Vec::new() };
        let (mut texts, mut results) = (Vec::new(), Vec::new());
        for shelf in found {
            let written = || match shelf.text(&id).filter(|_| !is_own(&shelf)) {
                Some(text) => Ok(text.trim_end().into()),
                None => as_toml(&scenario, shelf, &id).map(|text| text.trim_end().to_owned()),
            };
            if self.toml {
                texts.push(written()?);
                continue;
            }
            let mut keys = search::describe(&scenario, shelf, &id)?;
            texts.push(match shelf {
                Shelf::Creatures => stat_block::creature(&id, &scenario.creature(&id)?),
                Shelf::Spells => stat_block::spell(&keys),
                _ if shelf.holds_parts() => written()?,
                _ => {
                    if let Some(condition) = Condition::from_word(&id) {
                        keys["notes"] = json!(condition_notes(condition, &scenario.rules()?));
                    }
                    stat_block::definition(shelf.key(), &keys)
                }
            });
            results.push(keys);
        }
        let text = texts.join("\n\n");
        let result = if self.toml { format!("{text}\n").into() } else { with_namesakes(results) };
        Ok(fixed(text, result)?.warning_of(warnings))
    }
}

/// The keys of the first, with those of any others under `namesakes`.
fn with_namesakes(mut all: Vec<Value>) -> Value {
    let mut first = all.remove(0);
    if !all.is_empty() {
        first["namesakes"] = all.into();
    }
    first
}

fn as_toml(scenario: &Scenario, shelf: Shelf, id: &str) -> Result<String, Error> {
    if shelf == Shelf::Creatures {
        return Ok(creature_toml(id, &scenario.creature(id)?));
    }
    let mut keys = json!({});
    if shelf == Shelf::Conditions && Condition::from_word(id).is_some() {
        keys["extends"] = id.into();
    }
    scenario.keys(shelf, id)?.into_iter().for_each(|(key, value)| keys[key] = value);
    toml::to_string(&json!({ shelf.key(): { id: keys } })).map_err(Error::input)
}
