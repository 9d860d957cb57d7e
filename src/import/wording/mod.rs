//! Reads the wording of traits and actions into the language of actions.
//!
//! Text becomes `tokens` in one spelling, the `grammar` finds clauses among them, and a `draft` takes those in.

mod caveats;
mod draft;
mod grammar;
mod lair;
mod lexicon;
mod mend;
mod monsters;
mod options;
mod passage;
mod relevance;
mod repertoire;
mod routine;
mod spell_list;
mod spellcasting;
mod spells;
mod subject;
mod title;
mod tokens;

use std::{cell::Cell, ops::Range};

use serde_json::{Value, json};
pub use spells::is_idle_spell;

use super::{
    block::{Line, Section, StatBlock},
    findings::{Findings, Missing},
    table::{self, items},
};
use crate::{
    rules::Size,
    text::{Word, slug},
};
use draft::Draft;
use passage::Passage;
use repertoire::Repertoire;
use subject::Subject;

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
    /// What is missing if none of it can be used.
    whole: Missing,
    /// It may read otherwise once more actions are known.
    names_others: bool,
}

/// What an entry's wording may refer to.
struct Context<'a> {
    block: &'a StatBlock,
    passage: &'a Passage,
    repertoire: &'a Repertoire,
    /// The actions read so far, and whether anything has asked for them.
    actions: &'a [Value],
    has_asked: Cell<bool>,
    casting: &'a spellcasting::Casting,
    /// The creature's longest reach, within which is anything that it holds.
    reach: u32,
    /// The DC to escape its grapple, if it has one.
    hold: Option<u32>,
}

impl<'a> Context<'a> {
    fn actions(&self) -> &'a [Value] {
        self.has_asked.set(true);
        self.actions
    }

    /// The first of the creature's sizes.
    fn size(&self) -> Size {
        let words = tokens::split(&self.block.lines[Line::SizeAndType]);
        words.iter().find_map(|token| Size::from_word(&token.word)).unwrap_or(Size::Medium)
    }

    /// The side of the creature's own space, in feet.
    fn width(&self) -> u64 {
        self.size().squares() as u64 * 5
    }

    /// The attack that has this slug.
    fn attack(&self, name: &str) -> Option<&'a Value> {
        self.actions().iter().find(|action| slug(name_of(action)) == name && table::has_any(action, &["attack"]))
    }
}

impl Reading {
    /// Gives up on the whole entry.
    pub fn give_up(&mut self) {
        self.keys = json!({});
        self.findings = Findings::default();
        self.findings.miss(self.whole.clone());
    }

    /// Lists some bytes of the entry's text as not understood.
    fn miss(&mut self, bytes: Range<usize>, passage: &Passage) {
        self.findings.miss(relevance::missing(passage, bytes));
    }
}

/// A number in figures or words.
pub fn count(word: &str) -> Option<u32> {
    tokens::of(word).first()?.number()
}

/// Reads every entry. One that names another is read again once that other is known.
pub fn read(block: &StatBlock) -> Vec<Reading> {
    let entries = mend::entries(&block.entries);
    let passages = options::passages(&entries, &Subject::of(block, &entries));
    let (casting, repertoire) = (spellcasting::Casting::of(&passages), Repertoire::of(&passages));
    let pairs = passages.iter().flat_map(|passage| passage.tokens.windows(2));
    let reach = pairs.filter(|pair| pair[0].word == "reach").filter_map(|pair| pair[1].number()).max().unwrap_or(5);

    let escapes = passages.iter().flat_map(|passage| passage.tokens.windows(3));
    let hold = escapes.filter(|it| it[0].word == "escape" && it[1].word == "dc").find_map(|it| it[2].number());

    let mut readings: Vec<Reading> = Vec::new();
    for pass in 0..PASSES {
        for (index, passage) in passages.iter().enumerate() {
            if readings.get(index).is_some_and(|old| !old.names_others || old.findings.is_complete()) {
                continue;
            }
            let others = readings.iter().enumerate().filter(|(other, reading)| *other != index && reading.pass < pass);
            let actions: Vec<Value> = others.flat_map(|(_, reading)| items(&reading.keys["action"])).cloned().collect();
            let (repertoire, casting, has_asked) = (&repertoire, &casting, Cell::new(false));
            let new = entry(
                &Context { block, passage, repertoire, actions: &actions, has_asked, casting, reach, hold },
                pass,
            );
            match readings.get_mut(index) {
                Some(old) if old.keys == new.keys => old.findings = new.findings,
                Some(old) => *old = new,
                None => readings.push(new),
            }
        }
        name_apart(&mut readings);
    }
    let at_home = readings.iter_mut().zip(&passages).filter(|(_, passage)| passage.section == Section::Lair);
    at_home.for_each(|(reading, _)| lair::confine(reading, lair::must_vary(&block.entries)));
    readings
}

fn entry(context: &Context, pass: usize) -> Reading {
    let passage = context.passage;
    let whole = relevance::missing(passage, 0..passage.text.len());
    let mut reading = Reading { keys: json!({}), findings: Findings::default(), pass, whole, names_others: false };
    if !matches!(passage.section, Section::OtherActions | Section::Lore) && !passage.tokens.is_empty() {
        let actions = if passage.is_multiattack() {
            routine::multiattack(context, &mut reading)
        } else if let Some(spells) = spellcasting::read(context, &mut reading) {
            spells
        } else {
            let actions = Draft::read(&passage.statements(), context).finish(context, &mut reading);
            spellcasting::as_a_spell(actions, context, &mut reading)
        };
        passage.limit(actions, &mut reading);
    } else {
        reading.give_up();
    }
    reading.names_others = context.has_asked.get();
    if reading.keys == json!({}) {
        relevance::account_for(context, &mut reading);
    } else {
        caveats::note(context, &mut reading);
    }
    reading
}

/// Numbers actions that share a name, since `use` and `--set` go by name.
fn name_apart(readings: &mut [Reading]) {
    let mut taken = std::collections::HashSet::new();
    let lists = readings.iter_mut().filter_map(|reading| reading.keys.get_mut("action")?.as_array_mut());
    for action in lists.flatten() {
        let name = name_of(action).to_owned();
        let mut names = std::iter::once(name.clone()).chain((2..).map(|number| format!("{name} {number}")));
        let free = names.find(|name| taken.insert(slug(name))).expect("numbers do not run out");
        if free != name {
            table::overlay(action, json!({ "name": free }));
        }
    }
}

/// An action that casts a spell is named after it, unless it has a name of its own.
fn name_of(action: &Value) -> &str {
    action["name"].as_str().or(action["cast"].as_str()).unwrap_or_default()
}
