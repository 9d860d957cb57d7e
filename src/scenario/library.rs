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

    /// The ids of the house pack, which is original and uses the house rules, in alphabetical order.
    pub fn house_ids(self) -> Vec<&'static str> {
        Embedded::in_folder(&self.house_folder()).iter().map(|file| file.id).collect()
    }

    fn house_folder(self) -> String {
        format!("house-{}", self.folder())
    }

    /// The built-in ids outside the house pack, in alphabetical order.
    pub fn ids(self) -> Vec<&'static str> {
        Embedded::in_folder(self.folder()).iter().map(|file| file.id).collect()
    }

    /// The TOML that defines a built-in.
    pub fn text(self, id: &str) -> Option<&'static str> {
        self.file(id).map(Embedded::text)
    }

    pub(super) fn file(self, id: &str) -> Option<&'static Embedded> {
        // Summoned creatures and forms that are no monsters of their own can be named, but are in no list.
        let companion = || Embedded::find("companions", id).filter(|_| self == Self::Creatures);
        Embedded::find(self.folder(), id).or_else(|| Embedded::find(&self.house_folder(), id)).or_else(companion)
    }
}

/// A built-in monster or hero, with its spells and formulas worked out.
pub fn creature(id: &str) -> Result<CreatureSpec, Error> {
    Scenario::standalone("", "")?.creature(id)
}
