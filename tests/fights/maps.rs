//! Reading maps, and where everyone starts.

use bloodied::combat::Event;

use super::{
    setup::*,
    support::{error, seeded},
};

fn fault(rows: &str) -> String {
    error(&map(1, rows).red("hero", "").blue("mark", "").to_string())
}

#[test]
fn a_broken_map_is_refused_with_its_row_and_column() {
    for (rows, place) in [
        ("1../.x./..2", "row 2, column 2: unknown square"),
        ("1../../..2", "row 2, column 3: the row has 2 squares"),
        ("1../...../..2", "row 2, column 4: the row has 5 squares"),
        ("1../.../3.2", "row 3, column 1: there is no side 3"),
    ] {
        assert!(fault(rows).contains(place), "{}", fault(rows));
    }
    assert!(fault("1..").contains("no start square `2`"));
    let cramped = map(1, "...#./.1.#2").red("hero", "").blue("ogre", "size = 'large'");
    assert!(error(&cramped.to_string()).contains("row 2, column 5: there is no room"));
}

#[test]
fn spaces_in_a_map_only_line_it_up() {
    let trial = map(1, "/  1 . . 2  /  . . . ./").red("hero", "").blue("mark", "").roll(&[]);
    assert_eq!(feet_between(&trial["hero"], &trial["mark"]), 15);
}

#[test]
fn on_open_ground_the_front_ranks_are_the_distance_apart_with_archers_behind() {
    let heroes = open(1, 45).red("archer", ROOTED).does(DART).red("knight", ROOTED).does(POKE);
    let trial = heroes.blue("mark", "").roll(&[]);
    assert_eq!(["knight", "archer"].map(|name| feet_between(&trial[name], &trial["mark"])), [45, 50]);
}

#[test]
fn a_side_with_too_few_start_squares_gathers_round_them() {
    let trial = map(1, ".....#./..1..#2/.....#.").red("hero", "").copies(5).blue("mark", "").roll(&[]);
    assert!(trial.combatants[1..5].iter().all(|hero| feet_between(hero, &trial["hero #1"]) == 5));
}

#[test]
fn enemies_who_cannot_reach_each_other_draw_within_a_few_rounds() {
    let walled = |keys: &str| map(100, "1...#...2/....#....").orders("red", keys).orders("blue", keys);
    for (ground, keys) in [
        (walled(""), ""),
        (walled("tactics = 'listed'"), ""),
        (walled("tactics = 'random'"), ""),
        (walled("skill = 0.5"), ""),
        (open(100, 30), ROOTED),
    ] {
        let fight = ground.red("hero", keys).does(SWORD).blue("foe", keys).does(SWORD);
        let trial = seeded(&fight.to_string(), 0);
        let played = trial.events.iter().filter(|event| matches!(event, Event::Round { .. })).count();
        assert!(trial.winner.is_none() && played <= 5, "{played} rounds of\n{fight}");
    }
}

#[test]
fn a_stand_off_waits_for_an_action_that_is_due_later() {
    for guard in ["round = 7", "not round < 7"] {
        let hero = gridless(20).red("hero", "").does_with(POKE, &format!("uses = 1, when = '{guard}'"));
        assert_eq!(hero.blue("mark", "").roll(&[])["mark"].taken, 1, "{guard}");
    }
}

#[test]
fn heroes_and_monsters_walled_apart_draw_quickly_too() {
    let scenario = "max_rounds = 100
        field.map = \"11....#....22\\n11....#....22\\n......#......\\n......#......\"
        side.party.members = { barbarian-5 = 1, cleric-5 = 1, rogue-5 = 1, wizard-5 = 1 }
        side.foes.members = { troll = 1, mage = 1, goblin-warrior = 2 }";
    let trial = seeded(scenario, 0);
    assert!(trial.winner.is_none() && trial.count("Round ") <= 30, "{} rounds", trial.count("Round "));
}

#[test]
fn a_large_creature_starts_on_its_block_of_start_squares() {
    let large = "speed = 0, size = 'large'";
    let corner = |trial: &super::support::Trial, name: &str| (trial[name].square.x, trial[name].square.y);
    let trial = map(1, "1...22./....22./.......").red("a", ROOTED).blue("big", large).roll(&[]);
    assert_eq!(corner(&trial, "big"), (4, 0));
    let fight = map(1, "....22./....222/1...22./....22.").red("a", ROOTED).blue("small", ROOTED).blue("big", large);
    let trial = fight.blue("huge", large).roll(&[]);
    let mut corners = ["big", "huge", "small"].map(|name| corner(&trial, name));
    corners.sort_unstable();
    assert_eq!(corners, [(4, 0), (4, 2), (6, 1)]);
}
