//! Reads the wording of traits and actions into the language of actions.
//!
//! Text becomes `tokens` in one spelling, the `grammar` finds clauses among them, and a `draft` takes those in.

mod casting;
mod caveats;
mod context;
mod draft;
mod ended_by_use;
mod grammar;
mod lair;
mod lexicon;
mod mend;
mod monsters;
mod objects;
mod option_list;
mod options;
mod passage;
mod random_table;
mod reading;
mod relevance;
mod repertoire;
mod routine;
mod second_hit;
mod spell_list;
mod spellcasting;
mod spells;
mod subject;
mod title;
mod tokens;
mod two_triggers;
mod variants;
mod written_spell;

use std::cell::Cell;

pub use reading::Reading;
use serde_json::{Value, json};
pub use spells::is_idle_spell;

use super::{
    block::{Section, StatBlock},
    findings::Findings,
    table::{self, items},
};
use crate::text::slug;
use casting::Casting;
use context::{Context, name_of};
use draft::Draft;
use repertoire::Repertoire;
use subject::Subject;

/// A legendary action may use a multiattack, which uses attacks.
const PASSES: usize = 3;

/// A number in figures or words.
pub fn count(word: &str) -> Option<u32> {
    tokens::of(word).first()?.number()
}

/// Reads every entry. One that names another is read again once that other is known.
pub fn read(block: &StatBlock) -> Vec<Reading> {
    let entries = mend::entries(&block.entries);
    let mut passages = options::passages(&entries, &Subject::of(block, &entries));
    variants::choose_first(block, &mut passages);
    let (casting, repertoire) = (Casting::of(&passages), Repertoire::of(&passages));
    let reach = passages.iter().filter_map(passage::Passage::reach).max().unwrap_or(5);

    let escapes = passages.iter().flat_map(|passage| passage.tokens.windows(3));
    let escape_dc = escapes.filter(|it| it[0].word == "escape" && it[1].word == "dc").find_map(|it| it[2].number());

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
                &Context { block, passage, repertoire, actions: &actions, has_asked, casting, reach, escape_dc },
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
    ended_by_use::link(&mut readings);
    readings.iter_mut().zip(&passages).for_each(|(reading, passage)| objects::spare(reading, passage));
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
            let (routine, sequel) = second_hit::split(context);
            let routines = routine::multiattack(&routine, context, &mut reading);
            [routines, second_hit::read(&sequel, context, &mut reading)].concat()
        } else if !passage.rows.is_empty() {
            Vec::from_iter(random_table::action(context, &mut reading))
        } else if let Some(spells) = spellcasting::read(context, &mut reading) {
            spells
        } else if let Some(attack) = second_hit::read_in_attack(context, &mut reading) {
            attack
        } else {
            let mut actions = Draft::read(&passage.statements(), context).finish(context, &mut reading);
            if !reading.findings.is_complete() {
                actions = two_triggers::read(context, &mut reading).unwrap_or(actions);
            }
            written_spell::read(actions, context, &mut reading)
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
