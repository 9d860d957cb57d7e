//! The built-in monsters, classes, spells and conditions: one embedded file each, parsed only when named.

use serde_json::{Value, json};

use super::{Error, Scenario, class::MAX_CLASS_LEVEL, source::Embedded, spec::CreatureSpec};
use crate::text::{unknown, words};

words! {
    /// A kind of definition.
    pub enum Shelf { Creatures, Classes, Spells, Conditions }
}

impl Shelf {
    /// The key under which a file defines these.
    pub fn key(self) -> &'static str {
        ["creature", "class", "spell", "condition"][self as usize]
    }

    fn folder(self) -> &'static str {
        ["monsters", "classes", "spells", "conditions"][self as usize]
    }

    /// The built-in ids, in alphabetical order.
    pub fn ids(self) -> Vec<&'static str> {
        Embedded::in_folder(self.folder()).iter().map(|file| file.id).collect()
    }

    /// The TOML that defines a built-in.
    pub fn text(self, id: &str) -> Option<&'static str> {
        self.file(id).map(Embedded::text)
    }

    pub(super) fn file(self, id: &str) -> Option<&'static Embedded> {
        Embedded::find(self.folder(), id)
    }
}

words! {
    /// What a built-in is to someone looking for one.
    pub enum Category { Monster, Hero, Spell }
}

impl Category {
    /// The built-in ids: in alphabetical order, and each class by level.
    pub fn ids(self) -> Vec<String> {
        let levels = |class| (1..=MAX_CLASS_LEVEL).map(move |level| format!("{class}-{level}"));
        match self {
            Self::Monster => Shelf::Creatures.ids().into_iter().map(String::from).collect(),
            Self::Hero => Shelf::Classes.ids().into_iter().flat_map(levels).collect(),
            Self::Spell => Shelf::Spells.ids().into_iter().map(String::from).collect(),
        }
    }
}

/// A built-in monster or hero, with its spells and formulas worked out.
pub fn creature(id: &str) -> Result<CreatureSpec, Error> {
    Scenario::parse("")?.creature(id)
}

/// A built-in under a scenario's keys, always with `id`, `name`, `cr` and `unmodelled`. A spell keeps its formulas.
pub fn describe(category: Category, id: &str) -> Result<Value, Error> {
    if category != Category::Spell {
        return Ok(creature(id)?.to_json(id));
    }
    let text = Shelf::Spells.text(id).ok_or_else(|| Error::new(unknown("spell", id, Shelf::Spells.ids())))?;
    let file: Value = toml::from_str(text).map_err(Error::new)?;
    let mut spell = json!({ "id": id, "name": id, "cr": null, "level": 0, "unmodelled": [] });
    file["spell"][id].as_object().into_iter().flatten().for_each(|(key, value)| spell[key] = value.clone());
    Ok(spell)
}
