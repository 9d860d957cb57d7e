//! The rest of what happens as a turn starts or ends: durations, death saves, regeneration and recharge.

use super::{Combat, Due};
use crate::{
    combat::{
        plan::Hooks,
        resolve::{Fight, durations, dying, hit_points, triggers, zones},
        state::{Event, Id, Life},
    },
    scenario::{Cue, Per, PoolId, TurnEdge},
};

pub fn expire_at_turn_start(mut combat: Combat) {
    combat.each(Due::TurnStart, |fight| {
        let actor = fight.actor();
        durations::pass_edge(fight, TurnEdge::TurnStart);
        if !fight.ties[actor].zones.is_empty() {
            zones::age(fight, actor);
        }
        durations::cue(fight, actor, Cue::TurnStart, None);
    });
}

/// A creature that began its turn dying, and still is, makes its death save.
pub fn make_death_saves(mut combat: Combat) {
    combat.each(Due::TurnStart, |fight| {
        if fight.state.turn.began_dying && fight.life(fight.actor()).is_dying() {
            dying::death_save(fight, fight.actor());
        }
    });
}

/// Regeneration and recharge, then ongoing damage, auras, zones and the like.
pub fn start_turns(mut combat: Combat) {
    combat.each(Due::TurnStart, |fight| {
        let actor = fight.actor();
        if fight.status[actor].hooks.meets(Hooks::REGENERATION) {
            regenerate(fight, actor);
        }
        if fight.status[actor].hooks.meets(Hooks::REFILLS) && fight.life(actor).is_up() {
            recharge(fight, actor);
        }
        fight.in_order(|fight| triggers::at_turn_edge(fight, TurnEdge::TurnStart));
    });
}

fn regenerate(fight: &mut Fight, actor: Id) {
    let Some(regeneration) = fight.creature(actor).regeneration else { return };
    let seared = std::mem::take(&mut fight.vitality[actor].seared);
    if !seared && fight.hp[actor].missing() > 0 && matches!(fight.life(actor), Life::Up | Life::Regenerating) {
        hit_points::heal(fight, actor, regeneration.hp, false);
    }
    if fight.life(actor) == Life::Regenerating {
        dying::succumb(fight, actor);
    }
}

fn recharge(fight: &mut Fight, who: Id) {
    for (pool, spec) in (0..).map(PoolId).zip(&fight.creature(who).pools) {
        let refilled = match spec.recharge {
            Some(least) if fight.pools[who][pool].left < spec.size && fight.state.contested => {
                let face = fight.work.ledger.dice.die(6);
                fight.note(Event::Recharge {
                    who,
                    form: fight.form[who].creature,
                    pool,
                    face,
                    refilled: face >= least,
                });
                fight.mark_progress();
                face >= least
            }
            _ => spec.per == Per::Round,
        };
        if refilled {
            fight.pools[who][pool].left = spec.size;
        }
    }
}

pub fn repeat_saves(mut combat: Combat) {
    combat.each(Due::TurnEnd, |fight| durations::cue(fight, fight.actor(), Cue::TurnEnd, None));
}

pub fn expire_at_turn_end(mut combat: Combat) {
    combat.each(Due::TurnEnd, |fight| {
        durations::pass_edge(fight, TurnEdge::TurnEnd);
        durations::cue(fight, fight.actor(), Cue::OutOfSight, None);
    });
}
