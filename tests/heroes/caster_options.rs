//! The casters' subclass features, invocations and Metamagic, and a species trait, with scripted dice.

use super::{
    duel::{Duel, SWING, duel},
    support::{Setup, plan},
};

const COUNTERSPELL: &str = "spellcasting = { ability = 'int', dc = 30 }, action = [{ cast = 'counterspell' }]";

/// A stock hero with these feats, and with only the actions that they bring.
fn with_feats(id: &str, keep: &[&str], feats: &str) -> Setup {
    duel(id, keep).hero(&format!("feats = [{feats}]"))
}

#[test]
fn cutting_words_lessens_a_damage_roll_against_a_bloodied_bard() {
    let bard = duel("bard-5", &["Cutting Words (damage)"]).hero("hp = 100");
    let bard = bard.gives("foe", "name = 'Frost', range = 60, damage = '1d20 cold'");
    let hero = &bard.clone().hero("start.hp = 50").roll(&[20, 7])["hero"];
    assert_eq!((hero.taken, hero.left("inspiration")), (20 - 7, 3));
    assert_eq!(bard.roll(&[20])["hero"].taken, 20);
}

#[test]
fn a_dragon_companion_takes_no_slot_and_no_concentration_and_stays_a_minute() {
    let sorcerer = duel("sorcerer-18", &["Dragon Companion"]);
    let trial = sorcerer.twos();
    assert_eq!((trial.count("casts Dragon Companion"), trial.count("draconic-spirit #1 joins")), (1, 1));
    assert_eq!((trial["hero"].left("slot-5"), trial["hero"].concentrating), (3, false));
    let turns = |rounds| sorcerer.clone().rounds(rounds).twos().count("uses Multiattack");
    assert!(turns(9) < turns(10) && turns(10) == turns(12));
}

#[test]
fn summon_dragon_needs_no_concentration_from_level_18() {
    let concentrates = |id| duel(id, &["Summon Dragon"]).twos()["hero"].concentrating;
    assert_eq!((concentrates("sorcerer-17"), concentrates("sorcerer-18")), (true, false));
}

#[test]
fn arcane_apotheosis_pays_for_one_option_of_any_cost() {
    let left = |keep: &[&str]| {
        let keep =
            [keep, &["Arcane Apotheosis", "Arcane Apotheosis (1 point)", "Arcane Apotheosis (Seeking)"]].concat();
        duel("sorcerer-20", &keep).twos()["hero"].left("sorcery-points")
    };
    assert_eq!(left(&["Careful Fireball"]), 19);
    assert_eq!(left(&["Innate Sorcery", "Careful Fireball"]), 20);
    assert_eq!(left(&["Innate Sorcery", "Fire Bolt", "Seeking Spell"]), 20);
    // Three missed rays are each rerolled, and only one of those is free.
    let rays =
        duel("sorcerer-20", &["Innate Sorcery", "Scorching Ray", "Seeking Spell", "Arcane Apotheosis (Seeking)"]);
    assert_eq!(rays.twos()["hero"].left("sorcery-points"), 20 - 3 + 1);
}

#[test]
fn a_subtle_spell_cannot_be_countered() {
    let plain = duel("sorcerer-5", &["Fireball"]).foe(COUNTERSPELL);
    assert_eq!(plain.twos()["foe"].taken, 0);
    let subtle = with_feats("sorcerer-5", &["Quickened Spell", "Seeking Spell"], "'subtle-spell (fireball)'");
    assert_eq!(subtle.foe(COUNTERSPELL).twos()["foe"].taken, 8 * 2);
}

#[test]
fn divine_strike_and_primal_strike_need_a_weapon() {
    for (id, feat) in [("cleric-7", "'divine-strike'"), ("druid-7", "'primal-strike'")] {
        let striker = |name: &str| {
            with_feats(id, &[], feat).armed(&format!("name = '{name}', attack = 5, damage = '1 bludgeoning'"))
        };
        assert_eq!(striker("Club").roll(&[15, 6])["foe"].taken, 1 + 6);
        assert_eq!(striker("Unarmed Strike").roll(&[15])["foe"].taken, 1);
    }
}

#[test]
fn one_with_shadows_works_only_out_of_bright_light() {
    let warlock = with_feats("warlock-5", &["Fiendish Vigor"], "'one-with-shadows', 'devils-sight'");
    let hero = &warlock.clone().field("grid = false, light = 'dim'").roll(&[])["hero"];
    assert_eq!((hero.has("invisible"), hero.left("slot-3")), (true, 2));
    assert!(!warlock.roll(&[])["hero"].has("invisible"));
}

#[test]
fn pact_of_the_chain_brings_a_familiar_for_no_slot() {
    let trial = with_feats("warlock-1", &[], "'pact-of-the-chain'").twos();
    assert_eq!((trial.count("familiar joins"), trial["hero"].left("slot-1")), (1, 1));
}

#[test]
fn a_human_can_reroll_a_failed_check() {
    let snare = "name = 'Snare', trigger = 'fight-start', inflict = [{ condition = 'restrained', escape = 15 }]";
    let human = duel("fighter-1", &[]).hero("species = 'human'").gives("foe", snare).played_well();
    let hero = &human.roll(&[1, 20])["hero"];
    assert_eq!((hero.has("restrained"), hero.left("resourceful")), (false, 0));
}

#[test]
fn mastered_and_signature_spells_are_prepared_beyond_the_count() {
    let spells = "magic-missile shield sleep burning-hands thunderwave grease fog-cloud color-spray false-life \
        ice-knife scorching-ray web blur shatter misty-step darkness invisibility hold-person fireball counterspell \
        haste slow fear fly blink blight banishment polymorph ice-storm";
    let warnings = |more: &str| {
        let spells: Vec<_> = spells.split(' ').chain(more.split_terminator(' ')).collect();
        let wizard = Setup::gridless(1).add("party", "hero", &format!("classes.wizard = 20, spells = {spells:?}"));
        plan(&wizard.blue("foe", SWING).to_string()).encounter.warnings.len()
    };
    assert_eq!((warnings(""), warnings("stoneskin")), (0, 1));
}

#[test]
fn a_bard_need_not_know_true_strike() {
    let bard = Setup::gridless(1).add("party", "hero", "classes.bard = 1, spells = ['vicious-mockery']");
    assert_eq!(plan(&bard.blue("foe", SWING).to_string()).encounter.warnings, [""; 0]);
}

#[test]
fn a_transmuted_spell_changes_only_elemental_damage_and_then_has_its_new_type() {
    let cast = |spell: &str, to: &str| {
        let keys =
            format!("extends = 'sorcerer-7', spells = ['{spell}'], feats = ['transmuted-spell ({spell}, {to})']");
        let setup = Setup::gridless(1).add("red", "hero", &keys).blue("foe", "saves.dex = -99");
        let others = [&spell.replace('-', " "), "Dagger"];
        others
            .iter()
            .fold(setup, |setup, name| setup.gives("hero", &format!("name = '{name}', when = 'round = 2'")))
            .twos()
    };
    // Elemental Affinity adds Charisma, +4, to Fire alone.
    assert_eq!(cast("fireball", "cold").count("takes 16 cold"), 1);
    let storm = cast("ice-storm", "fire");
    assert_eq!((storm.count("= 4 bludgeoning") + storm.count("= 8 bludgeoning"), storm.count(" cold")), (1, 0));
    assert_eq!(storm["foe"].taken, 2 * 2 + 4 * 2 + 4);
}

#[test]
fn a_druid_keeps_primal_strike_and_natures_ward_in_a_beasts_shape() {
    // The brown bear's Bite is 1d8 + 3, and its Claw misses.
    let bear = with_feats("druid-8", &["Wild Shape"], "'primal-strike'");
    assert_eq!(bear.roll(&[15, 4, 6, 2])["foe"].taken, 4 + 3 + 6);
    let scorch = "action = [{ damage = '10 fire', inflict = ['poisoned'] }]";
    let warded = duel("druid-10", &["Wild Shape"]).foe(scorch).twos();
    assert_eq!(
        (warded["hero"].has("wild-shaped"), warded["hero"].taken, warded["hero"].has("poisoned")),
        (true, 5, false)
    );
}
