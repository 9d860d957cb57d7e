//! Stabilizing, patching up and the Healer's Kit.

use bloodied::combat::Life;

use super::{bout::Bout, bout::*, support::Setup};

/// `e` goes first, and gives first aid before anything else.
fn medic() -> Setup {
    bout().e(FIRST).set("side.blue", "first_aid = 'always'")
}

#[test]
fn stabilizing_is_a_dc_10_medicine_check() {
    let fight = medic().d(DYING).e("skills.medicine = 2");
    assert_eq!(fight.roll(&[8])["d"].life, Life::Stable);
    assert_eq!(fight.roll(&[7, 10])["d"].life, Life::Dying { successes: 1, failures: 0 });
}

#[test]
fn medicine_is_the_wisdom_modifier_by_default() {
    assert_eq!(medic().d(DYING).e("abilities.wis = 17").totals(&[10]), [13]);
}

#[test]
fn patching_up_is_a_medicine_check_against_5_and_the_stacks() {
    let fight = medic().d(&bleeding(6)).d(&format!("{DYING}, reduce.bleed = 9"));
    let (patched, failed) = (fight.roll(&[11, 10]), fight.roll(&[10, 10]));
    assert_eq!((patched["d"].has("bleeding"), patched["d"].bleed_stacks), (false, 0));
    assert_eq!((failed["d"].has("bleeding"), failed["d"].bleed_stacks), (true, 5));
}

#[test]
fn a_20_does_not_pass_a_check_by_itself() {
    assert!(medic().d_alone().d(&bleeding(20)).roll(&[20])["d"].has("bleeding"));
}

#[test]
fn a_creature_may_patch_itself_against_the_stacks_left_after_the_tick() {
    let trial = medic().d_alone().d(&bleeding(6)).roll(&[10]);
    assert_eq!((trial["d"].hp, trial["d"].has("bleeding")), (94, false));
}

#[test]
fn first_aid_takes_the_action_and_leaves_the_bonus_action() {
    for patient in [DYING, &bleeding(3)] {
        let fight = medic().d(patient).gives("e", "damage = '10 fire'").gives("e", "damage = '1 fire', cost = 'bonus'");
        assert_eq!(fight.roll(&[15])["a"].taken, 1);
    }
}

#[test]
fn a_use_of_a_kit_does_either_with_no_check() {
    let fight = medic().e("healers_kit = 3");
    let (stabilized, patched) = (fight.clone().d(DYING).roll(&[]), fight.d(&bleeding(50)).roll(&[]));
    assert_eq!((stabilized["d"].life, stabilized["e"].left("healer's kit")), (Life::Stable, 2));
    assert_eq!((patched["d"].hp, patched["d"].bleed_stacks, patched["e"].left("healer's kit")), (100, 0, 2));
}

#[test]
fn on_someone_both_dying_and_bleeding_one_use_stops_only_the_bleeding() {
    let trial = medic().e("healers_kit = 3").d(DYING).d(&bleeding(4)).roll(&[10]);
    assert_eq!((trial["d"].has("bleeding"), trial["d"].life), (false, Life::Dying { successes: 1, failures: 0 }));
}

#[test]
fn an_empty_kit_leaves_the_check() {
    let fight = medic().e("healers_kit = 1").d(DYING).d(&bleeding(4)).rounds(2);
    assert_eq!(fight.roll(&[10, 10])["d"].life, Life::Stable);
}

#[test]
fn the_incapacitated_give_no_aid() {
    assert_eq!(medic().e("healers_kit = 1").e(&having("stunned")).d(DYING).roll(&[10])["e"].left("healer's kit"), 1);
}

#[test]
fn nobody_aids_an_enemy() {
    assert!(medic().e("healers_kit = 1").a(&bleeding(4)).roll(&[])["a"].has("bleeding"));
}

#[test]
fn never_gives_none() {
    assert!(bout().e("healers_kit = 1").d(&bleeding(4)).roll(&[])["d"].has("bleeding"));
}

/// `e` has a kit and an attack, under each kind of tactics.
fn wise() -> [Setup; 2] {
    ["best", "listed"].map(|tactics| {
        medic().set("side.blue", &format!("first_aid = 'wise', tactics = '{tactics}'")).e("healers_kit = 9")
    })
}

#[test]
fn wise_stops_the_bleeding_of_the_dying_in_a_fight() {
    for fight in wise() {
        assert!(!fight.gives("e", "damage = '5 fire'").d(DYING).d(&bleeding(4)).roll(&[10])["d"].has("bleeding"));
    }
}

#[test]
fn wise_stabilizes_one_who_is_a_failure_from_death() {
    for fight in wise() {
        let fight = fight.e(LAST).gives("e", "damage = '3 fire'").d(DYING);
        assert_eq!(fight.roll(&[1])["d"].life, Life::Stable);
    }
}

#[test]
fn wise_stabilizes_when_there_is_nothing_else_to_do() {
    for fight in wise() {
        assert_eq!(fight.d(DYING).roll(&[])["d"].life, Life::Stable);
    }
}

#[test]
fn wise_leaves_a_cut_that_threatens_no_life_until_the_fight_is_over() {
    for fight in wise() {
        let trial = fight.gives("e", "damage = '1 fire'").d(&bleeding(4)).rounds(4).roll(&[]);
        assert_eq!((trial["d"].taken, trial["a"].taken), (4 + 3 + 2 + 1, 4));
    }
}

#[test]
fn wise_fights_on_when_the_check_cannot_succeed() {
    for fight in wise() {
        let fight = fight.e("healers_kit = 0").gives("e", "damage = '1 fire'").d(DYING).d(&bleeding(16));
        assert_eq!(fight.roll(&[10])["a"].taken, 1);
    }
}

#[test]
fn wise_always_gives_aid_after_the_decision() {
    for fight in wise() {
        let won = fight.unset("side.red.members", "b").a("kind = 'object'").once("e", "damage = '100 fire'");
        let trial = won.d(&bleeding(4)).roll(&[9]);
        assert_eq!((trial["d"].taken, trial["d"].has("bleeding")), (4, false));
    }
}
