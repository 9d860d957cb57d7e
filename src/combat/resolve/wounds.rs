//! What follows at once from a hit that the damage system has applied.

use super::{Fight, Task, dying, hit_points, presence, zones};
use crate::{
    combat::{plan::Hooks, state::Hit},
    rules::DamageType,
    scenario::{Payload, Portion, RollFact},
};

#[inline(always)]
pub fn settle(fight: &mut Fight, hit: &mut Hit) {
    let (target, before) = (hit.target, hit.hp_before);
    if hit.taken > 0 {
        presence::track_hp(fight, target, -hit.loss.min(before));
        credit(fight, hit);
        if let Some(owner) = hit.blow.by.filter(|&by| !fight.ties[by].zones.is_empty()) {
            zones::wear(fight, owner, hit);
        }
        if fight.status[target].hooks.meets(Hooks::REGENERATION | Hooks::FLAMMABLE) {
            sear(fight, hit);
        }
        if before == 0 {
            dying::hurt_at_zero(fight, hit);
        } else if hit.loss >= before {
            dying::fell(fight, hit, hit.loss - before);
        }
        if let Some(payload) = hit.follows {
            follow_damage(fight, hit, &fight.encounter[payload]);
        }
    }
    if hit.healing > 0 {
        hit_points::heal(fight, target, hit.healing, false);
    }
    if hit.is_awaited {
        tell_riders(fight, hit);
    }
}

#[inline(always)]
fn credit(fight: &mut Fight, hit: &Hit) {
    fight.record[hit.target].day.taken += hit.taken as u64;
    if let Some(by) = hit.blow.by
        && hit.hp_before > 0
        && fight.state.verdict.is_none()
        && !fight.allied(by, hit.target)
    {
        let (side, round) = (fight.side_id(by), fight.state.round);
        fight.record[by].day.dealt += hit.taken as u64;
        fight.budget[hit.target].hurt_by = Some(by);
        fight
            .state
            .sides
            .get_mut(side.index())
            .into_iter()
            .for_each(|side| (side.focus, side.struck_in) = (Some(hit.target), round));
    }
}

/// Damage of the right type stops a creature's next regeneration, and fire burns away what it stands in.
#[inline(never)]
fn sear(fight: &mut Fight, hit: &Hit) {
    if fight.creature(hit.target).regeneration.is_some_and(|it| !it.stopped_by.is_disjoint(hit.amounts.harmful_types()))
    {
        fight.vitality[hit.target].seared = true;
        presence::refile(fight, hit.target);
    }
    if fight.state.has_pitfalls && hit.amounts.harmful_types().contains(DamageType::Fire) {
        let space = fight.space(hit.target);
        zones::burn(fight, hit.target, |_, square| square.gap(space) == 0);
    }
}

#[inline(never)]
fn follow_damage(fight: &mut Fight, hit: &Hit, payload: &Payload) {
    let (target, drained) = (hit.target, hit.amounts.sum(payload.drain));
    if payload.slay && hit.dropped {
        dying::kill(fight, target, hit.blow);
        fight.vitality[target].body.take_if(|_| payload.obliterate);
    }
    if drained > 0 {
        let room = if payload.drain_floor > 0 { (fight.hp[target].max - payload.drain_floor).max(0) } else { drained };
        fight.vitality[target].last_blow.get_or_insert(hit.blow);
        hit_points::change_maximum(fight, target, -drained.min(room));
    }
    if let (Some(portion), Some(by)) = (&payload.leech, hit.blow.by) {
        let whole = if payload.drain.is_empty() { hit.taken } else { drained };
        let regained = match portion {
            Portion::Half => whole / 2,
            Portion::All => whole,
            Portion::Roll(dice) => fight.work.roll(dice),
        };
        hit_points::heal(fight, by, regained, hit.facts.contains(RollFact::Magical));
    }
}

/// The riders that wait for a hit learn what it came to.
#[inline(never)]
fn tell_riders(fight: &mut Fight, hit: &Hit) {
    for task in &mut fight.work.ledger.agenda {
        if let Task::Rider(act, _) = task
            && act.target == Some(hit.target)
            && act.depth >= hit.depth
            && Some(act.actor) == hit.blow.by.or(act.target)
        {
            (act.aftermath.damage_types, act.aftermath.damage) = (hit.amounts.harmful_types(), hit.taken);
        }
    }
}
