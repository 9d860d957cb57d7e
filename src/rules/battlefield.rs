//! Cover, light and the ways of getting about.

use crate::text::words;

words! {
    /// How much of a creature is behind something. With all of it behind, it cannot be targeted.
    pub enum Cover { Half, ThreeQuarters }
}

impl Cover {
    /// What it adds to Armor Class and to Dexterity saves.
    pub fn bonus(self) -> i32 {
        match self {
            Self::Half => 2,
            Self::ThreeQuarters => 5,
        }
    }
}

words! {
    /// How well lit a place is.
    pub enum Light { Dark, Dim, Bright }
}

words! {
    /// What fog, smoke or leaves do to a place.
    pub enum Obscured {
        /// Disadvantage on a Search for whoever is there.
        #[serde(alias = "light")]
        Lightly,
        /// Nobody sees into it or through it.
        #[serde(alias = "heavy")]
        Heavily,
    }
}

words! {
    /// A way of moving, each of which may have a Speed of its own.
    pub enum Gait { Walk, Fly, Swim, Climb, Burrow }
}

/// The ranges of a creature's senses, and of the Bright Light that it sheds, in squares. It lacks those that are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the senses name themselves")]
pub struct Senses {
    pub blindsight: u8,
    pub truesight: u8,
    pub darkvision: u8,
    pub tremorsense: u8,
    pub light: u8,
}

impl Senses {
    /// The longer of each.
    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self {
            blindsight: self.blindsight.max(other.blindsight),
            truesight: self.truesight.max(other.truesight),
            darkvision: self.darkvision.max(other.darkvision),
            tremorsense: self.tremorsense.max(other.tremorsense),
            light: self.light.max(other.light),
        }
    }
}

/// The d6s of damage for a fall.
pub fn falling_dice(feet: i32) -> u16 {
    (feet / 10).clamp(0, 20) as u16
}
