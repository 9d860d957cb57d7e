//! Speed, terrain, standing up, pushes and teleports.

use super::{setup::*, support::Setup};

/// The pokes that a runner with these keys lands on a rooted mark.
fn pokes(ground: Setup, keys: &str) -> u64 {
    ground.red("runner", keys).does(POKE).blue("mark", ROOTED).roll(&[])["mark"].taken
}

#[test]
fn a_creature_moves_its_speed_and_then_acts() {
    assert_eq!(pokes(open(1, 35), ""), 1);
    assert_eq!(pokes(open(1, 40), ""), 0);
}

#[test]
fn a_dash_doubles_the_move_and_takes_the_action() {
    let trial = open(1, 120).red("runner", "").does(POKE).blue("mark", ROOTED).roll(&[]);
    assert_eq!(feet_between(&trial["runner"], &trial["mark"]), 60);
    assert_eq!((pokes(open(2, 95), ""), pokes(open(2, 100), "")), (1, 0));
}

#[test]
fn every_tactic_closes_in() {
    for tactics in ["best", "listed", "random"] {
        assert_eq!(pokes(open(6, 120).orders("red", &format!("tactics = '{tactics}'")), ""), 4, "{tactics}");
    }
}

#[test]
fn exhaustion_encumbrance_and_drink_slow_the_walk() {
    for (keys, speed) in [("start.exhaustion = 2", 20), ("carrying = 151", 10), ("start.intoxicated = 5", 15)] {
        assert_eq!((pokes(open(1, speed + 5), keys), pokes(open(1, speed + 10), keys)), (1, 0), "{keys}");
    }
}

#[test]
fn a_diagonal_step_is_five_feet() {
    assert_eq!(pokes(map(1, "1.../..../..../...2"), "speed = 10"), 1);
}

#[test]
fn difficult_terrain_costs_double_except_to_a_flier() {
    assert_eq!(pokes(map(1, "1~~~2"), ""), 1);
    assert_eq!(pokes(map(1, "1~~~.2"), ""), 0);
    assert_eq!(pokes(map(1, "1~~~~~~2"), "fly = 30"), 1);
}

#[test]
fn a_wall_is_walked_around_without_cutting_its_corner() {
    // Down, across, across: from there the mark is diagonally adjacent at the latest.
    assert_eq!(pokes(map(1, "1#.2/...."), "speed = 15"), 1);
    assert_eq!(pokes(map(1, "1#.2/...."), "speed = 10"), 0);
}

#[test]
fn a_creature_squeezes_through_a_passage_one_size_too_small_as_difficult_terrain() {
    // One step to the mouth, three that count double, and the mark is then in reach.
    let passage = |keys| pokes(map(1, "11.###./11....2"), keys);
    assert_eq!((passage("size = 'large', speed = 35"), passage("size = 'large', speed = 30")), (1, 0));
    assert_eq!(pokes(map(5, "111####./111####./111....2"), "size = 'huge'"), 0);
}

/// Whether a runner that can only harm the mark gets past a guard in a corridor.
fn gets_past(speed: u16, guard: &str) -> bool {
    let runner = map(1, "1.2..2").red("runner", &format!("speed = {speed}")).does_with(POKE, "when = 'target undead'");
    runner.blue("guard", guard).blue("mark", "speed = 0, type = 'undead'").roll(&[])["mark"].taken == 1
}

#[test]
fn an_enemy_blocks_a_corridor_unless_it_is_incapacitated_or_tiny() {
    assert!(!gets_past(60, ROOTED));
    assert!(gets_past(25, &starts("stunned")) && !gets_past(20, &starts("stunned")));
    assert!(gets_past(20, "size = 'tiny'"));
}

#[test]
fn an_ally_can_be_walked_through_but_not_stood_on() {
    let behind = |rows| map(1, rows).red("friend", ROOTED).red("runner", "speed = 10").does(POKE).blue("mark", ROOTED);
    assert_eq!(behind("11.2").roll(&[])["mark"].taken, 1);
    assert_eq!(behind("112").roll(&[])["mark"].taken, 0);
}

#[test]
fn standing_up_takes_half_the_speed() {
    assert_eq!((pokes(open(1, 20), &starts("prone")), pokes(open(1, 25), &starts("prone"))), (1, 0));
}

#[test]
fn without_speed_a_creature_stays_prone() {
    let trial =
        open(1, 5).red("runner", "speed = 0, start.conditions = ['prone']").does(POKE).blue("mark", "").roll(&[]);
    assert!(trial["runner"].has("prone"));
}

#[test]
fn the_grappled_and_the_restrained_go_nowhere() {
    assert_eq!((pokes(open(3, 10), &starts("grappled")), pokes(open(3, 10), &starts("restrained"))), (0, 0));
}

#[test]
fn a_dazed_creature_moves_or_acts_and_never_dashes() {
    assert_eq!(pokes(open(3, 30), &starts("dazed")), 2);
    assert_eq!(pokes(open(4, 65), &starts("dazed")), 2);
    assert_eq!(pokes(open(3, 5), &starts("dazed")), 3);
}

#[test]
fn a_dazed_creature_that_moves_keeps_its_extra_action_but_not_its_bonus_action() {
    let dazed = |cost: &str| open(1, 30).red("runner", &starts("dazed")).does_with(POKE, cost).blue("mark", ROOTED);
    assert_eq!(dazed("cost = 'extra'").roll(&[])["mark"].taken, 1);
    assert_eq!(dazed("cost = 'bonus'").roll(&[])["mark"].taken, 0);
}

#[test]
fn a_bonus_move_carries_a_creature_farther() {
    for (stride, distance) in [("'full'", 65), ("'half'", 50), ("10", 45)] {
        let pokes = |distance| {
            let runner = open(1, distance).red("runner", "").does(&format!("cost = 'bonus', move = {stride}"));
            runner.does(POKE).blue("mark", ROOTED).roll(&[])["mark"].taken
        };
        assert_eq!((pokes(distance), pokes(distance + 5)), (1, 0), "{stride}");
    }
}

#[test]
fn a_creature_moves_between_its_attacks() {
    let sweeper = map(1, "2.1..2").red("hero", "").does_with(POKE, "times = 2");
    assert_eq!(sweeper.blue("rat", "hp = 1").copies(2).roll(&[]).winner.as_deref(), Some("red"));
}

#[test]
fn the_frightened_never_come_closer_but_may_go_for_someone_else() {
    let scare = "range = 120, inflict = ['frightened']";
    let trial = map(3, "2..1.....2").blue("minion", ROOTED).blue("horror", ROOTED).does(scare);
    let trial = trial.red("hero", "").does(POKE).roll(&[]);
    assert_eq!((trial["horror"].taken, trial["minion"].taken), (0, 3));
}

#[test]
fn the_frightened_do_not_teleport_closer() {
    let horror = open(3, 30).blue("horror", ROOTED).does("range = 120, inflict = ['frightened']");
    assert_eq!(horror.red("hero", "").does("cost = 'bonus', teleport = 30").does(POKE).roll(&[])["horror"].taken, 0);
}

#[test]
fn a_push_goes_straight_away_until_something_is_in_the_way() {
    let pushed = |rows| map(1, rows).red("ram", ROOTED).does("push = 15").blue("mark", ROOTED).listed().roll(&[]);
    assert_eq!((pushed("12.....")["mark"].square.x, pushed("12.#...")["mark"].square.x), (4, 2));
}

#[test]
fn a_pull_stops_beside_the_puller() {
    let pulled = |feet| {
        let hook = map(1, "1....2").red("hook", ROOTED).does(&format!("range = 30, pull = {feet}"));
        hook.blue("mark", ROOTED).listed().roll(&[])["mark"].square.x
    };
    assert_eq!((pulled(10), pulled(60)), (3, 1));
}

#[test]
fn a_teleport_covers_its_distance_and_no_more() {
    let blinks = |distance| {
        let runner = open(1, distance).red("runner", ROOTED).does("cost = 'bonus', teleport = 30").does(POKE);
        runner.blue("mark", ROOTED).roll(&[])["mark"].taken
    };
    assert_eq!((blinks(35), blinks(40)), (1, 0));
}

#[test]
fn a_teleport_ends_where_its_user_can_see_unless_it_says_otherwise() {
    let column = |rows, keys: &str| {
        let field = map(1, rows).set("field", "legend.f.obscured = 'heavily'");
        let runner = field.red("runner", ROOTED).does(&format!("cost = 'bonus', teleport = 30{keys}")).does(POKE);
        runner.blue("mark", ROOTED).roll(&[])["runner"].square.x
    };
    assert_eq!(["", ", teleports_unseen = true"].map(|keys| column("1..fff2", keys)), [2, 5]);
    assert_eq!(["", ", teleports_unseen = true"].map(|keys| column("1#....2", keys)), [0, 5]);
}

#[test]
fn in_the_dark_a_teleport_goes_as_far_as_its_user_sees() {
    let feet = |runner: &str, mark: &str| {
        let dark = open(1, 120).set("field", "light = 'dark'").red("runner", ROOTED).creature("runner", runner);
        let trial = dark.does("teleport = 120").does(POKE).blue("mark", ROOTED).creature("mark", mark).roll(&[]);
        120 - 5 * (trial["mark"].square.x - trial["runner"].square.x).abs()
    };
    assert_eq!([feet("", ""), feet("darkvision = 60", ""), feet("", "light = 20")], [0, 60, 115]);
}

#[test]
fn a_creature_with_no_other_way_spends_its_one_teleport() {
    for cost in ["action", "bonus"] {
        let runner = open(3, 60).red("runner", ROOTED).does(&format!("cost = '{cost}', teleport = 30, uses = 2"));
        let trial = runner.does(POKE).blue("mark", ROOTED).roll(&[]);
        assert_eq!(trial["mark"].taken, if cost == "bonus" { 2 } else { 1 }, "{cost}");
    }
}

#[test]
fn an_attack_may_teleport_its_user_first() {
    let strikes = |keys: &str| {
        open(1, 30).red("runner", keys).does_with(POKE, "teleport = 30").blue("mark", ROOTED).roll(&[])["mark"].taken
    };
    assert_eq!((strikes(ROOTED), strikes("speed = 0, start.conditions = ['anchored']")), (1, 0));
}

#[test]
fn an_anchored_creature_still_walks() {
    assert_eq!(pokes(open(1, 30), &starts("anchored")), 1);
}

#[test]
fn anchored_stops_a_teleport_by_someone_else() {
    let sent = |keys: &str| {
        let mage = map(1, "12........").red("mage", ROOTED).does("teleport_target = 30");
        mage.blue("mark", keys).listed().roll(&[])["mark"].square.x
    };
    assert_eq!((sent(""), sent(&starts("anchored"))), (7, 1));
}

#[test]
fn a_fleeing_creature_dashes_away_from_the_source() {
    let priest = map(1, "12..............").red("priest", "").does("inflict = [{ features = ['fleeing'] }]");
    let trial = priest.blue("ghoul", "").does(POKE).listed().roll(&[]);
    assert_eq!((trial["ghoul"].square.x, trial["priest"].taken), (13, 0));
}

#[test]
fn an_archer_behind_a_friend_steps_out_to_get_into_range() {
    let file = map(1, "........./11......2/.........").red("friend", ROOTED).red("archer", "");
    assert_eq!(file.does("range = 35, damage = '1 fire'").blue("mark", ROOTED).roll(&[])["mark"].taken, 1);
}

#[test]
fn a_dash_across_a_wide_swamp_goes_as_far_as_it_can() {
    let swamp = format!("{}/", "~".repeat(30)).repeat(7);
    let rows = format!("{swamp}1{}2/{swamp}", "~".repeat(28));
    let trial = map(1, &rows).red("runner", "").does(POKE).blue("mark", ROOTED).roll(&[]);
    assert_eq!(trial["runner"].square.x, 6);
}

#[test]
fn a_teleport_among_walls_follows_the_way_round_them() {
    // The jump reaches the bend, and seven steps from there the mark.
    let runner = map(1, "1....../######./2......").red("runner", "speed = 35").does("cost = 'bonus', teleport = 30");
    assert_eq!(runner.does(POKE).blue("mark", ROOTED).roll(&[])["mark"].taken, 1);
}

#[test]
fn a_creature_too_large_for_a_door_teleports_past_it() {
    let runner = map(1, "..#.../1....2/..#...").red("runner", "size = 'large'").does("cost = 'bonus', teleport = 30");
    assert_eq!(runner.does(POKE).blue("mark", ROOTED).roll(&[])["mark"].taken, 1);
}
