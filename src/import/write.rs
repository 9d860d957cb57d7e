//! Creature TOML as a person would write it.

use serde_json::Value as Json;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};

use super::table::items;
use crate::{
    scenario::spec::{self, CreatureSpec},
    text::{printable, steers_a_terminal},
};

const LINE_WIDTH: usize = 120;
const ENTRY_LISTS: [&str; 2] = ["trait", "action"];

/// A `[creature.ID]` table with one `[[…]]` table for each trait and action, and everything else inline.
pub fn creature_toml(id: &str, creature: &CreatureSpec) -> String {
    let mut keys = spec::to_value(creature);
    if let Some(whole) = keys["cr"].as_str().and_then(|cr| cr.parse::<u8>().ok()) {
        keys["cr"] = whole.into();
    }
    if !creature.classes.is_empty() {
        keys = with_every_choice(keys, creature);
    }
    let mut creature = table(&keys);
    for list in ENTRY_LISTS {
        creature.remove(list);
        creature[list] = items(&keys[list]).iter().map(table).collect::<ArrayOfTables>().into();
    }
    let mut creatures = Table::from_iter([(printable(id), creature)]);
    creatures.set_implicit(true);
    DocumentMut::from(Table::from_iter([("creature", creatures)])).to_string()
}

/// A build's keys in the usual order. Its empty lists are written too, since one that is left out takes a hero's.
fn with_every_choice(mut keys: Json, build: &CreatureSpec) -> Json {
    let mut ordered = serde_json::Map::new();
    let lists = ["subclasses", "feats", "gear", "spells", "proficiencies", "expertise", "masteries"];
    for key in ["name", "classes", "subclasses", "species", "abilities"].into_iter().chain(lists) {
        let is_given = lists.contains(&key) && (key != "masteries" || build.masteries.is_some());
        let value = keys.as_object_mut().and_then(|keys| keys.shift_remove(key));
        if let Some(value) = value.or(is_given.then(|| Json::Array(Vec::new()))) {
            ordered.entry(key).or_insert(value);
        }
    }
    ordered.extend(keys.as_object_mut().map(std::mem::take).unwrap_or_default());
    ordered.into()
}

/// A table's keys, one a line. A list that is too long for its line gets one item a line.
pub(super) fn table(keys: &Json) -> Table {
    let spread_out = |(key, mut value): (String, Value)| {
        let is_long = format!("{key} = {value}").len() > LINE_WIDTH;
        if let Some(list) = value.as_array_mut().filter(|_| is_long) {
            list.iter_mut().for_each(|item| item.decor_mut().set_prefix("\n  "));
            list.set_trailing_comma(true);
            list.set_trailing("\n");
        }
        (key, Item::from(value))
    };
    entries(keys).map(spread_out).collect()
}

fn entries(table: &Json) -> impl Iterator<Item = (String, Value)> {
    table.as_object().into_iter().flatten().filter_map(|(key, value)| Some((printable(key), inline(key, value)?)))
}

/// `under` is the key that the value, or the list that it is in, is written under.
fn inline(under: &str, value: &Json) -> Option<Value> {
    Some(match value {
        Json::Null => return None,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_i64().map(Value::from).or(number.as_f64().map(Value::from))?,
        Json::String(text) => string(text),
        Json::Array(list) => list.iter().filter_map(|item| inline(under, item)).collect::<Array>().into(),
        Json::Object(table) => match table.get("condition") {
            Some(name) if table.len() == 1 && matches!(under, "inflict" | "then") => inline(under, name)?,
            _ => entries(value).collect::<InlineTable>().into(),
        },
    })
}

/// TOML lets some characters stand that could steer a terminal. In a string with any, only plain ones do.
fn string(text: &str) -> Value {
    if !text.contains(steers_a_terminal) {
        return text.into();
    }
    let escaped = |letter: char| match letter {
        'a'..='z' | 'A'..='Z' | '0'..='9' | ' ' => letter.to_string(),
        _ => format!("\\U{:08X}", u32::from(letter)),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>()).parse().expect("every character has an escape")
}
