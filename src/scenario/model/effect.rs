use enumset::EnumSet;

use super::{
    ActionId, CreatureId, Cue, EffectName, Guard, InflictionId, Moment, Rest, Save, Tag, TraitId, Trigger, TurnEdge,
};
use crate::rules::{Condition, Defenses, Feature, Modifiers, Skill, Tests};

/// Modifiers and granted actions, whether a creature is born with them or an effect brings them.
#[derive(Clone, Debug, Default)]
pub struct Trait {
    /// Traits of one name do not stack.
    pub name: EffectName,
    /// What it changes.
    pub modifiers: Modifiers,
    /// The rolls that it changes.
    pub rolls: Tests,
    /// When its changes to rolls apply.
    pub when: Option<Guard>,
    /// How many squares away allies share its changes to rolls.
    pub aura: Option<i32>,
    /// The actions that do nothing to its holder.
    pub proof_against: Vec<Tag>,
    /// The actions and triggers that it grants.
    pub actions: Vec<ActionId>,
}

/// When an effect runs out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Expiry {
    /// When the fight is over.
    #[default]
    Fight,
    /// When this moment has come so many times.
    After(Moment, u16),
    /// At the end of the turn in which it began.
    ThisTurnEnd,
    /// At a rest at least this long.
    Rest(Rest),
    /// When so many hours have passed.
    Hours(u16),
    /// Not by the clock.
    Never,
}

/// A lasting effect that can be put on a creature.
#[derive(Clone, Debug, Default)]
pub struct Infliction {
    /// What it is called.
    pub name: EffectName,
    /// The condition whose immunity stops it altogether: built in, or the scenario's own.
    pub main: Option<EffectName>,
    /// Every built-in condition that it brings.
    pub conditions: EnumSet<Condition>,
    /// Every feature that it brings.
    pub features: EnumSet<Feature>,
    /// Its other modifiers.
    pub traits: Vec<TraitId>,
    /// Levels of Exhaustion or Intoxicated, or Bleed Stacks.
    pub levels: u16,
    /// When it runs out.
    pub expiry: Expiry,
    /// What ends it early.
    pub ends_on: EnumSet<Cue>,
    /// When its holder saves again.
    pub repeat_save: EnumSet<Cue>,
    /// That save.
    pub save: Option<Save>,
    /// Whether its holder, being enclosed, must make that save to teleport out.
    pub bars_teleports: bool,
    /// What replaces it when that save fails.
    pub then: Vec<InflictionId>,
    /// How many of those saves must succeed, or fail, if more than one.
    pub saves_needed: u8,
    /// What a creature that has it already gains instead.
    pub next_stack: Option<InflictionId>,
    /// Whether it stands for lost Strength.
    pub is_weakness: bool,
    /// Whether it stands for being in a zone that fire burns away.
    pub is_flammable: bool,
    /// What its holder gains if its source dies.
    pub on_source_death: Vec<InflictionId>,
    /// The stat blocks that its holder may take.
    pub forms: Vec<CreatureId>,
    /// Whether the form's hit points come as temporary hit points.
    pub lends_hp: bool,
    /// The DC of a check that ends it, and the skill if only one will do.
    pub escape: Option<(i32, Option<Skill>)>,
    /// An object whose destruction ends it.
    pub bond: Option<Box<Bond>>,
    /// The damage from inside, and the DC, that make its source let go.
    pub regurgitate: Option<(i32, i32)>,
    /// It ends once its holder is more than so many squares from its source, as a grapple does.
    pub tether: Option<i32>,
    /// Uses of its actions with `consume`.
    pub charges: u8,
    /// The spell that it comes from.
    pub spell: Option<Spell>,
    /// Whether its source must concentrate.
    pub concentration: bool,
    /// What one who ends it with a repeated save gains, if that one is then immune.
    pub inures: Option<InflictionId>,
    /// How many its source can keep it on at once.
    pub most_holders: Option<u16>,
    /// Whether anything that happens to its source bears on it.
    pub tied: bool,
    /// Whether it is only a note that its holder has shaken something off.
    pub hidden: bool,
    /// What tactics take a round of it to be worth, if the scenario says.
    pub worth: Option<f32>,
}

/// A spell, as Dispel Magic tells one from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spell {
    /// What it is called.
    pub name: EffectName,
    /// The level that it is cast at.
    pub level: u8,
    /// Whether what it leaves is no longer a spell.
    pub instantaneous: bool,
}

/// A web, rope or tentacle that holds a creature.
#[derive(Clone, Debug)]
pub struct Bond {
    /// Its Armor Class.
    pub ac: i32,
    /// Its hit points.
    pub hp: u16,
    /// Its damage modifiers.
    pub defenses: Defenses,
}

impl Infliction {
    /// Whether it is a grapple, a swallowing or an attachment.
    pub fn holds_on(&self) -> bool {
        self.conditions.contains(Condition::Grappled)
            || !self.features.is_disjoint(Feature::Swallowed | Feature::Attached)
    }

    /// The spell that it keeps going, which can be dispelled.
    pub fn ongoing_spell(&self) -> Option<Spell> {
        self.spell.filter(|spell| !spell.instantaneous)
    }
}

impl TurnEdge {
    /// This edge of a turn for the actor's own effects, and for those that it has put on others.
    pub const fn moments(self) -> (Moment, Moment) {
        match self {
            Self::TurnStart => (Moment::TargetTurnStart, Moment::SourceTurnStart),
            Self::TurnEnd => (Moment::TargetTurnEnd, Moment::SourceTurnEnd),
        }
    }

    /// The same for their triggers.
    pub const fn triggers(self) -> (Trigger, Trigger) {
        match self {
            Self::TurnStart => (Trigger::TurnStart, Trigger::SourceTurnStart),
            Self::TurnEnd => (Trigger::TurnEnd, Trigger::SourceTurnEnd),
        }
    }

    /// The trigger that this edge of a turn is to everyone else.
    pub const fn trigger_for_others(self) -> Trigger {
        match self {
            Self::TurnStart => Trigger::OtherTurnStart,
            Self::TurnEnd => Trigger::OtherTurnEnd,
        }
    }
}

impl Cue {
    /// Taking damage, from whoever it may be.
    pub const WOUNDS: EnumSet<Self> = enumset::enum_set!(Self::Damage | Self::SideDamage | Self::OtherDamage);
    /// What a creature does that may give it away.
    pub const OFFENSES: EnumSet<Self> = enumset::enum_set!(Self::Attack | Self::Harm | Self::Spell);
}

impl InflictionId {
    /// The Dodge action's effect.
    pub const DODGE: Self = Self(EnumSet::<Condition>::variant_count());
    /// Having hidden.
    pub const HIDDEN: Self = Self(Self::DODGE.0 + 1);
    /// Being under water.
    pub const SUBMERGED: Self = Self(Self::DODGE.0 + 2);
    /// Being under the ground.
    pub const BURROWED: Self = Self(Self::DODGE.0 + 3);
}

/// The first inflictions of every encounter are the conditions themselves, lasting the fight.
impl From<Condition> for InflictionId {
    fn from(condition: Condition) -> Self {
        Self(condition as u32)
    }
}

impl From<Condition> for EffectName {
    fn from(condition: Condition) -> Self {
        Self(condition as u32)
    }
}

impl EffectName {
    /// The built-in condition of this name, if it is one.
    pub fn condition(self) -> Option<Condition> {
        <Condition as strum::VariantArray>::VARIANTS.get(self.index()).copied()
    }
}
