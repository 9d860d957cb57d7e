//! Stat blocks that are written as notes, with few subjects, articles or verbs.

use serde_json::json;

use super::{JAB, action, dialects::assert_all_mean, gribble, keys, saves::assert_dropped, unread};

#[test]
fn a_save_in_brackets_is_against_what_comes_before_it() {
    let aim = r#"area = { cone = 15 }, save = { ability = "dex", dc = 12 }, damage = "2d6 acid", inflict = [{ condition = "prone" }]"#;
    let blast = |save: &str| format!("Each creature in a 15' cone: 7 (2d6) acid and knocked prone (DC 12 Dex {save}).");
    assert_all_mean(aim, &[&blast("negates"), &blast("negates both")]);
    assert_all_mean(
        &format!(r#"{aim}, on_success = "half""#),
        &[&blast("half not prone"), &blast("half damage and isn't knocked prone")],
    );
}

#[test]
fn a_save_in_brackets_leaves_the_damage_of_a_hit_alone() {
    assert_all_mean(
        r#"attack = 4, damage = "1d6 slashing + 1d4 cold", rider = [{ save = { ability = "str", dc = 12 }, inflict = [{ condition = "prone" }] }]"#,
        &[
            "Melee Weapon Attack: +4 to hit, 5 ft., 1 tgt, 3 (1d6) slashing + 2 (1d4) cold and knocked prone (DC 12 Str negates).",
            "Melee Weapon Attack: +4 to hit, 5 ft., 1 tgt, 3 (1d6) slashing + 2 (1d4) cold and knocked prone (DC 12 Str not prone).",
            "Melee Weapon Attack: +4 to hit, 5 ft., 1 tgt, 3 (1d6) slashing + 2 (1d4) cold and target: DC 12 Str save or knocked prone.",
        ],
    );
}

#[test]
fn damage_goes_with_a_save_in_brackets_that_is_not_understood() {
    assert_dropped("Each creature in a 15' cone: 7 (2d6) acid (DC 12 Dex only singes its eyebrows).");
}

#[test]
fn a_distance_after_a_ranged_attack_is_its_range() {
    assert_all_mean(
        r#"attack = 4, range = 60, damage = "1d6 fire", magical = true"#,
        &["Ranged Spell Attack: +4 to hit, 60 ft., one target, 3 (1d6) fire."],
    );
    assert_all_mean(
        r#"attack = 4, range = [20, 60], damage = "1d6 fire""#,
        &["Ranged Weapon Attack: +4 to hit 20/60' one target 3 (1d6) fire."],
    );
}

#[test]
fn the_creature_and_its_target_need_no_article() {
    assert_all_mean(
        r#"attack = 4, damage = "1d6 cold", rider = [{ when = "target medium or smaller", save = { ability = "str", dc = 12 }, push = 10 }]"#,
        &[
            "Melee Weapon Attack: +4 to hit, 5 ft., 3 (1d6) cold. If target is Med or smaller: DC 12 Str save or be pushed 10' away from gribble.",
        ],
    );
}

#[test]
fn a_multiattack_may_be_a_bare_list() {
    let spit = "Spit. Ranged Attack Roll: +4, range 30 ft. Hit: 3 (1d6) Acid damage.";
    for (text, routines) in [
        ("Two Jabs.", json!([["2 jab"]])),
        ("Three Jab or Spit attacks.", json!([["3 jab or spit"]])),
        ("1 Jab and 1 Spit or 3 Spits.", json!([["jab", "spit"], ["3 spit"]])),
        ("3 Jabs 2 Spits or 1 Jab and 1 Spit.", json!([["3 jab"], ["2 spit"], ["jab", "spit"]])),
        ("Spit, then two Jabs.", json!([["spit", "2 jab"]])),
        ("Two Jabs. Can replace one with Spit.", json!([["jab", "jab or spit"]])),
    ] {
        let creature = gribble(&format!("Actions\nMultiattack. {text}\n{JAB}\n{spit}"));
        assert_eq!(unread(&creature, "Multiattack"), "");
        let json = creature.to_json();
        let found = json["action"].as_array().unwrap().iter().filter_map(|action| action.get("use"));
        assert_eq!(json!(Vec::from_iter(found)), routines, "{text}");
    }
}

#[test]
fn a_limit_needs_no_comma_after_a_form() {
    let creature = gribble(
        "Actions\nTrick (Toad Form Recharge 6). Each creature in a 15' cone: 7 (2d6) acid (DC 12 Dex negates).",
    );
    assert_eq!(
        action(&creature, "Trick"),
        keys(r#"recharge = 6, area = { cone = 15 }, save = { ability = "dex", dc = 12 }, damage = "2d6 acid""#)
    );
}
