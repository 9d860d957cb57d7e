//! Hooks and pruning save time, and change nothing that happens.

use super::{fight_trials, random};
use crate::{
    combat::{Arena, Event, Plan, tactics::Tactics},
    scenario::{Encounter, Scenario},
};

const TRIALS: u64 = 2;

fn events_in(arena: Arena) -> Vec<Event> {
    let mut events = Vec::new();
    fight_trials(arena.recorded(), TRIALS, |fight| events.extend_from_slice(fight.events()));
    events
}

fn compare(quick: Arena, thorough: Arena) -> Result<(), String> {
    let (quick, thorough) = (events_in(quick), events_in(thorough));
    let shared = quick.iter().zip(&thorough).take_while(|(one, other)| one == other).count();
    let around = |events: &[Event]| format!("{:?}", &events[shared.saturating_sub(3)..events.len().min(shared + 3)]);
    if quick == thorough {
        Ok(())
    } else {
        Err(format!("event {shared}:\n{}\n{}\n", around(&quick), around(&thorough)))
    }
}

/// With a system of the user's own, every hook is raised, every system runs and every turn stops for them.
fn compare_with_every_hook(encounter: Encounter) -> Result<(), String> {
    compare(Arena::new(&Plan::new(encounter.clone()), 1), Arena::new(&Plan::extended(encounter, vec![|_| {}]), 1))
}

#[test]
fn raising_every_hook_changes_nothing() {
    random::check_each(40, random::ANY_ORDERS, compare_with_every_hook);
}

#[test]
fn raising_every_hook_changes_nothing_in_the_rule_cases() {
    let cases = include_dir::include_dir!("$CARGO_MANIFEST_DIR/tests/cases");
    for case in cases.files() {
        let encounter = Scenario::parse(case.contents_utf8().unwrap()).unwrap().compile().unwrap();
        assert_eq!(compare_with_every_hook(encounter), Ok(()), "{}", case.path().display());
    }
}

#[test]
fn pruning_never_discards_the_best_option() {
    random::check_each(60, &["", "", "finish_downed = true", "target = 'weakest'"], |encounter| {
        let plan = Plan::new(encounter);
        compare(Arena::new(&plan, 1), Arena::with_policy(&plan, 1, Box::new(Tactics::exhaustive(&plan, 1))))
    });
}
