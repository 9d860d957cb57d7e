//! Moves a fight on: through its agenda, its actor's choices and its turns.

use super::{
    Fight, Task, action, aid, choices, delivery, falling, fleeing, initiative, movement, rest, results, strike,
    triggers,
    turns::{self, Next},
};
use crate::{
    combat::{state::Beat, terms::Scene},
    scenario::Trigger,
};

/// Works on until another system has something to see to. Returns whether there is more to do in the next step.
#[inline(never)]
pub fn work_on(fight: &mut Fight) -> bool {
    fight.work.ledger.is_waiting = fight.work.must_wait();
    while !fight.work.ledger.is_waiting {
        if let Some(task) = fight.work.ledger.agenda.pop() {
            carry_out(fight, &task);
            continue;
        }
        let next = match fight.state.beat {
            Beat::Opening => turns::open(fight),
            Beat::Choosing => {
                if choices::make(fight) {
                    Next::Now
                } else {
                    turns::close(fight)
                }
            }
            Beat::Closing => turns::end(fight),
            Beat::Ended | Beat::Interlude => turns::advance(fight),
            Beat::Preparing => initiative::begin_fight(fight),
            Beat::Finishing | Beat::Idle => turns::retire(fight),
        };
        if next != Next::Now {
            return next == Next::Step;
        }
    }
    true
}

#[inline(always)]
fn carry_out(fight: &mut Fight, task: &Task) {
    match *task {
        Task::Again(ref act, left) => strike::again(fight, act, left),
        Task::Step(ref act, index, left) => action::step(fight, act, index, left),
        _ => carry_out_the_rarer(fight, task),
    }
}

#[inline(never)]
fn carry_out_the_rarer(fight: &mut Fight, task: &Task) {
    match *task {
        Task::Again(..) | Task::Step(..) => carry_out(fight, task),
        Task::OutOfTurn(id, cost) => choices::make_out_of_turn(fight, id, cost),
        Task::Trigger(id, Trigger::Death) => triggers::answer_death(fight, id),
        Task::Trigger(id, trigger) => fight.in_order(|fight| triggers::fire(fight, trigger, &Scene::of(id), 0)),
        Task::Take(ref act) => action::take_if_able(fight, act),
        Task::Perform(ref act) => action::perform(fight, act, false),
        Task::Strike(ref act, left) => strike::begin(fight, act, left, false),
        Task::Rider(ref act, payload) => fight.in_order(|fight| delivery::rider(fight, act, payload)),
        Task::Results(ref act, payload) => fight.in_order(|fight| results::apply(fight, act, payload)),
        Task::Walk(id, squares) => movement::walk(fight, id, squares),
        Task::Aid(patient, help) => aid::give(fight, patient, help),
        Task::Fall(id) => falling::fall(fight, id),
        Task::Flee => fleeing::leave_the_field(fight),
        Task::Care(id, care, times) => rest::give_care(fight, id, care, times),
    }
}
