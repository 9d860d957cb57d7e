//! What a life is worth, and the danger that it is in.

use super::{
    effect,
    weights::{A_LIFE, AN_EXTRA, ENDLESS_BLEEDING, Weights},
};
use crate::{
    combat::{
        state::{Id, Life, View},
        terms::effects,
    },
    rules::{Ability, Condition, DamageType, Feature, Kind},
    scenario::{EffectName, Infliction},
};

/// The share of its hit points that one who is got up usually has.
const A_USUAL_REVIVAL: f32 = 0.25;

pub fn worth_of_a_life(view: &View, id: Id) -> f32 {
    (A_LIFE.0 + A_LIFE.1 * view.hp[id].max as f32) * if is_an_extra(view, id) { AN_EXTRA } else { 1.0 }
}

pub fn is_an_extra(view: &View, id: Id) -> bool {
    let identity = &view.identity[id];
    view.encounter[identity.member].kind != Kind::Pc && !view.encounter[identity.creature].death_saves
}

/// Whether the Exhaustion that its next drop brings would kill a creature.
#[inline]
pub fn would_die_of_a_drop(view: &View, id: Id) -> bool {
    let rules = &view.encounter.rules;
    i32::from(view.exhaustion[id].0) + rules.exhaustion_per_drop >= rules.exhaustion_death
        && rules.exhaustion_on_drop
        && !view.status[id].immune.contains(Condition::Exhaustion)
}

/// The share of its turns that a creature would lose to the levels of an effect: to death, or to blacking out.
pub fn turns_lost_to_levels(view: &View, id: Id, infliction: &Infliction) -> f32 {
    let (rules, level) = (&view.encounter.rules, view.intoxicated[id].level);
    match infliction.main.and_then(EffectName::condition) {
        Some(Condition::Exhaustion) => {
            f32::from(i32::from(view.exhaustion[id].0) + i32::from(infliction.levels) >= rules.exhaustion_death)
        }
        // One that passes its save loses an action each turn until it is sober enough, and one that fails the rest of the fight.
        Some(Condition::Intoxicated)
            if !rules.risks_blackout(level) && rules.risks_blackout(level.saturating_add(infliction.levels)) =>
        {
            let is_immune = view.status[id].immune.contains(Condition::Unconscious);
            let passes = effect::chance_to_save(view, id, Ability::Con, rules.blackout_dc);
            let sobers_up = !rules
                .risks_blackout(level.saturating_add(infliction.levels).saturating_sub(rules.vomit_levels as u16));
            f32::from(!is_immune) * (1.0 - passes) + passes * if sobers_up { 0.5 } else { 1.0 }
        }
        _ => 0.0,
    }
}

/// About how much a creature will lose if nobody stops its Bleeding.
#[inline]
pub fn blood_to_lose(view: &View, id: Id) -> f32 {
    if !view.has(id, Condition::Bleeding) {
        return 0.0;
    }
    let stacks = view.bleed[id].stacks;
    let tick = view.modifiers[id].0.apply(DamageType::Bleed, stacks, false, &view.encounter.rules, |_, _| {});
    tick as f32 * view.encounter.rules.ticks_to_come(stacks as f32).min(ENDLESS_BLEEDING.max(stacks as f32))
}

/// Roughly the chance that a creature dies within a turn or two if nobody helps it.
#[inline]
pub fn peril(view: &View, id: Id) -> f32 {
    let (vitality, bleeding) = (&view.vitality[id], blood_to_lose(view, id));
    match vitality.life {
        Life::Dying { .. } | Life::Stable if bleeding > 0.0 => 0.95,
        Life::Dying { failures, .. } => {
            let penalty = view.encounter.rules.exhaustion_penalty * i32::from(view.exhaustion[id].0);
            let handicap = 0.04 * penalty as f32 + if vitality.soul_wound { 0.25 } else { 0.0 };
            ([0.15, 0.35, 0.65, 1.0][usize::from(failures)] + handicap).min(0.9)
        }
        Life::Up if bleeding >= (view.hp[id].current + view.temp_hp[id].0) as f32 => 0.6,
        _ => 0.1 * (bleeding / view.hp[id].max.max(1) as f32).min(1.0),
    }
}

/// Healing is worth most to the fallen, something to the Bloodied, and a limited use is not spent on a scratch
/// or a summoned creature.
pub fn good_of_healing(
    view: &View,
    weights: &Weights,
    target: Id,
    amount: f32,
    is_magical: bool,
    is_limited: bool,
) -> f32 {
    let hp = view.hp[target];
    if !effects::can_regain_hp(view, target)
        || amount <= 0.0
        || (is_limited && view.has_feature(target, Feature::Summoned))
    {
        return 0.0;
    }
    let useful = amount.min(hp.missing() as f32) * effect::worth_of_own_hp(view, weights, target);
    let stanched = if is_magical && view.encounter.rules.healing_ends_bleeding {
        blood_to_lose(view, target).min(hp.max as f32)
    } else {
        0.0
    };
    let healing = weights.healing * if view.form[target].in_melee { weights.healing_in_melee } else { 1.0 };
    stanched
        + match hp.current {
            0 => {
                let lasting = |share: f32| 1.0 + weights.a_lasting_revival * share;
                useful
                    + weights.a_revival * lasting((amount / hp.max as f32).min(1.0)) / lasting(A_USUAL_REVIVAL)
                        * view.form[target].threat
                    + weights.a_rescue * peril(view, target) * worth_of_a_life(view, target)
            }
            _ if hp.is_bloodied() && would_die_of_a_drop(view, target) => {
                weights.healing * useful + useful / hp.max as f32 * worth_of_a_life(view, target)
            }
            left if 4 * left <= hp.max => 0.9 * healing * useful,
            _ if hp.is_bloodied() => weights.early_healing * healing * useful,
            _ if is_limited => 0.0,
            _ => 0.2 * useful,
        }
}
