//! An entry that is another creature's, with numbers of its own.

use bloodied::import::{self, Imported};
use serde_json::json;

use super::{action, assert_only_unmodelled, keys};

const PUFF: &str = "Each creature in a 10-foot cone must succeed on a DC 11 Dexterity save or take 4 fire damage.";

fn old_gribble(own: &str, young: &str) -> Imported {
    let creature = |name: &str, desc: &str| json!({ "name": name, "ac": 12, "hp": 9, "actions": [{ "name": "Puff", "desc": desc }] });
    let file = json!([creature("Old Gribble", own), creature("Young Gribble", young)]);
    import::read(&file.to_string()).unwrap().creatures.remove(0)
}

#[test]
fn it_may_change_the_dc_and_the_area() {
    let creature = old_gribble("As the young gribble, except it is a 35-foot cone, and the save DC is 16.", PUFF);
    assert_eq!(
        action(&creature, "Puff"),
        keys(r#"area = { cone = 35 }, save = { ability = "dex", dc = 16 }, damage = "4 fire""#)
    );
}

#[test]
fn it_is_unmodelled_if_a_change_is_unread_or_could_be_to_either_of_two_numbers() {
    assert_only_unmodelled(
        &old_gribble("As the young gribble, but only at dusk, and the save DC is 16.", PUFF),
        "Puff",
    );
    let two_saves = format!("{PUFF} It must then succeed on a DC 9 Strength save or fall prone.");
    assert_only_unmodelled(&old_gribble("As the young gribble, but the save DC is 16.", &two_saves), "Puff");
}
