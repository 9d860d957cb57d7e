//! What it is worth to change who fights: summons, forms and control, and stopping a spell.

use super::{effect, weights};
use crate::{
    combat::{
        state::{Id, View},
        terms::{effects, summons},
    },
    rules::{Condition, Feature},
    scenario::{Action, ActionId, Cue, Expiry, Infliction, Summons},
};

/// The share of a summoned creature's hit points, or a form's, that enemies waste on it.
const SOAKED: f32 = 0.3;
/// The least level at which a spell that answers a trigger is worth a counter.
const A_GRAVE_ANSWER: u8 = 3;

/// What a summons would do for its user's side.
#[inline(never)]
pub fn good_of_summons(view: &View, user: Id, action: ActionId, spec: &Summons) -> f32 {
    let (bond, hp) = (&view.encounter[spec.bond], view.encounter[spec.creature].hp as f32);
    let by_the_clock = if let Expiry::After(_, rounds) = bond.expiry { f32::from(rounds) } else { f32::MAX };
    // It draws about a third of the enemy's damage.
    let survives = 1.0 + 3.0 * hp / view.state.strength_against(view.side_id(user)).threat.max(1.0);
    let rounds = effect::horizon(view, user).min(by_the_clock).min(survives);
    let each = view.plan.stat_block(spec.creature).threat * rounds + if spec.splits() { 0.0 } else { SOAKED * hp };
    each * summons::count(view, user, action, spec) as f32
}

/// What an effect's form or control costs its holder's side each round, beyond its modifiers.
#[inline]
pub fn harm_of_shifting(view: &View, holder: Id, infliction: &Infliction) -> f32 {
    let (threat, features) = (view.form[holder].threat, infliction.features);
    let of_form = summons::form_of(view, holder, infliction).map_or(0.0, |form| {
        let lent = if infliction.lends_hp { SOAKED * view.encounter[form].hp as f32 / weights::FORESIGHT } else { 0.0 };
        threat - view.plan.stat_block(form).threat - lent
    });
    of_form + if features.contains(Feature::Controlled) { threat } else { 0.0 }
}

/// Whether the spell that is being cast is worth what a counter costs.
pub fn is_worth_countering(view: &View, counter: &Action) -> bool {
    let is_grave = |(spell, is_an_answer): (ActionId, bool)| {
        view.encounter[spell].spell >= Some(if is_an_answer { A_GRAVE_ANSWER } else { 1 })
    };
    !counter.is_limited() || view.state.casting.is_some_and(is_grave)
}

/// Whether damage would wake a creature, give it back a stronger form, or hurt one who is only under control.
pub fn is_best_left_alone(view: &View, id: Id) -> bool {
    let would_wake =
        || view.has(id, Condition::Incapacitated) && Cue::WOUNDS.iter().any(|cue| effects::has_cue(view, id, cue));
    let is_weaker = || view.form[id].threat < view.plan.stat_block(view.identity[id].creature).threat;
    would_wake()
        || view.has_feature(id, Feature::Controlled)
        || (effects::has_cue(view, id, Cue::NoTempHp) && is_weaker())
}
