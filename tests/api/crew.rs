//! A job that a crew shares gives what one worker alone would.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bloodied::{
    api::{self, Format, Renderings},
    simulation::{Control, Crew},
};
use serde_json::{Value, json};

use super::{files, merge, part};

#[derive(Default)]
struct Worker {
    crew: Option<Crew>,
    fought: AtomicU64,
}

impl Control for Worker {
    fn advance(&self, trials: u64) {
        self.fought.fetch_add(trials, Relaxed);
    }

    fn crew(&self) -> Option<&Crew> {
        self.crew.as_ref()
    }
}

impl Worker {
    fn answer(&self, request: &Value) -> (String, Renderings) {
        let mut output = Renderings::of([Format::Text, Format::Json, Format::Csv, Format::Html]);
        (api::answer_json(&request.to_string(), &files(), self, &mut output), output)
    }
}

/// Holds a crew of three to one worker's answer and count of trials, and gives the number of passes.
fn passes(request: &Value) -> usize {
    let alone = Worker::default();
    let expected = alone.answer(request);
    assert!(expected.0.starts_with(r#"{"result""#), "{}", expected.0);
    let (mut shares, mut fought, mut passes) = (vec![Vec::new(); 3], [0; 3], 0);
    loop {
        passes += 1;
        let workers =
            [0, 1, 2].map(|place| Worker { crew: Some(Crew::new(place, shares.clone())), ..Worker::default() });
        for (place, worker) in workers.iter().enumerate() {
            let answer = worker.answer(request);
            let new_shares = worker.crew().unwrap().new_shares();
            if new_shares.is_empty() {
                assert!(answer == expected, "{request}");
                assert_eq!(fought.iter().sum::<u64>(), alone.fought.load(Relaxed), "{request}");
                assert!(fought.iter().all(|&own| 4 * own > alone.fought.load(Relaxed)), "{request}: {fought:?}");
                return passes;
            }
            shares[place].extend(new_shares);
            fought[place] += worker.fought.load(Relaxed);
        }
    }
}

fn job(command: &str, mut fields: Value) -> Value {
    fields["command"] = command.into();
    fields["sampling"] = json!({ "trials": 48, "seed": 5, "threads": 1 });
    fields
}

#[test]
fn a_crew_runs_compares_and_sweeps_in_a_few_passes() {
    let source = json!({ "file": "days/day.toml" });
    let changed = json!({ "file": "days/day.toml", "set": ["rules.exhaustion_penalty=4", "creature.cat.hp+=20"] });
    // The trials, the page's charts, two other ways of playing, and the answer.
    assert_eq!(passes(&job("run", json!({ "source": source }))), 5);
    assert_eq!(passes(&merge(&[part(0, 48)])), 4);
    // The pairs, those of two rules, the charts of the base and of the variant, and the answer.
    assert_eq!(passes(&job("compare", json!({ "source": changed, "by_rule": true }))), 6);
    assert_eq!(passes(&job("sweep", json!({ "source": source, "vary": ["creature.cat.hp=5..9"] }))), 2);
}

#[test]
fn a_crew_follows_a_search() {
    let tune = json!({ "source": { "file": "days/day.toml" }, "vary": "creature.cat.hp=1..60", "goal": "rounds=4" });
    assert!(passes(&job("tune", tune)) > 3);
    for rider in ["dazed", "3d6 fire"] {
        assert!(passes(&job("price", json!({ "rider": rider, "encounter": "days/day.toml" }))) > 3);
    }
}

#[test]
fn a_crew_fights_each_row_to_a_precision() {
    let mut sweep = job("sweep", json!({ "source": { "file": "days/day.toml" }, "vary": ["creature.cat.hp=5,6"] }));
    sweep["sampling"] = json!({ "precision": 0.015, "threads": 1 });
    // No interval is that narrow after the first hundred trials, so each row has two batches or more.
    assert!(passes(&sweep) > 4);
}
