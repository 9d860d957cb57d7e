use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    ActionSpec, Amount, At, Bonus, Count, Difficulty, Feet, Height, Number, Per, SheetSpec, SpellFeatureSpec, TraitSpec,
};
use crate::{
    dice::Dice,
    rules::{Ability, Challenge, CreatureType, DamageGroup, Kind, Size, Skill},
    text::words,
};

/// A creature or object.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct CreatureSpec {
    /// The name shown in a stat block. Default: the id.
    pub name: Option<String>,
    /// Another creature to start from. Tables merge by key, and actions and traits by name.
    pub extends: Option<String>,
    /// Makes it a character: its level in each class, starting with the one that it began in.
    pub classes: IndexMap<String, Number<1, 20>>,
    /// A character's subclasses.
    pub subclasses: Vec<String>,
    /// A character's species, such as `dwarf` or `elf (wood)`.
    pub species: Option<String>,
    /// A character's feats, fighting styles, invocations, Metamagic and other class options.
    pub feats: Vec<String>,
    /// What a character wears, wields and carries, such as `longsword +1` or `2 potion-of-healing`.
    pub gear: Vec<String>,
    /// The weapons whose mastery properties a character uses. Default: the first in its gear.
    pub masteries: Option<Vec<String>>,
    /// A character's skills, and any training beyond that of its classes.
    pub proficiencies: Vec<String>,
    /// The skills in which a character has Expertise.
    pub expertise: Vec<Skill>,
    /// What a character's sheet says that it is. A build fills this in.
    pub sheet: Option<SheetSpec>,
    /// Default `pc` on a side named `party`, else `npc`.
    pub kind: Option<Kind>,
    /// Default `humanoid`.
    #[serde(rename = "type")]
    pub creature_type: Option<CreatureType>,
    /// Default `medium`.
    pub size: Option<Size>,
    /// The challenge rating.
    pub cr: Option<Challenge>,
    /// A hero's level.
    pub level: Option<Number<1, 30>>,
    /// Default 10.
    pub ac: Option<Difficulty>,
    /// The hit point maximum. Default: the average of `hit_dice`.
    pub hp: Option<Number<1, 1_000_000>>,
    /// Spent on short rests, and rolled on a side with `roll_hp`.
    pub hit_dice: Option<Dice>,
    /// Default 30, or 0 for an object.
    pub speed: Option<Feet>,
    /// Fly Speed.
    pub fly: Option<Feet>,
    /// It stays aloft when Prone, Incapacitated or without Speed.
    pub hover: bool,
    /// Swim Speed.
    pub swim: Option<Feet>,
    /// Climb Speed.
    pub climb: Option<Feet>,
    /// Burrow Speed.
    pub burrow: Option<Feet>,
    /// Within this many feet it needs no eyes and no light, and sees the Invisible.
    pub blindsight: Option<Feet>,
    /// Within this many feet it sees the Invisible, and in any Darkness.
    pub truesight: Option<Feet>,
    /// Within this many feet it sees in Darkness that is not magical.
    pub darkvision: Option<Feet>,
    /// Within this many feet nobody on the ground can hide from it.
    pub tremorsense: Option<Feet>,
    /// The radius of the Bright Light that it sheds or carries; a torch is 20. Dim Light reaches as far again.
    pub light: Option<Feet>,
    /// Scores. Default 10.
    pub abilities: IndexMap<Ability, Number<0, 100>>,
    /// Whole bonuses. Default: the modifier.
    pub saves: IndexMap<Ability, Bonus>,
    /// Whole bonuses. Default: the modifier.
    pub skills: IndexMap<Skill, Bonus>,
    /// The whole bonus. Default: the Dexterity modifier.
    pub initiative: Option<Bonus>,
    /// Takes the place of the initiative roll.
    pub fixed_initiative: Option<Bonus>,
    /// Damage modifiers and condition immunities.
    #[serde(rename = "*")]
    #[schemars(flatten)]
    pub defenses: DefenseSpec,
    /// Damage types that heal it instead.
    pub heals_from: Vec<DamageGroup>,
    /// Immune to Bleed damage and Bleeding. Default: by its type.
    pub bloodless: Option<bool>,
    /// An NPC that makes death saves whatever `npc_death` says.
    pub death_saves: bool,
    /// Pounds carried.
    pub carrying: Option<At<f64>>,
    /// Uses of a Healer's Kit.
    pub healers_kit: Option<Count>,
    /// Hit points regained at the start of each turn.
    pub regeneration: Option<RegenerationSpec>,
    /// Legendary action uses each round.
    pub legendary_actions: Option<Number<0, 100>>,
    /// Failed saves a day that it may turn into successes.
    pub legendary_resistance: Option<Count>,
    /// Reactions each round. Default 1.
    pub reactions: Option<Number<0, 100>>,
    /// A pool: it has a reaction for each that is left in it.
    pub reactions_from: Option<At<String>>,
    /// Its figures in its lair.
    pub lair: Option<LairSpec>,
    /// It is in its lair.
    pub in_lair: bool,
    /// Where it likes to stand. Default: wherever it deals more damage.
    pub stance: Option<Stance>,
    /// Where it starts, and how it fights where nothing else decides. Unlike a `stance`, it is no order.
    pub leaning: Option<Stance>,
    /// Its casting ability, DC, attack bonus and slots.
    pub spellcasting: Option<SpellcastingSpec>,
    /// Spells that it casts with slots, and cantrips.
    pub spells: Vec<String>,
    /// Changes to every spell of some kind.
    #[serde(rename = "spell_feature")]
    pub spell_features: Vec<SpellFeatureSpec>,
    /// Resources that several actions share.
    pub pools: IndexMap<String, PoolSpec>,
    /// Numbers for `{formulas}` to use.
    pub values: IndexMap<String, Number<-1_000_000, 1_000_000>>,
    /// Its state when the day begins.
    pub start: At<StartSpec>,
    /// What matters in a fight and is not simulated.
    pub unmodelled: Vec<String>,
    /// The entries of `unmodelled` that would hinder it, so that it is stronger without them.
    pub drawbacks: Vec<String>,
    /// Modifiers that it always has.
    #[serde(rename = "trait")]
    pub traits: Vec<At<TraitSpec>>,
    /// What it can do.
    #[serde(rename = "action")]
    pub actions: Vec<At<ActionSpec>>,
}

/// Damage modifiers and condition immunities.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DefenseSpec {
    /// Damage types and conditions.
    pub immune: Vec<At<String>>,
    /// Damage types that are halved.
    pub resist: Vec<DamageGroup>,
    /// Damage types that are increased.
    pub vulnerable: Vec<DamageGroup>,
    /// Damage taken off each hit, by type.
    pub reduce: IndexMap<DamageGroup, At<Amount>>,
}

words! {
    /// Where a creature likes to stand.
    pub enum Stance { Melee, Ranged }
}

/// What takes the place of a creature's own figures while it is in its lair.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LairSpec {
    /// Legendary action uses each round.
    pub legendary_actions: Option<Number<0, 100>>,
    /// Uses of Legendary Resistance.
    pub legendary_resistance: Option<Count>,
}

/// Regeneration.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct RegenerationSpec {
    /// Hit points regained.
    pub hp: Amount,
    /// Damage types that stop it for a turn.
    #[serde(default)]
    pub stopped_by: Vec<DamageGroup>,
    /// It works at 0 hit points, and the creature dies only on starting a turn there without it.
    #[serde(default)]
    pub from_zero: bool,
}

/// How a creature casts.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SpellcastingSpec {
    /// Default: the best of Intelligence, Wisdom and Charisma.
    pub ability: Option<Ability>,
    /// Default: 8 + proficiency + the modifier.
    pub dc: Option<Difficulty>,
    /// Default: the DC less 8.
    pub attack: Option<Bonus>,
    /// The caster level, for cantrips. Default: `level`, or the challenge rating.
    pub level: Option<Number<1, 30>>,
    /// Slots of each level, from the first.
    pub slots: At<Vec<Count>>,
    /// When slots come back. Default `day`.
    pub slots_per: Option<Per>,
    /// Further slots, which a short rest gives back.
    pub pact: Option<PactSpec>,
}

impl SpellcastingSpec {
    /// Slots of each level, from the first, with those of `pact`.
    pub fn all_slots(&self) -> Vec<i32> {
        let mut slots: Vec<_> = self.slots.iter().map(|count| count.0).collect();
        if let Some(PactSpec { level, slots: count }) = self.pact {
            slots.resize(slots.len().max(level.0 as usize), 0);
            slots[level.0 as usize - 1] += count.0;
        }
        slots
    }
}

/// Pact Magic beside ordinary slots.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct PactSpec {
    /// The level of its slots.
    pub level: Number<1, 9>,
    /// How many there are.
    pub slots: Count,
}

/// A resource that several actions share.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct PoolSpec {
    /// How much there is.
    pub size: Count,
    /// It is a count of something, which starts at this and is no resource.
    pub start: Option<Count>,
    /// When it refills. Default `day`.
    pub per: Option<Per>,
    /// How much a short rest gives back to a daily pool.
    pub short_rest: Option<Count>,
    /// An empty pool refills at the start of a turn on a d6 roll of this or more.
    pub recharge: Option<Number<1, 6>>,
}

/// A creature's state when the day begins, taken as given.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct StartSpec {
    /// Hit points; 0 is dying.
    pub hp: Option<Amount>,
    /// Temporary hit points.
    pub temp_hp: Option<Amount>,
    /// Levels of Exhaustion.
    pub exhaustion: Option<Number<0, 100>>,
    /// Levels of Intoxicated.
    pub intoxicated: Option<Count>,
    /// Drinks within the last hour.
    pub drinks: Option<Count>,
    /// Bleed Stacks, dormant unless `conditions` has `bleeding`.
    pub bleed_stacks: Option<Amount>,
    /// Feet above its square at the start of each fight; below 0, it has burrowed.
    pub height: Option<Height>,
    /// Conditions.
    pub conditions: Vec<At<String>>,
}
