use indexmap::IndexMap;

use crate::{
    scenario::source::{Origin, Outcome},
    text::{printable, slug, unknown},
};

/// Gives names small numbers, and remembers those that have been asked for but not yet defined.
pub(super) struct Names {
    what: &'static str,
    /// Each name, with where it was first asked for, while nothing defines it.
    entries: IndexMap<String, Option<Origin>>,
}

impl Names {
    pub fn new(what: &'static str, known: impl IntoIterator<Item = &'static str>) -> Self {
        Self { what, entries: known.into_iter().map(|name| (name.to_owned(), None)).collect() }
    }

    pub fn define(&mut self, name: &str) -> u32 {
        self.entries.insert_full(slug(name), None).0 as u32
    }

    pub fn refer(&mut self, name: &str, origin: Origin) -> u32 {
        let entry = self.entries.entry(slug(name));
        let index = entry.index();
        entry.or_insert(Some(origin));
        index as u32
    }

    /// The name with this number, if it has only been asked for.
    pub fn undefined(&self, number: u32) -> Option<&str> {
        self.entries.get_index(number as usize).and_then(|(name, asked)| asked.map(|_| name.as_str()))
    }

    pub fn all_undefined(&self) -> impl Iterator<Item = &str> {
        (0..self.entries.len() as u32).filter_map(|number| self.undefined(number))
    }

    pub fn forget_undefined(&mut self) {
        self.entries.retain(|_, asked| asked.is_none());
    }

    /// Fails on the first name that nothing defines, here or `elsewhere`. It may be a slip for one of `keywords`.
    pub fn check(&self, elsewhere: impl Fn(&str) -> bool, keywords: &[&str]) -> Outcome<()> {
        let defined = self.entries.iter().filter(|(_, asked)| asked.is_none()).map(|(name, _)| name.as_str());
        let mut undefined = self.entries.iter().filter_map(|(name, asked)| Some((name, (*asked)?)));
        match undefined.find(|(name, _)| !elsewhere(name)) {
            Some((name, origin)) => {
                Err(origin.problem(unknown(self.what, name, defined.chain(keywords.iter().copied()))))
            }
            None => Ok(()),
        }
    }

    pub fn into_list(self) -> Vec<String> {
        self.entries.keys().map(|name| printable(name)).collect()
    }
}
