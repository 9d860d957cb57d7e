//! The modifiers that a character's species, classes, feats and items give it.

use serde_json::Value;

use super::ability;
use crate::{
    import::{characters::number, table::items},
    rules::Ability,
};

pub struct Modifier<'a> {
    kind: &'a str,
    name: &'a str,
    /// `race`, `class`, `background`, `feat` or `item`.
    pub source: &'a str,
    pub value: i32,
    pub ability: Option<Ability>,
    /// It holds only sometimes, or has a limit.
    pub is_restricted: bool,
    /// The class whose feature gives it.
    pub class: Option<&'a Value>,
    /// The entry of the inventory that gives it.
    pub item: Option<&'a Value>,
}

pub struct Modifiers<'a>(Vec<Modifier<'a>>);

pub fn lacks_attunement(entry: &Value) -> bool {
    entry["definition"]["canAttune"] == true && entry["isAttuned"] != true
}

impl<'a> Modifiers<'a> {
    /// Those in force. The lists also hold those of levels that have not been reached, and of items that are not in use.
    pub fn of(json: &'a Value) -> Self {
        let mut all = Vec::new();
        for source in ["race", "class", "background", "feat"] {
            for keys in items(&json["modifiers"][source]) {
                let is_its = |feature: &&Value| source == "class" && feature["definition"]["id"] == keys["componentId"];
                let mut classes = items(&json["classes"]).iter();
                let giver =
                    classes.find_map(|class| Some((class, items(&class["classFeatures"]).iter().find(is_its)?)));
                let is_withheld = giver.is_some_and(|(class, feature)| {
                    number(&feature["definition"]["requiredLevel"]) > number(&class["level"])
                        || (keys["availableToMulticlass"] == false && class["isStartingClass"] == false)
                });
                all.extend(modifier(keys, source, giver.map(|(class, _)| class), None).filter(|_| !is_withheld));
            }
        }
        for entry in items(&json["inventory"]).iter().filter(|it| it["equipped"] == true && !lacks_attunement(it)) {
            let granted = items(&entry["definition"]["grantedModifiers"])
                .iter()
                .filter(|_| entry["definition"]["isConsumable"] != true);
            all.extend(granted.filter_map(|keys| modifier(keys, "item", None, Some(entry))));
        }
        Self(all)
    }

    pub fn of_kind(&self, kind: &str, name: &str) -> impl Iterator<Item = &Modifier<'a>> {
        self.0.iter().filter(move |modifier| modifier.kind == kind && modifier.name == name)
    }

    /// The sum of the bonuses of this name that always hold.
    pub fn bonus(&self, name: &str) -> i32 {
        self.of_kind("bonus", name)
            .filter(|it| !it.is_restricted)
            .fold(0_i32, |sum, it| sum.saturating_add(it.value))
            .clamp(-10_000, 10_000)
    }

    /// The names of all of one kind that always hold.
    pub fn names(&self, kind: &str) -> Vec<String> {
        self.0.iter().filter(|it| it.kind == kind && !it.is_restricted).map(|it| it.name.into()).collect()
    }
}

fn modifier<'a>(
    keys: &'a Value,
    source: &'a str,
    class: Option<&'a Value>,
    item: Option<&'a Value>,
) -> Option<Modifier<'a>> {
    Some(Modifier {
        kind: keys["type"].as_str()?,
        name: keys["subType"].as_str()?,
        value: number(&keys["value"]).or(number(&keys["fixedValue"])).unwrap_or(0).clamp(-1_000, 1_000),
        ability: ability(&keys["statId"]),
        is_restricted: keys["restriction"].as_str().is_some_and(|text| !text.trim().is_empty()),
        source,
        class,
        item,
    })
}
