//! What happens between fights: time, rests, and a side tending its own.

use super::{Act, Fight, Task, action, dying, effects, hit_points, levels};
use crate::{
    combat::{
        choice::{Care, Use},
        state::{Event, Id, Life, TempHp},
        terms,
    },
    rules::{Ability, Denied},
    scenario::{Activity, Expiry, Pacing, Per, Regeneration, Rest, SideId, Trigger},
};

/// The most actions that one creature spends on its friends between two fights.
const MOST_CARE: u8 = 50;

pub fn serve_drinks(fight: &mut Fight, rounds: &[(SideId, u32)]) {
    for &(side, drinks) in rounds {
        for id in fight.ids(fight.encounter[side].roster.clone()) {
            if fight.life(id).is_up() && !fight.intoxicated[id].blacked_out {
                levels::drink(fight, id, drinks);
            }
        }
    }
}

/// Hours pass for the sides that have joined the day.
pub fn pass_time(fight: &mut Fight, hours: u16, rest: Option<Rest>) {
    let (encounter, stage) = (fight.encounter, fight.state.stage);
    fight.state.next_serial();
    fight.in_order(|fight| {
        for side in encounter.side_ids().filter(|&side| hours > 0 && encounter.joins_at(side) <= stage) {
            fight.ids(encounter[side].roster.clone()).for_each(|id| pass_time_for(fight, id, hours, rest));
        }
    });
}

fn pass_time_for(fight: &mut Fight, id: Id, hours: u16, rest: Option<Rest>) {
    if fight.life(id).is_dead() {
        return;
    }
    // A rest does nothing for a creature that begins it at 0 hit points.
    let denied = if rest == Some(Rest::Long) { Denied::LongRest } else { Denied::ShortRest };
    let rest = rest.filter(|_| fight.life(id).is_up() && !fight.status[id].denied.contains(denied));
    levels::stop_bleeding(fight, id);
    effects::end_where(fight, id, |effect, infliction| match infliction.expiry {
        Expiry::Hours(_) => {
            effect.time_left = effect.time_left.saturating_sub(hours);
            effect.time_left == 0
        }
        expiry => expiry == Expiry::Rest(Rest::Short),
    });
    come_round(fight, id, hours);
    levels::go_dry(fight, id, hours);
    match rest {
        Some(Rest::Short) => short_rest(fight, id),
        Some(Rest::Long) => long_rest(fight, id),
        None => {}
    }
}

/// The dying settle their fate, the stable wake after 1d4 hours, and those who regenerate are whole again.
fn come_round(fight: &mut Fight, id: Id, hours: u16) {
    while fight.life(id).is_dying() {
        dying::death_save(fight, id);
    }
    if fight.life(id) == Life::Stable {
        let wait = fight.view.vitality[id].wakes_in.unwrap_or_else(|| fight.work.ledger.dice.die(4));
        fight.vitality[id].wakes_in = Some(wait.saturating_sub(hours));
        if wait <= hours {
            hit_points::heal(fight, id, 1, false);
        }
    }
    let regenerates = |regeneration: Regeneration| regeneration.from_zero || fight.hp[id].current > 0;
    if fight.creature(id).regeneration.is_some_and(regenerates) {
        hit_points::heal(fight, id, fight.hp[id].missing(), false);
    }
}

fn short_rest(fight: &mut Fight, id: Id) {
    spend_hit_dice(fight, id);
    let creature = fight.creature(id);
    for (stock, pool) in fight.pools[id].0.iter_mut().zip(&creature.pools) {
        stock.left = if pool.per == Per::Day { (stock.left + pool.short_rest).min(pool.size) } else { pool.size };
    }
    if fight.status[id].answers(Trigger::ShortRest) {
        fight.work.push(Task::Trigger(id, Trigger::ShortRest));
    }
}

/// One die at a time, while most of a die would be of use.
fn spend_hit_dice(fight: &mut Fight, id: Id) {
    let creature = fight.creature(id);
    let (Some(pool), Some(dice)) = (creature.hit_dice_left, &creature.hit_dice) else { return };
    let (bonus, spent) = (creature.modifiers[Ability::Con], dice.count() - u32::from(fight.pools[id][pool].left));
    for sides in dice.terms.iter().flat_map(|term| (0..term.count).map(|_| term.sides)).skip(spent as usize) {
        let average = (i32::from(sides + 1) / 2 + bonus).max(1);
        if !terms::effects::can_regain_hp(fight, id) || 4 * fight.hp[id].missing() < 3 * average {
            break;
        }
        fight.pools[id][pool].left -= 1;
        let face = fight.work.ledger.dice.die(sides);
        fight.note(Event::Die { sides, face });
        hit_points::heal(fight, id, (i32::from(face) + bonus).max(1), false);
    }
}

fn long_rest(fight: &mut Fight, id: Id) {
    effects::end_where(fight, id, |_, infliction| matches!(infliction.expiry, Expiry::Rest(_)) || infliction.hidden);
    hit_points::change_maximum(fight, id, -fight.hp[id].changed);
    hit_points::heal(fight, id, fight.hp[id].missing(), false);
    (fight.temp_hp[id], fight.vitality[id].sapped) = (TempHp(0), 0);
    levels::recover_from_exhaustion(fight, id, fight.encounter.rules.exhaustion_recovery as u8);
    let creature = fight.creature(id);
    for (index, (stock, pool)) in fight.pools[id].0.iter_mut().zip(&creature.pools).enumerate() {
        // A Healer's Kit is supplies: sleep does not refill it.
        if creature.healers_kit.is_none_or(|kit| kit.index() != index) {
            stock.left = pool.start;
        }
    }
}

/// Refills what refills each fight, and sets aside each daily pool's share for the fights after this one. Healing
/// before the fight keeps back `extra` more shares.
pub fn set_reserves(fight: &mut Fight, side: SideId, extra: u32) {
    let (encounter, stage) = (fight.encounter, fight.state.stage);
    // A trial begins with every pool full and nothing set aside.
    if encounter.stages.len() == 1 {
        return;
    }
    let fights_before = |enough: Rest| {
        let until = encounter.stages[stage + 1..]
            .iter()
            .take_while(|stage| !matches!(stage.activity, Activity::Rest(rest) if rest >= enough));
        let fights =
            until.filter(|stage| stage.battle().is_some_and(|battle| battle.sides.contains(&side))).count() as u32;
        if encounter[side].pacing == Pacing::Paced { fights + extra } else { 0 }
    };
    let (today, before_a_rest) = (fights_before(Rest::Long), fights_before(Rest::Short));
    fight.state.has_reserves |= today > 0;
    for id in fight.ids(encounter[side].roster.clone()) {
        let creature = fight.creature(id);
        for (stock, pool) in fight.pools[id].0.iter_mut().zip(&creature.pools) {
            let later = match pool.per {
                Per::Day if pool.short_rest == 0 => today,
                Per::Day | Per::ShortRest => before_a_rest,
                _ => {
                    stock.left = pool.size;
                    0
                }
            };
            stock.reserve =
                ((2 * u32::from(stock.left) + 1) * later / (2 * later + 2)) as u16 * u16::from(pool.rationed);
        }
    }
}

/// Each member of a side in turn looks after its friends, for as long as it chooses to.
pub fn begin_care(fight: &mut Fight, side: SideId, care: Care) {
    let first = fight.at_place(fight.encounter[side].roster.start as u32);
    fight.work.push(Task::Care(first, care, 0));
}

pub fn give_care(fight: &mut Fight, id: Id, care: Care, times: u8) {
    fight.state.next_serial();
    let chosen = if times < MOST_CARE && fight.is_able(id) {
        fight.ask(id, |policy, ask| policy.choose_care(ask, care))
    } else {
        None
    };
    if let Some(Use { action, target }) = chosen {
        fight.work.push(Task::Care(id, care, times + 1));
        action::take(fight, &Act { pinned: true, ..Act::new(id, action, target) });
    } else if fight.place(id) + 1 < fight.encounter[fight.identity[id].side].roster.end {
        fight.work.push(Task::Care(Id(id.0 + 1), care, 0));
    }
}
