//! What a creature does to those around it without acting.

use serde_json::{Value, json};

use super::{
    Draft,
    endings::{ENDINGS, is_loose},
};
use crate::{
    import::table::{has_any, items, merge},
    rules::Condition,
    text::Word,
};

/// Conditions that no book means to be for good.
const PASSING: [&str; 7] = ["blinded", "charmed", "deafened", "frightened", "incapacitated", "paralyzed", "stunned"];

impl Draft {
    /// Once a sentence has named the allies nearby, its later modifiers are theirs too. `None` if no aura can give them.
    pub(super) fn share_with_allies(&mut self, modifiers: &mut Value) -> Option<()> {
        self.sentence.aura = modifiers["aura"].as_u64().or(self.sentence.aura);
        let Some(feet) = self.sentence.aura else { return Some(()) };
        let is_condition = |word: &Value| word.as_str().and_then(Condition::from_word).is_some();
        let can_be_shared = |(key, value): (&String, &Value)| match key.as_str() {
            "aura" | "when" | "advantage" | "disadvantage" | "bonus" | "damage_bonus" | "critical_on" => true,
            "immune" => items(value).iter().all(is_condition),
            _ => false,
        };
        modifiers.as_object()?.iter().all(can_be_shared).then_some(())?;
        merge(modifiers, json!({ "aura": feet }))
    }

    /// An aura calls for its save on every turn, so a hindrance that is given no time lasts until the next.
    pub(super) fn time_aura_effects(&mut self) {
        let is_aura = [&self.aim, &self.action].iter().any(|keys| keys["trigger"] == "other-turn-start");
        for effect in self.effects.iter().filter(|_| is_aura && self.unread.is_empty()) {
            let is_made_up = |keys: &Value| self.coined.iter().any(|name| keys["name"] == *name);
            let is_passing = |keys: &Value| PASSING.iter().any(|condition| keys["condition"] == *condition);
            let is_untimed = |keys: &&mut Value| {
                is_loose(keys) || ((is_made_up(keys) || is_passing(keys)) && !has_any(keys, &ENDINGS))
            };
            if let Some(keys) = self.action.pointer_mut(&effect.place).filter(is_untimed) {
                keys["until"] = "target-turn-start".into();
                self.assumed.push("its effect lasts until the next save, as it names no time".into());
            }
        }
    }
}
