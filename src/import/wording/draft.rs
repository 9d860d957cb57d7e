//! An action under construction, as its entry is read clause by clause.

use serde_json::{Value, json};

use super::{
    Context, Reading,
    phrasebook::{self, Meaning},
    relevance,
    vocabulary::UNTYPED,
};
use crate::import::{
    block::Section,
    table::{self, has_any, items, merge},
};

/// The keys by which an action or rider does something.
const RESULTS: [&str; 20] = [
    "damage",
    "inflict",
    "rider",
    "use",
    "heal",
    "temp_hp",
    "push",
    "pull",
    "kill",
    "drop",
    "cure",
    "move",
    "teleport",
    "disengage",
    "dodge",
    "parry",
    "absorb",
    "endure",
    "boost",
    "change_max_hp",
];
const AIMS: [&str; 7] = ["attack", "save", "area", "on", "trigger", "reach", "range"];
const ENDINGS: [&str; 4] = ["until", "rounds", "repeat_save", "escape"];
const MAX_CLAUSES: usize = 200;

/// Places in the action are JSON pointers.
#[derive(Clone, Default)]
pub struct Draft {
    pub action: Value,
    creature: Value,
    modifiers: Value,
    options: Vec<Value>,
    assumed: Vec<String>,
    /// Where each sentence starts out, and where the clause at hand goes.
    base: String,
    part: String,
    /// The part that has the latest saving throw.
    saved: Option<String>,
    /// The effect that new effects will replace.
    worsening: Option<String>,
    /// Every effect so far, and how many of them came before the latest sentence that made one.
    effects: Vec<String>,
    settled: usize,
    /// The creature itself was named more recently than its target, so "it" is not the target.
    speaks_of_itself: bool,
    sentence: Sentence,
}

/// What holds only to the end of a sentence.
#[derive(Clone, Default)]
struct Sentence {
    made_effect: bool,
    /// It has begun to describe an action, or its last clause gave a result.
    is_active: bool,
    follows_result: bool,
    during: Option<String>,
    will_last: Value,
}

impl Draft {
    /// Reads sentences, and lists in `reading` every word that it could not use.
    pub fn read(sentences: &[String], context: &Context, reading: &mut Reading) -> Self {
        let mut draft = Self { action: json!({}), ..Self::default() };
        let mut budget = MAX_CLAUSES;
        for (index, sentence) in sentences.iter().enumerate() {
            let before = draft.clone();
            let Some(unread) = draft.read_sentence(sentence, context, &mut budget) else { continue };
            if relevance::is_colour(sentence, index, context.passage) {
                draft = before;
            } else if relevance::governs_what_follows(unread, sentences.get(index + 1), draft.action == json!({})) {
                let rest: Vec<&str> =
                    [unread].into_iter().chain(sentences[index + 1..].iter().map(String::as_str)).collect();
                reading.miss(&rest.join(". "), context);
                break;
            } else {
                reading.miss(unread, context);
                draft.speaks_of_itself |= unread.contains('@');
                // What later sentences say of "the effect" is about the one that was missed.
                draft.settled = if draft.sentence.made_effect { draft.settled } else { draft.effects.len() };
            }
        }
        draft
    }

    /// Returns the words from the first clause that is not wholly understood.
    fn read_sentence<'a>(&mut self, sentence: &'a str, context: &Context, budget: &mut usize) -> Option<&'a str> {
        (self.part, self.sentence) = (self.base.clone(), Sentence::default());
        let (mut rest, mut firm) = (sentence, (self.clone(), sentence));
        while !rest.is_empty() && *budget > 0 {
            *budget -= 1;
            let step = phrasebook::clauses(rest, context).find_map(|(meaning, after)| {
                let (mut next, is_firm) = (self.clone(), meaning.firm);
                next.follow_subject(&rest[..rest.len() - after.len()], &meaning)?;
                next.apply(meaning, context).map(|()| (next, is_firm, after))
            });
            let Some((next, is_firm, after)) = step else { break };
            (*self, rest) = (next, after);
            // An effect must not be kept without a duration that is still to come.
            let awaits_end = self.has_endless_effect() && regex!(r"\b(until|for \d|unless)").is_match(rest);
            // Nor must damage be kept without its proviso.
            let awaits_proviso = self.sentence.follows_result
                && regex!(r"^(if|when|while|against|unless|to|for|per|every|at)\b").is_match(rest);
            if is_firm && !awaits_end && !awaits_proviso {
                firm = (self.clone(), rest);
            }
        }
        let is_whole = rest.is_empty() && self.end_sentence().is_some();
        if !is_whole {
            *self = firm.0;
            _ = self.end_sentence();
        }
        (!is_whole).then_some(if firm.1.is_empty() { sentence } else { firm.1 })
    }

    /// Refuses to put on the target what is said of the creature itself.
    fn follow_subject(&mut self, words: &str, meaning: &Meaning) -> Option<()> {
        let names_itself = words.starts_with('@');
        let names_target =
            regex!(r"^(while|until|a |the |each )|(target|creature)\b|saving throw|hit:|failure").is_match(words);
        self.speaks_of_itself = !names_target && (names_itself || self.speaks_of_itself);
        let is_for_target = [&meaning.does, &meaning.effect, &meaning.modifier].iter().any(|keys| !keys.is_null())
            || !meaning.inflict.is_empty();
        (!(self.speaks_of_itself && is_for_target) || names_itself || self.action["on"] == "self").then_some(())
    }

    fn end_sentence(&mut self) -> Option<()> {
        match self.sentence.will_last.take() {
            Value::Null => Some(()),
            ending => self.sentence.made_effect.then(|| self.last(ending))?,
        }
    }

    fn apply(&mut self, meaning: Meaning, context: &Context) -> Option<()> {
        let is_passive = !meaning.creature.is_null() || !meaning.modifiers.is_null();
        // Something that always holds cannot be limited, be an action, or hang on a clause before it.
        let can_be_passive = context.passage.section == Section::Traits
            && !self.sentence.is_active
            && has_any(&context.passage.keys, &["uses", "recharge"])
                == has_any(&meaning.creature, &["legendary_resistance"])
            && meaning.creature != json!({});
        (can_be_passive || !is_passive).then_some(())?;
        (!(meaning.opens && self.sentence.follows_result)).then_some(())?;
        let results =
            [&meaning.does, &meaning.plus, &meaning.wound, &meaning.effect, &meaning.modifier, &meaning.lasts];
        self.sentence.follows_result = results.iter().any(|keys| !keys.is_null()) || !meaning.inflict.is_empty();
        self.sentence.is_active |= !meaning.action.is_null() || !meaning.rider.is_null();
        merge(&mut self.creature, meaning.creature)?;
        if !meaning.modifiers.is_null() {
            table::push(&mut self.modifiers, "trait", meaning.modifiers);
        }
        merge(&mut self.action, meaning.who)?;
        if table::take(&mut self.action, "needs_area") == true && !has_any(&self.action, &["area"]) {
            return None;
        }
        merge(&mut self.action, meaning.action)?;
        self.options.extend(meaning.options);
        self.assumed.extend(meaning.assume);

        if !meaning.save.is_null() {
            if has_any(self.part()?, &["attack", "save"]) || has_any(self.part()?, &RESULTS[..3]) {
                self.open_rider(json!({}))?;
            }
            self.part()?["save"] = meaning.save;
            self.saved = Some(self.part.clone());
        }
        if meaning.at_save {
            (self.part, self.worsening) = (self.saved.clone()?, None);
        }
        if !meaning.does.is_null() {
            (has_any(&self.action, &AIMS) && self.sentence.during.is_none() && self.worsening.is_none())
                .then_some(())?;
            merge(self.part()?, meaning.does)?;
        }
        if !meaning.wound.is_null() {
            merge(self.part().filter(|part| has_any(part, &["damage"]))?, meaning.wound)?;
        }
        if !meaning.plus.is_null() {
            let part = self.part().filter(|part| has_any(part, &["damage"]))?;
            let more = json!({ "damage": meaning.plus });
            let riders = part.get_mut("rider").and_then(Value::as_array_mut).into_iter().flatten();
            riders.filter(|rider| rider["instead"] == true).try_for_each(|rider| merge(rider, more.clone()))?;
            merge(part, more)?;
        }
        if meaning.rider.as_object().is_some_and(|keys| !keys.is_empty()) {
            self.open_rider(meaning.rider)?;
        }
        if meaning.otherwise {
            let guard = items(&self.part()?["rider"]).last()?["when"].as_str()?.to_owned();
            self.open_rider(json!({ "when": format!("not ({guard})") }))?;
        }
        if meaning.stay {
            self.base = self.part.clone();
        }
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
        let is_fresh_rider = self.part != self.base;
        let part = self.part()?;
        if is_fresh_rider && !has_any(part, &RESULTS) && !has_any(part, &["save"]) {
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

    /// Modifiers of one sentence make one effect.
    fn modify(&mut self, modifier: Value) -> Option<()> {
        let is_open = |place: &&String| {
            let effect = self.action.pointer(place).filter(|_| self.sentence.made_effect);
            effect.is_some_and(|effect| !has_any(effect, &["condition"]) && !has_any(effect, &ENDINGS))
        };
        match self.sentence.during.as_ref().or(self.effects.last().filter(is_open)).cloned() {
            Some(place) => merge(self.action.pointer_mut(&place)?, modifier),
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

    fn has_endless_effect(&self) -> bool {
        let is_endless = |place: &String| self.action.pointer(place).is_some_and(|effect| !has_any(effect, &ENDINGS));
        self.sentence.made_effect && self.sentence.will_last.is_null() && self.latest_effects().iter().any(is_endless)
    }

    fn last(&mut self, ending: Value) -> Option<()> {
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
        let acts = has_any(&self.action, &RESULTS) || !self.options.is_empty();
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
                riders.retain(|rider| has_any(rider, &RESULTS));
            }
            keys.retain(|_, item| *item != json!([]));
        }
        _ => {}
    }
    was_untyped
}
