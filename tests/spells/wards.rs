//! Spells that protect, strengthen and move the caster's own side.

use bloodied::{
    combat::{Event, Passage},
    rules::Edge::{Advantage, Disadvantage, Normal},
};

use super::{duel::Duel, duel::*};

const DEAFENS: &str = "action = [{ save = { ability = 'dex', dc = 10 }, inflict = ['deafened'] }]";

#[test]
fn these_change_ac_and_speed() {
    let spells = [
        ("mage-armor", 13, 30),
        ("shield-of-faith", 12, 30),
        ("haste", 12, 60),
        ("longstrider", 10, 40),
        ("fly", 10, 60),
    ];
    for (spell, ac, speed) in spells {
        let trial = cast(spell).fight();
        assert_eq!((trial["caster"].ac, trial["caster"].speed), (ac, speed), "{spell}");
    }
}

#[test]
fn bless_adds_a_d4_to_attacks_and_saves() {
    let duel = cast("bless").ally(JABS).ally("fixed_initiative = 15").foe(DEAFENS);
    let trial = duel.roll(&[10, 3, 8, 2]);
    assert_eq!((trial.attacks("ally"), trial["caster"].has("deafened")), (vec![(Normal, 99 + 3)], false));
}

#[test]
fn these_make_the_caster_hard_to_hit() {
    let wards = [
        ("blur", "humanoid", Disadvantage),
        ("invisibility", "humanoid", Disadvantage),
        ("greater-invisibility", "humanoid", Disadvantage),
        ("foresight", "humanoid", Disadvantage),
        ("holy-aura", "humanoid", Disadvantage),
        ("dispel-evil-and-good", "fey", Disadvantage),
        ("dispel-evil-and-good", "aberration", Normal),
        ("protection-from-evil-and-good", "aberration", Disadvantage),
        ("protection-from-evil-and-good", "dragon", Normal),
    ];
    for (spell, kind, edge) in wards {
        let trial = cast(spell).foe(JABS).foe(&format!("type = '{kind}'")).fight();
        assert_eq!(trial.attack_edges("foe"), [edge], "{spell}");
    }
}

#[test]
fn these_give_advantage_on_dexterity_saves() {
    for spell in ["foresight", "haste", "holy-aura"] {
        assert_eq!(cast(spell).foe(DEAFENS).fight().save_edges("caster"), [Advantage], "{spell}");
    }
}

#[test]
fn only_greater_invisibility_outlasts_an_attack() {
    let edges = |spell| cast(spell).armed().rounds(3).fight().attack_edges("caster");
    assert_eq!(edges("invisibility"), [Advantage, Normal]);
    assert_eq!(edges("greater-invisibility"), [Advantage, Advantage]);
}

#[test]
fn holy_aura_covers_an_ally_and_blinds_a_fiend_that_hits() {
    let bully = "type = 'fiend'\naction = [{ when = 'target hp < 999', attack = 99, damage = '1 fire' }]";
    let trial = cast("holy-aura").ally("hp = 50").foe(bully).fight();
    assert_eq!((trial.attack_edges("foe"), trial["foe"].has("blinded")), (vec![Disadvantage], true));
}

#[test]
fn stoneskin_halves_a_weapons_damage() {
    assert_eq!(cast("stoneskin").foe(JABS).fight().lost("caster"), 5);
}

#[test]
fn fire_shield_resists_fire_and_chills_a_melee_attacker() {
    let trial = cast("fire-shield").foe("action = [{ attack = 99, damage = '10 fire' }]").fight();
    assert_eq!((trial.lost("caster"), trial.dice().as_str()), (5, "10 fire, 2d8 cold"));
}

#[test]
fn death_ward_turns_one_drop_into_1_hit_point() {
    let duel = cast("death-ward").caster("start = { hp = 5 }").foe(JABS);
    assert_eq!(duel.fight()["caster"].hp, 1);
    assert_eq!(duel.rounds(2).fight()["caster"].drops, 1);
}

#[test]
fn mirror_image_takes_up_to_three_hits() {
    let duel = cast("mirror-image").foe("action = [{ times = 5, attack = 0, damage = '10 slashing' }]");
    // A d20 for each attack, then a d100 against 96, 89 and 67 while images remain.
    let trial = duel.roll(&[10, 96, 10, 90, 10, 89, 10, 67, 10]);
    assert_eq!((trial.lost("caster"), trial["caster"].conditions.len()), (20, 0));
}

#[test]
fn haste_adds_one_attack_a_turn() {
    let ally = "fixed_initiative = 15\naction = [{ name = 'Jab', times = 2, attack = 99, damage = '10 slashing' }]";
    assert_eq!(cast("haste").ally(ally).fight().lost("foe"), 30);
}

#[test]
fn the_turn_after_haste_ends_is_lost() {
    let breaks = "action = [{ uses = 1, when = 'target concentrating', cure = ['concentration'] }]";
    let trial = cast("haste").armed().foe(breaks).rounds(3).fight();
    // The hasted attack in round 1, nothing in round 2, and the usual attack in round 3.
    assert_eq!(trial.lost("foe"), 20);
}

#[test]
fn a_teleport_carries_a_melee_caster_to_its_foe() {
    for (spell, feet) in [("misty-step", 30), ("dimension-door", 300)] {
        let trial = cast(spell).caster("speed = 0").armed().apart(feet + 5).rounds(2).fight();
        let jumped = |event: &Event| matches!(*event, Event::Moved { how: Passage::Teleported, .. });
        assert!(trial.events.iter().any(jumped) && trial.lost("foe") > 0, "{spell}");
    }
}

#[test]
fn an_effect_keeps_what_it_adds_to_a_custom_condition() {
    let trial = duel().then("on = 'self'\ninflict = [{ condition = 'shielded', speed = 10 }]").fight();
    assert_eq!((trial["caster"].ac, trial["caster"].speed), (15, 40));
}
