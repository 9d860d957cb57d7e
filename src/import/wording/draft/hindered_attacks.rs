//! A reaction that gives the attack at hand Disadvantage. No trigger changes a roll before it is made, so this is a
//! trait that holds while the creature can react, and two triggers that spend the reaction after the roll.

use serde_json::json;

use super::{Context, Draft};
use crate::{
    import::table::{self, merge},
    text::slug,
};

impl Draft {
    /// `None` if the entry says more than when it is used, since a trait can keep no other limit.
    pub(super) fn hinder_attack(&mut self, context: &Context) -> Option<()> {
        let mut keys = context.passage.keys.clone();
        merge(&mut keys, self.action.take())?;
        merge(&mut keys, self.aim.take())?;
        let [cost, trigger, guard, sight, within, _] =
            ["cost", "trigger", "when", "sight", "within", "one"].map(|key| table::take(&mut keys, key));
        let is_plain = keys == json!({}) && self.unread.is_empty() && self.traits.is_empty();
        (is_plain && cost == "reaction" && trigger == "targeted").then_some(())?;

        let mut answer = json!({ "when": guard });
        merge(&mut answer, json!({ "when": (sight == true).then_some("target in-view") }))?;
        merge(&mut answer, json!({ "when": within.as_u64().map(|feet| format!("target within {feet}")) }))?;
        let mut hindrance = answer.clone();
        merge(&mut hindrance, json!({ "when": "self can-react", "disadvantage": ["attacked"] }))?;
        self.traits.push(hindrance);

        let spent = json!({ "name": slug(&context.passage.name), "until": "this-turn-end" });
        merge(
            &mut answer,
            json!({ "cost": cost, "trigger": "attacked", "on": "self", "forced": true, "inflict": [spent] }),
        )?;
        self.action = answer;
        self.options = vec![json!({ "name": "Hit" }), json!({ "name": "Miss", "trigger": "missed" })];
        self.assumed = vec!["it is used on the first attack that it can be".into()];
        Some(())
    }
}
