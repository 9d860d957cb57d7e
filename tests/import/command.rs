//! `bloodied import`, as a person runs it.

use std::fs;

use assert_cmd::{Command, cargo::cargo_bin_cmd};
use serde_json::{Value, json};

use super::FIXTURES;

const PASTE: &str = "tests/import/fixtures/pdf-2014.txt";

fn bloodied(arguments: &[&str]) -> Command {
    let mut command = cargo_bin_cmd!("bloodied");
    command.args(arguments);
    command
}

#[test]
fn the_toml_goes_to_standard_output_and_the_notes_to_standard_error() {
    let assert = bloodied(&["import", PASTE]).assert().success().stdout(include_str!("fixtures/bog-lurcher.toml"));
    assert.stderr("bog-lurcher: left out, as no part of a fight: Mire Lungs\n");
}

#[test]
fn files_and_utf_16_on_standard_input_make_one_json_array() {
    let utf_16: Vec<u8> = format!("\u{feff}{}", FIXTURES[2].1).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let assert = bloodied(&["import", PASTE, "-", "--json"]).write_stdin(utf_16).assert().success();
    let creatures: Vec<Value> = serde_json::from_slice(&assert.get_output().stdout).unwrap();
    let read: Vec<Value> =
        creatures.iter().map(|it| json!([it["id"], it["cr"].as_f64(), it["hp"], it["unmodelled"]])).collect();
    assert_eq!(read, [json!(["bog-lurcher", 4.0, 68, []]), json!(["bog-lurcher-2", 4.0, 68, []])]);
}

#[test]
fn one_bad_file_exits_2_names_itself_and_prints_no_creatures() {
    for (file, cause) in [("-", "standard input: found no stat block"), ("absent.md", "cannot read absent.md")] {
        let assert = bloodied(&["import", PASTE, file]).write_stdin("Dear diary").assert().code(2).stdout("");
        assert!(String::from_utf8_lossy(&assert.get_output().stderr).contains(cause), "{cause}");
    }
}

/// The damage that an imported creature deals in a five-round fight against a post that cannot fall.
fn damage_in_five_rounds(stat_block: &str) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let imported = bloodied(&["import", "-"]).write_stdin(stat_block).assert().success();
    fs::write(folder.path().join("gribble.toml"), &imported.get_output().stdout).unwrap();
    let scenario = "include = ['gribble.toml']\nmax_rounds = 5\nfield = { grid = false }\n\
                    creature.post = { kind = 'object', hp = 9000 }\n\
                    side.foes.members.gribble = 1\nside.scenery.members.post = 1";
    fs::write(folder.path().join("fight.toml"), scenario).unwrap();
    let run = bloodied(&["run", "fight.toml", "--trials", "4", "--json"]).current_dir(&folder).assert().success();
    let result: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    result["sides"]["foes"]["members"]["gribble"]["damage_dealt"]["mean"].as_f64().unwrap()
}

#[test]
fn in_a_fight_a_daily_action_inside_a_multiattack_happens_once() {
    let damage = damage_in_five_rounds(
        "Gribble\nSmall fey\nAC 12\nHP 20\nActions\nMultiattack. The gribble uses Hum and uses Wail.\n\
         Hum. One creature within 30 feet takes 1 thunder damage.\n\
         Wail (1/Day). One creature within 30 feet takes 100 thunder damage.",
    );
    assert_eq!(damage, 5.0 + 100.0);
}

#[test]
fn a_bad_creature_is_skipped_with_its_cause_and_the_status_is_2() {
    let file = "Gribble\nSmall fey\nAC 12\nHP 9\n\nPet Gribble\nSmall fey\nAC 12\nHit Points twice your level";
    let assert = bloodied(&["import", "-", "--json"]).write_stdin(file).assert().code(2);
    let creatures: Vec<Value> = serde_json::from_slice(&assert.get_output().stdout).unwrap();
    assert_eq!(creatures.iter().map(|it| &it["id"]).collect::<Vec<_>>(), ["gribble"]);
    let messages = String::from_utf8_lossy(&assert.get_output().stderr);
    assert!(
        messages.contains("skipped: `Pet Gribble`: it has no Hit Points") && messages.contains("1 of 2"),
        "{messages}"
    );
}
