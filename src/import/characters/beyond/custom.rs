//! `characterValues`: the figures that a player has changed by hand, each known by its `typeId`.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::import::{characters::number, table::items};

pub const AC_OVERRIDE: i32 = 1;
pub const AC_BONUSES: [i32; 2] = [2, 3];
/// In place of its armor and Dexterity.
pub const BASE_AC: i32 = 4;
pub const DAMAGE_BONUS: i32 = 10;
pub const TO_HIT_BONUS: i32 = 12;
pub const SAVE_OVERRIDE: i32 = 38;
pub const SAVE_BONUSES: [i32; 2] = [39, 40];
/// Passive scores, names, notes, display, prices, metals, weights, tools, languages and containers.
const IDLE: [RangeInclusive<i32>; 5] = [5..=9, 16..=16, 19..=22, 34..=35, 49..=50];

/// The number of one type for the whole character, or for the ability or item with the id `of`.
pub fn value(json: &Value, kind: i32, of: Option<&Value>) -> Option<i32> {
    let is_it = |it: &&Value| it["typeId"] == kind && of.is_none_or(|id| is_about(it, id));
    items(&json["characterValues"]).iter().filter(is_it).find_map(|it| number(&it["value"]))
}

/// Ids are text here, and numbers elsewhere.
fn is_about(value: &Value, id: &Value) -> bool {
    !id.is_null() && (value["valueId"] == *id || value["valueId"].as_str() == Some(&id.to_string()))
}

/// Whether any that may bear on a fight is not read.
pub fn has_others(json: &Value) -> bool {
    let is_read = |value: &Value| match number(&value["typeId"]) {
        Some(DAMAGE_BONUS | TO_HIT_BONUS) => {
            items(&json["inventory"]).iter().any(|entry| is_about(value, &entry["id"]))
        }
        Some(AC_OVERRIDE | BASE_AC | SAVE_OVERRIDE) => true,
        Some(kind) => {
            [AC_BONUSES, SAVE_BONUSES].concat().contains(&kind) || IDLE.iter().any(|idle| idle.contains(&kind))
        }
        None => false,
    };
    items(&json["characterValues"]).iter().any(|it| !it["value"].is_null() && it["value"] != false && !is_read(it))
}
