//! How long the built-in monsters' curses, grips and possessions last, and whom they reach. Figures are those of
//! SRD 5.2.1, with every die showing a 2.

use super::{FAILS, ROOTED};
use crate::support::Setup;

const STUNNED: &str = "start.conditions = ['stunned']";

/// A hero who is hit by everything and fails every save acts first, next to the monster.
fn beside(monster: &str, rounds: u16) -> Setup {
    let setup = Setup::gridless(rounds).apart(5).rules("preset = 'srd'").red("hero", FAILS);
    setup.creature("hero", "ac = 1, hp = 1000").add("blue", "it", &format!("extends = '{monster}'"))
}

fn without(setup: Setup, actions: &[&str]) -> Setup {
    actions.iter().fold(setup, |setup, action| setup.gives("it", &format!("name = '{action}', remove = true")))
}

fn possessor(rounds: u16) -> Setup {
    let setup = without(beside("ghost", rounds), &["Multiattack", "Withering Touch", "Horrific Visage"]);
    setup.gives("it", "name = 'Possession', recharge = 2").red("friend", "type = 'beast'")
}

#[test]
fn a_ghost_cannot_take_the_same_host_twice() {
    let setup = possessor(4).does("range = 100, when = 'target possessed', cure = ['possessed']");
    let trial = setup.twos();
    assert_eq!((trial.count("uses Return"), trial.count("uses Possession")), (1, 1));
}

#[test]
fn a_ghost_s_host_stops_concentrating() {
    let setup = possessor(1).gives("hero", "on = 'self', concentration = true, inflict = [{ name = 'ward', ac = 1 }]");
    let trial = setup.twos();
    assert_eq!((trial["hero"].has("possessed"), trial["hero"].concentrating), (true, false));
}

#[test]
fn a_ghost_s_visage_must_be_seen() {
    let setup = without(beside("ghost", 1), &["Multiattack", "Withering Touch", "Possession"]);
    let taken = |field| setup.clone().field(field).twos()["hero"].taken;
    assert_eq!((taken("light = 'bright'"), taken("light = 'dark'")), (7, 0));
}

#[test]
fn a_blinded_ape_throws_no_boulder() {
    let setup = without(beside("giant-ape", 1), &["Multiattack", "Fist", "Leap"]).apart(30);
    let blinded = setup.clone().creature("it", "start.conditions = ['blinded']");
    assert_eq!((setup.twos()["hero"].taken, blinded.twos()["hero"].taken), (14, 0));
}

#[test]
fn a_crocodile_lands_its_tail_and_its_bite_on_a_lone_foe() {
    assert_eq!(beside("giant-crocodile", 1).twos()["hero"].taken, 11 + 11);
}

#[test]
fn a_gladiator_s_spears_follow_its_shield() {
    let setup = beside("gladiator", 1).creature("hero", "ac = 19").orders("blue", "");
    let story = setup.twos().story;
    assert!(story.find("uses Shield Bash").unwrap() < story.find("uses Spear").unwrap());
}

#[test]
fn a_glabrezu_frees_a_friend_between_blows() {
    let setup = beside("glabrezu", 1).creature("hero", "size = 'large', immune = ['stunned']").orders("blue", "");
    let setup = without(setup, &["Confusion", "Fly", "Darkness"]).blue("friend", "").does("damage = '90 force'");
    let curse = "spell = true, level = 1, range = 100, when = 'target humanoid', inflict = ['paralyzed']";
    let trial = setup.gives("hero", curse).twos();
    assert_eq!((trial.count("uses Pincer"), trial.count("casts Dispel Magic (Ally)")), (2, 1));
}

#[test]
fn a_stunned_hezrou_still_stinks() {
    assert!(beside("hezrou", 1).creature("it", STUNNED).twos()["hero"].has("poisoned"));
}

#[test]
fn an_incubus_s_curse_ends_only_with_its_death() {
    let is_cursed = |blow: &str| {
        let setup = beside("incubus", 2).gives("hero", &format!("range = 100, when = 'round = 2', {blow}"));
        setup.twos()["hero"].has("cursed")
    };
    assert_eq!((is_cursed("inflict = ['stunned']"), is_cursed("kill = true")), (true, false));
}

#[test]
fn a_mummy_s_curse_outlasts_a_long_rest() {
    let setup = beside("mummy", 2).gives("hero", "range = 100, when = 'round = 2', kill = true");
    let trial = setup.stage("fight = ['red', 'blue']").stage("rest = 'long'").twos();
    assert_eq!((trial["hero"].has("cursed"), trial["hero"].hp), (true, 1000 - 2 * 11));
}

#[test]
fn a_kraken_flings_no_farther_than_sixty_feet_from_itself() {
    for feet in [5, 20, 30] {
        let setup = beside("kraken", 1).apart(feet).creature("hero", ROOTED);
        let trial = setup.creature("it", "speed = 0, swim = 0, legendary_actions = 0").twos();
        assert_eq!(trial.count(&format!("hero is forced {} ft", 60 - feet)), 1);
    }
}

#[test]
fn a_fist_sticks_to_a_mimic_and_a_sword_does_not() {
    let sticks = |name: &str| {
        let setup = beside("mimic", 1).gives("hero", &format!("name = '{name}', attack = 99, damage = '1 force'"));
        without(setup, &["Pseudopod"]).twos()["hero"].has("grappled")
    };
    assert_eq!(["Unarmed Strike", "Claw", "Longsword"].map(sticks), [true, true, false]);
}

#[test]
fn a_mummy_lord_blinds_an_attacker_whose_hit_it_cannot_turn() {
    let setup = beside("mummy-lord", 1).gives("hero", "attack = 99, damage = '5 force'");
    let trial = setup.twos();
    assert_eq!((trial["it"].taken, trial["hero"].has("blinded")), (5, false));
    assert_eq!(trial.count("hero is blinded"), 1);
}

#[test]
fn an_octopus_inks_once_its_neighbour_s_turn_is_over() {
    let setup = beside("octopus", 1).field("distance = 15, underwater = true").creature("hero", "swim = 30");
    let trial = setup.gives("hero", "attack = 99, damage = '1 force'").twos();
    assert_eq!((trial["it"].taken, trial.count("uses Ink Cloud")), (1, 1));
}

#[test]
fn a_tyrannosaurus_lands_its_tail_and_its_bite_on_a_lone_foe() {
    assert_eq!(beside("tyrannosaurus-rex", 1).twos()["hero"].taken, (4 * 2 + 7) + (4 * 2 + 7));
}

fn rope_alone(rounds: u16) -> Setup {
    without(beside("erinyes", rounds), &["Multiattack", "Withering Sword", "Parry"])
}

#[test]
fn an_erinyes_has_no_rope_once_it_is_cut() {
    let setup = rope_alone(3).orders("red", "").gives("hero", "name = 'Axe', attack = 99, damage = '90 slashing'");
    let trial = setup.creature("it", "immune = ['slashing']").twos();
    assert_eq!((trial.count("uses Entangling Rope"), trial["it"].has("ropeless")), (1, true));
}

#[test]
fn an_erinyes_takes_its_rope_from_the_fallen_to_another() {
    let setup = rope_alone(3).creature("hero", "hp = 12, death_saves = true").red("friend", FAILS);
    let trial = setup.twos();
    assert_eq!((trial["hero"].has("entangled"), trial["friend"].has("entangled")), (false, true));
}

fn whirlwind(rounds: u16) -> Setup {
    without(
        beside("djinni", rounds).apart(60).creature("hero", ROOTED),
        &["Multiattack", "Storm Blade", "Storm Bolt", "Invisibility"],
    )
}

#[test]
fn a_whirlwind_batters_one_who_is_restrained_already() {
    assert_eq!(whirlwind(2).creature("hero", "start.conditions = ['restrained']").twos()["hero"].taken, 6 * 2);
}

#[test]
fn a_whirlwind_does_not_hold_one_who_has_left_it() {
    let is_held = |action: &str| whirlwind(1).blue("bully", "").does(action).twos()["hero"].has("restrained");
    assert_eq!(["range = 200, damage = '1 force'", "range = 200, push = 50"].map(is_held), [true, false]);
}

#[test]
fn a_monster_s_own_blade_does_not_stick_it_to_a_mimic() {
    let is_stuck = |monster: &str| {
        let setup = Setup::gridless(1).apart(5).add("red", "hero", &format!("extends = '{monster}'"));
        let setup = setup.add("blue", "it", "extends = 'mimic', ac = 1, hp = 1000");
        without(setup, &["Bite", "Pseudopod"]).twos()["hero"].has("grappled")
    };
    assert_eq!(["owlbear", "fire-giant", "wight", "grimlock"].map(is_stuck), [true, false, false, false]);
}
