//! The heroes' features that summon, change form or soften a fall.

use bloodied::scenario::library;

use super::{FAILS, ROOTED};
use crate::support::Setup;

fn hero(id: &str) -> Setup {
    Setup::gridless(1).add("red", "hero", &format!("extends = '{id}'")).blue("mark", "ac = 1")
}

#[test]
fn no_hero_up_to_level_11_leaves_anything_out() {
    for class in library::Shelf::Classes.ids() {
        for id in (1..=11).map(|level| format!("{class}-{level}")) {
            assert_eq!(library::creature(&id).unwrap().unmodelled, [""; 0], "{id}");
        }
    }
}

#[test]
fn a_paladin_comes_with_a_steed_from_level_5() {
    assert_eq!(["paladin-4", "paladin-5"].map(|id| hero(id).twos().count("steed uses Otherworldly Slam")), [0, 1]);
}

#[test]
fn wild_shape_takes_any_beast() {
    let shape = "name = 'Wild Shape', inflict = [{ condition = 'wild-shaped', become = 'dire-wolf' }]";
    let trial = hero("druid-8").creature("hero", "spells = [], subclasses = []").gives("hero", shape).twos();
    assert_eq!((trial["hero"].ac, trial["hero"].speed, trial["hero"].temp_hp), (14, 50, 8));
}

#[test]
fn a_monk_falls_softly() {
    let fall = |id, feet: u16| {
        let trial =
            hero(id).apart(200).creature("hero", &format!("start.height = {feet}")).creature("mark", ROOTED).twos();
        (trial["hero"].taken, trial.count("hero uses Slow Fall"))
    };
    assert_eq!([fall("monk-3", 50), fall("monk-4", 50), fall("monk-4", 150)], [(10, 0), (0, 1), (10, 1)]);
}

#[test]
fn a_favored_reroll_has_advantage() {
    let retry = "trigger = 'failed-save', on = 'self', reroll = true, favored = true";
    let setup = Setup::gridless(1).red("witch", FAILS).does("save = { ability = 'wis', dc = 15 }, damage = '5 force'");
    assert_eq!(setup.blue("bard", "").does(retry).roll(&[2, 3, 15])["bard"].taken, 0);
}
