//! The fields of a record, as text.

use serde_json::Value;

use super::markup::unmarked;
use crate::import::block::{Section, StatBlock};

const MAX_QUOTED_BYTES: usize = 300;

/// The first of these fields that holds anything, whatever its letter case and separators.
pub fn field<'a>(record: &'a Value, names: &[&str]) -> &'a Value {
    let named = |name: &&str| {
        record
            .as_object()?
            .iter()
            .find(|(key, value)| letters(key).eq(name.chars()) && !value.is_null() && *value != "")
    };
    names.iter().find_map(named).map_or(&Value::Null, |(_, value)| value)
}

/// A value as text. An object stands for its `value` or its `name`.
pub fn words(value: &Value) -> String {
    match value {
        Value::String(text) if regex!(r"^\d+\.0$").is_match(text) => text.trim_end_matches(".0").into(),
        Value::String(text) => unmarked(text),
        Value::Number(number) => number.to_string().trim_end_matches(".0").to_owned(),
        Value::Array(list) => {
            // An item with commas of its own is a phrase; phrases are often split at their commas, too.
            let list: Vec<String> = list.iter().map(words).collect();
            let is_split = list.iter().any(|item| item.starts_with("and "));
            list.join(if is_split { ", " } else { "; " })
        }
        Value::Object(_) => words(field(value, &["value", "name"])),
        Value::Null | Value::Bool(_) => String::new(),
    }
}

/// A key as [`field`] names it: `hitpoints` for `Hit_Points`.
pub fn bare(key: &str) -> String {
    letters(key).collect()
}

fn letters(key: &str) -> impl Iterator<Item = char> {
    key.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
}

/// Lists each field that is not read and that holds a rule, to judge by its name or by its dice or DC.
pub fn add_unread(record: &Value, is_read: impl Fn(&str) -> bool, block: &mut StatBlock) {
    let names_rule = regex!(
        r"resist|immun|vulnerab|weakness|action|attack|trait|feature|power|special[^r]|regenerat|threshold|aura|phase",
        r"|^(legendary|bonus|mythic|spellcasting)$"
    );
    for (key, value) in record.as_object().into_iter().flatten().filter(|(key, _)| !is_read(key)) {
        let text = unmarked(&value.to_string().replace(['"', '[', ']'], " "));
        let is_empty = matches!(text.as_str(), "" | "null" | "false" | "0");
        if !is_empty && (names_rule.is_match(&bare(key)) || regex!(r"\b\d+d\d+\b|\bDC \d").is_match(&text)) {
            block.add(
                Section::OtherActions,
                &unmarked(&key.replace('_', " ")),
                &text[..text.floor_char_boundary(MAX_QUOTED_BYTES)],
            );
        }
    }
}
