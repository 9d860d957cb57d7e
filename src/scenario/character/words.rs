//! Fits a part's text to one character: fills in its `{words}`, and leaves out the entries whose `needs` are not met.

use rustc_hash::FxHashMap;

use super::facts;
use crate::{
    scenario::{
        formula::rename,
        source::{Node, Outcome, Value},
    },
    text::as_slug,
};

/// Text that stands for a name in braces.
#[derive(Clone, Debug, Default)]
pub(super) struct Words {
    /// For a name that is alone in its braces, or a number anywhere in a formula.
    texts: FxHashMap<String, String>,
    /// For a name anywhere in a formula.
    formulas: FxHashMap<String, String>,
}

fn key(name: &str) -> String {
    as_slug(name).replace('-', "_")
}

impl Words {
    pub fn set(&mut self, name: &str, text: impl ToString) {
        self.texts.insert(key(name), text.to_string());
    }

    pub fn set_formula(&mut self, name: &str, formula: impl ToString) {
        self.formulas.insert(key(name), formula.to_string());
    }
}

/// Each set of words hides those after it.
pub(super) struct Fitting<'a> {
    pub words: &'a [&'a Words],
    pub facts: &'a dyn Fn(&str) -> i32,
}

impl Fitting<'_> {
    pub fn text(&self, mut text: &str) -> String {
        let mut filled = String::new();
        while let Some((before, (formula, after))) =
            text.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
        {
            filled += before;
            let word = |name: &str| self.words.iter().find_map(|words| words.texts.get(name));
            let in_a_formula = |name: &str| {
                let formula = self.words.iter().find_map(|words| words.formulas.get(name));
                formula.or_else(|| word(name).filter(|text| text.parse::<i32>().is_ok())).map(String::as_str)
            };
            match word(formula.trim()) {
                Some(word) => filled += word,
                None => filled.extend(["{", &rename(formula, in_a_formula), "}"]),
            }
            text = after;
        }
        filled + text
    }

    pub fn apply(&self, node: &mut Node) -> Outcome<()> {
        match &mut node.value {
            Value::Text(text) if text.contains('{') => *text = self.text(text),
            Value::List(items) => {
                for mut item in std::mem::take(items) {
                    if self.is_wanted(&mut item)? {
                        self.apply(&mut item)?;
                        items.push(item);
                    }
                }
            }
            Value::Table(table) => {
                table.entries_mut().try_for_each(|entry| self.apply(&mut entry.node))?;
                if table.keys().any(|key| key.contains('{')) {
                    for (_, entry) in std::mem::take(table).into_entries() {
                        table.set(&self.text(&entry.key), entry.node);
                    }
                }
            }
            Value::Changed(change) => change.old.iter_mut().try_for_each(|old| self.apply(old))?,
            _ => {}
        }
        Ok(())
    }

    fn is_wanted(&self, entry: &mut Node) -> Outcome<bool> {
        let Value::Table(table) = &mut entry.value else { return Ok(true) };
        let needs: Vec<String> = table.remove("needs").map(Node::read_into).transpose()?.unwrap_or_default();
        Ok(needs.iter().all(|clause| facts::holds(clause, self.facts)))
    }
}
