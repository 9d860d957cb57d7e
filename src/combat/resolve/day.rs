//! The start of a trial, and of each of its stages.

use std::ops::Range;

use super::{Fight, effects, levels, presence, rest, shifting, status};
use crate::{
    combat::{
        choice::Care,
        state::{Allegiance, Beat, Event, Hp, Id, Life, Position, Presence, Stock, TempHp, Turn},
    },
    rules::{Condition, Feature},
    scenario::{Activity, Expiry, Rest},
};

/// Puts everyone as the scenario starts them, whatever the slot's last trial did.
pub fn begin_trial(fight: &mut Fight, trial: u64) {
    let state = &mut *fight.view.state;
    (state.trial, state.stage, state.serial) = (trial, 0, 0);
    (state.turn, state.round, state.verdict, state.has_reserves) = (Turn::of(Id(state.base)), 0, None, false);
    (state.hooks, state.aura_rolls) = Default::default();
    state.verdicts.clear();
    state.fleeting.clear();
    fight.work.events.log.clear();
    let rows = fight.view.rows();
    fight.work.turns.fresh.push(fight.view.state.slot);
    clear_rows(fight, rows);
    fight.everyone().for_each(|id| reset(fight, id));
    fight.state.covered_forms.clear();
}

#[inline(always)]
pub fn clear_rows(fight: &mut Fight, rows: Range<usize>) {
    fight.work.updates.asked.retain(|(id, _)| !rows.contains(&id.index()));
    fight.bleed.clear(rows.clone());
    fight.exhaustion.clear(rows.clone());
    fight.intoxicated.clear(rows.clone());
    fight.vitality.clear(rows.clone());
    fight.record.clear(rows.clone());
    fight.presence.clear(rows.clone());
    fight.budget.clear(rows);
}

#[inline(always)]
pub fn reset(fight: &mut Fight, id: Id) {
    let identity = fight.identity[id];
    let (creature, block) = (&fight.encounter[identity.creature], fight.plan.stat_block(identity.creature));
    fight.effects[id].0.clear();
    fight.ties[id].clear();
    fight.custom[id].0.clear();
    return_to_itself(fight, id);
    let rolled = creature.hit_dice.as_ref().filter(|_| fight.encounter[identity.side].roll_hp);
    let base = rolled.map_or(creature.hp, |dice| dice.total(1, |sides| fight.work.ledger.dice.die(sides)).max(1));
    let max = (base + block.fresh.max_hp).max(1);
    let bloodied_at = fight.encounter.rules.bloodied_at as u8;
    fight.hp[id] = Hp { current: max, max, base, changed: 0, bonus: block.fresh.max_hp, bloodied_at };
    fight.temp_hp[id] = TempHp(creature.start.temp_hp);
    fight.modifiers[id].0 = block.defenses;
    let pools = &mut fight.pools[id].0;
    pools.resize(creature.pools.len(), Stock::default());
    pools.iter_mut().zip(&creature.pools).for_each(|(stock, pool)| *stock = Stock { left: pool.start, reserve: 0 });
    status::store(fight, id, &block.fresh.status);
    if !block.starts_plain {
        apply_start(fight, id);
    }
}

/// Off the field, on its own side and in its own form.
#[inline(always)]
fn return_to_itself(fight: &mut Fight, id: Id) {
    let (identity, position) = (fight.view.identity[id], &mut fight.view.position[id]);
    if position.placed {
        fight.view.state.grid.occupy(position.space(), None);
    }
    *position = Position {
        square: position.square,
        span: fight.view.encounter[identity.creature].size.squares(),
        ..Position::default()
    };
    fight.allegiance[id] = Allegiance(identity.side);
    fight.form[id].growth = 0;
    if fight.form[id].creature != identity.creature {
        shifting::change_form(fight, id, identity.creature);
    }
}

#[inline(never)]
fn apply_start(fight: &mut Fight, id: Id) {
    let start = &fight.creature(id).start;
    fight.hp[id].current = start.hp.unwrap_or(i32::MAX).min(fight.hp[id].max);
    if fight.hp[id].current == 0 {
        fight.vitality[id].life = if fight.form[id].is_object { Life::Dead } else { Life::DYING };
    }
    status::refresh(fight, id);
    if start.exhaustion > 0 && !fight.status[id].immune.contains(Condition::Exhaustion) && !fight.life(id).is_dead() {
        levels::set_exhaustion(fight, id, start.exhaustion.min(fight.encounter.rules.fatal_exhaustion()));
    }
    levels::intoxicate(fight, id, start.intoxicated);
    levels::drink(fight, id, start.drinks);
    start.conditions.iter().for_each(|&condition| effects::inflict(fight, id, condition, None, 0));
    levels::add_stacks(fight, id, start.bleed_stacks, None);
    effects::settle_cowering(fight, id);
}

/// Does what a stage does at once, and leaves the rest on the agenda.
pub fn begin_stage(fight: &mut Fight) {
    let (encounter, index) = (fight.encounter, fight.state.stage);
    fight.note(Event::Stage { index });
    fight.state.beat = Beat::Finishing;
    if encounter.staged {
        presence::disband(fight);
    }
    if index > 0 {
        leave_last_stage(fight, encounter.stages[index - 1].battle().is_some());
    }
    match &encounter.stages[index].activity {
        Activity::Drink(rounds) => rest::serve_drinks(fight, rounds),
        Activity::Wait(hours) => rest::pass_time(fight, *hours, None),
        Activity::Rest(kind) => rest::pass_time(fight, if *kind == Rest::Long { 8 } else { 1 }, Some(*kind)),
        Activity::Fight(battle) => {
            (fight.state.beat, fight.state.verdict) = (Beat::Preparing, None);
            let is_later = !fight.state.verdicts.is_empty();
            for &side in battle.sides.iter().rev().filter(|&&side| is_later && encounter.joins_at(side) < index) {
                rest::set_reserves(fight, side, 1);
                rest::begin_care(fight, side, Care::Healing);
            }
        }
    }
}

/// What a fight left behind lapses only now, so that its own results still show it.
fn leave_last_stage(fight: &mut Fight, was_a_fight: bool) {
    for id in fight.everyone() {
        fight.record[id].before = fight.record[id].day;
        fight.presence[id] = Presence::default();
    }
    for id in fight.everyone().filter(|_| was_a_fight) {
        fight.vitality[id].fled = false;
        fight.ties[id].zones.clear();
        effects::end_where(fight, id, |_, infliction| {
            !matches!(infliction.expiry, Expiry::Rest(_) | Expiry::Hours(_) | Expiry::Never)
                || !infliction.features.is_disjoint(Feature::SHIFTING)
        });
        return_to_itself(fight, id);
        status::refresh(fight, id);
    }
    fight.state.covered_forms.clear();
}
