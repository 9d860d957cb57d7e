//! The start of a fight: initiative, and who joins when.

use super::{Fight, Task, objectives, placing, presence, rest, rolls, surroundings, turns::Next};
use crate::{
    combat::{
        state::{Beat, Event, Id, Test, Turn, View, nearby},
        terms::{Scene, odds::Odds},
    },
    rules::{Ability, Feature, Tests},
    scenario::{Recruit, SideId, Square, Trigger},
};

/// The low bits of an initiative key, which hold the roster place.
const PLACE_BITS: u32 = 20;
const PLACES: u64 = (1 << PLACE_BITS) - 1;
/// Added to an initiative, so that none is below 0.
const OFFSET: i32 = 30_000;

#[inline(never)]
pub fn begin_fight(fight: &mut Fight) -> Next {
    let battle = fight.battle().expect("only a fight is prepared for");
    if fight.state.stage > 0 {
        let rows = fight.rows();
        fight.budget.clear(rows);
    }
    let state = &mut *fight.view.state;
    (state.round, state.cursor, state.verdict, state.clashed_in) = (1, 0, None, 0);
    (state.claimed, state.readied_in, state.lairs_acted_in) = (None, 0, 0);
    state.calls.clear();
    state.whereabouts.clear();
    state.taken.clear();
    (state.turn, state.beat) = (Turn::of(Id(state.base)), Beat::Interlude);
    state.next_serial();
    state.began = state.occasion;
    state.order.clear();
    fight.work.ledger.made_progress = false;
    presence::open_index(fight, battle);
    placing::open_field(fight, battle);
    surroundings::open(fight, battle);
    for &side in &battle.sides {
        rest::set_reserves(fight, side, 0);
        let (surprised, mut due) = (battle.surprised.contains(&side), 0);
        for place in fight.encounter[side].roster.clone() {
            let id = fight.at_place(place as u32);
            if !fight.life(id).is_dead() && fight.encounter.roster[place].arrives != Recruit::ON_CALL {
                due += u32::from(fight.identity[id].counts);
                roll_initiative(fight, id, surprised);
            }
        }
        fight.state.sides[side.index()].due = due;
    }
    fight.state.order.sort_unstable_by(|a, b| b.cmp(a));
    for index in 0..fight.state.order.len() {
        if fight.has_feature(combatant_in(fight, fight.state.order[index]), Feature::SwapsInitiative) {
            swap_initiative(fight, index);
        }
    }
    bring_on_arrivals(fight);
    fight.note(Event::Round { number: 1 });
    objectives::open(fight, battle);
    Next::Now
}

#[inline(always)]
fn roll_initiative(fight: &mut Fight, id: Id, surprised: bool) {
    let creature = fight.creature(id);
    let count = match creature.fixed_initiative {
        Some(fixed) => fixed,
        None if fight.form[id].is_object => 0,
        None => {
            let mut odds = Odds::of(
                &fight.view,
                Tests::INITIATIVE | Tests::check(Ability::Dex),
                creature.initiative,
                &Scene::of(id),
            );
            odds.disadvantage |= surprised;
            rolls::d20(&mut fight.work, id, Test::Initiative, &odds).total
        }
    };
    // Sixteen random bits would leave a crowd with ties, and those would favour the side listed last.
    let dice = &mut fight.work.ledger.dice;
    let tie_break = (u64::from(dice.bits()) << 12)
        | if fight.view.encounter.roster.len() > 2 { u64::from(dice.bits() >> 4) } else { 0 };
    let key = ((count.clamp(-OFFSET, OFFSET) + OFFSET) as u64) << 48
        | tie_break << PLACE_BITS
        | (PLACES - fight.place(id) as u64);
    fight.state.order.push(key);
}

/// It gives its place to the next ally that opens with a much harder area spell than it does.
#[inline(never)]
fn swap_initiative(fight: &mut Fight, index: usize) {
    let (encounter, order) = (fight.encounter, &fight.state.order);
    let may_swap = |id: Id| {
        fight.is_able(id)
            && fight.creature(id).fixed_initiative.is_none()
            && encounter.roster[fight.place(id)].arrives == fight.state.round
    };
    let opening = |id: Id| fight.stat_block(id).opening;
    let who = combatant_in(fight, order[index]);
    if !may_swap(who) {
        return;
    }
    let mut later = (index + 1..order.len()).take(nearby::SHORTLIST);
    let gains = |id: Id| opening(id) > 1.5 * opening(who) && fight.allied(who, id) && may_swap(id);
    if let Some(other) = later.find(|&other| gains(combatant_in(fight, order[other]))) {
        let places = (order[index] ^ order[other]) & PLACES;
        fight.state.order[index] ^= places;
        fight.state.order[other] ^= places;
    }
}

#[inline(always)]
pub fn combatant_in(view: &View, key: u64) -> Id {
    view.at_place((!key & PLACES) as u32)
}

pub fn count_of(key: u64) -> i32 {
    (key >> 48) as i32 - OFFSET
}

/// Those due this round join, in initiative order.
pub fn bring_on_arrivals(fight: &mut Fight) {
    fight.in_order(|fight| {
        for index in 0..fight.state.order.len() {
            let key = fight.state.order[index];
            let id = combatant_in(fight, key);
            if fight.encounter.roster[fight.place(id)].arrives == fight.state.round {
                let identity = fight.identity[id];
                fight.state.sides[identity.side.index()].due -= u32::from(identity.counts);
                enter(fight, id, key);
            }
        }
    });
    fight.state.count_contenders();
}

#[inline(always)]
fn enter(fight: &mut Fight, id: Id, key: u64) {
    if fight.work.events.recording {
        let (hp, initiative) = (fight.hp[id], count_of(key));
        fight.note(Event::Joined { who: id, hp: hp.current, max_hp: hp.max, initiative });
        fight.note(Event::Conditions { who: id, held: fight.status[id].conditions });
    }
    if fight.state.on_grid {
        placing::take_post(fight, id);
    }
    fight.presence[id].turn_key = key;
    presence::join(fight, id);
    surroundings::settle(fight, id);
    if fight.status[id].answers(Trigger::FightStart) {
        fight.work.push(Task::Trigger(id, Trigger::FightStart));
    }
}

/// Brings a combatant that is on call into the fight on or near a square, to act right after another and any that have
/// been called in for that one before. Returns whether it came.
pub fn call_in(fight: &mut Fight, id: Id, side: SideId, after: Id, square: Square) -> bool {
    let (place, order) = (fight.place(id), &fight.state.order);
    let is_waiting = fight.encounter.roster[place].arrives == Recruit::ON_CALL
        && !fight.presence[id].present
        && !fight.vitality[id].fled;
    let comes = is_waiting && !fight.life(id).is_dead() && fight.state.contested;
    let Some(first) = order.iter().position(|&key| combatant_in(fight, key) == after).filter(|_| comes) else {
        return false;
    };
    let count = order[first] & !PLACES;
    let (index, key) = (
        first + order[first..].iter().take_while(|&key| key & !PLACES == count).count(),
        count | (PLACES - place as u64),
    );
    fight.state.order.insert(index, key);
    fight.state.cursor += usize::from(index < fight.state.cursor);
    if fight.state.on_grid {
        fight.state.posts[place] = square;
    }
    presence::change_sides(fight, id, side);
    enter(fight, id, key);
    true
}

/// Takes a combatant out of the order of turns.
pub fn strike_off(fight: &mut Fight, id: Id) {
    if let Some(index) = fight.state.order.iter().position(|&key| combatant_in(fight, key) == id) {
        fight.state.order.remove(index);
        fight.state.cursor -= usize::from(index < fight.state.cursor);
    }
}
