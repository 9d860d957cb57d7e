use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use bloodied::{
    balance::{
        grid::{Axis, Grid, Shard},
        sweep::Sweep,
    },
    scenario::{Error, Scenario},
};
use serde_json::json;

use super::{
    compare::StopAfter,
    duel::{DUEL, Duel, assert_near, options},
    shell::Shell,
};

const GRID: &str = "sweep duel.toml --vary creature.brute.hp=1..3 --vary creature.hero.action.jab.attack=-2,4";

#[test]
fn every_row_of_a_grid_has_the_exact_odds() {
    let rows = Shell::new().json(&format!("{GRID} --trials 800"));
    let expected = [(1, -2), (1, 4), (2, -2), (2, 4), (3, -2), (3, 4)];
    assert_eq!(rows.as_array().unwrap().len(), expected.len());
    for (row, (brute_hp, hero_attack)) in rows.as_array().unwrap().iter().zip(expected) {
        let (duel, read) =
            (Duel { brute_hp, hero_attack, ..DUEL }, |at: &_| serde_json::from_value(json!(at)).unwrap());
        assert_eq!(
            row["set"],
            json!({ "creature.brute.hp": brute_hp, "creature.hero.action.jab.attack": hero_attack })
        );
        assert_near(read(&row["result"]["sides"]["party"]["win"]), duel.win());
        assert_near(read(&row["result"]["rounds"]), duel.rounds());
    }
}

#[test]
fn a_row_is_what_run_gives() {
    let shell = Shell::new();
    let rows =
        shell.json("sweep duel.toml --vary rules.preset=house,srd --set creature.hero.hp=3 --trials 50 --seed 9");
    assert_eq!(rows[1]["set"], json!({ "rules.preset": "srd" }));
    let run = shell.json("run duel.toml --set rules.preset=srd --set creature.hero.hp=3 --trials 50 --seed 9");
    assert_eq!(rows[1]["result"], run);
}

#[test]
fn shards_join_up_into_the_whole_even_when_one_is_empty() {
    let shell = Shell::new();
    shell.text(&format!("{GRID} --trials 20 --csv whole.csv"));
    let whole = shell.read("whole.csv");
    for count in [4, 7] {
        let mut lines = Vec::new();
        for index in 1..=count {
            let rows = shell.json(&format!("{GRID} --trials 20 --shard {index}/{count} --csv part.csv"));
            let part = shell.read("part.csv");
            assert_eq!(part.lines().next(), whole.lines().next());
            assert_eq!(part.lines().count() - 1, rows.as_array().unwrap().len());
            lines.extend(part.lines().skip(1).map(String::from));
        }
        lines.sort();
        assert_eq!(lines, whole.lines().skip(1).collect::<Vec<_>>());
    }
}

#[test]
fn values_are_ranges_with_both_ends_or_lists() {
    let values = |text: &str| format!("key={text}").parse::<Axis>().unwrap().values;
    assert_eq!(values("-1..1"), ["-1", "0", "1"]);
    assert_eq!(values("10..35:10, 100"), ["10", "20", "30", "100"]);
    assert_eq!(values("0.1..0.3:0.1"), ["0.1", "0.2", "0.3"]);
    assert_eq!(values("1d6 fire,2d6 fire"), ["1d6 fire", "2d6 fire"]);
    assert_eq!(
        values(r#"{ ogre = 1, wolf = 2 },["a","b"],"x, y""#),
        ["{ ogre = 1, wolf = 2 }", r#"["a","b"]"#, r#""x, y""#]
    );
}

#[test]
fn an_interrupted_sweep_keeps_its_finished_rows_and_can_go_on() {
    let grid = Grid::new(vec!["creature.brute.hp=1..4".parse().unwrap()]).unwrap();
    let mut sweep = Sweep::new(Scenario::parse(&DUEL.text()).unwrap(), grid, Shard::WHOLE, &[], &()).unwrap();
    let mut whole = sweep.clone();
    whole.run(&options(100), &(), |_, _, _| Ok::<_, Error>(())).unwrap();
    sweep.run(&options(100), &StopAfter(200, 0.into()), |_, _, _| Ok::<_, Error>(())).unwrap();
    assert_eq!(sweep.rows, whole.rows[..2]);
    sweep.run(&options(100), &(), |_, _, _| Ok::<_, Error>(())).unwrap();
    assert_eq!(sweep.rows, whole.rows);
}

#[test]
fn finished_rows_survive_the_process_being_killed() {
    let shell = Shell::new();
    let endless = "--set max_rounds=10000 --set creature.hero.hp=100000 --vary creature.brute.hp=1,100000";
    let mut command =
        shell.command(&format!("sweep duel.toml {endless} --trials 500 --threads 1 --json --csv out.csv"));
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let row = BufReader::new(child.stdout.as_mut().unwrap()).lines().nth(1);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(row.unwrap().unwrap().contains(r#""set":{"creature.brute.hp":1}"#));
    assert!(shell.read("out.csv").lines().last().unwrap().starts_with("0,1,500,1,"));
}

#[test]
fn one_key_draws_a_curve_and_two_a_heat_map() {
    let shell = Shell::new();
    // An untouchable hero takes every hit point that the brute has.
    let dealt = "--set creature.hero.hp=999 --figure sides.party.members.hero.damage_dealt --trials 5";
    let curve = shell.text(&format!("sweep duel.toml --vary creature.brute.hp=1,2 {dealt}"));
    assert!(
        curve.contains(&format!("│{} 1.00", "█".repeat(25))) && curve.contains(&format!("│{} 2.00", "█".repeat(50)))
    );
    let map = shell.text(&format!("{GRID} {dealt}"));
    assert!(map.contains("1.00 ··  1.00 ··") && map.contains("2.00 ▒▒") && map.contains("3.00 ██"), "{map}");
}

#[test]
fn a_creature_has_no_figures_where_its_count_is_zero() {
    let text = Shell::new()
        .text("sweep duel.toml --vary side.foes.members.rat=0..1 --figure side.foes.members.rat.dead --trials 5");
    let row = |count: &str| text.lines().find(|line| line.trim_start().starts_with(count)).unwrap();
    assert!(!row("0 ").contains('%') && row("1 ").contains('%'), "{text}");
}

#[test]
fn a_value_stays_text_in_a_spreadsheet() {
    let shell = Shell::new();
    shell.text("sweep duel.toml --vary name==1+1 --vary creature.hero.initiative=-1 --trials 1 --csv out.csv");
    assert!(shell.read("out.csv").contains("\n0,'=1+1,-1,"));
}

#[test]
fn mistakes_are_refused_before_any_fighting() {
    let shell = Shell::new();
    for (arguments, words) in [
        ("--vary creature.brute.hp", "expected PATH=1..6"),
        ("--vary creature.brute.hp=", "give values"),
        ("--vary creature.brute.hp=1-6", "two dots: 1..6"),
        ("--vary creature.brute.hp=6..1", "lower end first"),
        ("--vary creature.brute.hp=1..6:0", "step"),
        ("--vary creature.brute.hp=1..many", "not a range"),
        ("--vary creature.brute.hp=1..2,000", "not 1,000"),
        ("--vary side.party.skill=0.5..1", "need a step"),
        ("--vary creature.brute.hp=1..20000", "10,000 rows"),
        ("--vary creature.brute.hp=1..2000 --vary creature.hero.hp=1..2000", "1,000,000 combinations"),
        ("--vary creature.brute.hp=1,2 --vary creature.brute.hp=3", "twice"),
        ("--vary creature.brute.hp=1,lots,3", "creature.brute.hp=lots"),
        ("--vary creature.brute.hp=1,2 --shard 0/2", "I from 1 to N"),
        ("--vary creature.brute.hp=1,2 --figure sides.party.wins", "did you mean `win`"),
    ] {
        shell.refuses(&format!("sweep duel.toml {arguments}"), words);
    }
}
