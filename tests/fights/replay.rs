//! How a replay tells a fight on the field.

use bloodied::{
    report::{draw_grid, narrate},
    simulation::{DEFAULT_SEED, replay},
};
use serde_json::{Value, json};

use super::{
    setup::*,
    support::{Setup, plan},
};

#[test]
fn moves_and_idle_turns_are_told() {
    let trial = map(2, "1.........2").red("hero", "").does(POKE).blue("mark", "").roll(&[]);
    for line in
        ["hero starts at column 1, row 1", "hero dashes", "hero moves 45 ft to column 10, row 1", "does nothing"]
    {
        assert!(trial.count(line) > 0, "{line}");
    }
}

#[test]
fn a_spell_is_cast_once_however_often_it_strikes() {
    for keys in ["times = 3", "area.sphere = 20, zone.rounds = 2"] {
        let mage = open(2, 30).red("mage", "").does_with(DART, &format!("spell = true, uses = 1, {keys}"));
        let trial = mage.blue("mark", ROOTED).roll(&[]);
        assert_eq!((trial.count("casts Dart"), trial["mark"].taken), (1, 3), "{keys}");
    }
}

#[test]
fn the_grid_is_drawn_with_its_terrain_and_each_creatures_space() {
    let drawings = drawings(&map(1, "1~#2./...../.....").red("hero", "").blue("ogre", "size = 'large'"));
    assert_eq!(drawings[0][1..3], ["1 H  ~  ## o  o", "2 .  .  .  o  o"]);
}

/// The lines of the grid at the start of each round.
fn drawings(fight: &Setup) -> Vec<Vec<String>> {
    let (plan, mut drawings) = (plan(&fight.to_string()), Vec::new());
    narrate(&plan, &replay(&plan, DEFAULT_SEED, 0), |line, board| {
        let drawing = draw_grid(&plan, board).filter(|_| line.event == "round");
        drawings.extend(drawing.map(|drawing| drawing.lines().map(|line| line.trim().into()).collect()));
        Ok::<_, ()>(())
    })
    .unwrap();
    drawings
}

/// The JSON of each line of one kind.
fn told(fight: &Setup, event: &str) -> Vec<Value> {
    let (plan, mut lines) = (plan(&fight.to_string()), Vec::new());
    narrate(&plan, &replay(&plan, DEFAULT_SEED, 0), |line, _| {
        lines.extend((line.event == event).then(|| json!(line)));
        Ok::<_, ()>(())
    })
    .unwrap();
    lines
}

#[test]
fn the_grid_shows_the_legend_the_light_and_heights() {
    let cave =
        room(1, "1....oP2", "o.cover = 'half', P = { name = 'a well', height = -20 }").set("field", "light = 'dark'");
    let drawing = &drawings(&cave.red("hero", "light = 5").blue("bat", "fly = 30, start.height = 10"))[0];
    assert_eq!(drawing[1], "1 H  .  :  :: :: oo PP b");
    assert_eq!(drawing[2], "H hero (100 hp), b bat (100 hp, 10 ft up)");
    assert_eq!(drawing[3], ": dim light; :: darkness; oo Half Cover, difficult terrain; PP a well (20 ft down)");
}

#[test]
fn a_zone_is_drawn_where_it_is_for_as_long_as_it_lasts() {
    let aura = "name = 'Aura', uses = 1, area.emanation = 5, damage = '1 fire', zone.rounds = 2";
    let fight = room(4, "..12.....", "").red("hero", ROOTED).does(aura).blue("ram", ROOTED).does("uses = 1, push = 5");
    let rows: Vec<_> = drawings(&fight).into_iter().map(|drawing| drawing[1][..13].to_owned()).collect();
    // It is pushed with its owner in round 1, and ends as that one's third turn starts.
    assert_eq!(rows, ["1 .  .  H  r ", "1 ** H  ** r ", "1 ** H  ** r ", "1 .  H  .  r "]);
}

#[test]
fn a_drifting_zone_is_told_with_its_squares() {
    let cloud =
        "name = 'Cloud', uses = 1, range = 20, area.cube = 5, damage = '5 poison', zone = { rounds = 5, drift = 10 }";
    let fight = room(2, "1...2...", "").red("mage", ROOTED).does(cloud).blue("mark", ROOTED);
    assert_eq!(told(&fight, "area")[0]["squares"], json!([[5, 1]]));
    assert_eq!(told(&fight, "zone-moves")[0]["text"], "Cloud drifts to column 7, row 1");
}

#[test]
fn a_move_has_every_step_of_its_way_and_what_it_cost() {
    let fight = map(1, "1#2/~#./...").red("hero", "").does(POKE).blue("mark", ROOTED);
    let walk = told(&fight, "move").pop().unwrap();
    assert_eq!(walk["path"], json!([[1, 2], [1, 3], [2, 3], [3, 3], [3, 2]]));
    assert_eq!(walk["text"], "hero moves 25 ft to column 3, row 2 (30 ft of movement)");
}

#[test]
fn no_two_combatants_share_a_mark() {
    let crowd = (0..27).fold(open(1, 30).red("hero", "").blue("goblin", "").copies(12), |crowd, number| {
        crowd.blue(&format!("g{number}"), "")
    });
    let rows = drawings(&crowd).remove(0);
    let rows = rows[1..].iter().take_while(|row| row.starts_with(|first: char| first.is_ascii_digit()));
    let marks: Vec<_> = rows.flat_map(|row| row.split_whitespace().skip(1)).filter(|&cell| cell != ".").collect();
    assert_eq!((marks.len(), std::collections::BTreeSet::from_iter(&marks).len()), (40, 40));
}

#[test]
fn the_field_and_the_objective_are_told_before_the_fight_and_its_outcome_after() {
    let ford = room(2, "X1L2", "X.name = 'the gate', L.hazard.damage = '2d6 fire'")
        .at_their_best()
        .set("field", "light = 'dim'");
    let trial =
        ford.set("side.red.objective", "reach = 'X', by_round = 2").red("hero", "").blue("mark", ROOTED).roll(&[]);
    for line in [
        "The fight is in dim light.",
        "On the map, X is the gate (the goal of red).",
        "On the map, L is a hazard of 2d6 fire.",
        "Objective: red must reach the gate by the end of round 2.",
        "red has reached the gate.",
    ] {
        assert_eq!(trial.count(line), 1, "{line} in {}", trial.story);
    }
}

#[test]
fn an_effect_is_told_by_its_actions_name_and_by_what_it_does() {
    let bite = "name = 'Icy Bite', uses = 1, inflict = [{ speed = -10, deny = ['reaction'], rounds = 1 }]";
    let trial = gridless(1).red("wolf", "").does(bite).blue("mark", "").roll(&[]);
    for line in
        ["mark is affected by Icy Bite (-10 ft of Speed, no reaction)", "mark is no longer affected by Icy Bite"]
    {
        assert_eq!(trial.count(line), 1, "{}", trial.story);
    }
}

#[test]
fn a_quiet_action_and_its_mark_are_not_told() {
    let told = |quiet: bool| {
        let tally = format!(
            "name = 'Tally', trigger = 'turn-start', on = 'self', quiet = {quiet}, inflict = [{{ name = 'counted' }}]"
        );
        let trial = gridless(1).red("clerk", "").does(&tally).blue("mark", "").roll(&[]);
        assert!(trial["clerk"].has("counted"));
        trial.count("Tally") + trial.count("counted")
    };
    assert_eq!((told(false), told(true)), (2, 0));
}
