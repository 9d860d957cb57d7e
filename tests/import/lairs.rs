//! Lair actions, and the figures that a creature has at home.

use serde_json::json;

use super::{action, gribble, keys, only};
use crate::support::{mean, run};

const LAIR: &str = "Lair Actions
On initiative count 20, the gribble takes a lair action. It can't use the same one two rounds in a row:
- Hail falls on one creature within 100 feet. The target takes 4 cold damage.
- Sparks fall on one creature within 100 feet. The target takes 1 fire damage.
- Time runs backwards for each creature in a hat.";

#[test]
fn each_item_of_the_list_is_an_action() {
    let creature = gribble(&LAIR.replace(" It can't use the same one two rounds in a row:", ""));
    assert_eq!(action(&creature, "Lair Action 1"), keys(r#"cost = "lair", range = 100, damage = "4 cold""#));
    assert_eq!(action(&creature, "Lair Action 2"), keys(r#"cost = "lair", range = 100, damage = "1 fire""#));
    assert_eq!(creature.creature.unmodelled, ["Lair Action 3"]);
}

#[test]
fn they_are_taken_only_at_home_and_never_twice_running() {
    // Four rounds of hail, sparks, hail, sparks, whether its turn comes before the lair's or after.
    for (in_lair, initiative, damage) in [(false, 5, 0.0), (true, 5, 10.0), (true, 25, 10.0)] {
        let keys = format!("[creature.gribble]\nin_lair = {in_lair}\nfixed_initiative = {initiative}");
        let file = format!(
            "max_rounds = 4\nfield.grid = false\n{}\n[creature.post]\nhp = 100\n[side.a]\nmembers = {{ gribble = 1 }}\n[side.b]\nmembers = {{ post = 1 }}\ntactics = \"listed\"",
            gribble(LAIR).to_toml().replace("[creature.gribble]", &keys)
        );
        assert_eq!(mean(&run(&file, 1), "sides.b.members.post.damage_taken"), damage, "{in_lair} {initiative}");
    }
}

#[test]
fn figures_in_a_lair_are_kept() {
    let creature = gribble(
        "Legendary Resistance (2/Day, or 3/Day in Lair). If the gribble fails a saving throw, it can choose to succeed instead.
Legendary Actions
Legendary Action Uses: 1 (2 in Lair).
Hop. The gribble moves up to half its Speed.",
    );
    assert_eq!(creature.to_json()["lair"], keys("legendary_actions = 2, legendary_resistance = 3"));
}

#[test]
fn a_list_that_is_filed_among_the_traits_is_still_lair_actions() {
    let text = "On initiative count 20, the gribble takes a lair action:\n\n- Hail falls on one creature within 100 feet. The target takes 4 cold damage.\n- Time runs backwards for each creature in a hat.";
    let record = json!({ "name": "Gribble", "ac": 12, "hp": 20, "traits": [{ "name": "Gribble Lair", "desc": text }] });
    let creature = only(&record.to_string());
    assert_eq!(action(&creature, "Gribble Lair 1"), keys(r#"cost = "lair", range = 100, damage = "4 cold""#));
    assert_eq!(creature.creature.unmodelled, ["Gribble Lair 2"]);
}
