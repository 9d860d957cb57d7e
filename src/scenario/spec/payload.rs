//! What an action or a rider does to its target.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{After, At, Bonus, Count, Cue, Difficulty, Feet, InflictSpec, Lessened, Number, On, Portion, Rounds};
use crate::{
    dice::Dice,
    rules::{Ability, Condition, DamageGroup, DamageRoll},
    text::words,
};

/// Ending spells.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct DispelSpec {
    /// Spells up to this level just end.
    pub level: Number<0, 9>,
    /// Added to the check, against 10 plus the spell's level, that ends a higher one.
    pub bonus: Bonus,
}

/// A saving throw.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct SaveSpec {
    /// The ability.
    pub ability: Ability,
    /// The DC.
    pub dc: Difficulty,
    /// A condition that it counts as a save against, besides those that failing it would bring.
    pub against: Option<Condition>,
}

/// What an action or rider does to a target.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PayloadSpec {
    /// A save that avoids it. Beside `attack`, the damage comes with the hit and the save is against the rest.
    pub save: Option<SaveSpec>,
    /// A guard under which that save has Advantage.
    pub save_advantage: Option<At<String>>,
    /// A guard under which that save has Disadvantage.
    pub save_disadvantage: Option<At<String>>,
    /// Dice with damage types.
    pub damage: Option<DamageRoll>,
    /// What is left of the damage after a successful save. Default `none`.
    pub on_success: Option<Lessened>,
    /// A creature that succeeds is immune to this, from this source, for the day.
    pub immune_after_save: bool,
    /// The hit point maximum falls by the damage taken of these types.
    pub drain: Option<DamageGroup>,
    /// The drain leaves a maximum of at least this.
    pub drain_floor: Option<Count>,
    /// The user regains this share of the damage dealt, or of what was drained.
    pub leech: Option<Portion>,
    /// A creature that the damage brings to 0 hit points dies.
    pub slay: bool,
    /// With `slay`: it leaves no body to revive.
    pub obliterate: bool,
    /// Hit points regained.
    pub heal: Option<Dice>,
    /// The healing stops at half of the hit point maximum.
    pub heal_to_half: bool,
    /// A pool that pays for healing point by point, as far as it is needed.
    pub heal_from: Option<At<String>>,
    /// Temporary hit points; the larger amount is kept.
    pub temp_hp: Option<Dice>,
    /// The new temporary hit points replace the old even if they are fewer.
    pub replace_temp_hp: bool,
    /// Added to the hit point maximum until a long rest; negative lowers it.
    pub change_max_hp: Option<Dice>,
    /// Hit points lost outright, which is not damage.
    pub lose_hp: Option<Dice>,
    /// Strength lost until a long rest. A creature with none left dies.
    pub sap_strength: Option<Dice>,
    /// Conditions and lasting effects.
    pub inflict: Vec<At<InflictSpec>>,
    /// Conditions and named effects that end; `concentration` breaks that, and `drained` gives back lost Strength and maximum.
    pub cure: Vec<At<String>>,
    /// Ends the spell that an enemy keeps up elsewhere, or else the spells on the target.
    pub dispel: Option<DispelSpec>,
    /// Feet pushed away from the user.
    pub push: Option<Feet>,
    /// Feet pulled toward the user.
    pub pull: Option<Feet>,
    /// Feet that the target is teleported, away from the user if it is an enemy and from its enemies if not.
    pub teleport_target: Option<Feet>,
    /// The target spends its reaction on moving as far from the user as it can.
    pub rout: bool,
    /// The target leaves the fight, and counts as having fled.
    pub expel: bool,
    /// The action strikes again, at another target near this one.
    pub leap: Option<LeapSpec>,
    /// How many of each creature join the user's side, to act right after it.
    pub summon: IndexMap<String, At<Number<0, 100>>>,
    /// The terms on which they come.
    pub summoned: Option<SummonedSpec>,
    /// The target dies.
    pub kill: bool,
    /// The target drops to 0 hit points.
    pub drop: bool,
    /// A dying target becomes stable.
    pub stabilize: bool,
    /// A dead target returns with the hit points of `heal`, or 1.
    pub revive: bool,
    /// Reviving takes a Medicine check against this DC.
    pub revive_dc: Option<Difficulty>,
    /// How much the user gets back in each pool; slots are `slot-1` to `slot-9`.
    pub restore: IndexMap<String, At<Number<-10_000, 10_000>>>,
    /// The user gets back spent slots of level 5 or lower, highest first, whose levels add up to this at most.
    pub recover_slots: Option<Count>,
    /// More that it does, under a guard or behind a save.
    #[serde(rename = "rider")]
    pub riders: Vec<At<RiderSpec>>,
}

/// A further part of an action.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct RiderSpec {
    /// A guard, judged before the damage lands.
    pub when: Option<At<String>>,
    /// Default `landed`.
    pub after: Option<After>,
    /// It waits until the damage has landed, and its guard is judged then.
    pub later: bool,
    /// It applies only once in a turn.
    pub once: bool,
    /// The riders with this make a table: one die with all their faces is rolled, and picks one of them.
    pub faces: Option<Number<0, 100>>,
    /// `self` turns it on the user.
    pub on: Option<On>,
    /// It strikes everyone within so many feet of the target too, with one roll of its damage.
    pub burst: Option<Feet>,
    /// Its damage replaces the action's.
    pub instead: bool,
    /// The action's damage loses so many dice.
    pub forgo: Option<Number<1, 100>>,
    /// The action's damage dice are rolled twice, and the better total counts.
    pub roll_twice: bool,
    /// An action that the user then takes, against the same target if it can.
    #[serde(rename = "use")]
    pub follow_up: Option<At<String>>,
    /// What it does.
    #[serde(rename = "*")]
    #[schemars(flatten)]
    pub payload: PayloadSpec,
}

/// Going on to another target.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct LeapSpec {
    /// How far from the last it may be.
    pub within: Feet,
    /// How often it may leap in one turn.
    pub times: Number<1, 20>,
}

words! {
    /// The dead Humanoid that a summons is made from, within the action's range.
    pub enum Corpse {
        Any,
        /// One that this action has killed.
        Slain,
    }
}

/// The terms on which creatures are summoned.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SummonedSpec {
    /// The most of each that one summoner has at a time. Default: one use's with Concentration, else four uses'.
    pub most: Option<Number<1, 100>>,
    /// They vanish at the end of their Nth turn.
    pub rounds: Option<Rounds>,
    /// What else makes them vanish.
    pub ends_on: Vec<Cue>,
    /// They vanish once they are farther than this from their summoner.
    pub ends_beyond: Option<Feet>,
    /// Effects that each has from its summoner as it comes.
    pub inflict: Vec<At<InflictSpec>>,
    /// Laid over the `values` of their stat blocks.
    pub values: IndexMap<String, Number<-1_000_000, 1_000_000>>,
    /// They are parts of the user: its hit points are shared among all, and each keeps its side in the fight.
    pub split: bool,
    /// Each takes a body.
    pub corpse: Option<Corpse>,
}
