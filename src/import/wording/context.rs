//! What an entry's wording may refer to.

use std::cell::Cell;

use serde_json::Value;

use super::{casting::Casting, passage::Passage, repertoire::Repertoire, tokens};
use crate::{
    import::{
        block::{Line, StatBlock},
        table,
    },
    rules::Size,
    text::{Word, slug},
};

pub struct Context<'a> {
    pub block: &'a StatBlock,
    pub passage: &'a Passage,
    pub repertoire: &'a Repertoire,
    /// The actions read so far, and whether anything has asked for them.
    pub actions: &'a [Value],
    pub has_asked: Cell<bool>,
    pub casting: &'a Casting,
    /// The creature's longest reach, within which is anything that it holds.
    pub reach: u32,
    /// The DC to escape its grapple, if it has one.
    pub escape_dc: Option<u32>,
}

impl<'a> Context<'a> {
    pub fn actions(&self) -> &'a [Value] {
        self.has_asked.set(true);
        self.actions
    }

    /// The first of the creature's sizes.
    pub fn size(&self) -> Size {
        let words = tokens::split(&self.block.lines[Line::SizeAndType]);
        words.iter().find_map(|token| Size::from_word(&token.word)).unwrap_or(Size::Medium)
    }

    /// The side of the creature's own space, in feet.
    pub fn width(&self) -> u64 {
        self.size().squares() as u64 * 5
    }

    /// The action that has this key and this slug.
    pub fn action_with(&self, key: &str, name: &str) -> Option<&'a Value> {
        self.actions().iter().find(|action| slug(name_of(action)) == name && table::has_any(action, &[key]))
    }
}

/// An action that casts a spell is named after it, unless it has a name of its own.
pub fn name_of(action: &Value) -> &str {
    action["name"].as_str().or(action["cast"].as_str()).unwrap_or_default()
}
