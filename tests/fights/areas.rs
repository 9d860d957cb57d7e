//! Areas and zones.

use super::setup::*;

/// How many rooted marks, one on each `2`, an area catches.
fn caught(rows: &str, area: &str) -> u64 {
    let mage = map(1, rows).red("mage", ROOTED).does(&format!("damage = '1 fire', {area}"));
    mage.blue("mark", ROOTED).copies(rows.matches('2').count() as u32).roll(&[])["mage"].dealt
}

#[test]
fn a_sphere_catches_those_within_its_radius_of_a_point_in_range() {
    let sphere = "range = 60, area.sphere = 10";
    assert_eq!(caught("1......2.2.2", sphere), 3);
    assert_eq!(caught("1......2....2", sphere), 1);
    assert_eq!(caught("1.......2", "range = 20, area.sphere = 10"), 0);
    assert_eq!(caught("1.....2", "range = 20, area.sphere = 10"), 1);
}

#[test]
fn a_cube_is_as_wide_as_its_side() {
    assert_eq!(caught("....222/1...222/....222", "range = 60, area.cube = 15"), 9);
    assert_eq!(caught("....222/1...222/....222", "range = 60, area.cube = 10"), 4);
    assert_eq!(caught("12222", "area.cube = 15"), 3);
}

#[test]
fn a_cone_widens_with_distance_and_ends_at_its_length() {
    assert_eq!(caught("12222", "area.cone = 15"), 3);
    assert_eq!(caught("...2/1..2/...2", "area.cone = 15"), 3);
    assert_eq!(caught("212", "area.cone = 15"), 1);
}

#[test]
fn a_line_has_a_length_and_a_width() {
    assert_eq!(caught("122.222", "area.line = 25"), 4);
    assert_eq!(caught("..2/1.2/..2", "area.line = 30"), 1);
    assert_eq!(caught("..2/1.2/..2", "area = { line = 30, width = 15 }"), 3);
}

#[test]
fn an_emanation_surrounds_its_user() {
    assert_eq!(caught("2.2..../...1.22", "area.emanation = 10"), 2);
}

#[test]
fn a_wall_shelters_from_an_area() {
    assert_eq!(caught("21#2", "area.emanation = 30"), 1);
    assert_eq!(caught("1......2#2", "range = 60, area.sphere = 15"), 1);
}

#[test]
fn an_area_catches_friends_unless_it_affects_only_enemies() {
    for (affects, friend, mark) in [("all", 1, 1), ("enemies", 0, 1)] {
        let mage = map(1, "112").listed().red("friend", "").red("mage", ROOTED);
        let mage = mage.does(&format!("damage = '1 fire', area.emanation = 10, affects = '{affects}'"));
        let trial = mage.blue("mark", "").roll(&[]);
        assert_eq!([trial["mage"].taken, trial["friend"].taken, trial["mark"].taken], [0, friend, mark]);
    }
}

#[test]
fn an_area_for_allies_includes_its_user() {
    let priest = map(1, "112").listed().red("friend", "").red("priest", "");
    let trial = priest.does("on = 'ally', temp_hp = 5, area.emanation = 10").blue("mark", "").roll(&[]);
    assert_eq!(["priest", "friend", "mark"].map(|name| trial[name].temp_hp), [5, 5, 0]);
}

#[test]
fn a_blast_is_aimed_to_spare_a_friend() {
    let mage = map(1, "1......12......").red("friend", ROOTED).red("mage", ROOTED);
    let trial = mage.does("damage = '20 fire', range = 150, area.sphere = 20").blue("mark", "").roll(&[]);
    assert_eq!((trial["friend"].taken, trial["mark"].taken), (0, 20));
}

#[test]
fn damage_is_rolled_once_and_each_creature_saves() {
    let blast =
        "area.sphere = 20, range = 60, save = { ability = 'dex', dc = 10 }, damage = '2d6 fire', on_success = 'half'";
    let trial = gridless(1).red("mage", "").does(blast).blue("mark", "").copies(2).roll(&[9, 5, 6, 10]);
    assert_eq!((trial["mark #1"].taken, trial["mark #2"].taken), (11, 5));
}

#[test]
fn without_a_grid_an_area_catches_a_number_by_its_size() {
    for (area, count) in
        [("sphere = 20", 4), ("cube = 15", 3), ("emanation = 10", 2), ("cone = 15", 2), ("line = 100", 4)]
    {
        let mage = gridless(1).red("mage", "").does(&format!("damage = '1 fire', area.{area}")).red("friend", "");
        assert_eq!(mage.blue("mark", "").copies(10).roll(&[])["mage"].dealt, count, "{area}");
    }
}

#[test]
fn a_zone_strikes_when_made_and_at_each_turn_inside_until_it_fades() {
    for edge in ["turn-start", "turn-end"] {
        let cloud =
            format!("uses = 1, range = 60, area.sphere = 5, damage = '1 acid', zone = {{ rounds = 2, at = '{edge}' }}");
        assert_eq!(open(5, 30).red("mage", ROOTED).does(&cloud).blue("mark", ROOTED).roll(&[])["mark"].taken, 3);
    }
}

#[test]
fn a_creature_that_walks_out_of_a_zone_is_spared_at_the_end_of_its_turn() {
    let cloud = "uses = 1, range = 60, area.sphere = 5, damage = '1 acid', zone = { rounds = 10 }";
    assert_eq!(open(3, 30).red("mage", ROOTED).does(cloud).blue("mark", "").does(POKE).roll(&[])["mark"].taken, 1);
}

#[test]
fn an_emanating_zone_moves_with_its_user() {
    let aura = "cost = 'bonus', uses = 1, area.emanation = 5, damage = '10 radiant', zone = { rounds = 10 }";
    let priest = map(1, "21....2").listed().red("priest", "").does(aura).does_with(POKE, "when = 'target undead'");
    let trial = priest.blue("near", "").blue("far", "type = 'undead'").roll(&[]);
    // It strikes the far one as it arrives, and again as that one's turn ends.
    assert_eq!((trial["near"].taken, trial["far"].taken), (10, 21));
}

#[test]
fn a_cube_from_its_user_catches_those_with_their_backs_to_a_wall() {
    assert_eq!(caught(".2#/12#/.2#", "area.cube = 15"), 3);
}

#[test]
fn enemies_behind_a_wall_do_not_hide_those_in_view() {
    let mage = map(1, "22222#1.......222").red("mage", ROOTED).does("damage = '1 fire', range = 60, area.sphere = 10");
    let trial = mage.blue("hidden", ROOTED).copies(5).blue("seen", ROOTED).copies(3).roll(&[]);
    assert_eq!(trial["mage"].dealt, 3);
}

#[test]
fn an_effect_with_a_stated_worth_counts_against_the_friends_that_it_would_catch() {
    let stuns = |rows| {
        let mage = map(1, rows).red("friend", ROOTED).red("mage", ROOTED);
        let mage = mage.does("area.emanation = 20, inflict = [{ condition = 'stunned', worth = 10 }]");
        mage.blue("mark", ROOTED).roll(&[])["mark"].has("stunned")
    };
    assert_eq!((stuns("112"), stuns("1..21"), stuns("1...21")), (false, false, true));
}

#[test]
fn an_area_that_needs_sight_spares_the_unseen() {
    let mage = map(1, "212").red("mage", "").does("area.emanation = 5, sight = true, damage = '7 fire'");
    let trial = mage.blue("seen", ROOTED).blue("unseen", "speed = 0, start.conditions = ['invisible']").roll(&[]);
    assert_eq!((trial["seen"].taken, trial["unseen"].taken), (7, 0));
}

#[test]
fn a_sphere_is_not_centred_beyond_the_edge_of_a_map() {
    let mage = map(1, "1.2").red("mage", ROOTED).does("range = 150, area.sphere = 60, damage = '7 fire'");
    let trial = mage.blue("mark", ROOTED).roll(&[]);
    assert_eq!(trial["mark"].taken, trial["mage"].taken, "no point of the map catches one and not the other");
}
