//! Flying, falling, ledges, pits and burrowing.

use super::{setup::*, support::Setup};

const ALOFT: &str = "fly = 30, start.height = 30";
const LEDGE: &str = "H.height = 20, h = { height = 20, start = 'mark' }, P.height = -20";

fn against_a_flier(action: &str, flier: &str) -> Setup {
    open(1, 5).listed().red("hero", ROOTED).does(action).blue("mark", flier)
}

#[test]
fn reach_range_and_areas_count_height() {
    for (action, taken) in [
        ("reach = 25", 0),
        ("reach = 30", 1),
        ("range = 25", 0),
        ("range = 30", 1),
        ("area.emanation = 25", 0),
        ("area.emanation = 30", 1),
        ("area.cone = 25", 0),
        ("area.cone = 30", 1),
        ("area.line = 30", 1),
        ("range = 60, area.sphere = 5", 1),
    ] {
        assert_eq!(
            against_a_flier(&format!("damage = '1 fire', {action}"), ALOFT).roll(&[])["mark"].taken,
            taken,
            "{action}"
        );
    }
}

#[test]
fn a_sphere_on_the_ground_misses_a_flier_above_it() {
    let setup = open(1, 60)
        .listed()
        .red("mage", ROOTED)
        .does("range = 100, area.sphere = 10, damage = '1 fire', when = 'target undead or target fey'");
    let trial = setup
        .blue("walker", "speed = 0, type = 'undead'")
        .blue("flier", "type = 'fey', fly = 30, start.height = 60")
        .roll(&[]);
    assert_eq!(trial["walker"].taken + trial["flier"].taken, 1);
}

#[test]
fn a_flier_falls_when_it_is_prone_incapacitated_or_without_speed() {
    for condition in ["prone", "incapacitated", "restrained"] {
        let trial = against_a_flier(&format!("range = 60, inflict = ['{condition}']"), ALOFT)
            .creature("mark", "fixed_initiative = 40")
            .roll(&[1, 2, 3]);
        assert_eq!(
            (trial["mark"].taken, trial["mark"].height, trial["mark"].has("prone")),
            (6, 0, true),
            "{condition}"
        );
    }
}

#[test]
fn one_that_hovers_does_not() {
    let trial = against_a_flier("range = 60, inflict = ['restrained']", &format!("{ALOFT}, hover = true")).roll(&[]);
    assert_eq!((trial["mark"].taken, trial["mark"].height), (0, 30));
}

#[test]
fn one_who_is_shot_down_is_killed_by_the_shot_unless_the_fall_kills_it_outright() {
    let cause = |hp: u16| {
        let setup = open(1, 30).red("hero", "").does(&format!("name = 'Shot', range = 60, damage = '{hp} piercing'"));
        let results = crate::support::run(
            &setup.blue("mark", &format!("{ALOFT}, hp = {hp}, death_saves = true")).to_string(),
            20,
        );
        results.day.sides["blue"].deaths.iter().map(|death| death.cause.clone()).collect::<Vec<_>>()
    };
    // The fall is 3d6.
    assert_eq!([19, 3].map(cause), [["Shot"], ["Falling"]]);
}

#[test]
fn a_fall_is_a_die_for_each_ten_feet_up_to_twenty() {
    for (feet, dice) in [(5, 0), (15, 1), (200, 20), (500, 20)] {
        let trial =
            open(1, 30).red("hero", "").blue("mark", &format!("speed = 0, start.height = {feet}")).roll(&vec![1; dice]);
        assert_eq!((trial["mark"].taken, trial["mark"].has("prone")), (dice as u64, dice > 0), "{feet}");
    }
}

#[test]
fn a_fall_that_does_no_harm_leaves_a_creature_standing() {
    let trial =
        open(1, 30).red("hero", "").blue("mark", "speed = 0, start.height = 10, immune = ['bludgeoning']").roll(&[6]);
    assert!(!trial["mark"].has("prone"));
}

#[test]
fn a_push_over_an_edge_is_a_fall_and_a_push_against_a_ledge_stops() {
    let pushed = |rows, faces: &[u16]| {
        room(1, rows, LEDGE).red("hero", ROOTED).does("push = 5").blue("mark", ROOTED).roll(faces)
    };
    let fallen = pushed("12P", &[3, 4]);
    assert_eq!((fallen["mark"].taken, fallen["mark"].height, fallen["hero"].dealt), (7, -20, 7));
    assert_eq!(pushed("12H", &[])["mark"].square.x, 1);
}

#[test]
fn climbing_costs_double_without_a_climb_speed() {
    // The mark is in reach from 15 feet up the face.
    let pokes = |keys| room(1, "1h", LEDGE).red("hero", keys).does(POKE).blue("mark", ROOTED).roll(&[])["mark"].taken;
    assert_eq!(
        [pokes("speed = 30"), pokes("speed = 25"), pokes("speed = 15, climb = 15"), pokes("speed = 10, climb = 10")],
        [1, 0, 1, 0]
    );
}

#[test]
fn a_walker_goes_round_a_pit_and_climbs_out_of_one() {
    let pokes = |rounds, rows| {
        room(rounds, rows, &format!("{LEDGE}, p = {{ height = -20, start = 'hero' }}"))
            .red("hero", "")
            .does(POKE)
            .blue("mark", ROOTED)
            .roll(&[])
    };
    let round = pokes(1, "1PPP2/.....");
    assert_eq!((round["mark"].taken, round["hero"].height), (1, 0));
    assert_eq!([pokes(1, "p..2")["mark"].taken, pokes(2, "p..2")["mark"].taken], [0, 1]);
}

#[test]
fn a_ceiling_keeps_a_flier_within_reach() {
    let taken = |keys: &str| {
        let setup = field(2, keys).at_their_best().red("flier", "fly = 60").does(DART);
        setup.blue("mark", "").does(POKE).roll(&[])["flier"].taken
    };
    assert_eq!(taken("map = '1.2', ceiling = 15"), 0);
    assert_eq!(taken("map = '1.2', ceiling = 10"), 2);
}

#[test]
fn flying_up_out_of_reach_provokes() {
    let trial = map(1, "12").red("flier", "fly = 60").does(DART).blue("mark", "").does(SWORD).roll(&[10]);
    assert_eq!((trial["flier"].taken, trial["flier"].height), (10, 10));
}

#[test]
fn a_flier_comes_down_to_fight_and_up_to_another() {
    let trial = open(1, 5).red("hawk", ALOFT).does(POKE).blue("mark", ROOTED).roll(&[]);
    assert_eq!(trial["mark"].taken, 1);
    let trial = open(1, 5).red("hawk", "fly = 30").does(POKE).blue("mark", ALOFT).roll(&[]);
    assert_eq!((trial["mark"].taken, trial["hawk"].height), (1, 25));
}

#[test]
fn a_flier_that_cannot_hurt_anyone_from_the_air_comes_down() {
    let flier = open(12, 30).red("flier", "fly = 60").does("range = 60, damage = '50 fire'").does(POKE);
    assert!(
        flier
            .blue("mark", "immune = ['fire']")
            .does(SWORD)
            .creature("mark", "start.conditions = ['incapacitated']")
            .roll(&[])["mark"]
            .taken
            > 0
    );
}

#[test]
fn a_burrower_is_out_of_reach_until_it_comes_up() {
    let setup = open(2, 60).red("archer", ROOTED).does(DART).blue("worm", "burrow = 30, start.height = -5").does(POKE);

    let trial = setup.roll(&[]);
    // The one dart that lands was readied for it.
    assert_eq!(
        (trial["worm"].taken, trial.count("was ready for worm"), trial["archer"].taken, trial["worm"].height),
        (1, 1, 1, 0)
    );
}

#[test]
fn a_burrower_goes_under_to_cross_a_field_of_arrows() {
    let trial = open(2, 200).red("worm", "burrow = 30").does(POKE).blue("archer", ROOTED).does(DART).roll(&[]);
    assert_eq!((trial["worm"].taken, trial["worm"].height), (0, -5));
}

#[test]
fn a_square_on_the_ground_misses_a_creature_in_the_air() {
    let taken = |on_ground: bool, height: u8| {
        let mage = open(1, 30)
            .listed()
            .red("mage", ROOTED)
            .does(&format!("range = 60, area = {{ cube = 20, on_ground = {on_ground} }}, damage = '5 fire'"));
        mage.blue("bat", &format!("fly = 30, start.height = {height}")).roll(&[])["bat"].taken
    };
    assert_eq!([taken(false, 10), taken(true, 10), taken(true, 0)], [5, 0, 5]);
}
