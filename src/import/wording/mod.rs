//! Reads the wording of traits and actions, in the 2014 and 2024 styles, into the language of actions.

mod draft;
mod phrasebook;
mod prose;
mod relevance;
mod routine;
mod spellcasting;
mod title;
mod vocabulary;

use serde_json::{Value, json};
pub use vocabulary::count;

use super::{
    assemble::Findings,
    block::{Section, StatBlock},
    table::{self, items},
};
use crate::text::slug;
use draft::Draft;
use prose::Subject;
use title::Passage;

/// A legendary action may use a multiattack, which uses attacks.
const PASSES: usize = 3;

/// What one entry adds to a creature.
#[derive(Clone)]
pub struct Reading {
    /// Creature keys, `action` and `trait` among them.
    pub keys: Value,
    pub findings: Findings,
    /// It refers only to entries of earlier passes.
    pub pass: usize,
    name: String,
    text: String,
}

/// What an entry's wording may refer to.
struct Context<'a> {
    passage: &'a Passage,
    subject: &'a Subject,
    /// The actions read so far.
    actions: &'a [Value],
    /// The creature's `spellcasting`, as its main entry gives it.
    casting: &'a Value,
    /// Its longest reach, within which is anything that it holds.
    reach: u32,
}

impl Reading {
    /// Gives up on the whole entry.
    pub fn demote(&mut self) {
        self.keys = json!({});
        self.findings = Findings::default();
        self.findings.not_understood(&self.name, &self.text, false);
    }

    /// Lists words as not understood.
    fn miss(&mut self, words: &str, context: &Context) {
        let hinders = relevance::hinders(context.passage, words);
        self.findings.not_understood(&self.name, &context.subject.restore(words), hinders);
    }
}

/// Reads every entry. One that names another is read again once that other is known.
pub fn read(block: &StatBlock) -> Vec<Reading> {
    let subject = Subject::of(block);
    let passages = title::passages(block, &subject);
    let casting = spellcasting::main_numbers(&passages);
    let reaches = block.entries.iter().flat_map(|entry| regex!(r"reach (\d{1,3})").captures_iter(&entry.text));
    let reach = reaches.filter_map(|found| found[1].parse().ok()).max().unwrap_or(5);

    let mut readings: Vec<Reading> = Vec::new();
    for pass in 0..PASSES {
        let actions: Vec<Value> = readings.iter().flat_map(|reading| items(&reading.keys["action"])).cloned().collect();
        for (index, passage) in passages.iter().enumerate() {
            if readings.get(index).is_some_and(|reading| reading.findings.is_complete()) {
                continue;
            }
            let own = readings.get(index).map_or(&[][..], |reading| items(&reading.keys["action"]));
            let others: Vec<Value> = actions.iter().filter(|action| !own.contains(action)).cloned().collect();
            let new = entry(&Context { passage, subject: &subject, actions: &others, casting: &casting, reach }, pass);
            match readings.get_mut(index) {
                Some(old) if old.keys == new.keys => old.findings = new.findings,
                Some(old) => *old = new,
                None => readings.push(new),
            }
        }
        name_apart(&mut readings);
    }
    readings
}

fn entry(context: &Context, pass: usize) -> Reading {
    let passage = context.passage;
    let (name, text) = (passage.name.clone(), passage.original.clone());
    let mut reading = Reading { keys: json!({}), findings: Findings::default(), pass, name, text };
    if relevance::is_outside_fights(passage) {
        reading.findings.leave_out(&passage.name);
        return reading;
    }
    if matches!(passage.section, Section::OtherActions | Section::Lore) || passage.sentences.is_empty() {
        reading.demote();
        return reading;
    }
    let actions = if slug(&passage.name).starts_with("multiattack") {
        routine::multiattack(context, &mut reading)
    } else if let Some(spells) = spellcasting::read(context, &mut reading) {
        spells
    } else {
        Draft::read(&passage.sentences, context, &mut reading).finish(context, &mut reading)
    };
    passage.limit(actions, &mut reading);
    if reading.keys == json!({}) && (reading.findings.is_complete() || relevance::is_harmless(passage)) {
        reading.findings = Findings::default();
        reading.findings.leave_out(&passage.name);
    } else if let Some(words) = &passage.unread_title {
        reading.findings.not_understood(&passage.name, words, true);
    }
    reading
}

/// Numbers actions that share a name, since `use` and `--set` go by name.
fn name_apart(readings: &mut [Reading]) {
    let mut taken = Vec::new();
    let lists = readings.iter_mut().filter_map(|reading| reading.keys.get_mut("action")?.as_array_mut());
    for action in lists.flatten() {
        let name = name_of(action).to_owned();
        let names = std::iter::once(name.clone()).chain((2..).map(|number| format!("{name} {number}")));
        let free = names.into_iter().find(|name| !taken.contains(&slug(name))).expect("numbers do not run out");
        taken.push(slug(&free));
        if free != name {
            table::overlay(action, json!({ "name": free }));
        }
    }
}

/// An action that casts a spell is named after it, unless it has a name of its own.
fn name_of(action: &Value) -> &str {
    action["name"].as_str().or(action["cast"].as_str()).unwrap_or_default()
}
