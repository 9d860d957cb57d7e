//! What tactics know of an encounter before any fight begins.

use super::{
    action_profile::ActionProfile,
    creature_profile::CreatureProfile,
    digest::Relevance,
    missions,
    score::{EffectProfile, weights::Weights},
};
use crate::{
    combat::{
        plan::Plan,
        state::{Id, View},
    },
    scenario::{ActionId, CreatureId, InflictionId, index_by},
};

pub struct Playbook {
    actions: Vec<ActionProfile>,
    creatures: Vec<CreatureProfile>,
    effects: Vec<EffectProfile>,
    pub relevance: Relevance,
    /// For each side.
    pub weights: Vec<Weights>,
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
        let effects = EffectProfile::of_all(&plan.encounter);
        let actions = ActionProfile::of_all(plan, &effects);
        let creatures = (0..plan.encounter.creatures.len() as u32)
            .map(|id| CreatureProfile::of(plan, &actions, CreatureId(id), prunes))
            .collect();
        Self {
            actions,
            creatures,
            effects,
            relevance: Relevance::of(plan),
            weights: vec![Weights::default(); plan.encounter.sides.len()],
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
