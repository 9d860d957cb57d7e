//! True damage.

use bloodied::combat::Life;

use super::{bout::Bout, bout::*, support::error};

#[test]
fn no_modifier_changes_it_under_either_preset() {
    for keys in ["immune = ['all']", "resist = ['all']", "vulnerable = ['all']", "reduce.all = 5", &having("petrified")]
    {
        for preset in ["preset = 'house'", "preset = 'srd'"] {
            assert_eq!(blow("11 true").rules(preset).d(keys).roll(&[])["d"].taken, 11, "{keys}");
        }
    }
}

#[test]
fn a_critical_hit_does_not_double_it() {
    let fight = bout().gives("a", "attack = 0, damage = '1d6 true + 1d6 fire'");
    assert_eq!(fight.roll(&[20, 6, 1, 1])["d"].taken, 8);
}

#[test]
fn a_damage_bonus_does_not_raise_it() {
    let fight = bout().a("trait = [{ name = 'Fury', damage_bonus = '3' }]").gives("a", "attack = 0, damage = '5 true'");
    assert_eq!(fight.roll(&[15])["d"].taken, 5);
}

#[test]
fn only_its_own_actions_save_halves_it_and_evasion_does_not() {
    let fight = bout()
        .gives("a", "save = { ability = 'dex', dc = 10 }, on_success = 'half', damage = '11 true'")
        .d("trait = [{ name = 'Evasion', features = ['evasion'] }]");
    assert_eq!(fight.roll(&[10])["d"].taken, 5);
    assert_eq!(fight.roll(&[9])["d"].taken, 11);
}

#[test]
fn a_reaction_does_not_lessen_it() {
    let fight = blow("10 true").gives("d", "cost = 'reaction', trigger = 'damaged', absorb = 'half'");
    assert_eq!(fight.roll(&[])["d"].taken, 10);
}

#[test]
fn temporary_hit_points_absorb_it() {
    let trial = blow("8 true").d("start.temp_hp = 5").roll(&[]);
    assert_eq!((trial["d"].hp, trial["d"].temp_hp), (97, 0));
}

#[test]
fn naming_it_in_a_modifier_is_an_error() {
    for keys in ["immune = ['true']", "resist = ['True']", "vulnerable = ['true']", "reduce = { true = 1 }"] {
        assert!(error(&bout().d(keys).to_string()).contains("cannot be modified"), "{keys}");
    }
}

#[test]
fn a_drop_that_includes_any_gives_disadvantage_on_every_death_save() {
    assert_eq!(blow("99 fire + 1 true").rounds(2).totals(&[19, 14, 12, 20]), [12, 10]);
}

#[test]
fn the_1_and_the_20_are_read_from_the_die_that_is_kept() {
    assert_eq!(blow("100 true").roll(&[20, 1])["d"].life, Life::Dying { successes: 0, failures: 2 });
    assert_eq!(blow("100 true").roll(&[20, 20])["d"].hp, 1);
}

#[test]
fn true_damage_before_or_after_the_drop_gives_no_disadvantage() {
    assert_eq!(blow("50 true").once("b", "damage = '50 fire'").totals(&[15]), [13]);
    let after = blow("100 fire").once("b", "damage = '1 true'").set("side.red", "finish_downed = true");
    assert_eq!(after.totals(&[15]), [13]);
}

#[test]
fn checks_to_stabilize_have_disadvantage() {
    let fight = blow("100 true").e("fixed_initiative = 12").set("side.blue", "first_aid = 'always'");
    assert_eq!(fight.totals(&[18, 11]), [11]);
}

#[test]
fn checks_to_revive_have_disadvantage() {
    let fight = blow("100 true").rules("npc_death = 'instant'").once("e", "on = 'ally', revive = true, revive_dc = 10");
    assert_eq!(fight.roll(&[18, 9])["d"].life, Life::Dead);
    assert_eq!(fight.roll(&[18, 10])["d"].hp, 1);
}

#[test]
fn the_disadvantage_ends_when_hit_points_are_regained() {
    let fight = blow("100 true").once("a", "damage = '5 fire'").rounds(2);
    assert_eq!(fight.totals(&[20, 20, 15]), [18, 11]);
}
