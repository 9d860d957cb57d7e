//! The JSON Schema, judged by as much of draft 7 as it uses.

use std::{fs, path::Path, sync::LazyLock};

use serde_json::{Value, json};

use super::{DUEL, Folder, duel_with};

static SCHEMA: LazyLock<Value> = LazyLock::new(|| serde_json::from_str(&Folder::with("").prints("schema")).unwrap());

fn is_a(value: &Value, kind: &Value) -> bool {
    match kind.as_str() {
        None => kind.as_array().unwrap().iter().any(|kind| is_a(value, kind)),
        Some("integer") => value.is_i64(),
        Some("number") => value.is_number(),
        Some("string") => value.is_string(),
        Some("boolean") => value.is_boolean(),
        Some("array") => value.is_array(),
        Some("object") => value.is_object(),
        Some(_) => value.is_null(),
    }
}

fn fits(value: &Value, schema: &Value) -> bool {
    let Some(keywords) = schema.as_object() else { return schema == true };
    let entries = || value.as_object().into_iter().flatten();
    keywords.iter().all(|(keyword, rule)| {
        let mut choices = rule.as_array().into_iter().flatten();
        match keyword.as_str() {
            "$ref" => fits(value, SCHEMA.pointer(&rule.as_str().unwrap()[1..]).unwrap()),
            "type" => is_a(value, rule),
            "const" => value == rule,
            "enum" => choices.any(|choice| choice == value),
            "allOf" => choices.all(|choice| fits(value, choice)),
            "anyOf" => choices.any(|choice| fits(value, choice)),
            "oneOf" => choices.filter(|choice| fits(value, choice)).count() == 1,
            "items" => value.as_array().into_iter().flatten().all(|item| fits(item, rule)),
            "maxItems" => value.as_array().is_none_or(|items| Some(items.len() as u64) <= rule.as_u64()),
            "minimum" => !value.is_number() || value.as_f64() >= rule.as_f64(),
            "maximum" => !value.is_number() || value.as_f64() <= rule.as_f64(),
            "properties" => entries().all(|(key, inner)| rule.get(key).is_none_or(|rule| fits(inner, rule))),
            "additionalProperties" => {
                entries().all(|(key, inner)| schema["properties"].get(key).is_some() || fits(inner, rule))
            }
            "$schema" | "definitions" | "description" | "format" | "title" => true,
            other => panic!("this test does not know the keyword {other}"),
        }
    })
}

fn accepts(text: &str) -> bool {
    fits(&json!(text.parse::<toml::Table>().unwrap()), &SCHEMA)
}

/// Returns how many files there are.
fn assert_accepts_all_in(path: &Path) -> usize {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| assert_accepts_all_in(&entry.unwrap().path())).sum();
    }
    let is_toml = path.extension().is_some_and(|extension| extension == "toml");
    assert!(!is_toml || accepts(&fs::read_to_string(path).unwrap()), "{}", path.display());
    is_toml.into()
}

#[test]
fn it_accepts_every_shipped_scenario_and_built_in() {
    for folder in ["scenarios", "tests/cases"] {
        assert!(assert_accepts_all_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)) > 50);
    }
}

#[test]
fn it_accepts_quoted_numbers_and_a_table_that_changes_part_of_what_it_extends() {
    assert!(accepts(&duel_with("attack = 7", "attack = '+7'\nsave = { dc = 15 }")));
}

#[test]
fn it_refuses_unknown_keys_unknown_words_and_numbers_past_a_limit() {
    assert!(accepts(DUEL));
    for (old, new) in [("ac =", "armor ="), ("attack =", "atack ="), ("listed", "lsted"), ("hp = 30", "hp = 0")] {
        assert!(!accepts(&duel_with(old, new)), "{new}");
    }
}
