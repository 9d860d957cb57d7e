//! The neutral stat block that every format is turned into: printed lines and named paragraphs, all still text.

use enum_map::{Enum, EnumMap};

use crate::rules::Ability;

/// A stat block in no particular format.
#[derive(Debug, Default)]
pub struct StatBlock {
    pub name: String,
    /// Empty where the block has no such line.
    pub lines: EnumMap<Line, String>,
    pub scores: EnumMap<Ability, Option<i32>>,
    pub entries: Vec<Entry>,
    /// Choices that the adapter had to make.
    pub assumed: Vec<String>,
}

/// A line at the head of a stat block, worded as a book prints it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum Line {
    SizeAndType,
    ArmorClass,
    Initiative,
    HitPoints,
    Speed,
    Saves,
    Skills,
    Vulnerabilities,
    Resistances,
    Immunities,
    ConditionImmunities,
    Senses,
    Challenge,
    /// The sentences that open the legendary actions.
    LegendaryUses,
    /// Languages, gear and the like.
    Unused,
}

/// Where an entry stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Traits,
    Actions,
    BonusActions,
    Reactions,
    Legendary,
    /// Lair, mythic and other actions that a fight has no place for.
    OtherActions,
    /// Text under any other heading.
    Lore,
}

/// A trait or action.
#[derive(Clone, Debug)]
pub struct Entry {
    pub section: Section,
    /// The name with its limits, such as `Spit (Recharge 6)`.
    pub title: String,
    pub text: String,
}

impl StatBlock {
    /// Adds to a line, which a format may give in several pieces.
    pub fn extend(&mut self, line: Line, separator: &str, text: &str) {
        if !self.lines[line].is_empty() && !text.is_empty() {
            self.lines[line] += separator;
        }
        self.lines[line] += text;
    }

    pub fn add(&mut self, section: Section, title: &str, text: &str) {
        let title = title.trim().trim_end_matches(['.', ':']).to_owned();
        self.entries.push(Entry { section, title, text: text.trim().to_owned() });
    }
}
