//! Misreadings that importers are known for.

use serde_json::json;

use super::{JAB, action, gribble, keys};

fn damage_of(hit: &str) -> serde_json::Value {
    let creature =
        gribble(&format!("Actions\nBlow. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: {hit}"));
    assert_eq!(creature.creature.unmodelled, [""; 0]);
    let blow = action(&creature, "Blow");
    assert!(blow["rider"].is_null());
    blow["damage"].clone()
}

#[test]
fn every_kind_of_minus_subtracts() {
    for minus in ["-", "\u{2212}", "\u{2013}", "\u{2014}", "&minus;"] {
        assert_eq!(damage_of(&format!("2 (1d6 {minus} 1) slashing damage.")), "1d6-1 slashing");
        let creature = gribble(&format!(
            "Saving Throws Wis {minus}2\nActions\nNip. Melee Attack Roll: {minus}1, reach 5 ft. Hit: 1 Cold damage."
        ));
        assert_eq!(action(&creature, "Nip")["attack"], -1);
        assert_eq!(creature.to_json()["saves"], json!({ "wis": -2 }));
    }
}

#[test]
fn flat_damage_is_kept() {
    assert_eq!(damage_of("1 piercing damage."), "1 piercing");
    assert_eq!(damage_of("3 (1d6) piercing damage plus 2 fire damage."), "1d6 piercing + 2 fire");
}

#[test]
fn one_handed_and_two_handed_damage_are_not_added() {
    let versatile = "6 (1d8 + 2) slashing damage, or 7 (1d10 + 2) slashing damage if used with two hands";
    assert_eq!(damage_of(&format!("{versatile}.")), "1d8+2 slashing");
    assert_eq!(damage_of(&format!("{versatile}, plus 3 (1d6) cold damage.")), "1d8+2 slashing + 1d6 cold");
}

#[test]
fn every_damage_type_of_a_hit_is_kept() {
    for joint in [" plus", ", plus", " and", ", and"] {
        assert_eq!(
            damage_of(&format!("4 (1d8) piercing damage{joint} 7 (2d6) poison damage.")),
            "1d8 piercing + 2d6 poison"
        );
    }
    assert_eq!(
        damage_of("4 (1d8) Slashing damage plus 2 (1d4) Bleed damage plus 1 True damage."),
        "1d8 slashing + 1d4 bleed + 1 true"
    );
}

#[test]
fn a_recharge_holds_on_bonus_actions_reactions_and_legendary_actions() {
    let creature = gribble(&format!(
        "Actions\n{JAB}\nBonus Actions\nHop (Recharge 4–6). The gribble teleports up to 15 feet to an unoccupied space it can see.\n\
         Reactions\nDuck (Recharge 6). Trigger: The gribble takes damage. Response: The gribble halves the damage.\n\
         Legendary Actions\nFlurry (Costs 2 Actions; Recharge 5–6). The gribble makes two Jab attacks."
    ));
    assert_eq!(action(&creature, "Hop"), keys(r#"cost = "bonus", recharge = 4, teleport = 15"#));
    assert_eq!(
        action(&creature, "Flurry"),
        keys(r#"cost = "legendary", legendary_cost = 2, recharge = 5, use = ["2 jab"]"#)
    );
    let duck = action(&creature, "Duck");
    assert_eq!((&duck["cost"], &duck["recharge"]), (&json!("reaction"), &json!(6)));
}

#[test]
fn a_daily_action_in_a_multiattack_keeps_its_one_use() {
    let creature = gribble(&format!(
        "Actions\nMultiattack. The gribble makes two Jab attacks and uses Wail.\n{JAB}\n\
         Wail (1/Day). Wisdom Saving Throw: DC 11, one creature within 20 feet. Failure: 14 (4d6) Psychic damage."
    ));
    // The multiattack refers to the action, which pays for itself, and has no copy of its damage.
    assert_eq!(action(&creature, "Multiattack"), keys(r#"use = ["2 jab", "wail"]"#));
    assert_eq!(action(&creature, "Wail")["uses"], 1);
}

#[test]
fn resistance_to_nonmagical_attacks_lets_magic_through() {
    for (line, resisted) in [
        ("bludgeoning, piercing, and slashing from nonmagical attacks", json!(["nonmagical physical"])),
        (
            "fire; piercing and slashing from nonmagical weapons",
            json!(["fire", "nonmagical piercing", "nonmagical slashing"]),
        ),
        (
            "cold, bludgeoning, piercing, and slashing from nonmagical attacks that aren't silvered",
            json!(["cold", "nonmagical physical"]),
        ),
        ("Bludgeoning, Piercing, Slashing", json!(["physical"])),
    ] {
        assert_eq!(gribble(&format!("Damage Resistances {line}")).to_json()["resist"], resisted, "{line}");
    }
    let enchanted = gribble(&format!("Charmed Claws. The gribble's weapon attacks are magical.\nActions\n{JAB}"));
    assert_eq!(action(&enchanted, "Jab")["magical"], true);
}
