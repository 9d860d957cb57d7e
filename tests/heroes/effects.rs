//! What lasting features give and forbid, and what ends them.

use super::{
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

#[test]
fn rage_lapses_after_a_turn_with_no_attack_no_forced_save_and_no_bonus_action_to_spare() {
    let rages_on = |id, second_turn: &[&str], faces| {
        let barbarian = duel(id, &["Rage"]).hero("pools.rage.size = 1").rounds(2);
        let add = |setup: Setup, keys: &&str| setup.armed(&format!("when = 'round = 2', {keys}"));
        second_turn.iter().fold(barbarian, add).roll(faces)["hero"].has("raging")
    };
    let drink = "cost = 'bonus', on = 'self', temp_hp = 1";
    assert!(rages_on("barbarian-1", &[], &[]));
    assert!(!rages_on("barbarian-1", &[drink], &[]));
    assert!(rages_on("barbarian-1", &[drink, "attack = 0, damage = '1 fire'"], &[2]));
    assert!(rages_on("barbarian-1", &[drink, "save = { ability = 'wis', dc = 5 }, damage = '1 fire'"], &[9]));
    assert!(rages_on("barbarian-15", &[drink], &[]));
}

#[test]
fn rage_ends_when_incapacitated_and_persistent_rage_only_when_unconscious() {
    let rages_on = |id, condition| {
        let foe = format!("action = [{{ inflict = ['{condition}'] }}]");
        duel(id, &["Rage"]).foe(&foe).roll(&[])["hero"].has("raging")
    };
    assert!(!rages_on("barbarian-14", "stunned") && rages_on("barbarian-15", "stunned"));
    assert!(!rages_on("barbarian-15", "unconscious"));
}

#[test]
fn a_wild_shape_cannot_hold_weapons() {
    let trial = duel("druid-2", &["Wild Shape"]).armed("name = 'Club', attack = 0, damage = '1 force'").roll(&[2]);
    assert_eq!((trial.count("uses Club"), trial.count("uses Bite")), (0, 1));
}

#[test]
fn a_paladins_auras_keep_off_charm_and_fear_while_it_can_act() {
    let dread = "action = [{ range = 60, targets = 2, inflict = ['charmed', 'frightened'] }]";
    let held = |paladin: Setup| {
        let trial = paladin.ally("").foe(dread).roll(&[]);
        ["hero", "ally"].map(|who| (trial[who].has("charmed"), trial[who].has("frightened")))
    };
    assert_eq!(held(duel("paladin-7", &[])), [(false, true); 2]);
    assert_eq!(held(duel("paladin-10", &[])), [(false, false); 2]);
    assert_eq!(held(duel("paladin-10", &[]).hero("start.conditions = ['incapacitated']")), [(true, true); 2]);
}

#[test]
fn dark_ones_blessing_comes_when_anyone_fells_an_enemy_within_10_feet() {
    let blessed = |feet| {
        let warlock = duel("warlock-3", &["Dark One's Blessing", "Dark One's Blessing (nearby)"]).apart(feet);
        let felled = warlock.ally("action = [{ range = 200, damage = '9 fire' }]").foe("hp = 1, speed = 0");
        felled.rules("npc_death = 'instant'").roll(&[])["hero"].temp_hp
    };
    assert_eq!((blessed(5), blessed(30)), (3 + 3, 0));
}

#[test]
fn slow_and_vex_need_damage() {
    let unharmed = |id, weapons| duel(id, weapons).foe("immune = ['piercing']").roll(&[15, 1]);
    assert_eq!(unharmed("ranger-1", &["Attack", "Longbow"])["foe"].speed, 30);
    assert!(!unharmed("rogue-1", &["Shortbow"])["foe"].has("vexed"));
}

#[test]
fn rage_sacred_weapon_and_holy_nimbus_last_ten_minutes() {
    for (id, feature, effect) in [
        ("barbarian-1", "Rage", "raging"),
        ("paladin-3", "Sacred Weapon", "sacred-weapon"),
        ("paladin-20", "Holy Nimbus", "holy-nimbus"),
    ] {
        let once = duel(id, &[feature]).armed(&format!("name = '{feature}', when = 'round = 1'")).foe("hp = 9999");
        let has_it_after = |rounds| once.clone().rounds(rounds).roll(&[])["hero"].has(effect);
        assert!(has_it_after(100) && !has_it_after(101), "{feature}");
    }
}

#[test]
fn reckless_attack_cannot_follow_the_turns_first_attack() {
    let lunge = "trigger = 'turn-start', attack = 0, damage = '1 fire'";
    let barbarian = duel("barbarian-2", &["Rage", "Reckless Attack"]);
    assert!(barbarian.roll(&[])["hero"].has("reckless") && !barbarian.armed(lunge).roll(&[2])["hero"].has("reckless"));
}

#[test]
fn quivering_palm_outlasts_the_fight() {
    let monk = duel("monk-17", &["Martial Arts", "Unarmed Strike", "Quivering Palm"]).then_rest();
    let trial = monk.armed("inflict = [{ condition = 'petrified' }]").roll(&[10, 1]);
    assert_eq!((trial["foe"].has("quivering"), trial["hero"].left("focus")), (true, 17));
}
