//! Damage types, and what modifies damage.

use super::{
    bout::Bout,
    bout::*,
    support::{Setup, error},
};

const PHYSICAL: [&str; 3] = ["bludgeoning", "piercing", "slashing"];
const OTHERS: [&str; 10] =
    ["acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder"];

#[test]
fn the_thirteen_types_are_only_labels() {
    for kind in PHYSICAL.iter().chain(&OTHERS) {
        let trial = blow(&format!("10 {kind}")).roll(&[]);
        assert_eq!((trial["d"].hp, trial["d"].conditions.len()), (90, 0), "{kind}");
    }
}

#[test]
fn a_modifier_touches_its_own_type_alone() {
    for resisted in PHYSICAL.iter().chain(&OTHERS) {
        let all = PHYSICAL.iter().chain(&OTHERS).map(|kind| format!("2 {kind}")).collect::<Vec<_>>().join(" + ");
        assert_eq!(taken(&format!("resist = ['{resisted}']"), &all), 25, "{resisted}");
    }
}

#[test]
fn damage_without_a_type_is_an_error() {
    assert!(error(&blow("1d8+2").to_string()).contains("needs a damage type"));
}

#[test]
fn physical_is_bludgeoning_piercing_and_slashing() {
    PHYSICAL.iter().for_each(|kind| assert_eq!(taken("immune = ['physical']", &format!("10 {kind}")), 0));
    OTHERS.iter().for_each(|kind| assert_eq!(taken("immune = ['physical']", &format!("10 {kind}")), 10));
}

#[test]
fn all_is_every_type_but_true() {
    for kind in PHYSICAL.iter().chain(&OTHERS).chain(&["bleed"]) {
        assert_eq!(taken("immune = ['all']", &format!("10 {kind}")), 0);
    }
    assert_eq!(taken("immune = ['all']", "10 true"), 10);
}

#[test]
fn physical_and_all_are_for_modifiers_only() {
    for word in ["physical", "all"] {
        assert!(error(&blow(&format!("5 {word}")).to_string()).contains("modifiers only"));
    }
}

#[test]
fn immunity_stops_it_all() {
    assert_eq!(taken("immune = ['cold']", "10 cold"), 0);
}

#[test]
fn resistance_halves_and_rounds_down() {
    assert_eq!(taken("resist = ['cold']", "11 cold"), 5);
}

#[test]
fn vulnerability_adds_half_and_rounds_down() {
    assert_eq!(taken("vulnerable = ['cold']", "11 cold"), 16);
}

#[test]
fn reduction_takes_off_its_amount_to_a_minimum_of_0() {
    assert_eq!(taken("reduce.cold = 3", "10 cold"), 7);
    assert_eq!(taken("reduce.cold = 30", "10 cold + 4 fire"), 4);
}

#[test]
fn reduction_comes_after_resistance_so_15_fire_is_4() {
    assert_eq!(taken("resist = ['fire'], reduce.fire = 3", "15 fire"), 4);
}

#[test]
fn reduction_comes_after_vulnerability() {
    assert_eq!(taken("vulnerable = ['fire'], reduce.fire = 4", "10 fire"), 11);
}

#[test]
fn resistance_and_vulnerability_cancel_however_many_sources_each_has() {
    assert_eq!(taken("resist = ['slashing', 'physical', 'all'], vulnerable = ['slashing']", "11 slashing"), 11);
    assert_eq!(taken("resist = ['slashing'], vulnerable = ['slashing', 'physical', 'all']", "11 slashing"), 11);
}

#[test]
fn two_sources_of_resistance_halve_once() {
    assert_eq!(taken("resist = ['slashing', 'physical']", "12 slashing"), 6);
}

fn cursed_with_cold() -> Setup {
    bout()
        .once("a", "inflict = [{ name = 'chill', vulnerable = ['cold'], rounds = 1 }]")
        .gives("b", "damage = '10 cold'")
}

#[test]
fn inflicted_vulnerability_cancels_innate_resistance() {
    assert_eq!(cursed_with_cold().d("resist = ['cold']").roll(&[])["d"].taken, 10);
}

#[test]
fn inflicted_vulnerability_does_nothing_to_the_immune() {
    assert_eq!(cursed_with_cold().d("immune = ['cold']").roll(&[])["d"].taken, 0);
}

#[test]
fn a_granted_modifier_ends_with_its_effect() {
    assert_eq!(cursed_with_cold().rounds(2).roll(&[])["d"].taken, 15 + 10);
}

#[test]
fn a_hit_is_totalled_by_type_so_reduction_applies_once_for_each() {
    assert_eq!(taken("reduce.all = 3", "4 fire + 4 fire + 5 cold"), 5 + 2);
}

#[test]
fn reduction_applies_to_each_hit() {
    assert_eq!(bout().gives("a", "damage = '5 fire', times = 2").d("reduce.fire = 3").roll(&[])["d"].taken, 4);
}

#[test]
fn each_type_is_at_least_0() {
    assert_eq!(blow("1d4-5 slashing + 3 fire").roll(&[1])["d"].taken, 3);
}

#[test]
fn reductions_from_different_entries_add_up() {
    assert_eq!(taken("reduce = { slashing = 1, physical = 2, all = 4 }", "10 slashing"), 3);
}

#[test]
fn a_save_halves_each_type_before_modifiers() {
    let fight =
        bout().gives("a", "save = { ability = 'dex', dc = 10 }, on_success = 'half', damage = '15 fire + 5 cold'");
    assert_eq!(fight.d("vulnerable = ['fire'], reduce.cold = 1").roll(&[10])["d"].taken, 10 + 1);
}

#[test]
fn a_successful_save_stops_everything_by_default() {
    assert_eq!(save("dex").roll(&[10])["d"].taken, 0);
    assert_eq!(save("dex").roll(&[9])["d"].taken, 2);
}

#[test]
fn damage_taken_counts_temporary_hit_points_and_the_excess_past_0() {
    let trial = blow("300 fire").a(LAST).d("resist = ['fire'], start.temp_hp = 5").roll(&[]);
    assert_eq!((trial["d"].taken, trial["a"].dealt), (150, 150));
}

fn concentrating() -> Setup {
    bout().d(FIRST).once("d", "on = 'self', concentration = true, inflict = [{ name = 'ward', ac = 1 }]")
}

#[test]
fn damage_taken_sets_the_concentration_dc() {
    let fight = concentrating().d("resist = ['fire'], start.temp_hp = 50").gives("a", "damage = '62 fire'");
    assert!(fight.roll(&[15])["d"].concentrating);
    assert!(!fight.roll(&[14])["d"].concentrating);
}

#[test]
fn taking_0_is_not_taking_damage() {
    assert!(concentrating().d("reduce.fire = 9").gives("a", "damage = '9 fire'").roll(&[])["d"].concentrating);
}

#[test]
fn a_critical_hit_rolls_the_dice_twice_and_adds_flat_modifiers_once() {
    let fight = bout().gives("a", "attack = 0, damage = '1d8+4 slashing + 1d6 fire'");
    assert_eq!(fight.roll(&[20, 1, 2, 3, 4])["d"].taken, 1 + 2 + 4 + 3 + 4);
}

#[test]
fn damage_behind_a_save_is_never_doubled() {
    let fight = attack("rider = [{ save = { ability = 'con', dc = 10 }, damage = '1d6 poison' }]");
    assert_eq!(fight.roll(&[20, 1, 6])["d"].taken, 1 + 6);
}

#[test]
fn srd_vulnerability_doubles_after_resistance_with_rounding_between() {
    for rules in ["preset = 'srd'", "vulnerability = 'double'"] {
        let fight = blow("11 cold").rules(rules).d("vulnerable = ['cold']");
        assert_eq!(fight.roll(&[])["d"].taken, 22);
        assert_eq!(fight.d("resist = ['cold']").roll(&[])["d"].taken, 10);
    }
}

#[test]
fn srd_reduction_comes_first() {
    for rules in ["preset = 'srd'", "reduction = 'first'"] {
        assert_eq!(blow("15 fire").rules(rules).d("resist = ['fire'], reduce.fire = 3").roll(&[])["d"].taken, 6);
    }
}

#[test]
fn a_setting_overrides_its_preset_and_leaves_the_others() {
    let fight = blow("15 fire").rules("preset = 'srd', reduction = 'last'").d("vulnerable = ['fire'], reduce.fire = 3");
    assert_eq!(fight.roll(&[])["d"].taken, 27);
}
