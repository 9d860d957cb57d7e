//! What tactics know of an encounter before any fight begins.

use super::{
    action_profile::ActionProfile,
    creature_profile::CreatureProfile,
    digest::Relevance,
    healers::Healers,
    missions,
    score::{EffectProfile, weights::Weights},
};
use crate::{
    combat::{
        plan::Plan,
        state::{Id, View},
    },
    rules::Kind,
    scenario::{ActionId, CreatureId, InflictionId, Side, index_by},
};

pub struct Playbook {
    actions: Vec<ActionProfile>,
    creatures: Vec<CreatureProfile>,
    effects: Vec<EffectProfile>,
    pub relevance: Relevance,
    /// For each side.
    pub weights: Vec<Weights>,
    /// For each side.
    pub healers: Vec<Healers>,
    /// The places in the roster of each member that an objective or a focus names.
    pub prizes: Vec<Vec<u32>>,
    /// Whether `best` passes over the options that cannot be the best.
    pub prunes: bool,
}

impl Playbook {
    pub fn of(plan: &Plan) -> Self {
        Self::new(plan, true)
    }

    #[inline(always)]
    pub fn weights_of(&self, view: &View, id: Id) -> &Weights {
        &self.weights[view.side_id(id).index()]
    }

    #[cfg(test)]
    pub fn exhaustive(plan: &Plan) -> Self {
        Self::new(plan, false)
    }

    fn new(plan: &Plan, prunes: bool) -> Self {
        let effects = EffectProfile::of_all(plan);
        let actions = ActionProfile::of_all(plan, &effects);
        let creatures: Vec<_> = (0..plan.encounter.creatures.len() as u32)
            .map(|id| CreatureProfile::of(plan, &actions, CreatureId(id), prunes))
            .collect();
        let (encounter, sides) = (&plan.encounter, plan.encounter.sides.iter());
        let has_heroes =
            |side: &Side| side.roster.clone().any(|place| encounter[encounter.roster[place].member].kind == Kind::Pc);
        let weights =
            sides.clone().map(|side| if has_heroes(side) { Weights::HEROES } else { Weights::MONSTERS }).collect();
        Self {
            healers: sides.map(|side| Healers::of(encounter, &creatures, side)).collect(),
            actions,
            creatures,
            effects,
            relevance: Relevance::of(plan),
            weights,
            prizes: missions::places_of_prizes(&plan.encounter),
            prunes,
        }
    }
}

index_by!(
    Playbook,
    ActionId => actions: ActionProfile,
    CreatureId => creatures: CreatureProfile,
    InflictionId => effects: EffectProfile
);
