//! Conditions and modifiers that last.

use serde_json::{Value, json};

use super::{
    Context, Draft, Effect, Meaning, Party,
    endings::{ENDINGS, is_loose},
    owner_of,
};
use crate::import::table::{self, has_any, merge};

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
                None => self.end_latest(&json!({ "escape": meaning.escape }))?,
            }
        }
        if !meaning.lasts.is_null() {
            self.end_latest(&meaning.lasts)?;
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
        self.share_with_allies(&mut keys)?;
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

    /// An effect that an aura inflicts as a turn starts is too late for its own table, so that is rolled at once.
    pub(super) fn roll_tables_at_once(&mut self) {
        let is_aura = [&self.aim, &self.action].iter().any(|keys| keys["trigger"] == "other-turn-start");
        for effect in self.effects.iter().filter(|_| is_aura) {
            let table = self.action.pointer(&effect.place).map(|keys| &keys["action"][0]);
            let rows = table.filter(|it| it["trigger"] == "turn-start" && !it["rider"][0]["faces"].is_null());
            let rider = json!({ "rider": rows.map(|table| &table["rider"]) });
            let owner = self.action.pointer_mut(owner_of(&effect.place));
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
}
