//! The systems that move each fight on.

use std::mem;

use super::{Combat, Due};
use crate::combat::resolve::{agenda, turns};

/// Takes each fight whose turn has ended on to the next turn, and lists the turns that start in this step.
pub fn advance_turns(mut combat: Combat) {
    combat.each(Due::TurnEnd, |fight| {
        if turns::advance(fight) != turns::Next::Later {
            fight.work.turns.acting.push(fight.view.state.slot);
        }
    });
    let turns = &mut *combat.turns;
    turns.ending.clear();
    turns.starting.clear();
    mem::swap(&mut turns.starting, &mut turns.upcoming);
}

/// Picks up what a system of the user's own has written to the components of a creature whose turn starts.
pub fn reread_actors(mut combat: Combat) {
    combat.each(Due::TurnStart, turns::reread_actor);
}

/// Works through each fight until another system has its damage, or the start or end of a turn, to see to.
pub fn act(mut combat: Combat) {
    let mut slots = mem::take(&mut combat.turns.acting);
    if !slots.is_empty() {
        combat.lend(&mut |lender| slots.retain(|&slot| lender.visit(slot, agenda::work_on)));
    }
    combat.turns.acting = slots;
}
