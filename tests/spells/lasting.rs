//! Spells that go on dealing damage.

use super::{duel::Duel, duel::*};

#[test]
fn acid_eats_once_more_at_the_end_of_the_targets_next_turn() {
    assert_eq!(cast("acid-arrow").at(3).rounds(3).fight().dice(), "5d4 acid, 3d4 acid");
    assert_eq!(cast("vitriolic-sphere").at(5).rounds(3).fight().dice(), "12d4 acid, 5d4 acid");
}

#[test]
fn a_lasting_area_strikes_again_at_each_turn_ended_in_it() {
    let areas = [
        ("black-tentacles", "3d6 bludgeoning", 60),
        ("cloudkill", "5d8 poison", 60),
        ("conjure-woodland-beings", "5d8 force", 10),
        ("incendiary-cloud", "10d8 fire", 60),
        ("insect-plague", "4d10 piercing", 60),
        ("spirit-guardians", "3d8 radiant", 15),
        ("wall-of-fire", "5d8 fire", 60),
    ];
    for (spell, dice, feet) in areas {
        let trial = cast(spell).caster("speed = 0").apart(feet).rounds(2).fight();
        assert_eq!(trial.dice(), [dice; 3].join(", "), "{spell}");
        assert!(trial["caster"].concentrating, "{spell}");
    }
}

#[test]
fn spirit_guardians_slow_enemies_and_spare_allies() {
    let trial = cast("spirit-guardians").ally("").foe_first().apart(10).fight();
    assert_eq!((trial["foe"].speed, trial["ally"].speed, trial.lost("ally")), (15, 30, 0));
}

#[test]
fn some_spells_strike_again_on_each_of_the_casters_turns() {
    let spells = [
        ("call-lightning", "3d10 lightning"),
        ("spiritual-weapon", "1d8+4 force"),
        ("sunbeam", "6d8 radiant"),
        ("vampiric-touch", "3d6 necrotic"),
    ];
    for (spell, dice) in spells {
        let trial = cast(spell).rounds(3).fight();
        assert_eq!(trial.dice(), [dice; 3].join(", "), "{spell}");
        assert!(trial["caster"].concentrating, "{spell}");
    }
}

#[test]
fn an_area_that_its_caster_moves_strikes_on_both_of_their_turns() {
    for (spell, dice) in [("moonbeam", "2d10 radiant"), ("conjure-animals", "3d10 slashing")] {
        assert_eq!(cast(spell).caster("speed = 0").apart(40).rounds(2).fight().dice(), [dice; 4].join(", "), "{spell}");
    }
}

#[test]
fn a_terror_wounds_at_each_failed_save_until_one_succeeds() {
    for (spell, first, later) in [("phantasmal-killer", 4, 4), ("weird", 10, 5)] {
        let faces = [vec![14], vec![1; first], vec![14], vec![1; later], vec![15]].concat();
        let trial = cast(spell).foe("saves = { wis = 0 }").rounds(3).roll(&faces);
        assert_eq!(trial.dice(), format!("{first}d10 psychic, {later}d10 psychic"), "{spell}");
        assert_eq!(trial.first_release("foe"), Some((2, "foe")), "{spell}");
        assert!(!trial["caster"].concentrating, "{spell}");
    }
}

#[test]
fn searing_smite_burns_before_each_save() {
    let swing_once = "name = 'Jab'\nuses = 1\nattack = 99\ndamage = '10 bludgeoning'";
    let duel = cast("searing-smite").then(swing_once).rounds(3);
    assert_eq!(duel.clone().fight().dice(), "10 bludgeoning, 1d6 fire, 1d6 fire, 1d6 fire, 1d6 fire");
    assert_eq!(duel.foe(PASSES).fight().dice(), "10 bludgeoning, 1d6 fire, 1d6 fire");
}

#[test]
fn ensnaring_strike_holds_and_pricks_and_the_large_save_with_advantage() {
    let trial = cast("ensnaring-strike").at(2).armed().fight();
    assert_eq!((trial.dice().as_str(), trial["foe"].has("restrained")), ("10 bludgeoning, 2d6 piercing", true));
    let giant = cast("ensnaring-strike").armed().foe_first().foe("size = 'large'\nsaves = { str = 0 }");
    assert!(!giant.roll(&[10, 14, 15])["foe"].has("restrained"));
    assert!(giant.roll(&[10, 14, 14])["foe"].has("restrained"));
}

#[test]
fn a_mark_or_favor_adds_to_each_hit() {
    for (spell, dice) in [("hex", "1d6 necrotic"), ("hunters-mark", "1d6 force"), ("divine-favor", "1d4 radiant")] {
        let trial = cast(spell).armed().rounds(2).fight();
        assert_eq!(trial.dice(), format!("10 bludgeoning, {dice}, 10 bludgeoning, {dice}"), "{spell}");
    }
}

#[test]
fn a_mark_adds_nothing_to_an_allys_hit() {
    assert_eq!(cast("hex").ally(JABS).rounds(2).fight().lost("foe"), 20);
}

#[test]
fn a_mark_moves_on_for_no_slot_when_its_bearer_drops() {
    for spell in ["hex", "hunters-mark"] {
        let trial = cast(spell).armed().foes(2).foe("hp = 11").rounds(3).played_well().fight();
        assert_eq!((trial.winner.as_deref(), trial.rounds), (Some("party"), 2), "{spell}");
    }
}

#[test]
fn the_later_acid_of_two_castings_adds_up() {
    for (spell, first, later) in [("acid-arrow", 4, 2), ("vitriolic-sphere", 10, 5)] {
        let trial = cast(spell).set("side.party.members", "caster = 2").twos();
        assert_eq!(trial.lost("foe"), 2 * (first + later) * 2, "{spell}");
    }
}
