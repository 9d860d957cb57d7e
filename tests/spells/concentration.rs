//! What tests and ends Concentration.

use bloodied::combat::{Event, Test};

use super::{
    duel::Duel,
    duel::*,
    support::{Setup, Trial},
};

/// The caster, with no bonus to the save, concentrates on a ward when the foe does this.
fn disturbed_by(keys: &str) -> Setup {
    cast("shield-of-faith").caster("saves = { con = 0 }").foe(&format!("action = [{{ {keys} }}]"))
}

fn dcs(trial: &Trial) -> Vec<i32> {
    let dc = |event: &Event| match *event {
        Event::Judged { test: Test::Concentration, against, .. } => Some(against),
        _ => None,
    };
    trial.events.iter().filter_map(dc).collect()
}

#[test]
fn the_dc_is_half_the_damage_from_10_to_30() {
    for (damage, dc) in [(1, 10), (21, 10), (23, 11), (60, 30), (200, 30)] {
        assert_eq!(dcs(&disturbed_by(&format!("damage = '{damage} fire'")).roll(&[10])), [dc]);
    }
}

#[test]
fn a_failed_save_ends_the_spell() {
    let ac_after = |face| disturbed_by("damage = '1 fire'").roll(&[face])["caster"].ac;
    assert_eq!((ac_after(10), ac_after(9)), (12, 10));
}

#[test]
fn each_hit_brings_its_own_save() {
    assert_eq!(dcs(&disturbed_by("times = 3, damage = '1 fire'").roll(&[10, 10, 10])), [10; 3]);
}

#[test]
fn damage_that_temporary_hit_points_absorb_still_forces_the_save() {
    let trial = disturbed_by("damage = '30 fire'").caster("start = { temp_hp = 50 }").roll(&[14]);
    assert_eq!((trial["caster"].hp, dcs(&trial), trial["caster"].concentrating), (1000, vec![15], false));
}

#[test]
fn damage_brought_to_0_forces_no_save() {
    for defense in ["immune = ['fire']", "reduce = { fire = 5 }"] {
        assert!(disturbed_by("damage = '5 fire'").caster(defense).roll(&[])["caster"].concentrating, "{defense}");
    }
}

#[test]
fn a_lowered_maximum_forces_no_save() {
    let trial = disturbed_by("change_max_hp = -100").roll(&[]);
    assert_eq!((trial["caster"].hp, trial["caster"].concentrating), (900, true));
}

#[test]
fn being_incapacitated_ends_it_without_a_save() {
    assert_eq!(disturbed_by("inflict = ['stunned']").roll(&[])["caster"].ac, 10);
}

#[test]
fn a_second_concentration_spell_ends_the_first() {
    let trial = cast("shield-of-faith").then("cast = 'blur'").fight();
    assert_eq!((trial["caster"].ac, trial["caster"].has("blur")), (10, true));
}

#[test]
fn losing_it_frees_targets_and_ends_areas_and_granted_actions() {
    for (spell, dice) in [("spirit-guardians", "3d8 radiant"), ("spiritual-weapon", "1d8+4 force")] {
        let duel = cast(spell).caster("saves = { con = -99 }").foe("action = [{ uses = 1, damage = '1 fire' }]");
        assert_eq!(duel.rounds(3).fight().dice(), format!("{dice}, 1 fire"), "{spell}");
    }
    let trial = cast("bane").caster("saves = { con = -99 }").foe(STINGS).fight();
    assert_eq!(trial.first_release("foe"), Some((1, "foe")));
}
