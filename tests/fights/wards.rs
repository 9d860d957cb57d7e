//! `best` judges a ward by the enemies at hand.

use super::setup::*;

/// How often a mage with nothing else to do takes up a ward against one enemy.
fn wards(effect: &str, enemy: &str, blow: &str) -> usize {
    let ward = format!("name = 'Ward', on = 'self', uses = 1, inflict = [{{ rounds = 10, {effect} }}]");
    let mage = gridless(1).orders("red", "").red("mage", "").does(&ward);
    mage.blue("enemy", enemy).does(blow).twos().count("uses Ward")
}

#[test]
fn resistance_is_taken_only_to_what_the_enemy_deals() {
    let against = |blow| wards("resist = ['fire']", "", blow);
    assert_eq!(["damage = '20 fire'", "damage = '20 cold'"].map(against), [1, 0]);
}

#[test]
fn armor_is_taken_only_against_attack_rolls() {
    let against = |blow| wards("ac = 5", "", blow);
    assert_eq!([SWORD, "save = { ability = 'con', dc = 15 }, damage = '10 cold'"].map(against), [1, 0]);
}

#[test]
fn a_ward_against_one_type_of_creature_is_taken_only_against_that() {
    let against = |enemy| wards("when = 'target fiend or undead', disadvantage = ['attacked']", enemy, SWORD);
    assert_eq!(["type = 'fiend'", "type = 'humanoid'"].map(against), [1, 0]);
}

#[test]
fn damage_on_a_rider_or_a_bonus_action_counts_too() {
    let venom = "damage = '1 piercing', rider = [{ save = { ability = 'con', dc = 15 }, damage = '20 poison' }]";
    let against = |blow| wards("resist = ['poison']", "", blow);
    assert_eq!([venom, "cost = 'bonus', damage = '20 poison'"].map(against), [1, 1]);
}

#[test]
fn a_boon_to_its_blows_is_taken_against_a_mere_object() {
    let whet = "name = 'Whet', cost = 'bonus', on = 'self', inflict = [{ rounds = 10, damage_bonus = 5 }]";
    let smith = gridless(1).orders("red", "").red("smith", "").does("attack = 20, damage = '10 slashing'").does(whet);
    assert_eq!(smith.blue("door", "kind = 'object'").twos()["door"].taken, 15);
}
