//! The grammar of stat blocks. Its rules are data, in `../rules/`; `docs/import.md` explains how they are written.

mod chart;
mod openers;
mod pattern;
mod slots;

use std::{collections::HashMap, sync::LazyLock};

pub use chart::Chart;
use openers::{Index, Openers};
use pattern::{Names, Step};
use serde_json::{Map, Value, json};
use slots::Slot;

use super::lexicon::WordId;

const FILES: &[&str] = &[
    include_str!("../rules/basics.toml"),
    include_str!("../rules/targets.toml"),
    include_str!("../rules/openings.toml"),
    include_str!("../rules/saves.toml"),
    include_str!("../rules/spared.toml"),
    include_str!("../rules/triggers.toml"),
    include_str!("../rules/limits.toml"),
    include_str!("../rules/results.toml"),
    include_str!("../rules/reactions.toml"),
    include_str!("../rules/effects.toml"),
    include_str!("../rules/endings.toml"),
    include_str!("../rules/holds.toml"),
    include_str!("../rules/zones.toml"),
    include_str!("../rules/summons.toml"),
    include_str!("../rules/traits.toml"),
    include_str!("../rules/routines.toml"),
    include_str!("../rules/asides.toml"),
    include_str!("../rules/unread.toml"),
    include_str!("../rules/description.toml"),
];

static GRAMMAR: LazyLock<Grammar> = LazyLock::new(Grammar::load);

struct Grammar {
    names: Names,
    /// In the order of `names.rules`.
    rules: Vec<Rule>,
    /// In the same order.
    indexes: Vec<Index>,
}

enum Rule {
    Slot(Slot, Openers),
    Phrases(Vec<Phrase>),
}

/// One way of saying something, and what it means.
struct Phrase {
    steps: Vec<Step>,
    /// The `<parts>` that the steps capture.
    parts: Vec<Part>,
    meaning: Value,
}

struct Part {
    /// With its angle brackets.
    name: String,
    /// The meaning does not say where it goes, so its keys join the meaning's.
    joins: bool,
}

impl Grammar {
    fn load() -> Self {
        let mut names = Names::default();
        let mut rules: HashMap<usize, Rule> = HashMap::new();
        for &(name, slot) in slots::ALL {
            rules.insert(names.rule(name), Rule::Slot(slot, slots::openers(name, &mut names)));
        }
        for file in FILES {
            let file: Map<String, Value> = toml::from_str(file).expect("the grammar is valid TOML");
            for (name, written) in file {
                let phrases: Vec<(String, Value)> = match written {
                    Value::Object(phrases) => phrases.into_iter().collect(),
                    Value::Array(list) => {
                        list.iter().filter_map(Value::as_str).map(|it| (it.into(), json!({}))).collect()
                    }
                    other => vec![(other.as_str().expect("a rule is phrases").into(), json!({}))],
                };
                let rule = rules.entry(names.rule(&name)).or_insert(Rule::Phrases(Vec::new()));
                let Rule::Phrases(known) = rule else { panic!("`{name}` is a slot") };
                known.extend(phrases.into_iter().map(|(pattern, meaning)| Phrase::new(&pattern, meaning, &mut names)));
            }
        }
        let defined = |(id, name)| rules.remove(&id).unwrap_or_else(|| panic!("the grammar lacks `{name}`"));
        let rules: Vec<Rule> = names.rules.iter().enumerate().map(defined).collect();
        Self { indexes: Index::of(&rules, names.words.len()), rules, names }
    }
}

impl Phrase {
    fn new(pattern: &str, meaning: Value, names: &mut Names) -> Self {
        let (steps, parts) = pattern::compile(pattern, names);
        let template = meaning.to_string();
        let part = |name: String| Part { joins: !template.contains(&name) && !name.ends_with("0>"), name };
        Self { steps, parts: parts.into_iter().map(part).collect(), meaning }
    }
}

pub fn word_id(word: &str) -> Option<WordId> {
    GRAMMAR.names.words.get_index_of(word).map(|id| id as WordId)
}
