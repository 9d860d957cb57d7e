//! Attacks whose figures follow from how a weapon is used.

use bloodied::scenario::Scenario;
use serde_json::{Value, json};

fn action(build: &str, name: &str) -> Value {
    let hero = Scenario::parse(&format!("[creature.hero]\n{build}")).unwrap().creature("hero").unwrap().to_json("hero");
    hero["action"].as_array().unwrap().iter().find(|action| action["name"] == name).unwrap().clone()
}

#[test]
fn a_versatile_weapon_is_swung_with_two_hands_and_thrown_with_one() {
    let build = "classes.fighter = 1\nabilities.str = 16\nfeats = []\nmasteries = []\ngear = ['2 spear'";
    let spear = action(&format!("{build}]"), "Spear");
    assert_eq!(spear["damage"], "1d8+3 piercing");
    assert_eq!(spear["rider"], json!([{ "when": "ranged", "instead": true, "damage": "1d6+3 piercing" }]));
    let beside_a_shield = action(&format!("{build}, 'shield']"), "Spear");
    assert_eq!((&beside_a_shield["damage"], &beside_a_shield["rider"]), (&json!("1d6+3 piercing"), &Value::Null));
}

#[test]
fn flurry_of_blows_is_the_monks_unarmed_strike() {
    for (level, gear, attack, damage) in [
        (2, "", 4 + 2, "1d6+4 bludgeoning"),
        (6, "", 4 + 3, "1d8+4 force"),
        // In armor there is no Martial Arts: 1 plus Strength.
        (2, "'leather'", 1 + 2, "2 bludgeoning"),
    ] {
        let build = format!("classes.monk = {level}\nabilities = {{ str = 12, dex = 18 }}\ngear = [{gear}]");
        let flurry = action(&build, "Flurry of Blows");
        assert_eq!(json!([flurry["attack"], flurry["damage"], flurry["times"]]), json!([attack, damage, 2]), "{build}");
    }
}
