//! Bleed damage, Bleed Stacks and the Bleeding condition.

use bloodied::combat::Life;

use super::{
    bout::Bout,
    bout::*,
    support::{Setup, Trial},
};

/// `d`'s hit points and stacks, and whether it is Bleeding.
fn state(trial: &Trial) -> (i32, i32, bool) {
    (trial["d"].hp, trial["d"].bleed_stacks, trial["d"].has("bleeding"))
}

/// The damage lands after `d`'s turn, so nothing ticks.
fn cut(damage: &str) -> Setup {
    blow(damage).a(LAST)
}

#[test]
fn bleed_damage_gives_as_many_stacks_and_the_condition_under_either_preset() {
    for preset in ["preset = 'house'", "preset = 'srd'"] {
        assert_eq!(state(&cut("6 slashing + 4 bleed").rules(preset).roll(&[])), (90, 4, true));
    }
}

#[test]
fn new_stacks_add_to_the_old() {
    assert_eq!(state(&cut("4 bleed").d(&bleeding(3)).roll(&[])), (93, 6, true));
}

#[test]
fn stacks_are_the_damage_after_modifiers() {
    assert_eq!(state(&cut("10 bleed").d("vulnerable = ['bleed'], reduce.bleed = 2").roll(&[])), (87, 13, true));
}

#[test]
fn stacks_count_the_excess_past_0() {
    assert_eq!(state(&cut("9 bleed").d("start.hp = 2").roll(&[])), (0, 9, true));
}

#[test]
fn a_critical_hit_doubles_bleed_dice() {
    let fight = bout().a(LAST).gives("a", "attack = 0, damage = '1d4 bleed'");
    assert_eq!(state(&fight.roll(&[20, 2, 3])), (95, 5, true));
}

#[test]
fn bleed_reduced_to_0_gives_nothing() {
    assert_eq!(state(&cut("5 fire + 2 bleed").d("reduce.bleed = 2").roll(&[])), (95, 0, false));
}

#[test]
fn the_bloodless_are_immune_to_the_damage_and_to_the_condition() {
    let types = ["construct", "undead", "elemental", "ooze", "plant"].map(|kind| format!("type = '{kind}'"));
    for keys in types.iter().map(String::as_str).chain(["kind = 'object'", "bloodless = true"]) {
        let fight = bout().a(LAST).once("a", "damage = '4 bleed', inflict = ['bleeding']");
        assert_eq!(state(&fight.d(keys).roll(&[])), (100, 0, false), "{keys}");
    }
}

#[test]
fn every_other_type_bleeds_and_so_does_one_that_says_it_has_blood() {
    let types = ["aberration", "beast", "celestial", "dragon", "fey", "fiend", "giant", "humanoid", "monstrosity"];
    let others = ["type = 'undead', bloodless = false".into(), "kind = 'object', bloodless = false".into()];
    for keys in types.map(|kind| format!("type = '{kind}'")).iter().chain(&others) {
        assert_eq!(state(&cut("4 bleed").d(keys).d("fixed_initiative = 10").roll(&[])), (96, 4, true), "{keys}");
    }
}

#[test]
fn resistance_carries_over_only_from_all_three_physical_types() {
    let resisting = |types: &str| cut("9 bleed").d(&format!("resist = [{types}]")).roll(&[])["d"].taken;
    assert_eq!(resisting("'physical'"), 4);
    assert_eq!(resisting("'bludgeoning', 'piercing', 'slashing'"), 4);
    assert_eq!(resisting("'physical', 'bleed'"), 4);
    assert_eq!(resisting("'piercing', 'slashing'"), 9);
}

#[test]
fn the_least_physical_reduction_is_added_to_its_own_and_all_counts_once() {
    let reducing = |entries: &str| cut("20 bleed").d(&format!("reduce = {{ {entries} }}")).roll(&[])["d"].taken;
    assert_eq!(reducing("physical = 3"), 17);
    assert_eq!(reducing("bludgeoning = 2, piercing = 3, slashing = 4, bleed = 5"), 13);
    assert_eq!(reducing("piercing = 3, slashing = 4"), 20);
    assert_eq!(reducing("all = 3"), 17);
    assert_eq!(reducing("all = 3, physical = 2, bleed = 1"), 14);
}

#[test]
fn physical_immunity_and_vulnerability_do_not_carry_over() {
    for keys in ["immune = ['physical']", "vulnerable = ['physical']"] {
        assert_eq!(cut("10 bleed").d(keys).roll(&[])["d"].taken, 10);
    }
}

#[test]
fn temporary_hit_points_absorb_the_other_types_first() {
    assert_eq!(state(&cut("2 bleed + 4 slashing").d("start.temp_hp = 5").roll(&[])), (99, 2, true));
    assert_eq!(state(&cut("2 bleed + 3 slashing").d("start.temp_hp = 5").roll(&[])), (100, 2, false));
}

#[test]
fn wholly_absorbed_bleed_gives_dormant_stacks_that_neither_tick_nor_decay() {
    let trial = blow("4 bleed").d("start.temp_hp = 5").rounds(3).roll(&[]);
    assert_eq!((state(&trial), trial["d"].temp_hp), ((100, 4, false), 1));
}

#[test]
fn dormant_stacks_count_once_bleeding_starts() {
    assert_eq!(state(&blow("1 bleed").d("start.bleed_stacks = 4").roll(&[])), (94, 4, true));
}

#[test]
fn bleed_damage_at_0_hit_points_costs_none_and_so_does_not_start_the_bleeding() {
    let fight = cut("3 bleed").d(DYING).set("side.red", "finish_downed = true");
    assert_eq!(state(&fight.roll(&[10])), (0, 3, false));
}

#[test]
fn each_turn_starts_with_the_stacks_as_damage_and_then_one_fewer() {
    assert_eq!(state(&bout().d(&bleeding(4)).rounds(2).roll(&[])), (100 - 4 - 3, 2, true));
}

#[test]
fn the_tick_meets_modifiers_and_temporary_hit_points_and_adds_no_stacks() {
    let fight = bout().d(&bleeding(10)).d("resist = ['physical'], reduce.physical = 1, start.temp_hp = 3");
    assert_eq!(state(&fight.roll(&[])), (99, 9, true));
}

#[test]
fn a_tick_reduced_to_0_still_costs_a_stack() {
    assert_eq!(state(&bout().d(&bleeding(3)).d("reduce.bleed = 5").roll(&[])), (100, 2, true));
}

#[test]
fn it_ends_with_the_turn_in_which_the_stacks_reach_0() {
    assert_eq!(state(&bout().d(&bleeding(2)).rounds(2).roll(&[])), (97, 0, false));
}

#[test]
fn it_lasts_through_that_turn_so_a_stack_gained_by_then_keeps_it_going() {
    let fight = bout().d(&bleeding(1)).d("start.temp_hp = 9").once("d", "on = 'self', damage = '2 bleed'");
    assert_eq!(state(&fight.roll(&[])), (100, 2, true));
}

#[test]
fn any_magical_healing_ends_it_and_clears_the_stacks() {
    for magic in ["magical = true", "spell = true"] {
        let fight = bout().d(&bleeding(5)).once("d", &format!("on = 'self', heal = '1', {magic}"));
        assert_eq!(state(&fight.roll(&[])), (96, 0, false));
    }
}

#[test]
fn ordinary_healing_and_magical_temporary_hit_points_do_not() {
    assert_eq!(state(&bout().d(&bleeding(5)).once("d", "on = 'self', heal = '1'").roll(&[])), (96, 4, true));
    let ward = bout().d(&bleeding(5)).once("d", "on = 'self', temp_hp = '1', spell = true");
    assert_eq!(state(&ward.roll(&[])), (95, 4, true));
}

#[test]
fn magical_healing_clears_even_dormant_stacks_at_full_hit_points() {
    let fight = bout().d("start.bleed_stacks = 5").once("d", "on = 'self', heal = '1', magical = true");
    assert_eq!(state(&fight.roll(&[])), (100, 0, false));
}

#[test]
fn whatever_else_ends_it_clears_the_stacks() {
    assert_eq!(state(&bout().d(&bleeding(5)).once("d", "on = 'self', cure = ['bleeding']").roll(&[])), (95, 0, false));
    let timed = bout().once("a", "inflict = [{ condition = 'bleeding', levels = 5, rounds = 1 }]");
    assert_eq!(state(&timed.roll(&[])), (95, 0, false));
}

#[test]
fn any_rest_and_an_hours_wait_clear_the_stacks() {
    for stage in ["rest = 'short'", "rest = 'long'", "hours = 1"] {
        assert_eq!(state(&bout().d(&bleeding(5)).stage(stage).roll(&[])), (100, 0, false));
        assert_eq!(state(&bout().d("start.bleed_stacks = 5").stage(stage).roll(&[])), (100, 0, false));
    }
}

#[test]
fn at_0_hit_points_each_tick_is_a_failed_death_save() {
    let trial = bout().d(&bleeding(3)).d(DYING).roll(&[10]);
    assert_eq!((trial["d"].life, trial["d"].exhaustion), (Life::Dying { successes: 1, failures: 1 }, 0));
}

#[test]
fn a_tick_that_deals_no_damage_is_no_failure() {
    let trial = bout().d(&bleeding(1)).d(DYING).d("resist = ['bleed']").roll(&[10]);
    assert_eq!(trial["d"].life, Life::Dying { successes: 1, failures: 0 });
}
