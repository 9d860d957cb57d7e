use std::{
    fmt,
    ops::{BitOr, BitOrAssign},
    str::FromStr,
    sync::LazyLock,
};

use strum::VariantArray;

use super::{Ability, Condition, Skill};
use crate::text::{serde_as_text, slug, unknown};

/// Advantage, Disadvantage or neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Edge {
    /// One die.
    Normal,
    /// The higher of two dice.
    Advantage,
    /// The lower of two dice.
    Disadvantage,
}

impl Edge {
    /// Any Advantage cancels any Disadvantage.
    #[inline]
    pub fn of(advantage: bool, disadvantage: bool) -> Self {
        match (advantage, disadvantage) {
            (true, false) => Self::Advantage,
            (false, true) => Self::Disadvantage,
            _ => Self::Normal,
        }
    }

    /// The chance that the kept die succeeds, given the chance that one die does.
    pub fn chance(self, single: f32) -> f32 {
        match self {
            Self::Normal => single,
            Self::Advantage => single * (2.0 - single),
            Self::Disadvantage => single * single,
        }
    }
}

/// The chance that a d20 and a bonus come to a DC.
#[inline]
pub fn chance_to_reach(bonus: i32, dc: i32) -> f32 {
    (21 + bonus - dc).clamp(0, 20) as f32 / 20.0
}

/// The same for an attack roll, which a 1 always misses and a 20 always hits.
#[inline]
pub fn chance_to_hit(bonus: i32, ac: i32) -> f32 {
    chance_to_reach(bonus, ac).clamp(0.05, 0.95)
}

/// Kinds of D20 Test. A roll belongs to several kinds, and a modifier applies if it names any of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tests(u64);

impl Tests {
    /// No test.
    pub const NONE: Self = Self(0);
    /// Every kind there is.
    pub const EVERY: Self = Self(u64::MAX);
    /// Attack rolls with any ability.
    pub const ATTACKS: Self = Self(0o77);
    /// Ability checks, initiative among them.
    pub const CHECKS: Self = Self(0o77 << 6);
    /// Saving throws, death saves among them.
    pub const SAVES: Self = Self(0o77 << 12 | Self::DEATH_SAVE.0);
    /// Death saves.
    pub const DEATH_SAVE: Self = Self(1 << 18);
    /// Initiative.
    pub const INITIATIVE: Self = Self(1 << 19);
    /// Saves to keep Concentration.
    pub const CONCENTRATION: Self = Self(1 << 20);
    /// Saves against spells and other magic.
    pub const MAGIC_SAVE: Self = Self(1 << 21);
    /// Attack rolls that others make against the creature.
    pub const ATTACKED: Self = Self(1 << 22);

    /// Not a D20 Test: the damage of a hit, so that one set can name every roll that a modifier changes.
    pub const DAMAGE: Self = Self(1 << 63);

    /// Not a D20 Test: whether a condition takes hold.
    pub const IMMUNITY: Self = Self(1 << 62);
    /// Rolls that are never made against another's action.
    pub const UNOPPOSED: Self =
        Self(Self::CHECKS.0 | 0o37 << 56 | Self::INITIATIVE.0 | Self::DEATH_SAVE.0 | Self::CONCENTRATION.0);

    /// Those that are not among `other`.
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Attack rolls with one ability.
    pub const fn attack(ability: Ability) -> Self {
        Self(1 << ability as u64)
    }

    /// Checks with one ability.
    pub const fn check(ability: Ability) -> Self {
        Self(1 << (6 + ability as u64))
    }

    /// The skills that a fight can call for.
    pub const SKILLS: [Skill; 5] =
        [Skill::Acrobatics, Skill::Athletics, Skill::Medicine, Skill::Perception, Skill::Stealth];

    /// Checks with one skill, if it is among [`SKILLS`](Self::SKILLS).
    pub fn skill(skill: Skill) -> Self {
        Self(Self::SKILLS.iter().position(|each| *each == skill).map_or(0, |index| 1 << (56 + index)))
    }

    /// Every kind that a check with this skill belongs to.
    pub fn of_skill_check(skill: Skill) -> Self {
        Self::check(skill.ability()) | Self::skill(skill)
    }

    /// Saves with one ability.
    pub const fn save(ability: Ability) -> Self {
        Self(1 << (12 + ability as u64))
    }

    /// Every D20 Test with one ability.
    pub const fn using(ability: Ability) -> Self {
        Self(0o01_01_01 << ability as u64)
    }

    /// Saves to avoid or end a condition.
    pub const fn save_against(condition: Condition) -> Self {
        Self(1 << (23 + condition as u64))
    }

    /// Whether the two have a kind in common.
    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Tests {
    /// A few kinds that each have a name, and that between them are these.
    pub fn split(mut self) -> Vec<Self> {
        let mut widest_first: Vec<_> = NAMED.iter().map(|(_, tests)| *tests).collect();
        widest_first.sort_by_key(|tests| tests.0.count_zeros());
        widest_first.retain(|&tests| {
            let is_within = tests.without(self) == Self::NONE;
            self = self.without(if is_within { tests } else { Self::NONE });
            is_within
        });
        widest_first
    }
}

/// Every name for a kind of test.
static NAMED: LazyLock<Vec<(String, Tests)>> = LazyLock::new(|| {
    let general = [
        ("attack", Tests::ATTACKS),
        ("check", Tests::CHECKS),
        ("save", Tests::SAVES),
        ("test", Tests::ATTACKS | Tests::CHECKS | Tests::SAVES),
        ("death-save", Tests::DEATH_SAVE),
        ("initiative", Tests::INITIATIVE),
        ("concentration", Tests::CONCENTRATION),
        ("magic-save", Tests::MAGIC_SAVE),
        ("attacked", Tests::ATTACKED),
    ];
    let by_ability = Ability::VARIANTS.iter().flat_map(|&ability| {
        let kinds = [Tests::attack, Tests::check, Tests::save, Tests::using].map(|kind| kind(ability));
        ["attack", "check", "save", "test"].map(|word| format!("{ability}-{word}")).into_iter().zip(kinds)
    });
    let by_condition = Condition::VARIANTS.iter().map(|&each| (format!("{each}-save"), Tests::save_against(each)));
    let by_skill = Tests::SKILLS.map(|skill| (skill.to_string(), Tests::skill(skill)));
    let general = general.into_iter().map(|(name, tests)| (name.into(), tests));
    general.chain(by_ability).chain(by_condition).chain(by_skill).collect()
});

impl BitOr for Tests {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Tests {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl FromIterator<Tests> for Tests {
    fn from_iter<I: IntoIterator<Item = Tests>>(all: I) -> Self {
        all.into_iter().fold(Self::NONE, Self::bitor)
    }
}

impl FromStr for Tests {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wanted = slug(text);
        let found = NAMED.iter().find(|(name, _)| *name == wanted).map(|(_, tests)| *tests);
        found.ok_or_else(|| unknown("kind of roll", text, NAMED.iter().map(|(name, _)| name)))
    }
}

impl fmt::Display for Tests {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(NAMED.iter().find(|(_, tests)| tests == self).map_or("several tests", |(name, _)| name))
    }
}

serde_as_text!(Tests, "A kind of roll: attack, save, check, test, dex-save, str-attack, magic-save, attacked, …");
