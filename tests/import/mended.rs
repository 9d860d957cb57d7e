//! Entries that a source has cut apart or run together, and titles that say more than a name.

use serde_json::{Value, json};

use super::{JAB, action, gribble, only, unread};

const BURP: &str =
    "Each creature in a 15-foot cone must succeed on a DC 12 Dexterity save or take 7 (2d6) acid damage.";

fn with(section: &str, entries: Value) -> bloodied::import::Imported {
    only(&json!({ "name": "Gribble", "ac": 10, "hp": 9, section: entries }).to_string())
}

#[test]
fn a_sentence_that_was_taken_for_a_name_goes_back_to_its_entry() {
    let creature = with(
        "actions",
        json!([
            ["Wink", "One creature within 30 feet must succeed on a DC 12 Wisdom save or be frightened for 1 minute."],
            ["It can repeat the save at the end of each of its turns", ""],
        ]),
    );
    assert_eq!(action(&creature, "Wink")["inflict"][0]["repeat_save"], json!(["turn-end"]));
}

#[test]
fn a_limit_may_have_slipped_into_the_text() {
    assert_eq!(action(&with("actions", json!([["Burp", format!("(Recharge 6). {BURP}")]])), "Burp")["recharge"], 6);
}

#[test]
fn options_may_have_lost_their_line_breaks() {
    let text = format!("Uses one of the following:Sour Burp. {BURP}Sweet Burp. {BURP}");
    let creature = with("actions", json!([["Burps (1/Day)", text]]));
    for name in ["Sour Burp", "Sweet Burp"] {
        assert_eq!(action(&creature, name)["spend"], json!({ "burps": 1 }));
    }
}

#[test]
fn an_unknown_recharge_leaves_one_use() {
    let creature = gribble(&format!("Actions\nBurp (Recharges after Lunch). {BURP}"));
    assert_eq!(action(&creature, "Burp")["uses"], 1);
    assert_eq!(unread(&creature, "Burp"), "recharges after lunch");
}

#[test]
fn an_unknown_limit_holds_wherever_it_stands() {
    let options = format!("The gribble uses one of the following:\nSour. {BURP}\nSweet. {BURP}");
    for entry in [["Burp (Only on Tuesdays, Smelly)", BURP], ["Burp (Only on Tuesdays)", &options]] {
        let creature = with("actions", json!([entry])).creature;
        assert!(creature.actions.is_empty() && !creature.unmodelled.is_empty(), "{entry:?}");
    }
}

#[test]
fn a_row_of_a_table_does_not_always_hold() {
    let creature = with("traits", json!([["1-3 Merry", "It has advantage on attack rolls."]]));
    assert!(creature.to_json()["trait"].is_null());
    assert_eq!(creature.creature.unmodelled, ["1-3 Merry"]);
}

#[test]
fn stages_come_once_each_and_in_order() {
    let creature = gribble(&format!(
        "Actions\nBurp (2/Day). The gribble burps. Each time it does, the effect is different, as detailed below.\n\
         First Burp. {BURP}\nSecond Burp. {BURP}\n{JAB}"
    ));
    assert_eq!(creature.to_json()["pools"]["burp"]["size"], 2);
    for (name, left) in [("First Burp", 2), ("Second Burp", 1)] {
        let stage = action(&creature, name);
        assert_eq!([&stage["when"], &stage["spend"]], [&json!(format!("pool burp = {left}")), &json!({ "burp": 1 })]);
    }
}

#[test]
fn a_save_after_a_multiattack_is_no_limit_on_it() {
    let creature = gribble(&format!(
        "Actions\nMultiattack. The gribble makes two Jab attacks. If both hit, the target must make a DC 12 Wisdom save or weep.\n{JAB}"
    ));
    assert_eq!(action(&creature, "Multiattack")["use"], json!(["2 jab"]));
    assert_eq!(creature.creature.unmodelled, ["Multiattack"]);
}
