//! Dropping to 0 hit points, death saves, and death.

use super::{Fight, Task, effects, hit_points, interrupts, levels, objectives, presence, rolls, shifting, status};
use crate::{
    combat::{
        state::{Blow, Cause, Event, Hit, Id, Life, TempHp, Test, TestResult, Vitality},
        terms::{self, Scene, odds::Odds},
    },
    rules::{DamageType, Feature, NpcDeath, Tests},
    scenario::{RollFact, Trigger},
};

const DEATH_SAVE_DC: i32 = 10;

/// A hit has taken the last of its target's hit points, with `excess` to spare.
#[inline(never)]
pub fn fell(fight: &mut Fight, hit: &mut Hit, excess: i32) {
    let id = hit.target;
    if fight.status[id].answers(Trigger::Drop) && interrupts::endure(fight, hit, is_massive(fight, id, excess)) {
        return;
    }
    hit.dropped = true;
    fight.vitality[id].soul_wound = hit.amounts.get(DamageType::True) > 0 && fight.encounter.rules.true_damage_hinders;
    drop_to_zero(fight, id, hit.blow, excess);
}

fn is_massive(fight: &Fight, id: Id, excess: i32) -> bool {
    fight.encounter.rules.massive_damage && excess >= fight.hp[id].max
}

#[inline]
pub fn drop_to_zero(fight: &mut Fight, id: Id, blow: Blow, excess: i32) {
    hit_points::set(fight, id, 0);
    fight.record[id].count_drop();
    fight.vitality[id].last_blow = Some(blow);
    fight.note(Event::Dropped { who: id });
    let outright = match fight.encounter[fight.identity[id].member].death {
        NpcDeath::Instant => true,
        NpcDeath::ExactZero => excess > 0,
        NpcDeath::Saves => false,
    };
    let regenerates = fight.creature(id).regeneration.is_some_and(|regeneration| regeneration.from_zero);
    if !regenerates && (outright || is_massive(fight, id, excess)) {
        return kill(fight, id, blow);
    }
    fight.vitality[id].life = if regenerates { Life::Regenerating } else { Life::DYING };
    status::refresh(fight, id);
    objectives::answer_drop(fight, id);
    if fight.encounter.rules.exhaustion_on_drop {
        levels::tire(fight, id, fight.encounter.rules.exhaustion_per_drop as u16);
    }
}

#[inline(never)]
pub fn hurt_at_zero(fight: &mut Fight, hit: &Hit) {
    let id = hit.target;
    if matches!(fight.life(id), Life::Regenerating | Life::Dead) {
        return;
    }
    // One who is shot down owes its death to the shot, unless the ground kills it outright.
    if hit.blow.cause != Cause::Falling {
        fight.vitality[id].last_blow = Some(hit.blow);
    }
    if hit.taken >= fight.hp[id].max {
        return kill(fight, id, hit.blow);
    }
    if fight.life(id) == Life::Stable {
        (fight.vitality[id].life, fight.vitality[id].wakes_in) = (Life::DYING, None);
        presence::refile(fight, id);
    }
    mark_death_saves(fight, id, 0, if hit.facts.contains(RollFact::Critical) { 2 } else { 1 });
}

pub fn death_save(fight: &mut Fight, id: Id) {
    let (scene, test) = (Scene::of(id), Test::DeathSave);
    let mut odds = Odds::of(&fight.view, Tests::DEATH_SAVE, 0, &scene);
    odds.disadvantage |= fight.vitality[id].soul_wound;
    let first = rolls::d20(&mut fight.work, id, test, &odds);
    drop(odds);
    let rallies_on = if fight.has_feature(id, Feature::DefiesDeath) { 18 } else { 20 };
    let passes = |roll: rolls::Roll| roll.face >= rallies_on || (roll.face != 1 && roll.total >= DEATH_SAVE_DC);
    let roll = interrupts::retry(fight, Trigger::FailedSave, &scene, (test, Tests::DEATH_SAVE), first, &passes);
    let result = if roll.face >= rallies_on { TestResult::Critical } else { passes(roll).into() };
    fight.note(Event::Judged { who: id, test, against: DEATH_SAVE_DC, result });
    match roll.face {
        face if face >= rallies_on && terms::effects::can_regain_hp(fight, id) => hit_points::heal(fight, id, 1, false),
        1 => mark_death_saves(fight, id, 0, 2),
        _ => mark_death_saves(fight, id, passes(roll).into(), (!passes(roll)).into()),
    }
}

#[inline]
fn mark_death_saves(fight: &mut Fight, id: Id, passed: u8, failed: u8) {
    let Life::Dying { successes, failures } = fight.life(id) else { return };
    let (successes, failures) = (successes + passed, (failures + failed).min(3));
    fight.vitality[id].life = Life::Dying { successes, failures };
    fight.note(Event::Dying { who: id, successes, failures });
    if failures == 3 {
        succumb(fight, id);
    } else if successes == 3 {
        stabilize(fight, id);
    }
}

/// A dying creature stops making death saves.
pub fn stabilize(fight: &mut Fight, id: Id) {
    if fight.life(id).is_dying() {
        fight.vitality[id].life = Life::Stable;
        fight.note(Event::Stabilized { who: id });
        presence::refile(fight, id);
    }
}

/// It has regained hit points from 0.
pub fn get_up(fight: &mut Fight, id: Id) {
    fight.vitality[id] =
        Vitality { seared: fight.vitality[id].seared, sapped: fight.vitality[id].sapped, ..Vitality::default() };
    status::refresh(fight, id);
}

/// A creature dies of whatever last hurt it.
pub fn succumb(fight: &mut Fight, id: Id) {
    kill(fight, id, fight.vitality[id].last_blow.unwrap_or(Blow::UNKNOWN));
}

/// A creature dies, or an object is destroyed.
#[inline(never)]
pub fn kill(fight: &mut Fight, id: Id, blow: Blow) {
    if std::mem::replace(&mut fight.vitality[id].life, Life::Dead).is_dead() {
        return;
    }
    if fight.hp[id].current > 0 {
        fight.record[id].count_drop();
        hit_points::set(fight, id, 0);
    }
    fight.vitality[id].last_blow = Some(blow);
    (fight.temp_hp[id], fight.bleed[id].stacks, fight.intoxicated[id].blacked_out) = (TempHp(0), 0, false);
    let now = (fight.state.stage as u8, fight.state.round);
    fight.vitality[id].body = (!fight.has_feature(id, Feature::LeavesNoBody)).then_some(now);
    fight.note(Event::Died { who: id });
    // Once a turn, or two that burst and revive would set each other off for ever.
    let serial = fight.state.serial;
    if fight.status[id].answers(Trigger::Death)
        && fight.presence[id].in_play
        && std::mem::replace(&mut fight.budget[id].died_in, serial) != serial
    {
        fight.work.push(Task::Trigger(id, Trigger::Death));
    }
    status::mark_dead(fight, id);
    effects::shed(fight, id);
    if fight.has_feature(id, Feature::Controlled) {
        shifting::settle(fight, id);
    }
    effects::let_go(fight, id);
    objectives::answer_drop(fight, id);
}

pub fn revive(fight: &mut Fight, id: Id, hp: i32) {
    if !fight.life(id).is_dead() || fight.hp[id].max == 0 || fight.form[id].is_object {
        return;
    }
    // The dead return with one level of Exhaustion fewer.
    fight.exhaustion[id].0 = fight.exhaustion[id].0.saturating_sub(1);
    fight.note(Event::Revived { who: id });
    fight.vitality[id].life = Life::Stable;
    status::refresh(fight, id);
    hit_points::heal(fight, id, hp.max(1), true);
}
