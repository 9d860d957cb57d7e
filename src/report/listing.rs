//! The tables of `list` and `rules`.

use std::fmt::Display;

use serde_json::{Map, Value};

use super::table;
use crate::{rules::Challenge, scenario::search::Category, text::printable};

pub(crate) fn listing(category: Category, entries: &[Value]) -> String {
    let (header, keys, labels): (&[&str], &[&str], _) = match category {
        Category::Monster => {
            (&["Monster", "Type", "Size", "CR", "AC", "HP"], &["id", "type", "size", "cr", "ac", "hp"], 3)
        }
        Category::Hero => (&["Hero", "Level", "AC", "HP"], &["id", "level", "ac", "hp"], 1),
        Category::Spell => (&["Spell", "Level"], &["id", "level"], 1),
        Category::Subclass => (&["Subclass", "Class", "Choices"], &["id", "class", "choices"], 3),
        Category::Species => (&["Species", "Choices"], &["id", "choices"], 2),
        Category::Feat => (&["Feat", "Kind", "Requires"], &["id", "kind", "requires"], 3),
        Category::Item => (&["Item", "Base", "Choices"], &["id", "base", "choices"], 3),
    };
    let row = |entry: &Value| {
        let gaps = entry["unmodelled"].as_array().map(Vec::len).filter(|&count| count > 0);
        keys.iter()
            .map(|&key| if key == "choices" { choices(entry) } else { cell(key, &entry[key]) })
            .chain([shown(gaps)])
            .collect()
    };
    table(&[header, &["Not simulated"]].concat(), entries.iter().map(row), labels)
}

/// Each setting's values and meaning. A value of the user's own is shown only where it differs from the house's.
pub(crate) fn settings_listing(settings: &Map<String, Value>) -> String {
    let has_yours = settings.values().any(|setting| setting.get("yours").is_some());
    let row = |(key, setting): (&String, &Value)| {
        let yours = if setting["yours"] == setting["house"] { String::new() } else { cell("", &setting["yours"]) };
        let presets = [key.clone(), cell("", &setting["house"]), cell("", &setting["srd"])];
        presets.into_iter().chain(has_yours.then_some(yours)).chain([cell("", &setting["meaning"])]).collect()
    };
    let header: Vec<_> =
        ["Setting", "house", "srd", "yours", "Meaning"].into_iter().filter(|it| has_yours || *it != "yours").collect();
    let advice = "Change one under [rules] in a file, or with --set rules.SETTING=VALUE.";
    format!("{}\n\n{advice}", table(&header, settings.iter().map(row), header.len()))
}

/// What a part of a character takes in brackets.
fn choices(part: &Value) -> String {
    let options = part["option"].as_object().into_iter().flat_map(Map::keys).map(|name| name.as_str().into());
    cell("", &part["choices"].as_array().into_iter().flatten().cloned().chain(options).collect())
}

fn cell(key: &str, value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Array(list) => list.iter().map(|item| cell(key, item)).collect::<Vec<_>>().join(", "),
        Value::String(text) => printable(text),
        _ if key == "cr" => shown(value.to_string().parse::<Challenge>().ok()),
        _ => value.to_string(),
    }
}

fn shown(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
