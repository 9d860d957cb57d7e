//! Lair actions, and a monster's figures in its lair.

use super::zap;
use crate::support::Setup;

#[test]
fn a_lair_acts_once_a_round_after_initiative_20() {
    let strikes_back = |initiative: u16| {
        let setup = Setup::gridless(1).red("hag", "fixed_initiative = 1").does_with(&zap(100), "cost = 'lair'");
        setup.blue("hero", &format!("fixed_initiative = {initiative}")).does(&zap(1)).twos()["hag"].taken
    };
    assert_eq!((strikes_back(20), strikes_back(19)), (1, 0));

    let setup = Setup::gridless(3)
        .red("hag", "")
        .does_with(&zap(2), "cost = 'lair'")
        .does("name = 'Quake', cost = 'lair', damage = '9 force'");
    let setup = setup.blue("hero", "");
    assert_eq!((setup.twos()["hero"].taken, setup.at_their_best().twos()["hero"].taken), (6, 27));
}

#[test]
fn an_incapacitated_creature_s_lair_is_still() {
    let setup = Setup::gridless(2).red("hag", "start.conditions = ['stunned']").does_with(&zap(2), "cost = 'lair'");
    assert_eq!(setup.blue("hero", "").roll(&[])["hero"].taken, 0);
}

#[test]
fn a_dragon_has_more_uses_in_its_lair() {
    let resistance = |in_lair: bool| {
        let setup =
            Setup::gridless(1).add("red", "dragon", &format!("extends = 'adult-red-dragon', in_lair = {in_lair}"));
        setup.blue("hero", "hp = 1000").twos()["dragon"].left("legendary resistance")
    };
    assert_eq!((resistance(false), resistance(true)), (3, 4));
}
