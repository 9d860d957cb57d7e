use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{At, Bonus, Count, Feet, RiderSpec};

/// A change to every spell of some kind that a creature has.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SpellFeatureSpec {
    /// How `extends` and `--set` refer to it.
    pub name: Option<String>,
    /// Drops the inherited feature of this name.
    pub remove: bool,
    /// What a spell must all be: `cantrip`, `slot`, `healing`, `damaging`, `area`, a damage type, a school or a tag.
    #[serde(rename = "for")]
    pub labels: Vec<At<String>>,
    /// Added to one damage roll of the spell.
    pub damage_bonus: Option<Bonus>,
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
