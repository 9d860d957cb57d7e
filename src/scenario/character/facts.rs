//! The small grammar of `needs`, `requires`, `pick` and a weapon feature's `for`: `not armor`, `str 13 or dex 13`.

use rustc_hash::FxHashMap;

use crate::text::slug;

/// Names, each with a number. A name that is not here is 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Facts(FxHashMap<String, i32>);

/// One side of an `or`.
pub(super) struct Term {
    pub name: String,
    least: i32,
    is_denied: bool,
}

impl Facts {
    pub fn set(&mut self, name: &str, number: i32) {
        self.0.insert(slug(name), number);
    }

    pub fn number(&self, name: &str) -> i32 {
        self.0.get(name).copied().unwrap_or(0)
    }
}

pub(super) fn holds(clause: &str, number: impl Fn(&str) -> i32) -> bool {
    terms(clause).iter().any(|term| (number(&term.name) >= term.least) != term.is_denied)
}

pub(super) fn terms(clause: &str) -> Vec<Term> {
    let term = |text: &str| {
        let denied = text.trim().strip_prefix("not ");
        let text = denied.unwrap_or(text).trim();
        let counted = text.rsplit_once(' ').and_then(|(name, least)| Some((name, least.parse().ok()?)));
        let (name, least) = counted.unwrap_or((text, 1));
        Term { name: slug(name), least, is_denied: denied.is_some() }
    };
    clause.to_lowercase().split(" or ").map(term).collect()
}
