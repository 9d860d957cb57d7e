//! Dropping to 0 hit points, death saves, and the settings that bear on them.

use bloodied::combat::Life;

use super::{bout::Bout, bout::*, support::Setup};

fn dying(successes: u8, failures: u8) -> Life {
    Life::Dying { successes, failures }
}

/// The damage lands after `d`'s turn, so it makes no death save.
fn felled(damage: u32) -> Setup {
    blow(&format!("{damage} fire")).a(LAST)
}

fn saves(faces: &[u16]) -> Life {
    bout().d(DYING).rounds(faces.len() as u16).roll(faces)["d"].life
}

/// `a` does this to `d` while it is dying, and `d`'s turn comes first.
fn kicked(action: &str) -> Setup {
    bout().d(DYING).a(LAST).once("a", action).set("side.red", "finish_downed = true")
}

#[test]
fn a_drop_brings_unconsciousness_a_level_of_exhaustion_and_dying() {
    let trial = felled(100).roll(&[]);
    assert_eq!((trial["d"].has("unconscious"), trial["d"].exhaustion, trial["d"].life), (true, 1, Life::DYING));
}

#[test]
fn the_level_can_be_switched_off() {
    for rules in ["exhaustion_on_drop = false", "preset = 'srd'"] {
        let trial = felled(100).rules(rules).d("kind = 'pc'").roll(&[]);
        assert_eq!((trial["d"].exhaustion, trial["d"].life), (0, Life::DYING));
    }
}

#[test]
fn each_drop_from_above_0_brings_another_level() {
    let trial = bout().gives("a", "damage = '100 fire'").rounds(2).roll(&[20, 15]);
    assert_eq!((trial["d"].exhaustion, trial["d"].drops), (2, 2));
}

#[test]
fn a_sixth_level_from_a_drop_kills() {
    assert_eq!(felled(100).d("start.exhaustion = 5").roll(&[])["d"].life, Life::Dead);
    assert_eq!(felled(100).d("start.exhaustion = 4").roll(&[])["d"].life, Life::DYING);
}

#[test]
fn a_creature_immune_to_exhaustion_gains_none_from_a_drop() {
    assert_eq!(felled(100).d("immune = ['exhaustion']").roll(&[])["d"].exhaustion, 0);
}

#[test]
fn starting_at_0_is_dying_with_no_exhaustion_under_any_setting() {
    let trial = bout().d(DYING).rules("npc_death = 'instant'").roll(&[10]);
    assert_eq!((trial["d"].life, trial["d"].exhaustion), (dying(1, 0), 0));
}

#[test]
fn an_object_is_destroyed_at_0() {
    let trial = felled(100).d("kind = 'object'").roll(&[]);
    assert_eq!((trial["d"].life, trial["d"].exhaustion), (Life::Dead, 0));
}

#[test]
fn an_object_fails_every_save_and_is_immune_to_poison_and_psychic_damage() {
    assert_eq!(save("con").d("kind = 'object'").roll(&[])["d"].taken, 2);
    assert_eq!(taken("kind = 'object'", "5 poison + 5 psychic + 1 fire"), 1);
}

#[test]
fn instant_npc_death_kills_on_the_drop() {
    for rules in ["npc_death = 'instant'", "preset = 'srd'"] {
        assert_eq!(felled(100).rules(rules).roll(&[])["d"].life, Life::Dead);
    }
}

#[test]
fn exact_zero_spares_only_an_npc_with_no_excess_damage() {
    let life = |damage| felled(damage).d("start.temp_hp = 5").rules("npc_death = 'exact-zero'").roll(&[])["d"].life;
    assert_eq!((life(105), life(106)), (Life::DYING, Life::Dead));
}

#[test]
fn npc_death_never_touches_a_pc_or_an_npc_with_death_saves() {
    for rules in ["npc_death = 'instant'", "npc_death = 'exact-zero'"] {
        for keys in ["kind = 'pc'", "death_saves = true"] {
            assert_eq!(felled(150).rules(rules).d(keys).roll(&[])["d"].life, Life::DYING);
        }
    }
}

#[test]
fn the_side_named_party_is_of_pcs_unless_they_say_otherwise() {
    let fight = felled(100).rules("npc_death = 'instant'").unset("side", "blue");
    let fight = fight.set("side.party", "members = { d = 1, e = 1 }, first_aid = 'never'");
    assert_eq!(fight.roll(&[])["d"].life, Life::DYING);
    assert_eq!(fight.d("kind = 'npc'").roll(&[])["d"].life, Life::Dead);
}

#[test]
fn massive_damage_does_not_kill_under_the_house_rules() {
    assert_eq!(felled(1000).roll(&[])["d"].life, Life::DYING);
}

#[test]
fn massive_damage_kills_when_the_excess_reaches_the_maximum() {
    for rules in ["massive_damage = true", "preset = 'srd'"] {
        let life =
            |damage| felled(damage).rules(rules).d("kind = 'pc', start = { hp = 6, temp_hp = 4 }").roll(&[])["d"].life;
        assert_eq!((life(109), life(110)), (Life::DYING, Life::Dead));
    }
}

#[test]
fn a_death_save_succeeds_on_10() {
    assert_eq!((saves(&[10]), saves(&[9])), (dying(1, 0), dying(0, 1)));
}

#[test]
fn three_failures_kill_and_three_successes_stabilize_in_any_order() {
    assert_eq!(saves(&[9, 10, 9, 10, 9]), Life::Dead);
    assert_eq!(saves(&[9, 10, 9, 10, 10]), Life::Stable);
}

#[test]
fn a_1_is_two_failures() {
    assert_eq!(saves(&[1]), dying(0, 2));
}

#[test]
fn a_20_gives_1_hit_point_whatever_the_exhaustion_and_the_turn_goes_on() {
    let trial = bout().d("start = { hp = 0, exhaustion = 5 }").gives("d", "damage = '3 fire'").roll(&[20]);
    assert_eq!((trial["d"].hp, trial["d"].life, trial["a"].taken), (1, Life::Up, 3));
}

#[test]
fn exhaustion_lowers_a_death_save_but_makes_no_1_of_it() {
    assert_eq!(blow("100 fire").roll(&[11])["d"].life, dying(0, 1));
    assert_eq!(blow("100 fire").roll(&[12])["d"].life, dying(1, 0));
    assert_eq!(blow("100 fire").roll(&[3])["d"].life, dying(0, 1));
}

#[test]
fn a_death_save_has_no_ability_so_drink_loads_and_shocks_leave_it_alone() {
    let keys =
        "abilities.con = 20, saves.con = 9, carrying = 999, start = { intoxicated = 5, conditions = ['shocked'] }";
    assert_eq!(bout().d(DYING).d(keys).totals(&[10]), [10]);
}

#[test]
fn the_stable_stay_unconscious_and_make_no_saves() {
    let trial = bout().d(DYING).rounds(6).roll(&[10, 10, 10]);
    assert_eq!((trial["d"].life, trial["d"].has("unconscious")), (Life::Stable, true));
}

#[test]
fn damage_at_0_is_a_failure_and_no_exhaustion_under_either_preset() {
    for preset in ["preset = 'house'", "preset = 'srd'"] {
        let trial = kicked("damage = '99 fire'").rules(preset).roll(&[10]);
        assert_eq!((trial["d"].life, trial["d"].exhaustion), (dying(1, 1), 0));
    }
}

#[test]
fn a_critical_hit_at_0_is_two_failures() {
    assert_eq!(kicked("attack = 0, damage = '1 fire'").roll(&[10, 15, 2])["d"].life, dying(1, 2));
    assert_eq!(kicked("attack = 0, range = 30, damage = '1 fire'").roll(&[10, 15])["d"].life, dying(1, 1));
}

#[test]
fn damage_at_0_that_reaches_the_maximum_kills_even_under_the_house_rules() {
    assert_eq!(kicked("damage = '100 fire'").roll(&[10])["d"].life, Life::Dead);
}

#[test]
fn damage_at_0_is_a_failure_even_if_temporary_hit_points_absorb_it() {
    assert_eq!(kicked("damage = '3 fire'").d("start.temp_hp = 5").roll(&[10])["d"].life, dying(1, 1));
}

#[test]
fn no_damage_at_0_is_no_failure() {
    assert_eq!(kicked("damage = '3 fire'").d("immune = ['fire']").roll(&[10])["d"].life, dying(1, 0));
}

#[test]
fn damage_makes_the_stable_dying_again_with_a_fresh_count() {
    let fight = kicked("damage = '1 fire', when = 'round = 4'").rounds(4);
    assert_eq!(fight.roll(&[9, 10, 10, 10])["d"].life, dying(0, 1));
}

#[test]
fn healing_wakes_the_dying_and_keeps_their_exhaustion() {
    let trial = blow("100 fire").once("e", "on = 'ally', heal = '7'").roll(&[5]);
    assert_eq!((trial["d"].hp, trial["d"].life, trial["d"].exhaustion), (7, Life::Up, 1));
}

#[test]
fn regaining_hit_points_resets_the_count() {
    let fight = bout().d(DYING).once("e", "on = 'ally', heal = '7'").a(LAST).once("a", "damage = '7 fire'");
    assert_eq!(fight.roll(&[1])["d"].life, Life::DYING);
}

#[test]
fn the_dead_cannot_be_healed() {
    let trial = blow("100 fire").rules("npc_death = 'instant'").once("e", "on = 'ally', heal = '7'").roll(&[]);
    assert_eq!((trial["d"].hp, trial["d"].life), (0, Life::Dead));
}
