//! Which failed saves are worth Legendary Resistance. The dice and the forecast both go by this.

use super::{Possibility, Upshot};
use crate::{
    combat::{
        state::{Circumstance, Id, View},
        terms::{Scene, circumstances, effects},
    },
    rules::{Condition, Denied},
    scenario::{Consequence, Expiry, Guard, InflictionId, State, Subject},
};

/// It is spent to be spared this share of the hit points in its stat block.
const A_HEAVY_BLOW: f32 = 0.25;

/// Whether a creature has any left.
pub fn is_at_hand(view: &View, id: Id) -> bool {
    circumstances::ask(view, &Scene::of(id), Circumstance::CanResist)
}

/// Whether the scene's target would spend it, given all that would come of a failure and of a success.
pub fn is_worth_spending(view: &View, scene: &Scene, failure: &[Possibility], success: &[Possibility]) -> bool {
    let befalls_it =
        |each: &&Possibility| !each.chance.is_resisted && each.chance.on_user == (scene.target() == scene.user);
    let damage_of = |all: &[Possibility]| -> f32 {
        let taken = |each: &Possibility| if let Upshot::Damage(damage) = each.upshot { damage.taken } else { 0.0 };
        all.iter().filter(befalls_it).map(|each| each.chance.probability * taken(each)).sum()
    };
    // What has a save of its own can be resisted when that one fails.
    let is_dire = |each: &Possibility| match each.upshot {
        Upshot::Results { payload, fails: None } => {
            view.encounter[payload].results.iter().any(|result| is_grave(view, scene, result))
        }
        _ => false,
    };
    let (worse, better) = (damage_of(failure), damage_of(success));
    let drops_only_on_a_failure = || is_so(view, scene, State::Hp(better.round() as i32 + 1..=worse.round() as i32));
    failure.iter().filter(befalls_it).any(is_dire)
        || worse - better >= A_HEAVY_BLOW * view.creature(scene.target()).hp as f32
        || (worse > better && drops_only_on_a_failure())
}

fn is_so(view: &View, scene: &Scene, state: State) -> bool {
    circumstances::ask(view, scene, Circumstance::Clause(Guard::Is(Subject::Target, state)))
}

fn is_grave(view: &View, scene: &Scene, result: &Consequence) -> bool {
    use Consequence::*;
    match *result {
        Inflict(what) => is_a_grave_effect(view, scene, what),
        Shove(_) => could_fall(view, scene.target()),
        Cure(name) => is_so(view, scene, State::Has(name)),
        Distract => is_so(view, scene, State::Concentrating),
        Kill | Drop | Expel | Rout | Teleport(_) | Dispel(_) | LoseHp(_) | ChangeMaxHp(_) | SapStrength(..) => true,
        Revive(..) | Heal(_) | HealFrom(_) | TempHp(..) | Renew | Stabilize => false,
        Leap(..) | Burst(..) | Summon(_) | Restore(..) | RecoverSlots(..) | FollowUp(_) => false,
    }
}

/// Any that would take hold is, but for a harmless fall and a round's penalty.
fn is_a_grave_effect(view: &View, scene: &Scene, what: InflictionId) -> bool {
    let (effect, sum) = (&view.encounter[what], &view.plan.sum_of_effect(what).status);
    let only_penalizes = effect.then.is_empty()
        && sum.features.is_empty()
        && sum.denied.is_subset(Denied::Reaction | Denied::OpportunityAttacks)
        && effect.traits.iter().all(|&each| view.encounter[each].actions.is_empty());
    let is_brief = matches!(effect.expiry, Expiry::ThisTurnEnd | Expiry::After(_, 1));
    if effects::is_immune_to(view, scene.target(), effect, Some(scene.user)) {
        false
    } else if only_penalizes && effect.conditions == Condition::Prone {
        could_fall(view, scene.target())
    } else {
        !(only_penalizes && is_brief && effect.main.is_none() && effect.conditions.is_empty())
    }
}

fn could_fall(view: &View, id: Id) -> bool {
    circumstances::ask(view, &Scene::of(id), Circumstance::CouldFall)
}
