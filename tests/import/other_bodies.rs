//! Creatures that take over a body, or that split into two.

use bloodied::import;
use serde_json::json;

use super::{action, gribble, saves::assert_dropped, unread};

const POSSESS: &str =
    "One humanoid within 5 feet must succeed on a DC 12 Charisma save or be possessed by the gribble.";

#[test]
fn a_possessed_body_fights_on_while_its_possessor_is_away() {
    let creature = gribble(&format!(
        "Actions\nMove In. {POSSESS} The gribble disappears, and the target is incapacitated. \
         The possession lasts until the host drops to 0 hit points."
    ));
    assert_eq!(unread(&creature, "Move In"), "");
    let action = action(&creature, "Move In");
    let [effect] = &action["inflict"].as_array().unwrap()[..] else { panic!("{action}") };
    assert_eq!([&effect["features"], &effect["includes"]], [&json!(["controlled"]), &json!(null)]);
    assert_eq!(effect["ends_on"], json!(["unconscious", "source-down"]));
    assert_eq!(action["rider"][0]["on"], "self");
    assert_eq!(action["rider"][0]["inflict"][0]["features"], json!(["banished"]));
}

#[test]
fn a_possession_that_is_half_understood_is_not_used() {
    assert_dropped(&format!("{POSSESS} The gribble can steer the target only on odd rounds."));
    assert_dropped(&format!("{POSSESS} The target is incapacitated. A sneeze ends the effect."));
}

#[test]
fn each_of_two_namesakes_splits_into_its_own_kind_until_it_would_be_too_small() {
    let split = "When a blob that is Medium or larger is subjected to cold damage, it splits into two new blobs \
                 if it has at least 4 hit points. New blobs are one size smaller than the original.";
    let blob = |size| json!({ "name": "Blob", "size": size, "ac": 8, "hp": 40, "reactions": [["Split", split]] });
    let blobs = import::read(&json!([blob("Large"), blob("Medium")]).to_string()).unwrap().creatures;
    // A Large blob is Small after two splits, with at most a quarter of 40. A Medium one is after one.
    for (blob, (id, too_few)) in blobs.iter().zip([("blob", 10), ("blob-2", 20)]) {
        let split = action(blob, "Split");
        assert_eq!([&split["summon"], &split["summoned"]], [&json!({ id: 1 }), &json!({ "split": true })]);
        assert_eq!(split["trigger"], "subjected");
        let guard = format!("self medium or larger and damage cold and self hp >= 4 and self hp > {too_few}");
        assert_eq!(split["when"], guard);
    }
}
