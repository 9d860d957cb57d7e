//! What the settings of a side promise: whom it attacks, and that `best` does the plainly right thing.

use super::{
    bout::Bout,
    bout::*,
    support::{Setup, mean, run},
};

fn best() -> Setup {
    ["tactics", "target", "first_aid"].iter().fold(bout(), |fight, key| fight.unset("side.red", key))
}

#[test]
fn weakest_goes_by_hit_points_now() {
    let fight = bout().gives("a", "damage = '1 fire'").set("side.red", "target = 'weakest'").e("start.hp = 99");
    assert_eq!(fight.roll(&[])["e"].taken, 1);
}

#[test]
fn random_is_even_among_the_enemies() {
    let results =
        run(&blow("1 fire").set("side.red", "target = 'random'").set("side.blue.members", "e = 3").to_string(), 2_500);
    assert!((mean(&results, "sides.blue.members.d.damage_taken") - 0.25).abs() < 4.5 * 0.433 / 50.0);
}

#[test]
fn nobody_attacks_the_dying_unless_told_to_finish_them() {
    for target in ["first", "weakest", "random", "smart"] {
        let trial = blow("1 fire").d(DYING).set("side.red", &format!("target = '{target}'")).roll(&[10]);
        assert_eq!((trial["d"].taken, trial["e"].taken), (0, 1), "{target}");
    }
}

#[test]
fn best_takes_the_action_that_does_most_through_the_targets_modifiers() {
    let fight = best().d_alone().gives("a", "damage = '20 fire'").gives("a", "damage = '15 cold'");
    assert_eq!(fight.roll(&[])["d"].taken, 20);
    assert_eq!(fight.d("resist = ['fire']").roll(&[])["d"].taken, 15);
}

#[test]
fn best_uses_its_action_bonus_action_and_extra_action() {
    let fight = ["action", "bonus", "extra"]
        .iter()
        .fold(best(), |fight, cost| fight.once("a", &format!("cost = '{cost}', damage = '1 fire'")));
    assert_eq!(fight.roll(&[])["a"].dealt, 3);
}

#[test]
fn best_takes_the_greater_of_a_dazed_creatures_options() {
    let fight =
        best().a(&having("dazed")).gives("a", "damage = '1 fire'").gives("a", "damage = '9 fire', cost = 'bonus'");
    assert_eq!(fight.roll(&[])["a"].dealt, 9);
}

#[test]
fn best_attacks_whenever_a_high_roll_could_do_harm() {
    let only = |damage: &str| best().d_alone().gives("a", &format!("attack = 0, damage = '{damage}'"));
    assert_eq!(only("1d4-3 slashing").roll(&[15, 4])["d"].taken, 1);
    assert_eq!(only("1d6 slashing").d("reduce.slashing = 5").roll(&[15, 6])["d"].taken, 1);
    assert_eq!(only("1d4 slashing").d("reduce.slashing = 7").roll(&[20, 4, 4])["d"].taken, 1);
    assert_eq!(only("1 slashing").d("ac = 99").roll(&[20])["d"].taken, 1);
}

#[test]
fn best_inflicts_any_condition_rather_than_do_nothing() {
    let house = ["anchored", "dazed", "encumbered", "exhaustion", "frightened", "intoxicated", "muted", "shocked"];
    let srd = ["blinded", "charmed", "deafened", "grappled", "paralyzed", "poisoned", "prone", "restrained", "stunned"];
    for condition in house.into_iter().chain(srd) {
        let fight = best().d_alone().a(LAST).once("a", &format!("inflict = ['{condition}']"));
        assert!(fight.roll(&[])["d"].has(condition), "{condition}");
    }
}

#[test]
fn best_heals_a_dying_ally_before_it_scratches_an_enemy() {
    let fight = best().set("creature.b", DYING).gives("a", "damage = '1 fire'").once("a", "on = 'ally', heal = '5'");
    assert_eq!(fight.roll(&[])["b"].hp, 5);
}

#[test]
fn best_keeps_its_potion_while_unhurt_and_drinks_it_when_nearly_dead() {
    let fight = best().once("a", "name = 'Potion', on = 'self', heal = '30'").gives("a", "damage = '1 fire'");
    assert_eq!(fight.roll(&[])["a"].left("Potion"), 1);
    assert_eq!(fight.a("start.hp = 5").roll(&[])["a"].hp, 35);
}

#[test]
fn best_does_not_hoard_its_only_attack_for_a_later_fight() {
    let day = best().d_alone().set("side.green", "members.e = 1").rules("npc_death = 'instant'").rounds(9);
    let day = day
        .gives("a", "damage = '50 fire', uses = 2")
        .stage("fight = ['red', 'blue']")
        .stage("fight = ['red', 'green']");
    assert_eq!(day.roll(&[])["d"].hp, 0);
}

#[test]
fn smart_passes_over_an_enemy_that_it_cannot_harm() {
    assert_eq!(best().gives("a", "damage = '9 fire'").d("immune = ['fire']").roll(&[])["e"].taken, 9);
}
