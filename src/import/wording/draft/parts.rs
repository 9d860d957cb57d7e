//! Where a result goes: in the action itself, or in a rider under a guard, a save or an outcome.

use serde_json::{Value, json};

use super::{Draft, Meaning, Outcome, Party, has_result, touches_target};
use crate::import::table::{self, has_any, merge};

impl Draft {
    pub(super) fn turn_out(&mut self, outcome: Outcome, closes: bool) -> Option<()> {
        let saved = self.saved.clone()?;
        if closes {
            // "On a failure" after a result confirms where that went.
            let has_failed = self.part.starts_with(&saved) && self.sentence.outcome != Some(Outcome::Success);
            return (outcome == Outcome::Success || has_failed).then_some(());
        }
        let worsens = outcome == Outcome::SecondFailure || (outcome == Outcome::Failure && self.is_repeated);
        self.worsening = if worsens { Some(self.effects.last()?.place.clone()) } else { None };
        (self.part, self.subject) = (saved, Some(Party::Target));
        (self.sentence.outcome, self.sentence.is_anchored, self.sentence.during) = (Some(outcome), true, None);
        match outcome {
            Outcome::Success => self.open_rider(json!({ "after": "avoided" })),
            Outcome::Either => self.open_rider(json!({ "after": "either" })),
            _ => Some(()),
        }
    }

    pub(super) fn guard(&mut self, guard: &str) -> Option<()> {
        let is_about_user = self.subject.unwrap_or(Party::User) == Party::User;
        let guard = guard.replace("IT", if is_about_user { "self" } else { "target" });
        self.sentence.is_anchored = true;
        if has_any(&self.action, &["attack", "save"]) || has_result(&self.action) {
            return self.open_rider(json!({ "when": guard }));
        }
        let earlier = self.sentence.guard.take();
        self.sentence.guard = Some(earlier.map_or(guard.clone(), |earlier| format!("{earlier} and {guard}")));
        Some(())
    }

    /// "Under water it glows. On land it hums." Between them, such openings leave it free.
    pub(super) fn guard_whole_action(&mut self) -> Option<()> {
        let Some(guard) = self.sentence.guard.take() else { return Some(()) };
        let is_opposite = |earlier: &str| earlier == format!("not {guard}") || guard == format!("not {earlier}");
        if self.action["when"].as_str().is_some_and(is_opposite) {
            table::take(&mut self.action, "when");
            return Some(());
        }
        merge(&mut self.action, json!({ "when": guard }))
    }

    /// The rest of the sentence is about everyone near the target of a ranged attack.
    pub(super) fn burst(&mut self, feet: u64) -> Option<()> {
        (self.is_attack() && has_any(&self.action, &["range"]) && self.part.is_empty()).then_some(())?;
        self.sentence.is_anchored = true;
        self.open_rider(json!({ "burst": feet }))
    }

    /// A burst can have nothing but damage and a save.
    pub(super) fn has_only_plain_bursts(&self) -> bool {
        let is_plain = |key: &String| matches!(key.as_str(), "burst" | "save" | "damage" | "on_success");
        let bursts = table::items(&self.action["rider"]).iter().filter(|rider| has_any(rider, &["burst"]));
        bursts.filter_map(Value::as_object).all(|keys| keys.keys().all(is_plain))
    }

    pub(super) fn call_for_save(&mut self, save: &Value) -> Option<()> {
        let has_failed = self.sentence.outcome.is_some() || self.saved.as_ref() == Some(&self.base) && self.has_hit;
        self.settle_descriptions();
        self.has_unread_opening |= self.saved.is_none() && !self.unread.is_empty();
        let part = self.part()?;
        (part["save"].is_null() || has_failed).then_some(())?;
        if has_any(part, &["attack", "save"]) || touches_target(part) || part["trigger"] == "hit" {
            self.open_rider(json!({}))?;
        }
        self.part()?["save"] = save.clone();
        (self.saved, self.subject) = (Some(self.part.clone()), Some(Party::Target));
        (self.is_repeated, self.has_lost_roll, self.sentence.is_anchored) = (false, false, true);
        self.sentence.outcome = None;
        Some(())
    }

    /// A result that nothing in its sentence governs goes under a save that still has none, or that it lingers from.
    pub(super) fn find_part(&mut self, meaning: &Meaning) -> Option<()> {
        if self.sentence.is_anchored || self.sentence.during.is_some() {
            return Some(());
        }
        let lingers = !meaning.modifier.is_null() && self.sentence.is_sequel && self.subject == Some(Party::Target);
        let is_open = |saved: &String| self.action.pointer(saved).is_some_and(|part| lingers || !touches_target(part));
        match self.saved.clone().filter(is_open) {
            Some(saved) => (self.part, self.sentence.is_anchored) = (saved, true),
            None => {
                (!self.has_lost_thread || meaning.about == Some(Party::User) && meaning.own.is_null()).then_some(())?
            }
        }
        Some(())
    }

    pub(super) fn attach(&mut self, mut keys: Value) -> Option<()> {
        let is_about_target = self.subject == Some(Party::Target);
        if let Some(Value::String(guard)) = keys.pointer_mut("/rider/0/when") {
            *guard = guard.replace("IT", "target");
        }
        let part = self.part()?;
        (!is_about_target || part["on"] != "self").then_some(())?;
        merge(part, keys)
    }

    /// Makes the part at hand one that falls on the user.
    pub(super) fn turn_on_user(&mut self) -> Option<()> {
        if self.part()?["on"] == "self" {
            Some(())
        } else if has_any(&self.action, &["attack", "save", "damage", "inflict", "rider"])
            || self.action["trigger"] == "hit"
        {
            let mut rider = json!({ "on": "self" });
            // What befalls the user of an area, in a sentence of its own, comes once and however the saves go.
            let is_area = has_any(&self.aim, &["each", "area", "radius"]) && has_any(&self.action, &["save"]);
            if is_area && self.part.is_empty() && self.sentence.is_sequel && !self.sentence.is_anchored {
                table::overlay(&mut rider, json!({ "after": "either", "once": true }));
            }
            let position = table::push(self.part()?, "rider", rider);
            self.part += &format!("/rider/{position}");
            Some(())
        } else {
            merge(&mut self.action, json!({ "on": "self" }))
        }
    }

    pub(super) fn part(&mut self) -> Option<&mut Value> {
        self.action.pointer_mut(&self.part)
    }

    /// A rider that has only a guard so far takes the new keys itself.
    pub(super) fn open_rider(&mut self, keys: Value) -> Option<()> {
        self.sentence.during.is_none().then_some(())?;
        self.sentence.awaits_result |= has_any(&keys, &["when"]);
        // A guard is judged before anything lands, so it cannot ask about what this action has just inflicted.
        let asks_about = |place: &String| {
            let condition = self.action.pointer(place).and_then(|effect| effect["condition"].as_str());
            condition.zip(keys["when"].as_str()).is_some_and(|(condition, guard)| guard.contains(condition))
        };
        (!self.effects.iter().any(|effect| asks_about(&effect.place))).then_some(())?;
        let is_fresh_rider = self.part != self.base;
        let part = self.part()?;
        if is_fresh_rider && !has_result(part) && !has_any(part, &["save"]) {
            return merge(part, keys);
        }
        let position = table::push(part, "rider", keys);
        self.part += &format!("/rider/{position}");
        Some(())
    }
}
