//! A creature with nothing but what it was born with.

use enum_map::EnumMap;
use enumset::EnumSet;

use super::{Hooks, Sum, UsualDamage, set_of};
use crate::{
    rules::{Condition, Defenses, Feature, Gait},
    scenario::{ActionId, Cost, Creature, Encounter, TraitId, Trigger},
};

#[derive(Debug)]
pub struct StatBlock {
    /// Its traits, before any condition.
    pub innate: Sum,
    /// The same, finished.
    pub fresh: Sum,
    pub defenses: Defenses,
    /// A bit for the name of each of its traits. Names share bits.
    pub trait_names: u64,
    /// Its traits that are judged at the roll.
    pub judged_traits: Vec<TraitId>,
    /// The actions that it chooses among, in listed order, then those that its traits grant.
    pub choices: Vec<ActionId>,
    /// What those cost.
    pub costs: EnumSet<Cost>,
    /// Those that wait for a trigger, in the same order.
    pub triggers: Vec<(Trigger, ActionId)>,
    /// The reach of its opportunity attacks in squares; 0 if it has none.
    pub reach: i32,
    /// Its usual damage in a round. It is never 0, so that stopping anyone is worth something.
    pub threat: f32,
    /// The usual damage of its hardest area spell that is cast from afar, and 1 if that does none. Without one, 0.
    pub opening: f32,
    /// It starts a trial with no wound or condition.
    pub starts_plain: bool,
}

impl StatBlock {
    pub fn of(
        encounter: &Encounter,
        creature: &Creature,
        damage: &UsualDamage,
        traits: &[Sum],
        conditions: &EnumMap<Condition, Sum>,
        raises_all: bool,
    ) -> Self {
        let (mut innate, mut defenses) = (Sum { base_speed: creature.speed, ..Sum::default() }, creature.defenses);
        creature.traits.iter().for_each(|each| innate.add(&traits[each.index()]));
        let own_traits = || creature.traits.iter().map(|&each| &encounter[each]);
        own_traits().filter_map(|each| each.modifiers.defenses.as_ref()).for_each(|more| defenses.merge(more));
        defenses.heals_from = creature.heals_from;

        let granted = || own_traits().flat_map(|each| &each.actions).copied();
        let is_chosen = |&id: &ActionId| encounter[id].trigger.is_none() && encounter[id].cost != Cost::Part;
        let triggers = creature.triggers.iter().copied().chain(granted());
        let triggers: Vec<_> = triggers.filter_map(|id| Some((encounter[id].trigger?, id))).collect();

        let status = &mut innate.status;
        status.ac += creature.ac;
        status.immune |= creature.immune;
        status.conditions |= set_of([(Condition::Encumbered, creature.encumbered)]);
        status.features |=
            set_of([(Feature::Flying, creature.speeds[Gait::Fly] > 0), (Feature::Hover, creature.hovers)]);
        status.senses = status.senses.with(creature.senses);
        let trait_names = std::mem::take(&mut status.names);
        status.hooks = status.hooks.only(Hooks::AURA)
            | triggers.iter().map(|&(trigger, _)| Hooks::trigger(trigger)).collect()
            | Hooks::REGENERATION.when(creature.regeneration.is_some())
            | Hooks::REFILLS.when(creature.refills())
            | Hooks::LEGENDARY.when(creature.legendary_actions.is_some());
        let choices: Vec<_> = creature.choices.iter().copied().chain(granted().filter(is_chosen)).collect();
        let mut fresh = innate;
        fresh.finish(creature, EnumSet::empty(), conditions, raises_all);
        Self {
            innate,
            fresh,
            defenses,
            trait_names,
            judged_traits: creature
                .traits
                .iter()
                .copied()
                .filter(|each| traits[each.index()].status.judged != Default::default())
                .collect(),
            costs: choices.iter().map(|&id| encounter[id].cost).collect(),
            choices,
            triggers,
            reach: creature.attacks.iter().filter_map(|&id| encounter[id].reach).max().unwrap_or(0),
            threat: damage.threat_of(creature),
            opening: damage.opening_of(creature),
            starts_plain: creature.start.is_plain() && fresh.status.conditions.is_empty(),
        }
    }
}
