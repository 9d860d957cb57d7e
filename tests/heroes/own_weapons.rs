//! Features asked about a weapon of the user's own. Each weapon hits for 10, and each added die shows a 1.

use super::{
    duel::{Duel, duel},
    support::Setup,
};

fn weapon(keys: &str) -> String {
    format!("damage = '10 piercing', {keys}{}", if keys.contains("attack") { "" } else { ", attack = 9" })
}

/// The damage beyond the weapon's own, after the d20s and so many more dice.
#[track_caller]
fn added(hero: &Setup, keys: &str, d20s: usize, dice: usize) -> u64 {
    hero.clone().armed(&weapon(keys)).roll(&[vec![15; d20s], vec![1; dice]].concat())["foe"].taken - 10
}

#[test]
fn rage_adds_damage_only_to_attacks_that_use_strength() {
    let barbarian = duel("barbarian-1", &["Rage"]);
    for (keys, bonus) in [
        ("name = 'Flail'", 2),
        ("name = 'Rapier'", 2),
        ("name = 'Handaxe', range = [20, 60]", 2),
        ("name = 'Rock', range = 30, attack = '{str + prof}'", 2),
        ("name = 'Rapier', ability = 'dex'", 0),
        ("name = 'Blade', attack = '{dex + prof}'", 0),
        ("name = 'Bow', range = 80", 0),
    ] {
        assert_eq!(added(&barbarian, keys, 1, 0), bonus, "{keys}");
    }
}

#[test]
fn frenzy_and_reckless_attack_need_strength_too() {
    let barbarian = duel("barbarian-3", &["Rage", "Reckless Attack", "Frenzy"]);
    assert_eq!(added(&barbarian, "name = 'Flail'", 2, 2), 2 + 2);
    assert_eq!(added(&barbarian, "name = 'Longbow', range = 150", 1, 0), 0);
}

#[test]
fn sneak_attack_needs_a_finesse_or_ranged_weapon() {
    let rogue = duel("rogue-1", &["Sneak Attack"]).ally("stance = 'melee'");
    for (keys, dice) in [
        ("name = 'Rapier +1'", 1),
        ("name = 'Twin Daggers', ability = 'str'", 1),
        ("name = 'Dart', range = 20, ability = 'str'", 1),
        ("name = 'Hand Crossbow', range = 30", 1),
        ("name = 'Fang', tags = ['finesse']", 1),
        ("name = 'Fang', ability = 'dex'", 1),
        ("name = 'Fang'", 0),
        ("name = 'Great Club'", 0),
        ("name = 'Quarterstaff', ability = 'dex'", 0),
        ("name = 'Javelin', range = 30", 0),
        ("name = 'Unarmed Strike', ability = 'dex'", 0),
        ("name = 'Ray', range = 30, spell = true", 0),
    ] {
        assert_eq!(added(&rogue, keys, 1, dice), dice as u64, "{keys}");
    }
}

#[test]
fn radiant_strikes_need_a_melee_weapon_even_if_it_is_thrown() {
    let paladin = duel("paladin-11", &["Radiant Strikes"]);
    for (keys, dice) in [
        ("name = 'Flail'", 1),
        ("name = 'Unarmed Strike'", 1),
        ("name = 'Dagger', range = 20, ability = 'dex'", 1),
        ("name = 'Dart', range = 20", 0),
        ("name = 'Longbow', range = 150", 0),
    ] {
        assert_eq!(added(&paladin, keys, 1, dice), dice as u64, "{keys}");
    }
}

#[test]
fn sacred_weapon_serves_any_weapon_in_melee() {
    let hits = |keys| duel("paladin-3", &["Sacred Weapon"]).armed(&weapon(keys)).roll(&[13])["foe"].taken > 0;
    assert!(hits("name = 'Flail', attack = 0"));
    assert!(!hits("name = 'Longbow', range = 150, attack = 0") && !hits("name = 'Unarmed Strike', attack = 0"));
}

#[test]
fn stunning_strike_needs_a_monk_weapon_or_an_unarmed_strike() {
    let stuns =
        |keys, faces| duel("monk-5", &["Stunning Strike"]).armed(&weapon(keys)).roll(faces)["foe"].has("stunned");
    for keys in [
        "name = 'Spear'",
        "name = 'Shortsword'",
        "name = 'Silver Dagger', range = 20",
        "name = 'Kick', tags = ['unarmed']",
    ] {
        assert!(stuns(keys, &[15, 2]), "{keys}");
    }
    for keys in ["name = 'Greatsword'", "name = 'Rapier'", "name = 'Shortbow', range = 80", "spell = true"] {
        assert!(!stuns(keys, &[15]), "{keys}");
    }
}

#[test]
fn colossus_slayer_needs_a_weapon() {
    let ranger = duel("ranger-3", &["Colossus Slayer"]).foe("start.hp = 999");
    assert_eq!((added(&ranger, "name = 'Club'", 1, 1), added(&ranger, "name = 'Unarmed Strike'", 1, 0)), (1, 0));
}

#[test]
fn improved_critical_is_not_for_spells() {
    let taken = |keys, faces| duel("fighter-3", &[]).armed(keys).roll(faces)["foe"].taken;
    assert_eq!(taken("attack = 0, damage = '1d4 fire'", &[19, 1, 1]), 2);
    assert_eq!(taken("attack = 0, damage = '1d4 fire', spell = true", &[19, 1]), 1);
}

#[test]
fn retaliation_is_a_melee_attack() {
    let barbarian = duel("barbarian-10", &["Retaliation"]).foe("action = [{ damage = '1 fire' }]");
    let taken = |keys, faces| barbarian.clone().armed(&weapon(keys)).roll(faces)["foe"].taken;
    assert_eq!((taken("when = 'not own-turn'", &[15]), taken("when = 'not own-turn', range = 80", &[])), (10, 0));
}

#[test]
fn a_javelin_is_a_melee_weapon_next_to_the_foe() {
    assert_eq!(duel("fighter-1", &["Attack", "Javelin"]).apart(5).roll(&[10, 1])["foe"].taken, 1 + 3);
}
