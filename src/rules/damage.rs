use std::{fmt, str::FromStr};

use enum_map::EnumMap;
use enumset::{EnumSet, enum_set};

use crate::{
    dice::{Dice, Pick},
    text::{Word, plain, quoted, serde_as_text, unknown, words},
};

words! {
    /// The thirteen damage types, then Bleed and True.
    pub enum DamageType {
        Bludgeoning, Piercing, Slashing, Acid, Cold, Fire, Force, Lightning, Necrotic, Poison, Psychic, Radiant,
        Thunder, Bleed, True,
    }
}

/// What `physical` stands for.
pub const PHYSICAL: EnumSet<DamageType> =
    enum_set!(DamageType::Bludgeoning | DamageType::Piercing | DamageType::Slashing);

/// Dice by damage type, such as `1d8+4 slashing + 1d4 bleed`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DamageRoll {
    /// One entry for each type. `None` is the word `same`: the type of the hit that this damage is added to.
    pub parts: Vec<(Option<DamageType>, Dice)>,
}

impl DamageRoll {
    fn add(&mut self, kind: Option<DamageType>, dice: Dice) -> Result<(), String> {
        match self.parts.iter_mut().find(|(other, _)| *other == kind) {
            Some((_, sum)) => sum.add(dice),
            None => {
                self.parts.push((kind, dice));
                Ok(())
            }
        }
    }
}

impl FromStr for DamageRoll {
    type Err = String;

    fn from_str(original: &str) -> Result<Self, String> {
        let text = plain(original);
        let mut rest = text.trim_start_matches("hit:").trim_end_matches('.');
        let (mut roll, mut dice) = (Self::default(), String::new());
        while let Some(first) = rest.chars().next() {
            let end = rest.find(|letter: char| letter.is_alphabetic() != first.is_alphabetic()).unwrap_or(rest.len());
            let (piece, after) = rest.split_at(end);
            rest = after;
            let kind = match piece {
                "damage" | "and" | "plus" if dice.trim_matches([' ', ',']).is_empty() => continue,
                "plus" => {
                    dice.push('+');
                    continue;
                }
                "damage" => break,
                "physical" | "all" => return Err(format!("`{piece}` is for modifiers only: name one damage type")),
                "same" => None,
                word if first.is_alphabetic() && !matches!(word, "d" | "min") && !Pick::MARKS.contains(&word) => {
                    Some(DamageType::from_word(word).ok_or_else(|| unknown("damage type", word, DamageType::words()))?)
                }
                _ => {
                    dice.push_str(piece);
                    continue;
                }
            };
            match dice.trim_start_matches([' ', ',', '+']) {
                "" => return Err(format!("{} gives no amount for {piece} damage", quoted(original))),
                amount => roll.add(kind, amount.parse()?)?,
            }
            dice.clear();
        }
        if roll.parts.is_empty() || !dice.trim().is_empty() {
            return Err(format!("{} needs a damage type after each amount, as in `1d8+4 slashing`", quoted(original)));
        }
        Ok(roll)
    }
}

impl fmt::Display for DamageRoll {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, (kind, dice)) in self.parts.iter().enumerate() {
            write!(f, "{}{dice} {}", if index == 0 { "" } else { " + " }, kind.map_or("same", Word::word))?;
        }
        Ok(())
    }
}

serde_as_text!(DamageRoll, "Dice with damage types, such as `1d8+4 slashing + 1d4 bleed`.");

/// What a modifier adds to a hit: dice of the hit's own type, or damage with its types.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DamageBonus(DamageRoll);

impl DamageBonus {
    /// The part that takes the type of the hit.
    pub fn untyped(&self) -> Option<Dice> {
        self.0.parts.iter().find(|(kind, _)| kind.is_none()).map(|(_, dice)| dice.clone())
    }

    /// The other parts.
    pub fn typed(&self) -> impl Iterator<Item = (DamageType, Dice)> {
        self.0.parts.iter().filter_map(|(kind, dice)| Some(((*kind)?, dice.clone())))
    }
}

impl From<DamageBonus> for DamageRoll {
    fn from(bonus: DamageBonus) -> Self {
        bonus.0
    }
}

impl FromStr for DamageBonus {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let names_a_type =
            plain(text).replace("min", "").contains(|letter: char| letter.is_alphabetic() && letter != 'd');
        Ok(Self(if names_a_type { text.parse()? } else { DamageRoll { parts: vec![(None, text.parse()?)] } }))
    }
}

impl fmt::Display for DamageBonus {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0.parts[..] {
            [(None, dice)] => dice.fmt(f),
            _ => self.0.fmt(f),
        }
    }
}

serde_as_text!(DamageBonus, "A number or dice, perhaps with damage types: `2`, `1d6`, `1d4 bleed`.");

/// One hit's damage, totalled by type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Amounts {
    types: EnumSet<DamageType>,
    by_type: EnumMap<DamageType, i32>,
    total: i64,
}

impl Amounts {
    /// Damage of one type.
    pub fn of(kind: DamageType, amount: i32) -> Self {
        let mut amounts = Self::default();
        amounts.add(kind, amount);
        amounts
    }

    /// Adds to one type's total.
    #[inline]
    pub fn add(&mut self, kind: DamageType, amount: i32) {
        self.types |= kind;
        self.set(kind, self.by_type[kind].saturating_add(amount));
    }

    /// One type's total, which is never less than 0.
    #[inline]
    pub fn get(&self, kind: DamageType) -> i32 {
        self.by_type[kind].max(0)
    }

    /// Replaces the total of a type that the hit has.
    #[inline]
    pub fn set(&mut self, kind: DamageType, amount: i32) {
        self.total += i64::from(amount.max(0) - self.get(kind));
        self.by_type[kind] = amount;
    }

    /// The types in the hit, even those that come to 0.
    #[inline]
    pub fn types(&self) -> EnumSet<DamageType> {
        self.types
    }

    /// The types that come to more than 0.
    pub fn harmful_types(&self) -> EnumSet<DamageType> {
        self.types.iter().filter(|&kind| self.get(kind) > 0).collect()
    }

    /// The sum of these types.
    #[inline]
    pub fn sum(&self, types: EnumSet<DamageType>) -> i32 {
        (self.types & types).iter().fold(0, |sum, kind| sum.saturating_add(self.get(kind)))
    }

    /// The sum of every type.
    #[inline]
    pub fn total(&self) -> i32 {
        self.total.min(i32::MAX.into()) as i32
    }
}
