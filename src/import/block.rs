//! The neutral stat block that every format is turned into: printed lines and named paragraphs, all still text.

use enum_map::{Enum, EnumMap};

use crate::rules::{Ability, Challenge, ability_modifier, proficiency_bonus};

/// Far past any real stat block.
pub const MAX_ENTRIES: usize = 100;
pub const MAX_ENTRY_BYTES: usize = 10_000;

/// A stat block in no particular format.
#[derive(Clone, Debug, Default)]
pub struct StatBlock {
    pub name: String,
    /// The built-in creature that has whatever this block does not give.
    pub base: Option<String>,
    /// The sections that stand in place of the built-in's, and do not add to them.
    pub replaced: Vec<Section>,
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
    /// Damage reduction, as in `fire 3`.
    Reductions,
    Senses,
    Challenge,
    /// The sentences that open the legendary actions.
    LegendaryUses,
    /// What it carries, such as `Javelins (6)`.
    Gear,
    /// Languages, habitat and the like.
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
    Lair,
    /// Mythic actions, and anything else that is known to matter and is not read.
    OtherActions,
    /// Text under any other heading.
    Lore,
}

impl Section {
    /// Whether its creature picks the moment for an entry here.
    pub fn is_chosen(self) -> bool {
        matches!(self, Self::Actions | Self::BonusActions | Self::Legendary | Self::Lair)
    }
}

/// A trait or action.
#[derive(Clone, Debug)]
pub struct Entry {
    pub section: Section,
    /// The name with its limits, such as `Spit (Recharge 6)`.
    pub title: String,
    pub text: String,
    /// The title of the entry that it is one option of.
    pub parent: Option<String>,
}

impl StatBlock {
    pub fn modifier(&self, ability: Ability) -> i64 {
        ability_modifier(self.scores[ability].unwrap_or(10).clamp(0, 100)).into()
    }

    /// The Proficiency Bonus for its challenge rating.
    pub fn proficiency(&self) -> i64 {
        let level = self.lines[Line::Challenge].parse::<Challenge>().map_or(1, |cr| cr.value() as i32);
        proficiency_bonus(level.max(1)).into()
    }

    /// Adds to a line, which a format may give in several pieces.
    pub fn extend(&mut self, line: Line, separator: &str, text: &str) {
        if !self.lines[line].is_empty() && !text.is_empty() {
            self.lines[line] += separator;
        }
        self.lines[line] += text;
    }

    pub fn add(&mut self, section: Section, title: &str, text: &str) {
        let title = title.trim().trim_end_matches(['.', ':']).to_owned();
        self.entries.push(Entry { section, title, text: text.trim().to_owned(), parent: None });
    }
}
