//! What needs a place or an enemy in sight, and whom ice does not trap. Every die shows a 2.

use super::FAILS;
use crate::support::Setup;

const BLINDED: &str = "start.conditions = ['blinded']";
const CASTER: &str = "hp = 1000, speed = 0, spellcasting = { ability = 'int', dc = 15, attack = 7 }";

/// It acts first, so many feet from a hero who stands still, is hit by everything and fails every save.
fn facing(keys: &str, feet: u16) -> Setup {
    let setup = Setup::gridless(1).add("blue", "it", &format!("{keys}, fixed_initiative = 30"));
    setup.red("hero", FAILS).creature("hero", "ac = 1, hp = 1000, speed = 0").apart(feet)
}

fn monster(id: &str, feet: u16) -> Setup {
    facing(&format!("extends = '{id}'"), feet).orders("blue", "tactics = 'best'")
}

fn caster(spell: &str) -> Setup {
    facing(CASTER, 30).gives("it", &format!("cast = '{spell}', uses = 1"))
}

/// Whether the story has these words when it can see, and when it cannot.
fn seeing_and_blind(setup: Setup, words: &str) -> [bool; 2] {
    [setup.clone(), setup.creature("it", BLINDED)].map(|setup| setup.twos().count(words) > 0)
}

#[test]
fn a_blinded_monster_does_not_teleport() {
    for (id, feet) in [("blink-dog", 80), ("marilith", 120), ("balor", 130), ("nalfeshnee", 200)] {
        assert_eq!(seeing_and_blind(monster(id, feet), "it teleports"), [true, false], "{id}");
    }
}

#[test]
fn a_blinded_legend_does_not_teleport() {
    for (id, others) in [("lich", &["Disrupt Life", "Frightening Gaze"][..]), ("solar", &["Blinding Gaze"])] {
        let setup = monster(id, 5).creature("it", "trait = [{ deny = ['action', 'bonus'] }]");
        let setup =
            others.iter().fold(setup, |setup, name| setup.gives("it", &format!("name = '{name}', remove = true")));
        assert_eq!(seeing_and_blind(setup.rounds(2), "Teleport"), [true, false], "{id}");
    }
}

#[test]
fn a_charge_needs_an_enemy_in_sight() {
    assert_eq!(seeing_and_blind(monster("troll", 50), "uses Charge"), [true, false]);
    let sahuagin = monster("sahuagin-warrior", 70).field("distance = 70, underwater = true");
    assert_eq!(seeing_and_blind(sahuagin, "uses Aquatic Charge"), [true, false]);
}

#[test]
fn a_blinded_treant_wakes_no_trees() {
    assert_eq!(seeing_and_blind(monster("treant", 60), "uses Animate Trees"), [true, false]);
}

#[test]
fn a_blinded_caster_has_nowhere_to_put_a_spirit() {
    for spell in ["summon-dragon", "conjure-animals"] {
        assert_eq!(seeing_and_blind(caster(spell), "it casts"), [true, false], "{spell}");
    }
}

#[test]
fn a_blinded_caster_makes_an_arcane_sword_but_cannot_guide_it() {
    let taken = |keys| caster("arcane-sword").rounds(2).creature("it", keys).twos()["hero"].taken;
    assert_eq!(["", BLINDED].map(taken), [2 * 4 * 2, 4 * 2]);
}

#[test]
fn a_freezing_sphere_traps_nobody_under_water() {
    let trial = caster("freezing-sphere").field("distance = 150, underwater = true").twos();
    assert_eq!((trial["hero"].taken, trial["hero"].has("restrained")), (10 * 2, false));
}
