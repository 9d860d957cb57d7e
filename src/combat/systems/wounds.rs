//! What answers a hit, on its way in and once it has landed.

use super::Combat;
use crate::{
    combat::{
        plan::Hooks,
        resolve::{Fight, diverting, durations, effects, interrupts, rolls, triggers, wounds},
        state::{Hit, Hp, Test},
        terms::{self, Scene},
    },
    rules::{Ability, Tests},
    scenario::{Cue, RollFact, Save, Trigger},
};

/// A reaction may take something off a hit before it is applied.
pub fn cushion_hits(mut combat: Combat) {
    combat.each_queued_hit(|fight, hit| {
        if fight.status[hit.target].answers(Trigger::Damaged) && hit.cushion.is_none() {
            hit.cushion = interrupts::cushion(fight, hit);
        }
    });
}

/// Dropping, dying, and whatever else hangs on the damage itself.
pub fn settle_wounds(mut combat: Combat) {
    combat.each_queued_hit(|fight, _| fight.work.await_damage());
    combat.each_hit(wounds::settle);
}

/// Damage taken forces a save, even if temporary hit points absorbed it.
#[inline(never)]
fn test_concentration(fight: &mut Fight, hit: &Hit) {
    let save = Save::plain(Ability::Con, (hit.taken / 2).clamp(10, 30), Tests::CONCENTRATION);
    if !rolls::plain_save(fight, hit.target, Test::Concentration, save) {
        effects::break_concentration(fight, hit.target);
    }
}

/// A hit with every type that it had, and whether it has made its target Bloodied.
fn as_it_came(fight: &Fight, hit: &Hit) -> Scene {
    let (hp, mut scene) = (fight.hp[hit.target], Scene { damage_types: hit.amounts.types(), ..Scene::of_wound(hit) });
    scene
        .facts
        .extend((hp.is_bloodied() && !Hp { current: hit.hp_before, ..hp }.is_bloodied()).then_some(RollFact::Bloodies));
    scene
}

fn note_damage_taken(fight: &mut Fight, hit: &Hit) {
    let serial = fight.state.serial;
    fight.state.taken.retain(|&(_, turn, _)| turn == serial);
    fight.state.taken.push((hit.target, serial, hit.amounts));
}

/// The hooks that [`answer_wounds`] answers.
pub const ANSWERS: Hooks = Hooks::CONCENTRATION
    .and(Hooks::cue(Cue::Damage))
    .and(Hooks::cue(Cue::Harm))
    .and(durations::PARTICULAR)
    .and(Hooks::SHARING)
    .and(Hooks::trigger(Trigger::Damaged))
    .and(Hooks::trigger(Trigger::Subjected))
    .and(Hooks::trigger(Trigger::Kill))
    .and(Hooks::trigger(Trigger::EnemyDrop));

/// Concentration, the effects that damage ends, and the triggers that it sets off.
pub fn answer_wounds(mut combat: Combat) {
    combat.each_hit(|fight, hit| {
        if hit.taken > 0 {
            if terms::effects::is_concentrating(fight, hit.target) {
                test_concentration(fight, hit);
            }
            if (fight.status[hit.target].hooks | fight.ties[hit.target].hooks).meets(Hooks::SHARING) {
                diverting::share(fight, hit);
            }
            durations::answer_damage(fight, hit);
            if fight.status[hit.target].answers(Trigger::Damaged) {
                if fight.plan.asks_taken {
                    note_damage_taken(fight, hit);
                }
                fight.in_order(|fight| triggers::fire(fight, Trigger::Damaged, &Scene::of_wound(hit), hit.depth));
            }
        }
        if fight.status[hit.target].answers(Trigger::Subjected) {
            let scene = as_it_came(fight, hit);
            fight.in_order(|fight| triggers::fire(fight, Trigger::Subjected, &scene, hit.depth));
        }
        if hit.dropped {
            fight.in_order(|fight| triggers::answer_drop(fight, &Scene::of_wound(hit), hit.depth));
        }
    });
}
