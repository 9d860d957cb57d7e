//! Cover from obstacles, corners, ledges and creatures.

use super::{setup::*, support::Setup};

const LEGEND: &str = "o.cover = 'half', O.cover = 'three-quarters', m.start = 'mark', H.height = 10";

/// The AC that a rooted archer must hit. The mark's own is 10.
fn ac_of_the_mark(setup: Setup) -> i32 {
    numbers_to_beat(&setup.red("archer", ROOTED).does(BOW).blue("mark", ROOTED).roll(&[1]))[0]
}

#[test]
fn an_obstacle_adds_two_or_five_and_only_the_best_counts() {
    for (rows, ac) in
        [("1....2", 10), ("1...o2", 12), ("1.o..2", 12), ("1...O2", 15), ("1.oOo2", 15), ("1....2/.ooo..", 10)]
    {
        assert_eq!(ac_of_the_mark(room(1, rows, LEGEND)), ac, "{rows}");
    }
}

#[test]
fn one_shoots_over_its_own_low_wall_and_has_cover_in_a_thicket() {
    assert_eq!(ac_of_the_mark(room(1, "1o...2", LEGEND)), 10);
    assert_eq!(ac_of_the_mark(room(1, "1....t", "t = { cover = 'half', start = 'mark' }")), 12);
}

#[test]
fn the_corner_of_a_wall_is_half_cover_and_a_corridor_is_none() {
    assert_eq!(ac_of_the_mark(room(1, "1..../....#/....2", LEGEND)), 12);
    assert_eq!(ac_of_the_mark(room(1, "#####/1...2/#####", LEGEND)), 10);
}

#[test]
fn a_creature_is_half_cover_unless_it_is_smaller_or_lying_down() {
    let behind = |keys: &str, mark: &str| {
        let setup = room(1, "1..pmm/....mm", "p.start = 'post', m.start = 'mark'").red("archer", ROOTED).does(BOW);
        numbers_to_beat(
            &setup.blue("mark", &format!("speed = 0, {mark}")).blue("post", &format!("speed = 0, {keys}")).roll(&[1]),
        )[0]
    };
    assert_eq!(behind("", "size = 'large'"), 10);
    let in_a_row = |keys: &str| {
        let setup = room(1, "1..pm", "p.start = 'post', m.start = 'mark'").red("archer", ROOTED).does(BOW);
        numbers_to_beat(&setup.blue("mark", ROOTED).blue("post", &format!("speed = 0, {keys}")).roll(&[1]))[0]
    };
    assert_eq!([in_a_row(""), in_a_row("size = 'tiny'"), in_a_row(&starts("prone"))], [12, 10, 10]);
}

#[test]
fn cover_adds_to_dexterity_saves_alone() {
    let taken = |keys: &str| {
        let mage = room(1, "1...o2", LEGEND).red("mage", ROOTED).does_with("damage = '10 fire'", keys);
        mage.blue("mark", ROOTED).roll(&[10])["mark"].taken
    };
    assert_eq!(taken("range = 60, save = { ability = 'dex', dc = 12 }"), 0);
    assert_eq!(taken("area.line = 30, save = { ability = 'dex', dc = 12 }"), 0);
    assert_eq!(taken("range = 60, save = { ability = 'con', dc = 12 }"), 10);
    assert_eq!(taken("range = 60, save = { ability = 'dex', dc = 12 }, ignores_cover = true"), 10);
    // A sphere spreads from its own middle, which is past the obstacle.
    assert_eq!(taken("range = 60, area.sphere = 5, save = { ability = 'dex', dc = 12 }"), 10);
}

#[test]
fn high_ground_between_two_is_total_cover() {
    let trial = room(1, "1.H.2", LEGEND).red("archer", ROOTED).does(DART).blue("mark", ROOTED).roll(&[]);
    assert_eq!(trial["mark"].taken, 0);
}

#[test]
fn an_archer_prefers_the_enemy_in_the_open() {
    let setup = room(1, "mo..1...2", LEGEND).orders("red", "").red("archer", ROOTED).does(BOW);
    assert_eq!(setup.blue("mark", ROOTED).blue("other", ROOTED).roll(&[10])["other"].taken, 10);
}
