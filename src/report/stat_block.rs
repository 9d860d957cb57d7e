//! Creatures, spells and conditions as stat blocks.
//!
//! Entries are worded from their keys, and a key with no wording of its own is shown as it is, so none is left out.

use std::fmt::Write;

use serde_json::Value;
use strum::VariantArray;

use super::{character_sheet, table};
use crate::{
    rules::Ability,
    scenario::spec::CreatureSpec,
    text::{Word, printable},
};

const WIDTH: usize = 100;
const SPEEDS: [&str; 4] = ["fly", "swim", "climb", "burrow"];
const SENSES: [&str; 4] = ["blindsight", "darkvision", "tremorsense", "truesight"];
/// The keys that the top of a stat block shows.
const OPENING: [&str; 12] =
    ["id", "name", "size", "type", "cr", "level", "ac", "hp", "hit_dice", "speed", "abilities", "saves"];
const SECTIONS: [(&str, &[&str]); 5] = [
    ("Actions", &["action", "extra", "part"]),
    ("Bonus actions", &["bonus"]),
    ("Reactions", &["reaction"]),
    ("Free and triggered", &["free"]),
    ("Legendary actions", &["legendary"]),
];

/// A creature's statistics, traits and actions, and what of it is not simulated.
pub fn creature(id: &str, creature: &CreatureSpec) -> String {
    if let Some(sheet) = &creature.sheet {
        return character_sheet::character(id, creature, sheet);
    }
    let keys = creature.to_json(id);
    let rank = creature.cr.map(|cr| format!(", CR {cr}")).or(creature.level.map(|at| format!(", level {}", at.0)));
    let mut text = format!(
        "{} ({id})\n{} {}{}\n\n{}\n\n{}\n\n{}",
        words(&keys["name"]),
        capitalized(&words(&keys["size"])),
        words(&keys["type"]),
        rank.unwrap_or_default(),
        vitals(creature, &keys),
        abilities(creature),
        details(&keys, &[]),
    );
    features(&mut text, creature, &keys, &|_| true);
    text.trim_end().into()
}

/// Armor Class, hit points and speeds.
pub(super) fn vitals(creature: &CreatureSpec, keys: &Value) -> String {
    let dice = creature.hit_dice.as_ref().map(|dice| format!(" ({dice})")).unwrap_or_default();
    let hover = |mode: &str| if mode == "fly" && creature.hover { " (hover)" } else { "" };
    let speeds = SPEEDS.iter().filter_map(|&mode| Some(format!(", {mode} {} ft.{}", keys.get(mode)?, hover(mode))));
    format!("AC {}   HP {}{dice}   Speed {} ft.{}", keys["ac"], keys["hp"], keys["speed"], speeds.collect::<String>())
}

/// Its senses and light, then a line for each key that has no place of its own and is not among `apart`.
pub(super) fn details(keys: &Value, apart: &[&str]) -> String {
    let senses: Vec<_> = SENSES.iter().filter_map(|&sense| Some(format!("{sense} {} ft.", keys.get(sense)?))).collect();
    let mut text =
        if senses.is_empty() { String::new() } else { wrapped(&format!("Senses: {}", senses.join(", ")), "") };
    text.extend(keys.get("light").map(|feet| format!("Light: bright for {feet} ft., and dim for {feet} ft. more\n")));
    let is_shown_elsewhere = |key: &str| {
        let others = ["trait", "action", "unmodelled", "drawbacks", "light"];
        [&OPENING[..], &SPEEDS, &SENSES, &others, apart].concat().contains(&key)
            || (key == "hover" && keys.get("fly").is_some())
    };
    for (key, value) in entries(keys).filter(|(key, _)| !is_shown_elsewhere(key)) {
        text += &wrapped(&format!("{}: {}", capitalized(&key.replace('_', " ")), words(value)), "");
    }
    text
}

/// Its traits, the actions that are `wanted`, and what of it is not simulated.
pub(super) fn features(text: &mut String, creature: &CreatureSpec, keys: &Value, wanted: &dyn Fn(&Value) -> bool) {
    section(text, "Traits", items(&keys["trait"]).map(entry));
    for (title, costs) in SECTIONS {
        let actions = items(&keys["action"]).filter(|action| costs.contains(&cost(action)) && wanted(action));
        section(text, title, actions.map(entry));
    }
    section(text, "Not simulated", creature.unmodelled.iter().cloned());
}

/// A spell, from the keys of its definition. Braces hold what depends on the caster and the slot.
pub fn spell(keys: &Value) -> String {
    let parts = entries(keys).filter(|(key, _)| !["id", "name", "level", "cr", "unmodelled"].contains(&key.as_str()));
    let rank = if keys["level"] == 0 { "Cantrip".into() } else { format!("Level {} spell", keys["level"]) };
    let mut text = format!("{} ({})\n{rank}\n\n", printable(&words(&keys["name"])), printable(&words(&keys["id"])));
    parts.for_each(|(key, value)| text += &wrapped(&capitalized(&phrase(key, value)), ""));
    section(&mut text, "Not simulated", items(&keys["unmodelled"]).map(words));
    text.trim_end().into()
}

/// A condition or other definition, from its keys and any `notes` on them.
pub fn definition(kind: &str, keys: &Value) -> String {
    let is_said = |key: &str| ["id", "name", "cr", "trait", "action", "notes", "unmodelled"].contains(&key);
    let mut text = format!(
        "{} ({})\n{}\n\n",
        printable(&capitalized(&words(&keys["name"]))),
        printable(&words(&keys["id"])),
        capitalized(kind)
    );
    for (key, value) in entries(keys).filter(|(key, _)| !is_said(key)) {
        text += &wrapped(&format!("{}: {}", capitalized(&key.replace('_', " ")), words(value)), "");
    }
    items(&keys["notes"]).for_each(|note| text += &wrapped(&words(note), ""));
    section(&mut text, "Traits", items(&keys["trait"]).map(entry));
    section(&mut text, "Actions", items(&keys["action"]).map(entry));
    section(&mut text, "Not simulated", items(&keys["unmodelled"]).map(words));
    text.trim_end().into()
}

pub(super) fn abilities(creature: &CreatureSpec) -> String {
    let row = |label: &str, cell: &dyn Fn(Ability) -> String| {
        [label.to_owned()].into_iter().chain(Ability::VARIANTS.iter().map(|&ability| cell(ability))).collect::<Vec<_>>()
    };
    let save = |ability| creature.saves.get(&ability).map_or(creature.modifier(ability), |bonus| bonus.0);
    let header = row("", &|ability| ability.word().to_uppercase());
    let rows = [
        row("Score", &|ability| creature.score(ability).to_string()),
        row("Modifier", &|ability| format!("{:+}", creature.modifier(ability))),
        row("Save", &|ability| format!("{:+}", save(ability))),
    ];
    table(&header.iter().map(String::as_str).collect::<Vec<_>>(), rows, 1)
}

fn cost(action: &Value) -> &str {
    action["cost"].as_str().unwrap_or(if action["trigger"].is_null() { "action" } else { "free" })
}

pub(super) fn section(text: &mut String, title: &str, entries: impl Iterator<Item = String>) {
    let body: String = entries.map(|entry| wrapped(&entry, "  ")).collect();
    if !body.is_empty() {
        let _ = write!(text, "\n{title}\n{body}");
    }
}

/// A trait or action on one line. Its section says what it costs, unless the cost is an unusual one.
fn entry(keys: &Value) -> String {
    let is_said = |key: &str| key == "name" || (key == "cost" && !matches!(cost(keys), "extra" | "part"));
    let parts: Vec<_> = entries(keys).filter(|(key, _)| !is_said(key)).map(|(key, value)| phrase(key, value)).collect();
    format!("{}. {}", keys["name"].as_str().unwrap_or("Unnamed"), capitalized(&parts.join("; ")))
}

fn phrase(key: &str, value: &Value) -> String {
    let (label, text) = (key.replace('_', " "), words(value));
    match (key, value) {
        (_, Value::Bool(true)) => label,
        ("attack", Value::Number(bonus)) => format!("{:+} to hit", bonus.as_i64().unwrap_or_default()),
        ("range", Value::Array(_)) => format!("range {} ft.", text.replace(", ", "/")),
        ("reach" | "range" | "push" | "pull" | "teleport" | "aura", _) => format!("{label} {text} ft."),
        ("save", Value::Object(save)) => format!("DC {} {} save", words(&save["dc"]), words(&save["ability"])),
        ("area", _) => format!("{text} ft."),
        ("damage", _) => format!("{text} damage"),
        ("on_success" | "on_miss", _) => format!("{text} on a {}", &key[3..]),
        ("recharge", _) if value != 6 => format!("recharge {text}-6"),
        ("uses", _) => format!("{text} use{}", if value == 1 { "" } else { "s" }),
        ("condition" | "name" | "features", _) => text,
        ("use", Value::Array(steps)) => format!("uses {}", steps.iter().map(words).collect::<Vec<_>>().join(", then ")),
        ("rider", _) => format!("also {text}"),
        _ => format!("{label} {text}"),
    }
}

/// Any value in running text. Tables in a list are set apart by brackets.
pub(super) fn words(value: &Value) -> String {
    let item = |item: &Value| match item.as_object() {
        Some(keys) if keys.len() > 1 => format!("({})", words(item)),
        _ => words(item),
    };
    let pair = |(key, value): (&String, &Value)| match value {
        Value::Object(_) if !matches!(key.as_str(), "save" | "area") => format!("{key} ({})", words(value)),
        _ => phrase(key, value),
    };
    match value {
        Value::String(text) => text.clone(),
        Value::Array(list) => list.iter().map(item).collect::<Vec<_>>().join(", "),
        Value::Object(keys) => keys.iter().map(pair).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

fn entries(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_object().into_iter().flatten()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A paragraph whose later lines hang further in.
pub(super) fn wrapped(text: &str, indent: &str) -> String {
    let hanging = format!("{indent}    ");
    let layout = textwrap::Options::new(WIDTH).initial_indent(indent).subsequent_indent(&hanging);
    textwrap::fill(printable(text).trim_end(), layout.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}
