use std::{fmt, str::FromStr};

use crate::text::{plain, quoted, serde_as_text, words};

words! {
    /// One of the six abilities.
    pub enum Ability {
        #[serde(alias = "strength")]
        Str,
        #[serde(alias = "dexterity")]
        Dex,
        #[serde(alias = "constitution")]
        Con,
        #[serde(alias = "intelligence")]
        Int,
        #[serde(alias = "wisdom")]
        Wis,
        #[serde(alias = "charisma")]
        Cha,
    }
}

impl Ability {
    /// The name in full.
    pub fn name(self) -> &'static str {
        ["Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"][self as usize]
    }
}

/// The modifier for an ability score.
pub fn ability_modifier(score: i32) -> i32 {
    (score - 10).div_euclid(2)
}

/// The proficiency bonus at a level or a whole challenge rating.
pub fn proficiency_bonus(level: i32) -> i32 {
    2 + (level.max(1) - 1) / 4
}

words! {
    /// A skill.
    pub enum Skill {
        Acrobatics, AnimalHandling, Arcana, Athletics, Deception, History, Insight, Intimidation, Investigation,
        Medicine, Nature, Perception, Performance, Persuasion, Religion, SleightOfHand, Stealth, Survival,
    }
}

impl Skill {
    /// The ability that checks with this skill use.
    pub fn ability(self) -> Ability {
        use Skill::*;
        match self {
            Athletics => Ability::Str,
            Acrobatics | SleightOfHand | Stealth => Ability::Dex,
            Arcana | History | Investigation | Nature | Religion => Ability::Int,
            AnimalHandling | Insight | Medicine | Perception | Survival => Ability::Wis,
            Deception | Intimidation | Performance | Persuasion => Ability::Cha,
        }
    }
}

words! {
    /// Whose death rules apply.
    pub enum Kind { Pc, Npc, Object }
}

words! {
    /// A creature's size.
    pub enum Size { Tiny, Small, Medium, Large, Huge, Gargantuan }
}

impl Size {
    /// The side of its space, in squares.
    pub fn squares(self) -> i32 {
        [1, 1, 1, 2, 3, 4][self as usize]
    }

    /// So many sizes larger, or below 0 smaller, as far as sizes go.
    #[inline]
    pub fn changed_by(self, sizes: i32) -> Self {
        <Self as strum::VariantArray>::VARIANTS[(self as i32 + sizes).clamp(0, Self::Gargantuan as i32) as usize]
    }

    /// The most pounds that it carries without being Encumbered.
    pub fn carrying_capacity(self, strength: i32) -> f64 {
        f64::from(strength) * [7.5, 15.0, 15.0, 30.0, 60.0, 120.0][self as usize]
    }
}

words! {
    /// A creature type.
    pub enum CreatureType {
        Aberration, Beast, Celestial, Construct, Dragon, Elemental, Fey, Fiend, Giant, Humanoid, Monstrosity, Ooze,
        Plant, Undead,
    }
}

impl CreatureType {
    /// Whether creatures of this type have no need of blood, unless they say otherwise.
    pub fn is_bloodless(self) -> bool {
        matches!(self, Self::Construct | Self::Undead | Self::Elemental | Self::Ooze | Self::Plant)
    }
}

/// A challenge rating: 0, 1/8, 1/4, 1/2, or a whole number to 30.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Challenge {
    eighths: u8,
}

impl Challenge {
    /// The rating as a number.
    pub fn value(self) -> f64 {
        f64::from(self.eighths) / 8.0
    }
}

impl FromStr for Challenge {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let eighths = match plain(text).as_str() {
            "1/8" | "⅛" | "0.125" => Some(1),
            "1/4" | "¼" | "0.25" => Some(2),
            "1/2" | "½" | "0.5" => Some(4),
            whole => whole.trim_end_matches(".0").parse::<u8>().ok().filter(|cr| *cr <= 30).map(|cr| cr * 8),
        };
        let unreadable = || format!("{} is not a challenge rating: use 0, 1/8, 1/4, 1/2 or 1 to 30", quoted(text));
        eighths.map(|eighths| Self { eighths }).ok_or_else(unreadable)
    }
}

impl fmt::Display for Challenge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.eighths {
            1..8 => write!(f, "1/{}", 8 / self.eighths),
            _ => write!(f, "{}", self.eighths / 8),
        }
    }
}

serde_as_text!(Challenge, "A challenge rating, such as 5, 0.25 or \"1/4\".");
