//! The small clauses of built-in monsters: what works while they are Incapacitated, what needs sight, and what lasts.
//! Figures are those of SRD 5.2.1, with every die showing a 2 unless scripted.

use super::{FAILS, ROOTED, zap};
use crate::support::Setup;

const STUNNED: &str = "start.conditions = ['stunned']";
const BLINDED: &str = "start.conditions = ['blinded']";

/// The monster acts first, beside a hero who stays put, is hit by everything and fails every save.
fn beside(monster: &str, rounds: u16) -> Setup {
    let setup = Setup::gridless(rounds).apart(5).rules("preset = 'srd'");
    let setup = setup.add("blue", "it", &format!("extends = '{monster}'"));
    setup.red("hero", FAILS).creature("hero", ROOTED).creature("hero", "ac = 1, hp = 1000")
}

fn without(setup: Setup, actions: &[&str]) -> Setup {
    actions.iter().fold(setup, |setup, name| setup.gives("it", &format!("name = '{name}', remove = true")))
}

/// An action that stuns an enemy, with no roll.
const STUN: &str = "name = 'Stun', uses = 1, range = 100, inflict = ['stunned']";

/// A champion kills the monster in the second round, and so many hours pass, the first eight in a long rest.
fn hours_later(setup: Setup, hours: u16) -> Setup {
    let setup = setup.red("champion", "saves.con = 99, saves.wis = 99, ac = 99");
    let setup = setup
        .does("range = 100, when = 'round = 2', kill = true")
        .orders("blue", "tactics = 'listed', target = 'first'");
    setup.stage("fight = ['red', 'blue']").stage("rest = 'long'").stage(&format!("hours = {}", hours - 8))
}

#[test]
fn flames_burn_around_a_stunned_balor_or_elemental_but_not_an_azer() {
    let taken = |monster| beside(monster, 1).creature("it", STUNNED).twos()["hero"].taken;
    // The elemental also sets the hero alight, for 1d4 as its turn starts.
    assert_eq!(["balor", "fire-elemental", "azer-sentinel"].map(taken), [6, 2 + 2, 0]);
}

#[test]
fn a_stunned_ghast_still_reeks_and_a_stunned_aboleth_still_oozes() {
    assert!(beside("ghast", 1).creature("it", STUNNED).twos()["hero"].has("poisoned"));
    let sea = beside("aboleth", 1).field("distance = 5, underwater = true");
    assert!(sea.creature("it", STUNNED).twos()["hero"].has("cursed"));
}

#[test]
fn a_stunned_pudding_or_barbed_devil_still_hurts_to_touch() {
    let pudding = beside("black-pudding", 1).creature("it", STUNNED).does("attack = 99, damage = '1 force'");
    let devil = beside("barbed-devil", 2).creature("it", STUNNED).does("inflict = ['grappled']");
    assert_eq!((pudding.twos()["hero"].taken, devil.twos()["hero"].taken), (2, 2));
}

#[test]
fn a_stunned_cloaker_still_halves_its_damage() {
    let setup = without(beside("cloaker", 1), &["Moan", "Phantasms"]).field("distance = 5, light = 'dim'");
    let trial =
        setup.does(STUN).red("friend", "").does(&zap(10)).orders("blue", "tactics = 'listed', target = 'first'");
    assert_eq!(trial.twos()["it"].taken, 5);
}

#[test]
fn bright_light_ends_a_cloaker_s_images() {
    let has_images = |torch: &str| {
        let setup = without(beside("cloaker", 2), &["Moan"]).field("distance = 5, light = 'dim'");
        setup.does(&format!("on = 'self', inflict = [{{ name = 'torch', {torch} }}]")).twos()["it"].has("three-images")
    };
    assert_eq!(["ac = 1", "light = 20"].map(has_images), [true, false]);
}

#[test]
fn a_gaze_or_a_visage_must_be_seen() {
    for monster in ["chain-devil", "doppelganger"] {
        let saves = |senses: &str| {
            let setup = beside(monster, 1).field("distance = 5, light = 'dark'").creature("hero", senses);
            setup.twos().count("hero is frightened")
        };
        assert_eq!(["", "darkvision = 60"].map(saves), [0, 1], "{monster}");
    }
}

#[test]
fn a_blinded_dragon_aims_a_burst_no_farther_than_its_blindsight() {
    for (colour, burst) in [("bronze", "Thunderclap"), ("green", "Noxious Miasma"), ("white", "Freezing Burst")] {
        for age in ["adult", "ancient"] {
            let is_used = |state: &str| {
                let setup = beside(&format!("{age}-{colour}-dragon"), 1).apart(90).creature("it", state);
                let setup = setup.creature("it", "speed = 0, fly = 0, swim = 0, burrow = 0");
                let rivals: &[&str] = match colour {
                    "bronze" => &["Guiding Light", "Pounce"],
                    "green" => &["Mind Invasion", "Pounce"],
                    _ => &["Frightful Presence", "Pounce"],
                };
                without(setup, rivals).twos().count(&format!("uses {burst}")) > 0
            };
            assert_eq!(["", BLINDED].map(is_used), [true, false], "{age} {colour}");
        }
    }
}

#[test]
fn a_blinded_djinni_raises_no_whirlwind() {
    let setup = without(beside("djinni", 1).apart(60), &["Multiattack", "Storm Blade", "Storm Bolt", "Invisibility"]);
    let is_caught = |state| setup.clone().creature("it", state).twos()["hero"].has("restrained");
    assert_eq!(["", BLINDED].map(is_caught), [true, false]);
}

#[test]
fn water_does_not_lessen_a_dragon_turtle_s_heat() {
    for field in ["distance = 5", "distance = 5, underwater = true"] {
        let taken = |others: &[&str]| without(beside("dragon-turtle", 1).field(field), others).twos()["hero"].taken;
        assert_eq!(taken(&["Multiattack", "Tail", "Steam Breath"]), 13 + 4, "{field}");
        assert_eq!(taken(&["Multiattack", "Tail", "Bite"]), 32, "{field}");
    }
}

#[test]
fn stone_and_sickness_outlast_a_long_rest() {
    let lasts =
        |monster, condition| [23, 24].map(|hours| hours_later(beside(monster, 5), hours).twos()["hero"].has(condition));
    assert_eq!(lasts("basilisk", "petrified"), [true, true]);
    assert_eq!(lasts("cockatrice", "petrified"), [true, false]);
    assert!(lasts("death-dog", "poisoned")[0]);

    let sea = beside("aboleth", 5).field("distance = 5, underwater = true").creature("it", STUNNED);
    assert!(hours_later(sea, 24).twos()["hero"].has("cursed"));
}

#[test]
fn a_dryad_s_charm_lasts_a_day() {
    for other in ["Charm Monster", "Animal Friendship"] {
        let setup = without(beside("dryad", 5), &["Multiattack", "Vine Lash", "Thorn Burst", "Entangle", other]);
        let setup = setup.creature("hero", "type = 'beast'");
        assert_eq!(
            [23, 24].map(|hours| hours_later(setup.clone(), hours).twos()["hero"].has("charmed")),
            [true, false]
        );
    }
}

#[test]
fn an_erinyes_s_rope_holds_while_it_is_stunned() {
    let setup = beside("erinyes", 1).red("friend", "").does(STUN);
    let trial = setup.orders("blue", "tactics = 'listed', target = 'first'").twos();
    assert!(trial["it"].has("stunned") && trial["hero"].has("restrained"), "{}", trial.story);
}

#[test]
fn an_ettercap_s_strand_does_not_hold_one_who_walks_on_webs() {
    let setup = without(beside("ettercap", 1), &["Multiattack", "Bite", "Claw"]);
    let is_held = |keys| setup.clone().creature("hero", keys).twos()["hero"].has("restrained");
    assert_eq!(["", "trait = [{ name = 'Web Walker', proof_against = ['web'] }]"].map(is_held), [true, false]);
}

#[test]
fn only_its_host_can_pull_a_darkmantle_off() {
    let setup = without(beside("darkmantle", 1), &["Darkness Aura"]).field("distance = 5, light = 'dark'");
    let setup = setup.creature("hero", STUNNED).red("friend", "skills.athletics = 99, darkvision = 60");
    let setup = setup.orders("red", "tactics = 'best'").orders("blue", "tactics = 'listed', target = 'first'");
    assert!(setup.twos()["hero"].has("blinded"));
}

#[test]
fn one_who_was_engulfed_comes_out_standing() {
    let setup = without(beside("gelatinous-cube", 1), &["Pseudopod"]).does("kill = true");
    let trial = setup.twos();
    assert_eq!(trial.count("uses Engulf"), 1, "{}", trial.story);
    assert!(!trial["hero"].has("engulfed") && !trial["hero"].has("prone"), "{}", trial.story);
}

#[test]
fn an_ancient_green_dragon_s_trance_ends_with_damage() {
    let others = ["Multiattack", "Rend", "Poison Breath", "Mind Spike", "Noxious Miasma"];
    let setup = without(beside("ancient-green-dragon", 1), &others).creature("it", "legendary_actions = 0");
    assert!(setup.twos()["hero"].has("incapacitated"));
    assert!(!setup.blue("imp", "").does(&zap(1)).twos()["hero"].has("incapacitated"));
}

#[test]
fn a_gold_dragon_puts_back_far_away_one_that_it_banishes() {
    for dragon in ["adult-gold-dragon", "ancient-gold-dragon"] {
        let trial = without(beside(dragon, 1), &["Guiding Light", "Pounce"]).twos();
        assert_eq!(trial.count("hero teleports"), 1, "{}", trial.story);
    }
}
