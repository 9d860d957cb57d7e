//! A day of fights, drinks, hours and rests.

use bloodied::combat::Life;

use super::{
    bout::Bout,
    bout::*,
    support::{Setup, mean, plan, run},
};

/// `a` fights `d` and then `e`. Each does its action first, and then `a` kills it.
fn day(between: &[&str]) -> Setup {
    let day = bout().d_alone().set("side.green", "members.e = 1, tactics = 'listed', target = 'first'");
    let day = day.rules("npc_death = 'instant'").a(LAST).a("kind = 'pc'").gives("a", "damage = '1000 fire'");
    let day = between.iter().fold(day.stage("fight = ['red', 'blue']"), |day, stage| day.stage(stage));
    day.stage("fight = ['red', 'green']")
}

#[test]
fn hit_points_exhaustion_and_intoxicated_carry_on_and_other_conditions_lapse() {
    let curse = "damage = '10 fire', inflict = ['exhaustion', 'intoxicated', 'poisoned', 'frightened']";
    let trial = day(&[]).once("d", curse).roll(&[]);
    assert_eq!((trial["a"].hp, trial["a"].exhaustion, trial["a"].intoxicated), (90, 1, 1));
    assert_eq!(trial["a"].conditions, ["exhaustion", "intoxicated"]);
}

#[test]
fn temporary_hit_points_and_dormant_stacks_carry_on() {
    let trial = day(&[]).a("start.temp_hp = 9").once("d", "damage = '4 bleed'").roll(&[]);
    assert_eq!((trial["a"].temp_hp, trial["a"].bleed_stacks), (5, 4));
}

#[test]
fn starting_conditions_last_the_day() {
    assert!(day(&["rest = 'long'"]).a(&having("muted")).roll(&[])["a"].has("muted"));
}

#[test]
fn daily_uses_come_back_only_with_a_long_rest() {
    for (between, dealt) in [("hours = 9", 1), ("rest = 'short'", 1), ("rest = 'long'", 2)] {
        assert_eq!(day(&[between]).once("b", "damage = '1 fire'").roll(&[])["b"].dealt, dealt, "{between}");
    }
}

#[test]
fn the_dead_stay_dead() {
    let trial = day(&["rest = 'long'"]).set("side.blue", "target = 'weakest'").set("creature.b", "hp = 1");
    assert_eq!(trial.once("d", "damage = '5 fire'").roll(&[])["b"].life, Life::Dead);
}

#[test]
fn a_long_rest_restores_hit_points_and_the_maximum_and_takes_temporary_ones() {
    let trial =
        day(&["rest = 'long'"]).a("start = { hp = 5, temp_hp = 7 }").once("d", "change_max_hp = '-50'").roll(&[]);
    assert_eq!((trial["a"].hp, trial["a"].max_hp, trial["a"].temp_hp), (100, 100, 0));
}

#[test]
fn a_short_rest_keeps_temporary_hit_points_and_heals_only_by_hit_dice() {
    let rest = bout().d("start = { hp = 5, temp_hp = 7 }").stage("rest = 'short'");
    let trial = rest.roll(&[]);
    assert_eq!((trial["d"].hp, trial["d"].temp_hp), (5, 7));
    assert_eq!(rest.d("hit_dice = '2d8+4', abilities.con = 14").roll(&[3, 8])["d"].hp, 5 + 5 + 10);
}

#[test]
fn a_healers_kit_is_not_refilled_by_a_rest() {
    let day = day(&["rest = 'long'"]).set("creature.b", "healers_kit = 2").set("side.red", "first_aid = 'always'");
    assert_eq!(day.a(&bleeding(3)).roll(&[])["b"].left("healer's kit"), 1);
}

#[test]
fn the_stable_wake_with_1_hit_point_after_1d4_hours() {
    let wait = |hours: u32| {
        bout().d(DYING).stage("hours = 1").stage(&format!("hours = {hours}")).roll(&[10, 10, 10, 3])["d"].hp
    };
    assert_eq!((wait(1), wait(2)), (0, 1));
}

#[test]
fn a_rest_does_nothing_for_one_who_begins_it_at_0() {
    let trial = bout().d("start = { hp = 0, exhaustion = 1 }").stage("rest = 'long'").roll(&[15, 15, 15, 4]);
    assert_eq!((trial["d"].hp, trial["d"].exhaustion), (1, 1));
}

#[test]
fn the_day_ends_at_the_first_fight_that_its_first_side_does_not_win() {
    let results = run(&day(&["rest = 'long'"]).d("immune = ['fire']").a("start.hp = 5").to_string(), 3);
    let paths = ["stages.0.reached", "stages.1.reached", "stages.2.reached", "sides.red.win", "draw"];
    assert_eq!(paths.map(|path| mean(&results, path)), [1.0, 0.0, 0.0, 0.0, 1.0]);
    assert_eq!(mean(&results, "sides.red.members.a.hp"), 5.0);
}

#[test]
fn rounds_damage_and_drops_add_up_over_the_day_and_each_stage_has_its_own() {
    let day = day(&[]).once("d", "damage = '100 fire'").once("e", "damage = '7 fire'").rounds(9);
    let day = day.set("creature.b", "fixed_initiative = 3").gives("b", "on = 'ally', heal = '7'");
    let results = run(&day.to_string(), 3);
    let figures = |stage: &str| {
        ["rounds", "sides.red.members.a.damage_taken", "sides.red.members.a.downed"]
            .map(|path| mean(&results, &format!("{stage}{path}")))
    };
    assert_eq!(
        [figures("stages.0."), figures("stages.1."), figures("")],
        [[1.0, 100.0, 1.0], [1.0, 7.0, 1.0], [2.0, 107.0, 2.0]]
    );
}

#[test]
fn a_stage_is_measured_among_the_trials_that_got_there() {
    // The first fight is won only if `a` makes an even save, and the second always.
    let day = day(&[]).once("d", "save = { ability = 'wis', dc = 11 }, inflict = ['stunned']");
    let results = run(&day.to_string(), 2_500);
    assert!((mean(&results, "stages.1.reached") - 0.5).abs() < 4.5 * 0.01);
    assert_eq!(mean(&results, "stages.1.sides.red.win"), 1.0);
    assert_eq!(mean(&results, "sides.red.win"), mean(&results, "stages.1.reached"));
}

#[test]
fn between_fights_an_action_finds_no_enemy() {
    let rest = bout().set("side.red", "target = 'random'").gives("a", "trigger = 'short-rest', damage = '5 fire'");
    let results = run(&rest.stage("rest = 'short'").stage("fight = ['red', 'blue']").to_string(), 200);
    assert_eq!(mean(&results, "sides.red.members.a.damage_dealt"), 0.0);
}

#[test]
fn a_day_that_ends_before_its_first_sides_last_fight_is_not_won() {
    let turned = day(&["fight = ['grey', 'red']"]).set("side.grey", "members.d = 1").to_string();
    let results = run(&turned, 3);
    let paths = ["stages.1.sides.red.win", "stages.2.reached", "sides.red.win"];
    assert_eq!(paths.map(|path| mean(&results, path)), [1.0, 0.0, 0.0]);
    let warns = |text: &str| plan(text).encounter.warnings.iter().any(|each| each.contains("the day ends here"));
    assert!(warns(&turned) && !warns(&day(&[]).to_string()));
}
