//! Reading and changing a map's legend, and maps that have none.

use std::fs;

use bloodied::scenario::{Scenario, Terrain};

use super::{
    setup::*,
    support::{Setup, error, plan},
};

fn duel(rows: &str, legend: &str) -> Setup {
    room(1, rows, legend).red("hero", "").does(POKE).blue("mark", "").does(POKE)
}

#[test]
fn a_bad_entry_says_what_is_wrong_with_it() {
    for (legend, why) in [
        ("X = {}, XY.cover = 'half'", "`XY` is not one character"),
        ("X = {}, '~'.water = true", "`~` has a meaning already"),
        ("X.cover = 'total'", "three-quarters"),
        ("X.hieght = 10", "height"),
        ("X.hazard = { damage = '1 fire', area.sphere = 5 }", "a hazard strikes whoever is on it"),
        ("X.hazard = { damage = '1 fire', uses = 1 }", "a hazard does not run out"),
    ] {
        let error = error(&duel("1X2", legend).to_string());
        assert!(error.contains(why), "{error}");
    }
    assert!(error(&duel("1.2", "").field("legend.X.water = true").to_string()).contains("a `legend` needs a `map`"));
}

#[test]
fn an_entry_that_is_nowhere_on_the_map_is_a_warning() {
    let warnings = &plan(&duel("1.2", "X.water = true").to_string()).encounter.warnings;
    assert!(matches!(&warnings[..], [only] if only.contains("`X` is nowhere on the map")), "{warnings:?}");
}

#[test]
fn a_change_reaches_the_entry_of_the_same_case() {
    let mut scenario = Scenario::parse(&duel("1Ll2", "L.hazard.damage = '10 fire', l.height = 5").to_string()).unwrap();
    for (path, value) in
        [("field.legend.L.hazard.damage+", "2"), ("field.legend.L.water", "true"), ("Field.Legend.l.Height*", "3")]
    {
        scenario.set(path, value).unwrap();
    }
    let encounter = scenario.compile().unwrap();
    let [lava, ledge] = encounter.battles().next().unwrap().spots() else { panic!("the legend has two entries") };
    let damage = &encounter[encounter[lava.hazard.unwrap()].payload.unwrap()].damage;
    assert_eq!((damage.to_string().as_str(), lava.water, lava.level), ("12 fire", true, 0));
    assert_eq!((ledge.hazard, ledge.water, ledge.level), (None, false, 3));
}

#[test]
fn a_map_with_no_legend_is_flat_and_plain() {
    let plan = plan(&map(1, "# 1 ~/. . 2").red("hero", "").does(POKE).blue("mark", "").does(POKE).to_string());
    let map = plan.encounter.battles().next().unwrap().map().unwrap();
    let (wall, open) = (Terrain::Wall, Terrain::Open);
    assert_eq!(map.terrain, [wall, open, Terrain::Difficult, open, open, open]);
    assert!(map.squares().all(|square| map.spot(square).is_none()));
}

#[test]
fn every_example_loads_without_a_warning() {
    let files = ["scenarios", "scenarios/benchmarks", "scenarios/speed"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap());
    let files: Vec<_> = files
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == "toml"))
        .collect();
    assert!(files.len() > 40);
    for file in files {
        let encounter =
            Scenario::read(&file).and_then(|scenario| scenario.compile()).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(encounter.warnings, [""; 0], "{}", file.display());
    }
}
