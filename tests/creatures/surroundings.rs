//! Monsters among water, ceilings, hazards, fliers and the fallen. Figures are those of SRD 5.2.1.

use bloodied::{combat::Life, scenario::library};

use super::{FAILS, ROOTED};
use crate::support::Setup;

/// The monster acts first, so many feet from a hero who stays put, is hit by everything and fails every save.
fn facing(monster: &str, feet: u16, rounds: u16) -> Setup {
    let setup = Setup::gridless(rounds).apart(feet).rules("preset = 'srd'");
    let setup = setup.add("blue", "it", &format!("extends = '{monster}'"));
    setup.red("hero", FAILS).creature("hero", ROOTED).creature("hero", "ac = 1, hp = 1000")
}

fn without(setup: Setup, actions: &[&str]) -> Setup {
    actions.iter().fold(setup, |setup, name| setup.gives("it", &format!("name = {name:?}, remove = true")))
}

#[test]
fn running_water_burns_a_vampire_and_keeps_it_from_turning_to_mist() {
    let sea = |monster, flows| {
        facing(monster, 5, 1).field(&format!("distance = 5, underwater = true, running_water = {flows}"))
    };
    for monster in ["vampire", "vampire-spawn"] {
        assert_eq!([true, false].map(|flows| sea(monster, flows).twos()["it"].taken), [20, 0], "{monster}");
    }
    let escapes = |flows| {
        let setup = sea("vampire", flows).creature("hero", "fixed_initiative = 99");
        setup.does("range = 100, damage = '200 force'").twos()["it"].fled
    };
    assert_eq!([true, false].map(escapes), [false, true]);
}

#[test]
fn a_vampire_flies_up_as_a_bat_and_strikes_in_its_own_shape() {
    let setup = facing("vampire", 5, 3).creature("it", "legendary_actions = 0").at_their_best();
    let setup = without(setup, &["Charm"]).creature("hero", "fly = 30, hover = true, start.height = 40");
    let trial = setup.creature("hero", "trait = [{ features = ['halted'] }]").twos();
    assert!(trial.count("Shape-Shift") > 0 && trial["hero"].taken >= 2 + 4 + 2 * 2);
}

#[test]
fn a_wisp_consumes_the_fallen_though_its_side_would_spare_them() {
    let wisp = |hero: &str| {
        let setup = facing("will-o-wisp", 5, 1).creature("it", "start.hp = 1").creature("hero", hero);
        setup.creature("hero", "kind = 'pc'").red("friend", "speed = 0, ac = 99, stance = 'ranged'")
    };
    for hero in ["start.hp = 1", "start.hp = 0"] {
        let trial = wisp(hero).orders("blue", "tactics = 'listed', target = 'first'").twos();
        assert_eq!((trial["hero"].life, trial["it"].hp), (Life::Dead, 1 + 3 * 2), "{hero}");
    }
    assert_ne!(wisp("start.hp = 1, saves.con = 99").twos()["hero"].life, Life::Dead);
}

#[test]
fn climbing_out_of_a_dead_swallower_takes_movement() {
    let setup = facing("remorhaz", 5, 1).creature("hero", "speed = 30, fixed_initiative = 99").blue("other", ROOTED);
    let trial = setup.gives("it", "trigger = 'turn-end', on = 'self', kill = true").twos();
    assert_eq!((trial["hero"].has("prone"), trial["hero"].speed), (true, 30 - 15));
}

#[test]
fn steam_ignores_the_water_but_not_a_resistance_of_ones_own() {
    let taken = |hero| {
        let setup = without(facing("dragon-turtle", 5, 1), &["Multiattack", "Bite", "Tail"]);
        setup.field("distance = 5, underwater = true").creature("hero", hero).twos()["hero"].taken
    };
    assert_eq!(["", "resist = ['fire']"].map(taken), [16 * 2, 16]);
}

#[test]
fn a_roc_drops_its_prey_from_no_higher_than_the_ceiling_allows() {
    let taken = |ceiling: u16| {
        let setup = without(facing("roc", 5, 1), &["Multiattack", "Beak"]);
        setup.field(&format!("distance = 5, ceiling = {ceiling}")).orders("blue", "tactics = 'listed'").twos()["hero"]
            .taken
    };
    // The roc is 20 feet tall.
    let talons = 4 * 2 + 9;
    assert_eq!([20, 50, 200].map(taken), [talons, talons + 3 * 2, talons + 6 * 2]);
}

#[test]
fn a_kraken_flings_one_enemy_at_another() {
    let setup =
        without(facing("kraken", 5, 1), &["Lightning Strike", "Swallow"]).creature("it", "legendary_actions = 0");
    let setup = setup.red("friend", FAILS).creature("friend", "speed = 0, ac = 99, stance = 'ranged'");
    let trial = setup.orders("blue", "tactics = 'listed', target = 'first'").twos();
    assert_eq!((trial["friend"].taken, trial["friend"].has("prone")), (4 * 2, true));
}

#[test]
fn a_harpys_victim_saves_again_at_the_brink_of_a_hazard() {
    let taken = |faces: &[u16]| {
        let setup = without(facing("harpy", 5, 1), &["Claw"]).creature("it", "speed = 0, fly = 0");
        let setup = setup.field("map = '1...L.2', legend.L.hazard.damage = '10 fire'");
        setup.creature("hero", "speed = 30, saves.wis = 0").roll(faces)["hero"].taken
    };
    // The song, the brink, the burn and the end of the turn.
    assert_eq!([taken(&[10, 11]), taken(&[10, 10, 10, 10])], [0, 10]);
}

#[test]
fn lands_aid_heals_only_in_its_sphere() {
    let regained = |map: &str| {
        let setup = Setup::gridless(1).field(&format!("grid = true, map = '{map}', legend.f.start = 'friend'"));
        let druid = library::creature("druid-3").unwrap();
        let names = druid.actions.iter().filter(|it| !it.spell).filter_map(|it| it.name.as_deref());
        let others: Vec<_> = names.filter(|name| !name.starts_with("Land's Aid")).collect();
        let setup = without(setup.add("blue", "it", "extends = 'druid-3', speed = 0, spells = []"), &others);
        let setup = setup.blue("friend", "speed = 0, hp = 100, start.hp = 1").red("foe", ROOTED);
        setup.orders("blue", "tactics = 'listed'").twos()["friend"].hp - 1
    };
    assert_eq!(["1......f2", "1f.......2"].map(regained), [2 * 2, 0]);
}

#[test]
fn an_area_that_names_only_creatures_spares_an_object() {
    let taken = |monster| {
        let setup = facing(monster, 5, 1).red("altar", "kind = 'object'").creature("it", "legendary_actions = 0");
        let trial = without(setup.field("grid = false"), &["Multiattack", "Rend"]).twos();
        (trial["hero"].taken, trial["altar"].taken)
    };
    assert_eq!(["young-red-dragon", "young-white-dragon"].map(taken), [(16 * 2, 0), (9 * 2, 0)]);
}

#[test]
fn an_archmages_blank_mind_takes_no_command() {
    let setup = facing("archmage", 30, 1).creature("it", FAILS).creature("hero", "spellcasting.dc = 20");
    let trial = without(setup, &["Counterspell"]).does("cast = 'command'").twos();
    assert_eq!((trial.count("casts Command"), trial["it"].has("command")), (1, false));
}

#[test]
fn a_lich_leaves_a_wall_of_force_by_its_legendary_teleport() {
    let setup = without(facing("lich", 30, 2), &["Counterspell", "Dimension Door", "Multiattack", "Eldritch Burst"]);
    let setup = setup.creature("hero", "fixed_initiative = 99, spellcasting.dc = 20");
    let trial = setup.does("cast = 'wall-of-force', uses = 1").twos();
    assert_eq!((trial.count("it is enclosed"), trial["it"].has("enclosed")), (1, false));
    assert!(trial.count("Deathly Step") > 0, "{}", trial.story);
}

#[test]
fn a_teleport_that_needs_shadows_is_no_way_out_of_a_wall_in_bright_light() {
    let is_held = |light: &str| {
        let setup = facing("ogre", 30, 1).field(&format!("distance = 30, light = '{light}'"));
        let setup = setup.gives("it", "cost = 'bonus', on = 'self', when = 'not self brightly-lit', teleport = 30");
        let setup = setup.creature("hero", "fixed_initiative = 99, spellcasting.dc = 20");
        setup.does("cast = 'wall-of-force', uses = 1").twos()["it"].has("enclosed")
    };
    assert_eq!(["bright", "dim"].map(is_held), [true, false]);
}

#[test]
fn a_casters_own_effect_replaces_the_choice_that_a_spell_offers() {
    let ward = "cast = 'protection-from-energy', on = 'self', inflict = [{ resist = ['cold'] }]";
    let setup = Setup::gridless(1).red("mage", "spellcasting.dc = 10").does(ward);
    assert_eq!(setup.blue("yeti", "").does("damage = '10 cold'").twos()["mage"].taken, 5);
}
