//! Features that change a failed roll.

use super::duel::{BLAST, Duel, duel};

/// A DC 20 Intelligence save against 10 damage.
const RIDDLE: &str = "action = [{ range = 60, save = { ability = 'int', dc = 20 }, damage = '10 psychic' }]";
const STUNNED: &str = "start.conditions = ['stunned']";

#[test]
fn what_takes_no_action_still_saves_the_incapacitated() {
    for (id, feature, faces) in [
        ("fighter-9", "Indomitable", &[2, 12][..]),
        ("monk-14", "Disciplined Survivor", &[2, 14]),
        ("rogue-20", "Stroke of Luck", &[2]),
        ("warlock-6", "Dark One's Own Luck", &[15, 5]),
    ] {
        assert_eq!(duel(id, &[feature]).hero(STUNNED).foe(RIDDLE).roll(faces)["hero"].taken, 0, "{feature}");
    }
    let inspired =
        duel("bard-1", &["Bardic Inspiration"]).ally(STUNNED).foe(RIDDLE).orders("foes", "target = 'weakest'");
    assert_eq!(inspired.hero("hp = 999").roll(&[15, 5])["ally"].taken, 0);
}

#[test]
fn heroic_inspiration_comes_with_the_fighters_turn_and_serves_once() {
    let heroic = duel("fighter-10", &["Heroic Inspiration", "Heroic Warrior", "Heroic Warrior (save)"]).foe(BLAST);
    assert_eq!(heroic.roll(&[2, 14])["hero"].taken, 10);
    assert_eq!(heroic.clone().foe("fixed_initiative = 30").roll(&[2])["hero"].taken, 20);
    let spent = heroic.armed("attack = 0, damage = '1 slashing'").roll(&[2, 15, 2]);
    assert_eq!((spent["foe"].taken, spent["hero"].taken), (1, 20));
}

#[test]
fn a_death_save_is_a_saving_throw() {
    let dying = duel("fighter-9", &["Indomitable"]).hero("start.hp = 0").ally("");
    assert_eq!(dying.roll(&[3, 4])["hero"].left("Indomitable"), 0);
}

#[test]
fn relentless_rage_is_five_harder_each_time() {
    let blows = "action = [{ times = 2, damage = '30 force' }]";
    let relentless = duel("barbarian-11", &["Rage", "Relentless Rage"]).hero("start.hp = 3").foe(blows);
    // The save is +6, against DC 10 and then 15.
    assert_eq!(relentless.roll(&[4, 9])["hero"].hp, 22);
    assert_eq!(
        relentless.rounds(1).ally("").orders("foes", "tactics = 'listed', target = 'first'").roll(&[4, 8])["hero"]
            .drops,
        1
    );
}
