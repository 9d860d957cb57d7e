//! Importing stat blocks. Every creature here is invented, and every expected value is read off its stat block.

mod aftermath;
mod aiming;
mod answers;
mod auras;
mod characters;
mod clauses;
mod command;
mod dialects;
mod faults;
mod formats;
mod guarded;
mod headers;
mod headings;
mod honesty;
mod kept_whole;
mod lairs;
mod lasting;
mod limits;
mod loose_wording;
mod mangled;
mod mechanics;
mod mended;
mod misfiled;
mod objects;
mod options;
mod other_bodies;
mod other_books;
mod partly_read;
mod plain_limits;
mod qualifiers;
mod reach_of_words;
mod records;
mod references;
mod rivals;
mod saves;
mod schemas;
mod second_hits;
mod shorthand;
mod singled_out;
mod small_phrases;
mod spells;
mod throws;
mod traits;
mod wording;

use bloodied::{
    import::{self, Imported, Note},
    scenario::Scenario,
};
use serde_json::Value;

/// One creature in every format.
const FIXTURES: [(&str, &str); 13] = [
    ("2014 PDF", include_str!("fixtures/pdf-2014.txt")),
    ("2024 PDF", include_str!("fixtures/pdf-2024.txt")),
    ("2024 Markdown", include_str!("fixtures/markdown-2024.md")),
    ("legacy Homebrewery", include_str!("fixtures/homebrewery-legacy.md")),
    ("Homebrewery v3", include_str!("fixtures/homebrewery-v3.md")),
    ("Obsidian", include_str!("fixtures/obsidian.md")),
    ("5e-bits", include_str!("fixtures/5e-bits.json")),
    ("Open5e v1", include_str!("fixtures/open5e-v1.json")),
    ("Open5e v2", include_str!("fixtures/open5e-v2.json")),
    ("Improved Initiative", include_str!("fixtures/improved-initiative.json")),
    ("5etools", include_str!("fixtures/5etools.json")),
    ("Foundry VTT", include_str!("fixtures/foundry.json")),
    ("Tetra-cube", include_str!("fixtures/tetra-cube.monster")),
];

const JAB: &str = "Jab. Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Piercing damage.";

/// The one creature in some text, which must load without a warning.
fn only(text: &str) -> Imported {
    let mut creatures = import::read(text).unwrap_or_else(|error| panic!("{error}\n{text}")).creatures;
    assert_eq!(creatures.len(), 1, "{text}");
    let creature = creatures.remove(0);
    assert_eq!(warnings(&creature), [""; 0]);
    creature
}

fn warnings(creature: &Imported) -> Vec<String> {
    let toml = creature.to_toml();
    Scenario::parse(&toml).and_then(|file| file.check_definitions()).unwrap_or_else(|error| panic!("{error}\n{toml}"))
}

/// A creature with these lines after its ability scores.
fn gribble(rest: &str) -> Imported {
    only(&format!(
        "Gribble\nSmall fey\nAC 12\nHP 20\nSpeed 30 ft.\nSTR DEX CON INT WIS CHA\n10 14 10 10 10 16\nCR 1\n{rest}"
    ))
}

/// The keys of a creature's action, but for its name and the guard that most areas have (see `objects.rs`).
fn action(creature: &Imported, name: &str) -> Value {
    let mut action = whole_action(creature, name);
    match action["when"].as_str().and_then(|guard| guard.strip_suffix("not target object")) {
        Some("") => _ = action.as_object_mut().unwrap().shift_remove("when"),
        Some(others) => action["when"] = others.trim_end_matches(" and ").into(),
        None => {}
    }
    action
}

/// The keys of a creature's action, but for its name.
fn whole_action(creature: &Imported, name: &str) -> Value {
    let json = creature.to_json();
    let found = json["action"].as_array().into_iter().flatten().find(|action| action["name"] == name);
    let mut action = found.unwrap_or_else(|| panic!("no {name} in {json}\n{:?}", creature.notes)).clone();
    action.as_object_mut().unwrap().shift_remove("name");
    action
}

/// Checks that a creature has no actions, and that just this entry is unmodelled.
#[track_caller]
fn assert_only_unmodelled(creature: &Imported, entry: &str) {
    assert!(creature.creature.actions.is_empty(), "{}", creature.to_toml());
    assert_eq!(creature.creature.unmodelled, [entry], "{:?}", creature.notes);
}

/// The value of an inline TOML table.
fn keys(inline: &str) -> Value {
    toml::from_str::<Value>(&format!("keys = {{ {inline} }}")).unwrap()["keys"].take()
}

/// The words of an entry that were reported as not understood.
fn unread(creature: &Imported, name: &str) -> String {
    let words = creature.notes.iter().filter_map(|note| match note {
        Note::NotUnderstood { entry, text } if entry == name => Some(text.as_str()),
        _ => None,
    });
    words.collect::<Vec<_>>().join(". ")
}

/// Whether a choice with these words was assumed.
fn assumes(creature: &Imported, words: &str) -> bool {
    creature.notes.iter().any(|note| matches!(note, Note::Assumed(choice) if choice.contains(words)))
}
