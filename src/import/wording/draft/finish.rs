//! From a draft to the keys of a creature.

use serde_json::{Value, json};

use super::{Context, Draft, has_result, tidy::tidy, touches_target};
use crate::import::{
    block::Section,
    table::{self, has_any},
    wording::{reading::Reading, relevance},
};

impl Draft {
    /// Adds the traits, creature keys and findings to `reading`, and returns the actions.
    pub fn finish(mut self, context: &Context, reading: &mut Reading) -> Vec<Value> {
        let (passage, name) = (context.passage, &context.passage.name);
        self.settle(context);
        let acts = has_result(&self.action) || !self.options.is_empty() || self.changes_terrain();
        let usual = self.usual.take().map(|action| Self { action, ..self.clone() });
        let is_sound = !self.is_void
            && !self.rolls_for_nothing()
            && (!acts
                || (self.has_occasion(passage.section)
                    && self.settle_aim(context).and_then(|()| self.settle_zone(context)).is_some()));
        // With words unread, harm to the user may be meant for another, and a zone alone may be something else.
        let is_fragile = self.is_fragile || harms_user(&self.action) || (acts && !self.has_results());
        if !is_sound || (is_fragile && !self.unread.is_empty()) {
            reading.give_up();
            return Vec::new();
        }
        if acts || self.has_results() {
            self.note_scenery(context, &mut reading.findings);
        }
        self.aim_boons_at_allies();
        if self.kills_user {
            self.die_afterwards(context, reading);
        }
        self.report(context, reading);
        table::overlay(&mut reading.keys, self.creature.take());
        for (number, modifiers) in (1..).zip(std::mem::take(&mut self.traits)) {
            let mut entry = json!({ "name": if number == 1 { name.clone() } else { format!("{name} {number}") } });
            table::overlay(&mut entry, modifiers);
            table::push(&mut reading.keys, "trait", entry);
        }
        if !acts {
            return Vec::new();
        }
        self.action["name"] = name.as_str().into();
        self.wait_for_the_blow();
        if self.saved.is_some() && !has_any(&self.action, &["attack"]) && passage.is_magical(&self.unread) {
            self.action["magical"] = true.into();
        }
        if let Some(rounds) = self.delay {
            self.summon_later(rounds);
        }
        self.into_actions(usual, context)
    }

    /// Decides what could be decided only once every sentence had been read.
    fn settle(&mut self, context: &Context) {
        self.settle_figures();
        self.settle_opening_time(context);
        self.burn_once();
        self.roll_tables_at_once();
        self.time_aura_effects();
        self.settle_coined();
        self.squeeze_while_held();
        self.drop_stray_modifiers();
        self.keep_holds(context);
        self.count_limbs();
        self.settle_possession();
        self.drop_endless_conditions();
        self.limit_grapples();
        self.note_cover_inside(context);
        self.settle_split(context);
        self.is_void |= self.settle_own_save().is_none();
        self.is_void |= self.hinders_attack && self.hinder_attack(context).is_none();
        self.is_void |= self.is_counted && self.adds_damage();
        self.is_void |= harms_allies(&self.action) || self.only_keeps_safety_of_lost_move();
        self.is_void |= self.has_idle_save() || self.counts_what_is_not_inside();
        if tidy(&mut self.action) {
            self.assumed.push("damage with no type is bludgeoning".into());
        }
    }

    /// Whether it attacks, forces a save or makes an area, and nothing is known to come of that.
    fn rolls_for_nothing(&self) -> bool {
        let is_aimed =
            has_any(&self.action, &["attack", "save"]) || (self.has_only_moved() && has_any(&self.aim, &["area"]));
        is_aimed && !does_more_if_it_lands(&self.action)
    }

    /// Whether it is known when the action happens, and it can happen then.
    fn has_occasion(&self, section: Section) -> bool {
        let has_trigger = has_any(&self.action, &["trigger"]) || has_any(&self.aim, &["trigger"]);
        let needs_trigger = section == Section::Reactions
            || self.action["cost"] == "reaction"
            || (section == Section::Traits && !has_any(&self.action, &["cost"]));
        (has_trigger || !needs_trigger)
            && (!self.kills_user || has_any(&self.action, &["save"]))
            && !only_walks_out_of_turn(&self.action)
    }

    /// The action, with any that serves it; or one for each way to use it.
    fn into_actions(mut self, usual: Option<Self>, context: &Context) -> Vec<Value> {
        let name = &context.passage.name;
        if let Some(mut usual) = usual.and_then(|mut usual| usual.settle_aim(context).map(|()| usual.action)) {
            tidy(&mut usual);
            usual["name"] = name.as_str().into();
            table::overlay(&mut usual, json!({ "when": self.action["when"] }));
            self.action["name"] = format!("{name} (Instead)").into();
            return vec![usual, self.action];
        }
        if let Some(other) =
            self.first_hit(name).or_else(|| self.sure_hit(name)).or_else(|| self.throw_at_another(name))
        {
            return vec![self.action, other];
        }
        if !self.pause.is_null() && self.options.is_empty() {
            return vec![self.action, self.pause];
        }
        let with_option = |option: &Value| {
            let mut action = self.action.clone();
            table::overlay(&mut action, option.clone());
            let label = option["name"].as_str().filter(|_| self.options.len() > 1);
            action["name"] = label.map_or(name.clone(), |label| format!("{name} ({label})")).into();
            action
        };
        if self.options.is_empty() { vec![self.action] } else { self.options.iter().map(with_option).collect() }
    }

    /// The keys that limit another action, from sentences that do nothing of their own. `None` if that must go.
    pub fn limits(mut self, context: &Context, reading: &mut Reading) -> Option<Value> {
        if self.is_void || self.has_begun() {
            reading.give_up();
            return None;
        }
        self.settle_figures();
        self.note_scenery(context, &mut reading.findings);
        self.report(context, reading);
        Some(self.action)
    }

    /// A parry is used once an attack would hit, and damage is lessened as it lands, however early the text has them.
    fn wait_for_the_blow(&mut self) {
        if self.action["trigger"] == "targeted" && has_any(&self.action, &["parry", "absorb"]) {
            self.action["trigger"] = "attacked".into();
        }
        if self.action["trigger"] == "attacked" && has_any(&self.action, &["absorb"]) {
            self.action["trigger"] = "damaged".into();
            _ = table::merge(&mut self.action, json!({ "when": "attack" }));
        }
    }

    /// Whether it adds to the damage of other attacks.
    fn adds_damage(&self) -> bool {
        let mut modifiers = self.traits.iter().chain(table::items(&self.action["inflict"]));
        modifiers.any(|keys| has_any(keys, &["damage_bonus"]))
            || (self.action["trigger"] == "hit" && has_any(&self.action, &["damage"]))
    }

    /// In "it engulfs a creature. The target must save or (unread)", the save may be against the engulfing too.
    fn has_idle_save(&self) -> bool {
        let Some(mut part) = self.saved.as_ref().and_then(|place| self.action.pointer(place)).cloned() else {
            return false;
        };
        tidy(&mut part);
        !has_result(&part) && !has_any(&self.action, &["attack", "save", "damage", "trigger"])
    }

    /// "This movement provokes no attacks", after a move that is unread, is no Disengage for the whole turn.
    fn only_keeps_safety_of_lost_move(&self) -> bool {
        let mut rest = self.action.clone();
        table::take(&mut rest, "disengage") == true && !has_result(&rest) && !self.unread.is_empty()
    }

    /// Turns a summons into a wait, at the end of which it comes.
    fn summon_later(&mut self, rounds: u64) {
        let [summon, summoned, range] = ["summon", "summoned", "range"].map(|key| table::take(&mut self.action, key));
        let arrival = json!({ "name": "Arrival", "trigger": "effect-end", "on": "self", "summon": summon, "summoned": summoned, "range": range });
        self.action["on"] = "self".into();
        table::push(&mut self.action, "inflict", json!({ "rounds": rounds, "action": [arrival] }));
        tidy(&mut self.action);
    }

    fn report(&mut self, context: &Context, reading: &mut Reading) {
        let passage = context.passage;
        self.assumed.iter().for_each(|choice| reading.findings.assume(format!("{}: {choice}", passage.name)));
        self.unread.sort_by_key(|bytes| bytes.start);
        self.unread.dedup_by(|next, last| {
            let overlaps = next.start <= last.end;
            last.end = if overlaps { last.end.max(next.end) } else { last.end };
            overlaps
        });
        self.unread.iter().for_each(|bytes| reading.findings.miss(relevance::missing(passage, bytes.clone())));
    }
}

/// What comes of a successful save is not worth keeping once what comes of a failure is lost.
fn does_more_if_it_lands(action: &Value) -> bool {
    let mut rest = action.clone();
    let riders = table::take(&mut rest, "rider");
    touches_target(&rest) || table::items(&riders).iter().any(|rider| rider["after"] != "avoided")
}

/// Out of its turn, a creature walks only on the way to a target.
fn only_walks_out_of_turn(action: &Value) -> bool {
    let is_answer = action["trigger"].as_str().is_some_and(|it| super::answers_a_blow(it) || it == "approached");
    is_answer && has_any(action, &["move"]) && !touches_target(action)
}

/// Allies who are named before an attack or a damaging save are more likely spared than aimed at.
fn harms_allies(action: &Value) -> bool {
    action["on"] == "ally"
        && (has_any(action, &["attack"]) || (has_any(action, &["save"]) && has_any(action, &["damage"])))
}

fn harms_user(action: &Value) -> bool {
    let is_harm = |effect: &Value| has_any(effect, &["ongoing", "escape", "disadvantage", "deny", "levels"]);
    action["on"] == "self" && (has_any(action, &["damage"]) || table::items(&action["inflict"]).iter().any(is_harm))
}
