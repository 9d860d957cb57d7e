//! What the verdict, the page and `tune` make of objectives.

use serde_json::{Value, json};

use super::{DUEL, bloodied, folder, page, pages::assert_says_in_order};

/// Left alone, the knight wins in round 3 with no harm done.
fn with_objective(side: &str, objective: &str) -> String {
    DUEL.replace(&format!("[side.{side}]"), &format!("[side.{side}]\nobjective = {{ {objective} }}"))
}

fn answer(scenario: &str, arguments: &[&str]) -> Value {
    serde_json::from_slice(&bloodied(&folder(scenario), arguments).arg("--json").output().unwrap().stdout).unwrap()
}

/// The verdict, and the party's chances to win, be beaten, be wiped out, and win and lose on an objective.
fn outcome(scenario: &str) -> Value {
    let results = answer(scenario, &["run"]);
    let figures = ["win", "beaten", "wiped_out", "won_on_objective", "lost_on_objective"];
    json!([
        results["verdict"]["danger"],
        figures.map(|figure| results["sides"]["party"][figure]["mean"].as_f64().unwrap() as u8)
    ])
}

#[test]
fn holding_out_is_a_win_and_no_stalemate() {
    assert_eq!(outcome(&with_objective("party", "survive = 2")), json!(["trivial", [1, 0, 0, 1, 0]]));
    assert_eq!(outcome(&with_objective("party", "survive = 5")), json!(["trivial", [1, 0, 0, 0, 0]]));
}

#[test]
fn a_side_that_loses_on_an_objective_is_defeated_but_not_wiped_out() {
    assert_eq!(
        outcome(&with_objective("party", "destroy = 'brute', by_round = 2")),
        json!(["overwhelming", [0, 1, 0, 0, 1]])
    );
    assert_eq!(outcome(&with_objective("foes", "survive = 2")), json!(["overwhelming", [0, 0, 0, 0, 1]]));
    let slain = with_objective("party", "survive = 5").replace("4 piercing", "15 piercing");
    assert_eq!(outcome(&slain), json!(["overwhelming", [0, 1, 1, 0, 0]]));
}

#[test]
fn the_report_gives_the_objective_and_how_often_it_decided() {
    let phrases = [
        " 0% end in a wipe",
        "Objective: party must bring down brute by the end of round 2.",
        "An objective decides 100% of trials: 0% for party, and 100% against.",
        "Wiped out 0%",
        "Loses on objective 100%",
        "party has run out of time.",
        "foes win in round 2.",
    ];
    assert_says_in_order(&page(&with_objective("party", "destroy = 'brute', by_round = 2"), &["run"]), &phrases);
}

#[test]
fn tune_finds_the_last_deadline_that_is_too_soon() {
    let scenario = with_objective("party", "destroy = 'brute', by_round = 9");
    let search =
        ["tune", "--vary", "side.party.objective.by_round=2..4", "--goal", "sides.party.lost_on_objective=100%"];
    assert_eq!(answer(&scenario, &search)["set"], json!({ "side.party.objective.by_round": 2 }));
}
