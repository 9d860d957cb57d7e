//! An action that only does its target good is for an ally, though its words say just "a creature".

use serde_json::Value;

use super::{Draft, RESULTS, endings::ENDINGS};
use crate::import::table::{has_any, items};

impl Draft {
    pub(super) fn aim_boons_at_allies(&mut self) {
        let effects = items(&self.action["inflict"]);
        let does_more = RESULTS.iter().any(|key| *key != "inflict" && !self.action[key].is_null());
        let is_aimed = has_any(&self.action, &["on", "attack", "save"]) || self.action["affects"] == "enemies";
        if !effects.is_empty() && effects.iter().all(is_boon) && !does_more && !is_aimed {
            self.action["on"] = "ally".into();
        }
    }
}

fn is_boon(effect: &Value) -> bool {
    let is_about_attackers = |roll: &Value| roll == "attacked";
    let helps = |(key, value): (&String, &Value)| match key.as_str() {
        "resist" | "immune" | "when" => true,
        "ac" | "speed" => !value.as_str().is_some_and(|amount| amount.starts_with('-')),
        "advantage" => !items(value).iter().any(is_about_attackers),
        "disadvantage" => items(value).iter().all(is_about_attackers),
        "condition" => value == "invisible",
        other => ENDINGS.contains(&other),
    };
    effect.as_object().is_some_and(|keys| keys.iter().all(helps))
}
