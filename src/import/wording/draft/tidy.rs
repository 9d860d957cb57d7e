//! The last clean-up of an action's keys.

use serde_json::{Value, json};

use super::has_result;
use crate::import::table::has_any;

/// The grammar's stand-in for a missing damage type.
const UNTYPED: &str = " untyped";

/// Drops what came to nothing, and gives untyped damage a type. Returns whether there was any such damage.
pub fn tidy(value: &mut Value) -> bool {
    let mut was_untyped = false;
    match value {
        Value::String(text) if text.contains(UNTYPED) => {
            *text = text.replace(UNTYPED, " bludgeoning");
            was_untyped = true;
        }
        Value::String(guard) if guard.starts_with("always and ") => _ = guard.drain(.."always and ".len()),
        Value::Array(list) => {
            list.iter_mut().for_each(|item| was_untyped |= tidy(item));
            list.retain(|item| !item.is_null());
        }
        Value::Object(keys) => {
            keys.values_mut().for_each(|item| was_untyped |= tidy(item));
            if let Some(Value::Array(riders)) = keys.get_mut("rider") {
                // A table's empty row is its chance of nothing.
                riders.retain(|rider| has_result(rider) || has_any(rider, &["faces"]));
            }
            if keys.get("ongoing_at").is_some_and(|moment| moment == "target-turn-start") {
                keys.shift_remove("ongoing_at");
            }
            keys.retain(|_, item| !item.is_null() && *item != json!([]));
        }
        _ => {}
    }
    was_untyped
}
