use std::{fmt, str::FromStr};

use enum_map::EnumMap;
use enumset::EnumSet;

use super::{DamageType, PHYSICAL, Reduction, Rules, Vulnerability, percent_of};
use crate::text::{Word, serde_as_text, slug, unknown};

/// What a damage modifier names: a type, `physical` or `all`, perhaps only when `nonmagical`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DamageGroup {
    /// The types covered. True is never among them.
    pub types: EnumSet<DamageType>,
    /// Spells and magic weapons get through.
    pub nonmagical: bool,
}

impl DamageGroup {
    /// Every type but True.
    pub fn all() -> Self {
        Self { types: !EnumSet::only(DamageType::True), nonmagical: false }
    }

    /// Every word that names a group.
    pub fn words() -> impl Iterator<Item = &'static str> {
        DamageType::words().filter(|word| *word != "true").chain(["physical", "all", "nonmagical physical"])
    }
}

impl From<DamageType> for DamageGroup {
    fn from(kind: DamageType) -> Self {
        Self { types: Self::all().types & kind, nonmagical: false }
    }
}

impl FromStr for DamageGroup {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = slug(text);
        let rest = name.strip_prefix("nonmagical-");
        let types = match rest.unwrap_or(&name).trim_end_matches("-damage") {
            "true" => return Err("`true` damage cannot be modified: nothing resists, reduces or worsens it".into()),
            "physical" => PHYSICAL,
            "all" => Self::all().types,
            word => DamageType::from_word(word).ok_or_else(|| unknown("damage type", text, Self::words()))?.into(),
        };
        Ok(Self { types, nonmagical: rest.is_some() })
    }
}

impl fmt::Display for DamageGroup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let word = match self.types.iter().next() {
            Some(only) if self.types.len() == 1 => only.word(),
            _ if self.types == PHYSICAL => "physical",
            _ => "all",
        };
        write!(f, "{}{word}", if self.nonmagical { "nonmagical " } else { "" })
    }
}

serde_as_text!(DamageGroup, "A damage type, `physical` or `all`, with `nonmagical` in front if magic gets through.");

/// The types that one kind of modifier covers, against magic and against everything else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TypeSets {
    magical: EnumSet<DamageType>,
    mundane: EnumSet<DamageType>,
}

impl TypeSets {
    /// Covers one more group.
    pub fn insert(&mut self, group: DamageGroup) {
        self.mundane |= group.types;
        if !group.nonmagical {
            self.magical |= group.types;
        }
    }

    /// The types covered against a hit.
    #[inline]
    pub fn against(self, magical: bool) -> EnumSet<DamageType> {
        if magical { self.magical } else { self.mundane }
    }

    fn merge(&mut self, other: Self) {
        self.magical |= other.magical;
        self.mundane |= other.mundane;
    }
}

/// One change to an amount of damage on its way to a creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the steps name themselves")]
pub enum Step {
    Saved,
    Missed,
    Evaded,
    Absorbed,
    Immune,
    Resisted,
    Vulnerable,
    /// Resistance and vulnerability met, and left the amount as it was.
    Cancelled,
    Reduced,
}

/// Immunity, resistance, vulnerability and reduction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Defenses {
    /// Types that deal no damage.
    pub immune: TypeSets,
    /// Types that are halved.
    pub resist: TypeSets,
    /// Types that are increased.
    pub vulnerable: TypeSets,
    /// Types that heal instead.
    pub heals_from: EnumSet<DamageType>,
    /// Types with any reduction.
    reduced: EnumSet<DamageType>,
    reduce: EnumMap<DamageType, i32>,
    /// Apart from the rest, so that Bleed does not count it a second time through the physical types.
    reduce_all: i32,
}

impl Defenses {
    /// Adds a reduction to those already there.
    pub fn reduce(&mut self, types: EnumSet<DamageType>, amount: i32) {
        self.reduced |= types;
        if types == DamageGroup::all().types {
            self.reduce_all = self.reduce_all.saturating_add(amount);
        } else {
            types.iter().for_each(|kind| self.reduce[kind] = self.reduce[kind].saturating_add(amount));
        }
    }

    /// Adds the modifiers of another source.
    pub fn merge(&mut self, other: &Self) {
        self.reduced |= other.reduced;
        self.immune.merge(other.immune);
        self.resist.merge(other.resist);
        self.vulnerable.merge(other.vulnerable);
        self.reduce_all = self.reduce_all.saturating_add(other.reduce_all);
        for (mine, theirs) in self.reduce.values_mut().zip(other.reduce.values()) {
            *mine = mine.saturating_add(*theirs);
        }
    }

    /// The types that anything here could change. Bleed borrows from the physical types, so it is among any.
    #[inline]
    pub fn types(&self) -> EnumSet<DamageType> {
        let named =
            self.immune.mundane | self.resist.mundane | self.vulnerable.mundane | self.reduced | self.heals_from;
        if named.is_empty() { named } else { named | DamageType::Bleed }
    }

    /// The damage taken from `amount` of one type. `show` hears each step that applied, with the amount after it.
    #[inline]
    pub fn apply(
        &self,
        kind: DamageType,
        mut amount: i32,
        magical: bool,
        rules: &Rules,
        mut show: impl FnMut(Step, i32),
    ) -> i32 {
        if kind == DamageType::True {
            return amount;
        }
        let mut step = |step, amount| {
            show(step, amount);
            amount
        };
        if (self.immune.against(magical) | self.heals_from).contains(kind) {
            return step(Step::Immune, 0);
        }
        let mut resisted = self.resist.against(magical).contains(kind);
        let mut reduction = self.reduce[kind].saturating_add(self.reduce_all);
        if kind == DamageType::Bleed && rules.bleed_is_physical {
            resisted |= self.resist.against(magical).is_superset(PHYSICAL);
            reduction = reduction.saturating_add(PHYSICAL.iter().map(|kind| self.reduce[kind]).min().unwrap_or(0));
        }
        let (is_reduced, resist) =
            (reduction > 0 && rules.damage_reduction, |amount| percent_of(amount, 100 - rules.resistance_cut));
        if is_reduced && rules.reduction == Reduction::First {
            amount = step(Step::Reduced, (amount - reduction).max(0));
        }
        amount = match (resisted, self.vulnerable.against(magical).contains(kind), rules.vulnerability) {
            (false, false, _) => amount,
            (true, false, _) => step(Step::Resisted, resist(amount)),
            (false, true, Vulnerability::HalfAgain) => {
                step(Step::Vulnerable, percent_of(amount, 100 + rules.vulnerability_bonus))
            }
            (true, true, Vulnerability::HalfAgain) => step(Step::Cancelled, amount),
            (_, true, Vulnerability::Double) => {
                let amount = if resisted { step(Step::Resisted, resist(amount)) } else { amount };
                step(Step::Vulnerable, amount.saturating_mul(2))
            }
        };
        if is_reduced && rules.reduction == Reduction::Last {
            amount = step(Step::Reduced, (amount - reduction).max(0));
        }
        amount
    }
}
