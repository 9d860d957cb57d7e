//! Asks what a creature does, and does it.

use super::{Act, Fight, Task, action, aid, effects, movement, stealth, turns};
use crate::{
    combat::{
        choice::{Choice, Use},
        state::{Event, Id},
        terms::cost,
    },
    scenario::{Cost, InflictionId},
};

/// A turn ends after this many choices, whatever its policy would do next.
const MOST_CHOICES: u16 = 2_000;

/// Returns whether the actor has done anything.
#[inline(always)]
pub fn make(fight: &mut Fight) -> bool {
    let actor = fight.actor();
    turns::judge(fight);
    if fight.state.turn.choices > 0 && !cost::has_anything_left(fight, actor) {
        return false;
    }
    fight.state.turn.choices += 1;
    fight.state.next_choice();
    // One that cannot act may still get to its feet.
    let can_do_anything = fight.is_able(actor) || (fight.status[actor].speed > 0 && fight.presence[actor].in_play);
    if !can_do_anything || fight.state.turn.choices > MOST_CHOICES {
        return false;
    }
    match fight.ask(actor, |policy, ask| policy.choose(ask)) {
        Choice::EndTurn => return false,
        Choice::Use(Use { action, target }) => action::go_and_take(fight, &Act::new(actor, action, target)),
        other => return carry_out(fight, actor, other),
    }
    true
}

#[inline(never)]
fn carry_out(fight: &mut Fight, who: Id, choice: Choice) -> bool {
    let takes_the_action = matches!(
        choice,
        Choice::Dash
            | Choice::Disengage
            | Choice::Dodge
            | Choice::Struggle(_)
            | Choice::Drag(..)
            | Choice::Ready
            | Choice::Search
    );
    if takes_the_action {
        if !cost::has_time_for(fight, who, Cost::Action) {
            return false;
        }
        action::spend_time(fight, who, Cost::Action);
    }
    match choice {
        Choice::EndTurn | Choice::Use(_) | Choice::Walk => {}
        Choice::Hesitate => {
            fight.mark_progress();
            return false;
        }
        Choice::Aid(patient, help) => fight.work.push(Task::Aid(patient, help)),
        Choice::Dash => movement::dash(fight, who),
        Choice::Disengage => {
            movement::disengage(fight, who);
            fight.note(Event::Disengaged { who });
        }
        Choice::Dodge => effects::inflict(fight, who, InflictionId::DODGE, None, 0),
        Choice::StandUp => movement::stand_up(fight, who),
        Choice::Struggle(place) => aid::struggle(fight, who, fight.effects[who][usize::from(place)]),
        Choice::Drag(body, to) => movement::drag(fight, who, body, to),
        Choice::Clamber(body) => movement::clamber(fight, who, body),
        Choice::Ready => {
            (fight.budget[who].is_ready, fight.state.readied_in) = (true, fight.state.round);
            fight.note(Event::Readied { who });
        }
        Choice::Search => stealth::search(fight, who),
        Choice::EndConcentration => effects::break_concentration(fight, who),
    }
    movement::set_out(fight, who, None);
    true
}

/// A creature takes one legendary action, or one lair action, between turns.
pub fn make_out_of_turn(fight: &mut Fight, id: Id, cost: Cost) {
    if !fight.is_able(id) || !fight.state.contested {
        return;
    }
    fight.state.occasion += 1;
    fight.state.next_choice();
    if let Some(Use { action, target }) = fight.ask(id, |policy, ask| policy.choose_legendary(ask, cost)) {
        action::go_and_take(fight, &Act::new(id, action, target));
    }
}
