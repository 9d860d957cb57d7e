//! The small print of spells: whom they pass over, what ends them, and what they leave behind.

use bloodied::combat::Life;

use crate::duel::*;

/// Ends every spell on the caster's side, one creature a turn.
const DISPELS: &str = "action = [{ range = 120, when = 'target bespelled', dispel = { level = 9, bonus = 0 } }]";

#[test]
fn aid_takes_its_hit_points_with_it_when_dispelled() {
    let trial = cast("aid").foe(DISPELS).fight();
    assert_eq!((trial["caster"].hp, trial["caster"].max_hp), (1000, 1000));
}

#[test]
fn a_restoration_ends_one_thing() {
    let pairs = [("lesser-restoration", "paralyzed", "poisoned"), ("greater-restoration", "petrified", "cursed")];
    for (spell, worse, other) in pairs {
        let trial = cast(spell).ally(&format!("start = {{ conditions = ['{other}', '{worse}'] }}")).fight();
        assert_eq!((trial["ally"].has(worse), trial["ally"].has(other)), (false, true), "{spell}");
    }
}

#[test]
fn only_heal_and_greater_restoration_end_befuddlement() {
    let befuddles = "spellcasting = { dc = 15 }\naction = [{ cast = 'befuddlement', when = 'target brooding' }]";
    for (spell, lasts) in [("heal", false), ("greater-restoration", false), ("mass-heal", true)] {
        let duel = cast(spell).foe_first().foe(befuddles).ally("trait = [{ name = 'brooding' }]");
        assert_eq!(duel.fight()["ally"].has("befuddlement"), lasts, "{spell}");
    }
}

#[test]
fn disintegrate_destroys_a_large_object_whatever_its_hit_points() {
    let left = |size| cast("disintegrate").foe(&format!("kind = 'object'\nsize = '{size}'")).fight()["foe"].life;
    assert_eq!((left("large"), left("huge")), (Life::Dead, Life::Up));
}

#[test]
fn entangle_spares_its_caster() {
    let corridor = "map = '21..2'";
    let trial = cast("entangle").caster("speed = 0").foes(2).on(corridor).fight();
    assert_eq!((trial.saves("caster").len(), trial["foe #1"].has("restrained")), (0, true));
}

#[test]
fn a_friend_can_tear_away_the_vines_of_ensnaring_strike() {
    let snares = "hp = 2000\nspellcasting = { dc = 15 }\n\
        action = [{ cast = 'ensnaring-strike' }, { when = 'target hp < 999', attack = 99, damage = '1 piercing' }]";
    let duel = duel().caster("skills = { athletics = 99 }").ally("hp = 500\nfixed_initiative = 15").ally(JABS);
    assert_eq!(duel.foe_first().foe(snares).played_well().fight().first_release("ally"), Some((1, "caster")));
}

#[test]
fn whoever_stops_laughing_is_still_on_the_ground() {
    let trial = cast("hideous-laughter").foe("saves = { wis = 0 }").scripted(&[14, 15]);
    assert_eq!((trial["foe"].has("incapacitated"), trial["foe"].has("prone")), (false, true));
}

#[test]
fn hex_moves_on_a_later_turn_and_hunters_mark_at_once() {
    // The first foe falls to the second blow, in round 2, with the Bonus Action unspent.
    let marked = |spell, mark, rounds| {
        let trial = cast(spell).armed().foes(2).foe("hp = 22").rounds(rounds).fight();
        trial.count(&format!("gains {mark}")) == 2
    };
    assert_eq!([2, 3].map(|rounds| marked("hex", "hexed", rounds)), [false, true]);
    assert!(marked("hunters-mark", "quarry", 2));
}

#[test]
fn bestow_curse_lasts_longer_from_level_4_and_needs_no_concentration_from_level_5() {
    let after_11_rounds = |level| {
        let trial = cast("bestow-curse").at(level).rounds(11).fight();
        (trial["foe"].has("cursed"), trial["caster"].concentrating)
    };
    assert_eq!([3, 4, 5].map(after_11_rounds), [(false, false), (true, true), (true, false)]);
}
