//! Changing what is counted: Bleed Stacks, and levels of Exhaustion and Intoxicated.

use super::{Fight, effects, status};
use crate::{
    combat::state::{BleedStacks, Event, Id},
    rules::{Ability, BLACKOUT_LEVEL, Condition, drinks_per_level},
};

pub fn add_stacks(fight: &mut Fight, id: Id, added: i32, source: Option<Id>) {
    if added > 0 && !fight.life(id).is_dead() {
        fight.bleed[id].add(added, source);
        fight.note(Event::Stacks { who: id, stacks: fight.bleed[id].stacks });
    }
}

/// Ends Bleeding and clears the stacks, dormant ones too.
pub fn stop_bleeding(fight: &mut Fight, id: Id) {
    fight.bleed[id] = BleedStacks::default();
    effects::end_where(fight, id, |_, infliction| infliction.conditions.contains(Condition::Bleeding));
}

/// Queues levels for the exhaustion system, and stops the fight until that has run.
pub fn tire(fight: &mut Fight, id: Id, levels: u16) {
    if levels > 0 && !fight.status[id].immune.contains(Condition::Exhaustion) {
        let work = &mut fight.work;
        work.updates.exhaustion.push((id, levels));
        (work.ledger.is_waiting, work.ledger.awaited.1) = (true, work.updates.exhaustion_runs + 1);
    }
}

pub fn recover_from_exhaustion(fight: &mut Fight, id: Id) {
    if let Some(level) = fight.exhaustion[id].0.checked_sub(1) {
        set_exhaustion(fight, id, level);
    }
}

pub fn set_exhaustion(fight: &mut Fight, id: Id, level: u8) {
    fight.exhaustion[id].0 = level;
    fight.note(Event::Level { who: id, effect: Condition::Exhaustion.into(), level: level.into() });
    status::refresh(fight, id);
}

pub fn drink(fight: &mut Fight, id: Id, drinks: u32) {
    let each = drinks_per_level(fight.creature(id).modifiers[Ability::Con]);
    let drinks = u32::from(fight.intoxicated[id].drinks) + drinks;
    fight.intoxicated[id].drinks = (drinks % each) as u16;
    intoxicate(fight, id, (drinks / each) as u16);
}

pub fn intoxicate(fight: &mut Fight, id: Id, levels: u16) {
    if !fight.status[id].immune.contains(Condition::Intoxicated) {
        set_intoxication(fight, id, fight.intoxicated[id].level.saturating_add(levels));
    }
}

pub fn sober_up(fight: &mut Fight, id: Id, levels: u16) {
    set_intoxication(fight, id, fight.intoxicated[id].level.saturating_sub(levels));
}

fn set_intoxication(fight: &mut Fight, id: Id, level: u16) {
    let intoxicated = &mut fight.intoxicated[id];
    if level != intoxicated.level {
        intoxicated.level = level;
        intoxicated.blacked_out &= level >= BLACKOUT_LEVEL;
        fight.note(Event::Level { who: id, effect: Condition::Intoxicated.into(), level });
        status::refresh(fight, id);
    }
}
