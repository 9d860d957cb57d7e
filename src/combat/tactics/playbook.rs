//! What tactics know of an encounter before any fight begins.

use super::{
    action_profile::ActionProfile,
    creature_profile::CreatureProfile,
    digest::Relevance,
    healers::Healers,
    missions,
    score::{EffectProfile, Repute, weights::Weights},
};
use crate::{
    combat::{
        plan::Plan,
        state::{Id, View},
    },
    rules::Kind,
    scenario::{ActionId, CreatureId, InflictionId, Side, SideId, index_by},
};

pub struct Playbook {
    actions: Vec<ActionProfile>,
    creatures: Vec<CreatureProfile>,
    effects: Vec<EffectProfile>,
    /// For each side, that of each kind of creature.
    reputes: Vec<Repute>,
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
        Self::weighted(plan, usual_weights(plan))
    }

    /// With these weights for each side.
    pub fn weighted(plan: &Plan, weights: Vec<Weights>) -> Self {
        Self::new(plan, weights, true)
    }

    /// What a side makes of a kind of creature.
    #[inline(always)]
    pub fn repute(&self, side: SideId, creature: CreatureId) -> &Repute {
        &self.reputes[side.index() * self.creatures.len() + creature.index()]
    }

    #[inline(always)]
    pub fn weights_of(&self, view: &View, id: Id) -> &Weights {
        &self.weights[view.side_id(id).index()]
    }

    #[cfg(test)]
    pub fn exhaustive(plan: &Plan) -> Self {
        Self::new(plan, usual_weights(plan), false)
    }

    fn new(plan: &Plan, weights: Vec<Weights>, prunes: bool) -> Self {
        let effects = EffectProfile::of_all(plan);
        let actions = ActionProfile::of_all(plan, &effects);
        let creatures: Vec<_> = (0..plan.encounter.creatures.len() as u32)
            .map(|id| CreatureProfile::of(plan, &actions, CreatureId(id), prunes))
            .collect();
        let reputes_by = |weights| {
            let kinds = (0..).map(CreatureId).zip(&creatures);
            kinds.map(move |(id, profile)| Repute::of(profile, plan.stat_block(id).threat, weights))
        };
        Self {
            healers: plan.encounter.sides.iter().map(|side| Healers::of(&plan.encounter, &creatures, side)).collect(),
            reputes: weights.iter().flat_map(reputes_by).collect(),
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

fn usual_weights(plan: &Plan) -> Vec<Weights> {
    let encounter = &plan.encounter;
    let has_heroes =
        |side: &Side| side.roster.clone().any(|place| encounter[encounter.roster[place].member].kind == Kind::Pc);
    encounter.sides.iter().map(|side| if has_heroes(side) { Weights::HEROES } else { Weights::MONSTERS }).collect()
}

index_by!(
    Playbook,
    ActionId => actions: ActionProfile,
    CreatureId => creatures: CreatureProfile,
    InflictionId => effects: EffectProfile
);
