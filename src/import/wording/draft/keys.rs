//! Questions about the keys of an action or rider.

use serde_json::Value;

use crate::import::table::items;

/// The keys by which an action or rider does something.
pub const RESULTS: &[&str] = &[
    "damage",
    "inflict",
    "rider",
    "use",
    "heal",
    "temp_hp",
    "push",
    "pull",
    "rout",
    "kill",
    "drop",
    "cure",
    "move",
    "teleport",
    "teleport_target",
    "disengage",
    "dodge",
    "hide",
    "parry",
    "absorb",
    "divert",
    "counter",
    "endure",
    "boost",
    "reroll",
    "succeed",
    "change_max_hp",
    "lose_hp",
    "sap_strength",
    "stabilize",
    "summon",
];

pub fn has_result(part: &Value) -> bool {
    part.as_object().is_some_and(|keys| keys.keys().any(|key| RESULTS.contains(&key.as_str())))
}

/// Whether a part or any of its riders fits.
pub fn any_part(part: &Value, fits: &impl Fn(&Value) -> bool) -> bool {
    fits(part) || items(&part["rider"]).iter().any(|rider| any_part(rider, fits))
}

/// Whether it has a result besides its user's own movement, which comes first.
pub fn touches_target(part: &Value) -> bool {
    let is_movement = |key: &str| matches!(key, "move" | "teleport" | "disengage");
    RESULTS.iter().any(|key| !is_movement(key) && !part[key].is_null())
}

/// Whether a trigger is set off by being attacked or hurt.
pub fn answers_a_blow(trigger: &str) -> bool {
    matches!(trigger, "attacked" | "missed" | "damaged" | "targeted")
}

/// The place of the part that inflicts the effect at this place.
pub fn owner_of(effect: &str) -> &str {
    effect.rsplit_once("/inflict").map_or("", |(owner, _)| owner)
}
