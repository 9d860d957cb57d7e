//! The SRD's other conditions, as far as they bear on a fight without positions.

use super::{bout::Bout, bout::*};

const DEFENSELESS: [&str; 4] = ["paralyzed", "petrified", "stunned", "unconscious"];
const RANGED: &str = "range = 60";

#[test]
fn attacks_by_the_blinded_have_disadvantage_and_attacks_on_them_advantage() {
    assert_eq!(attack("").a(&having("blinded")).totals(&[15, 4]), [4]);
    assert_eq!(attack("").d(&having("blinded")).totals(&[4, 15]), [15]);
}

#[test]
fn the_blinded_cannot_use_what_needs_sight() {
    assert_eq!(bout().a(&having("blinded")).gives("a", "sight = true, damage = '1 fire'").roll(&[])["a"].dealt, 0);
}

#[test]
fn the_charmed_harm_anyone_but_the_charmer() {
    let trial = bout().once("a", "inflict = ['charmed']").gives("d", "damage = '1 fire'").roll(&[]);
    assert_eq!((trial["a"].taken, trial["b"].taken), (0, 1));
}

#[test]
fn the_deafened_fight_as_usual() {
    assert_eq!(attack("verbal = true").a(&having("deafened")).d(&having("deafened")).totals(&[15]), [15]);
}

#[test]
fn five_conditions_make_speed_0_and_nothing_raises_it() {
    for condition in ["grappled", "paralyzed", "petrified", "restrained", "unconscious"] {
        let fight = bout().d(&having(condition)).once("a", "inflict = [{ name = 'hurried', speed = 10 }]");
        assert_eq!(fight.roll(&[])["d"].speed, 0, "{condition}");
    }
}

#[test]
fn the_stunned_keep_their_speed() {
    assert_eq!(bout().d(&having("stunned")).roll(&[])["d"].speed, 30);
}

#[test]
fn the_grappled_have_disadvantage_against_all_but_the_grappler() {
    let grappled_by = |who| bout().once(who, "inflict = ['grappled']").gives("d", "attack = 0, damage = '1 fire'");
    assert_eq!(grappled_by("a").totals(&[15]), [15]);
    assert_eq!(grappled_by("b").totals(&[15, 4]), [4]);
}

#[test]
fn a_grapple_ends_when_the_grappler_is_incapacitated() {
    assert!(
        !bout().once("a", "inflict = ['grappled']").once("e", "inflict = ['stunned']").roll(&[])["d"].has("grappled")
    );
}

#[test]
fn the_incapacitated_take_no_action_of_any_kind() {
    for condition in DEFENSELESS.into_iter().chain(["incapacitated"]) {
        let costs = ["'action'", "'bonus'", "'extra'", "'reaction', trigger = 'damaged'"];
        let fight = costs
            .iter()
            .fold(blow("4 fire"), |fight, cost| fight.gives("d", &format!("damage = '1 fire', cost = {cost}")));
        assert_eq!(fight.roll(&[])["a"].taken, 4);
        let trial = fight.d(&having(condition)).roll(&[]);
        assert_eq!((trial["d"].has("incapacitated"), trial["a"].taken), (true, 0), "{condition}");
    }
}

#[test]
fn being_incapacitated_breaks_concentration() {
    let fight =
        bout().once("a", "concentration = true, inflict = ['poisoned']").once("e", "inflict = ['incapacitated']");
    assert!(!fight.roll(&[])["d"].has("poisoned"));
}

#[test]
fn initiative_has_disadvantage_for_the_incapacitated_and_advantage_for_the_invisible() {
    assert_eq!(initiative().d(&having("incapacitated")).totals(&[15, 4]), [4]);
    assert_eq!(initiative().d(&having("invisible")).totals(&[4, 15]), [15]);
}

#[test]
fn being_incapacitated_alone_gives_attackers_nothing() {
    assert_eq!(attack("").d(&having("incapacitated")).totals(&[15]), [15]);
}

#[test]
fn attacks_by_the_invisible_have_advantage_and_attacks_on_them_disadvantage() {
    assert_eq!(attack("").a(&having("invisible")).totals(&[4, 15]), [15]);
    assert_eq!(attack("").d(&having("invisible")).totals(&[15, 4]), [4]);
}

#[test]
fn the_invisible_are_passed_over_by_what_needs_sight() {
    let trial = bout().d(&having("invisible")).gives("a", "sight = true, damage = '1 fire'").roll(&[]);
    assert_eq!((trial["d"].taken, trial["e"].taken), (0, 1));
}

#[test]
fn invisibility_is_no_help_against_one_who_sees_it() {
    let seer = "trait = [{ name = 'Blindsight', features = ['blindsight'] }]";
    assert_eq!(attack("").a(seer).d(&having("invisible")).totals(&[15]), [15]);
    assert_eq!(attack("").d(seer).a(&having("invisible")).totals(&[15]), [15]);
}

#[test]
fn the_defenseless_fail_strength_and_dexterity_saves_and_roll_the_rest() {
    for condition in DEFENSELESS {
        ["str", "dex"].iter().for_each(|ability| assert!(save(ability).d(&having(condition)).roll(&[])["d"].taken > 0));
        assert_eq!(save("con").d(&having(condition)).totals(&[15]), [15]);
    }
}

#[test]
fn attacks_on_the_defenseless_and_the_restrained_have_advantage() {
    for condition in DEFENSELESS.into_iter().chain(["restrained"]) {
        assert_eq!(attack("").d(&having(condition)).totals(&[4, 15]), [15], "{condition}");
    }
}

#[test]
fn a_hit_on_the_paralyzed_or_unconscious_from_within_5_feet_is_critical() {
    let melee = |condition| bout().gives("a", "attack = 0, damage = '1d6 fire'").d(&having(condition));
    assert_eq!(melee("paralyzed").roll(&[10, 2, 3, 4])["d"].taken, 7);
    assert_eq!(melee("unconscious").roll(&[10, 2, 3, 4])["d"].taken, 7);
    assert_eq!(melee("stunned").roll(&[10, 2, 3])["d"].taken, 3);
    assert_eq!(melee("paralyzed").roll(&[9, 2])["d"].taken, 0);
}

#[test]
fn a_hit_on_them_from_farther_is_not() {
    let fight = bout().gives("a", "attack = 0, range = 60, damage = '1d6 fire'").d(&having("paralyzed"));
    assert_eq!(fight.roll(&[10, 2, 3])["d"].taken, 3);
}

#[test]
fn the_petrified_resist_all_damage_and_cannot_be_poisoned() {
    let trial =
        bout().d(&having("petrified")).once("a", "damage = '9 poison + 9 force', inflict = ['poisoned']").roll(&[]);
    assert_eq!((trial["d"].taken, trial["d"].has("poisoned")), (8, false));
}

#[test]
fn the_poisoned_have_disadvantage_on_attacks_and_checks_but_not_saves() {
    assert_eq!(attack("").a(&having("poisoned")).totals(&[15, 4]), [4]);
    assert_eq!(check().d(&having("poisoned")).totals(&[15, 14]), [14]);
    assert_eq!(save("con").d(&having("poisoned")).totals(&[15]), [15]);
}

#[test]
fn the_prone_stand_up_on_their_turn() {
    assert_eq!(attack("").a(&having("prone")).totals(&[15]), [15]);
}

#[test]
fn with_speed_0_they_stay_down_and_attack_with_disadvantage() {
    assert_eq!(attack("").a(&having("prone")).a("speed = 0").totals(&[15, 4]), [4]);
}

#[test]
fn attacks_on_the_prone_have_advantage_within_5_feet_and_disadvantage_from_farther() {
    assert_eq!(attack("").d(&having("prone")).totals(&[4, 15]), [15]);
    assert_eq!(attack(RANGED).d(&having("prone")).totals(&[15, 4]), [4]);
}

#[test]
fn the_restrained_have_disadvantage_on_attacks_and_dexterity_saves() {
    assert_eq!(attack("").a(&having("restrained")).totals(&[15, 4]), [4]);
    assert_eq!(save("dex").d(&having("restrained")).totals(&[15, 4]), [4]);
    assert_eq!(save("str").d(&having("restrained")).totals(&[15]), [15]);
}

#[test]
fn the_unconscious_are_prone_so_a_ranged_attack_on_them_is_a_plain_roll() {
    assert_eq!(attack(RANGED).d(&having("unconscious")).totals(&[15]), [15]);
}

#[test]
fn they_remain_prone_when_they_wake() {
    let fight = bout().once("a", "inflict = [{ condition = 'unconscious', rounds = 1 }]");
    assert_eq!(fight.roll(&[])["d"].conditions, ["prone"]);
}

#[test]
fn immunity_keeps_a_condition_off() {
    for condition in ["blinded", "dazed", "exhaustion", "intoxicated", "paralyzed", "prone", "shocked"] {
        let fight = bout().a(LAST).once("a", &format!("inflict = ['{condition}']"));
        assert!(fight.roll(&[])["d"].has(condition));
        assert!(fight.d(&format!("immune = ['{condition}']")).roll(&[])["d"].conditions.is_empty());
    }
}
