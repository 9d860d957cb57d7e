//! Creature TOML as a person would write it.

use serde_json::{Map, Value};

use super::table::items;
use crate::{
    scenario::spec::{self, CreatureSpec},
    text::printable,
};

const LINE_WIDTH: usize = 120;
const ENTRY_LISTS: [&str; 2] = ["trait", "action"];

/// A `[creature.ID]` table with one `[[…]]` table for each trait and action, and everything else inline.
pub fn creature_toml(id: &str, creature: &CreatureSpec) -> String {
    let mut creature = spec::to_value(creature);
    if let Some(whole) = creature["cr"].as_str().and_then(|cr| cr.parse::<u8>().ok()) {
        creature["cr"] = whole.into();
    }
    let path = format!("creature.{}", key(id));
    let mut text = format!("[{path}]\n{}", lines(&creature, &ENTRY_LISTS));
    for list in ENTRY_LISTS {
        for entry in items(&creature[list]) {
            text += &format!("\n[[{path}.{list}]]\n{}", lines(entry, &[]));
        }
    }
    text
}

/// A table's keys, one a line. A list that is too long for its line gets one item a line.
pub(super) fn lines(table: &Value, except: &[&str]) -> String {
    let line = |(name, value): (&String, &Value)| match pair(name, value) {
        long if long.len() > LINE_WIDTH && value.is_array() => {
            let rows: String = items(value).iter().map(|item| format!("  {},\n", inline(name, item))).collect();
            format!("{} = [\n{rows}]\n", key(name))
        }
        short => short + "\n",
    };
    table
        .as_object()
        .into_iter()
        .flat_map(set_keys)
        .filter(|(name, _)| !except.contains(&name.as_str()))
        .map(line)
        .collect()
}

fn set_keys(table: &Map<String, Value>) -> impl Iterator<Item = (&String, &Value)> {
    table.iter().filter(|(_, value)| !value.is_null())
}

fn pair(name: &str, value: &Value) -> String {
    format!("{} = {}", key(name), inline(name, value))
}

/// `under` is the key that the value, or the list that it is in, is written under.
fn inline(under: &str, value: &Value) -> String {
    match value {
        Value::Array(list) => {
            format!("[{}]", list.iter().map(|item| inline(under, item)).collect::<Vec<_>>().join(", "))
        }
        Value::Object(table) => match table.get("condition") {
            Some(name) if table.len() == 1 && matches!(under, "inflict" | "then") => inline(under, name),
            _ => format!(
                "{{ {} }}",
                set_keys(table).map(|(name, value)| pair(name, value)).collect::<Vec<_>>().join(", ")
            ),
        },
        Value::String(text) => string(text),
        other => other.to_string(),
    }
}

fn key(name: &str) -> String {
    let is_bare =
        !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    if is_bare { name.to_owned() } else { string(name) }
}

/// A basic string in which nothing can steer a terminal.
fn string(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter.to_string() {
        plain if matches!(letter, '"' | '\\') => format!("\\{plain}"),
        plain if printable(&plain) == plain => plain,
        _ => format!("\\u{:04X}", u32::from(letter)),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
