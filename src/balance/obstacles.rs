//! Why a side cannot win, when that lies in the stat blocks.

use std::collections::BTreeSet;

use enumset::EnumSet;
use serde::Serialize;

use crate::{
    rules::{DamageType, Kind},
    scenario::{ActionId, Consequence, Creature, CreatureId, Encounter, Member, Payload, SideId},
    simulation::{MemberFigure, Results, SideFigure},
};

/// Of more kinds of enemy than this, only the first are named.
const MOST_NAMED: usize = 6;

/// An enemy that a side has no means to beat.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Deadlock {
    /// The side.
    pub side: String,
    /// The enemy.
    pub enemy: String,
    /// What is in the way.
    #[serde(flatten)]
    pub reason: Reason,
}

/// What keeps a side from beating an enemy.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub enum Reason {
    /// It takes no damage from any of these, which are all that the side deals.
    Immune {
        /// The side's damage types.
        types: Vec<DamageType>,
    },
    /// It regenerates from 0 hit points unless it takes one of these, and the side deals none that it would.
    Regenerates {
        /// What would stop that.
        types: Vec<DamageType>,
    },
}

/// All that a side can do to an enemy.
#[derive(Default)]
struct Arsenal {
    /// Each type of damage, and whether it is magical.
    damage: Vec<(DamageType, bool)>,
    seen: BTreeSet<ActionId>,
}

impl Arsenal {
    fn of(encounter: &Encounter, side: SideId) -> Self {
        let mut arsenal = Self::default();
        members(encounter, side).for_each(|member| arsenal.add_creature(encounter, member.creature));
        arsenal
    }

    fn add_creature(&mut self, encounter: &Encounter, id: CreatureId) {
        let creature = &encounter[id];
        let granted = creature.traits.iter().flat_map(|&each| &encounter[each].actions);
        creature
            .choices
            .iter()
            .chain(&creature.triggers)
            .chain(&creature.attacks)
            .chain(granted)
            .for_each(|&id| self.add_action(encounter, id));
    }

    fn add_action(&mut self, encounter: &Encounter, id: ActionId) {
        if self.seen.insert(id) {
            let action = &encounter[id];
            action.steps.iter().flat_map(|step| &step.options).for_each(|&part| self.add_action(encounter, part));
            action
                .payload
                .into_iter()
                .for_each(|payload| self.add_payload(encounter, &encounter[payload], action.magical));
        }
    }

    fn add_payload(&mut self, encounter: &Encounter, payload: &Payload, is_magical: bool) {
        self.damage.extend(payload.damage.parts.iter().filter_map(|(kind, _)| Some(((*kind)?, is_magical))));

        payload.riders.iter().for_each(|rider| self.add_payload(encounter, &encounter[rider.payload], is_magical));
        for result in &payload.results {
            match result {
                Consequence::Inflict(what) => {
                    let infliction = &encounter[*what];
                    infliction.forms.iter().for_each(|&form| self.add_creature(encounter, form));
                    infliction
                        .traits
                        .iter()
                        .flat_map(|&each| &encounter[each].actions)
                        .for_each(|&id| self.add_action(encounter, id));
                }
                Consequence::Burst(_, each) => self.add_payload(encounter, &encounter[*each], is_magical),
                Consequence::Summon(summons) => self.add_creature(encounter, summons.creature),
                Consequence::FollowUp(step) => step.options.iter().for_each(|&id| self.add_action(encounter, id)),
                _ => {}
            }
        }
    }

    fn obstacle(&self, encounter: &Encounter, enemy: &Creature) -> Option<Reason> {
        let gets_through = |&&(kind, magical): &&(DamageType, bool)| {
            enemy.defenses.apply(kind, 1_000, magical, &encounter.rules, |_, _| {}) > 0
        };
        let dealt: EnumSet<_> = self.damage.iter().map(|&(kind, _)| kind).collect();
        let harmful: EnumSet<_> = self.damage.iter().filter(gets_through).map(|&(kind, _)| kind).collect();
        match enemy.regeneration {
            _ if dealt.is_empty() => None,
            _ if harmful.is_empty() => Some(Reason::Immune { types: dealt.iter().collect() }),
            Some(regeneration) if regeneration.from_zero && regeneration.stopped_by.is_disjoint(harmful) => {
                Some(Reason::Regenerates { types: regeneration.stopped_by.iter().collect() })
            }
            _ => None,
        }
    }
}

fn members(encounter: &Encounter, side: SideId) -> impl Iterator<Item = &Member> {
    encounter.members[encounter[side].members.clone()].iter()
}

/// For each side that never won, the enemies that it met, never killed, and has no damage to beat.
pub fn of(encounter: &Encounter, results: &Results) -> Vec<Deadlock> {
    let sides = &results.day.sides;
    let never_died = |enemy: &Member| {
        sides[enemy.side.index()]
            .members
            .get(&enemy.name)
            .is_some_and(|figures| figures[MemberFigure::Dead].mean == 0.0)
    };
    let of_side = |side: SideId| {
        let arsenal = Arsenal::of(encounter, side);
        let meets = |other: SideId| {
            other != side
                && encounter.battles().any(|battle| battle.sides.contains(&side) && battle.sides.contains(&other))
        };
        let enemies = encounter
            .members
            .iter()
            .filter(|enemy| enemy.kind != Kind::Object && meets(enemy.side) && never_died(enemy));
        let found = enemies.filter_map(|enemy| {
            Some(Deadlock {
                side: encounter[side].name.clone(),
                enemy: enemy.name.clone(),
                reason: arsenal.obstacle(encounter, &encounter[enemy.creature])?,
            })
        });
        found.take(MOST_NAMED).collect::<Vec<_>>()
    };
    encounter
        .side_ids()
        .filter(|side| results.trials > 0 && sides[side.index()][SideFigure::Win].mean == 0.0)
        .flat_map(of_side)
        .collect()
}
