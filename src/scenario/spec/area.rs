use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{At, ConditionSpec, Feet, InflictSpec, Number, Rounds};
use crate::{rules::Obscured, text::words};

/// A shape: exactly one of `sphere`, `cone`, `line`, `cube`, `wall` and `emanation`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct AreaSpec {
    /// The radius of a sphere or cylinder.
    pub sphere: Option<Feet>,
    /// A cone's length.
    pub cone: Option<Feet>,
    /// A line's length.
    pub line: Option<Feet>,
    /// A line's width. Default 5.
    pub width: Option<Feet>,
    /// A cube's side.
    pub cube: Option<Feet>,
    /// The length of a straight wall, 5 feet thick, across the line from its user.
    pub wall: Option<Feet>,
    /// How far it spreads from its user.
    pub emanation: Option<Feet>,
    /// It lies on the ground, and catches nobody in the air.
    pub on_ground: bool,
    /// It catches nobody who is so far above the ground, or more.
    pub height: Option<Feet>,
    /// It is put down in so many places at once, and strikes nobody twice.
    pub count: Option<Number<1, 10>>,
}

words! {
    /// One end of a creature's turn.
    pub enum TurnEdge { TurnStart, TurnEnd }
}

words! {
    /// When a zone strikes a creature that stays in it.
    pub enum ZoneEdge { TurnStart, TurnEnd, Never }
}

/// A lasting area.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct ZoneSpec {
    /// How long it stays.
    pub rounds: Rounds,
    /// When it strikes a creature that is in it. Default `turn-end`.
    pub at: Option<ZoneEdge>,
    /// It strikes those who are there as it is made. Default true.
    pub at_first: Option<bool>,
    /// It also strikes a creature that enters it, or that it moves onto. Default true.
    pub on_entry: Option<bool>,
    /// It also strikes a creature that steps out of it, or is pushed out.
    #[serde(default)]
    pub on_exit: bool,
    /// Only a sphere or cube of this size at its middle strikes on entry.
    pub core: Option<Feet>,
    /// It strikes for every 5 feet that a creature moves in it, and at no other time.
    #[serde(default)]
    pub each_step: bool,
    /// It ends once it has dealt so much damage.
    pub damage_limit: Option<Number<1, 10_000>>,
    /// Only those inside as it is made may save.
    #[serde(default)]
    pub save_once: bool,
    /// Feet that it moves away from its user as that one's turn starts.
    pub drift: Option<Feet>,
    /// It is difficult terrain.
    pub difficult: Option<bool>,
    /// What that terrain is made of, such as `ice`. It does not slow a creature that is `proof_against` this.
    pub made_of: Option<String>,
    /// That terrain does not slow its user's side.
    #[serde(default)]
    pub spares_allies: bool,
    /// Fire burns its difficult terrain away, square by square, and gives this effect to whoever stands there.
    pub burns: Option<Box<At<InflictSpec>>>,
    /// It sheds Bright Light so far from its middle, and Dim Light as far again.
    pub light: Option<Feet>,
    /// It sheds only Dim Light, so far from its middle.
    pub dim_light: Option<Feet>,
    /// As it is made, it ends the spells of this level or lower whose light it meets.
    pub quenches: Option<Number<0, 9>>,
    /// Only a creature whose whole space it covers is `inside`.
    #[serde(default)]
    pub entirely: bool,
    /// It is fog or smoke.
    pub obscured: Option<Obscured>,
    /// It is magical Darkness.
    #[serde(default)]
    pub darkness: bool,
    /// It is a wall, except where anyone stands.
    #[serde(default)]
    pub wall: bool,
    /// What it changes about a creature for as long as that is inside.
    pub inside: Option<Box<At<ConditionSpec>>>,
}
