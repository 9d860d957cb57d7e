//! Frightened and Cowering.

use super::{bout::Bout, bout::*, support::Setup};

const TERRIFY: &str = "inflict = ['frightened'], save = { ability = 'wis', dc = 15 }";
const COWERING: &str = "start.conditions = ['frightened', 'cowering']";

/// `a` frightens `d`, and then `b` forces a DC 15 save against fear. `d` has no turn afterwards.
fn two_fears() -> Setup {
    bout().d(FIRST).once("a", "inflict = ['frightened']").once("b", TERRIFY)
}

#[test]
fn the_frightened_have_disadvantage_on_attacks_and_checks_but_not_saves() {
    let frightened = having("frightened");
    assert_eq!(attack("").a(&frightened).totals(&[15, 4]), [4]);
    assert_eq!(check().d(&frightened).totals(&[15, 14]), [14]);
    assert_eq!(save("wis").d(&frightened).totals(&[15]), [15]);
}

#[test]
fn failing_a_second_sources_save_by_5_brings_cowering() {
    assert!(two_fears().roll(&[10])["d"].has("cowering"));
    assert!(!two_fears().roll(&[11])["d"].has("cowering"));
}

#[test]
fn the_margin_is_of_the_total_and_not_of_the_die() {
    assert!(two_fears().d("saves.wis = -3").roll(&[13])["d"].has("cowering"));
}

#[test]
fn a_first_fear_never_brings_cowering() {
    let trial = bout().d(FIRST).once("b", TERRIFY).roll(&[1]);
    assert_eq!(trial["d"].conditions, ["frightened"]);
}

#[test]
fn the_same_source_never_brings_cowering_even_with_another_action() {
    let fight = bout().d(FIRST).once("a", "inflict = ['frightened'], cost = 'bonus'").once("a", TERRIFY);
    assert_eq!(fight.roll(&[1])["d"].conditions, ["frightened"]);
}

#[test]
fn each_copy_is_a_source_of_its_own() {
    let fight = bout().d(FIRST).once("a", TERRIFY).set("side.red.members", "a = 2");
    assert!(fight.roll(&[1, 1])["d"].has("cowering"));
}

#[test]
fn a_second_fear_with_no_roll_or_a_failed_save_against_something_else_does_not() {
    for second in ["inflict = ['frightened']", "inflict = ['muted'], save = { ability = 'wis', dc = 15 }"] {
        let fight = bout().d(FIRST).once("a", "inflict = ['frightened']").once("b", second);
        assert!(!fight.roll(if second.contains("save") { &[1] } else { &[] })["d"].has("cowering"));
    }
}

#[test]
fn the_save_that_follows_a_hit_can_bring_cowering() {
    let fight = bout().d(FIRST).once("a", "inflict = ['frightened']").once("b", &format!("attack = 0, {TERRIFY}"));
    assert!(fight.roll(&[10, 10])["d"].has("cowering"));
}

#[test]
fn cowering_from_fear_can_be_switched_off() {
    for rules in ["cowering = false", "preset = 'srd'"] {
        assert!(!two_fears().rules(rules).roll(&[1])["d"].has("cowering"));
    }
}

#[test]
fn immunity_to_fear_keeps_off_both() {
    assert!(two_fears().d("immune = ['frightened']").roll(&[1])["d"].conditions.is_empty());
}

#[test]
fn the_cowering_are_incapacitated_under_either_preset() {
    for preset in ["preset = 'house'", "preset = 'srd'"] {
        let trial = bout().rules(preset).d(COWERING).gives("d", "damage = '1 fire'").roll(&[1]);
        assert_eq!((trial["d"].has("incapacitated"), trial["a"].taken), (true, 0));
    }
}

#[test]
fn the_cowering_can_still_speak_unless_something_else_stops_them() {
    let plea = |keys: &str| {
        let fight = bout().d(keys).gives("d", "trigger = 'turn-start', on = 'self', verbal = true, temp_hp = '1'");
        fight.roll(&[1])["d"].temp_hp
    };
    assert_eq!(plea(COWERING), 1);
    for other in ["muted", "stunned", "incapacitated"] {
        assert_eq!(plea(&format!("start.conditions = ['frightened', 'cowering', '{other}']")), 0, "{other}");
    }
}

#[test]
fn their_speed_is_halved_and_cannot_increase() {
    let fight = bout().d(COWERING).d("speed = 35");
    assert_eq!(fight.roll(&[1])["d"].speed, 17);
    let hurried = fight.once("a", "inflict = [{ name = 'hurried', speed = 10, features = ['double-speed'] }]");
    assert_eq!(hurried.roll(&[1])["d"].speed, 17);
}

#[test]
fn attacks_against_them_have_advantage_at_any_range() {
    for keys in ["", "range = 60"] {
        assert_eq!(attack(keys).d(COWERING).totals(&[4, 15, 1]), [15, 1]);
    }
}

#[test]
fn a_dc_15_wisdom_save_at_the_end_of_the_turn_ends_cowering_and_not_the_fear() {
    let fight = bout().d(COWERING).d("saves.wis = 2").gives("d", "damage = '1 fire'");
    let trial = fight.roll(&[13]);
    assert_eq!((&trial["d"].conditions[..], trial["a"].taken), (&["frightened".to_owned()][..], 0));
    assert!(fight.roll(&[12])["d"].has("cowering"));
}

#[test]
fn cowering_ends_the_moment_the_fear_does() {
    let fight = bout().d(COWERING).once("a", "cure = ['frightened']").gives("d", "damage = '1 fire'");
    let trial = fight.roll(&[]);
    assert_eq!((trial["d"].conditions.len(), trial["a"].taken), (0, 1));
}

#[test]
fn cowering_lasts_while_any_fear_does() {
    let brief = "inflict = [{ condition = 'frightened', rounds = 1 }]";
    assert!(bout().once("a", brief).once("b", TERRIFY).roll(&[1, 1])["d"].has("cowering"));
}

#[test]
fn nobody_cowers_who_is_not_frightened() {
    assert!(bout().d(&having("cowering")).roll(&[])["d"].conditions.is_empty());
    assert!(bout().once("a", "inflict = ['cowering']").roll(&[])["d"].conditions.is_empty());
}
