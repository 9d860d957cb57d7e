//! Winning and losing on an objective.

use super::Fight;
use crate::{
    combat::state::{Ending, Event, Id, Life, View},
    scenario::{Battle, MemberId, Objective},
};

/// A ward or a mark may be down before the fight begins.
pub fn open(fight: &mut Fight, battle: &Battle) {
    let encounter = fight.encounter;
    fight.state.has_aims =
        !battle.objectives.is_empty() || battle.sides.iter().any(|&side| !encounter[side].focus.is_empty());
    for objective in &battle.objectives {
        if let Some(ward) = objective.protect
            && copies(fight, ward).any(|id| fight.hp[id].current == 0)
        {
            conclude(fight, objective, Ending::LostItsWard);
        }
        review_its_mark(fight, objective);
    }
}

fn objectives<'a>(fight: &Fight<'a>) -> &'a [Objective] {
    fight.battle().map_or(&[], |battle| &battle.objectives)
}

fn copies<'v>(view: &'v View, member: MemberId) -> impl Iterator<Item = Id> + 'v {
    view.ids(view.encounter[view.encounter[member].side].roster.clone())
        .filter(move |&id| view.identity[id].member == member)
}

/// A creature has dropped to 0 hit points, or died.
#[inline]
pub fn answer_drop(fight: &mut Fight, id: Id) {
    if fight.state.has_aims && fight.presence[id].present {
        let member = Some(fight.identity[id].member);
        for objective in objectives(fight) {
            if objective.protect == member {
                conclude(fight, objective, Ending::LostItsWard);
            }
            if objective.destroy == member {
                review_its_mark(fight, objective);
            }
        }
    }
}

fn review_its_mark(fight: &mut Fight, objective: &Objective) {
    let is_down = |id: Id| !matches!(fight.life(id), Life::Up | Life::Regenerating);
    if objective.destroy.is_some_and(|mark| copies(fight, mark).all(is_down)) {
        conclude(fight, objective, Ending::Destroyed);
    }
}

#[inline(never)]
pub fn end_turn(fight: &mut Fight) {
    let actor = fight.actor();
    if let Some(objective) = fight.objective(actor)
        && let Some(destination) = &objective.reach
        && fight.presence[actor].standing
        && fight.position[actor].placed
        && fight.board().is_grounded(fight.space(actor))
        && destination.who.is_none_or(|who| who == fight.identity[actor].member)
        && fight.space(actor).any_square(|square| destination.squares.contains(&square))
    {
        conclude(fight, objective, Ending::Reached);
    }
}

/// Surviving a round comes before running out of time in it.
#[inline(never)]
pub fn end_round(fight: &mut Fight) {
    let now = Some(fight.state.round);
    for objective in objectives(fight).iter().filter(|objective| objective.survive == now) {
        conclude(fight, objective, Ending::Survived);
    }
    for objective in objectives(fight).iter().filter(|objective| objective.deadline == now) {
        conclude(fight, objective, Ending::RanOutOfTime);
    }
}

/// The first side to achieve its objective wins. Several may fail theirs at once.
fn conclude(fight: &mut Fight, &Objective { side, .. }: &Objective, outcome: Ending) {
    let state = &mut *fight.view.state;
    if state.verdict.is_some() || state.claimed.is_some() || !state.side(side).holds() {
        return;
    }
    match outcome {
        Ending::LostItsWard | Ending::RanOutOfTime => state.sides[side.index()].has_forfeited = true,
        Ending::Survived | Ending::Destroyed | Ending::Reached => state.claimed = Some(side),
    }
    state.count_contenders();
    fight.note(Event::Objective { side, outcome });
}
