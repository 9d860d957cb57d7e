//! Intoxicated.

use bloodied::combat::Life;

use super::{bout::Bout, bout::*, support::Setup};

fn drunk(level: u32) -> String {
    format!("start.intoxicated = {level}")
}

/// `d`'s level after these stages.
fn level(keys: &str, stages: &[&str]) -> u16 {
    stages.iter().fold(bout().d(keys), |day, stage| day.stage(stage)).roll(&[])["d"].intoxicated
}

#[test]
fn each_time_it_is_received_is_a_level() {
    let trial = bout().gives("a", "inflict = ['intoxicated'], times = 3").roll(&[]);
    assert_eq!((trial["d"].intoxicated, trial["d"].has("intoxicated")), (3, true));
}

#[test]
fn a_level_takes_2_drinks_and_half_the_constitution_modifier_rounded_up_and_at_least_1() {
    for (score, drinks) in [(1, 1), (4, 1), (6, 1), (8, 2), (10, 2), (12, 3), (14, 3), (16, 4), (20, 5)] {
        let after = |count: u32| level(&format!("abilities.con = {score}"), &[&format!("drink.blue = {count}")]);
        assert_eq!((after(drinks - 1), after(drinks), after(3 * drinks)), (0, 1, 3), "Constitution {score}");
    }
}

#[test]
fn drinks_that_gave_a_level_are_spent_and_the_rest_count_toward_the_next() {
    assert_eq!(level("", &["drink.blue = 2", "drink.blue = 1"]), 1);
    assert_eq!(level("", &["drink.blue = 3", "drink.blue = 1"]), 2);
    assert_eq!(level("start.drinks = 1", &["drink.blue = 1"]), 1);
}

#[test]
fn unspent_drinks_lapse_after_an_hour() {
    for pause in ["hours = 1", "rest = 'short'"] {
        assert_eq!(level("", &["drink.blue = 1", pause, "drink.blue = 1"]), 0);
    }
}

#[test]
fn only_the_side_that_is_served_drinks() {
    assert_eq!(level("", &["drink.red = 8"]), 0);
}

#[test]
fn each_dry_hour_takes_a_level() {
    assert_eq!(level(&drunk(10), &["hours = 3"]), 7);
    assert_eq!(level(&drunk(10), &["rest = 'short'"]), 9);
    assert_eq!(level(&drunk(10), &["rest = 'long'"]), 2);
    assert!(!bout().d(&drunk(2)).stage("hours = 5").roll(&[])["d"].has("intoxicated"));
}

#[test]
fn tests_with_five_of_the_abilities_lose_2_for_each_level() {
    for ability in ["str", "dex", "con", "int", "wis"] {
        assert_eq!(save(ability).d(&drunk(3)).totals(&[10]), [4], "{ability}");
        assert_eq!(attack(&format!("ability = '{ability}'")).a(&drunk(3)).totals(&[10]), [4], "{ability}");
    }
    assert_eq!(check().d(&drunk(3)).totals(&[19]), [13]);
    assert_eq!(initiative().d(&drunk(3)).totals(&[10]), [4]);
}

#[test]
fn charisma_joins_them_at_4_levels() {
    assert_eq!(save("cha").d(&drunk(3)).totals(&[10]), [10]);
    assert_eq!(save("cha").d(&drunk(4)).totals(&[10]), [2]);
}

#[test]
fn a_spell_attack_uses_the_best_mental_ability() {
    let caster = |ability: &str| attack("spell = true").a(&drunk(3)).a(&format!("abilities.{ability} = 16"));
    assert_eq!((caster("cha").totals(&[10]), caster("int").totals(&[10])), (vec![10], vec![4]));
}

#[test]
fn saves_to_avoid_fear_gain_2_for_each_level_and_the_penalty_applies_too() {
    let against_fear = |ability: &str| {
        let action = format!("inflict = ['frightened'], save = {{ ability = '{ability}', dc = 15 }}");
        bout().d(&drunk(3)).once("a", &action).totals(&[10])
    };
    assert_eq!((against_fear("wis"), against_fear("cha")), (vec![10], vec![16]));
}

#[test]
fn so_do_saves_to_end_fear() {
    let fear =
        "inflict = [{ condition = 'frightened', repeat_save = ['turn-end'], save = { ability = 'cha', dc = 15 } }]";
    assert!(!bout().d(&drunk(3)).once("a", fear).roll(&[9])["d"].has("frightened"));
}

#[test]
fn the_bonus_does_not_help_cowerings_save() {
    assert_eq!(bout().d(&drunk(3)).d("start.conditions = ['frightened', 'cowering']").totals(&[10]), [4]);
}

#[test]
fn five_levels_halve_speed() {
    assert_eq!((bout().d(&drunk(4)).roll(&[])["d"].speed, bout().d(&drunk(5)).roll(&[])["d"].speed), (30, 15));
}

/// Its +12 makes up for six levels, so the die is the total.
fn reeling() -> Setup {
    bout()
        .d(&drunk(6))
        .d("saves.con = 12")
        .gives("d", "damage = '10 fire'")
        .gives("d", "damage = '1 fire', cost = 'bonus'")
}

#[test]
fn failing_a_dc_10_constitution_save_at_6_levels_is_a_blackout() {
    let trial = reeling().roll(&[9]);
    assert_eq!((trial["d"].has("unconscious"), trial["d"].intoxicated, trial["a"].taken), (true, 6, 0));
    assert_eq!((trial["d"].hp, trial["d"].life, trial["d"].exhaustion), (100, Life::Up, 0));
}

#[test]
fn passing_it_costs_the_action_and_a_level() {
    let trial = reeling().roll(&[10]);
    assert_eq!((trial["d"].has("unconscious"), trial["d"].intoxicated, trial["a"].taken), (false, 5, 1));
}

#[test]
fn the_save_comes_each_turn_until_the_level_is_below_6() {
    assert_eq!(reeling().d(&drunk(7)).rounds(3).totals(&[15, 15]), [13, 15]);
}

#[test]
fn a_blackout_brings_no_more_saves_and_damage_does_not_end_it() {
    assert!(reeling().gives("a", "damage = '1 fire'").rounds(4).roll(&[9])["d"].has("unconscious"));
}

#[test]
fn a_blackout_ends_when_the_level_falls_below_6() {
    let night = |hours: u32| {
        let day = bout().d_alone().d(&drunk(7)).stage("fight = ['red', 'blue']").stage(&format!("hours = {hours}"));
        day.roll(&[1])["d"].has("unconscious")
    };
    assert_eq!((night(1), night(2)), (true, false));
}

#[test]
fn one_who_passes_but_cannot_act_loses_no_level() {
    assert_eq!(reeling().d(&having("stunned")).roll(&[20])["d"].intoxicated, 6);
}

#[test]
fn vomiting_is_a_dazed_creatures_one_thing() {
    assert_eq!(reeling().d(&having("dazed")).roll(&[10])["a"].taken, 0);
}
