//! An action that costs its user's life.

use serde_json::{Value, json};

use super::{Context, Draft};
use crate::import::{
    table::{self, has_any},
    wording::reading::Reading,
};

impl Draft {
    /// Tactics never choose an action whose rider kills its user, so the death is left to an effect. That hides the
    /// cost from them, and only a guard keeps the creature from throwing its life away at once.
    pub(super) fn die_afterwards(&mut self, context: &Context, reading: &mut Reading) {
        let death = json!({ "name": "Death", "trigger": "effect-end", "on": "self", "forced": true, "kill": true });
        let spent = json!({ "name": "spent", "until": "this-turn-end", "action": [death] });
        table::push(&mut self.action["first"], "inflict", spent);
        // A guard that only picks targets does not say when.
        let says_when = |keys: &Value| {
            has_any(keys, &["trigger"]) || keys["when"].as_str().is_some_and(|it| regex!(r"\bself\b").is_match(it))
        };
        if says_when(&self.action) || says_when(&context.passage.keys) {
            self.assumed
                .push("it gives its life at the first chance that its text allows, and dies as that turn ends".into());
        } else {
            _ = table::merge(&mut self.action, json!({ "when": "self bloodied" }));
            self.assumed.push("it gives its life only while Bloodied, and dies as that turn ends".into());
            reading.findings.doubt(&context.passage.name);
        }
    }
}
