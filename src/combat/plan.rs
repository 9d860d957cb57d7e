//! What is worked out once for an encounter and shared by every world.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use enumset::{EnumSet, EnumSetType};

use super::{field::Layout, status::Baseline, tactics::Appraisal, twists::raised};
use crate::{
    rules::{Condition, DamageType, Feature, NpcDeath},
    scenario::{
        Action, Activity, Consequence, Cost, Creature, Encounter, Guard, InflictionId, Tactics, Targeting, Trigger,
        TurnEdge,
    },
};

/// Adds systems of your own to the schedule.
pub type Extension = fn(&mut Schedule);

/// A group of rules that costs time only in encounters that use it.
#[derive(Debug, EnumSetType)]
pub(super) enum Mechanic {
    /// Any condition or lasting effect.
    Effects,
    Bleeding,
    Concentration,
    Drink,
    Dying,
    Fear,
    Recharge,
    Regeneration,
    Triggers,
    /// Triggers on an attack against an ally.
    Guardians,
    Revival,
    /// Some side minds how hurt its enemies or its own are.
    Stocktaking,
    /// Anything as a turn starts or ends, be it only that a reaction comes back.
    Upkeep,
}

/// An encounter made ready for the ECS.
#[derive(Debug)]
pub struct Plan {
    /// What is fought.
    pub encounter: Encounter,
    pub(super) extensions: Vec<Extension>,
    mechanics: EnumSet<Mechanic>,
    /// What each member's own traits add up to.
    pub(super) baselines: Vec<Baseline>,
    /// Where everyone starts, for each stage that is a fight on a grid.
    pub(super) layouts: Vec<Option<Layout>>,
    pub(super) appraisal: Appraisal,
    /// There is no grid, and nothing banishes or swallows.
    pub(super) are_all_in_reach: bool,
    /// The roster places of those with legendary actions.
    pub(super) legends: Vec<usize>,
    /// The last round in which reinforcements arrive.
    pub(super) last_arrival: u16,
    /// The last round in which a guard could change its answer by the clock alone.
    pub(super) last_cue: i32,
    /// The longest reach of any opportunity attack, in squares.
    pub(super) longest_reach: i32,
    /// The radius of the widest aura, in squares.
    pub(super) widest_aura: i32,
    /// The edges of others' turns at which some zone or trigger strikes.
    pub(super) watched_edges: EnumSet<TurnEdge>,
    /// The side of the largest space, in squares.
    pub(super) largest_span: i32,
}

impl Plan {
    /// Prepares an encounter under the built-in rules.
    pub fn new(encounter: Encounter) -> Arc<Self> {
        Self::extended(encounter, Vec::new())
    }

    /// Prepares an encounter with systems of your own.
    pub fn extended(encounter: Encounter, extensions: Vec<Extension>) -> Arc<Self> {
        let creature_at = |place: usize| &encounter[encounter[encounter.roster[place].member].creature];
        let weapons = encounter.creatures.iter().flat_map(|creature| &creature.attacks);
        // A system of your own might do anything.
        let is_extended = !extensions.is_empty();
        let mechanics = if is_extended { EnumSet::all() } else { mechanics(&encounter) };
        Arc::new(Self {
            mechanics,
            are_all_in_reach: !encounter.has_a_grid()
                && encounter.traits.iter().all(|each| each.modifiers.features.is_disjoint(Feature::ABSENT)),
            baselines: encounter.members.iter().map(|member| Baseline::of(&encounter, member, is_extended)).collect(),
            layouts: encounter.stages.iter().map(|stage| Layout::of(&encounter, stage.battle()?)).collect(),

            appraisal: Appraisal::of(&encounter),
            legends: (0..encounter.roster.len())
                .filter(|&place| creature_at(place).legendary_actions.is_some())
                .collect(),
            last_arrival: encounter.roster.iter().map(|recruit| recruit.arrives).max().unwrap_or(1),
            last_cue: last_cue(&encounter),
            longest_reach: weapons.filter_map(|&attack| encounter[attack].reach).max().unwrap_or(1),
            widest_aura: encounter.traits.iter().filter_map(|each| each.aura).max().unwrap_or(0),
            watched_edges: encounter.actions.iter().flat_map(watched_edges).collect(),
            largest_span: encounter.creatures.iter().map(|creature| creature.size.squares()).max().unwrap_or(1),
            extensions,
            encounter,
        })
    }

    #[inline(always)]
    pub(super) fn needs(&self, mechanic: Mechanic) -> bool {
        self.mechanics.contains(mechanic)
    }

    /// An empty list is always needed.
    pub(super) fn needs_any(&self, mechanics: &[Mechanic]) -> bool {
        mechanics.is_empty() || mechanics.iter().any(|&mechanic| self.needs(mechanic))
    }
}

fn watched_edges(action: &Action) -> impl Iterator<Item = TurnEdge> {
    let triggered = match action.trigger {
        Some(Trigger::OtherTurnStart) => Some(TurnEdge::TurnStart),
        Some(Trigger::OtherTurnEnd) => Some(TurnEdge::TurnEnd),
        _ => None,
    };
    action.area.and_then(|area| area.zone).map(|(_, edge)| edge).into_iter().chain(triggered)
}

fn last_cue(encounter: &Encounter) -> i32 {
    let mut last = 0;
    encounter.each_clause(|clause| {
        if let Guard::Round(rounds) = clause {
            last = last.max(rounds.end().checked_add(1).unwrap_or(*rounds.start()));
        }
    });
    last
}

fn mechanics(encounter: &Encounter) -> EnumSet<Mechanic> {
    let Encounter { creatures, actions, payloads, traits, members, stages, .. } = encounter;
    let inflictions = &encounter.inflictions[InflictionId::DODGE.index() + 1..];
    let conditions: EnumSet<Condition> = inflictions
        .iter()
        .flat_map(|each| each.conditions)
        .chain(traits.iter().flat_map(|each| each.modifiers.conditions))
        .collect();
    let deals = |kind| payloads.iter().flat_map(|payload| &payload.damage.parts).any(|(part, _)| *part == Some(kind));

    let bleeding = deals(DamageType::Bleed) || conditions.contains(Condition::Bleeding);
    let dying = members.iter().any(|member| member.death != NpcDeath::Instant)
        || creatures.iter().any(|each| each.start.hp == Some(0));
    let drink = conditions.contains(Condition::Intoxicated)
        || creatures.iter().any(|creature| creature.start.intoxicated > 0 || creature.start.drinks > 0)
        || stages.iter().any(|stage| matches!(stage.activity, Activity::Drink(_)));
    let regeneration = creatures.iter().any(|creature| creature.regeneration.is_some());
    let zones = actions.iter().any(|action| action.area.is_some_and(|area| area.zone.is_some()));
    let revival =
        payloads.iter().flat_map(|payload| &payload.results).any(|result| matches!(result, Consequence::Revive(..)));
    let effects = bleeding
        || revival
        || dying
        || drink
        || regeneration
        || zones
        || !inflictions.is_empty()
        || !conditions.is_empty()
        || actions.iter().any(|action| action.dodge)
        || creatures.iter().any(|creature| creature.encumbered || creature.start.exhaustion > 0)
        || encounter.has_a_grid();
    let refills = creatures.iter().any(Creature::refills);

    let used = [
        (Mechanic::Effects, effects),
        (Mechanic::Bleeding, bleeding),
        (Mechanic::Concentration, actions.iter().any(|action| action.concentration)),
        (Mechanic::Drink, drink),
        (Mechanic::Dying, dying),
        (Mechanic::Fear, !conditions.is_disjoint(Condition::Frightened | Condition::Cowering)),
        (Mechanic::Recharge, refills || actions.iter().any(|action| action.cost == Cost::Legendary)),
        (Mechanic::Regeneration, regeneration),
        (Mechanic::Triggers, zones || actions.iter().any(|action| action.trigger.is_some())),
        (
            Mechanic::Stocktaking,
            encounter.sides.iter().any(|side| {
                side.tactics == Tactics::Best || side.targeting != Targeting::Random || side.morale.is_some()
            }),
        ),
        (Mechanic::Guardians, actions.iter().any(|action| action.trigger == Some(Trigger::AllyAttacked))),
        (Mechanic::Revival, revival),
    ];
    let used = raised(used);
    used | raised([(Mechanic::Upkeep, !used.is_disjoint(Mechanic::Effects | Mechanic::Recharge | Mechanic::Triggers))])
}
