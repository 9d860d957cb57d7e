//! Surviving, protecting, destroying and reaching.

use super::{
    setup::*,
    support::{Setup, Trial},
};

fn ending(trial: &Trial) -> (Option<&str>, u16) {
    (trial.winner.as_deref(), trial.rounds)
}

fn red_must(setup: Setup, objective: &str) -> Setup {
    setup.set("side.red.objective", objective)
}

#[test]
fn a_side_survives_only_by_standing_at_the_end_of_the_round() {
    let siege = |hp| red_must(gridless(9), "survive = 3").red("hero", hp).blue("mark", "").does(POKE).roll(&[]);
    assert_eq!((ending(&siege("hp = 4")), ending(&siege("hp = 3"))), ((Some("red"), 3), (Some("blue"), 3)));
}

#[test]
fn a_stand_off_waits_for_the_clock() {
    assert_eq!(
        ending(&red_must(gridless(9), "survive = 5").red("hero", "").blue("mark", "").roll(&[])),
        (Some("red"), 5)
    );
}

#[test]
fn beating_every_enemy_still_wins() {
    let trial = red_must(gridless(9), "survive = 5").red("hero", "").does(POKE).blue("mark", "hp = 2").roll(&[]);
    assert_eq!(ending(&trial), (Some("red"), 2));
}

#[test]
fn a_mark_must_fall_by_the_deadline_and_every_copy_of_it() {
    let raid = |round: u16| {
        let setup = red_must(gridless(9).orders("red", ""), &format!("destroy = 'altar', by_round = {round}"))
            .red("hero", "")
            .does(POKE);
        setup.blue("guard", "").blue("altar", "hp = 2, kind = 'object'").copies(2).roll(&[])
    };
    assert_eq!((ending(&raid(4)), ending(&raid(3))), ((Some("red"), 4), (Some("blue"), 3)));
}

#[test]
fn a_side_is_beaten_the_moment_its_ward_drops() {
    let setup = red_must(gridless(9), "protect = 'ward'").set("side.blue", "focus = ['ward']");
    let trial = setup.blue("assassin", "").does_with(POKE, "times = 3").red("hero", "").red("ward", "hp = 2").roll(&[]);
    assert_eq!((ending(&trial), trial["hero"].taken), ((Some("blue"), 1), 0));
}

#[test]
fn a_focus_is_pursued_past_nearer_enemies() {
    let setup = room(2, "1............w/..2...........", "w.start = 'ward'")
        .orders("red", "focus = ['ward']")
        .red("assassin", "")
        .does(POKE);
    let trial = setup.blue("guard", ROOTED).blue("ward", ROOTED).roll(&[]);
    assert_eq!((trial["ward"].taken, trial["guard"].taken), (1, 0));
}

#[test]
fn a_runner_wins_by_ending_a_turn_on_the_square() {
    for tactics in ["best", "listed"] {
        let setup = room(9, "1.................X/2..................", "X = {}")
            .orders("red", &format!("tactics = '{tactics}'"));
        let trial = red_must(setup, "reach = 'X'").red("runner", "").blue("mark", ROOTED).roll(&[]);
        assert_eq!(ending(&trial), (Some("red"), 2), "{tactics}");
    }
}

#[test]
fn only_the_one_who_is_named_can_do_that() {
    let setup = red_must(room(3, "1X.e2", "X = {}, e.start = 'envoy'"), "reach = 'X', who = 'envoy', by_round = 2");
    assert_eq!(ending(&setup.red("hero", "").red("envoy", ROOTED).blue("mark", ROOTED).roll(&[])), (Some("blue"), 2));
}

#[test]
fn a_stage_has_objectives_of_its_own() {
    let setup = red_must(gridless(9), "survive = 5")
        .red("hero", "")
        .blue("mark", "")
        .stage("fight = ['red', 'blue'], objective.red.survive = 2");
    assert_eq!(ending(&setup.roll(&[])), (Some("red"), 2));
}
