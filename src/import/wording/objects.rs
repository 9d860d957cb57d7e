//! Areas that harm only creatures, as those of the built-in monsters do.

use serde_json::{Value, json};

use super::{Reading, passage::Passage, tokens::Token};
use crate::import::table::{self, has_any};

/// Keeps an entry's damaging areas off objects, unless its text strikes them too.
pub fn spare(reading: &mut Reading, passage: &Passage) {
    if passage.sentences.iter().any(|sentence| strikes_objects(sentence)) {
        return;
    }
    let actions = reading.keys.get_mut("action").and_then(Value::as_array_mut).into_iter().flatten();
    for action in actions.filter(|action| would_harm_objects(action)) {
        _ = table::merge(action, json!({ "when": "not target object" }));
    }
}

/// "Each creature and object must save" does; "the fire ignites objects" does not.
fn strikes_objects(sentence: &[Token]) -> bool {
    let has = |words: &[&str]| sentence.iter().any(|token| words.contains(&token.word.as_str()));
    has(&["object", "structure", "everything", "anything"]) && has(&["dc", "save", "damage"])
}

/// Objects are immune to poison and psychic damage, and a built-in spell has its own rule.
fn would_harm_objects(action: &Value) -> bool {
    let harms = |part: &str| !part.ends_with("poison") && !part.ends_with("psychic");
    has_any(action, &["area"])
        && !has_any(action, &["cast"])
        && action["damage"].as_str().is_some_and(|damage| damage.split(" + ").any(harms))
}
