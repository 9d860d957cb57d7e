//! Reach, range, line of sight, and what they do to an attack roll.

use bloodied::rules::Edge::{self, Advantage, Disadvantage, Normal};

use super::{
    setup::*,
    support::{Setup, seeded},
};

/// The edges of one round's attacks.
fn edges(setup: Setup) -> Vec<Edge> {
    attack_edges(&seeded(&setup.to_string(), 0))
}

fn from(distance: u16, weapon: &str, mark: &str) -> Vec<Edge> {
    edges(open(1, distance).red("hero", ROOTED).does(weapon).blue("mark", mark))
}

#[test]
fn a_melee_attack_works_within_its_reach() {
    let pike = format!("{SWORD}, reach = 10");
    assert_eq!([from(5, SWORD, ""), from(10, &pike, "")], [[Normal]; 2]);
    assert_eq!([from(10, SWORD, ""), from(15, &pike, "")], [[]; 2]);
}

#[test]
fn long_range_gives_disadvantage_and_nothing_reaches_beyond_it() {
    assert_eq!([30, 35, 60].map(|feet| from(feet, BOW, "")), [[Normal], [Disadvantage], [Disadvantage]]);
    assert_eq!(from(65, BOW, ""), []);
    let ray = "attack = 0, range = 60, damage = '1 fire'";
    assert_eq!((from(60, ray, ""), from(65, ray, "")), (vec![Normal], vec![]));
}

#[test]
fn an_archer_walks_into_normal_range_if_it_can() {
    assert_eq!(edges(open(1, 60).red("hero", "").does(BOW).blue("mark", ROOTED)), [Normal]);
}

#[test]
fn an_adjacent_enemy_spoils_a_shot_if_it_can_see_and_act() {
    assert_eq!(from(5, BOW, ""), [Disadvantage]);
    assert_eq!(from(5, BOW, &starts("incapacitated")), [Normal]);
    assert_eq!(from(5, BOW, &starts("blinded")), [Advantage]);
    assert_eq!(from(5, BOW, "kind = 'object'"), [Normal]);
}

#[test]
fn an_adjacent_enemy_spoils_a_shot_at_someone_else() {
    let hero = map(1, "21...2").red("hero", ROOTED).does_with(BOW, "when = 'target undead'");
    assert_eq!(edges(hero.blue("guard", "").blue("mark", "type = 'undead'")), [Disadvantage]);
}

#[test]
fn a_thrown_weapon_is_a_melee_attack_within_reach() {
    let javelin = "attack = 0, reach = 5, range = [30, 120], damage = '1 piercing'";
    assert_eq!([5, 30, 35].map(|feet| from(feet, javelin, "")), [[Normal], [Normal], [Disadvantage]]);
}

#[test]
fn the_prone_are_easier_to_hit_within_five_feet_and_harder_beyond() {
    let (prone, pike) = ("speed = 0, start.conditions = ['prone']", format!("{SWORD}, reach = 10"));
    assert_eq!(from(5, SWORD, prone), [Advantage]);
    assert_eq!([from(10, &pike, prone), from(20, BOW, prone)], [[Disadvantage]; 2]);
    assert_eq!(from(5, BOW, prone), [Normal], "the adjacent enemy cancels it");
}

#[test]
fn a_creature_with_a_long_reach_steps_up_to_the_prone() {
    let hero = open(1, 20).red("hero", "").does_with(SWORD, "reach = 10");
    assert_eq!(edges(hero.blue("mark", "speed = 0, start.conditions = ['prone']")), [Advantage]);
}

#[test]
fn a_hit_on_the_paralyzed_is_critical_only_within_five_feet() {
    let pike = "attack = 0, reach = 10, damage = '1d6 piercing'";
    let hit = |feet| open(1, feet).red("hero", ROOTED).does(pike).blue("mark", &starts("paralyzed"));
    assert_eq!(hit(5).roll(&[10, 10, 3, 4])["mark"].taken, 7);
    assert_eq!(hit(10).roll(&[10, 10, 3])["mark"].taken, 3);
}

#[test]
fn range_is_counted_from_the_nearest_square_of_a_space() {
    assert_eq!(
        edges(open(1, 5).red("hero", "speed = 0, size = 'huge'").does(SWORD).blue("mark", "size = 'large'")),
        [Normal]
    );
}

#[test]
fn a_wall_stops_a_shot_until_the_archer_walks_round_it() {
    let behind = |keys| edges(map(1, "1.#.2/.....").red("hero", keys).does(BOW).blue("mark", ROOTED));
    assert_eq!((behind(ROOTED), behind("")), (vec![], vec![Normal]));
}

#[test]
fn sight_does_not_slip_between_two_corners() {
    assert_eq!(edges(map(1, "1#/#2").red("hero", "").does(SWORD).blue("mark", "")), []);
}

#[test]
fn an_action_that_needs_sight_fails_on_the_invisible_without_blindsight() {
    let darts = |keys| {
        let hero = open(1, 30).red("hero", keys).does_with(DART, "sight = true");
        hero.blue("mark", &starts("invisible")).roll(&[])["mark"].taken
    };
    assert_eq!((darts(""), darts("trait = [{ features = ['blindsight'] }]")), (0, 1));
}

#[test]
fn fear_hampers_attacks_only_while_its_source_is_in_sight() {
    let scared = |after: &str| {
        let horror = open(1, 5).listed().blue("minion", "").blue("horror", ROOTED);
        let horror = horror.does("range = 60, inflict = ['frightened']").does(after);
        edges(horror.red("hero", ROOTED).does(SWORD))
    };
    assert_eq!(scared("cost = 'bonus', on = 'self', temp_hp = 1"), [Disadvantage]);
    assert_eq!(scared("cost = 'bonus', on = 'self', inflict = ['invisible']"), [Normal]);
    assert_eq!(scared("cost = 'bonus', on = 'self', kill = true"), [Normal]);
}

#[test]
fn a_wall_hides_the_source_of_fear() {
    // The hero walks away from the horror, to a minion.
    let scared = |rows| {
        let horror = map(1, rows).listed().blue("horror", ROOTED).does("inflict = ['frightened']");
        edges(horror.blue("minion", "type = 'undead'").red("hero", "").does_with(SWORD, "when = 'target undead'"))
    };
    assert_eq!(scared("21.../...../....2"), [Disadvantage]);
    assert_eq!(scared("21.../####./####./####2"), [Normal]);
}

#[test]
fn dodging_hampers_attacks_until_the_dodgers_next_turn() {
    let dodger = |keys| gridless(2).red("hero", keys).does("dodge = true, uses = 1").blue("foe", "").does(SWORD);
    assert_eq!(edges(dodger("")), [Disadvantage, Normal]);
    assert_eq!(edges(dodger(ROOTED)), [Normal, Normal]);
}

#[test]
fn dodging_gives_advantage_on_dexterity_saves() {
    let dodger = gridless(1).red("hero", "").does("dodge = true");
    let trial = dodger.blue("foe", "").does("save = { ability = 'dex', dc = 10 }, damage = '5 fire'").roll(&[1, 10]);
    assert_eq!(trial["hero"].taken, 0);
}

#[test]
fn without_a_grid_a_melee_attack_is_within_five_feet_and_a_ranged_one_is_not() {
    let prone = |weapon| edges(gridless(1).red("hero", "").does(weapon).blue("mark", &starts("prone")));
    assert_eq!([prone(SWORD), prone(BOW)], [[Advantage], [Disadvantage]]);
    assert_eq!(edges(gridless(1).red("hero", "").does(BOW).blue("mark", "")), [Normal]);
}
