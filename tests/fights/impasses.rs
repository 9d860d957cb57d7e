//! Fights that could get stuck, and what gets them going again.

use super::setup::*;

const FALLEN: &str = "kind = 'pc', speed = 0, start.hp = 0, trait = [{ name = 'Tough', bonus.death-save = 20 }]";

#[test]
fn a_body_that_bars_the_only_way_is_dragged_aside() {
    let corridor = map(2, ".122").orders("blue", "first_aid = 'never'").red("runner", "").does(POKE);
    let trial = corridor.blue("body", FALLEN).blue("mark", ROOTED).roll(&[10, 10]);
    assert_eq!((trial["body"].square.x, trial["body"].taken, trial["mark"].taken), (0, 0, 1), "{}", trial.story);
}

#[test]
fn a_long_way_round_is_found_though_a_friend_blocks_the_short_one() {
    let rows = format!("{}{}...112....../....####....", "............/".repeat(4), "....####..../".repeat(3));
    let trial = map(2, &rows).red("friend", ROOTED).red("runner", "").does(POKE).blue("mark", ROOTED).roll(&[]);
    assert_eq!(trial.count("moves"), 2, "{}", trial.story);
}

#[test]
fn a_file_of_friends_too_long_to_pass_through_is_walked_beside() {
    let file = map(2, "............/1111111111.2/............").red("friend", ROOTED).copies(9);
    let trial = file.red("runner", "speed = 20").does(POKE).blue("mark", ROOTED).roll(&[]);
    assert_eq!(trial["mark"].taken, 1, "{}", trial.story);
}

#[test]
fn a_creature_with_a_long_feeble_reach_closes_in_for_its_hardest_blow() {
    let lurker = open(2, 60).red("lurker", "").does("attack = 0, reach = 60, damage = '1 acid'").does(SWORD);
    assert_eq!(lurker.blue("mark", ROOTED).roll(&[10, 10])["mark"].taken, 1 + 10);
}

#[test]
fn a_missed_blow_at_a_web_is_no_stand_off() {
    let web = "range = 60, uses = 1, inflict = [{ condition = 'restrained', bond = { ac = 10, hp = 5 } }]";
    let trial = open(3, 60).blue("spider", ROOTED).does(web).red("hero", "").does(SWORD).roll(&[1, 1, 1, 1, 15, 15]);
    assert!(!trial["hero"].has("restrained"));
}

#[test]
fn the_last_enemy_is_not_left_banished_for_the_whole_minute() {
    let exile = "concentration = true, uses = 1, when = 'target undead', \
                 inflict = [{ condition = 'incapacitated', features = ['banished'], rounds = 10 }]";
    let mage = gridless(6).orders("red", "").red("mage", "").does(exile).does(POKE);
    let trial = mage.blue("ghost", "type = 'undead'").does("damage = '30 cold'").blue("rat", "hp = 1").roll(&[]);
    // Banished in round 1, and alone from round 2. It is let back as round 3 ends, and poked in each round after.
    assert_eq!(trial["ghost"].taken, 3, "{}", trial.story);
}

#[test]
fn the_last_enemies_are_not_banished() {
    let banished = |copies| {
        let exile = "targets = 2, inflict = [{ condition = 'incapacitated', features = ['banished'] }]";
        let mage = gridless(1).orders("red", "").red("mage", "").does(exile).does(POKE);
        mage.blue("giant", "").copies(copies).does("damage = '30 cold'").roll(&[]).count("Poke") == 0
    };
    assert_eq!([1, 2, 3].map(banished), [false, false, true]);
}

#[test]
fn with_a_friend_at_its_back_a_creature_trades_places_with_the_body() {
    let corridor =
        map(2, "1122").orders("blue", "first_aid = 'never'").red("runner", "").does(POKE).red("friend", ROOTED);
    let trial = corridor.blue("body", FALLEN).blue("mark", ROOTED).roll(&[10, 10]);
    assert_eq!((trial["body"].square.x, trial["runner"].square.x, trial["mark"].taken), (1, 2, 1));
}
