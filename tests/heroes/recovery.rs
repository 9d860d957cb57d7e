//! Features that give uses back as a fight begins.

use super::{
    duel::{Duel, duel},
    support::Trial,
};

/// Two fights. The hero spends so much of a pool to end the first, and does nothing in the second.
fn after_spending(id: &str, feature: &str, pool: &str, amount: u16, faces: &[u16]) -> Trial {
    let burst = format!("uses = 1, spend.{pool} = {amount}, damage = '1 force'");
    let day = duel(id, &[feature]).armed(&burst).foe("hp = 1").add("more", "second", "hp = 1");
    day.rules("npc_death = 'instant'").stage("fight = ['party', 'foes']").stage("fight = ['party', 'more']").roll(faces)
}

#[test]
fn a_daily_recovery_waits_until_something_is_spent() {
    assert_eq!(after_spending("barbarian-15", "Persistent Rage", "rage", 3, &[])["hero"].left("rage"), 5);
    assert_eq!(after_spending("monk-4", "Uncanny Metabolism", "focus", 3, &[1])["hero"].left("focus"), 4);
    assert_eq!(after_spending("warlock-5", "Magical Cunning", "slot-3", 2, &[])["hero"].left("slot-3"), 1);
}

#[test]
fn perfect_focus_tops_focus_up_to_four() {
    for (spent, left) in [(15, 4), (14, 4), (13, 4), (12, 4), (10, 5)] {
        assert_eq!(after_spending("monk-15", "Perfect Focus", "focus", spent, &[])["hero"].left("focus"), left);
    }
}

#[test]
fn superior_inspiration_tops_inspiration_up_to_two() {
    for (spent, left) in [(5, 2), (4, 2), (2, 3)] {
        let trial = after_spending("bard-18", "Superior Inspiration", "inspiration", spent, &[]);
        assert_eq!(trial["hero"].left("inspiration"), left);
    }
}

#[test]
fn sorcerous_restoration_waits_for_a_rest_with_points_spent() {
    let rested = |price: &str| {
        let sorcerer = duel("sorcerer-5", &["Sorcerous Restoration"]).armed(&format!("kill = true, {price}"));
        let hero = &sorcerer.then_rest().roll(&[])["hero"];
        (hero.left("sorcery-points"), hero.left("Sorcerous Restoration"))
    };
    assert_eq!((rested(""), rested("spend.sorcery-points = 4")), ((5, 1), (1 + 5 / 2, 0)));
}
