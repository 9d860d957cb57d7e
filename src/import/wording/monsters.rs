//! The built-in monsters that a stat block may name, to summon one or to take its form.

use std::{collections::HashMap, sync::LazyLock};

use super::tokens::{self, Token};
use crate::scenario::library::Shelf;

/// The longest name of a monster.
const MAX_WORDS: usize = 5;

static IDS: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
    let spelled = |id| (singular(&tokens::of(id)), id);
    Shelf::Creatures.ids().into_iter().map(spelled).collect()
});

/// The monster with the longest name that some tokens start with: its length, and its id.
pub fn named(tokens: &[Token]) -> Option<(usize, &'static str)> {
    (1..=tokens.len().min(MAX_WORDS)).rev().find_map(|length| Some((length, *IDS.get(&singular(&tokens[..length]))?)))
}

/// One spelling for "wolf" and "wolves", "harpy" and "harpies", or "dretch" and "dretches".
fn singular(words: &[Token]) -> String {
    fn stem(token: &Token) -> &str {
        ["ve", "ie", "f", "y", "e"].iter().find_map(|ending| token.word.strip_suffix(ending)).unwrap_or(&token.word)
    }
    words.iter().map(stem).collect::<Vec<_>>().join(" ")
}
