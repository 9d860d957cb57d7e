//! What traits, conditions and effects add up to. Each one's share is summed in advance.

use bevy_ecs::prelude::*;
use enum_map::{Enum, EnumMap};
use enumset::{EnumSet, EnumSetType};

use super::{Concerns, Hooks, set_of};
use crate::{
    rules::{Ability, Condition, Denied, Feature, Gait, Modifiers, Senses, SpeedChange, Tests},
    scenario::{Cost, Creature, Cue, EffectName, Encounter, Expiry, Infliction, Trait, Trigger},
};

/// The lists that each side keeps of its members, so that no question scans a side.
#[derive(Debug, Enum, EnumSetType)]
pub enum List {
    /// Those with hit points, or about to regenerate them.
    Up,
    /// Those alive at 0 hit points.
    Down,
    /// The dying and the Bleeding.
    Ailing,
    /// Those with a zone, or a trigger on the turns of others.
    Watching,
    /// Those with a trigger on what others do or suffer.
    Wary,
    /// Those with an aura.
    Inspiring,
    /// Those with an effect that an ally could end.
    Stuck,
    /// Those with legendary actions.
    Legendary,
    /// Those who shed light.
    Shining,
    /// Those who have hidden.
    Hiding,
}

/// The sum of everything that a creature has. It is worked out again when that changes, not at each roll.
#[derive(Component, Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Status {
    /// Rolls made with Advantage whatever the circumstances.
    pub advantage: Tests,
    /// Rolls made with Disadvantage whatever the circumstances.
    pub disadvantage: Tests,
    /// The rolls that something with a guard or dice bears on, and that so take a closer look.
    pub(crate) judged: Tests,
    /// The rolls that its auras bear on.
    pub(crate) aura_rolls: Tests,
    pub(crate) hooks: Hooks,
    /// A bit for the name of each of its effects. Names share bits.
    pub(crate) names: u64,
    /// Its conditions, with those that they imply.
    pub conditions: EnumSet<Condition>,
    /// The conditions that it cannot have.
    pub immune: EnumSet<Condition>,
    /// The rules that are switched on for it.
    pub features: EnumSet<Feature>,
    /// What it cannot do.
    pub denied: EnumSet<Denied>,
    /// The lists that it is on whenever it is in play.
    pub(crate) lists: EnumSet<List>,
    /// It is conscious, has not fled, and is not Incapacitated.
    pub(crate) able: bool,
    /// Armor Class.
    pub ac: i32,
    /// Speed in feet.
    pub speed: i32,
    pub(crate) dc: i16,
    pub(crate) senses: Senses,
    pub(crate) wider_critical: u8,
}

impl Status {
    #[inline(always)]
    pub(crate) fn has(&self, condition: Condition) -> bool {
        self.conditions.contains(condition)
    }

    #[inline(always)]
    pub(crate) fn answers(&self, trigger: Trigger) -> bool {
        self.hooks.meets(Hooks::trigger(trigger))
    }

    #[inline(always)]
    pub(crate) fn concerns(&self) -> Concerns {
        Concerns { hooks: self.hooks, conditions: self.conditions }
    }

    /// False only if none of its effects has this name.
    #[inline]
    pub(crate) fn may_have(&self, name: EffectName) -> bool {
        self.names & Self::bit_of(name) != 0
    }

    #[inline]
    pub(crate) fn bit_of(name: EffectName) -> u64 {
        1 << (name.0 % 64)
    }
}

/// A [`Status`] in the making, or one source's share of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sum {
    pub status: Status,
    pub speed: SpeedChange,
    pub max_hp: i32,
    pub base_ac: i32,
    pub least_ac: i32,
    pub base_speed: i32,
}

impl Sum {
    /// Modifiers that always apply.
    pub fn of(modifiers: &Modifiers) -> Self {
        let mut speed = SpeedChange::default();
        speed.add(modifiers);
        let Modifiers { ac, dc, max_hp, base_ac, least_ac, base_speed, senses, wider_critical, .. } = *modifiers;
        let has_numbers = speed != SpeedChange::default()
            || senses != Senses::default()
            || [ac, dc, max_hp, base_ac, least_ac, base_speed, wider_critical.into()] != [0; 7];
        let status = Status {
            advantage: modifiers.advantage,
            disadvantage: modifiers.disadvantage,
            judged: modifiers.rolls_with_bonus(),
            hooks: Hooks::NUMBERS.when(has_numbers) | Hooks::DEFENSES.when(modifiers.defenses.is_some()),
            conditions: modifiers.conditions,
            immune: modifiers.immune,
            features: modifiers.features,
            denied: modifiers.denied,
            ac,
            dc: dc as i16,
            senses,
            wider_critical,
            ..Status::default()
        };
        Self { status, speed, max_hp, base_ac, least_ac, base_speed }
    }

    pub fn of_trait(encounter: &Encounter, added: &Trait) -> Self {
        let mut sum = Self::default();
        match (&added.when, added.aura) {
            (None, None) => sum = Self::of(&added.modifiers),
            (Some(_), None) => sum.status.judged = added.rolls,
            (_, Some(_)) => {
                (sum.status.judged, sum.status.aura_rolls, sum.status.hooks) = (added.rolls, added.rolls, Hooks::AURA)
            }
        }
        sum.status.names = Status::bit_of(added.name);
        for action in added.actions.iter().map(|&id| &encounter[id]) {
            sum.status.hooks |=
                action.trigger.map_or(Hooks::GRANTED_CHOICES.when(action.cost != Cost::Part), Hooks::trigger);
        }
        sum
    }

    pub fn of_effect(traits: &[Self], infliction: &Infliction) -> Self {
        let mut sum = Self::default();
        infliction.traits.iter().for_each(|each| sum.switch_on(&traits[each.index()]));
        sum.status.conditions |= infliction.conditions;
        sum.status.names |= Status::bit_of(infliction.name);
        sum.status.hooks |= (infliction.ends_on | infliction.repeat_save).iter().map(Hooks::cue).collect();
        sum.status.hooks |= (Hooks::cue(Cue::Harm) | Hooks::FLEETING).when(infliction.regurgitate.is_some());
        sum.status.hooks |=
            Hooks::SHARING.when(!infliction.features.is_disjoint(Feature::SharesDamage | Feature::BearsDamage));
        sum.status.hooks |= Hooks::TETHER.when(infliction.tether.is_some());
        sum.status.hooks |= Hooks::FLAMMABLE.when(infliction.is_flammable);
        sum.status.hooks |= match infliction.expiry {
            Expiry::After(moment, _) => Hooks::moment(moment),
            Expiry::ThisTurnEnd => Hooks::FLEETING,
            _ => Hooks::NONE,
        };
        sum
    }

    /// Takes in all of another that is the same however often it is taken in.
    #[inline(always)]
    pub fn switch_on(&mut self, other: &Self) {
        let (mine, theirs) = (&mut self.status, &other.status);
        mine.advantage |= theirs.advantage;
        mine.disadvantage |= theirs.disadvantage;
        mine.judged |= theirs.judged;
        mine.aura_rolls |= theirs.aura_rolls;
        mine.hooks |= theirs.hooks;
        mine.names |= theirs.names;
        mine.conditions |= theirs.conditions;
        mine.immune |= theirs.immune;
        mine.features |= theirs.features;
        mine.denied |= theirs.denied;
    }

    #[inline]
    pub fn add_numbers(&mut self, other: &Self) {
        let (mine, theirs) = (&mut self.status, &other.status);
        mine.ac += theirs.ac;
        mine.dc = mine.dc.saturating_add(theirs.dc);
        mine.senses = mine.senses.with(theirs.senses);
        mine.wider_critical = mine.wider_critical.max(theirs.wider_critical);
        self.speed.gain += other.speed.gain;
        self.speed.loss += other.speed.loss;
        self.speed.halvings += other.speed.halvings;
        self.speed.cut_by(other.speed.cut);
        self.max_hp += other.max_hp;
        self.base_ac = self.base_ac.max(other.base_ac);
        self.least_ac = self.least_ac.max(other.least_ac);
        self.base_speed = self.base_speed.max(other.base_speed);
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.switch_on(other);
        if other.status.hooks.meets(Hooks::NUMBERS) {
            self.add_numbers(other);
        }
    }

    /// Adds what its conditions do, and works out the rest. Immunity does not keep off those that are `forced`.
    #[inline(always)]
    pub fn finish(
        &mut self,
        creature: &Creature,
        forced: EnumSet<Condition>,
        conditions: &EnumMap<Condition, Self>,
        raises_all: bool,
    ) {
        if !(self.status.conditions | forced).is_empty() {
            self.add_conditions(forced, conditions);
        }
        let status = &mut self.status;
        if status.features.contains(Feature::Submerged) {
            self.base_speed = speed_in_water(creature);
        }
        status.speed = self.speed.apply(self.base_speed, status.features);
        if self.base_ac > 0 {
            status.ac += (self.base_ac + creature.modifiers[Ability::Dex] - creature.ac).max(0);
        }
        if self.least_ac > 0 {
            status.ac = status.ac.max(self.least_ac);
        }
        let has = |hooks| status.hooks.meets(hooks);
        status.lists = set_of([
            (
                List::Watching,
                has(Hooks::ZONE | Hooks::trigger(Trigger::OtherTurnStart) | Hooks::trigger(Trigger::OtherTurnEnd)),
            ),
            (
                List::Wary,
                has([
                    Trigger::EnemySpell,
                    Trigger::AllyAttacked,
                    Trigger::EnemyDrop,
                    Trigger::Approached,
                    Trigger::AllyFailedSave,
                ]
                .map(Hooks::trigger)
                .into_iter()
                .collect()),
            ),
            (List::Inspiring, has(Hooks::AURA)),
            (List::Stuck, has(Hooks::cue(Cue::Help))),
            (List::Legendary, has(Hooks::LEGENDARY)),
            (List::Shining, status.senses.light > 0),
            (List::Hiding, status.features.contains(Feature::Hidden)),
            (List::Ailing, status.has(Condition::Bleeding)),
        ]);
        status.able = !status.has(Condition::Incapacitated);
        if raises_all {
            (status.hooks, status.judged, status.names) = (Hooks::ALL, Tests::EVERY, u64::MAX);
        }
    }

    #[inline(always)]
    fn add_conditions(&mut self, forced: EnumSet<Condition>, sums: &EnumMap<Condition, Self>) {
        for condition in self.status.conditions - self.status.immune {
            self.status.immune |= sums[condition].status.immune;
        }
        let direct = (self.status.conditions - self.status.immune) | forced;
        let implied = direct.iter().fold(EnumSet::empty(), |all, condition| all | sums[condition].status.conditions);
        let all = direct | (implied - (self.status.immune - Condition::Incapacitated));
        let could_speak = !self.status.denied.contains(Denied::Speech);
        for condition in all {
            self.add(&sums[condition]);
        }
        // The Cowering can still plead, though they are Incapacitated.
        let silences = |condition: Condition| {
            let status = &sums[condition].status;
            status.denied.contains(Denied::Speech)
                || (condition != Condition::Cowering && status.has(Condition::Incapacitated))
        };
        if all.contains(Condition::Cowering) && could_speak && !direct.iter().any(silences) {
            self.status.denied.remove(Denied::Speech);
        }
        self.status.conditions = all;
    }
}

/// A creature swims at its Swim Speed, or else makes do with its legs.
pub fn speed_in_water(creature: &Creature) -> i32 {
    creature.speeds[if creature.speeds[Gait::Swim] > 0 { Gait::Swim } else { Gait::Walk }]
}
