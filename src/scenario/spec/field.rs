use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ActionSpec, At, Feet, Number};
use crate::rules::{Cover, Light, Obscured};

/// Open ground, a map, or no positions at all.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct FieldSpec {
    /// `false` drops positions: everyone is in reach and in sight.
    pub grid: Option<bool>,
    /// Feet from front rank to front rank on open ground. Default 30.
    pub distance: Option<Number<5, 2_000>>,
    /// Rows of squares: `.` open, `#` wall, `~` difficult, and `1` to `9` the start squares of each side in order.
    pub map: Option<At<String>>,
    /// Whether the guard `sunlight` holds.
    pub sunlight: bool,
    /// Whether its water flows, so that the guard `in-running-water` holds there.
    pub running_water: bool,
    /// The feet of air for fliers. Default: no limit on open ground; with a map 20, or 10 above the highest ledge.
    pub ceiling: Option<Feet>,
    /// Default `bright`.
    pub light: Option<Light>,
    /// The whole fight is under water.
    pub underwater: bool,
    /// What the map's other characters stand for. Capitals differ from small letters.
    pub legend: IndexMap<String, At<SpotSpec>>,
}

/// Feet above the ground, or below it.
pub type Height = Number<-1_000, 1_000>;

/// One kind of square.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SpotSpec {
    /// What replays call it.
    pub name: Option<String>,
    /// An obstacle that gives cover to whoever is in it or behind it.
    pub cover: Option<Cover>,
    /// Difficult terrain. Default: whether it gives cover.
    pub difficult: Option<bool>,
    /// An action's keys. It strikes a creature that enters it or starts a turn there, once a turn.
    pub hazard: Option<At<ActionSpec>>,
    /// A ledge, or below 0 a pit.
    pub height: Option<Height>,
    /// Water too deep to wade.
    pub water: bool,
    /// Default: the field's.
    pub light: Option<Light>,
    /// Fog, smoke or leaves.
    pub obscured: Option<Obscured>,
    /// The creature that starts here.
    pub start: Option<String>,
}
