use enum_map::EnumMap;
use enumset::EnumSet;

use super::{ActionId, EffectName, InflictionId, Per, Stance, Tag, TraitId};
use crate::{
    dice::Dice,
    rules::{Ability, Challenge, Condition, CreatureType, DamageType, Defenses, Gait, Kind, Senses, Size, Skill},
};

/// What all copies of a creature have in common.
#[derive(Clone, Debug)]
pub struct Creature {
    /// Its id in the scenario.
    pub id: String,
    /// Its name in a stat block.
    pub name: String,
    /// PC, NPC or object, if it says.
    pub kind: Option<Kind>,
    /// Its type.
    pub creature_type: CreatureType,
    /// Its size.
    pub size: Size,
    /// Its challenge rating.
    pub cr: Option<Challenge>,
    /// A hero's level.
    pub level: Option<i32>,
    /// Armor Class.
    pub ac: i32,
    /// The hit point maximum.
    pub hp: i32,
    /// Its Hit Dice.
    pub hit_dice: Option<Dice>,
    /// The Speed that it moves at out of the water, in feet: the faster of walking and flying.
    pub speed: i32,
    /// Each of its Speeds, or 0.
    pub speeds: EnumMap<Gait, i32>,
    /// Whether it stays aloft whatever its conditions.
    pub hovers: bool,
    /// Its senses.
    pub senses: Senses,
    /// Ability modifiers.
    pub modifiers: EnumMap<Ability, i32>,
    /// Saving throw bonuses.
    pub saves: EnumMap<Ability, i32>,
    /// Skill bonuses.
    pub skills: EnumMap<Skill, i32>,
    /// The initiative bonus.
    pub initiative: i32,
    /// An initiative that is not rolled.
    pub fixed_initiative: Option<i32>,
    /// Its own damage modifiers.
    pub defenses: Defenses,
    /// Damage types that heal it.
    pub heals_from: EnumSet<DamageType>,
    /// Conditions that it cannot have.
    pub immune: EnumSet<Condition>,
    /// A scenario's own conditions that it cannot have.
    pub immune_effects: Vec<EffectName>,
    /// Whether it makes death saves under any `npc_death`.
    pub death_saves: bool,
    /// Whether it carries more than it can.
    pub encumbered: bool,
    /// Its regeneration.
    pub regeneration: Option<Regeneration>,
    /// Reactions each round.
    pub reactions: u8,
    /// The pool that says how many in its place.
    pub reactions_from: Option<PoolId>,
    /// Its Strength score.
    pub strength: i32,
    /// Whether it has a way to teleport.
    pub teleports: bool,
    /// Where it likes to stand.
    pub stance: Stance,
    /// Whether that is an order, rather than only a leaning.
    pub has_a_set_stance: bool,
    /// Everything that it can run out of.
    pub pools: Vec<Pool>,
    /// The name of each, as guards know it.
    pub pool_tags: Vec<Tag>,
    /// The uses of its Healer's Kit.
    pub healers_kit: Option<PoolId>,
    /// Its legendary action uses.
    pub legendary_actions: Option<PoolId>,
    /// Its uses of Legendary Resistance.
    pub legendary_resistance: Option<PoolId>,
    /// Its unspent Hit Dice.
    pub hit_dice_left: Option<PoolId>,
    /// Modifiers that it always has.
    pub traits: Vec<TraitId>,
    /// The actions that it chooses among, in listed order.
    pub choices: Vec<ActionId>,
    /// The actions that wait for a trigger.
    pub triggers: Vec<ActionId>,
    /// Its single weapon attacks that cost nothing but time: what an opportunity attack or `any attack` can be.
    pub attacks: Vec<ActionId>,
    /// The actions that anyone can take on a grid: Help, Grapple and Shove.
    pub common: Vec<ActionId>,
    /// Its state when the day begins.
    pub start: Start,
    /// What matters in a fight and is not simulated.
    pub unmodelled: Vec<String>,
    /// Those of `unmodelled` that would hinder it.
    pub drawbacks: Vec<String>,
}

impl Creature {
    /// The better of its Athletics and its Acrobatics.
    pub fn nimblest_skill(&self) -> Skill {
        if self.skills[Skill::Acrobatics] > self.skills[Skill::Athletics] {
            Skill::Acrobatics
        } else {
            Skill::Athletics
        }
    }

    /// Its challenge rating, or else its level.
    pub fn rank(&self) -> f64 {
        self.cr.map_or(self.level.unwrap_or(0).into(), Challenge::value)
    }

    /// Whether it has pools that come back during a fight.
    pub fn refills(&self) -> bool {
        self.pools.iter().any(|pool| pool.per == Per::Round || pool.recharge.is_some())
    }
}

/// Hit points regained at the start of each turn.
#[derive(Clone, Copy, Debug)]
pub struct Regeneration {
    /// How many.
    pub hp: i32,
    /// Damage types that stop it for a turn.
    pub stopped_by: EnumSet<DamageType>,
    /// Whether it works at 0 hit points.
    pub from_zero: bool,
}

/// A place in a creature's [`pools`](Creature::pools).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PoolId(pub u16);

impl PoolId {
    /// The place as an index.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Uses, slots or points.
#[derive(Clone, Debug)]
pub struct Pool {
    /// What it is called.
    pub name: String,
    /// How much it holds.
    pub size: u16,
    /// How much it holds when the day begins.
    pub start: u16,
    /// When it refills.
    pub per: Per,
    /// How much a short rest gives back.
    pub short_rest: u16,
    /// The d6 roll that refills it.
    pub recharge: Option<u16>,
    /// Whether it is a resource to pace and report, rather than supplies or Hit Dice.
    pub rationed: bool,
}

/// A creature's state when the day begins.
#[derive(Clone, Debug, Default)]
pub struct Start {
    /// Hit points, if not the maximum.
    pub hp: Option<i32>,
    /// Temporary hit points.
    pub temp_hp: i32,
    /// Levels of Exhaustion.
    pub exhaustion: u8,
    /// Levels of Intoxicated.
    pub intoxicated: u16,
    /// Drinks within the hour.
    pub drinks: u32,
    /// Bleed Stacks.
    pub bleed_stacks: i32,
    /// Squares above its square at the start of each fight.
    pub level: i32,
    /// Conditions.
    pub conditions: Vec<InflictionId>,
}

impl Start {
    /// Whether the creature starts whole, with nothing but perhaps temporary hit points.
    #[inline]
    pub fn is_plain(&self) -> bool {
        let Self { hp, temp_hp: _, level: _, exhaustion, intoxicated, drinks, bleed_stacks, conditions } = self;
        hp.is_none() && conditions.is_empty() && (*exhaustion, *intoxicated, *drinks, *bleed_stacks) == (0, 0, 0, 0)
    }
}
