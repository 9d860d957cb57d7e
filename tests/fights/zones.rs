//! Lasting areas: when they strike, and what they make of the ground.

use super::{setup::*, support::Setup};

/// A rooted mage puts a zone on a post in the middle of a corridor, which a runner must pass to get at it.
fn corridor(rounds: u16, keys: &str) -> Setup {
    let setup = room(rounds, "1....p....2/...........", "p.start = 'post'").red("mage", ROOTED);
    let setup = setup.does_with("name = 'Zone', uses = 1, range = 25, area.cube = 10", keys);
    setup.blue("post", "speed = 0, size = 'tiny', hp = 1000").blue("runner", "speed = 45").does(POKE)
}

#[test]
fn it_strikes_whoever_enters_once_a_turn() {
    let taken = |keys| corridor(1, keys).roll(&[])["runner"].taken;
    assert_eq!(taken("damage = '5 fire', zone.rounds = 5"), 5);
    assert_eq!(taken("damage = '5 fire', zone = { rounds = 5, on_entry = false }"), 0);
}

#[test]
fn a_ring_of_fire_burns_whoever_walks_out_but_not_one_who_teleports() {
    let taken = |way_out: &str| {
        let mage = Setup::gridless(1).apart(60).red("mage", "speed = 0, spellcasting = { ability = 'int', dc = 15 }");
        let runner = mage.does("cast = 'wall-of-fire'").blue("runner", "saves.dex = -99").does(way_out);
        runner.does("damage = '1 force'").twos()["runner"].taken
    };
    let blink = "cost = 'bonus', teleport = 60, teleports_unseen = true";
    assert_eq!(["cost = 'bonus', move = 'full'", blink].map(taken), [2 * 5 * 2, 5 * 2]);
}

#[test]
fn one_may_strike_for_each_step_and_at_no_other_time() {
    let trial = corridor(1, "damage = '5 piercing', zone = { rounds = 5, each_step = true }").roll(&[]);
    assert_eq!((trial["runner"].taken, trial["post"].taken), (10, 0));
}

#[test]
fn it_can_be_difficult_terrain_or_a_wall_until_it_ends() {
    let pokes = |rounds, keys| corridor(rounds, keys).roll(&[])["mage"].taken;
    assert_eq!((pokes(1, "zone.rounds = 5"), pokes(1, "zone = { rounds = 5, difficult = true }")), (1, 0));
    assert_eq!(
        (pokes(3, "zone = { rounds = 5, wall = true }"), pokes(3, "zone = { rounds = 2, wall = true }")),
        (0, 1)
    );
}

#[test]
fn what_it_does_inside_ends_on_leaving() {
    let trial = corridor(1, "zone = { rounds = 5, inside.includes = ['muted'] }").roll(&[]);
    assert_eq!(
        (trial["post"].has("muted"), trial["runner"].has("muted"), trial.count("runner is in Zone")),
        (true, false, 1)
    );
}

#[test]
fn a_drifting_zone_strikes_those_that_it_moves_onto() {
    let setup = room(2, "1...p.q", "p.start = 'near', q.start = 'far'").red("mage", ROOTED);
    let cloud =
        "uses = 1, range = 20, area.cube = 5, damage = '5 poison', zone = { rounds = 5, drift = 10, at = 'never' }";
    let trial = setup.does(cloud).blue("near", ROOTED).blue("far", ROOTED).roll(&[]);
    assert_eq!((trial["near"].taken, trial["far"].taken), (5, 5));
}

#[test]
fn a_creature_keeps_several() {
    let zone =
        |kind| format!("name = '{kind}', uses = 1, range = 60, area.sphere = 5, damage = '1 {kind}', zone.rounds = 9");
    let trial =
        open(2, 30).listed().red("mage", ROOTED).does(&zone("fire")).does(&zone("cold")).blue("mark", ROOTED).roll(&[]);
    // Fire as it is made and at two turns' ends, cold as it is made and at one.
    assert_eq!(trial["mark"].taken, 5);
}

#[test]
fn a_push_puts_a_creature_into_one() {
    let aura = "uses = 1, area.emanation = 10, damage = '5 fire', zone = { rounds = 5, at = 'never' }";
    let setup = room(1, "pw..21", "w.start = 'warden', p.start = 'post'")
        .red("warden", ROOTED)
        .does(aura)
        .red("brute", ROOTED)
        .does("push = 5");
    assert_eq!(setup.blue("mark", ROOTED).blue("post", ROOTED).roll(&[])["mark"].taken, 5);
}

#[test]
fn good_play_walks_round_one() {
    let setup = room(2, "1....p....2/.........../.........../...........", "p.start = 'post'")
        .orders("blue", "")
        .red("mage", ROOTED);
    let setup = setup.does("uses = 1, range = 25, area.cube = 10, damage = '5 fire', zone.rounds = 5");
    let trial = setup.blue("post", ROOTED).blue("runner", "").does(POKE).roll(&[]);
    assert_eq!((trial["runner"].taken, trial["mage"].taken), (0, 1));
}

#[test]
fn one_may_spare_those_who_are_there_as_it_is_made() {
    let taken = |keys| corridor(1, keys).roll(&[])["post"].taken;
    assert_eq!(taken("damage = '5 fire', zone = { rounds = 5, at = 'turn-start' }"), 10);
    assert_eq!(taken("damage = '5 fire', zone = { rounds = 5, at = 'turn-start', at_first = false }"), 5);
}
