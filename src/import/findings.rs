//! What was not simply copied from a stat block.

use indexmap::IndexSet;

use super::Note;

/// Words that may matter in a fight and are not simulated.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Missing {
    /// The trait, action or line that they belong to.
    pub entry: String,
    pub text: String,
    /// They work against the creature.
    pub hinders: bool,
    /// They are likely to change how a fight goes.
    pub matters: bool,
}

#[derive(Clone, Default)]
pub struct Findings {
    assumed: IndexSet<String>,
    missing: IndexSet<Missing>,
    left_out: IndexSet<String>,
    /// Entries for which an assumed choice is likely to change how a fight goes.
    doubtful: IndexSet<String>,
}

impl Findings {
    pub fn assume(&mut self, choice: impl Into<String>) {
        self.assumed.insert(choice.into());
    }

    pub fn doubt(&mut self, entry: &str) {
        self.doubtful.insert(entry.to_owned());
    }

    pub fn leave_out(&mut self, entry: &str) {
        self.left_out.insert(entry.to_owned());
    }

    pub fn miss(&mut self, missing: Missing) {
        self.missing.insert(missing);
    }

    /// Lists part of a line at the head of the stat block.
    pub fn not_understood(&mut self, line: &str, text: &str, hinders: bool) {
        self.miss(Missing { entry: line.into(), text: text.into(), hinders, matters: true });
    }

    pub fn is_complete(&self) -> bool {
        self.missing.is_empty()
    }

    /// Whether something that is missing is a part of these words, or they of it.
    pub fn is_missing_any_of(&self, words: &str) -> bool {
        self.missing.iter().any(|missing| missing.text.contains(words) || words.contains(&missing.text))
    }

    pub fn says_something(&self) -> bool {
        !(self.assumed.is_empty() && self.missing.is_empty() && self.left_out.is_empty())
    }

    pub fn absorb(&mut self, other: Self) {
        self.assumed.extend(other.assumed);
        self.missing.extend(other.missing);
        self.left_out.extend(other.left_out);
        self.doubtful.extend(other.doubtful);
    }

    /// The entries of which something that fits is missing.
    pub fn entries(&self, fits: impl Fn(&Missing) -> bool) -> Vec<String> {
        let entries = self.missing.iter().filter(|missing| fits(missing)).map(|missing| missing.entry.clone());
        IndexSet::<String>::from_iter(entries).into_iter().collect()
    }

    pub fn into_notes(self) -> Vec<Note> {
        let mut to_check = IndexSet::<String>::from_iter(self.entries(|missing| missing.matters));
        to_check.extend(self.doubtful);
        let verdict =
            (!self.missing.is_empty() || !to_check.is_empty()).then(|| Note::Verdict(Vec::from_iter(to_check)));
        let missing = self.missing.into_iter().map(|Missing { entry, text, .. }| Note::NotUnderstood { entry, text });
        let left_out = (!self.left_out.is_empty()).then(|| Note::LeftOut(Vec::from_iter(self.left_out)));
        self.assumed.into_iter().map(Note::Assumed).chain(missing).chain(left_out).chain(verdict).collect()
    }
}
