//! What `run` gives an analyst: a row for each trial, and how the fights unfolded.

use serde_json::json;

use super::{DUEL, Folder};

/// The first hit deals 3 and starts 4 stacks, which tick for 4 in round 1. The second brings it to 0 in round 2.
const CERTAIN: &str = r#"
field.grid = false
rules.npc_death = "instant"
creature.a = { hp = 9, fixed_initiative = 2, action = [{ name = "Gash", damage = "3 fire + 4 bleed" }] }
creature.d = { hp = 18, fixed_initiative = 1, action = [{ name = "Hush", inflict = ["muted"] }] }
side.party = { members.a = 1, tactics = "listed" }
side.foes = { members.d = 1, tactics = "listed", first_aid = "never" }
"#;

#[test]
fn the_rows_are_in_order_whatever_the_threads_and_each_columns_mean_is_the_runs_figure() {
    let folder = Folder::with(DUEL);
    let run = "run s.toml --set side.foes.members.brute=2 --set creature.knight.hp=90 --trials 7000";
    let result = folder.json(&format!("{run} --each-trial one.csv --threads 1"));
    assert_eq!(folder.json(&format!("{run} --each-trial two.csv --threads 2")), result);
    assert_eq!(folder.json(run), result);
    assert!(folder.read("one.csv") == folder.read("two.csv"));

    let mut file = csv::Reader::from_path(folder.path("one.csv")).unwrap();
    let header = file.headers().unwrap().clone();
    let rows: Vec<Vec<f64>> = file.deserialize().map(Result::unwrap).collect();
    assert!(rows.iter().map(|row| row[0] as u32).eq(0..7000));
    for (column, path) in header.iter().enumerate().skip(2) {
        let mean = rows.iter().map(|row| row[column]).sum::<f64>() / 7000.0;
        let reported = result.pointer(&format!("/{}/mean", path.replace('.', "/"))).unwrap().as_f64().unwrap();
        assert!((mean - reported).abs() < 1e-9, "{path}");
    }
    assert!(folder.refuses("run s.toml --each-trial s.toml").contains("it is the input"));
}

#[test]
fn details_have_the_damage_the_rounds_and_the_time_in_conditions() {
    let folder = Folder::with(CERTAIN);
    assert_eq!(folder.json("run s.toml --trials 5").get("details"), None);
    let details = &folder.json("run s.toml --trials 5 --details")["details"];
    assert_eq!(
        details["fights"],
        json!([{ "stage": 0, "trials": 5, "rounds": [{ "round": 2, "winner": "party", "trials": 5 }] }])
    );
    let foes = &details["sides"]["foes"];
    let sources =
        json!([{ "by": "a", "cause": "Gash", "damage": 14.0 }, { "by": "a", "cause": "Bleeding", "damage": 4.0 }]);
    assert_eq!(foes["damage_by_source"], sources);
    assert_eq!(foes["damage_by_type"], json!({ "fire": 6.0, "bleed": 12.0 }));
    assert_eq!(details["sides"]["party"]["time_in_conditions"], json!({ "a": { "muted": 0.5 } }));
}
