//! A trait that some damage stops for a while. The damage leaves a mark, which the trait's guard looks for.

use serde_json::{Value, json};

use super::{Context, Draft};
use crate::{
    import::table::{has_any, merge},
    text::slug,
};

impl Draft {
    pub(super) fn pause(&mut self, pause: &Value, context: &Context) -> Option<()> {
        if pause.is_null() {
            return Some(());
        }
        let is_set_off = has_any(&self.action, &["trigger"]) || has_any(&self.aim, &["trigger"]);
        // A title's cost or limit would fall on the mark too, and modifiers would go on without the guard.
        let is_only_a_trigger = context.passage.keys == json!({}) && self.traits.is_empty() && self.creature.is_null();
        (is_set_off && is_only_a_trigger && self.pause.is_null()).then_some(())?;
        let (entry, until) = (&context.passage.name, &pause["until"]);
        let (name, mark) = (format!("{entry} (Stopped)"), slug(&format!("{entry} stopped")));
        self.pause = json!({ "name": name, "trigger": "damaged", "when": pause["when"], "on": "self", "forced": true,
            "inflict": [{ "name": mark, "until": until }] });
        merge(&mut self.action, json!({ "when": format!("not self {mark}") }))
    }
}
