//! From a draft to the keys of a creature.

use serde_json::{Value, json};

use super::{AIMS, Context, Draft, Reading, has_result};
use crate::import::{
    block::Section,
    table::{self, has_any, items},
    wording::vocabulary::UNTYPED,
};

impl Draft {
    /// Adds the traits and creature keys to `reading`, and returns the actions.
    pub fn finish(mut self, context: &Context, reading: &mut Reading) -> Vec<Value> {
        let name = &context.passage.name;
        table::overlay(&mut reading.keys, self.creature);
        for (number, modifiers) in (1..).zip(items(&self.modifiers["trait"])) {
            let mut entry = json!({ "name": if number == 1 { name.clone() } else { format!("{name} {number}") } });
            table::overlay(&mut entry, modifiers.clone());
            table::push(&mut reading.keys, "trait", entry);
        }
        let was_aimed = has_any(&self.action, &AIMS);
        if tidy(&mut self.action) {
            self.assumed.push("damage with no type is bludgeoning".into());
        }
        self.assumed.iter().for_each(|choice| reading.findings.assume(format!("{name}: {choice}")));
        let is_timed = match context.passage.section {
            Section::Traits => has_any(&self.action, &["trigger", "cost"]),
            Section::Reactions => has_any(&self.action, &["trigger"]),
            _ => true,
        };
        let acts = has_result(&self.action) || !self.options.is_empty();
        if !(acts && is_timed) {
            if (acts || was_aimed) && reading.findings.is_complete() {
                reading.miss(&context.passage.sentences.join(". "), context);
            }
            return Vec::new();
        }
        self.action["name"] = name.as_str().into();
        let has_choice = self.options.len() > 1;
        let with_option = |option: &Value| {
            let mut action = self.action.clone();
            table::overlay(&mut action, option.clone());
            action["name"] = option["name"]
                .as_str()
                .filter(|_| has_choice)
                .map_or(name.clone(), |it| format!("{name} ({it})"))
                .into();
            action
        };
        if self.options.is_empty() { vec![self.action] } else { self.options.iter().map(with_option).collect() }
    }
}

/// Drops riders that came to nothing, and gives untyped damage a type. Returns whether there was any such damage.
fn tidy(value: &mut Value) -> bool {
    let mut was_untyped = false;
    match value {
        Value::String(text) if text.contains(&format!(" {UNTYPED}")) => {
            *text = text.replace(UNTYPED, "bludgeoning");
            was_untyped = true;
        }
        Value::Array(list) => list.iter_mut().for_each(|item| was_untyped |= tidy(item)),
        Value::Object(keys) => {
            keys.values_mut().for_each(|item| was_untyped |= tidy(item));
            if let Some(Value::Array(riders)) = keys.get_mut("rider") {
                riders.retain(has_result);
            }
            keys.retain(|_, item| *item != json!([]));
        }
        _ => {}
    }
    was_untyped
}
