//! `best` gets at its enemies, stays at them, and turns from a shot that it has spoilt.

use super::setup::*;

#[test]
fn a_thrower_turns_from_the_one_that_it_has_knocked_prone() {
    let taken = |effect: &str| {
        let rock = format!("name = 'Rock', cost = 'part', attack = 0, range = 100, damage = '10 force', {effect}");
        let giant = open(1, 90).red("giant", "speed = 0").does("use = ['2 rock']").does(&rock);
        let trial = giant.blue("mark", ROOTED).copies(2).roll(&[10, 10]);
        trial["mark #1"].taken.max(trial["mark #2"].taken)
    };
    assert_eq!(["", "inflict = ['prone']"].map(taken), [20, 10]);
}

#[test]
fn a_bonus_move_is_taken_for_a_way_round_that_a_walk_would_not_cover() {
    // The mark is four squares off, and seven steps away round the wall.
    let troll = map(1, "1.#.2/..#../..#../..#../.....").red("troll", "").does(POKE);
    let trial = troll.does("name = 'Charge', cost = 'bonus', move = 'half'").blue("mark", ROOTED).roll(&[]);
    assert_eq!((trial.count("uses Charge"), trial["mark"].taken), (1, 1), "{}", trial.story);
}

#[test]
fn one_who_throws_on_the_way_to_an_archer_goes_on_toward_it() {
    let javelin = "name = 'Javelin', range = 120, supply = 4, damage = '9 piercing'";
    let raider = open(1, 60).red("raider", "leaning = 'melee'").does(SWORD).does(javelin);
    let trial = raider.blue("archer", &format!("{ROOTED}, leaning = 'ranged'")).does(DART).roll(&[]);
    assert_eq!(trial.count("uses Javelin"), 1, "{}", trial.story);
    assert_eq!(trial["archer"].square.x - trial["raider"].square.x, (60 - 30) / 5, "{}", trial.story);
}

#[test]
fn a_swooping_flier_rises_from_fighters_and_stays_among_archers() {
    let height = |leaning: &str| {
        let wasp = open(1, 10).red("wasp", "fly = 60, trait = [{ features = ['flyby'] }]").does(SWORD);
        let guard = wasp.blue("guard", &format!("speed = 0, leaning = '{leaning}'")).does(SWORD);
        guard.does("attack = 0, range = 60, damage = '6 piercing'").twos()["wasp"].height
    };
    assert!(height("melee") > 0);
    assert_eq!(height("ranged"), 0);
}

#[test]
fn a_caster_walks_in_for_a_slightly_better_spell_only_among_archers() {
    let touches = |weapon: &str| {
        let mage = open(1, 20).red("mage", "leaning = 'ranged'").does("range = 120, damage = '10 force'");
        let mage = mage.does("name = 'Touch', damage = '12 force'");
        mage.blue("guard", ROOTED).does(weapon).twos().count("uses Touch")
    };
    assert_eq!([POKE, DART].map(touches), [0, 1]);
}
