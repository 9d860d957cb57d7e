//! The features of the classes that fight with spells, with scripted dice. The foe has AC 15 and +0 saves.

use super::{
    duel::{Duel, SWING, duel},
    support::seeded,
};

#[test]
fn bardic_inspiration_turns_an_allys_miss_into_a_hit() {
    let trial = duel("bard-1", &["Bardic Inspiration"]).ally(SWING).roll(&[7, 3]);
    assert_eq!((trial["foe"].taken, trial["ally"].has("inspired"), trial["hero"].left("inspiration")), (10, false, 2));
}

#[test]
fn a_bard_cannot_inspire_itself() {
    assert_eq!(duel("bard-1", &["Bardic Inspiration"]).roll(&[])["hero"].left("inspiration"), 3);
}

#[test]
fn cutting_words_turns_a_hit_into_a_miss() {
    let trial = duel("bard-3", &["Cutting Words (self)"]).foe(SWING).roll(&[10, 2]);
    assert_eq!((trial["hero"].taken, trial["hero"].left("inspiration")), (0, 2));
}

#[test]
fn divine_spark_spends_channel_divinity() {
    let trial = duel("cleric-2", &["Divine Spark"]).roll(&[12, 5]);
    assert_eq!((trial["foe"].taken, trial["hero"].left("channel-divinity")), (5 + 3, 1));
}

#[test]
fn turn_undead_sears_and_routs_only_the_undead() {
    let (cleric, undead) = (duel("cleric-5", &["Turn Undead"]), format!("type = 'undead'\n{SWING}"));
    let trial = cleric.clone().foe(&undead).roll(&[14, 1, 2, 3, 4]);
    assert_eq!(
        (trial["foe"].taken, trial["foe"].has("frightened"), trial["foe"].has("incapacitated")),
        (10, true, true)
    );
    assert_eq!(cleric.roll(&[])["hero"].left("channel-divinity"), 2);
}

#[test]
fn a_life_cleric_heals_more_and_is_healed_too() {
    let cleric =
        duel("cleric-6", &["Cure Wounds"]).hero("start.hp = 40\nspellcasting.slots = [1]").ally("start.hp = 1");
    let trial = cleric.roll(&[1, 1]);
    assert_eq!((trial["ally"].hp, trial["hero"].hp), (1 + 2 + 4 + 3, 40 + 3));
}

#[test]
fn wild_shape_gives_a_wolfs_armor_speed_and_bite_and_temporary_hit_points() {
    let trial = duel("druid-3", &["Wild Shape"]).roll(&[11, 3]);
    let druid = &trial["hero"];
    assert_eq!((druid.ac, druid.speed, druid.temp_hp), (12, 40, 3));
    assert_eq!(trial["foe"].taken, 3 + 2);
}

#[test]
fn a_spell_that_does_not_grow_still_has_the_level_of_its_pact_slot() {
    assert_eq!(duel("warlock-9", &["Stinking Cloud"]).twos().count("casts Stinking Cloud (level 5)"), 1);
}

#[test]
fn pact_magic_casts_at_the_slots_level_and_comes_back_on_a_short_rest() {
    // Ten dice: a level 5 Fireball.
    let trial = duel("warlock-9", &["Fireball"]).roll(&[1; 11]);
    assert_eq!((trial["foe"].taken, trial["hero"].left("slot-5")), (10, 1));
    let warlock = duel("warlock-9", &["Fireball"]).foe("start.hp = 1").then_rest();
    let trial = seeded(&warlock.to_string(), 0);
    assert_eq!((trial.count("casts Fireball"), trial["hero"].left("slot-5")), (1, 2));
}

#[test]
fn agonizing_blast_and_hex_add_to_each_beam() {
    let trial = duel("warlock-5", &["Hex", "Eldritch Blast"]).played_well().roll(&[10, 1, 6, 10, 1, 6]);
    assert_eq!(trial["foe"].taken, 2 * (1 + 4 + 6));
}

#[test]
fn fiendish_vigor_gives_twelve_temporary_hit_points() {
    assert_eq!(duel("warlock-2", &["Fiendish Vigor"]).roll(&[])["hero"].temp_hp, 12);
}

#[test]
fn quickened_spell_fits_two_spells_in_a_turn() {
    let trial = duel("sorcerer-3", &["Fire Bolt", "Quickened Spell"]).roll(&[10, 4, 10, 5]);
    assert_eq!((trial["foe"].taken, trial["hero"].left("sorcery-points")), (9, 1));
}

#[test]
fn seeking_spell_rerolls_a_miss() {
    let trial = duel("sorcerer-2", &["Fire Bolt", "Seeking Spell"]).roll(&[2, 10, 4]);
    assert_eq!((trial["foe"].taken, trial["hero"].left("sorcery-points")), (4, 1));
}

#[test]
fn a_wizard_begins_the_day_with_mage_armor() {
    let trial = duel("wizard-1", &["Mage Armor"]).roll(&[]);
    assert_eq!((trial["hero"].ac, trial["hero"].left("slot-1")), (15, 1));
}

#[test]
fn arcane_recovery_gives_back_a_slot_on_a_short_rest() {
    let slots = |keep| {
        let wizard = duel("wizard-1", keep).foe("start.hp = 1").then_rest();
        seeded(&wizard.rounds(20).to_string(), 0)["hero"].left("slot-1")
    };
    assert_eq!((slots(&["Mage Armor", "Fire Bolt"]), slots(&["Mage Armor", "Fire Bolt", "Arcane Recovery"])), (1, 2));
}
