//! Class features that share out, trade or stand in for a roll, and the things that characters carry.

use super::duel::{Duel, duel};
use crate::support::Setup;

#[test]
fn cunning_strike_trades_a_die_for_poison() {
    // A hit, the bow's die and two of Sneak Attack's three, and a failed save. The foe fails again as its turn ends.
    let trial = duel("rogue-5", &["Shortbow", "Sneak Attack"])
        .apart(30)
        .hero("trait = [{ name = 'Unseen', advantage = ['attack'] }]");
    let trial = trial.roll(&[10, 10, 1, 2, 3, 1, 1]);
    assert_eq!((trial["foe"].taken, trial["foe"].has("poisoned")), (1 + 4 + 2 + 3, true));
}

#[test]
fn preserve_life_is_shared_among_the_bloodied_up_to_half_of_their_maximums() {
    let cleric = duel("cleric-5", &["Preserve Life", "Preserve Life (share)"]);
    let trial = cleric.ally("start.hp = 15").add("party", "other", "hp = 50, start.hp = 10").roll(&[]);
    assert_eq!((trial["ally"].hp, trial["other"].hp), (25, 25));
}

#[test]
fn reliable_talent_and_tactical_mind_get_a_hero_out_of_a_grip() {
    let grip =
        "fixed_initiative = 25, action = [{ name = 'Grip', inflict = [{ condition = 'restrained', escape = 16 }] }]";
    let is_held = |id: &str, feature: &str, faces: &[u16]| {
        let hero = duel(id, &[feature]).armed("name = 'Jab', attack = 9, damage = '30 force', when = 'not restrained'");
        hero.foe(grip).played_well().roll(faces)["hero"].has("restrained")
    };
    // Acrobatics at +10 with a 1 that counts as 10; Athletics at +6 with a 5 and a d10.
    assert!(!is_held("rogue-7", "Reliable Talent", &[1]));
    assert!(!is_held("fighter-2", "Tactical Mind", &[5, 6]));
    assert!(is_held("fighter-2", "Tactical Mind", &[5, 2]));
}

#[test]
fn a_domains_spells_come_on_top_of_those_that_are_chosen() {
    let file = bloodied::scenario::Scenario::parse("creature.hero = { classes.cleric = 5, spells = ['sacred-flame'] }");
    let hero = file.unwrap().creature("hero").unwrap();
    let has = |name: &str| hero.actions.iter().any(|action| action.name.as_deref() == Some(name));
    assert!(has("Bless") && has("Mass Healing Word") && !has("Spirit Guardians") && !has("Death Ward"));
}

#[test]
fn potions_run_out() {
    let drinker = duel("barbarian-9", &["Maul", "Javelin"]).armed("name = 'Unarmed Strike', remove = true").rounds(3);
    let drinker = drinker.hero("gear = ['2 potion-of-healing (greater)'], start.hp = 1");
    assert_eq!(drinker.roll(&[1, 1, 1, 1, 2, 2, 2, 2])["hero"].hp, 1 + (4 + 4) + (8 + 4));
}

#[test]
fn tactical_shift_is_no_reason_to_spend_second_wind_unhurt() {
    assert_eq!(duel("fighter-5", &["Second Wind"]).roll(&[])["hero"].left("second-wind"), 3);
}

#[test]
fn a_goliath_carries_as_a_large_creature() {
    let is_encumbered = |pounds: u16| {
        let hero = format!("classes.wizard = 1, species = 'goliath', abilities.str = 10, carrying = {pounds}");
        Setup::gridless(1).add("party", "hero", &hero).blue("foe", "").twos()["hero"].has("encumbered")
    };
    assert_eq!([10 * 30, 10 * 30 + 1].map(is_encumbered), [false, true]);
}

#[test]
fn a_goliath_is_large_in_its_large_form_from_level_5() {
    let is_large = |level: u8| {
        let setup = Setup::gridless(1).add("party", "hero", &format!("classes.fighter = {level}, species = 'goliath'"));
        setup.blue("foe", "").does("when = 'target large', inflict = ['deafened']").twos()["hero"].has("deafened")
    };
    assert_eq!([4, 5].map(is_large), [false, true]);
}
