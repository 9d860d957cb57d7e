//! Darkness, fog and the senses that pierce them.

use bloodied::rules::Edge::{self, Advantage, Disadvantage, Normal};

use super::{setup::*, support::Setup};

/// The edge of a shot at a mark 30 feet away.
fn edge(setup: Setup, archer: &str, mark: &str) -> Edge {
    let setup =
        setup.red("archer", &format!("speed = 0, {archer}")).does(BOW).blue("mark", &format!("speed = 0, {mark}"));
    attack_edges(&super::support::seeded(&setup.to_string(), 0))[0]
}

fn dark() -> Setup {
    field(1, "distance = 30, light = 'dark'")
}

#[test]
fn in_the_dark_it_matters_who_sees_whom() {
    for (archer, mark, expected) in [
        ("", "", Normal),
        ("darkvision = 30", "", Advantage),
        ("darkvision = 25", "", Normal),
        ("", "darkvision = 60", Disadvantage),
        ("darkvision = 60", "darkvision = 60", Normal),
        ("blindsight = 30", "", Advantage),
        ("truesight = 30", "", Advantage),
        ("tremorsense = 60", "", Normal),
    ] {
        assert_eq!(edge(dark(), archer, mark), expected, "{archer} against {mark}");
    }
}

#[test]
fn dim_light_hides_nobody() {
    assert_eq!(edge(field(1, "distance = 30, light = 'dim'"), "darkvision = 60", ""), Normal);
}

#[test]
fn a_torch_shows_its_bearer_and_all_within_twice_its_radius() {
    assert_eq!(edge(dark(), "", "light = 10"), Advantage);
    assert_eq!(edge(dark(), "light = 10", ""), Disadvantage);
    assert_eq!(edge(dark(), "light = 15", ""), Normal);
}

#[test]
fn a_square_has_a_light_of_its_own() {
    assert_eq!(
        edge(field(1, "light = 'dark', map = '1....b', legend.b = { start = 'mark', light = 'bright' }"), "", ""),
        Advantage
    );
    assert_eq!(edge(room(1, "1....d", "d = { start = 'mark', light = 'dark' }"), "", ""), Disadvantage);
}

#[test]
fn only_blindsight_pierces_heavy_fog() {
    let fog = || room(1, "1..f.2", "f.obscured = 'heavily'");
    assert_eq!(
        [edge(fog(), "blindsight = 30", ""), edge(fog(), "truesight = 30, darkvision = 60", "")],
        [Advantage, Normal]
    );
    assert_eq!(edge(room(1, "1..f.2", "f.obscured = 'lightly'"), "blindsight = 30", ""), Normal);
}

#[test]
fn magical_darkness_yields_to_truesight_and_devils_sight_but_not_darkvision() {
    let darkened = || {
        open(1, 25)
            .listed()
            .red("mage", ROOTED)
            .does("range = 60, area.sphere = 5, zone = { rounds = 5, darkness = true }")
    };
    let devil = "darkvision = 120, trait = [{ name = 'Eyes', features = ['devils-sight'] }]";
    assert_eq!(
        ["darkvision = 60", "truesight = 60", devil].map(|keys| edge(darkened(), keys, "")),
        [Normal, Advantage, Advantage]
    );
}

#[test]
fn what_needs_sight_cannot_be_aimed_into_the_dark() {
    let taken =
        |keys| dark().red("mage", keys).does_with(DART, "sight = true").blue("mark", ROOTED).roll(&[])["mark"].taken;
    assert_eq!((taken("speed = 0"), taken("speed = 0, darkvision = 60")), (0, 1));
}

#[test]
fn a_source_of_fear_in_the_dark_is_out_of_sight() {
    let is_afraid = |keys: &str| {
        let setup = dark()
            .blue("ghost", ROOTED)
            .does("range = 60, inflict = [{ condition = 'frightened', ends_on = ['out-of-sight'] }]");
        setup.red("hero", keys).roll(&[])["hero"].has("frightened")
    };
    assert_eq!((is_afraid("darkvision = 60"), is_afraid("")), (true, false));
}
