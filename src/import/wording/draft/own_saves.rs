//! Saves that the user makes against its own entry.

use serde_json::{Value, json};

use super::{Draft, RESULTS};
use crate::import::table::{self, has_any};

impl Draft {
    /// Turns the save on the user, alone or beside its targets. `None` if it would then be spared something.
    pub(super) fn settle_own_save(&mut self) -> Option<()> {
        if self.saves_itself {
            self.aim.as_object().is_none_or(|pieces| pieces.is_empty()).then_some(())?;
            self.action["on"] = "self".into();
        } else if self.strikes_user {
            let only_hurts = RESULTS.iter().all(|key| (*key == "damage") == has_any(&self.action, &[key]));
            (only_hurts && has_any(&self.action, &["save"])).then_some(())?;
            let mut own = json!({ "on": "self", "after": "either", "once": true });
            let same = ["save", "damage", "on_success"].map(|key| (key, self.action[key].clone()));
            table::overlay(&mut own, Value::from_iter(same));
            table::push(&mut self.action, "rider", own);
            self.assumed.push("its own damage is a roll apart".into());
        }
        Some(())
    }
}
