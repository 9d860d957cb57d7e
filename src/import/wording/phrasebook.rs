//! The phrases that are understood, and what each means. They are data, in `phrases/`.

use std::{collections::HashMap, sync::LazyLock};

use regex_lite::{Captures, Regex};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Context, vocabulary};
use crate::import::table;

static CLAUSES: LazyLock<Vec<Phrase>> = LazyLock::new(|| {
    let files = [
        include_str!("phrases/openings.toml"),
        include_str!("phrases/outcomes.toml"),
        include_str!("phrases/effects.toml"),
        include_str!("phrases/traits.toml"),
    ];
    files.into_iter().flat_map(phrases).collect()
});
static QUALIFIERS: LazyLock<Vec<Phrase>> = LazyLock::new(|| phrases(include_str!("phrases/qualifiers.toml")));

struct Phrase {
    pattern: Regex,
    meaning: Value,
}

/// What a clause does to the action being drafted, in the order of these fields.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Meaning {
    /// It can only begin a clause: after a result, the same words would qualify that result.
    pub opens: bool,
    /// Keys of the creature; only a trait has them.
    pub creature: Value,
    /// Modifiers that the creature always has; only a trait has them.
    pub modifiers: Value,
    /// Whom the action reaches.
    pub who: Value,
    /// Keys of the action.
    pub action: Value,
    /// The action is one of these, at its user's choice.
    pub options: Vec<Value>,
    /// A saving throw that what follows depends on.
    pub save: Value,
    /// What follows belongs to the last saving throw.
    pub at_save: bool,
    /// Keys of the part at hand: the action or its latest rider.
    pub does: Value,
    /// Keys that follow the damage of the part at hand.
    pub wound: Value,
    /// Damage on top of the part's own, and of any that replaces it.
    pub plus: Value,
    /// The rest of the sentence goes in a rider with these keys.
    pub rider: Value,
    /// The rest of the sentence goes in a rider for when the last rider's guard does not hold.
    pub otherwise: bool,
    /// The sentences after it go in the part at hand too.
    pub stay: bool,
    /// What follows replaces the last effect when its repeated save fails.
    pub worsens: bool,
    /// The rest of the sentence adds to the effect of this name.
    pub during: Option<String>,
    /// Conditions that the target gains.
    pub inflict: Vec<String>,
    /// An effect that is no condition.
    pub effect: Value,
    /// Modifiers that the target gains.
    pub modifier: Value,
    /// The next ending is for all the effects so far.
    pub every_effect: bool,
    /// How the latest effects end.
    pub lasts: Value,
    /// The same, for effects that the sentence has yet to name.
    pub will_last: Value,
    /// A choice to tell the user about.
    pub assume: Option<String>,
    /// What has been read so far stands, even if the rest of the sentence is not understood.
    pub firm: bool,
}

fn phrases(file: &str) -> Vec<Phrase> {
    let table: serde_json::Map<String, Value> = toml::from_str(file).expect("the phrasebook is valid TOML");
    let compile = |(wording, meaning): (String, Value)| {
        let slots = |found: &Captures| format!("(?P<{}{}>{})", &found[1], &found[2], vocabulary::pattern(&found[1]));
        let wording = regex!(r"<([a-z]+)(\d?)>").replace_all(&wording, slots);
        Phrase {
            pattern: Regex::new(&format!("^(?:{wording})(?P<_next>$|[ ,;:()])")).expect("a valid phrase"),
            meaning,
        }
    };
    table.into_iter().map(compile).collect()
}

/// The meanings that the start of `text` can have, longest first, each with the text after it.
pub fn clauses<'a>(text: &'a str, context: &Context) -> impl Iterator<Item = (Meaning, &'a str)> {
    let meaning = |(keys, rest)| (serde_json::from_value(keys).expect("a phrase has the keys of a `Meaning`"), rest);
    matches(&CLAUSES, text, context).into_iter().map(meaning)
}

/// The action keys for a description of targets or circumstances, if all of it is understood.
pub fn qualifiers(mut text: &str, context: &Context) -> Option<Value> {
    let mut keys = json!({});
    while !text.is_empty() {
        let (more, rest) = matches(&QUALIFIERS, text, context).into_iter().next()?;
        table::merge(&mut keys, more)?;
        text = rest;
    }
    Some(keys)
}

fn matches<'a>(book: &[Phrase], text: &'a str, context: &Context) -> Vec<(Value, &'a str)> {
    let read = |phrase: &Phrase| {
        let found = phrase.pattern.captures(text)?;
        let mut slots = HashMap::from([("uses", context.passage.keys["uses"].clone())]);
        for name in phrase.pattern.capture_names().flatten().filter(|name| *name != "_next") {
            let slot = name.trim_end_matches(char::is_numeric);
            let words = found.name(name).map(|words| vocabulary::meaning(slot, words.as_str().trim(), context));
            slots.insert(name, words.unwrap_or(Some(Value::Null))?);
        }
        let end = found.name("_next")?.start();
        (end > 0).then(|| (fill(&phrase.meaning, &slots), text[end..].trim_start()))
    };
    let mut found: Vec<_> = book.iter().filter_map(read).collect();
    found.sort_by_key(|(_, rest)| rest.len());
    found
}

/// Puts the slots' values into a meaning. A key whose slot was not filled is left out.
fn fill(template: &Value, slots: &HashMap<&str, Value>) -> Value {
    match template {
        Value::String(text) => {
            let mut filled = text.clone();
            for found in regex!(r"<([a-z]+\d?)>").captures_iter(text) {
                match &slots[&found[1]] {
                    value if found[0] == *text || value.is_null() => return value.clone(),
                    Value::String(words) => filled = filled.replace(&found[0], words),
                    number => filled = filled.replace(&found[0], &number.to_string()),
                }
            }
            filled.into()
        }
        Value::Array(items) => items.iter().map(|item| fill(item, slots)).collect(),
        Value::Object(keys) => keys
            .iter()
            .map(|(key, value)| (key.clone(), fill(value, slots)))
            .filter(|(_, value)| !value.is_null())
            .collect(),
        other => other.clone(),
    }
}
