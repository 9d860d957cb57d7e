//! Which failed saves are worth Legendary Resistance. The dice and the forecast both go by this.

use super::{Chance, Possibility, Upshot};
use crate::{
    combat::{
        state::{Circumstance, Id, View},
        terms::{Scene, circumstances, effects},
    },
    rules::{Condition, Denied},
    scenario::{Consequence, Expiry, Guard, InflictionId, Payload, State, Subject},
};

/// It is spent to be spared this share of the hit points in its stat block.
const A_HEAVY_BLOW: f32 = 0.25;

/// Whether the scene's target would spend it on a payload whose failed save comes to `failure`.
pub fn is_worth_spending(view: &View, scene: &Scene, payload: &Payload, failure: &[Possibility]) -> bool {
    let (target, mut damage) = (scene.target(), 0.0);
    let befalls_it = |each: &&Possibility| !each.chance.is_resisted && each.chance.on_user == (target == scene.user);
    for Possibility { chance: Chance { chance, .. }, upshot } in failure.iter().filter(befalls_it) {
        match *upshot {
            Upshot::Damage(expected) => damage += chance * expected.taken,
            // What has a save of its own can be resisted when that one fails.
            Upshot::Results { fails: Some(_), .. } => {}
            Upshot::Results { payload, .. } => {
                if view.encounter[payload].results.iter().any(|result| is_grave(view, scene, result)) {
                    return true;
                }
            }
        }
    }
    let left = if payload.half_on_success { damage / 2.0 } else { 0.0 };
    let would_be_saved = Guard::Is(Subject::Target, State::Hp(left as i32 + 1..=damage.round() as i32));
    damage - left >= A_HEAVY_BLOW * view.creature(target).hp as f32
        || (damage > 0.0 && circumstances::ask_clause(view, scene, &would_be_saved))
}

fn is_grave(view: &View, scene: &Scene, result: &Consequence) -> bool {
    let target = scene.target();
    let could_fall = || circumstances::ask(view, &Scene::of(target), Circumstance::CouldFall);
    match *result {
        Consequence::Shove(_) => could_fall(),
        Consequence::Inflict(what) if effects::is_immune_to(view, target, &view.encounter[what], Some(scene.user)) => {
            false
        }
        Consequence::Inflict(what) if view.encounter[what].conditions == Condition::Prone => could_fall(),
        Consequence::Inflict(what) => !is_a_passing_nuisance(view, what),
        _ => true,
    }
}

/// Whether an effect is gone in a round, and till then only changes numbers and rolls, or takes reactions.
fn is_a_passing_nuisance(view: &View, what: InflictionId) -> bool {
    let (effect, sum) = (&view.encounter[what], &view.plan.sum_of_effect(what).status);
    matches!(effect.expiry, Expiry::ThisTurnEnd | Expiry::After(_, 1))
        && (effect.main.is_none() && effect.then.is_empty())
        && (sum.conditions.is_empty() && sum.features.is_empty())
        && sum.denied.is_subset(Denied::Reaction | Denied::OpportunityAttacks)
}

/// Whether a creature has any left.
pub fn is_at_hand(view: &View, id: Id) -> bool {
    circumstances::ask(view, &Scene::of(id), Circumstance::CanResist)
}
