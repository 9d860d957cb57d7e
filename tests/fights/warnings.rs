//! Warnings of what a field makes useless.

use super::{
    setup::*,
    support::{Setup, plan},
};

/// Each warning's first line.
fn warnings(setup: &Setup) -> Vec<String> {
    let all = plan(&setup.to_string()).encounter.warnings.clone();
    all.iter().map(|each| each.lines().next().unwrap().trim_start_matches("warning: ").into()).collect()
}

#[test]
fn a_walker_is_named_if_every_enemy_can_shoot_from_beyond_its_reach() {
    let hunt = |field: &str, dart: &str| {
        warnings(&open(1, 30).field(field).red("bear", "").does(POKE).blue("hawk", "fly = 60").does_with(DART, dart))
    };
    assert_eq!(hunt("", ""), ["`bear` cannot get at any enemy: they can all shoot from the air, beyond its reach"]);
    for (field, dart) in
        [("ceiling = 10", ""), ("", "supply = 3"), ("", "uses = 1"), ("grid = false", ""), ("underwater = true", "")]
    {
        assert_eq!(hunt(field, dart), [""; 0], "{field}{dart}");
    }
}

#[test]
fn one_that_can_shoot_back_or_has_an_enemy_on_the_ground_is_not() {
    let sky = || open(1, 30).blue("hawk", "fly = 60").does(DART);
    assert_eq!(warnings(&sky().red("archer", "").does(DART)), [""; 0]);
    assert_eq!(warnings(&sky().red("slinger", "").does("range = 30, damage = '1 piercing'")), [""; 0]);
    let wings = "on = 'self', inflict = [{ features = ['flying'] }]";
    assert_eq!(warnings(&sky().red("imp", "").does(wings).does(POKE)), [""; 0]);
    assert_eq!(warnings(&sky().blue("boar", "").does(POKE).red("bear", "").does(POKE)), [""; 0]);
}

#[test]
fn those_whom_walls_keep_apart_are_named() {
    let rooms = |rows| warnings(&map(1, rows).red("hero", "").does(POKE).blue("orc", "").does(POKE));
    assert_eq!(
        rooms("1.#.2/..#.."),
        ["hero", "orc"].map(|id| format!("`{id}` cannot get at any enemy: walls shut it off from them"))
    );
    assert_eq!(rooms("1.#.2/....."), [""; 0]);
}

#[test]
fn a_creature_is_named_if_it_cannot_even_squeeze_through() {
    let door = |size: &str| {
        let hall = map(1, "1...#....../....#....../..........2/....#......");
        warnings(&hall.red("giant", &format!("size = '{size}'")).does(POKE).blue("hero", "").does(POKE))
    };
    assert_eq!(door("huge"), ["`giant` cannot get at any enemy: it is too large for every way to where they start"]);
    assert_eq!(door("large"), [""; 0]);
}

#[test]
fn a_start_above_the_ceiling_is_named() {
    let cave = |height: u8| {
        let bat = field(1, "ceiling = 20").red("bat", &format!("fly = 30, start.height = {height}")).does(POKE);
        warnings(&bat.blue("hero", "").does(DART))
    };
    assert!(matches!(&cave(30)[..], [only] if only.starts_with("`bat` starts just under the 20-foot `ceiling`")));
    assert_eq!(cave(15), [""; 0]);
}

#[test]
fn a_hero_with_no_way_to_see_in_the_dark_is_named() {
    let night = |keys: &str| {
        warnings(
            &field(1, "light = 'dark'")
                .red("hero", "kind = 'pc'")
                .creature("hero", keys)
                .does(POKE)
                .blue("orc", "")
                .does(POKE),
        )
    };
    assert!(matches!(&night("")[..], [only] if only.starts_with("`hero` cannot see in the dark")));
    assert_eq!([night("darkvision = 60"), night("light = 20")], [[""; 0]; 2]);
}

#[test]
fn what_is_lost_without_a_grid_is_named() {
    let flat = |rows, legend| {
        room(1, rows, legend).set("field", "grid = false").red("hero", "").does(POKE).blue("orc", "").does(POKE)
    };
    let all = flat("1PF2", "P.height = -10, F.obscured = 'heavily'").creature("orc", "fly = 30, start.height = 10");
    assert_eq!(warnings(&all), ["with `grid = false`, these have no effect: ledges and pits, fog, `start.height`"]);
    assert_eq!(warnings(&flat("1~.2", "")), [""; 0]);
}
