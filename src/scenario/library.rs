//! The built-in monsters, classes, spells and conditions: one embedded file each, parsed only when named.

use super::{Error, Scenario, source::Embedded, spec::CreatureSpec};
use crate::text::words;

words! {
    /// A kind of definition.
    pub enum Shelf { Creatures, Classes, Spells, Conditions }
}

impl Shelf {
    /// The key under which a file defines these.
    pub fn key(self) -> &'static str {
        ["creature", "class", "spell", "condition"][self as usize]
    }

    fn folder(self) -> &'static str {
        ["monsters", "classes", "spells", "conditions"][self as usize]
    }

    /// The built-in ids, in alphabetical order.
    pub fn ids(self) -> Vec<&'static str> {
        Embedded::in_folder(self.folder()).iter().map(|file| file.id).collect()
    }

    /// The TOML that defines a built-in.
    pub fn text(self, id: &str) -> Option<&'static str> {
        self.file(id).map(Embedded::text)
    }

    pub(super) fn file(self, id: &str) -> Option<&'static Embedded> {
        Embedded::find(self.folder(), id)
    }
}

/// A built-in monster or hero, with its spells and formulas worked out.
pub fn creature(id: &str) -> Result<CreatureSpec, Error> {
    Scenario::standalone("", "")?.creature(id)
}
