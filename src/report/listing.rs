//! The tables of `list`.

use std::fmt::Display;

use serde_json::Value;

use super::table;
use crate::{rules::Challenge, scenario::search::Category};

pub(crate) fn listing(category: Category, entries: &[Value]) -> String {
    let (header, keys, labels): (&[&str], &[&str], _) = match category {
        Category::Monster => {
            (&["Monster", "Type", "Size", "CR", "AC", "HP"], &["id", "type", "size", "cr", "ac", "hp"], 3)
        }
        Category::Hero => (&["Hero", "Level", "AC", "HP"], &["id", "level", "ac", "hp"], 1),
        Category::Spell => (&["Spell", "Level"], &["id", "level"], 1),
    };
    let row = |entry: &Value| {
        let gaps = entry["unmodelled"].as_array().map(Vec::len).filter(|&count| count > 0);
        keys.iter().map(|&key| cell(key, &entry[key])).chain([shown(gaps)]).collect()
    };
    table(&[header, &["Not simulated"]].concat(), entries.iter().map(row), labels)
}

fn cell(key: &str, value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        _ if key == "cr" => shown(value.to_string().parse::<Challenge>().ok()),
        _ => value.to_string(),
    }
}

fn shown(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
