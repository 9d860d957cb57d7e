//! Rounds and turns, and the end of a fight.

use super::{
    Fight, Task, compulsion, enclosures, fleeing, initiative, objectives, rest, status, stealth, summoning,
    surroundings, triggers,
};
use crate::{
    combat::{
        choice::Care,
        plan::{Concerns, Hooks, List},
        state::{Beat, Event, Id, SideIndex, Turn, TurnOf, Verdict},
    },
    rules::Feature,
    scenario::{Cost, SideId, TurnEdge},
};

/// The aftermath of a fight is cut short after this many rounds, should something keep a creature Bleeding.
const LONGEST_AFTERMATH: u16 = 2_000;
/// How many legendary creatures may act after one turn.
const LEGENDS_AT_ONCE: usize = 8;
const LAIR_INITIATIVE: i32 = 20;
/// After so many turns, a fight waits for the next step even if no system needs it to, so that a run can be stopped.
const TURNS_IN_A_ROW: u32 = 256;

/// When a fight has more to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// No system has anything to do first.
    Now,
    Step,
    /// It has been put on another list: its turn is ending, or its stage is over.
    Later,
}

/// All that could give the systems of a turn's start or end something to do.
#[inline(always)]
fn concerns_of(fight: &Fight, actor: Id) -> Concerns {
    let (state, status) = (&fight.state, &fight.status[actor]);
    let others = state.hooks.when(state.listed[List::Watching] > 0 || !state.zone_owners.is_empty())
        | Hooks::FLEETING.when(!state.fleeting.is_empty());
    Concerns { hooks: status.hooks | fight.ties[actor].hooks | others, conditions: status.conditions }
}

#[inline(always)]
fn turn_of(fight: &Fight, actor: Id) -> TurnOf {
    TurnOf { slot: fight.state.slot, actor, entity: fight.entity(actor) }
}

#[inline(always)]
fn begin(fight: &mut Fight, actor: Id) -> Next {
    let began_dying = fight.life(actor).is_dying();
    let state = &mut *fight.view.state;
    (state.turn, state.beat) = (Turn { began_dying, ..Turn::of(actor) }, Beat::Opening);
    state.next_serial();
    let budget = &mut fight.budget[actor];
    (budget.action_spent, budget.bonus_spent, budget.reactions_spent, budget.walked) = (false, false, 0, 0);
    budget.is_ready = false;
    fight.note(Event::Turn { who: actor });
    if concerns_of(fight, actor).meets(fight.work.turns.start_concerns) {
        let turn = turn_of(fight, actor);
        fight.work.turns.upcoming.push(turn);
        return Next::Step;
    }
    if fight.state.serial.is_multiple_of(TURNS_IN_A_ROW) { Next::Step } else { open(fight) }
}

/// What comes before any choice.
#[inline(always)]
pub fn open(fight: &mut Fight) -> Next {
    let actor = fight.actor();
    fight.state.beat = Beat::Choosing;
    if fight.state.contested {
        let flees = fight
            .side(actor)
            .morale
            .is_some_and(|morale| fight.presence[actor].in_play && fleeing::test_morale(fight, actor, morale));
        let is_bound = !fight.status[actor].features.is_disjoint(Feature::COMPELLING | Feature::Enclosed);
        if !flees && is_bound && fight.presence[actor].in_play {
            // One who does not choose its turn cannot choose to leave either.
            if fight.status[actor].features.is_disjoint(Feature::COMPELLING) {
                enclosures::teleport_out(fight, actor);
            } else {
                compulsion::compel(fight, actor);
            }
        }
    }
    // The agenda is a stack, so this comes before any flight.
    if fight.state.has_pitfalls {
        surroundings::meet_hazards(fight, actor, fight.space(actor));
    }
    Next::Now
}

/// The actor has nothing more to choose.
#[inline(always)]
pub fn close(fight: &mut Fight) -> Next {
    fight.state.beat = Beat::Closing;
    if fight.state.has_aims {
        objectives::end_turn(fight);
    }
    if fight.has_feature(fight.actor(), Feature::Hidden) {
        stealth::expose(fight, fight.actor());
    }
    let concerns = concerns_of(fight, fight.actor());
    if concerns.hooks.meets(triggers::hooks_of(TurnEdge::TurnEnd)) {
        trigger_end(fight);
        return Next::Now;
    }
    end_with(fight, concerns)
}

#[inline(never)]
fn trigger_end(fight: &mut Fight) {
    fight.in_order(|fight| triggers::at_turn_edge(fight, TurnEdge::TurnEnd));
}

#[inline(never)]
pub fn end(fight: &mut Fight) -> Next {
    end_with(fight, concerns_of(fight, fight.actor()))
}

/// The systems of a turn's end get to see it only if it could concern them.
#[inline(always)]
fn end_with(fight: &mut Fight, concerns: Concerns) -> Next {
    fight.state.beat = Beat::Ended;
    if !concerns.meets(fight.work.turns.end_concerns) {
        return advance(fight);
    }
    let turn = turn_of(fight, fight.actor());
    fight.work.turns.ending.push(turn);
    Next::Later
}

/// Goes on from a turn that has ended: to legendary actions, the next turn, the next round or the end of the fight.
#[inline(never)]
pub fn advance(fight: &mut Fight) -> Next {
    let has_ended = std::mem::replace(&mut fight.state.beat, Beat::Interlude) == Beat::Ended;
    if has_ended && fight.state.listed[List::Legendary] > 0 && fight.state.contested {
        offer_legendary_actions(fight);
    }
    if fight.work.ledger.is_waiting || !fight.work.ledger.agenda.is_empty() {
        return Next::Now;
    }
    judge(fight);
    // After the decision, turns go on only while someone is dying or Bleeding.
    if !fight.state.contested && fight.state.listed[List::Ailing] == 0 {
        return finish(fight);
    }
    if fight.plan.has_lairs && offer_lair_actions(fight) {
        return Next::Now;
    }
    while let Some(&key) = fight.state.order.get(fight.state.cursor) {
        let id = initiative::combatant_in(fight, key);
        fight.state.cursor += 1;
        // The dead take turns only while something lasts until their turn.
        if fight.presence[id].in_play || fight.ties[id].is_bound() {
            return begin(fight, id);
        }
    }
    if next_round(fight) { Next::Now } else { finish(fight) }
}

/// Returns whether there is another round.
#[inline(never)]
fn next_round(fight: &mut Fight) -> bool {
    if fight.state.has_aims && fight.state.contested {
        objectives::end_round(fight);
        judge(fight);
        if !fight.state.contested && fight.state.listed[List::Ailing] == 0 {
            return false;
        }
    }
    let (round, last, plan) = (fight.state.round, fight.encounter.max_rounds, fight.plan);
    let is_changing = fight.work.ledger.made_progress || fight.state.listed[List::Ailing] > 0;
    let may_change = is_changing || round < plan.last_arrival || i32::from(round) < plan.last_timed_round;
    match fight.state.verdict {
        Some(verdict) if round - verdict.round >= LONGEST_AFTERMATH => return false,
        Some(_) => {}
        None if round < last && may_change => {}
        None => {
            if round < last {
                fight.note(Event::Stalemate);
            }
            decide(fight, None, last);
            return false;
        }
    }
    (fight.state.round, fight.state.cursor, fight.work.ledger.made_progress) = (round + 1, 0, false);
    fight.note(Event::Round { number: round + 1 });
    if round < plan.last_arrival && fight.state.verdict.is_none() {
        initiative::bring_on_arrivals(fight);
    }
    true
}

/// Names the winner, if the fight has only now come down to one side or none.
#[inline(always)]
pub fn judge(fight: &mut Fight) {
    if !fight.state.contested && fight.state.verdict.is_none() {
        let winner = fight
            .state
            .claimed
            .or_else(|| fight.encounter.side_ids().find(|side| fight.state.sides[side.index()].holds()));
        decide(fight, winner, fight.state.round);
    }
}

#[inline(never)]
fn decide(fight: &mut Fight, winner: Option<SideId>, round: u16) {
    let state = &fight.state;
    let is_left_standing = |(side, index): (SideId, &SideIndex)| Some(side) != winner && index.holding + index.due > 0;
    let has_ended_early = state.claimed.is_some() || state.sides.iter().any(|side| side.has_forfeited);
    let on_objective = has_ended_early && fight.encounter.side_ids().zip(&state.sides).any(is_left_standing);
    let mut verdict = Verdict { winner, round, on_objective, ..Verdict::default() };
    for side in fight.battle().map_or(&[][..], |battle| &battle.sides) {
        verdict.fought |= 1 << side.0;
        let index = &fight.state.sides[side.index()];
        verdict.beaten |= u64::from(!index.holds()) << side.0;
        verdict.wiped_out |= u64::from(index.holding + index.due == 0) << side.0;
    }
    (fight.state.verdict, fight.state.contested) = (Some(verdict), false);
    fight.note(Event::Decided { winner, round });
}

#[inline(never)]
fn offer_legendary_actions(fight: &mut Fight) {
    let (state, actor) = (&fight.view.state, fight.actor());
    let count = state.listed[List::Legendary] as usize;
    for offset in (0..count.min(LEGENDS_AT_ONCE)).filter(|_| fight.view.presence[actor].in_play) {
        let mut place = (state.serial as usize * LEGENDS_AT_ONCE + offset) % count;
        let legend = state.sides.iter().map(|side| &side.lists[List::Legendary]).find_map(|list| {
            let found = list.get(place).copied();
            place = place.wrapping_sub(list.len());
            found
        });
        fight
            .work
            .ledger
            .agenda
            .extend(legend.filter(|&id| id != actor).map(|id| Task::OutOfTurn(id, Cost::Legendary)));
    }
}

/// Lairs act once a round, after everyone whose initiative is 20 or more. Returns whether that is now.
#[inline(never)]
fn offer_lair_actions(fight: &mut Fight) -> bool {
    let state = &fight.state;
    let takes_a_turn = |&&key: &&u64| fight.presence[initiative::combatant_in(fight, key)].in_play;
    let is_early = || {
        state.order[state.cursor..]
            .iter()
            .find(takes_a_turn)
            .is_some_and(|&key| initiative::count_of(key) >= LAIR_INITIATIVE)
    };
    if state.lairs_acted_in == state.round || !state.contested || is_early() {
        return false;
    }
    fight.state.lairs_acted_in = fight.state.round;
    fight.state.next_serial();
    let view = &fight.view;
    let has_a_lair = |&id: &Id| view.presence[id].in_play && view.stat_block(id).costs.contains(Cost::Lair);
    let lairs = view.state.order.iter().rev().map(|&key| initiative::combatant_in(view, key)).filter(has_a_lair);
    fight.work.ledger.agenda.extend(lairs.map(|id| Task::OutOfTurn(id, Cost::Lair)));
    true
}

/// The winners may raise their dead, and then the stage is over.
#[inline(never)]
fn finish(fight: &mut Fight) -> Next {
    let verdict = fight.state.verdict.expect("a fight ends with a verdict");
    fight.state.verdicts.push(verdict);
    summoning::settle_accounts(fight);
    (fight.state.beat, fight.state.on_grid) = (Beat::Finishing, false);
    if let Some(winner) = verdict.winner.filter(|_| fight.plan.possible.hooks.meets(Hooks::REVIVAL))
        && fight.ids(fight.encounter[winner].roster.clone()).any(|id| fight.life(id).is_dead())
    {
        rest::begin_care(fight, winner, Care::Revival);
    }
    Next::Now
}

pub fn retire(fight: &mut Fight) -> Next {
    let slot = fight.state.slot;
    fight.work.turns.idle.push(slot);
    Next::Later
}

/// A system of the user's own may have written to the actor's components.
pub fn reread_actor(fight: &mut Fight) {
    let made_progress = fight.work.ledger.made_progress;
    status::refresh(fight, fight.actor());
    fight.work.ledger.made_progress = made_progress;
}
