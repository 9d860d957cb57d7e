//! A run split into ranges of trials, sent as JSON and merged.

use std::ops::Range;

use bloodied::simulation::{self, Accumulator, Control, Mismatch, Options};
use serde_json::{Value, json};

use super::support::plan;

const DAY: &str = "
    side = { party.members = { guard = 3, priest-acolyte = 1 }, wolves.members.wolf = 2, dead.members.ghoul = 2 }
    stage = [{ fight = ['party', 'wolves'] }, { rest = 'short' }, { fight = ['party', 'dead'] }]";
const DUEL: &str = "side = { party.members.guard = 1, foes.members.wolf = 1 }";

fn options() -> Options {
    Options { seed: u64::MAX, ..Options::trials(40) }
}

fn part(scenario: &str, trials: Range<u64>) -> Accumulator {
    Accumulator::fight(&plan(scenario), trials, &options(), &())
}

/// As JavaScript would pass it on, with every number a double.
fn through_javascript(value: Value) -> Value {
    match value {
        Value::Number(number) => json!(number.as_f64().unwrap() as u64),
        Value::Array(items) => items.into_iter().map(through_javascript).collect(),
        Value::Object(entries) => entries.into_iter().map(|(key, value)| (key, through_javascript(value))).collect(),
        other => other,
    }
}

#[test]
fn parts_merged_in_any_order_give_the_bytes_of_the_whole() {
    let plan = plan(DAY);
    let mut merged = Accumulator::new(&plan.encounter, options().seed);
    for range in [25..40, 0..1, 7..7, 7..25, 1..7] {
        merged.merge(&serde_json::from_value(through_javascript(json!(part(DAY, range)))).unwrap()).unwrap();
    }
    let whole = simulation::run(&plan, &options(), &());
    assert!(!whole.day.sides["party"].deaths.is_empty());
    assert_eq!(json!(merged.results(&plan.encounter).unwrap()).to_string(), json!(whole).to_string());
    assert_eq!(json!(merged), json!(part(DAY, 0..40)));
}

#[test]
fn parts_that_do_not_belong_together_are_refused_and_change_nothing() {
    let mut ours = part(DUEL, 0..5);
    assert_eq!(ours.merge(&part(DUEL, 3..8)), Err(Mismatch::Overlap(3)));
    assert_eq!(ours.merge(&part(DAY, 5..6)), Err(Mismatch::Encounter));
    assert_eq!(ours.merge(&Accumulator::fight(&plan(DUEL), 5..6, &Options::default(), &())), Err(Mismatch::Seed));
    assert_eq!(ours, part(DUEL, 0..5));
    assert_eq!(ours.results(&plan(DAY).encounter), Err(Mismatch::Encounter));
}

#[test]
fn an_interrupted_part_makes_the_whole_partial() {
    struct Stopped;
    impl Control for Stopped {
        fn is_stopping(&self) -> bool {
            true
        }
    }
    let (plan, mut merged) = (plan(DUEL), part(DUEL, 0..5));
    merged.merge(&Accumulator::fight(&plan, 5..9, &options(), &Stopped)).unwrap();
    let results = merged.results(&plan.encounter).unwrap();
    assert_eq!((results.trials, results.partial), (5, true));
}
