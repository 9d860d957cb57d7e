//! A [`Timeline`] under the names of the scenario, for JSON.

use indexmap::IndexMap;
use serde::Serialize;

use super::Timeline;
use crate::{
    rules::DamageType,
    scenario::{Encounter, MemberId, SideId},
};

/// How a run's first trials unfolded.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Breakdown {
    /// How many trials were followed. For a vast battle it is none.
    pub trials: u64,
    /// Each fight that any of them reached.
    pub fights: Vec<FightBreakdown>,
    /// Each side, by name.
    pub sides: IndexMap<String, SideBreakdown>,
}

/// How long one fight lasted.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FightBreakdown {
    /// Its place among the stages.
    pub stage: usize,
    /// How many of the trials reached it.
    pub trials: u64,
    /// How many of those ended in each round, and how.
    pub rounds: Vec<Ending>,
}

/// One way for a fight to end.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Ending {
    /// The round of the decision.
    pub round: u16,
    /// The side that won, unless it was a draw.
    pub winner: Option<String>,
    /// In how many trials.
    pub trials: u64,
}

/// What one side went through. Damage is the mean of a trial, and counts only while above 0 hit points.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SideBreakdown {
    /// The damage that it took from each source, the largest first.
    pub damage_by_source: Vec<DamageFrom>,
    /// The same damage by type.
    pub damage_by_type: IndexMap<DamageType, f64>,
    /// For each member, the share of its turns that it began with each condition or effect.
    pub time_in_conditions: IndexMap<String, IndexMap<String, f64>>,
}

/// The damage from one source.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DamageFrom {
    /// The creature behind it.
    pub by: Option<String>,
    /// The action or condition.
    pub cause: String,
    /// How much.
    pub damage: f64,
}

impl Breakdown {
    /// Names what a timeline has counted.
    pub fn new(encounter: &Encounter, timeline: &Timeline) -> Self {
        let fights = timeline.fights.iter().map(|(&stage, fight)| {
            let ending = |(&(round, winner), &trials): (&(u16, Option<SideId>), _)| Ending {
                round,
                winner: winner.map(|side| encounter[side].name.clone()),
                trials,
            };
            FightBreakdown { stage, trials: fight.trials(), rounds: fight.decisions.iter().map(ending).collect() }
        });
        let sides = encounter
            .side_ids()
            .map(|side| (encounter[side].name.clone(), SideBreakdown::new(encounter, timeline, side)));
        Self { trials: timeline.trials, fights: fights.collect(), sides: sides.collect() }
    }
}

impl SideBreakdown {
    fn new(encounter: &Encounter, timeline: &Timeline, side: SideId) -> Self {
        let mean = |total: u64| total as f64 / timeline.trials as f64;
        let sources = timeline.sources.iter().filter(|((victim, _), total)| *victim == side && **total > 0);
        let mut damage_by_source: Vec<_> = sources
            .map(|((_, source), &total)| DamageFrom {
                by: source.by.map(|member| encounter[member].name.clone()),
                cause: source.cause.clone(),
                damage: mean(total),
            })
            .collect();
        damage_by_source.sort_by(|a, b| b.damage.total_cmp(&a.damage));
        let types = timeline.types.iter().filter(|((victim, _), total)| *victim == side && **total > 0);
        let shares = |member: MemberId| {
            let held = timeline.held.iter().filter(|((holder, _), _)| *holder == member);
            let share = |turns: u64| turns as f64 / timeline.turns[&member] as f64;
            (
                encounter[member].name.clone(),
                held.map(|(&(_, name), &turns)| (encounter[name].clone(), share(turns))).collect(),
            )
        };
        Self {
            damage_by_source,
            damage_by_type: types.map(|(&(_, kind), &total)| (kind, mean(total))).collect(),
            time_in_conditions: encounter[side].members.clone().map(|place| shares(MemberId(place as u32))).collect(),
        }
    }
}
