//! What sets off the features that lessen damage.

use super::duel::{Duel, duel};

#[test]
fn uncanny_dodge_and_deflect_attacks_answer_a_hit_and_not_the_damage_of_a_miss() {
    let grazes =
        "action = [{ attack = 0, damage = '1 slashing', rider = [{ after = 'avoided', damage = '8 slashing' }] }]";
    let potent = "action = [{ attack = 0, damage = '16 slashing', on_miss = 'half' }]";
    for (id, feature) in [("rogue-5", "Uncanny Dodge"), ("monk-3", "Deflect Attacks")] {
        for foe in [grazes, potent] {
            assert_eq!(duel(id, &[feature]).foe(foe).roll(&[2])["hero"].taken, 8, "{feature}");
        }
    }
}

#[test]
fn deflect_attacks_needs_physical_damage_until_deflect_energy() {
    let taken = |id, faces| {
        duel(id, &["Deflect Attacks"]).foe("action = [{ attack = 9, damage = '30 fire' }]").roll(faces)["hero"].taken
    };
    assert_eq!((taken("monk-12", &[15]), taken("monk-13", &[15, 1])), (30, 30 - (1 + 5 + 13)));
}

#[test]
fn superior_hunters_defense_halves_damage_of_any_cause() {
    let ranger = duel("ranger-15", &["Superior Hunter's Defense"]).foe("action = [{ damage = '10 fire' }]");
    assert_eq!(ranger.roll(&[])["hero"].taken, 5);
}

#[test]
fn superior_hunters_defense_is_resistance_to_that_type_for_the_turn() {
    let taken = |hero: &str, foe: &str| {
        duel("ranger-15", &["Superior Hunter's Defense"]).set("creature.hero", hero).foe(foe).roll(&[])["hero"].taken
    };
    assert_eq!(taken("resist = ['fire']", "action = [{ damage = '20 fire' }]"), 10);
    assert_eq!(
        taken("", "action = [{ damage = '20 fire', times = 2 }, { cost = 'bonus', damage = '7 cold' }]"),
        10 + 10 + 7
    );
}
