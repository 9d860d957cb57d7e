//! What lasting features give and forbid, and what ends them.

use crate::{
    duel::{BLAST, Duel, SWING, duel},
    support::Setup,
};

/// A foe of this type forces a DC 20 Intelligence save against 10 damage.
fn riddler(creature_type: &str) -> String {
    format!("type = '{creature_type}', action = [{{ save = {{ ability = 'int', dc = 20 }}, damage = '10 psychic' }}]")
}

#[test]
fn rage_ends_concentration_and_forbids_spells() {
    let mage = duel("barbarian-1", &["Rage"]).rounds(2).armed("name = 'Rage', when = 'round = 2'");
    let trial = mage.armed("cast = 'bless'").roll(&[]);
    assert_eq!(
        (trial.count("casts Bless"), trial["hero"].concentrating, trial["hero"].has("raging")),
        (1, false, true)
    );
}

#[test]
fn mindless_rage_ends_fear_and_keeps_it_off() {
    let afraid = |id| {
        let scared = duel(id, &["Rage"]).hero("start.conditions = ['frightened']");
        scared.foe("action = [{ inflict = ['frightened'] }]").roll(&[])["hero"].has("frightened")
    };
    assert_eq!((afraid("barbarian-5"), afraid("barbarian-6")), (true, false));
}

#[test]
fn bardic_inspiration_outlasts_a_fight_but_not_an_hour() {
    let fight = duel("bard-1", &["Bardic Inspiration"]).ally(SWING).foe("hp = 1").rules("npc_death = 'instant'");
    let day =
        fight.add("more", "second", "hp = 1").stage("fight = ['party', 'foes']").hero("pools.inspiration.size = 1");
    let next = |day: Setup| day.hero("fixed_initiative = 11").stage("fight = ['party', 'more']");
    assert!(next(day.clone()).roll(&[10, 10])["ally"].has("inspired"));
    assert!(!next(day.stage("rest = 'short'")).roll(&[10, 10])["ally"].has("inspired"));
}

#[test]
fn turn_undead_incapacitates_one_that_cannot_be_frightened() {
    let trial = duel("cleric-2", &["Turn Undead"]).foe("type = 'undead', immune = ['frightened']").roll(&[2]);
    assert_eq!((trial["foe"].has("frightened"), trial["foe"].has("incapacitated")), (false, true));
}

#[test]
fn a_wild_shape_saves_with_the_wolfs_body() {
    let shove = "action = [{ save = { ability = 'str', dc = 12 }, damage = '10 force' }]";
    let taken = |keep, faces| duel("druid-2", keep).foe(shove).roll(faces)["hero"].taken;
    // The wolf bites and misses, then saves at +2 in place of the druid's -1.
    assert_eq!((taken(&["Wild Shape"], &[2, 10]), taken(&["Wild Shape"], &[2, 9]), taken(&[], &[12])), (0, 10, 10));
}

#[test]
fn self_restoration_ends_one_condition_a_turn() {
    let monk = duel("monk-10", &["Self-Restoration"]).hero("start.conditions = ['charmed', 'frightened', 'poisoned']");
    for rounds in 1..=3 {
        assert_eq!(monk.clone().rounds(rounds).roll(&[])["hero"].conditions.len(), usize::from(3 - rounds));
    }
}

#[test]
fn superior_defense_begins_with_the_turn() {
    let thorns = "action = [{ trigger = 'attacked', damage = '10 fire + 10 force' }]";
    let trial = duel("monk-18", &["Martial Arts", "Unarmed Strike", "Superior Defense"]).foe(thorns).roll(&[10, 1]);
    assert_eq!((trial["hero"].taken, trial["hero"].left("focus")), (5 + 10, 18 - 3));
}

#[test]
fn a_monk_disengages_for_nothing_and_adds_a_dash_for_focus() {
    for (way_out, focus) in [("Patient Defense (Disengage)", 2), ("Step of the Wind (Focus)", 1)] {
        let shooter = duel("monk-2", &[way_out, "Attack", "Dagger"]).hero("stance = 'ranged'").played_well();
        // One d20: no opportunity attack, and no Disadvantage for throwing next to an enemy.
        let trial = shooter.apart(5).foe(SWING).foe("speed = 5").roll(&[2]);
        assert_eq!((trial.count(way_out), trial["hero"].left("focus")), (1, focus));
    }
}

#[test]
fn holy_nimbus_burns_enemies_and_wards_against_fiends_and_undead() {
    let nimbus = |creature_type| duel("paladin-20", &["Holy Nimbus"]).foe(&riddler(creature_type));
    // 16 - 1 + 5 meets the DC.
    for creature_type in ["fiend", "undead"] {
        let trial = nimbus(creature_type).roll(&[2, 16]);
        assert_eq!((trial["foe"].taken, trial["hero"].taken), (5 + 6, 0));
    }
    assert_eq!(nimbus("fey").roll(&[2])["hero"].taken, 10);
}

#[test]
fn danger_sense_and_evasion_fail_the_incapacitated() {
    let dazed = |id| duel(id, &[]).hero("start.conditions = ['incapacitated']").foe(BLAST);
    assert_eq!(duel("barbarian-2", &[]).foe(BLAST).roll(&[2, 13])["hero"].taken, 10);
    assert_eq!(dazed("barbarian-2").roll(&[2])["hero"].taken, 20);
    assert_eq!(dazed("rogue-7").roll(&[15])["hero"].taken, 10);
}
