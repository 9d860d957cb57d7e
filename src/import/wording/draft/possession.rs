//! Possession: the target fights for its possessor, who is out of everyone's reach until that ends.

use serde_json::{Value, json};

use super::{Draft, Event};
use crate::import::table::{self, items};

impl Draft {
    pub(super) fn settle_possession(&mut self) -> Option<()> {
        let is_possession = |effect: &Value| effect["name"] == "possessed";
        let place =
            self.effects.iter().map(|it| &it.place).find(|it| self.action.pointer(it).is_some_and(is_possession));
        let owner = place.map(|place| super::owner_of(place).to_owned());
        let Some(owner) = owner else {
            // The conditions that came with a possession are no rule without it.
            self.is_void |=
                self.history.iter().any(|event| matches!(event, Event::Clause(it) if is_possession(&it.effect)));
            return None;
        };
        // These describe the mind that has been put aside, and not the body, which goes on fighting.
        let is_of_mind = |condition: &Value| condition == "incapacitated" || condition == "unconscious";
        let part = self.action.pointer_mut(&owner)?;
        for effect in part["inflict"].as_array_mut()? {
            if is_of_mind(&effect["condition"]) {
                effect.take();
            } else if is_possession(effect) {
                effect["includes"] = items(&effect["includes"]).iter().filter(|it| !is_of_mind(it)).cloned().collect();
            }
        }
        let back = json!({ "name": "Return", "trigger": "turn-start", "on": "self", "when": "not self inflicting possessed", "cure": ["possessing"] });
        let away = json!({ "name": "possessing", "features": ["banished"], "worth": 0, "action": [back] });
        table::push(part, "rider", json!({ "on": "self", "inflict": [away] }));
        table::merge(&mut self.action, json!({ "when": "not self possessing" }))
    }
}
