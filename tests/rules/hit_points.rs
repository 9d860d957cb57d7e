//! Hit points, their maximum, and temporary hit points.

use bloodied::combat::Life;

use super::{
    bout::Bout,
    bout::*,
    support::{mean, run},
};

#[test]
fn damage_costs_that_many_hit_points() {
    assert_eq!(blow("2d6+3 fire").roll(&[2, 5])["d"].hp, 90);
}

#[test]
fn healing_stops_at_the_maximum() {
    assert_eq!(bout().d("start.hp = 95").once("d", "on = 'self', heal = '2d4+2'").roll(&[4, 4])["d"].hp, 100);
}

#[test]
fn nothing_starts_above_its_maximum() {
    assert_eq!(bout().d("start.hp = 500").roll(&[])["d"].hp, 100);
}

#[test]
fn damage_stops_at_0() {
    assert_eq!(blow("150 fire").a(LAST).roll(&[])["d"].hp, 0);
}

#[test]
fn an_effect_can_raise_the_maximum_and_healing_can_then_fill_it() {
    let trial = bout().once("d", "on = 'self', change_max_hp = '10', heal = '50'").roll(&[]);
    assert_eq!((trial["d"].hp, trial["d"].max_hp), (110, 110));
}

#[test]
fn a_maximum_changed_for_a_time_goes_back() {
    let fight = bout().once("a", "inflict = [{ name = 'withered', max_hp = -30, rounds = 1 }]");
    let trial = fight.roll(&[]);
    assert_eq!((trial["d"].hp, trial["d"].max_hp), (70, 100));
}

#[test]
fn lowering_the_maximum_clamps_hit_points_and_is_not_damage() {
    let trial = bout().d("start.temp_hp = 5").once("a", "change_max_hp = '-40'").roll(&[]);
    assert_eq!((trial["d"].hp, trial["d"].max_hp, trial["d"].temp_hp, trial["d"].taken), (60, 60, 5, 0));
}

#[test]
fn a_maximum_of_0_kills() {
    assert_eq!(bout().once("a", "change_max_hp = '-100'").roll(&[])["d"].life, Life::Dead);
}

#[test]
fn bloodied_is_half_the_maximum_or_less() {
    for (max, hp, bloodied) in [(100, 51, 0.0), (100, 50, 1.0), (7, 4, 0.0), (7, 3, 1.0), (1, 1, 0.0)] {
        let results = run(&bout().d(&format!("hp = {max}, start = {{ hp = {hp}, temp_hp = 50 }}")).to_string(), 1);
        assert_eq!(mean(&results, "sides.blue.members.d.bloodied"), bloodied, "{hp} of {max}");
    }
}

#[test]
fn temporary_hit_points_go_first() {
    let trial = blow("3 fire").d("start.temp_hp = 5").roll(&[]);
    assert_eq!((trial["d"].hp, trial["d"].temp_hp), (100, 2));
}

#[test]
fn only_the_excess_over_temporary_hit_points_costs_hit_points() {
    let trial = blow("8 fire").d("start.temp_hp = 5").roll(&[]);
    assert_eq!((trial["d"].hp, trial["d"].temp_hp), (97, 0));
}

#[test]
fn temporary_hit_points_do_not_add_up_and_the_larger_amount_is_kept() {
    for (offered, kept) in [(3, 5), (8, 8)] {
        let fight = bout().d("start.temp_hp = 5").once("d", &format!("on = 'self', temp_hp = '{offered}'"));
        assert_eq!(fight.roll(&[])["d"].temp_hp, kept);
    }
}

#[test]
fn an_effect_may_replace_temporary_hit_points_with_fewer() {
    let fight = bout().d("start.temp_hp = 5").once("d", "on = 'self', temp_hp = '3', replace_temp_hp = true");
    assert_eq!(fight.roll(&[])["d"].temp_hp, 3);
}

#[test]
fn healing_does_not_restore_temporary_hit_points() {
    let trial = blow("4 fire").d("start.temp_hp = 5").once("d", "on = 'self', heal = '9'").roll(&[]);
    assert_eq!((trial["d"].hp, trial["d"].temp_hp), (100, 1));
}

#[test]
fn temporary_hit_points_do_not_wake_the_dying() {
    let trial = bout().d(DYING).e(FIRST).once("e", "on = 'ally', temp_hp = '5', when = 'target down'").roll(&[10]);
    assert_eq!((trial["d"].hp, trial["d"].temp_hp, trial["d"].has("unconscious")), (0, 5, true));
}
