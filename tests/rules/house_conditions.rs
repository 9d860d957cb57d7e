//! Anchored, Dazed, Encumbered, Exhaustion, Muted and Shocked, and how Speed is worked out.

use bloodied::combat::{Event, Life};

use super::{bout::Bout, bout::*, support::Setup};

const RIPOSTE: &str = "cost = 'reaction', trigger = 'damaged', damage = '3 fire'";

fn tired(level: u32) -> String {
    format!("start.exhaustion = {level}")
}

#[test]
fn the_anchored_neither_teleport_nor_are_teleported() {
    let teleports = |fight: Setup| {
        let trial = fight.set("field", "grid = true, distance = 30").d("speed = 0").roll(&[]);
        trial.events.iter().any(|event| matches!(event, Event::Moved { how, .. } if format!("{how:?}") == "Teleported"))
    };
    let blink = bout().gives("d", "teleport = 30, cost = 'bonus'").gives("d", "damage = '1 fire'");
    for fight in [blink, bout().gives("a", "range = 100, teleport_target = 20")] {
        assert!(teleports(fight.clone()));
        assert!(!teleports(fight.d(&having("anchored"))));
    }
}

#[test]
fn the_dazed_take_an_action_or_a_bonus_action_and_not_both() {
    let (action, bonus) = ("damage = '10 fire'", "damage = '1 fire', cost = 'bonus'");
    let dazed = bout().a(&having("dazed"));
    assert_eq!(dazed.clone().gives("a", action).gives("a", bonus).roll(&[])["d"].taken, 10);
    assert_eq!(dazed.gives("a", bonus).gives("a", action).roll(&[])["d"].taken, 1);
}

#[test]
fn a_dazed_creatures_one_action_keeps_all_its_attacks() {
    assert_eq!(bout().a(&having("dazed")).gives("a", "damage = '1 fire', times = 3").roll(&[])["d"].taken, 3);
}

#[test]
fn the_dazed_still_take_extra_actions_before_or_after() {
    let (bonus, extra) = ("damage = '1 fire', cost = 'bonus'", "damage = '30 fire', cost = 'extra'");
    for [first, second] in [[bonus, extra], [extra, bonus]] {
        assert_eq!(bout().a(&having("dazed")).gives("a", first).gives("a", second).roll(&[])["d"].taken, 31);
    }
}

#[test]
fn the_dazed_cannot_both_stand_up_and_act() {
    let trial = attack("").a("start.conditions = ['dazed', 'prone']").roll(&[15, 15]);
    assert!(trial["a"].has("prone"));
}

#[test]
fn dazed_leaves_reactions_alone() {
    assert_eq!(blow("1 fire").d(&having("dazed")).gives("d", RIPOSTE).roll(&[])["a"].taken, 3);
}

#[test]
fn carrying_more_than_the_capacity_for_size_and_strength_is_encumbered() {
    let sizes = [("tiny", 82.5), ("small", 165.0), ("medium", 165.0), ("large", 330.0), ("huge", 660.0)];
    for (size, capacity) in sizes.into_iter().chain([("gargantuan", 1320.0)]) {
        let is_encumbered = |pounds: f64| {
            bout().d(&format!("size = '{size}', abilities.str = 11, carrying = {pounds}")).roll(&[])["d"]
                .has("encumbered")
        };
        assert_eq!((is_encumbered(capacity), is_encumbered(capacity + 0.5)), (false, true), "{size}");
    }
}

#[test]
fn the_encumbered_are_20_feet_slower() {
    assert_eq!(bout().d("carrying = 151").roll(&[])["d"].speed, 10);
}

#[test]
fn the_encumbered_have_disadvantage_on_tests_with_the_three_bodily_abilities() {
    for ability in ["str", "dex", "con"] {
        assert_eq!(save(ability).d("carrying = 151").totals(&[15, 4]), [4]);
    }
    for keys in ["", "range = 60"] {
        assert_eq!(attack(keys).a("carrying = 151").totals(&[15, 4]), [4]);
    }
    assert_eq!(initiative().d("carrying = 151").totals(&[15, 4]), [4]);
}

#[test]
fn the_encumbered_have_none_on_tests_with_the_other_three() {
    for ability in ["int", "wis", "cha"] {
        assert_eq!(save(ability).d("carrying = 151").totals(&[15]), [15]);
    }
    assert_eq!(attack("spell = true").a("carrying = 151").totals(&[15]), [15]);
    assert_eq!(check().d("carrying = 151").totals(&[15]), [15]);
}

#[test]
fn each_time_exhaustion_is_received_is_a_level_and_the_sixth_kills() {
    let fight = bout().gives("a", "inflict = ['exhaustion']");
    let (five, six) = (fight.clone().rounds(5).roll(&[]), fight.rounds(6).roll(&[]));
    assert_eq!((five["d"].exhaustion, five["d"].life, five["d"].has("exhaustion")), (5, Life::Up, true));
    assert_eq!((six["d"].exhaustion, six["d"].life), (6, Life::Dead));
}

#[test]
fn every_d20_test_loses_2_for_each_level_of_exhaustion() {
    assert_eq!(attack("").a(&tired(2)).totals(&[15]), [11]);
    assert_eq!(save("cha").d(&tired(2)).totals(&[15]), [11]);
    assert_eq!(check().d(&tired(2)).totals(&[15]), [11]);
    assert_eq!(initiative().d(&tired(2)).totals(&[15]), [11]);
}

#[test]
fn the_penalties_of_exhaustion_and_drink_add_up() {
    assert_eq!(attack("").a("start = { exhaustion = 2, intoxicated = 1 }").totals(&[15]), [9]);
}

#[test]
fn speed_loses_5_feet_for_each_level_of_exhaustion() {
    assert_eq!(bout().d(&tired(3)).roll(&[])["d"].speed, 15);
}

/// Whether `d` saves with this roll against a DC 15 action of a creature with 3 levels.
fn resists(keys: &str, rules: &str, roll: u16) -> bool {
    let action = format!("save = {{ ability = 'wis', dc = 15 }}, damage = '1 fire', {keys}");
    bout().rules(rules).a(&tired(3)).gives("a", &action).roll(&[roll])["d"].taken == 0
}

#[test]
fn a_spells_save_dc_loses_1_for_each_level_of_exhaustion() {
    assert_eq!((resists("spell = true", "", 12), resists("spell = true", "", 11)), (true, false));
}

#[test]
fn other_dcs_do_not_even_if_magical() {
    assert!(!resists("magical = true", "", 14));
}

#[test]
fn the_lower_dc_can_be_switched_off() {
    for rules in ["exhaustion_lowers_dc = false", "preset = 'srd'"] {
        assert!(!resists("spell = true", rules, 14));
    }
}

#[test]
fn a_long_rest_removes_one_level_and_the_condition_ends_at_0() {
    let rested = |level| bout().d(&tired(level)).stage("rest = 'long'").roll(&[]);
    assert_eq!((rested(3)["d"].exhaustion, rested(3)["d"].speed), (2, 20));
    assert!(!rested(1)["d"].has("exhaustion"));
}

#[test]
fn a_short_rest_or_a_long_wait_removes_none() {
    assert_eq!(bout().d(&tired(2)).stage("rest = 'short'").stage("hours = 24").roll(&[])["d"].exhaustion, 2);
}

#[test]
fn the_muted_do_nothing_verbal_but_cast_other_spells() {
    let fight = bout()
        .gives("a", "damage = '50 fire', spell = true, verbal = true")
        .gives("a", "damage = '20 fire', verbal = true")
        .gives("a", "damage = '1 fire', spell = true");
    assert_eq!(fight.roll(&[])["d"].taken, 50);
    assert_eq!(fight.a(&having("muted")).roll(&[])["d"].taken, 1);
}

#[test]
fn the_shocked_take_no_reactions() {
    assert_eq!(blow("1 fire").d(&having("shocked")).gives("d", RIPOSTE).roll(&[])["a"].taken, 0);
}

#[test]
fn the_shocked_have_disadvantage_on_strength_and_dexterity_checks_and_saves_alone() {
    let shocked = having("shocked");
    ["str", "dex"].iter().for_each(|ability| assert_eq!(save(ability).d(&shocked).totals(&[15, 4]), [4]));
    ["con", "int", "wis", "cha"].iter().for_each(|ability| assert_eq!(save(ability).d(&shocked).totals(&[15]), [15]));
    assert_eq!(initiative().d(&shocked).totals(&[15, 4]), [4]);
    assert_eq!(check().d(&shocked).totals(&[15]), [15]);
}

#[test]
fn the_shocked_have_disadvantage_on_every_attack() {
    for keys in ["", "range = 60", "spell = true"] {
        assert_eq!(attack(keys).a(&having("shocked")).totals(&[15, 4]), [4]);
    }
}

#[test]
fn speed_takes_flat_reductions_first_and_then_each_halving() {
    let keys = "speed = 70, carrying = 151, start = { exhaustion = 1, intoxicated = 5 }";
    assert_eq!(bout().d(keys).roll(&[])["d"].speed, 22);
    assert_eq!(bout().d(keys).d("start.conditions = ['frightened', 'cowering']").roll(&[1])["d"].speed, 11);
}

#[test]
fn speed_is_never_below_0() {
    assert_eq!(bout().d("carrying = 151").d(&tired(5)).roll(&[])["d"].speed, 0);
}
