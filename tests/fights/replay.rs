//! How a replay tells a fight on the field.

use bloodied::{
    report::{draw_grid, narrate},
    simulation::{DEFAULT_SEED, replay},
};

use super::{setup::*, support::plan};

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
    let fight = map(1, "1~#2./...../.....").red("hero", "").blue("ogre", "size = 'large'");
    let plan = plan(&fight.to_string());
    let mut drawings = Vec::new();
    narrate(&plan, &replay(&plan, DEFAULT_SEED, 0), |line, board| {
        drawings.extend(draw_grid(&plan, board).filter(|_| line.event == "round"));
        Ok::<_, ()>(())
    })
    .unwrap();
    let rows: Vec<_> = drawings[0].lines().map(str::trim).collect();
    assert_eq!(rows[1..3], ["1 H  ~  ## o  o", "2 .  .  .  o  o"]);
}
