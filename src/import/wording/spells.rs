//! The spells that a stat block may name: those that are built in, and those that have no part in a fight.

use std::{
    collections::HashMap,
    sync::{LazyLock, OnceLock},
};

use serde_json::Value;

use crate::scenario::library::Shelf;

/// The longest name of a spell.
pub const MAX_WORDS: usize = 6;

/// Ids by their letters, since books disagree about "fire bolt" and "firebolt".
static IDS: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
    let ids = include_str!("rules/idle-spells.txt").lines().chain(Shelf::Spells.ids());
    ids.map(|id| (id.replace('-', ""), id)).collect()
});

static BUILT_IN: LazyLock<HashMap<&str, OnceLock<Value>>> =
    LazyLock::new(|| Shelf::Spells.ids().into_iter().map(|id| (id, OnceLock::new())).collect());

/// The id of the built-in or idle spell that has this slug.
pub fn known(slug: &str) -> Option<&'static str> {
    IDS.get(&slug.replace('-', "")).copied()
}

/// The keys of a built-in spell.
pub fn built_in(id: &str) -> Option<&'static Value> {
    let (cell, text) = (BUILT_IN.get(id)?, Shelf::Spells.text(id)?);
    Some(cell.get_or_init(|| toml::from_str::<Value>(text).expect("the library is valid TOML")["spell"][id].take()))
}

/// Whether a spell has no part in a fight.
pub fn is_idle_spell(slug: &str) -> bool {
    known(slug).is_some_and(|id| !BUILT_IN.contains_key(id))
}
