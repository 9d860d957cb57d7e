//! Changing what is counted: Bleed Stacks, and levels of Exhaustion and Intoxicated.

use super::{Fight, effects, status};
use crate::{
    combat::state::{BleedStacks, Event, Id},
    rules::{Ability, Condition},
};

pub fn add_stacks(fight: &mut Fight, id: Id, added: i32, source: Option<Id>) {
    if added > 0 && fight.encounter.rules.bleeding && !fight.life(id).is_dead() {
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

pub fn recover_from_exhaustion(fight: &mut Fight, id: Id, levels: u8) {
    if fight.exhaustion[id].0.min(levels) > 0 {
        set_exhaustion(fight, id, fight.exhaustion[id].0.saturating_sub(levels));
    }
}

pub fn set_exhaustion(fight: &mut Fight, id: Id, level: u8) {
    fight.exhaustion[id].0 = level;
    fight.note(Event::Level { who: id, effect: Condition::Exhaustion.into(), level: level.into() });
    status::refresh(fight, id);
}

pub fn drink(fight: &mut Fight, id: Id, drinks: u32) {
    let each = fight.encounter.rules.drinks_for_a_level(fight.creature(id).modifiers[Ability::Con]);
    if drinks > 0 {
        fight.intoxicated[id].dry_hours = 0;
    }
    let drinks = u32::from(fight.intoxicated[id].drinks) + drinks;
    fight.intoxicated[id].drinks = (drinks % each) as u16;
    intoxicate(fight, id, (drinks / each) as u16);
}

pub fn intoxicate(fight: &mut Fight, id: Id, levels: u16) {
    if levels > 0 && !fight.status[id].immune.contains(Condition::Intoxicated) {
        fight.intoxicated[id].dry_hours = 0;
        set_intoxication(fight, id, fight.intoxicated[id].level.saturating_add(levels));
    }
}

/// Hours without a drink take levels, and unspent drinks lapse.
pub fn go_dry(fight: &mut Fight, id: Id, hours: u16) {
    let (rules, drink) = (&fight.view.encounter.rules, &mut fight.view.intoxicated[id]);
    let before = drink.dry_hours;
    drink.dry_hours += u32::from(hours);
    if drink.dry_hours >= rules.drink_hours as u32 {
        drink.drinks = 0;
    }
    sober_up(fight, id, rules.levels_sobered(before, before + u32::from(hours)));
}

pub fn sober_up(fight: &mut Fight, id: Id, levels: u16) {
    set_intoxication(fight, id, fight.intoxicated[id].level.saturating_sub(levels));
}

fn set_intoxication(fight: &mut Fight, id: Id, level: u16) {
    let (stays_out, intoxicated) = (fight.encounter.rules.risks_blackout(level), &mut fight.intoxicated[id]);
    if level != intoxicated.level {
        intoxicated.level = level;
        intoxicated.blacked_out &= stays_out;
        fight.note(Event::Level { who: id, effect: Condition::Intoxicated.into(), level });
        status::refresh(fight, id);
    }
}
