//! `best` tactics reach for a spell where it is plainly right, and keep the slot where it is not.

use super::{duel::Duel, duel::*, support::Setup};

const BRUTE: &str = "hp = 150\naction = [{ times = 2, attack = 8, damage = '20 slashing' }]";

/// Whether a caster that could throw a Fire Bolt instead spends its one slot, of this level, on the spell.
fn spends_a_slot(duel: Setup, spell: &str, level: usize) -> bool {
    let slots = [vec![0; level - 1], vec![1]].concat();
    let keys = format!("spells = ['fire-bolt', '{spell}']\nspellcasting = {{ dc = 15, slots = {slots:?} }}");
    duel.caster(&keys).apart(60).played_well().fight()["caster"].left(&format!("slot-{level}")) == 0
}

#[test]
fn a_pack_of_brutes_draws_blasts_and_control() {
    for (spell, level) in [("fireball", 3), ("hypnotic-pattern", 3), ("slow", 3), ("web", 2), ("hold-person", 2)] {
        assert!(spends_a_slot(duel().foes(4).foe(BRUTE), spell, level), "{spell}");
    }
}

#[test]
fn control_is_not_wasted_on_the_harmless_or_the_immune() {
    assert!(!spends_a_slot(duel().foe(STINGS), "hold-person", 2));
    assert!(!spends_a_slot(duel().foe(BRUTE).foe("immune = ['paralyzed']"), "hold-person", 2));
    assert!(!spends_a_slot(duel().foes(4).foe(BRUTE).foe("immune = ['fire']"), "fireball", 3));
}

#[test]
fn healing_goes_to_the_fallen_and_not_to_a_scratch() {
    let with_ally_at = |hp| duel().foe(BRUTE).ally(JABS).ally(&format!("start = {{ hp = {hp} }}"));
    assert!(spends_a_slot(with_ally_at(0), "healing-word", 1));
    assert!(!spends_a_slot(with_ally_at(990), "healing-word", 1));
}
