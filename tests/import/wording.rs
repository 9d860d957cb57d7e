//! Wording of both editions, and the keys that it means.

use serde_json::json;

use super::{JAB, action, gribble, keys};

/// Checks `(text, keys)` pairs, each as an entry called Trick under a heading.
pub fn assert_reads(heading: &str, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let creature = gribble(&format!("Actions\n{JAB}\n{heading}\nTrick. {text}"));
        assert_eq!(creature.creature.unmodelled, [""; 0], "{:?}", creature.notes);
        assert_eq!(action(&creature, "Trick"), keys(expected), "{text}");
    }
}

/// The same for what follows the damage of a hit.
pub fn assert_hits(cases: &[(&str, &str)]) {
    for (text, more) in cases {
        let text = format!("Melee Attack Roll: +5, reach 5 ft. Hit: 3 (1d6) Cold damage{text}");
        assert_reads("Actions", &[(&text, &format!(r#"attack = 5, damage = "1d6 cold", {more}"#))]);
    }
}

#[test]
fn riders_keep_their_guards_and_saves() {
    assert_hits(&[
        (
            ", or 7 (2d6) Cold damage if the target is Bloodied.",
            r#"rider = [{ when = "target bloodied", instead = true, damage = "2d6 cold" }]"#,
        ),
        (
            ", plus 2 (1d4) damage if the attack roll had Advantage.",
            r#"rider = [{ when = "advantage", damage = "1d4 same" }]"#,
        ),
        (
            ". The target must make a DC 12 Constitution saving throw, taking 9 (2d8) acid damage on a failed save, or half as much on a success.",
            r#"rider = [{ save = { ability = "con", dc = 12 }, damage = "2d8 acid", on_success = "half" }]"#,
        ),
        (
            ". If the target isn't a Plant, it must succeed on a DC 9 Wisdom saving throw or be dazed until the end of its next turn.",
            r#"rider = [{ when = "not target plant", save = { ability = "wis", dc = 9 }, inflict = [{ condition = "dazed", until = "target-turn-end" }] }]"#,
        ),
        (
            ", and the target's Hit Point maximum decreases by an amount equal to the Cold damage taken, and the gribble regains Hit Points equal to that amount.",
            r#"drain = "cold", leech = "all""#,
        ),
        (
            ". On a critical hit, the target starts bleeding.",
            r#"rider = [{ when = "critical", inflict = [{ condition = "bleeding" }] }]"#,
        ),
        (", and the gribble gains 4 Temporary Hit Points.", r#"rider = [{ on = "self", temp_hp = "4" }]"#),
    ]);
}

#[test]
fn dice_for_a_critical_hit_come_only_with_one() {
    let added = r#"rider = [{ when = "critical", damage = "2d6 fire" }]"#;
    assert_hits(&[
        (". On a critical hit, the target takes an extra 7 (2d6) fire damage.", added),
        (" plus 7 (2d6) fire damage on a critical hit.", added),
        (". The target takes an extra 7 (2d6) fire damage on a critical hit.", added),
        (". If the attack is a critical hit, the target takes an extra 7 (2d6) fire damage.", added),
        (". If the gribble scores a critical hit, it deals an extra 7 (2d6) fire damage.", added),
        (
            ", or 14 (4d6) cold damage on a critical hit.",
            r#"rider = [{ when = "critical", instead = true, damage = "4d6 cold" }]"#,
        ),
    ]);
    let on_any_hit = "When the gribble scores a critical hit, the target takes an extra 7 (2d6) fire damage.";
    assert_reads("Traits", &[(on_any_hit, r#"trigger = "hit", when = "critical", damage = "2d6 fire""#)]);
}

#[test]
fn effects_keep_their_durations_and_what_comes_with_them() {
    assert_hits(&[
        (
            ", and the target is grappled (escape DC 11). Until this grapple ends, the target is muted and takes 2 (1d4) acid damage at the start of each of its turns.",
            r#"inflict = [{ condition = "grappled", escape = 11, includes = ["muted"], ongoing = "1d4 acid" }]"#,
        ),
        (
            ", and the target has the Prone and Shocked conditions until the start of the gribble's next turn.",
            r#"inflict = [{ condition = "prone" }, { condition = "shocked", until = "source-turn-start" }]"#,
        ),
        (
            ". The target's Speed is halved. In addition, it can't take Reactions. These effects last for 3 rounds.",
            r#"inflict = [{ rounds = 3, deny = ["reaction"], features = ["half-speed"] }]"#,
        ),
        (
            ", and the target is anchored for 1 minute. The anchored target can't regain hit points.",
            r#"inflict = [{ condition = "anchored", rounds = 10, deny = ["healing"] }]"#,
        ),
        (", and the target gains two levels of exhaustion.", r#"inflict = [{ condition = "exhaustion", levels = 2 }]"#),
    ]);
}

#[test]
fn saves_keep_their_targets_and_areas() {
    assert_reads(
        "Actions",
        &[
            (
                "Dexterity Saving Throw: DC 14, each enemy in a 15-foot-radius Sphere centered on a point within 45 feet. Failure: 5 (2d4) Fire damage, and the target is pushed 10 feet. Success: Half damage only.",
                r#"range = 45, area = { sphere = 15 }, affects = "enemies", save = { ability = "dex", dc = 14 }, damage = "2d4 fire", on_success = "half", push = 10"#,
            ),
            (
                "The gribble hiccups horribly. Each creature within 10 ft. of it must succeed on a DC 11 Wisdom saving throw or become frightened for 1 minute. A creature can repeat the save at the end of each of its turns.",
                r#"area = { emanation = 10 }, save = { ability = "wis", dc = 11 }, inflict = [{ condition = "frightened", rounds = 10, repeat_save = ["turn-end"] }]"#,
            ),
            (
                "Constitution Saving Throw: DC 10, one Humanoid within 25 feet. First Failure: The target has the Dazed condition and repeats the save at the end of its next turn. Second Failure: The target has the Stunned condition for 2 rounds.",
                r#"when = "target humanoid", range = 25, save = { ability = "con", dc = 10 }, inflict = [{ condition = "dazed", repeat_save = ["turn-end"], then = [{ condition = "stunned", rounds = 2 }] }]"#,
            ),
            (
                "Charisma Saving Throw: DC 12, one creature within 5 feet. Failure: If the target has 9 Hit Points or fewer, it dies. Otherwise, it takes 2 Psychic damage.",
                r#"save = { ability = "cha", dc = 12 }, rider = [{ when = "target hp <= 9", kill = true }, { when = "not (target hp <= 9)", damage = "2 psychic" }]"#,
            ),
        ],
    );
}

#[test]
fn auras_bursts_charges_and_parries_get_their_triggers() {
    assert_reads(
        "Traits",
        &[
            (
                "At the end of each of its turns, each creature within 10 feet of the gribble takes 2 (1d4) thunder damage.",
                r#"trigger = "turn-end", area = { emanation = 10 }, damage = "1d4 thunder""#,
            ),
            (
                "When the gribble dies, each creature within 5 feet of it must succeed on a DC 8 Dexterity saving throw or take 3 acid damage.",
                r#"trigger = "death", area = { emanation = 5 }, save = { ability = "dex", dc = 8 }, damage = "3 acid""#,
            ),
            (
                "If the gribble moves at least 15 feet straight toward a creature and then hits it with a jab attack on the same turn, that creature must succeed on a DC 10 Strength saving throw or fall prone. If the target is prone, the gribble can make one jab attack against it as a bonus action.",
                r#"trigger = "hit", when = "charged 15 and using jab", per = "turn", rider = [{ save = { ability = "str", dc = 10 }, inflict = [{ condition = "prone" }], rider = [{ use = "jab" }] }]"#,
            ),
        ],
    );
    assert_reads(
        "Reactions",
        &[(
            "The gribble adds 3 to its AC against one melee attack that would hit it.",
            r#"cost = "reaction", trigger = "attacked", when = "melee", parry = "3""#,
        )],
    );
}

#[test]
fn a_counterattack_goes_against_the_attacker() {
    assert_reads(
        "Reactions",
        &[(
            "When a creature hits the gribble with a melee attack, the gribble makes one Jab attack against it.",
            r#"cost = "reaction", trigger = "attacked", when = "melee", rider = [{ use = "jab" }]"#,
        )],
    );
}

#[test]
fn traits_become_modifiers_and_creature_keys() {
    let json = gribble(
        "Stubborn (2/Day). If the gribble fails a saving throw, it can choose to succeed instead.\n\
         Mob. The gribble has advantage on attack rolls against a creature if at least one of its allies is within 5 feet of the target and the ally isn't incapacitated.\n\
         Knit. The gribble regains 4 hit points at the start of its turn. If the gribble takes cold, force, or radiant damage, this trait doesn't function on its next turn.",
    )
    .to_json();
    assert_eq!(json["legendary_resistance"], 2);
    assert_eq!(json["trait"], json!([{ "name": "Mob", "when": "target flanked", "advantage": ["attack"] }]));
    assert_eq!(json["regeneration"], json!({ "hp": 4, "stopped_by": ["cold", "force", "radiant"] }));
}

#[test]
fn a_multiattack_becomes_one_action_for_each_routine() {
    let others = "Dart. Ranged Attack Roll: +4, range 20/60 ft. Hit: 2 Piercing damage.\n\
                  Spit (Recharge 6). Dexterity Saving Throw: DC 10, one creature within 15 feet. Failure: 4 Acid damage.";
    for (text, routines) in [
        ("makes two attacks.", json!([["2 any attack"]])),
        ("makes three attacks, using Jab or Dart in any combination.", json!([["3 jab or dart"]])),
        ("makes three melee attacks or two ranged attacks.", json!([["3 jab"], ["2 dart"]])),
        ("makes two attacks: one with its jab and one with its dart.", json!([["jab", "dart"]])),
        ("makes two Jab attacks, or it makes four Dart attacks.", json!([["2 jab"], ["4 dart"]])),
        ("makes two jab attacks. Alternatively, it can use Spit twice.", json!([["2 jab"], ["2 spit"]])),
        ("can use its Spit. It then makes two attacks with its darts.", json!([["spit", "2 dart"]])),
        ("makes three Jab attacks. It can replace one attack with a use of Spit.", json!([["2 jab", "jab or spit"]])),
        (
            "makes three Jab attacks. It can replace two attacks with a use of Spit.",
            json!([["3 jab"], ["jab", "spit"]]),
        ),
    ] {
        let json = gribble(&format!("Actions\nMultiattack. The gribble {text}\n{JAB}\n{others}")).to_json();
        let read: Vec<_> = json["action"].as_array().unwrap().iter().filter_map(|action| action.get("use")).collect();
        assert_eq!((json!(read), &json["unmodelled"]), (routines, &json!([])), "{text}");
    }
}

#[test]
fn the_options_of_one_entry_share_its_recharge() {
    let creature = gribble(
        "Actions\nBreaths (Recharge 5–6). The gribble uses one of the following breaths.\n\
         Hot Breath. Dexterity Saving Throw: DC 10, each creature in a 10-foot Cone. Failure: 4 Fire damage.\n\
         Cold Breath. Dexterity Saving Throw: DC 10, each creature in a 10-foot Cone. Failure: 4 Cold damage.",
    );
    assert_eq!(creature.to_json()["pools"], json!({ "breaths": { "size": 1, "recharge": 5 } }));
    for name in ["Hot Breath", "Cold Breath"] {
        assert_eq!(action(&creature, name)["spend"], json!({ "breaths": 1 }));
    }
}
