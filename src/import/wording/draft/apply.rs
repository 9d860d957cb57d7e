//! What each kind of clause does to a draft. `None` means that the clause makes no sense there.

use serde_json::{Value, json};

use super::{
    Context, Draft, Meaning, Party,
    damage::{dice_alone, halved, mean},
    has_result,
};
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
        meaning.farther.is_none_or(|feet| self.aim["within"].as_u64().is_some_and(|near| near <= feet)).then_some(())?;
        if let Some(guard) = &meaning.guard {
            self.guard(guard)?;
        }
        if meaning.otherwise {
            let guard = items(&self.part()?["rider"]).last()?["when"].as_str()?.to_owned();
            self.open_rider(json!({ "when": format!("not ({guard})") }))?;
        }
        if let Some(feet) = meaning.burst {
            self.burst(feet)?;
        }
        if let Some(name) = &meaning.during {
            self.enter_effect(name)?;
        }
        self.keep_opening_time(meaning)?;
        self.describe_zone(meaning, context)?;
        self.pause(&meaning.pause, context)?;
        if let Some(width) = meaning.in_passing {
            self.run_over(width)?;
        }
        if let Some(most) = meaning.most_held {
            self.hold_at_most(most)?;
        }
        if !meaning.collision.is_null() {
            self.collide(&meaning.collision, context)?;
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
            merge(self.part()?, about_target(&meaning.save_terms))?;
        }
        if meaning.stay {
            self.base = self.part.clone();
        }
        if meaning.is_result() {
            self.find_part(meaning)?;
        }
        self.sentence.awaits_result &= !meaning.acts() && !meaning.stay;
        self.apply_to_part(meaning, context)?;
        self.apply_to_effects(meaning, context)?;
        self.has_only_plain_bursts().then_some(())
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
        if meaning.aura.is_some() {
            self.is_passive(context).then_some(())?;
            self.sentence.aura = meaning.aura;
        }
        // Nothing but a modifier can be shared.
        (self.sentence.aura.is_none() || !meaning.acts() || !meaning.modifier.is_null()).then_some(())?;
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
            let mut attack =
                context.action_with("attack", name).filter(|it| !has_any(it, &["uses", "recharge", "spend"]))?.clone();
            _ = ["name", "cost", "when"].map(|key| table::take(&mut attack, key));
            merge(&mut self.action, attack)?;
            self.is_copy = true;
        }
        // After a roll, "as a bonus action" and "once per turn" are about something more, and not about the roll.
        let has_rolled = (self.is_attack() && self.has_results()) || (self.saved.is_some() && self.sentence.is_sequel);
        let is_a_price = meaning.cost.is_some() || meaning.action["per"] == "turn";
        (!is_a_price || !has_rolled || has_any(&self.action, &["trigger"])).then_some(())?;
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
        // In "until its next turn it can make an attack", the attack is not made now.
        (meaning.routine.is_null() || self.sentence.will_last.is_null()).then_some(())?;
        merge(&mut self.action, meaning.action.clone())?;
        if !meaning.routine.is_null() {
            merge(&mut self.action, json!({ "use": routine::steps(&meaning.routine, context)? }))?;
        }
        self.options.extend(meaning.options.iter().cloned());
        Some(())
    }

    fn apply_to_part(&mut self, meaning: &Meaning, context: &Context) -> Option<()> {
        let is_at_once = self.sentence.during.is_none() && self.worsening.is_none();
        let keys = [&meaning.does, &meaning.own, &meaning.follow_up];
        (is_at_once || (keys.iter().all(|keys| keys.is_null()) && meaning.plus.is_none())).then_some(())?;
        let repeats = |damage: &str| self.action["damage"].as_str().is_some_and(|copied| copied.starts_with(damage));
        let is_said_again = self.is_copy && meaning.does["damage"].as_str().is_some_and(repeats);
        // After a hit and then a save, a new sentence's "the damage" could be that of either.
        let follows_rider = self.sentence.is_sequel && self.saved.as_ref().is_some_and(|saved| *saved != self.part);
        let changes_damage = meaning.does["rider"][0]["instead"] == true
            || meaning.halved_when.is_some()
            || meaning.doubled_when.is_some();
        (!(follows_rider && changes_damage && !self.sentence.is_anchored)).then_some(())?;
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
        if let Some(guard) = &meaning.doubled_when {
            let damage = self.part()?["damage"].as_str()?.to_owned();
            self.attach(json!({ "rider": [{ "when": guard, "damage": damage }] }))?;
            self.assumed.push("double damage is its damage rolled twice".into());
        }
        if let Some(other) = &meaning.or_else {
            (mean(other)? >= mean(self.part()?["damage"].as_str()?)?).then_some(())?;
        }
        if meaning.triples {
            let damage = dice_alone(self.action["damage"].as_str().filter(|_| self.is_attack())?)?;
            table::push(&mut self.action, "rider", json!({ "when": "critical", "damage": damage }));
        }
        self.follow_damage(meaning)?;
        if !meaning.of_save.is_null() {
            let part = self.action.pointer_mut(self.saved.as_ref()?)?;
            (has_any(part, &["damage"]) || !has_any(&meaning.of_save, &["on_success"])).then_some(())?;
            merge(part, about_target(&meaning.of_save))?;
        }
        if !meaning.follow_up.is_null() {
            let [step] = &routine::steps(&meaning.follow_up, context)?[..] else { return None };
            (!step.starts_with(char::is_numeric)).then_some(())?;
            // A trigger that came again would also call for its save again, but an attack must stay free to repeat.
            let is_set_off = has_any(&self.action, &["trigger"]);
            merge(&mut self.action, json!({ "per": (meaning.once && is_set_off).then_some("turn") }))?;
            self.attach(json!({ "rider": [{ "use": step, "once": (meaning.once && !is_set_off).then_some(true) }] }))?;
        }
        if !meaning.own.is_null() {
            self.turn_on_user()?;
            self.attach(meaning.own.clone())?;
        }
        Some(())
    }
}

/// Keys in whose guards "it" is the target.
fn about_target(keys: &Value) -> Value {
    let mut keys = keys.clone();
    for value in keys.as_object_mut().into_iter().flat_map(|keys| keys.values_mut()) {
        if let Value::String(guard) = value {
            *guard = guard.replace("IT", "target");
        }
    }
    keys
}
