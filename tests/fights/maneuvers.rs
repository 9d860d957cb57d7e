//! Ready, Help, Grapple and Shove; dragging; bodies in the way; and what runs out.

use bloodied::rules::Edge::Advantage;

use super::setup::*;

#[test]
fn a_walker_readies_an_attack_for_a_flier_that_swoops() {
    let owl = "fly = 60, start.height = 10, trait = [{ name = 'Flyby', features = ['flyby'] }]";
    let trial = open(1, 5)
        .red("hero", "")
        .does(SWORD)
        .blue("owl", owl)
        .does("attack = 0, damage = '1 slashing'")
        .roll(&[10, 10]);
    assert_eq!((trial["owl"].taken, trial["hero"].taken, trial["owl"].height), (10, 1, 10));
}

#[test]
fn anyone_shoves_an_enemy_into_lava_and_the_better_save_resists_it() {
    let shove = |face, keys: &str| {
        let setup = room(1, "12L", "L.hazard.damage = '50 fire'")
            .orders("red", "")
            .red("hero", "abilities.str = 16")
            .does(POKE);
        setup.blue("mark", &format!("speed = 0, fixed_initiative = 40, {keys}")).roll(&[face])["mark"].taken
    };
    // The DC is 8 + 3 + 2.
    assert_eq!([shove(12, ""), shove(13, ""), shove(12, "abilities.dex = 12")], [50, 0, 0]);
}

#[test]
fn one_whose_unarmed_strike_uses_dexterity_shoves_with_it() {
    let shove = |face| {
        let setup = room(1, "12L", "L.hazard.damage = '50 fire'").orders("red", "").red("monk", "abilities.dex = 16");
        let setup = setup.does("name = 'Unarmed Strike', attack = 0, ability = 'dex', damage = '1 bludgeoning'");
        setup.blue("mark", "speed = 0, fixed_initiative = 40").roll(&[face])["mark"].taken
    };
    assert_eq!([12, 13].map(shove), [50, 0]);
}

#[test]
fn one_that_cannot_hurt_an_enemy_helps_a_friend_who_can() {
    let setup =
        room(2, "121", "").orders("red", "").red("squire", "speed = 0, abilities.str = 1").does("damage = '1 fire'");
    let setup = setup.red("knight", ROOTED).does(SWORD).blue("mark", "speed = 0, immune = ['fire'], saves.str = 20");
    assert_eq!(attack_edges(&setup.roll(&[10, 1, 10]))[1], Advantage);
}

#[test]
fn a_grappler_drags_at_half_speed_unless_its_catch_is_much_smaller() {
    let dragged = |keys: &str| {
        let grab = "trigger = 'fight-start', inflict = ['grappled']";
        let setup = room(1, "21..................X", "X = {}")
            .set("side.red", "objective.reach = 'X'")
            .red("ogre", "")
            .does(grab);
        let trial = setup.blue("prey", keys).roll(&[]);
        (trial["ogre"].square.x, trial["prey"].square.x, trial["prey"].has("grappled"))
    };
    assert_eq!((dragged(""), dragged("size = 'tiny'")), ((7, 6, true), (13, 12, true)));
}

#[test]
fn a_grappler_lets_go_of_the_fallen() {
    let grab = "trigger = 'fight-start', damage = '100 bludgeoning', inflict = ['grappled']";
    let setup =
        room(1, "21..................X2", "X = {}").set("side.red", "objective.reach = 'X'").red("ogre", "").does(grab);
    let trial = setup.blue("prey", "kind = 'pc'").blue("witness", ROOTED).roll(&[10]);
    // Unladen, it moves and Dashes 12 squares.
    assert_eq!(
        (trial["ogre"].square.x, trial["prey"].square.x, trial["prey"].has("grappled")),
        (13, 0, false),
        "{}",
        trial.story
    );
}

#[test]
fn thrown_weapons_run_out() {
    let thrower = |keys| {
        open(5, 30)
            .red("hero", ROOTED)
            .does_with("range = 60, supply = 2, damage = '1 piercing'", keys)
            .blue("mark", ROOTED)
            .roll(&[])["mark"]
            .taken
    };
    assert_eq!([thrower(""), thrower("reach = 5"), thrower("times = 3")], [2, 2, 2]);
    let stabs = open(5, 5)
        .red("hero", ROOTED)
        .does("reach = 5, range = 60, supply = 2, damage = '1 piercing'")
        .blue("mark", ROOTED);
    assert_eq!(stabs.roll(&[])["mark"].taken, 5);
}

#[test]
fn a_body_too_heavy_to_drag_does_not_seal_a_passage() {
    let setup = room(4, "1bbb2/#bbb#/#bbb#", "b.start = 'giant'")
        .at_their_best()
        .orders("blue", "first_aid = 'never'")
        .red("hero", "")
        .does(POKE);
    let giant = "size = 'huge', death_saves = true, start.hp = 0";
    let trial = super::support::seeded(
        &setup
            .blue("giant", giant)
            .creature("giant", "trait = [{ name = 'Tough', bonus = { death-save = 20 } }]")
            .blue("mark", ROOTED)
            .to_string(),
        0,
    );
    assert!(trial["mark"].taken > 0 && trial.count("finds a way over") == 1);
}
