//! The fields of a record, as text.

use serde_json::Value;

use super::markup::unmarked;

/// The first of these fields that holds anything, whatever its letter case and separators.
pub fn field<'a>(record: &'a Value, names: &[&str]) -> &'a Value {
    let named = |name: &&str| {
        let is_named = |key: &str| {
            key.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).eq(name.chars())
        };
        record.as_object()?.iter().find(|(key, value)| is_named(key) && !value.is_null() && *value != "")
    };
    names.iter().find_map(named).map_or(&Value::Null, |(_, value)| value)
}

/// A value as text. An object stands for its `value` or its `name`.
pub fn words(value: &Value) -> String {
    match value {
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
