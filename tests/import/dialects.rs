//! One rule, as different books word it.

use serde_json::json;

use super::{JAB, action, gribble, keys};

/// Checks that each text, as an action called Trick, is understood whole and gives the same keys.
pub fn assert_all_mean(expected: &str, texts: &[&str]) {
    for text in texts {
        let creature = gribble(&format!("Actions\n{JAB}\nTrick. {text}"));
        assert_eq!(creature.creature.unmodelled, [""; 0], "{:?}", creature.notes);
        assert_eq!(action(&creature, "Trick"), keys(expected), "{text}");
    }
}

#[test]
fn a_save_may_come_before_or_after_its_damage() {
    assert_all_mean(
        r#"area = { cone = 25 }, save = { ability = "dex", dc = 12 }, damage = "3d6 acid", on_success = "half""#,
        &[
            "The gribble sneezes vinegar in a 25-foot cone. Each creature in the area makes a DC 12 DEX save, taking 10 (3d6) acid damage on a failure or half damage on a success.",
            "A 25-foot cone of vinegar leaves its nose. Creatures in that area take 10 (3d6) acid damage, or half damage with a successful DC 12 Dexterity saving throw.",
            "All targets in a 25 ft. cone suffer 3d6 acid damage; a successful DC 12 Dexterity save reduces the damage by half.",
            "Each creature in a 25-foot cone must make a DC 12 Dexterity saving throw. On a failure it takes 10 (3d6) acid damage. On a success it takes half as much.",
            "Sneezes. Each creature in a 25-foot cone: 10 (3d6) acid (DC 12 Dex half).",
        ],
    );
}

#[test]
fn a_late_save_on_a_hit_is_against_what_follows_the_first_damage() {
    assert_all_mean(
        r#"attack = 3, damage = "1d4 piercing", rider = [{ save = { ability = "con", dc = 11 }, damage = "2d6 poison", on_success = "half" }]"#,
        &[
            "Melee Weapon Attack +3 to hit, reach 5 ft. Hit: 2 (1d4) piercing damage plus 7 (2d6) poison damage, or half as much poison damage with a successful DC 11 Constitution saving throw.",
            "+3 to hit; 1d4 piercing damage. The target makes a DC 11 Con save, taking 7 (2d6) poison damage on a failure or half on a success.",
        ],
    );
}

#[test]
fn one_target_stays_one_target_at_its_range() {
    assert_all_mean(
        r#"range = 40, save = { ability = "wis", dc = 10 }, inflict = [{ condition = "dazed", until = "target-turn-end" }]"#,
        &[
            "The gribble targets a creature within 40 feet forcing it to make a DC 10 Wisdom saving throw. On a failure the creature is dazed until the end of its next turn.",
            "A gribble can wink at a single creature within 40 ft. The target must make a successful DC 10 Wisdom save or become dazed until the end of their next turn.",
            "One creature within 40 feet is dazed until the end of the targets next turn unless it succeeds on a DC 10 Wisdom save.",
        ],
    );
}

#[test]
fn what_the_target_has_after_a_guard_is_a_result() {
    assert_all_mean(
        r#"attack = 3, damage = "2 cold", rider = [{ when = "target large or smaller and charged 20", inflict = [{ condition = "prone" }] }]"#,
        &[
            "Melee Attack Roll: +3, reach 5 ft. Hit: 2 Cold damage. If the target is Large or smaller and the gribble moved 20+ feet straight toward it immediately before the hit, the target has the Prone condition.",
        ],
    );
}

#[test]
fn and_in_a_multiattack_means_both() {
    let nip = JAB.replace("Jab", "Nip");
    for (text, steps) in [
        ("attacks with its jab and its nip.", json!(["jab", "nip"])),
        ("attacks once with their jab and twice with their nips.", json!(["jab", "2 nip"])),
        ("makes one jab and three nip attacks.", json!(["jab", "3 nip"])),
        ("makes two attacks with its jab and its nip.", json!(["jab", "nip"])),
        ("makes three melee attacks, only one of which can be with its nip.", json!(["jab or nip", "2 jab"])),
    ] {
        let creature = gribble(&format!("Actions\nMultiattack. The gribble {text}\n{JAB}\n{nip}"));
        assert_eq!(action(&creature, "Multiattack")["use"], steps, "{text}");
        assert_eq!(creature.creature.unmodelled, [""; 0], "{text}");
    }
}

#[test]
fn short_words_in_traits_and_titles_are_the_long_ones() {
    let creature = gribble(&format!(
        "Damage Resistances cold; damage from nonmagical weapons\n\
         Warded. The gribble has advantage on saves against spells and magical effects.\n\
         Stubborn (1/Day). When the gribble fails a save, it can choose to succeed instead.\n\
         Cruel. The gribble has advantage on attack rolls against any creature that doesn't have all its hp.\n\
         Actions\n{}",
        JAB.replace("Jab.", "Jab (Recharge 5,6).")
    ));
    let json = creature.to_json();
    assert_eq!(json["resist"], json!(["cold", "nonmagical physical"]));
    assert_eq!(json["trait"][0]["advantage"], json!(["magic-save"]));
    assert_eq!(json["trait"][1]["when"], "target hurt");
    assert_eq!((&json["legendary_resistance"], &action(&creature, "Jab")["recharge"]), (&json!(1), &json!(5)));
}

#[test]
fn damage_reduction_is_read_in_each_wording() {
    for text in [
        "Damage Resistances fire reduction 3",
        "Damage Reduction fire 3",
        "Hide. The gribble has fire reduction 3.",
        "Hide. The gribble reduces all fire damage it takes by 3.",
        "Hide. Fire damage the gribble takes is reduced by 3.",
        "Hide. The gribble takes 3 less fire damage.",
    ] {
        let json = gribble(text).to_json();
        assert_eq!((&json["reduce"], &json["unmodelled"]), (&json!({ "fire": 3 }), &json!([])), "{text}");
    }
}

#[test]
fn resistance_to_a_condition_is_advantage_on_saves_against_it() {
    let json = gribble("Damage Resistances acid, charmed").to_json();
    assert_eq!((&json["resist"], &json["trait"][0]["advantage"]), (&json!(["acid"]), &json!(["charmed-save"])));
}

#[test]
fn hiding_hovering_light_and_supplies_reach_the_field() {
    let creature = super::only(
        "Gribble\nSmall fey\nAC 12\nHP 20\nSpeed 5 ft., fly 30 ft. (hover)\nGear Darts (4)\n\
         Glow. The gribble sheds bright light in a 10-foot radius and dim light for an additional 10 feet.\n\
         Actions\nDart. Ranged Attack Roll: +4, range 20/60 ft. Hit: 2 Piercing damage.\n\
         Bonus Actions\nDuck. The gribble takes the Hide action.",
    );
    let json = creature.to_json();
    assert_eq!((&json["hover"], &json["light"]), (&json!(true), &json!(10)));
    assert_eq!(action(&creature, "Dart")["supply"], 4);
    assert_eq!(action(&creature, "Duck"), keys(r#"cost = "bonus", hide = true"#));
}

#[test]
fn a_spell_that_is_written_out_takes_the_limit_of_its_list() {
    let creature = gribble(
        "Spellcasting. The gribble can cast the following spells (spell save DC 13):\n2/day each: pickle, bless\n\
         Actions\nPickle (2nd-Level; V). One creature within 30 feet makes a DC 13 Constitution saving throw, taking \
         9 (2d8) acid damage on a failure.",
    );
    let expected = r#"level = 2, uses = 2, spell = true, verbal = true, range = 30, save = { ability = "con", dc = 13 }, damage = "2d8 acid""#;
    assert_eq!(action(&creature, "Pickle"), keys(expected));
    assert_eq!(creature.creature.unmodelled, [""; 0]);
}

#[test]
fn a_spell_attack_is_magical_and_a_kind_that_is_spared_is_a_guard() {
    assert_all_mean(
        r#"attack = 5, range = 60, damage = "2 fire", magical = true"#,
        &[
            "Ranged Spell Attack: +5 to hit, range 60 ft. Hit: 2 fire damage.",
            "Ranged Spell Attack. +5 to hit, range 60 ft. Hit: 2 fire damage.",
        ],
    );
    assert_all_mean(
        r#"when = "not target fey", area = { emanation = 10 }, damage = "2 cold""#,
        &[
            "Each non-fey creature within 10 feet takes 2 cold damage.",
            "Each creature other than a fey within 10 feet takes 2 cold damage.",
        ],
    );
}

#[test]
fn a_legendary_action_called_cantrip_is_no_line_of_a_spell_list() {
    let creature = super::only(
        &json!({
            "name": "Gribble", "ac": 12, "hp": 9,
            "traits": [{ "name": "Spellcasting", "desc": "The gribble can cast the following spells:\nAt will: fire bolt" }],
            "legendary_actions": [{ "name": "Cantrip", "desc": "The gribble casts a cantrip." }],
        })
        .to_string(),
    );
    assert_eq!(action(&creature, "Cantrip"), keys(r#"cost = "legendary", use = ["fire-bolt"]"#));
}

#[test]
fn flight_light_and_a_miss_are_guards_and_triggers() {
    assert_all_mean(
        r#"when = "not target airborne", area = { emanation = 10 }, damage = "2 thunder""#,
        &["The gribble stamps. Each creature on the ground within 10 feet of it takes 2 thunder damage."],
    );
    let creature = gribble(&format!(
        "Squint. The gribble has disadvantage on attack rolls while in bright light.\nActions\n{JAB}\n\
         Bonus Actions\nSlink. While in dim light or darkness, the gribble takes the Hide action.\n\
         Reactions\nGloat. When an attacker misses the gribble with a melee attack, the gribble makes one Jab attack against it."
    ));
    assert_eq!(creature.to_json()["trait"][0]["when"], "self brightly-lit");
    assert_eq!(action(&creature, "Slink"), keys(r#"cost = "bonus", when = "not self brightly-lit", hide = true"#));
    assert_eq!(
        action(&creature, "Gloat"),
        keys(r#"cost = "reaction", trigger = "missed", when = "melee", rider = [{ use = "jab" }]"#)
    );
}
