//! Features that give sight, or need it.

use super::{
    duel::{Duel, SWING, duel},
    support::Setup,
};

const UNSEEN: &str = "start.conditions = ['invisible']";
const SLING: &str = "name = 'Sling', range = 200, attack = 0, damage = '1 bludgeoning'";

#[test]
fn truesight_and_blindsight_see_the_invisible_only_within_their_range() {
    let boons = ["bard-19", "cleric-19", "druid-19", "sorcerer-19", "wizard-19"].map(|id| (id, 60));
    for (id, feet) in boons.into_iter().chain([("warlock-15", 30), ("ranger-18", 30)]) {
        let shot = duel(id, &[]).hero("speed = 0").armed(SLING).foe(UNSEEN);
        assert_eq!(shot.clone().apart(feet).roll(&[15])["foe"].taken, 1, "{id}");
        assert_eq!(shot.apart(feet + 5).roll(&[15, 2])["foe"].taken, 0, "{id}");
    }
}

#[test]
fn blindsight_serves_the_blinded_and_truesight_does_not() {
    let blinded = |id| duel(id, &[]).hero("start.conditions = ['blinded']").armed(SLING);
    assert_eq!(blinded("ranger-18").roll(&[15])["foe"].taken, 1);
    assert_eq!(blinded("wizard-19").roll(&[15, 2])["foe"].taken, 0);
}

#[test]
fn bardic_inspiration_needs_an_ally_who_can_see_or_hear_the_bard() {
    let inspires = |bard, ally: &str| {
        let duel = duel("bard-1", &["Bardic Inspiration"]).hero(bard).ally(&format!("start.conditions = [{ally}]"));
        duel.roll(&[])["ally"].has("inspired")
    };
    assert!(inspires("", "'deafened'") && inspires("", "'blinded'") && inspires(UNSEEN, ""));
    assert!(!inspires("", "'deafened', 'blinded'") && !inspires(UNSEEN, "'deafened'"));
}

#[test]
fn uncanny_dodge_needs_to_see_the_attacker() {
    let rogue = duel("rogue-5", &["Uncanny Dodge"]).foe(SWING);
    assert_eq!(rogue.clone().foe(UNSEEN).roll(&[15, 15])["hero"].taken, 10);
    assert_eq!(rogue.clone().hero("start.conditions = ['blinded']").roll(&[15, 15])["hero"].taken, 10);
    assert_eq!(rogue.hero("truesight = 30").foe(UNSEEN).roll(&[15])["hero"].taken, 5);
}

#[test]
fn cutting_words_needs_to_see_the_attacker_within_60_feet() {
    let bard = duel("bard-3", &["Cutting Words (self)"]).gives("foe", SLING);
    let taken = |bard: Setup, faces| bard.roll(faces)["hero"].taken;
    assert_eq!((taken(bard.clone().apart(60), &[14, 1]), taken(bard.clone().apart(65), &[14])), (0, 1));
    assert_eq!(taken(bard.foe(UNSEEN), &[14, 14]), 1);
}

#[test]
fn cutting_words_for_an_ally_measures_to_the_attacker() {
    let bard = duel("bard-3", &["Cutting Words"]).hero("hp = 99").ally("").gives("foe", SLING);
    let at = |feet| bard.clone().orders("foes", "tactics = 'listed', target = 'weakest'").apart(feet);
    assert_eq!((at(30).roll(&[10, 1])["ally"].taken, at(90).roll(&[10])["ally"].taken), (0, 1));
}

#[test]
fn a_guardian_nagas_true_seeing_reaches_120_feet() {
    let naga = duel("guardian-naga", &["True Seeing"]).hero("speed = 0, swim = 0").foe(UNSEEN);
    let shot = naga.armed(&format!("{SLING}, cost = 'bonus'"));
    assert_eq!(shot.clone().apart(120).roll(&[15])["foe"].taken, 1);
    assert_eq!(shot.apart(125).roll(&[15, 2])["foe"].taken, 0);
}
