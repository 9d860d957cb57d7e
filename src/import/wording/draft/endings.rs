//! How effects end, and what becomes of those that are given no end.

use serde_json::{Value, json};

use super::{Context, Draft, Effect, Party, holds::keep_grapple, owner_of};
use crate::{
    import::table::{self, has_any, merge},
    text::slug,
};

pub const TIMES: [&str; 3] = ["until", "rounds", "hours"];
pub const ENDINGS: [&str; 7] = ["until", "rounds", "hours", "repeat_save", "escape", "ends_on", "bond"];

impl Draft {
    /// Gives the latest effects an ending.
    pub(super) fn end_latest(&mut self, ending: &Value) -> Option<()> {
        if ending["until"] == "its-turn-end" {
            return self.end_latest(&json!({ "until": self.end_of_its_turn() }));
        }
        let is_timed = has_any(ending, &TIMES);
        let first = if has_any(ending, &["repeat_save"]) { self.first_to_repeat() } else { self.settled };
        let latest = self.effects[first..].iter().map(|effect| &effect.place);
        let latest = latest.filter(|place| self.action.pointer(place).is_some_and(can_end));
        let places: Vec<String> = self.sentence.during.clone().map_or_else(|| latest.cloned().collect(), |it| vec![it]);
        // The time limit of an effect is not that of something within it.
        (self.sentence.during.is_none() || !is_timed || !self.sentence.has_acted).then_some(())?;
        if has_any(ending, &["repeat_save"]) {
            self.is_repeated = self.saved.is_some() || has_any(ending, &["save"]);
            self.is_repeated.then_some(())?;
        }
        let mut used = None;
        for place in places {
            let effect = self.action.pointer_mut(&place)?;
            // "For 1 minute or until it finishes a rest": the first is the shorter.
            if is_timed && has_any(effect, &TIMES) {
                used = used.or(ending["until"].as_str().filter(|until| until.ends_with("rest")).map(|_| ()));
            } else {
                used = Some(merge(effect, ending.clone())?);
            }
        }
        used
    }

    /// "Until the end of its turn" is the turn at hand only if that is the holder's.
    fn end_of_its_turn(&self) -> &'static str {
        let trigger = self.action["trigger"].as_str().or(self.aim["trigger"].as_str());
        let is_users_turn = trigger.is_none_or(|it| matches!(it, "hit" | "kill" | "turn-start" | "turn-end" | "death"))
            && self.aim["zone"].is_null();
        if is_users_turn && self.subject == Some(Party::Target) { "target-turn-end" } else { "this-turn-end" }
    }

    /// A repeated save that hurts on a failure is an action of the effect, which must be the only one that it ends.
    pub(super) fn harm_on_repeat(&mut self, harm: &Value, context: &Context) -> Option<()> {
        let save = self.action.pointer(self.saved.as_ref()?)?["save"].clone();
        let lasts = |effect: &&Effect| self.action.pointer(&effect.place).is_some_and(can_end);
        let [effect] = self.effects[self.settled..].iter().filter(lasts).collect::<Vec<_>>()[..] else { return None };
        let keys = self.action.pointer_mut(&effect.place)?;
        let name = keys["name"].as_str().map_or_else(|| slug(&context.passage.name), str::to_owned);
        let mut action = json!({ "name": "Lingering Harm", "on": "self", "save": save });
        merge(&mut action, harm.clone())?;
        if harm["trigger"].is_null() {
            // An earlier sentence has said when the save is repeated.
            let [Value::String(moment)] = table::items(&keys["repeat_save"]) else { return None };
            (moment.starts_with("turn-") && !has_any(keys, &["save", "then"])).then_some(())?;
            action["trigger"] = table::take(keys, "repeat_save")[0].take();
        }
        action["rider"] = json!([{ "after": "avoided", "cure": [name] }]);
        merge(keys, json!({ "name": name, "action": [action] }))
    }

    /// Where the effects begin that a repeated save ends: the latest, and one of a minute that the same save brought.
    pub(super) fn first_to_repeat(&self) -> usize {
        let is_long = |keys: &Value| keys["rounds"] == 10 && !has_any(keys, &["repeat_save", "escape"]);
        let is_alike = |effect: &Effect| {
            self.saved.as_ref().is_some_and(|saved| effect.place.starts_with(&format!("{saved}/inflict")))
                && self.action.pointer(&effect.place).is_some_and(is_long)
        };
        let alike = self.settled.checked_sub(1).filter(|before| is_alike(&self.effects[*before]));
        self.echoed.or(alike).unwrap_or(self.settled).min(self.settled)
    }

    /// Drops modifiers that were never given an end. Beside another effect, or on the user, they surely have one.
    pub(super) fn drop_stray_modifiers(&mut self) {
        let is_kept = |effect: &&Effect| self.action.pointer(&effect.place).is_some_and(|keys| !keys.is_null());
        let is_alone = self.effects.iter().filter(is_kept).count() == 1 && self.unread.is_empty();
        for effect in &self.effects {
            let is_on_user = self.action.pointer(owner_of(&effect.place)).is_some_and(|part| part["on"] == "self");
            let stray = self.action.pointer_mut(&effect.place).filter(|keys| is_loose(keys));
            let is_stray = stray.is_some();
            if let Some(keys) = stray.filter(|_| is_on_user || !is_alone) {
                *keys = Value::Null;
                self.unread.extend(effect.said.clone());
            } else if is_stray {
                self.assumed.push("its effect lasts the fight, as it names no time".into());
            }
        }
    }

    /// Drops conditions that were never given an end, if unread words may give one.
    pub(super) fn drop_endless_conditions(&mut self) {
        let ends_by_itself = |name: &str| matches!(name, "prone" | "cursed" | "burning" | "bleeding");
        let is_endless = |keys: &Value| {
            let is_named = keys["condition"].as_str().is_some_and(|name| !ends_by_itself(name))
                || matches!(keys["name"].as_str(), Some("engulfed" | "swallowed" | "banished"));
            is_named && !has_any(keys, &ENDINGS) && !has_any(keys, &["levels", "regurgitate"])
        };
        if !self.unread.is_empty() {
            self.drop_effects(0, is_endless);
        }
    }

    /// Drops the effects that fit, from the one of this number on, and reports their words.
    pub(super) fn drop_effects(&mut self, first: usize, fits: impl Fn(&Value) -> bool) {
        for effect in &self.effects[first..] {
            if let Some(keys) = self.action.pointer_mut(&effect.place).filter(|keys| !keys.is_null() && fits(keys)) {
                let lost = keys.take();
                self.unread.extend(effect.said.clone());
                keep_grapple(&mut self.action, &effect.place, &lost);
            }
        }
    }
}

/// Prone, Grappled and levels end in their own ways.
fn can_end(effect: &Value) -> bool {
    !effect.is_null()
        && effect["condition"] != "prone"
        && effect["condition"] != "grappled"
        && effect["levels"].is_null()
}

/// Whether an effect is only modifiers, with no name and no end.
pub fn is_loose(effect: &Value) -> bool {
    !effect.is_null() && !has_any(effect, &["condition", "name"]) && !has_any(effect, &ENDINGS)
}
