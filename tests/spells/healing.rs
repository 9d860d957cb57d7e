//! Spells that heal, cure and revive.

use bloodied::{
    combat::{Life, Test},
    rules::Edge,
};

use super::{duel::Duel, duel::*, support::Setup};

const WOUNDED: &str = "start = { hp = 1 }";

#[test]
fn healing_grows_with_the_slot() {
    let spells = [
        ("cure-wounds", 1, "2d8+4 healing", "4d8+4 healing"),
        ("healing-word", 1, "2d4+4 healing", "4d4+4 healing"),
        ("mass-healing-word", 3, "2d4+4 healing", "3d4+4 healing"),
        ("mass-cure-wounds", 5, "5d8+4 healing", "6d8+4 healing"),
        ("heal", 6, "70 healing", "80 healing"),
        ("false-life", 1, "2d4+4 temporary", "2d4+9 temporary"),
    ];
    for (spell, level, base, higher) in spells {
        for (level, dice) in [(level, base), (level + 1, higher)] {
            let trial = cast(spell).at(level).caster(WOUNDED).fight();
            assert_eq!(trial.dice(), dice, "{spell}");
            assert_eq!(trial["caster"].hp + trial["caster"].temp_hp, 1 + trial.totals()[0], "{spell}");
        }
    }
}

#[test]
fn mass_healing_reaches_several() {
    for spell in ["mass-healing-word", "mass-cure-wounds"] {
        let trial = cast(spell).caster(WOUNDED).ally(WOUNDED).fight();
        assert!(trial["caster"].hp > 1 && trial["ally"].hp > 1, "{spell}");
    }
    let trial = cast("mass-heal").caster(WOUNDED).ally(WOUNDED).fight();
    assert_eq!([trial["caster"].hp, trial["ally"].hp], [1 + 700 / 4; 2]);
}

#[test]
fn power_word_heal_restores_everything() {
    assert_eq!(cast("power-word-heal").ally(WOUNDED).fight()["ally"].hp, 1000);
}

#[test]
fn a_cure_ends_its_conditions_and_no_others() {
    let cures = [
        ("lesser-restoration", "blinded deafened paralyzed poisoned", "charmed"),
        ("greater-restoration", "charmed petrified cursed", "blinded"),
        ("remove-curse", "cursed hexed", "poisoned"),
        ("heal", "blinded deafened poisoned", "paralyzed"),
        ("mass-heal", "blinded deafened poisoned", "paralyzed"),
        ("power-word-heal", "charmed frightened paralyzed poisoned stunned", "blinded"),
        ("calm-emotions", "charmed frightened", "poisoned"),
    ];
    for (spell, cured, kept) in cures {
        for condition in cured.split(' ') {
            let start = format!("start = {{ conditions = ['{condition}', '{kept}'] }}");
            let trial = cast(spell).ally(&start).apart(60).fight();
            assert!(!trial["ally"].has(condition) && trial["ally"].has(kept), "{spell} on {condition}");
        }
    }
    assert_eq!(cast("greater-restoration").caster("start = { exhaustion = 3 }").fight()["caster"].exhaustion, 2);
}

#[test]
fn aid_raises_both_figures_and_does_not_stack() {
    let trial = cast("aid").at(3).ally(WOUNDED).fight();
    assert_eq!((trial["ally"].hp, trial["ally"].max_hp, trial["caster"].hp), (11, 1010, 1010));
    let twice = duel().then("cast = 'aid'").rounds(2).fight();
    assert_eq!(twice["caster"].max_hp, 1005);
}

#[test]
fn heroism_gives_temporary_hit_points_each_turn_and_bars_fear() {
    let scares = "action = [{ damage = '3 psychic', inflict = ['frightened'] }]";
    let trial = cast("heroism").foe(scares).rounds(3).fight();
    assert_eq!((trial["caster"].hp, trial["caster"].temp_hp, trial["caster"].has("frightened")), (997, 1, false));
}

#[test]
fn beacon_of_hope_makes_healing_its_best() {
    let trial = cast("beacon-of-hope").then("cast = 'cure-wounds'").caster(WOUNDED).rounds(2).fight();
    assert_eq!(trial["caster"].hp, 1 + 16 + 4);
    let trial = cast("beacon-of-hope").ally("start = { hp = 0 }\nfixed_initiative = 15").apart(30).fight();
    assert_eq!(trial.d20s("ally", |test| test == Test::DeathSave), [(Edge::Advantage, 0)]);
}

#[test]
fn spare_the_dying_stabilizes_without_a_check() {
    let trial = cast("spare-the-dying").ally("start = { hp = 0 }\nfixed_initiative = 15").roll(&[]);
    assert_eq!((trial["ally"].life, trial["ally"].hp), (Life::Stable, 0));
}

/// The foe goes first and kills the ally with one blow of this type.
fn after_a_death(duel: Setup, kind: &str) -> Setup {
    let blow = format!("action = [{{ uses = 1, when = 'target hp < 9', damage = '9 {kind}', slay = true }}]");
    duel.foe_first().foe(&blow).ally("hp = 5")
}

#[test]
fn revivify_returns_the_dead_with_1_hit_point_and_no_check_even_after_true_damage() {
    for kind in ["slashing", "true"] {
        let trial = after_a_death(cast("revivify"), kind).roll(&[]);
        assert_eq!((trial["ally"].life, trial["ally"].hp), (Life::Up, 1), "{kind}");
    }
}

#[test]
fn a_revival_that_takes_a_check_has_disadvantage_after_true_damage() {
    let risky = || cast("revivify").casting("revive_dc = 10");
    assert_eq!(after_a_death(risky(), "slashing").roll(&[10])["ally"].life, Life::Up);
    assert_eq!(after_a_death(risky(), "true").roll(&[10, 9])["ally"].life, Life::Dead);
    assert_eq!(after_a_death(risky(), "true").roll(&[10, 10])["ally"].life, Life::Up);
}
