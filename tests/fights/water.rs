//! Swimming, and fighting under water.

use bloodied::rules::Edge::{Disadvantage, Normal};

use super::{setup::*, support::Setup};

fn under_water(feet: u16) -> Setup {
    field(1, &format!("distance = {feet}, underwater = true"))
}

#[test]
fn a_melee_weapon_is_impeded_unless_it_pierces_or_its_user_swims() {
    let edges = |keys, action, faces: &[u16]| {
        attack_edges(&under_water(5).red("hero", keys).does(action).blue("mark", "").roll(faces))
    };
    assert_eq!(edges("", SWORD, &[1, 1]), [Disadvantage]);
    assert_eq!(edges("swim = 30", SWORD, &[1]), [Normal]);
    assert_eq!(edges("", "attack = 0, damage = '1 piercing'", &[1]), [Normal]);
    assert_eq!(edges("", "attack = 0, spell = true, damage = '1 cold'", &[1]), [Normal]);
}

#[test]
fn a_ranged_weapon_has_disadvantage_and_misses_beyond_normal_range() {
    let shot = |feet| under_water(feet).red("hero", "speed = 0, swim = 0").does(BOW).blue("mark", "").roll(&[19, 19]);
    assert_eq!((attack_edges(&shot(30)), shot(30)["mark"].taken, shot(35)["mark"].taken), (vec![Disadvantage], 10, 0));
}

#[test]
fn water_gives_resistance_to_fire() {
    let burnt = |setup: Setup| {
        setup.red("mage", ROOTED).does("range = 60, damage = '10 fire'").blue("mark", ROOTED).roll(&[])["mark"].taken
    };
    assert_eq!(burnt(under_water(30)), 5);
    assert_eq!(burnt(field(1, "grid = false, underwater = true")), 5);
    assert_eq!(burnt(room(1, "1.w", "w = { water = true, start = 'mark' }")), 5);
    assert_eq!(burnt(room(1, "1w2", "w.water = true")), 10);
}

#[test]
fn swimming_costs_double_without_a_swim_speed() {
    let pokes = |setup: Setup, keys| setup.red("hero", keys).does(POKE).blue("mark", ROOTED).roll(&[])["mark"].taken;
    assert_eq!(
        [pokes(under_water(20), ""), pokes(under_water(25), ""), pokes(under_water(65), "speed = 5, swim = 60")],
        [1, 0, 1]
    );
    let river = || room(1, "1wwww2", "w.water = true");
    assert_eq!(
        [pokes(river(), "speed = 40"), pokes(river(), "speed = 35"), pokes(river(), "speed = 20, swim = 20")],
        [1, 0, 1]
    );
}

#[test]
fn a_good_dive_halves_a_fall_into_water() {
    let dive = |face| {
        field(1, "ceiling = 50, map = '1.w', legend.w = { water = true, start = 'mark' }")
            .red("hero", "")
            .blue("mark", "speed = 0, start.height = 20")
            .roll(&[4, 4, face])["mark"]
            .taken
    };
    assert_eq!((dive(15), dive(14)), (4, 8));
}
