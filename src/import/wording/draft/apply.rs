//! What each kind of clause does to a draft.

use serde_json::{Value, json};

use super::{AIMS, Context, Draft, Meaning, has_result};
use crate::import::{
    block::Section,
    table::{self, has_any, items, merge},
};

const ENDINGS: [&str; 4] = ["until", "rounds", "repeat_save", "escape"];

impl Draft {
    /// Does what a clause means, or gives `None` if it makes no sense here.
    pub(super) fn apply(&mut self, mut meaning: Meaning, context: &Context) -> Option<()> {
        self.admit(&meaning, context)?;
        self.apply_to_whole(&mut meaning)?;
        self.apply_to_part(&mut meaning)?;
        self.apply_to_effects(meaning)
    }

    fn admit(&mut self, meaning: &Meaning, context: &Context) -> Option<()> {
        let is_passive = !meaning.creature.is_null() || !meaning.modifiers.is_null();
        // Something that always holds cannot be limited, be an action, or hang on a clause before it.
        let can_be_passive = context.passage.section == Section::Traits
            && !self.sentence.is_active
            && has_any(&context.passage.keys, &["uses", "recharge"])
                == has_any(&meaning.creature, &["legendary_resistance"]);
        (can_be_passive || !is_passive).then_some(())?;
        // An action has one aim, which is settled before it does anything.
        let has_begun = has_any(&self.action, &["save", "damage", "inflict", "rider"]);
        let names_targets = meaning.who.as_object().is_some_and(|keys| !keys.is_empty());
        let aims = names_targets || has_any(&meaning.action, &AIMS);
        let is_too_late = (aims && has_begun) || (names_targets && has_any(&self.action, &["attack"]));
        (!is_too_late).then_some(())?;
        let sets_trigger = [&meaning.who, &meaning.action].iter().any(|keys| has_any(keys, &["trigger"]));
        (!sets_trigger || !matches!(context.passage.section, Section::Actions | Section::Legendary)).then_some(())?;
        (!(meaning.opens && self.sentence.follows_result)).then_some(())?;
        let results =
            [&meaning.does, &meaning.plus, &meaning.wound, &meaning.effect, &meaning.modifier, &meaning.lasts];
        self.sentence.follows_result = results.iter().any(|keys| !keys.is_null()) || !meaning.inflict.is_empty();
        self.sentence.is_active |= !meaning.action.is_null() || !meaning.rider.is_null();
        Some(())
    }

    fn apply_to_whole(&mut self, meaning: &mut Meaning) -> Option<()> {
        merge(&mut self.creature, meaning.creature.take())?;
        if !meaning.modifiers.is_null() {
            table::push(&mut self.modifiers, "trait", meaning.modifiers.take());
        }
        merge(&mut self.action, meaning.who.take())?;
        if table::take(&mut self.action, "needs_area") == true && !has_any(&self.action, &["area"]) {
            return None;
        }
        merge(&mut self.action, meaning.action.take())?;
        self.options.append(&mut meaning.options);
        self.assumed.extend(meaning.assume.take());
        Some(())
    }

    fn apply_to_part(&mut self, meaning: &mut Meaning) -> Option<()> {
        if !meaning.save.is_null() {
            let part = self.part()?;
            if has_any(part, &["attack", "save", "damage", "inflict", "rider"]) || part["trigger"] == "hit" {
                self.open_rider(json!({}))?;
            }
            self.part()?["save"] = meaning.save.take();
            self.saved = Some(self.part.clone());
        }
        if meaning.at_save {
            (self.part, self.worsening) = (self.saved.clone()?, None);
        }
        if !meaning.does.is_null() {
            (has_any(&self.action, &AIMS) && self.sentence.during.is_none() && self.worsening.is_none())
                .then_some(())?;
            merge(self.part()?, meaning.does.take())?;
        }
        if !meaning.wound.is_null() {
            merge(self.part().filter(|part| has_any(part, &["damage"]))?, meaning.wound.take())?;
        }
        if !meaning.plus.is_null() {
            let part = self.part().filter(|part| has_any(part, &["damage"]))?;
            let more = json!({ "damage": meaning.plus.take() });
            let riders = part.get_mut("rider").and_then(Value::as_array_mut).into_iter().flatten();
            riders.filter(|rider| rider["instead"] == true).try_for_each(|rider| merge(rider, more.clone()))?;
            merge(part, more)?;
        }
        if meaning.rider.as_object().is_some_and(|keys| !keys.is_empty()) {
            self.open_rider(meaning.rider.take())?;
        }
        if meaning.otherwise {
            let guard = items(&self.part()?["rider"]).last()?["when"].as_str()?.to_owned();
            self.open_rider(json!({ "when": format!("not ({guard})") }))?;
        }
        if meaning.stay {
            self.base = self.part.clone();
        }
        Some(())
    }

    fn apply_to_effects(&mut self, meaning: Meaning) -> Option<()> {
        if meaning.worsens {
            self.worsening = Some(self.effects.last()?.clone());
        }
        if let Some(name) = meaning.during {
            let is_named = |place: &&String| {
                self.action.pointer(place).is_some_and(|it| it["condition"] == name || it["name"] == name)
            };
            self.sentence.during =
                Some(self.effects.iter().rfind(is_named).filter(|place| place.starts_with(&self.part))?.clone());
        }
        for condition in meaning.inflict {
            match self.sentence.during.clone() {
                Some(place) => merge(self.action.pointer_mut(&place)?, json!({ "includes": [condition] }))?,
                None => self.add_effect(json!({ "condition": condition }))?,
            }
        }
        if !meaning.effect.is_null() {
            self.add_effect(meaning.effect)?;
        }
        if !meaning.modifier.is_null() {
            self.modify(meaning.modifier)?;
        }
        if meaning.every_effect {
            self.settled = 0;
        }
        if !meaning.lasts.is_null() {
            self.last(meaning.lasts)?;
        }
        merge(&mut self.sentence.will_last, meaning.will_last)
    }

    fn part(&mut self) -> Option<&mut Value> {
        self.action.pointer_mut(&self.part)
    }

    /// A rider that has only a guard so far takes the new keys itself.
    fn open_rider(&mut self, keys: Value) -> Option<()> {
        (self.sentence.during.is_none() && has_any(&self.action, &AIMS)).then_some(())?;
        // A guard is judged before anything lands, so it cannot ask about what this action has just inflicted.
        let asks_about = |place: &String| {
            let condition = self.action.pointer(place).and_then(|effect| effect["condition"].as_str());
            condition.zip(keys["when"].as_str()).is_some_and(|(condition, guard)| guard.contains(condition))
        };
        (!self.effects.iter().any(asks_about)).then_some(())?;
        let is_fresh_rider = self.part != self.base;
        let part = self.part()?;
        if is_fresh_rider && !has_result(part) && !has_any(part, &["save"]) {
            return merge(part, keys);
        }
        let position = table::push(part, "rider", keys);
        self.part += &format!("/rider/{position}");
        Some(())
    }

    fn add_effect(&mut self, effect: Value) -> Option<()> {
        has_any(&self.action, &AIMS).then_some(())?;
        let (owner, list) = self.worsening.clone().map_or((self.part.clone(), "inflict"), |effect| (effect, "then"));
        let position = table::push(self.action.pointer_mut(&owner)?, list, effect);
        if !std::mem::replace(&mut self.sentence.made_effect, true) {
            self.settled = self.effects.len();
        }
        self.effects.push(format!("{owner}/{list}/{position}"));
        Some(())
    }

    /// Modifiers that follow each other make one effect.
    fn modify(&mut self, modifier: Value) -> Option<()> {
        let is_open = |place: &&String| {
            let effect = self.action.pointer(place).filter(|_| place.starts_with(&self.part));
            effect.is_some_and(is_loose)
        };
        match self.sentence.during.as_ref().or(self.effects.last().filter(is_open)).cloned() {
            Some(place) => {
                self.sentence.made_effect |= self.sentence.during.is_none();
                merge(self.action.pointer_mut(&place)?, modifier)
            }
            None => self.add_effect(modifier),
        }
    }

    /// The effects that an ending is about. Prone and Grappled end in their own ways.
    fn latest_effects(&self) -> Vec<String> {
        let can_end = |place: &&String| {
            self.action.pointer(place).is_some_and(|it| it["condition"] != "prone" && it["condition"] != "grappled")
        };
        let latest =
            self.effects[self.settled..].iter().filter(can_end).filter(|place| place.starts_with(&self.part)).cloned();
        self.sentence.during.clone().map_or_else(|| latest.collect(), |place| vec![place])
    }

    pub(super) fn has_endless_effect(&self) -> bool {
        let is_endless = |place: &String| self.action.pointer(place).is_some_and(|effect| !has_any(effect, &ENDINGS));
        self.sentence.made_effect && self.sentence.will_last.is_null() && self.latest_effects().iter().any(is_endless)
    }

    /// Modifiers with no end, after another effect, probably last as long as that one; but the text does not say so.
    pub(super) fn has_stray_modifiers(&self) -> bool {
        let last = self.effects.last().and_then(|place| self.action.pointer(place));
        self.sentence.made_effect && self.settled > 0 && last.is_some_and(is_loose)
    }

    /// Gives the latest effects an ending.
    pub(super) fn last(&mut self, ending: Value) -> Option<()> {
        let is_timed = |keys: &Value| has_any(keys, &["until", "rounds"]);
        // The time limit of an effect is not that of something within it.
        (self.sentence.during.is_none() || !is_timed(&ending)).then_some(())?;
        let mut used = None;
        for place in self.latest_effects() {
            let effect = self.action.pointer_mut(&place)?;
            if !(is_timed(effect) && is_timed(&ending)) {
                used = Some(merge(effect, ending.clone())?);
            }
        }
        used
    }
}

/// Whether an effect is only modifiers, with no name and no end.
fn is_loose(effect: &Value) -> bool {
    !has_any(effect, &["condition", "name"]) && !has_any(effect, &ENDINGS)
}
