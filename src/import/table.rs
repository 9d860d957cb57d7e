//! Scenario keys while they are being gathered: JSON objects that grow piece by piece.

use serde_json::Value;

/// Adds keys without losing any: lists grow, guards and damage add up, and two values for any other key are `None`.
#[must_use]
pub fn merge(table: &mut Value, more: Value) -> Option<()> {
    let Value::Object(more) = more else { return more.is_null().then_some(()) };
    for (key, new) in more.into_iter().filter(|(_, new)| !new.is_null()) {
        let old = &mut table[&key];
        match (&mut *old, new) {
            (Value::Null, new) => *old = new,
            (Value::Array(items), Value::Array(new)) => items.extend(new),
            (Value::Object(_), new) => merge(old, new)?,
            (Value::String(guard), Value::String(new)) if key == "when" && ends_with_clause(guard, &new) => {}
            (Value::String(guard), Value::String(new)) if key == "when" => *guard += &format!(" and {new}"),
            (Value::String(damage), Value::String(new)) if key == "damage" => *damage += &format!(" + {new}"),
            (old, new) => (*old == new).then_some(())?,
        }
    }
    Some(())
}

fn ends_with_clause(guard: &str, clause: &str) -> bool {
    guard.strip_suffix(clause).is_some_and(|rest| rest.is_empty() || rest.ends_with(" and "))
}

/// Sets keys, replacing any that are there.
pub fn overlay(table: &mut Value, more: Value) {
    if let Value::Object(more) = more {
        more.into_iter().for_each(|(key, new)| table[&key] = new);
    }
}

/// Removes a key and returns its value, or null.
pub fn take(table: &mut Value, key: &str) -> Value {
    table.as_object_mut().and_then(|table| table.shift_remove(key)).unwrap_or_default()
}

/// Whether any of the keys is set.
pub fn has_any(table: &Value, keys: &[&str]) -> bool {
    keys.iter().any(|key| !table[key].is_null())
}

/// The items of a list; none for anything else.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Adds to the list under a key, and returns the new item's position.
pub fn push(table: &mut Value, key: &str, item: Value) -> usize {
    match &mut table[key] {
        Value::Array(list) => list.push(item),
        other => *other = vec![item].into(),
    }
    items(&table[key]).len() - 1
}
