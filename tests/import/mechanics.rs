//! Wording for areas that stay, holds, summons, forms and control.

use bloodied::import::Note;
use serde_json::json;

use super::{
    JAB, action, gribble, keys, unread,
    wording::{assert_hits, assert_reads},
};

#[test]
fn an_area_that_stays_is_a_zone() {
    assert_reads(
        "Actions",
        &[
            (
                "Smoke fills a 10-foot-radius sphere centered on a point within 30 feet. The area is heavily obscured for 3 rounds.",
                r#"range = 30, area = { sphere = 10 }, zone = { rounds = 3, at = "never", at_first = true, on_entry = false, obscured = "heavily" }"#,
            ),
            (
                "Midges fill a 20-foot cube within 60 feet. The cloud lasts for 1 minute. Each creature that enters the cloud or ends its turn there must succeed on a DC 12 Constitution save or take 7 (2d6) poison damage.",
                r#"range = 60, area = { cube = 20 }, zone = { rounds = 10, at = "turn-end", at_first = false, on_entry = true }, save = { ability = "con", dc = 12 }, damage = "2d6 poison""#,
            ),
        ],
    );
}

#[test]
fn a_zone_whose_time_may_be_unread_lasts_a_round() {
    let creature = gribble(
        "Actions\nTrick. Midges fill a 20-foot cube. Each creature that starts its turn in the area takes 2 (1d4) poison damage. They go home as soon as a cock crows within 1 mile.",
    );
    assert_eq!(action(&creature, "Trick")["zone"]["rounds"], 1);
}

#[test]
fn a_charge_through_others_strikes_along_its_path() {
    assert_reads(
        "Actions",
        &[(
            "The gribble moves up to its speed in a straight line, and can move through the spaces of Medium or smaller creatures. Each of those creatures makes a DC 11 Dexterity save, taking 7 (2d6) bludgeoning damage on a failure.",
            r#"when = "target medium or smaller", area = { line = 30, width = 5 }, affects = "enemies", save = { ability = "dex", dc = 11 }, damage = "2d6 bludgeoning""#,
        )],
    );
}

#[test]
fn engulfing_keeps_its_way_out() {
    assert_reads(
        "Actions",
        &[(
            "The gribble engulfs one creature it is grappling. The engulfed creature is blinded and takes 3 (1d6) acid damage at the start of each of its turns. An engulfed creature can escape by using its action to make a DC 13 Strength check. The gribble can engulf only one creature at a time.",
            r#"when = "self swallowing < 1 and target grappled by me", cure = ["grappled"], inflict = [{ name = "engulfed", features = ["swallowed"], includes = ["blinded"], ongoing = "1d6 acid", escape = 13, escape_skill = "athletics" }]"#,
        )],
    );
}

#[test]
fn a_condition_whose_end_may_be_unread_is_dropped() {
    let creature = gribble(&format!(
        "Actions\n{JAB} The target is blinded. Its sight comes back to it at the next round's first bell."
    ));
    assert!(unread(&creature, "Jab").contains("blinded"), "{:?}", creature.notes);
    assert_eq!(action(&creature, "Jab"), keys(r#"attack = 4, damage = "1d6+2 piercing""#));
}

#[test]
fn a_grapple_in_place_of_damage_is_a_second_action() {
    let creature = gribble(&format!(
        "Actions\n{JAB} Instead of dealing damage, the gribble can grapple the target (escape DC 12)."
    ));
    assert_eq!(action(&creature, "Jab"), keys(r#"attack = 4, damage = "1d6+2 piercing""#));
    assert_eq!(
        action(&creature, "Jab (Instead)"),
        keys(r#"attack = 4, inflict = [{ condition = "grappled", escape = 12 }]"#)
    );
}

#[test]
fn what_follows_a_wound_keeps_its_sign_and_its_type() {
    assert_hits(&[
        (", and the target's hit point maximum is reduced by 5 (1d4 + 3).", r#"change_max_hp = "-1d4-3""#),
        (
            ". The target must succeed on a DC 11 Constitution save or its hit point maximum is reduced by the damage taken.",
            r#"rider = [{ save = { ability = "con", dc = 11 }, change_max_hp = "-1d6" }]"#,
        ),
        (", and the target's Strength score is reduced by 1d4.", r#"sap_strength = "1d4""#),
        (
            ". If this damage reduces the target to 0 hit points, the target is stable.",
            r#"rider = [{ when = "not target down", rider = [{ later = true, when = "target down", stabilize = true }] }]"#,
        ),
    ]);
    let creature = gribble(
        "Actions\nJab. Melee Attack Roll: +4. Hit: 3 (1d6) Cold damage plus 4 (1d8) Necrotic damage, and the gribble regains hit points equal to the Necrotic damage dealt.",
    );
    assert_eq!(action(&creature, "Jab")["leech"], "1d8");
}

#[test]
fn built_in_monsters_can_be_summoned_at_once_or_later() {
    assert_reads(
        "Actions",
        &[
            (
                "The gribble summons two dire wolves. They appear in unoccupied spaces within 30 feet and remain for 1 minute or until the gribble dies.",
                r#"summon = { dire-wolf = 2 }, range = 30, summoned = { rounds = 10, ends_on = ["source-dead"] }"#,
            ),
            (
                "The gribble calls 2d4 harpies. They arrive in 1d6 rounds.",
                r#"on = "self", inflict = [{ rounds = 3, action = [{ name = "Arrival", trigger = "effect-end", on = "self", summon = { harpy = 5 } }] }]"#,
            ),
        ],
    );
}

#[test]
fn a_form_with_other_statistics_is_taken_and_a_disguise_is_not() {
    assert_reads(
        "Bonus Actions",
        &[(
            "The gribble transforms into a brown bear and uses the statistics of a brown bear for 1 minute.",
            r#"cost = "bonus", on = "self", inflict = [{ name = "changed", become = ["brown-bear"], rounds = 10 }]"#,
        )],
    );
    let creature = gribble(
        "Actions\nTrick. The gribble polymorphs into a Small humanoid or back into its true form. Its statistics are the same in each form.",
    );
    assert_eq!(creature.creature.unmodelled, [""; 0]);
    assert!(creature.notes.iter().any(|note| matches!(note, Note::Assumed(text) if text.starts_with("Trick"))));
}

#[test]
fn a_charm_controls_only_if_it_says_so() {
    let charm = "One humanoid within 30 feet must succeed on a DC 13 Wisdom save or be charmed for 1 minute.";
    for (more, features) in [
        ("The charmed target obeys the gribble's commands.", json!(["controlled"])),
        ("The charmed target must move toward the gribble by the most direct route.", json!(["lured"])),
        ("The charmed target regards the gribble as a trusted friend.", json!(null)),
    ] {
        let creature = gribble(&format!("Actions\nTrick. {charm} {more}"));
        assert_eq!(creature.creature.unmodelled, [""; 0], "{:?}", creature.notes);
        let effects = &action(&creature, "Trick")["inflict"];
        assert_eq!((effects.as_array().unwrap().len(), &effects[0]["features"]), (1, &features), "{more}");
    }
}

#[test]
fn advantage_on_one_skill_is_not_advantage_on_every_check() {
    assert!(gribble("Glower. The gribble makes Intimidation checks with advantage.").creature.traits.is_empty());
}

#[test]
fn a_list_of_attacks_that_ends_in_or_is_a_choice() {
    let others = "Kick. Melee Attack Roll: +4. Hit: 1 Cold damage.\nNip. Melee Attack Roll: +4. Hit: 2 Cold damage.";
    let creature = gribble(&format!(
        "Actions\nMultiattack. The gribble makes two Jab attacks, two Kick attacks, or three Nip attacks.\n{JAB}\n{others}"
    ));
    let routines = ["Multiattack", "Multiattack 2", "Multiattack 3"].map(|name| action(&creature, name)["use"].take());
    assert_eq!(json!(routines), json!([["2 jab"], ["2 kick"], ["3 nip"]]));
}

#[test]
fn what_follows_a_lost_trigger_does_not_join_an_earlier_one() {
    let creature = gribble(
        "Trick. A creature that hits the gribble with a melee attack takes 2 fire damage. The first time that it sits on someone, that one smoulders. Until someone uses an action to douse the fire, the creature takes 3 fire damage at the start of each of its turns.",
    );
    assert_eq!(action(&creature, "Trick")["inflict"], json!(null));
}

#[test]
fn an_area_may_say_when_it_strikes_before_whom() {
    let creature = gribble(
        "Actions\nPong. The gribble fills a 10-foot cube within 30 feet with mist. The mist lasts for 1 minute. When a creature \
         ends its turn in the mist, it must succeed on a DC 11 Constitution save or take 3 (1d6) poison damage.",
    );
    assert_eq!(
        action(&creature, "Pong")["zone"],
        keys(r#"rounds = 10, at = "turn-end", at_first = false, on_entry = false"#)
    );
}

#[test]
fn a_check_to_get_free_may_have_its_result_in_the_next_sentence() {
    let creature = gribble(
        "Actions\nGum. One creature within 30 feet must succeed on a DC 11 Dexterity save or be restrained by gum. A creature \
         restrained by the gum can use its action to make a DC 14 Strength check. If it succeeds, it is no longer restrained.",
    );
    assert_eq!(
        action(&creature, "Gum")["inflict"][0],
        keys(r#"condition = "restrained", escape = 14, escape_skill = "athletics""#)
    );
}
