//! What each kind of clause does to a draft. `None` means that the clause makes no sense there.

use std::rc::Rc;

use serde_json::{Value, json};

use super::{Context, Draft, Event, Meaning, Outcome, Party, has_result, meaning::Against, touches_target};
use crate::import::{
    block::Section,
    table::{self, has_any, items, merge},
    wording::routine,
};

impl Draft {
    pub(super) fn apply(&mut self, meaning: &Meaning, context: &Context) -> Option<()> {
        self.admit(meaning, context)?;
        if let Some(outcome) = meaning.outcome {
            self.turn_out(outcome, meaning.closes)?;
        }
        self.take_aim(&meaning.aim)?;
        if let Some(guard) = &meaning.guard {
            self.guard(guard)?;
        }
        if meaning.otherwise {
            let guard = items(&self.part()?["rider"]).last()?["when"].as_str()?.to_owned();
            self.open_rider(json!({ "when": format!("not ({guard})") }))?;
        }
        if let Some(name) = &meaning.during {
            self.enter_effect(name)?;
        }
        self.describe_zone(meaning, context)?;
        if let Some(width) = meaning.in_passing {
            self.run_over(width)?;
        }
        if let Some(most) = meaning.most_held {
            self.hold_at_most(most)?;
        }
        if meaning.never_misses_held {
            self.never_miss_held(context)?;
        }
        if let Some(forgone) = &meaning.instead_of {
            self.offer_another_way(forgone)?;
        }
        if let Some(attacks) = &meaning.second_hit {
            self.await_second_hit(attacks, context)?;
        }
        self.apply_to_whole(meaning, context)?;
        if !meaning.save.is_null() {
            self.call_for_save(&meaning.save)?;
        }
        if meaning.stay {
            self.base = self.part.clone();
        }
        if meaning.is_result() {
            self.find_part(meaning)?;
        }
        self.sentence.awaits_result &= !meaning.acts() && !meaning.stay;
        self.apply_to_part(meaning, context)?;
        self.apply_to_effects(meaning, context)
    }

    /// Whether a clause fits what comes just before it.
    pub(super) fn may_follow(&self, meaning: &Meaning) -> bool {
        let is_misplaced = if self.sentence.follows_result { meaning.opens } else { meaning.closes };
        // An entry that opens with "it" is about its creature.
        let subject = meaning.subject.or(self.subject).unwrap_or(Party::User);
        !is_misplaced && meaning.about.is_none_or(|party| party == subject)
    }

    fn admit(&mut self, meaning: &Meaning, context: &Context) -> Option<()> {
        self.may_follow(meaning).then_some(())?;
        let follows_result = self.sentence.follows_result;
        self.subject = meaning.back_to_user.then_some(Party::User).or(meaning.subject).or(self.subject);
        let is_in_heading = self.is_attack() && !self.has_hit && !self.has_results();
        ((!meaning.in_heading || is_in_heading) && (!meaning.hit || self.is_attack())).then_some(())?;
        (!meaning.confirms_repeat || self.is_repeated).then_some(())?;
        (!meaning.after_later_roll || (self.rolls_later && self.has_lost_roll)).then_some(())?;
        self.rolls_later |= meaning.rolls_later;
        self.has_lost_roll |= meaning.rolls_later;
        (!meaning.spares || self.sentence.outcome == Some(Outcome::Success)).then_some(())?;
        // An action cannot turn from its foes to its friends.
        (meaning.action["on"] != "ally" || !has_any(&self.action, &["attack", "save", "damage"])).then_some(())?;
        (!meaning.before || !self.has_begun()).then_some(())?;
        meaning.needs.as_ref().is_none_or(|key| has_anywhere(&self.action, key)).then_some(())?;
        let depends = meaning.outcome.is_some() || meaning.is_result() || !meaning.lasts.is_null();
        (!(self.has_lost_roll && depends)).then_some(())?;
        (!(self.has_lost_target && (meaning.is_result() || !meaning.save.is_null()))).then_some(())?;
        if let Some(trigger) = meaning.action["trigger"].as_str().or(meaning.aim["trigger"].as_str()) {
            let is_chosen = matches!(context.passage.section, Section::Actions | Section::Legendary | Section::Lair);
            let may_fire =
                !is_chosen || trigger == "death" || (trigger == "hit" && context.passage.section == Section::Actions);
            (may_fire && !self.sentence.is_sequel && self.traits.is_empty()).then_some(())?;
        }
        (meaning.aim["zone"].is_null() || context.passage.section.is_chosen()).then_some(())?;
        (!(self.sentence.is_about_some && meaning.is_result())).then_some(())?;
        self.sentence.is_about_some |= !meaning.if_dropped.is_null()
            || meaning.wound["slay"] == true
            || has_any(&meaning.of_save, &["save_advantage", "save_disadvantage"]);
        self.is_fragile |= meaning.fragile;
        self.delay = self.delay.or(meaning.delay);
        let qualifies = [&meaning.wound, &meaning.lasts, &meaning.escape].iter().any(|keys| !keys.is_null());
        self.sentence.follows_result = (meaning.acts() && (meaning.save.is_null() || meaning.is_result()))
            || qualifies
            || meaning.feeds_on.is_some()
            || !meaning.harm_on_repeat.is_null()
            || meaning.closes
            || (meaning.is_moved && follows_result)
            || !meaning.of_save.is_null();
        self.sentence.has_acted |= meaning.acts();
        self.has_hit |= meaning.hit;
        if meaning.hit && self.is_copy {
            // The entry says for itself what comes of the hit.
            _ = ["inflict", "rider", "save"].map(|key| table::take(&mut self.action, key));
        }
        self.assumed.extend(meaning.assume.clone());
        // In "a buried creature", that is no second burial.
        meaning.coins.as_ref().is_none_or(|name| !self.coined.contains(name)).then_some(())?;
        self.coined.extend(meaning.coins.clone());
        Some(())
    }

    /// Puts a save or a guard before the results that it came after.
    pub(super) fn qualify_earlier(&mut self, meaning: &Meaning, context: &Context) -> Option<()> {
        (!self.has_lost_roll && (!meaning.closes || self.sentence.follows_result)).then_some(())?;
        let first = self.first_under(meaning.against.unwrap_or(Against::Latest), &meaning.of_save)?;
        let (save, guard) = (meaning.save.clone(), meaning.guard.clone());
        let before = Meaning { save, guard, assume: meaning.assume.clone(), is_moved: true, ..Meaning::default() };
        let is_more = |event: &Event| matches!(event, Event::Clause(it) if it.is_result() && !it.is_damage());
        let spares_more = meaning.only_halves && self.history[first..].iter().any(is_more);
        let assume = spares_more.then(|| "a save that halves the damage also avoids what comes with it".into());
        let after =
            Meaning { of_save: meaning.of_save.clone(), outcome: meaning.outcome, assume, ..Meaning::default() };
        let mut events = self.history.clone();
        events.insert(first, Event::Clause(Rc::new(before)));
        events.push(Event::Clause(Rc::new(after)));
        let part = self.part.clone();
        *self = Self::replay(&events, context)?;
        if meaning.guard.is_some() {
            self.happen(Event::Return(part), context)?;
        }
        self.sentence.follows_result = true;
        Some(())
    }

    /// Where in the history the results begin that a late save is against.
    pub(super) fn first_under(&self, against: Against, of_save: &Value) -> Option<usize> {
        let clauses = || {
            self.history.iter().enumerate().filter_map(|(index, event)| match event {
                Event::Clause(meaning) => Some((index, &**meaning)),
                _ => None,
            })
        };
        let last_save = clauses().rfind(|(_, it)| !it.save.is_null()).map_or(0, |(index, _)| index);
        let results: Vec<_> = clauses().filter(|(index, it)| *index >= last_save && it.acts()).collect();
        let mut open = results.iter().filter(|(_, it)| it.save.is_null());
        // A hit's first damage, and any that replaces it, comes whatever the save.
        let skipped = usize::from(self.is_attack() && results.first().is_some_and(|(_, it)| it.is_damage()));
        let found = match against {
            Against::Latest => open.next_back(),
            Against::Effects => open.find(|(_, it)| it.is_result() && !it.is_damage()),
            Against::Unsaid => {
                let sentence = self.history.iter().rposition(|event| matches!(event, Event::Sentence(_)))?;
                let mut said = open.skip(skipped).filter(|(index, it)| *index > sentence && it.is_result());
                let is_apart = |it: &Meaning| it.plus.is_none() && it.does["rider"].is_null();
                said.clone().find(|(_, it)| is_apart(it)).or(said.next())
            }
            Against::Damage => {
                let is_open =
                    |it: &Meaning| if of_save.is_null() { it.does["rider"].is_null() } else { it.is_damage() };
                open.skip(skipped).find(|(_, it)| it.is_result() && is_open(it))
            }
        };
        found.map(|(index, _)| *index)
    }

    fn turn_out(&mut self, outcome: Outcome, closes: bool) -> Option<()> {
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

    fn guard(&mut self, guard: &str) -> Option<()> {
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

    /// Sets the attack aside as it is, and goes on with a copy that lacks some of its damage.
    fn offer_another_way(&mut self, forgone: &str) -> Option<()> {
        (self.is_attack() && self.usual.is_none() && self.part.is_empty() && self.effects.is_empty()).then_some(())?;
        self.usual = Some(self.action.clone());
        let damage = table::take(&mut self.action, "damage");
        let kept = damage.as_str()?.split(" + ").filter(|blow| forgone != "all" && !blow.ends_with(forgone));
        let kept = kept.collect::<Vec<_>>().join(" + ");
        merge(&mut self.action, json!({ "damage": Some(kept).filter(|kept| !kept.is_empty()) }))
    }

    /// Whether modifiers given now would always hold.
    pub(super) fn is_passive(&self, context: &Context) -> bool {
        let is_free = |keys: &Value| !has_any(keys, &["uses", "recharge", "trigger", "cost"]);
        context.passage.section == Section::Traits
            && [&context.passage.keys, &self.action, &self.aim].into_iter().all(is_free)
            && !has_result(&self.action)
    }

    fn apply_to_whole(&mut self, meaning: &Meaning, context: &Context) -> Option<()> {
        if !meaning.always.is_null() {
            (context.passage.section == Section::Traits && !self.has_lost_thread).then_some(())?;
            self.traits.push(meaning.always.clone());
        }
        if let Some(by) = meaning.reduces.get("by") {
            (self.is_passive(context) && self.sentence.guard.is_none()).then_some(())?;
            let all = [Value::from("all")];
            let types = Some(items(&meaning.reduces["types"])).filter(|types| !types.is_empty()).unwrap_or(&all);
            let reduce: Value = types.iter().filter_map(|kind| Some((kind.as_str()?, by.clone()))).collect();
            return merge(&mut self.creature, json!({ "reduce": reduce }));
        }
        if let Some(name) = &meaning.strikes_as {
            (!self.has_begun() && !has_any(&self.action, &["trigger"])).then_some(())?;
            let mut attack = context.attack(name).filter(|it| !has_any(it, &["uses", "recharge", "spend"]))?.clone();
            _ = ["name", "cost", "when"].map(|key| table::take(&mut attack, key));
            merge(&mut self.action, attack)?;
            self.is_copy = true;
        }
        let is_usual = |cost: &&String| *cost == "action" && context.passage.section != Section::Traits;
        merge(&mut self.action, json!({ "cost": meaning.cost.as_ref().filter(|cost| !is_usual(cost)) }))?;
        if !meaning.creature.is_null() {
            let has_own_uses = has_any(&meaning.creature, &["legendary_resistance"]);
            let stands_apart =
                has_any(&meaning.creature, &["light"]) && self.sentence.is_sequel && !self.sentence.is_anchored;
            ((self.is_passive(context)
                || has_own_uses
                || (stands_apart && context.passage.section == Section::Traits))
                && self.sentence.guard.is_none())
            .then_some(())?;
            return merge(&mut self.creature, meaning.creature.clone());
        }
        let is_passive = self.is_passive(context) && (!meaning.modifier.is_null() || !meaning.inflict.is_empty());
        if meaning.acts() && !is_passive {
            merge(&mut self.action, json!({ "when": self.sentence.guard.take() }))?;
        }
        // Movement comes first in an action, so it cannot be for getting away afterwards.
        let moves = has_any(&meaning.action, &["move", "teleport"]);
        (!moves || !has_any(&self.action, &["attack", "save", "damage", "inflict", "rider"])).then_some(())?;
        (!has_any(&meaning.action, &["attack"]) || !self.has_begun()).then_some(())?;
        // These are keys of the action, which no rider's guard or save would hold back.
        let is_deed = !meaning.routine.is_null() || (meaning.about == Some(Party::User) && has_result(&meaning.action));
        (!is_deed || (self.part.is_empty() && self.saved.is_none() && !self.has_lost_thread)).then_some(())?;
        merge(&mut self.action, meaning.action.clone())?;
        if !meaning.routine.is_null() {
            merge(&mut self.action, json!({ "use": routine::steps(&meaning.routine, context)? }))?;
        }
        self.options.extend(meaning.options.iter().cloned());
        Some(())
    }

    fn call_for_save(&mut self, save: &Value) -> Option<()> {
        let has_failed = self.sentence.outcome.is_some() || self.saved.as_ref() == Some(&self.base) && self.has_hit;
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
    fn find_part(&mut self, meaning: &Meaning) -> Option<()> {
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

    fn apply_to_part(&mut self, meaning: &Meaning, context: &Context) -> Option<()> {
        let is_at_once = self.sentence.during.is_none() && self.worsening.is_none();
        let keys = [&meaning.does, &meaning.own, &meaning.follow_up];
        (is_at_once || (keys.iter().all(|keys| keys.is_null()) && meaning.plus.is_none())).then_some(())?;
        let repeats = |damage: &str| self.action["damage"].as_str().is_some_and(|copied| copied.starts_with(damage));
        let is_said_again = self.is_copy && meaning.does["damage"].as_str().is_some_and(repeats);
        if !meaning.does.is_null() && !is_said_again {
            self.attach(meaning.does.clone())?;
        }
        if let Some(more) = &meaning.plus {
            let has_damage = has_any(&self.action, &["damage"]);
            let (part, more) = (self.part()?, json!({ "damage": more }));
            (has_damage || has_any(part, &["damage"])).then_some(())?;
            let riders = part.get_mut("rider").and_then(Value::as_array_mut).into_iter().flatten();
            riders.filter(|rider| rider["instead"] == true).try_for_each(|rider| merge(rider, more.clone()))?;
            merge(part, more)?;
        }
        if let Some(guard) = &meaning.halved_when {
            let damage = halved(self.part()?["damage"].as_str()?)?;
            self.attach(json!({ "rider": [{ "when": guard, "instead": true, "damage": damage }] }))?;
        }
        self.follow_damage(meaning)?;
        if !meaning.of_save.is_null() {
            let part = self.action.pointer_mut(self.saved.as_ref()?)?;
            (has_any(part, &["damage"]) || !has_any(&meaning.of_save, &["on_success"])).then_some(())?;
            merge(part, meaning.of_save.clone())?;
        }
        if !meaning.follow_up.is_null() {
            let [step] = &routine::steps(&meaning.follow_up, context)?[..] else { return None };
            (!step.starts_with(char::is_numeric)).then_some(())?;
            self.attach(json!({ "rider": [{ "use": step }] }))?;
        }
        if !meaning.own.is_null() {
            self.turn_on_user()?;
            self.attach(meaning.own.clone())?;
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

/// Damage with half as many dice and half the bonus, if its dice can be shared so.
fn halved(damage: &str) -> Option<String> {
    let mut is_even = true;
    let half = regex!(r"(\d+)(d\d+)?").replace_all(damage, |found: &regex_lite::Captures| {
        let (number, die) = (found[1].parse::<u32>().unwrap_or(0), found.get(2).map_or("", |die| die.as_str()));
        is_even &= die.is_empty() || number % 2 == 0;
        format!("{}{die}", number / 2)
    });
    is_even.then(|| half.into_owned())
}

/// Whether a part or any of its riders has a key.
fn has_anywhere(part: &Value, key: &str) -> bool {
    has_any(part, &[key]) || items(&part["rider"]).iter().any(|rider| has_anywhere(rider, key))
}
