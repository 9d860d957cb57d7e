//! Conditions and modifiers that last, and how they end.

use serde_json::{Value, json};

use super::{Context, Draft, Effect, Meaning, Party, holds::keep_grapple};
use crate::{
    import::table::{self, has_any, merge},
    text::slug,
};

const TIMES: [&str; 3] = ["until", "rounds", "hours"];
pub const ENDINGS: [&str; 7] = ["until", "rounds", "hours", "repeat_save", "escape", "ends_on", "bond"];

impl Draft {
    pub(super) fn apply_to_effects(&mut self, meaning: &Meaning, context: &Context) -> Option<()> {
        let gives = !meaning.inflict.is_empty() || !meaning.modifier.is_null() || !meaning.effect.is_null();
        if gives && self.subject != Some(Party::Target) {
            if self.is_passive(context) {
                return self.add_trait(meaning);
            }
            self.sentence.during.is_none().then_some(())?;
            self.turn_on_user()?;
        } else if gives {
            (self.part()?["on"] != "self").then_some(())?;
        }
        if let Some(name) = &meaning.lasts_as {
            return self.alongside(name, &meaning.inflict);
        } else if !meaning.held_too.is_null() {
            return self.hold_tighter(&meaning.held_too);
        }
        for condition in &meaning.inflict {
            // Whatever holds a creature restrains it only as long as it holds it.
            let grapple = self.effect_named("grappled").filter(|_| condition == "restrained");
            match self.sentence.during.clone().or(grapple).filter(|_| condition != "prone") {
                Some(place) => merge(self.action.pointer_mut(&place)?, json!({ "includes": [condition] }))?,
                None => self.add_effect(json!({ "condition": condition }))?,
            }
        }
        if !meaning.effect.is_null() {
            self.sentence.during.is_none().then_some(())?;
            self.add_effect(meaning.effect.clone())?;
        }
        if !meaning.modifier.is_null() {
            self.modify(meaning.modifier.clone())?;
        }
        if meaning.every_effect {
            self.settled = 0;
        }
        if !meaning.escape.is_null() {
            match self.effect_named("grappled") {
                Some(place) => merge(self.action.pointer_mut(&place)?, json!({ "escape": meaning.escape }))?,
                None => self.last(&json!({ "escape": meaning.escape }))?,
            }
        }
        if !meaning.lasts.is_null() {
            self.last(&meaning.lasts)?;
        }
        if !meaning.harm_on_repeat.is_null() {
            self.harm_on_repeat(&meaning.harm_on_repeat, context)?;
        }
        merge(&mut self.sentence.will_last, meaning.will_last.clone())
    }

    fn add_trait(&mut self, meaning: &Meaning) -> Option<()> {
        (meaning.effect.is_null() && meaning.lasts.is_null() && !self.has_lost_thread).then_some(())?;
        let mut keys = json!({ "when": self.sentence.guard });
        merge(&mut keys, meaning.modifier.clone())?;
        if !meaning.inflict.is_empty() {
            keys["includes"] = json!(meaning.inflict);
        }
        self.traits.push(keys);
        Some(())
    }

    /// Inflicts conditions for as long as the latest effect.
    fn alongside(&mut self, name: &str, conditions: &[String]) -> Option<()> {
        let place = self.effects.last()?.place.clone();
        let latest = self.action.pointer_mut(&place).filter(|keys| has_any(keys, &ENDINGS))?;
        (name == "latest" || latest["condition"] == name).then_some(())?;
        if place.strip_prefix(&self.part).is_some_and(|rest| rest.starts_with("/inflict")) {
            return merge(latest, json!({ "includes": conditions }));
        }
        // Two effects would each repeat the save.
        (!has_any(latest, &["repeat_save", "escape"])).then_some(())?;
        let ending: Value = ENDINGS.iter().map(|key| (*key, latest[key].clone())).collect();
        self.echoed = Some(self.effects.len() - 1);
        conditions.iter().try_for_each(|condition| {
            let mut effect = json!({ "condition": condition });
            merge(&mut effect, ending.clone())?;
            self.add_effect(effect)
        })
    }

    pub(super) fn enter_effect(&mut self, name: &str) -> Option<()> {
        let place = self.effect_named(name)?;
        self.effects.iter_mut().find(|effect| effect.place == place)?.said.push(self.sentence.bytes.clone());
        (self.sentence.during, self.subject) = (Some(place), Some(Party::Target));
        Some(())
    }

    pub(super) fn effect_named(&self, name: &str) -> Option<String> {
        let is_named = |keys: &Value| {
            keys["condition"] == name
                || keys["name"] == name
                || ["includes", "features"].iter().any(|list| table::items(&keys[list]).iter().any(|it| it == name))
        };
        let effect = self.effects.iter().rfind(|effect| self.action.pointer(&effect.place).is_some_and(is_named))?;
        effect.place.starts_with(&self.part).then(|| effect.place.clone())
    }

    fn add_effect(&mut self, effect: Value) -> Option<()> {
        let (owner, list) = self.worsening.clone().map_or((self.part.clone(), "inflict"), |effect| (effect, "then"));
        let keys = self.action.pointer_mut(&owner).filter(|keys| list == "inflict" || !keys.is_null())?;
        // In "the charmed target", that is no second charm.
        let is_same = |other: &Value| effect == json!({ "condition": other["condition"] });
        (!table::items(&keys[list]).iter().any(is_same)).then_some(())?;
        let position = table::push(keys, list, effect);
        if !std::mem::replace(&mut self.sentence.made_effect, true) {
            self.settled = self.effects.len();
        }
        self.effects
            .push(Effect { place: format!("{owner}/{list}/{position}"), said: vec![self.sentence.bytes.clone()] });
        Some(())
    }

    /// Modifiers that follow each other make one effect.
    fn modify(&mut self, modifier: Value) -> Option<()> {
        let is_open = |place: &&String| {
            let is_here = place.strip_prefix(&self.part).is_some_and(|rest| rest.starts_with("/inflict"));
            is_here
                && self
                    .action
                    .pointer(place)
                    .is_some_and(|effect| is_loose(effect) && effect["when"] == modifier["when"])
        };
        match self.sentence.during.as_ref().or(self.effects.last().map(|it| &it.place).filter(is_open)).cloned() {
            Some(place) => {
                (self.sentence.during.is_none() || modifier["when"].is_null()).then_some(())?;
                self.sentence.made_effect |= self.sentence.during.is_none();
                merge(self.action.pointer_mut(&place)?, modifier)
            }
            None => self.add_effect(modifier),
        }
    }

    /// Gives the latest effects an ending.
    pub(super) fn last(&mut self, ending: &Value) -> Option<()> {
        if ending["until"] == "its-turn-end" {
            return self.last(&json!({ "until": self.end_of_its_turn() }));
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
    fn harm_on_repeat(&mut self, harm: &Value, context: &Context) -> Option<()> {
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

    /// An effect that an aura inflicts as a turn starts is too late for its own table, so that is rolled at once.
    pub(super) fn roll_tables_at_once(&mut self) {
        let is_aura = [&self.aim, &self.action].iter().any(|keys| keys["trigger"] == "other-turn-start");
        for effect in self.effects.iter().filter(|_| is_aura) {
            let table = self.action.pointer(&effect.place).map(|keys| &keys["action"][0]);
            let rows = table.filter(|it| it["trigger"] == "turn-start" && !it["rider"][0]["faces"].is_null());
            let rider = json!({ "rider": rows.map(|table| &table["rider"]) });
            let owner = effect.place.rsplit_once("/inflict").and_then(|(owner, _)| self.action.pointer_mut(owner));
            _ = owner.map(|owner| merge(owner, rider));
        }
    }

    /// An entry that sets its target alight, and says what the fire does, does not also inflict Burning.
    pub(super) fn burn_once(&mut self) {
        let burns = |keys: &Value| keys["ongoing"].as_str().is_some_and(|damage| damage.ends_with(" fire"));
        if !self.effects.iter().any(|effect| self.action.pointer(&effect.place).is_some_and(burns)) {
            return;
        }
        for effect in &self.effects {
            let condition = self.action.pointer_mut(&effect.place);
            condition.filter(|keys| keys["condition"] == "burning" && !burns(keys)).map(Value::take);
        }
    }

    /// Drops modifiers that were never given an end. Beside another effect, or on the user, they surely have one.
    pub(super) fn drop_stray_modifiers(&mut self) {
        let is_kept = |effect: &&Effect| self.action.pointer(&effect.place).is_some_and(|keys| !keys.is_null());
        let is_alone = self.effects.iter().filter(is_kept).count() == 1 && self.unread.is_empty();
        for effect in &self.effects {
            let (owner, _) = effect.place.rsplit_once("/inflict").unwrap_or_default();
            let is_on_user = self.action.pointer(owner).is_some_and(|part| part["on"] == "self");
            let stray = self.action.pointer_mut(&effect.place).filter(|keys| !keys.is_null() && is_loose(keys));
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
        let is_whole = self.unread.is_empty();
        for effect in self.effects.iter().filter(|_| !is_whole) {
            if let Some(keys) = self.action.pointer_mut(&effect.place).filter(|keys| is_endless(keys)) {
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
fn is_loose(effect: &Value) -> bool {
    !effect.is_null() && !has_any(effect, &["condition", "name"]) && !has_any(effect, &ENDINGS)
}
