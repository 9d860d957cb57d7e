//! Creatures that are called into a fight, and that vanish from it.

use super::{Act, Fight, day, effects, hit_points, initiative, presence, status, zones};
use crate::{
    combat::{
        state::{Call, Event, Id, View, nearby},
        terms,
    },
    rules::Feature,
    scenario::{Square, Summons},
};

/// Brings in as many as may come: beside the target, or toward the enemy if the action is on its user and has a range.
#[inline(never)]
pub fn summon(fight: &mut Fight, act: &Act, target: Id, summons: &Summons) {
    let (user, bond) = (act.actor, &fight.encounter[summons.bond]);
    if !fight.presence[user].in_play && summons.splits() || !effects::can_keep_up(fight, user, bond) {
        return;
    }
    let count = terms::summons::count(fight, user, act.action, summons);
    let share = (summons.splits() && count > 0).then(|| fight.hp[user].current / (count as i32 + 1));
    for _ in (0..count).filter(|_| share != Some(0)) {
        let Some(id) = terms::summons::free_row(fight, user, summons) else { break };
        let corpse = summons.corpse.and_then(|kind| terms::summons::corpses(fight, user, act.action, kind).next());
        corpse.into_iter().for_each(|corpse| fight.vitality[corpse].body = None);
        renew(fight, id, user);
        fight.identity[id].counts = summons.splits() && fight.identity[user].counts;
        share.into_iter().for_each(|share| fight.hp[id].current = share.min(fight.hp[id].max));
        let square = corpse.map_or_else(|| landing(fight, act, target, id), |corpse| fight.position[corpse].square);
        initiative::call_in(fight, id, fight.side_id(user), user, square);
        [summons.bond]
            .iter()
            .chain(&summons.effects)
            .for_each(|&what| effects::inflict(fight, id, what, Some(user), 0));
    }
    if let Some(share) = share.filter(|&share| share > 0) {
        fight.note(Event::Sapped { who: user, amount: fight.hp[user].current - share, hp: share });
        hit_points::set(fight, user, share);
    }
}

fn landing(view: &View, act: &Act, target: Id, id: Id) -> Square {
    let (here, range) = (view.space(target), view.encounter[act.action].range.map_or(0, |(_, long)| long));
    if !view.state.on_grid || target != act.actor || !view.form[id].in_melee {
        return here.corner;
    }
    let foes = nearby::foes(view, target, nearby::SHORTLIST, 1).into_iter().filter(|&foe| view.has_line(target, foe));
    let toward = |foe: Id| here.brought_within((view.gap(target, foe) - range).max(1), view.space(foe));
    let there = foes.min_by_key(|&foe| view.gap(target, foe)).map(toward);
    there
        .filter(|&there| !view.state.grid.cell(there.corner).is_wall() && view.state.grid.has_line(here, there))
        .unwrap_or(here)
        .corner
}

/// Makes a row as good as new, for a summoner.
fn renew(fight: &mut Fight, id: Id, summoner: Id) {
    let master = fight.state.calls.iter().find(|call| call.row == summoner).map_or(summoner, |call| call.master);
    if let Some(place) = fight.state.calls.iter().position(|call| call.row == id) {
        let call = fight.state.calls.swap_remove(place);
        credit(fight, call);
    }
    if fight.presence[id].present {
        presence::leave(fight, id);
    }
    cut_loose(fight, id);
    initiative::strike_off(fight, id);
    day::clear_rows(fight, id.index()..id.index() + 1);
    day::reset(fight, id);
    fight.presence[id].called_in = Some((fight.state.stage as u8, fight.state.round));
    fight.state.calls.push(Call { row: id, master });
}

fn cut_loose(fight: &mut Fight, id: Id) {
    zones::end_where(fight, id, |_| true);
    effects::end_from(fight, id, |_| true);
    effects::shed(fight, id);
}

/// The effect that kept a summoned creature here has ended.
#[inline(never)]
pub fn vanish(fight: &mut Fight, who: Id) {
    if fight.presence[who].in_play {
        fight.vitality[who].fled = true;
        fight.note(Event::Vanished { who });
        presence::leave(fight, who);
        cut_loose(fight, who);
        status::refresh(fight, who);
    }
}

fn credit(fight: &mut Fight, Call { row, master, .. }: Call) {
    let dealt = std::mem::take(&mut fight.record[row]).day.dealt;
    fight.record[master].day.dealt += dealt;
}

/// As a fight ends, the damage that summoned creatures have dealt becomes their summoners'.
#[inline]
pub fn settle_accounts(fight: &mut Fight) {
    while let Some(call) = fight.state.calls.pop() {
        credit(fight, call);
    }
}

#[inline(never)]
pub fn share_healing(fight: &mut Fight, summoner: Id, amount: i32) {
    for id in fight.ties[summoner].distinct_holders() {
        let is_bound = terms::effects::source_of_feature(fight, id, Feature::Summoned) == Some(summoner);
        if is_bound && fight.has_feature(id, Feature::SharesHealing) && fight.is_within(summoner, id, 1) {
            hit_points::heal(fight, id, amount, false);
        }
    }
}
