//! The built-in monsters, spells, conditions and parts of characters: one embedded file each, parsed only when named.

use super::{Error, Scenario, catalog::Catalog, character, source::Embedded, spec::CreatureSpec};
use crate::text::words;

/// The most of one item that a build may have.
pub(crate) const MAX_COUNT: i32 = 1_000;

words! {
    /// A kind of definition.
    pub enum Shelf { Creatures, Classes, Spells, Conditions, Subclasses, Species, Feats, Items, Masteries }
}

impl Shelf {
    /// The key under which a file defines these.
    pub fn key(self) -> &'static str {
        ["creature", "class", "spell", "condition", "subclass", "species", "feat", "item", "mastery"][self as usize]
    }

    fn folders(self) -> &'static [&'static str] {
        match self {
            Self::Creatures => &["monsters"],
            Self::Classes => &["classes"],
            Self::Spells => &["spells"],
            Self::Conditions => &["conditions"],
            Self::Subclasses => &["subclasses"],
            Self::Species => &["species"],
            Self::Feats => &["feats", "class-options", "invocations", "metamagic"],
            Self::Items => &["weapons", "armor", "supplies", "potions", "magic-items"],
            Self::Masteries => &["masteries"],
        }
    }

    /// Whether these are what characters are built from.
    pub fn holds_parts(self) -> bool {
        !matches!(self, Self::Creatures | Self::Spells | Self::Conditions)
    }

    /// The ids of the house pack, which is original and uses the house rules, in alphabetical order.
    pub fn house_ids(self) -> Vec<&'static str> {
        Embedded::in_folder(&self.house_folder()).iter().map(|file| file.id).collect()
    }

    fn house_folder(self) -> String {
        format!("house-{}", self.folders()[0])
    }

    /// The built-in ids outside the house pack, in alphabetical order.
    pub fn ids(self) -> Vec<&'static str> {
        let mut ids: Vec<_> =
            self.folders().iter().flat_map(|folder| Embedded::in_folder(folder)).map(|file| file.id).collect();
        ids.sort_unstable();
        ids
    }

    /// The TOML that defines a built-in.
    pub fn text(self, id: &str) -> Option<&'static str> {
        self.file(id).map(Embedded::text)
    }

    pub(super) fn file(self, id: &str) -> Option<&'static Embedded> {
        // Summoned creatures and forms that are no monsters of their own can be named, but are in no list.
        let companion = || Embedded::find("companions", id).filter(|_| self == Self::Creatures);
        self.folders()
            .iter()
            .find_map(|folder| Embedded::find(folder, id))
            .or_else(|| Embedded::find(&self.house_folder(), id))
            .or_else(companion)
    }
}

/// A built-in monster or hero, with its spells and formulas worked out.
pub fn creature(id: &str) -> Result<CreatureSpec, Error> {
    Scenario::standalone("", "")?.creature(id)
}

/// A subclass, species, feat or item as a build would write it, from its name in a book: `Potion of Greater Healing`
/// is `potion-of-healing (greater)`.
pub(crate) fn recognize(shelf: Shelf, name: &str) -> Option<String> {
    character::recognize(&mut Catalog::default(), shelf, name)
}

/// Whether a spell is one of the SRD's, built in or not.
pub(crate) fn is_an_srd_spell(id: &str) -> bool {
    character::is_on_a_list(&mut Catalog::default(), id)
}
