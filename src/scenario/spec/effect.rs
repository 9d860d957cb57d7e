use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, json_schema};
use serde::{Deserialize, Serialize};

use super::{ActionSpec, At, Bonus, Count, DefenseSpec, Difficulty, Feet, Number, Rounds, SaveSpec};
use crate::{
    dice::Dice,
    rules::{DamageBonus, DamageGroup, DamageRoll, Denied, Feature, Skill, Tests},
    text::words,
};

words! {
    /// A moment in the round, for a lasting effect.
    pub enum Moment {
        TargetTurnStart,
        TargetTurnEnd,
        SourceTurnStart,
        SourceTurnEnd,
    }
}

words! {
    /// How long an effect lasts. Each turn meant is the next one.
    pub enum Until {
        TargetTurnStart,
        TargetTurnEnd,
        SourceTurnStart,
        SourceTurnEnd,
        /// The end of the turn in which it began.
        ThisTurnEnd,
        /// Any rest, or an hour's wait.
        ShortRest,
        LongRest,
    }
}

words! {
    /// Something that happens to whoever has an effect.
    pub enum Cue {
        /// Its turn starts.
        TurnStart,
        /// Its turn ends.
        TurnEnd,
        /// It takes damage.
        Damage,
        /// It takes damage from the source or one of the source's allies.
        SideDamage,
        /// It takes damage from anything but the source.
        OtherDamage,
        /// Damage leaves it with no temporary hit points.
        NoTempHp,
        /// It deals damage to another creature.
        Harm,
        /// It makes an attack roll.
        Attack,
        /// An attack roll is made against it.
        Attacked,
        /// It makes a saving throw.
        Save,
        /// It casts a spell.
        Spell,
        /// It receives magical healing.
        Healing,
        /// A spell heals it.
        SpellHealing,
        /// An ally beside it spends an action.
        Help,
        /// Its turn ends with the source out of sight.
        OutOfSight,
        /// It falls Unconscious.
        Unconscious,
        /// The source is Incapacitated or dead.
        SourceDown,
        /// The source is dead.
        SourceDead,
    }
}

/// What a condition, trait or lasting effect changes about whoever has it.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ConditionSpec {
    /// A guard for its changes to rolls and its immunities to conditions, judged each time.
    pub when: Option<At<String>>,
    /// Allies within this many feet share `advantage` and `bonus` while its holder is not Incapacitated.
    pub aura: Option<Feet>,
    /// Conditions that come with it.
    pub includes: Vec<At<String>>,
    /// Rolls with Advantage; `attacked` is attacks against it.
    pub advantage: Vec<Tests>,
    /// Rolls with Disadvantage; `attacked` is attacks against it.
    pub disadvantage: Vec<Tests>,
    /// Numbers or dice added, by kind of roll.
    pub bonus: IndexMap<String, At<Dice>>,
    /// Added to the damage of each hit with an attack: `2`, `1d6` or `1d4 bleed`.
    pub damage_bonus: Option<DamageBonus>,
    /// Added to Armor Class.
    pub ac: Option<Bonus>,
    /// Its own Armor Class is at least this plus its Dexterity modifier.
    pub base_ac: Option<Difficulty>,
    /// Its whole Armor Class is at least this.
    pub least_ac: Option<Difficulty>,
    /// Its own Speed is at least this.
    pub base_speed: Option<Feet>,
    /// The range of the Blindsight that it gives.
    pub blindsight: Option<Feet>,
    /// The range of the Truesight that it gives.
    pub truesight: Option<Feet>,
    /// The range of the Darkvision that it gives.
    pub darkvision: Option<Feet>,
    /// The range of the Tremorsense that it gives.
    pub tremorsense: Option<Feet>,
    /// The radius of the Bright Light that its holder sheds.
    pub light: Option<Feet>,
    /// Actions of these names or tags do nothing to its holder.
    pub proof_against: Vec<String>,
    /// Added to spell save DCs.
    pub dc: Option<Bonus>,
    /// Feet added to Speed.
    pub speed: Option<Bonus>,
    /// The percentage of Speed that is lost.
    pub speed_cut: Option<Number<0, 100>>,
    /// Added to the hit point maximum.
    pub max_hp: Option<Bonus>,
    /// The lowest face that is a critical hit.
    pub critical_on: Option<Number<2, 20>>,
    /// Damage modifiers and condition immunities.
    #[serde(rename = "*")]
    #[schemars(flatten)]
    pub defenses: DefenseSpec,
    /// What it forbids.
    pub deny: Vec<Denied>,
    /// Rules that it switches on.
    pub features: Vec<Feature>,
    /// Damage each round.
    pub ongoing: Option<At<DamageRoll>>,
    /// When that damage comes. Default `target-turn-start`.
    pub ongoing_at: Option<Moment>,
    /// Actions and triggers that it grants.
    #[serde(rename = "action")]
    pub actions: Vec<At<ActionSpec>>,
}

/// Modifiers that a creature always has.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TraitSpec {
    /// How `extends` and `--set` refer to it.
    pub name: Option<String>,
    /// Drops the inherited trait of this name.
    pub remove: bool,
    /// What it changes.
    #[serde(rename = "*")]
    #[schemars(flatten)]
    pub body: ConditionSpec,
}

/// A condition or lasting effect put on a target. A bare name stands for `{ condition = "name" }`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(transform = or_a_name)]
pub struct InflictSpec {
    /// A built-in condition or one of the file's own. Immunity to it stops the whole effect.
    pub condition: Option<At<String>>,
    /// What guards, `cure` and reports call it. Default: the condition, or else the action's name.
    pub name: Option<String>,
    /// Levels of Exhaustion or Intoxicated, or Bleed Stacks with Bleeding.
    pub levels: Option<Count>,
    /// It lasts to the end of the target's Nth turn from now.
    pub rounds: Option<Rounds>,
    /// When it ends. With neither this nor `rounds`, it lasts the fight.
    pub until: Option<Until>,
    /// It outlasts the fight, and ends once so many hours have passed.
    pub hours: Option<Rounds>,
    /// What ends it early.
    pub ends_on: Vec<Cue>,
    /// It ends once its holder is farther than this from its source.
    pub ends_beyond: Option<Feet>,
    /// When the target saves again to end it: `turn-start`, `turn-end`, `damage` or `out-of-sight`.
    pub repeat_save: Vec<Cue>,
    /// The repeated save, if it is not the one that brought the effect.
    pub save: Option<SaveSpec>,
    /// What replaces it when a repeated save fails.
    pub then: Vec<At<InflictSpec>>,
    /// How many repeated saves must succeed to end it, or fail to settle it. Default 1.
    pub saves_needed: Option<Number<1, 10>>,
    /// Its source keeps it on so many creatures at most, and lets one go to take another.
    pub holds: Option<Number<1, 100>>,
    /// It adds up, so many times at most.
    pub stacks: Option<Number<1, 20>>,
    /// The creature whose stat block its holder fights with. Of a list, the first whose challenge rating is no higher than the holder's own, or its level.
    #[serde(rename = "become")]
    #[schemars(schema_with = "one_or_more_names")]
    pub forms: Vec<At<String>>,
    /// With `become`: the form's hit points are temporary hit points, for as long as it lasts.
    pub lends_hp: bool,
    /// Effects that its holder gains if its source dies while it lasts.
    pub on_source_death: Vec<At<InflictSpec>>,
    /// The target may spend an action on a check against this DC to end it.
    pub escape: Option<Difficulty>,
    /// The skill for that check. Default: the better of Athletics and Acrobatics.
    pub escape_skill: Option<Skill>,
    /// A web or rope that the target may spend an action attacking. The effect ends when it is destroyed.
    pub bond: Option<BondSpec>,
    /// How a swallowed target can force its way out.
    pub regurgitate: Option<RegurgitateSpec>,
    /// How many uses its actions with `consume` have. Default 1.
    pub charges: Option<Number<1, 100>>,
    /// What tactics take each round of it to be worth to whoever inflicts it, in hit points.
    pub worth: Option<Bonus>,
    /// What it changes besides.
    #[serde(rename = "*")]
    #[schemars(flatten)]
    pub body: ConditionSpec,
}

/// An object that holds a creature. Like any object, it is immune to Poison, Psychic and Bleed damage.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct BondSpec {
    /// Its Armor Class.
    pub ac: Difficulty,
    /// Its hit points.
    pub hp: Number<1, 10_000>,
    /// Further damage types that do not harm it.
    #[serde(default)]
    pub immune: Vec<DamageGroup>,
    /// Damage types that are increased.
    #[serde(default)]
    pub vulnerable: Vec<DamageGroup>,
}

/// The source lets out all that it has swallowed if it fails a Constitution save after a painful turn.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct RegurgitateSpec {
    /// The damage from inside, in one turn, that forces the save.
    pub damage: Count,
    /// The DC.
    pub dc: Difficulty,
}

fn or_a_name(schema: &mut Schema) {
    *schema = json_schema!({ "anyOf": [{ "type": "string" }, schema.clone()] });
}

fn one_or_more_names(_: &mut schemars::SchemaGenerator) -> Schema {
    json_schema!({ "type": ["string", "array"], "items": { "type": "string" } })
}
