use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{At, Bonus, Count, Feet, Number, RiderSpec};
use crate::rules::DamageType;

/// A change to every spell of some kind that a creature has.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SpellFeatureSpec {
    /// How `extends` and `--set` refer to it.
    pub name: Option<String>,
    /// Drops the inherited feature of this name.
    pub remove: bool,
    /// What a spell must all be: `cantrip`, `slot`, `healing`, `damaging`, `area`, a damage type or a school; in a class, `class`.
    #[serde(rename = "for")]
    pub labels: Vec<At<String>>,
    /// It is only for the spells, or the actions that cast them, of these names.
    pub spells: Vec<String>,
    /// It is only for spells that are cast at these levels.
    pub levels: Vec<Number<0, 9>>,
    /// A further guard on casting it.
    pub when: Option<At<String>>,
    /// Tags that it gains.
    pub tags: Vec<String>,
    /// Added to one damage roll of the spell.
    pub damage_bonus: Option<Bonus>,
    /// That is added to each of its attacks.
    pub every_roll: bool,
    /// Its damage dice show their highest faces.
    pub maximum_damage: bool,
    /// Up to so many of its lowest damage dice are rolled again.
    pub reroll_lowest: Option<Number<1, 100>>,
    /// Its damage dice, and those of its later parts, have so many sides.
    pub die: Option<Number<2, 100>>,
    /// The type of its damage, and that of its later parts.
    pub damage_type: Option<DamageType>,
    /// The only types that change so.
    pub damage_type_from: Vec<DamageType>,
    /// It reaches so many more creatures.
    pub extra_targets: Option<Number<1, 100>>,
    /// Its range is doubled, or is 30 feet in place of touch.
    pub double_range: bool,
    /// Added to its healing.
    pub heal_bonus: Option<Bonus>,
    /// Its healing dice show their highest faces.
    pub maximum_healing: bool,
    /// A miss or a successful save leaves half of its damage.
    pub half_if_avoided: bool,
    /// Added to its range, if that is 10 feet or more.
    pub range_bonus: Option<Feet>,
    /// Its area leaves out up to so many of the caster's allies.
    pub spare: Option<Count>,
    /// More that it does.
    #[serde(rename = "rider")]
    pub riders: Vec<At<RiderSpec>>,
}
