//! Effects that an entry makes up: "the target is buried", and then "a buried creature is restrained".

use serde_json::Value;

use super::{Draft, endings::ENDINGS};
use crate::import::table::has_any;

impl Draft {
    /// Drops those that were never explained, and those with no end if unread words may give one.
    pub(super) fn settle_coined(&mut self) {
        let is_whole = self.unread.is_empty();
        for effect in &self.effects {
            let Some(keys) = self.action.pointer_mut(&effect.place) else { continue };
            let Some(name) = self.coined.iter().find(|name| keys["name"] == **name) else { continue };
            if does_something(keys) && (is_whole || has_any(keys, &ENDINGS)) {
                self.assumed.push(format!("being {name} does nothing but what the entry says"));
            } else {
                *keys = Value::Null;
                self.unread.extend(effect.said.clone());
            }
        }
    }
}

fn does_something(effect: &Value) -> bool {
    let is_substance = |key: &str| !ENDINGS.contains(&key) && !matches!(key, "name" | "save" | "escape_skill");
    let mut keys = effect.as_object().into_iter().flatten();
    keys.any(|(key, value)| is_substance(key) && value.as_array().is_none_or(|list| !list.is_empty()))
}
