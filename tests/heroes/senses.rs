//! Features that give sight, or need it.

use crate::duel::{Duel, duel};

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
