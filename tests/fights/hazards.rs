//! Squares that strike whoever is on them.

use super::{setup::*, support::Setup};

const LAVA: &str =
    "L.hazard.damage = '10 fire', l.hazard.damage = '1 cold', s = { start = 'hero', hazard.damage = '10 fire' }";

fn crossing(rounds: u16, rows: &str, keys: &str) -> (u64, u64) {
    let trial = room(rounds, rows, LAVA)
        .at_their_best()
        .red("hero", keys)
        .does("damage = '20 slashing'")
        .blue("mark", ROOTED)
        .roll(&[]);
    (trial["hero"].taken, trial["mark"].taken)
}

#[test]
fn it_strikes_on_entering_once_a_turn_and_capitals_differ() {
    assert_eq!(crossing(1, "1LLL.2", ""), (10, 20));
    assert_eq!(crossing(1, "1lll.2", ""), (1, 20));
}

#[test]
fn it_strikes_as_a_turn_starts_there() {
    assert_eq!(crossing(3, "s2", ROOTED).0, 30);
}

#[test]
fn a_creature_steps_off_it_and_goes_round_it() {
    assert_eq!(crossing(3, "s2/..", ""), (10, 60));
    assert_eq!(crossing(1, "1LLL2/.....", ""), (0, 20));
}

#[test]
fn nobody_wades_into_what_would_fell_it_and_the_immune_do_not_mind() {
    assert_eq!(crossing(5, "1LLL.2", "hp = 10"), (0, 0));
    assert_eq!(crossing(1, "1LLL.2", "hp = 10, immune = ['fire']"), (0, 20));
}

#[test]
fn a_flier_passes_over() {
    assert_eq!(crossing(1, "1LLL.2", "fly = 30"), (0, 20));
}

#[test]
fn a_hazard_may_have_a_save_and_an_effect_that_stops_the_walk() {
    let trap = |face| {
        let legend = "T.hazard = { save = { ability = 'dex', dc = 10 }, inflict = ['restrained'] }";
        room(1, "1T...2", legend).red("hero", "").does("damage = '20 slashing'").blue("mark", ROOTED).roll(&[face])["hero"].square.x
    };
    assert_eq!((trap(9), trap(10)), (1, 4));
}

#[test]
fn a_push_through_it_strikes_too() {
    let pushed =
        |setup: Setup| setup.red("hero", ROOTED).does("push = 15").blue("mark", ROOTED).roll(&[])["mark"].taken;
    assert_eq!(pushed(room(1, "12LL.", LAVA)), 10);
}

#[test]
fn so_does_being_dragged_through_it() {
    let setup =
        room(1, "21L.........X", "L.hazard.damage = '10 fire', X = {}").set("side.red", "objective.reach = 'X'");
    let trial = setup
        .red("ogre", "immune = ['fire']")
        .does("trigger = 'fight-start', inflict = ['grappled']")
        .blue("prey", "")
        .roll(&[]);
    assert_eq!(trial["prey"].taken, 10);
}

#[test]
fn a_bad_legend_is_refused_with_its_row_and_column() {
    for (legend, why) in
        [("X.height = 7", "multiple of 5"), ("X.start = 'nobody'", "nobody"), ("x.cover = 'half'", "unknown square")]
    {
        let error = super::support::error(&room(1, "1.2/..X", legend).red("hero", "").blue("mark", "").to_string());
        assert!(error.contains("row 2, column 3") && error.contains(why), "{error}");
    }
}
