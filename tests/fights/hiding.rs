//! The Hide and Search actions.

use bloodied::rules::Edge::{Advantage, Normal};

use super::{setup::*, support::Setup};

const HIDE: &str = "name = 'Hide', cost = 'bonus', hide = true";

/// A rogue hides, and then shoots at a rooted mark.
fn ambush(rows: &str, mark: &str) -> Setup {
    let setup = room(1, rows, "O.cover = 'three-quarters', o.cover = 'half'").red("rogue", ROOTED).does(HIDE).does(BOW);
    setup.blue("mark", &format!("speed = 0, {mark}"))
}

#[test]
fn a_stealth_check_of_fifteen_hides_and_gives_advantage_until_the_attack() {
    let trial = ambush("1O...2", "").roll(&[15, 1, 1]);
    assert_eq!((attack_edges(&trial), trial["rogue"].has("hidden")), (vec![Advantage], false));
    assert_eq!(attack_edges(&ambush("1O...2", "").roll(&[14, 1])), [Normal]);
}

#[test]
fn nobody_hides_in_plain_view_or_from_tremorsense() {
    for (rows, mark) in [("1....2", ""), ("1o...2", ""), ("1O...2", "tremorsense = 30")] {
        assert_eq!(attack_edges(&ambush(rows, mark).roll(&[1])), [Normal], "{rows} {mark}");
    }
}

#[test]
fn a_verbal_spell_gives_its_caster_away() {
    let is_hidden = |keys| {
        let mage = room(1, "1O...2", "O.cover = 'three-quarters'")
            .red("mage", ROOTED)
            .does(HIDE)
            .does_with("spell = true, on = 'self', temp_hp = 5", keys);
        mage.blue("mark", ROOTED).roll(&[20])["mage"].has("hidden")
    };
    assert_eq!((is_hidden("verbal = true"), is_hidden("verbal = false")), (false, true));
}

#[test]
fn one_that_has_hidden_and_moved_cannot_be_aimed_at_and_is_searched_for() {
    let hunt = |face| {
        let rogue = field(1, "distance = 100, light = 'dark'").red("rogue", "").does(HIDE).does(POKE);
        rogue.blue("archer", ROOTED).does(DART).roll(&[17, face, face])
    };
    let (lost, found) = (hunt(16), hunt(17));
    assert_eq!((lost["rogue"].taken, lost["rogue"].has("hidden"), found["rogue"].has("hidden")), (0, true, false));
}

#[test]
fn an_enemy_that_comes_round_the_cover_finds_it() {
    let rogue = room(1, "1#..2/.....", "").red("rogue", ROOTED).does(HIDE);
    let trial = rogue.blue("guard", "").does(SWORD).roll(&[20, 10]);
    assert_eq!((attack_edges(&trial), trial["rogue"].taken), (vec![Normal], 10));
}

#[test]
fn a_rogue_ducks_behind_a_wall_and_steps_out_to_shoot() {
    let rogue = map(1, ".#......./.#......./1.......2")
        .red("rogue", "stance = 'ranged'")
        .does(HIDE)
        .does_with("name = 'Bow', attack = 0, damage = '10 piercing'", "range = 100");
    assert_eq!(attack_edges(&rogue.blue("mark", ROOTED).roll(&[20, 1, 1])), [Advantage]);
}
