//! The built-in monsters' rarer traits. Figures are those of SRD 5.2.1, with every die showing a 2 unless scripted.

use bloodied::combat::Life;

use super::{FAILS, zap};
use crate::support::Setup;

/// A hero who is hit by everything and fails every save acts first, and then the monster.
fn against(monster: &str, rounds: u16) -> Setup {
    let setup =
        Setup::gridless(rounds).rules("preset = 'srd'").red("hero", FAILS).creature("hero", "ac = 1, hp = 1000");
    setup.add("blue", "it", &format!("extends = '{monster}'"))
}

/// The monster takes no action but this.
fn only(setup: Setup, action: &str, others: &[&str]) -> Setup {
    let setup =
        others.iter().fold(setup, |setup, other| setup.gives("it", &format!("name = '{other}', remove = true")));
    setup.gives("it", &format!("name = '{action}'"))
}

#[test]
fn a_pudding_splits_though_it_takes_no_damage_and_its_halves_fight_on() {
    let setup = against("black-pudding", 1).gives("hero", "range = 30, damage = '5 slashing'");
    let trial = setup.twos();
    assert_eq!((trial["it"].hp, trial["medium-black-pudding"].hp, trial["hero"].taken), (34, 34, 2 * 11));

    let trial = against("ochre-jelly", 2).gives("hero", &zap(26)).twos();
    assert_eq!((trial["it"].life, trial["medium-ochre-jelly"].hp, trial.winner.as_deref()), (Life::Dead, 13, None));
}

#[test]
fn a_hydra_loses_a_head_and_grows_two_unless_it_is_burnt() {
    let heads = |kind: &str| {
        let trial = against("hydra", 1).gives("hero", &format!("times = 2, range = 30, damage = '13 {kind}'")).twos();
        (trial["hero"].taken / 7, trial["it"].left("heads"), trial["it"].hp)
    };
    assert_eq!((heads("force"), heads("fire")), ((4, 6, 178), (4, 4, 158)));
}

#[test]
fn a_troll_s_limb_fights_beside_it() {
    let trial = against("troll", 1).gives("hero", "range = 30, damage = '50 slashing + 1 fire'").twos();
    assert_eq!((trial["it"].exhaustion, trial.count("troll-limb #1 uses")), (1, 1));
}

#[test]
fn a_treant_wakes_two_trees() {
    let trial = only(against("treant", 1), "Animate Trees", &["Multiattack", "Slam", "Hail of Bark"]).twos();
    assert_eq!(trial["hero"].taken, 2 * 2 * 12);
}

#[test]
fn a_wraith_raises_a_body_once() {
    let setup =
        against("wraith", 3).red("page", "hp = 1").gives("hero", "on = 'ally', when = 'not target me', kill = true");
    let trial = only(setup, "Create Specter", &["Life Drain"]).twos();
    assert_eq!(trial.story.lines().filter(|line| line.contains("specter #") && line.contains("joins")).count(), 1);
}

#[test]
fn a_ghost_fights_in_its_host_and_cannot_be_struck() {
    let setup = against("ghost", 2).red("friend", "ac = 1").does(&zap(1));
    let trial = only(setup, "Possession", &["Multiattack", "Withering Touch", "Horrific Visage"]).twos();
    assert_eq!((trial["friend"].taken, trial["it"].taken, trial["hero"].taken), (2 * 9, 0, 2));
}

#[test]
fn the_cursed_rise_as_werewolves() {
    let setup = against("werewolf", 1).creature("hero", "start.hp = 8").red("friend", "");
    let trial = only(setup, "Bite", &["Multiattack"]).rounds(2).twos();
    assert_eq!((trial["hero"].hp, trial["hero"].ac, trial.count("hero now fights for blue")), (10, 15, 1));
}

#[test]
fn a_goblin_boss_puts_a_minion_in_the_way() {
    let trial = against("goblin-boss", 1).gives("hero", "attack = 99, damage = '5 force'").blue("minion", "").twos();
    assert_eq!((trial["it"].taken, trial["minion"].taken), (0, 5));
}

#[test]
fn the_tarrasque_shrugs_off_a_bolt_or_sends_it_back() {
    let setup = against("tarrasque", 1).creature("it", "start.conditions = ['stunned']");
    let setup = setup.gives("hero", "spell = true, attack = 99, range = 60, damage = '5 force'");
    let taken = |faces| {
        let trial = setup.roll(faces);
        (trial["it"].taken, trial["hero"].taken)
    };
    assert_eq!((taken(&[18]), taken(&[17, 10])), ((0, 0), (0, 5)));
}

#[test]
fn a_rug_shares_half_of_its_damage_and_a_guardian_takes_half_of_its_ward_s() {
    let setup = against("animated-rug-of-smothering", 1).red("friend", "").does(&zap(10));
    let trial = only(setup, "Smother (Grapple)", &["Smother"]).twos();
    assert_eq!((trial["it"].taken, trial["hero"].taken), (5, 5));

    let setup = against("shield-guardian", 1)
        .blue("ward", "")
        .gives("hero", "range = 30, when = 'target amulet', damage = '10 force'");
    let trial = setup.twos();
    assert_eq!((trial["ward"].taken, trial["it"].taken), (5, 5));
}

#[test]
fn oozes_and_rust_monsters_ruin_gear() {
    let armored =
        |setup: Setup| setup.creature("hero", "ac = 11, trait = [{ name = 'Metal Armor' }]").twos()["hero"].ac;
    let ooze = against("gray-ooze", 2).gives("it", "name = 'Pseudopod', attack = 99");
    assert_eq!((armored(ooze.clone()), ooze.twos()["hero"].ac), (10, 1));
    let mailed = against("rust-monster", 1).creature("hero", "ac = 16, trait = [{ name = 'Metal Armor' }]");
    assert_eq!(mailed.twos()["hero"].ac, 14);

    let trial = against("gray-ooze", 2).gives("hero", "name = 'Mace', attack = 20, damage = '1 bludgeoning'").twos();
    assert_eq!(trial.attacks("hero").iter().map(|attack| attack.1).collect::<Vec<_>>(), [20, 19]);
}

#[test]
fn a_shadow_saps_strength_until_none_is_left() {
    let setup =
        against("shadow", 3).gives("hero", "attack = 20, damage = '5 force'").creature("hero", "abilities.str = 6");
    let trial = setup.twos();
    assert_eq!((trial["it"].taken, trial["hero"].life, trial.rounds), (5 + 4 + 3, Life::Dead, 3));
}

#[test]
fn a_vampire_escapes_as_mist_except_in_sunlight() {
    let setup = against("vampire", 1).gives("hero", &zap(195));
    let trial = setup.twos();
    assert_eq!((trial["it"].fled, trial["it"].life, trial.winner.as_deref()), (true, Life::Up, Some("red")));
    assert_eq!(setup.field("grid = false, sunlight = true").twos()["it"].life, Life::Dead);
}

#[test]
fn a_blessed_spear_hurts_a_rakshasa_twice_over() {
    let setup = against("rakshasa", 1).gives("hero", "cast = 'bless', cost = 'bonus'");
    assert_eq!(setup.gives("hero", "attack = 99, damage = '10 piercing'").twos()["it"].taken, 20);
}

#[test]
fn a_bloodied_golem_goes_berserk_on_a_six() {
    let setup = against("flesh-golem", 1).apart(100).creature("it", "start.hp = 10").blue("maker", "ac = 1, speed = 0");
    assert_eq!(setup.roll(&[5])["maker"].taken, 0);
    assert_eq!(setup.roll(&[6, 2, 1, 1, 1, 2, 1, 1, 1])["maker"].taken, 14);
}

#[test]
fn an_octopus_inks_and_swims_off_only_under_water() {
    let inks = |field| against("giant-octopus", 1).field(field).gives("hero", &zap(1)).twos().count("uses Ink Cloud");
    assert_eq!((inks("underwater = true"), inks("distance = 30")), (1, 0));
}

#[test]
fn resistance_to_turning_needs_no_cleric_to_be_there() {
    let saves = |name: &str, faces: &[u16]| {
        let setup = Setup::gridless(1)
            .red("hero", "")
            .does(&format!("name = '{name}', save = {{ ability = 'wis', dc = 15 }}, damage = '5 radiant'"));
        setup
            .blue("ghast", "trait = [{ name = 'Defiance', when = 'using turn-undead', advantage = ['save'] }]")
            .roll(faces)["ghast"]
            .taken
    };
    assert_eq!((saves("Turn Undead", &[2, 19]), saves("Smite", &[2])), (0, 5));
}
