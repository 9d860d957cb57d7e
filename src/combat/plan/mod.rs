//! What is worked out once for an encounter and shared by every world. It never changes.

mod action;
mod hooks;
mod layout;
mod possible;
mod settled_guards;
mod start_squares;
mod stat_block;
mod status;
mod usual_damage;

use std::sync::Arc;

use bevy_ecs::schedule::Schedule;
use enum_map::EnumMap;
use enumset::{EnumSet, EnumSetType};

use crate::{
    rules::{Condition, Feature},
    scenario::{
        ActionId, Cost, CreatureId, Encounter, Guard, InflictionId, Recruit, RollFact, TraitId, Trigger, index_by,
    },
};

pub use action::ActionFacts;
pub use hooks::{Concerns, Hooks};
pub use layout::{Layout, bounds, covered, surrounding};
pub use settled_guards::{NEVER, is_by_birth, rules_out};
pub use start_squares::{Starter, start_squares};
pub use stat_block::StatBlock;
pub use status::{List, Status, Sum, speed_in_water};
use usual_damage::UsualDamage;
pub use usual_damage::{KINDS, RECHARGED, USUAL_CHANCE, attacks_in};

/// Adds systems of your own to the schedule.
pub type Extension = fn(&mut Schedule);

/// An encounter made ready for the ECS.
#[derive(Debug)]
pub struct Plan {
    /// What is fought.
    pub encounter: Encounter,
    pub(crate) extensions: Vec<Extension>,
    stat_blocks: Vec<StatBlock>,
    actions: Vec<ActionFacts>,
    traits: Vec<Sum>,
    /// What each effect switches on. Its numbers are those of its traits, which do not stack.
    effects: Vec<Sum>,
    pub(crate) conditions: EnumMap<Condition, Sum>,
    /// Those that add numbers or dice to rolls, as only an adjusted one can.
    pub(crate) judged_conditions: EnumSet<Condition>,
    /// Where everyone starts, for each stage that is a fight on a grid.
    pub(crate) layouts: Vec<Option<Layout>>,
    /// Every hook and condition that could come up.
    pub(crate) possible: Concerns,
    /// The last round in which reinforcements arrive.
    pub(crate) last_arrival: u16,
    /// The last round in which the clock alone could change a guard's answer or decide an objective.
    pub(crate) last_timed_round: i32,
    /// Whether anything that adds to a hit asks if it is critical.
    pub(crate) asks_critical: bool,
    /// Whether anyone could be under water.
    pub(crate) has_water: bool,
    /// Whether anyone could be unhindered by the terrain of some zone.
    pub(crate) has_passable_terrain: bool,
    /// Whether anyone has lair actions.
    pub(crate) has_lairs: bool,
    /// Whether any guard asks about the damage taken in a turn.
    pub(crate) asks_taken: bool,
    /// The longest reach of any opportunity attack, in squares.
    pub(crate) longest_reach: i32,
    /// The radius of the widest aura, in squares.
    pub(crate) widest_aura: i32,
    /// The side of the largest space, in squares.
    pub(crate) largest_span: i32,
}

impl Plan {
    /// Prepares an encounter under the built-in rules.
    pub fn new(encounter: Encounter) -> Arc<Self> {
        Self::extended(encounter, Vec::new())
    }

    /// Prepares an encounter with systems of your own. They might do anything, so every hook is raised for them.
    pub fn extended(mut encounter: Encounter, extensions: Vec<Extension>) -> Arc<Self> {
        let (is_extended, last_timed_round) = (!extensions.is_empty(), last_timed_round(&encounter));
        let mut asks_taken = false;
        encounter.each_clause(|clause| asks_taken |= matches!(clause, Guard::Taken(..)));
        if !is_extended {
            settled_guards::settle_guards(&mut encounter);
        }
        let traits: Vec<_> = encounter.traits.iter().map(|each| Sum::of_trait(&encounter, each)).collect();
        let effects: Vec<_> = encounter.inflictions.iter().map(|each| Sum::of_effect(&traits, each)).collect();
        let conditions = EnumMap::from_fn(|condition: Condition| Sum::of(&encounter.condition(condition).modifiers));
        let is_judged = |condition: &Condition| conditions[*condition].status.judged != Default::default();
        let damage = UsualDamage::of_all(&encounter);
        let stat_blocks: Vec<_> = encounter
            .creatures
            .iter()
            .map(|each| StatBlock::of(&encounter, each, &damage, &traits, &conditions, is_extended))
            .collect();
        let arrivals =
            encounter.roster.iter().map(|recruit| recruit.arrives).filter(|&round| round != Recruit::ON_CALL);
        let grows = encounter.inflictions.iter().any(|each| each.features.contains(Feature::Enlarged));
        Arc::new(Self {
            possible: if is_extended { Concerns::ALL } else { possible::of(&encounter, &stat_blocks, &effects) },
            judged_conditions: EnumSet::all().iter().filter(is_judged).collect(),
            actions: ActionFacts::of_all(&encounter, &damage),
            layouts: encounter.stages.iter().map(|stage| Layout::of(&encounter, stage.battle()?)).collect(),
            last_arrival: arrivals.max().unwrap_or(1),
            last_timed_round,
            asks_critical: asks_critical(&encounter),
            has_water: encounter.has_water(),
            has_passable_terrain: has_passable_terrain(&encounter),
            has_lairs: stat_blocks.iter().any(|block| block.costs.contains(Cost::Lair)),
            asks_taken,
            longest_reach: stat_blocks.iter().map(|block| block.reach).max().unwrap_or(0).max(1),
            widest_aura: encounter.traits.iter().filter_map(|each| each.aura).max().unwrap_or(0),
            largest_span: encounter
                .creatures
                .iter()
                .map(|creature| creature.size.changed_by(grows.into()).squares())
                .max()
                .unwrap_or(1),
            stat_blocks,
            traits,
            effects,
            conditions,
            extensions,
            encounter,
        })
    }

    #[inline]
    pub(crate) fn is_extended(&self) -> bool {
        !self.extensions.is_empty()
    }

    #[inline(always)]
    pub(crate) fn stat_block(&self, id: CreatureId) -> &StatBlock {
        &self[id]
    }

    #[inline(always)]
    pub(crate) fn facts(&self, id: ActionId) -> &ActionFacts {
        &self[id]
    }

    #[inline]
    pub(crate) fn sum_of_trait(&self, id: TraitId) -> &Sum {
        &self[id]
    }

    #[inline]
    pub(crate) fn sum_of_effect(&self, id: InflictionId) -> &Sum {
        &self[id]
    }
}

index_by!(
    Plan,
    CreatureId => stat_blocks: StatBlock,
    ActionId => actions: ActionFacts,
    TraitId => traits: Sum,
    InflictionId => effects: Sum
);

/// The set of those flags that hold.
#[inline(always)]
pub fn set_of<T: EnumSetType, const N: usize>(flags: [(T, bool); N]) -> EnumSet<T> {
    flags.iter().fold(EnumSet::empty(), |all, &(flag, holds)| if holds { all | flag } else { all })
}

fn last_timed_round(encounter: &Encounter) -> i32 {
    let rounds = encounter
        .battles()
        .flat_map(|battle| &battle.objectives)
        .flat_map(|objective| [objective.survive, objective.deadline]);
    let mut last = rounds.flatten().max().map_or(0, i32::from);
    encounter.each_clause(|clause| {
        if let Guard::Round(rounds) = clause {
            last = last.max(rounds.end().checked_add(1).unwrap_or(*rounds.start()));
        }
    });
    last
}

fn asks_critical(encounter: &Encounter) -> bool {
    let riders = encounter.payloads.iter().flat_map(|payload| &payload.riders).map(|rider| &rider.when);
    let triggers =
        encounter.actions.iter().filter(|action| action.trigger == Some(Trigger::Hit)).map(|action| &action.when);
    let mut guards = riders.chain(triggers).chain(encounter.traits.iter().map(|each| &each.when)).flatten();
    guards.any(|guard| guard.has_clause(|clause| *clause == Guard::Roll(RollFact::Critical)))
}

fn has_passable_terrain(encounter: &Encounter) -> bool {
    let is_walked_on = |stuff| encounter.traits.iter().any(|each| each.proof_against.contains(&stuff));
    let mut zones = encounter.actions.iter().filter_map(|action| action.area?.zone);
    zones.any(|zone| zone.spares_allies || zone.made_of.is_some_and(is_walked_on))
}
