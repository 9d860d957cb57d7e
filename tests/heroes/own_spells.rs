//! Features that change every spell of a kind, tried on spells that the user adds.

use super::{
    duel::{Duel, duel},
    support::{Setup, Trial, error, seeded},
};

fn casts(id: &str, spell: &str) -> Setup {
    duel(id, &[]).armed(&format!("name = 'Mine', cast = '{spell}'"))
}

fn casts_with_a_slot(id: &str, spell: &str, level: u8) -> Setup {
    duel(id, &[]).armed(&format!("name = 'Mine', cast = '{spell}', slot = true, level = {level}"))
}

#[test]
fn disciple_of_life_adds_to_healing_only_from_a_slot() {
    let healed = |cleric: Setup, dice| cleric.ally("start.hp = 1").roll(&vec![1; dice])["ally"].hp - 1;
    assert_eq!(healed(casts_with_a_slot("cleric-3", "cure-wounds", 2), 4), 4 + 3 + (2 + 2));
    assert_eq!(healed(casts("cleric-3", "cure-wounds"), 2), 2 + 3);
}

#[test]
fn blessed_healer_heals_the_cleric_once_however_many_others_are_healed() {
    let cleric = duel("cleric-6", &["Mass Healing Word"]).hero("start.hp = 10");
    let cleric = cleric.armed("name = 'Mass Healing Word', when = 'not target me'").ally("start.hp = 1").copies(2);
    let trial = seeded(&cleric.to_string(), 0);
    assert!(trial["ally #1"].hp > 1 && trial["ally #2"].hp > 1);
    assert_eq!(trial["hero"].hp, 10 + 2 + 3);
}

#[test]
fn blessed_healer_does_nothing_for_healing_oneself() {
    let trial = casts_with_a_slot("cleric-6", "cure-wounds", 1).hero("start.hp = 10").roll(&[1, 1]);
    assert_eq!(trial["hero"].hp, 10 + 2 + 4 + 3);
}

#[test]
fn supreme_healing_rolls_no_dice() {
    assert_eq!(casts("cleric-17", "healing-word").ally("start.hp = 1").roll(&[])["ally"].hp, 1 + 8 + 5);
}

#[test]
fn potent_spellcasting_adds_wisdom_to_any_cantrip_and_to_no_other_spell() {
    assert_eq!(casts("druid-7", "poison-spray").roll(&[15, 1, 1])["foe"].taken, 2 + 4);
    assert_eq!(casts("cleric-7", "inflict-wounds").roll(&[2, 1, 1])["foe"].taken, 2);
}

#[test]
fn improved_blessed_strikes_needs_the_cantrip_to_deal_damage() {
    let cleric = duel("cleric-14", &["Sacred Flame"]);
    assert_eq!(cleric.roll(&[2, 1, 1, 1])["hero"].temp_hp, 2 * 5);
    assert_eq!(cleric.roll(&[20])["hero"].temp_hp, 0);
    assert_eq!(cleric.foe("immune = ['radiant']").roll(&[2, 1, 1, 1])["hero"].temp_hp, 0);
}

#[test]
fn improved_elemental_fury_adds_300_feet_to_a_cantrip() {
    let taken = |id, faces| duel(id, &["Starry Wisp"]).hero("speed = 0").apart(360).roll(faces)["foe"].taken;
    assert_eq!((taken("druid-14", &[]), taken("druid-15", &[15, 1, 1, 1])), (0, 3 + 5));
}

#[test]
fn potent_cantrip_leaves_half_after_a_miss_or_a_save_and_nothing_else() {
    assert_eq!(casts("wizard-3", "acid-splash").roll(&[20, 6])["foe"].taken, 3);
    let frost = &duel("wizard-3", &["Ray of Frost"]).roll(&[2, 8])["foe"];
    assert_eq!((frost.taken, frost.speed), (4, 30));
}

#[test]
fn empowered_evocation_adds_to_one_roll_of_an_evocation_and_to_no_other_school() {
    assert_eq!(casts("wizard-10", "burning-hands").roll(&[2, 1, 1, 1])["foe"].taken, 3 + 5);
    assert_eq!(casts("wizard-10", "scorching-ray").roll(&[2, 15, 1, 1, 15, 1, 1])["foe"].taken, 4 + 5);
    assert_eq!(casts("wizard-10", "poison-spray").roll(&[15, 1, 1])["foe"].taken, 2);
}

#[test]
fn elemental_affinity_adds_to_one_roll_of_a_fire_spell() {
    assert_eq!(casts("sorcerer-6", "scorching-ray").roll(&[15, 1, 1, 15, 1, 1, 15, 1, 1])["foe"].taken, 6 + 4);
    assert_eq!(duel("sorcerer-6", &["Ray of Frost"]).roll(&[15, 1, 1])["foe"].taken, 2);
}

#[test]
fn sculpt_spells_spares_one_ally_more_than_the_spells_level() {
    let allies_hurt = |id| {
        let wave = "name = 'Wave', spell = true, level = 1, tags = ['evocation'], area = { emanation = 99 }, damage = '1 fire'";
        let trial =
            duel(id, &[]).armed(wave).ally("").copies(3).add("foes", "more", "hp = 9").copies(9).apart(10).roll(&[]);
        trial.combatants.iter().filter(|each| each.name.starts_with("ally") && each.taken > 0).count()
    };
    assert_eq!((allies_hurt("wizard-5"), allies_hurt("wizard-6")), (3, 1));
}

#[test]
fn one_spell_takes_two_metamagic_options_only_under_innate_sorcery() {
    let spent = |innate: &str| {
        let sorcerer = duel("sorcerer-10", &["Innate Sorcery", "Quickened Spell", "Careful Fireball"]).rounds(2);
        let sorcerer = sorcerer.armed(&format!("name = 'Innate Sorcery', when = '{innate}'"));
        10 - seeded(&sorcerer.to_string(), 0)["hero"].left("sorcery-points")
    };
    // Without it each turn has a Quickened Spell alone. With it, the first turn's bonus action goes to Innate Sorcery.
    assert_eq!((spent("round = 9"), spent("round = 1")), (2 + 2, 1 + (2 + 1)));
}

#[test]
fn a_number_that_the_creature_gives_a_spell_is_whole() {
    let wizard = duel("wizard-10", &["Fire Bolt"]).armed("name = 'Fire Bolt', damage = '7 fire'");
    assert_eq!(wizard.roll(&[15])["foe"].taken, 7);
}

#[test]
fn a_feature_can_be_changed_or_removed_by_name() {
    let taken = |keys: &str| {
        let feature = format!("spell_feature = [{{ name = 'Potent Spellcasting', {keys} }}]");
        duel("cleric-7", &["Sacred Flame"]).hero(&feature).roll(&[2, 1, 1])["foe"].taken
    };
    assert_eq!((taken("damage_bonus = 9"), taken("remove = true")), (2 + 9, 2));
}

#[test]
fn a_misspelt_kind_of_spell_is_refused() {
    let message = error(&duel("fighter-1", &[]).hero("spell_feature = [{ for = ['evokation'] }]").to_string());
    assert!(message.contains("evocation"), "{message}");
}

#[test]
fn careful_spell_spares_as_many_as_the_charisma_modifier_and_sculpt_spells_never_the_caster() {
    let crowded = |caster: Setup| {
        let room = caster.copies(8).hero("speed = 0").ally("").copies(3);
        seeded(&room.field(r#"map = "2112\n2112\n2222""#).to_string(), 0)
    };
    let hurt =
        |trial: &Trial| trial.combatants.iter().filter(|each| each.name.starts_with("ally") && each.taken > 0).count();
    let careful = duel("sorcerer-10", &["Careful Fireball"])
        .armed("name = 'Careful Fireball', range = 5")
        .hero("abilities.cha = 14");
    assert_eq!(hurt(&crowded(careful)), 3 - 2);
    let sculpted = crowded(duel("wizard-6", &["Fireball"]).armed("name = 'Fireball', range = 5"));
    assert_eq!((hurt(&sculpted), sculpted["hero"].taken > 0), (0, true));
}

#[test]
fn a_signature_counterspell_takes_no_slot() {
    let trial = duel("wizard-20", &["Signature Counterspell"]).foe("action = [{ cast = 'magic-missile' }]").roll(&[2]);
    assert_eq!((trial["hero"].taken, trial["hero"].left("slot-3")), (0, 3));
}
