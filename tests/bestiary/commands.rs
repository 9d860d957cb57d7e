//! `list`, `show`, and `run` without a file.

use assert_cmd::{Command, assert::Assert};
use serde_json::{Value, json};

use super::support::run;

fn bloodied(arguments: &[&str]) -> Assert {
    Command::new(env!("CARGO_BIN_EXE_bloodied")).args(arguments).assert()
}

fn output(line: &str) -> String {
    let arguments = shlex::split(line).unwrap();
    let done = bloodied(&arguments.iter().map(String::as_str).collect::<Vec<_>>()).success();
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

fn complaint(arguments: &[&str]) -> String {
    String::from_utf8(bloodied(arguments).code(2).get_output().stderr.clone()).unwrap()
}

fn json(line: &str) -> Value {
    serde_json::from_str(&output(&format!("{line} --json"))).unwrap()
}

fn ids(query: &str) -> Vec<String> {
    json(&format!("list {query}")).as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap().into()).collect()
}

#[test]
fn list_has_every_monster_hero_and_spell_with_the_fixed_keys() {
    let all = json("list");
    let all = all.as_array().unwrap();
    let count = |category: &str| all.iter().filter(|entry| entry["category"] == category).count();
    assert_eq!((count("monster"), count("hero")), (330, 12 * 20));
    assert_eq!(count("spell"), all.len() - 570);
    for entry in all {
        assert!(entry["id"].is_string() && entry["name"].is_string() && entry["unmodelled"].is_array(), "{entry}");
        assert_eq!(entry["cr"].is_number(), entry["category"] == "monster", "{entry}");
    }
}

#[test]
fn list_searches_by_name_type_and_challenge_rating() {
    assert_eq!(ids("undead cr 1/2"), ["shadow", "warhorse-skeleton"]);
    assert_eq!(ids("Red Dragons CR 10..17"), ["adult-red-dragon", "young-red-dragon"]);
    assert_eq!(ids("cr25.."), ["tarrasque"]);
    assert_eq!(ids("dragon cr 6"), ["wyvern", "young-brass-dragon", "young-white-dragon"]);
    assert_eq!(ids("wizard 5"), ["wizard-5"]);
    assert_eq!(ids("spells fire level 3"), ["fireball"]);
}

#[test]
fn list_prints_a_row_for_each_match() {
    let text = output("list monsters kobold");
    let row: Vec<_> = text.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!(row, ["kobold-warrior", "dragon", "small", "1/8", "14", "7"]);
}

#[test]
fn a_bad_challenge_rating_is_refused_and_no_match_is_an_empty_list() {
    assert!(complaint(&["list", "cr", "1/3"]).contains("not a challenge rating"));
    assert!(complaint(&["list", "cr", "8..5"]).contains("backwards"));
    assert!(complaint(&["list", "cr"]).contains("need a number"));
    assert_eq!(json("list spells xyzzy"), json!([]));
}

#[test]
fn show_fills_in_the_defaults() {
    let commoner = json("show commoner");
    assert_eq!(commoner["abilities"], json!({ "str": 10, "dex": 10, "con": 10, "int": 10, "wis": 10, "cha": 10 }));
    let figures = ["ac", "hp", "speed", "cr", "unmodelled"].map(|key| commoner[key].clone());
    assert_eq!(figures, [json!(10), json!(4), json!(30), json!(0.0), json!([])]);
    assert_eq!(json("show fighter-5").get("cr"), Some(&Value::Null));
}

#[test]
fn show_prints_a_stat_block_under_any_spelling_of_the_name() {
    let ogre = output("show Ogre");
    for line in
        ["Large giant, CR 2", "AC 11   HP 68 (8d10+24)   Speed 40 ft.", "Greatclub. +6 to hit; 2d8+4 bludgeoning"]
    {
        assert!(ogre.contains(line), "{ogre}");
    }
    assert!(output("show adult red dragon").contains("Legendary actions\n"));
    assert!(output("show shield-guardian").ends_with("Not simulated\n  Spell Storing\n"));
    assert!(output("show fireball").contains("Level 3 spell"));
}

#[test]
fn show_prints_speeds_senses_and_light() {
    for (id, line) in [
        ("will-o-wisp", "Speed 5 ft., fly 50 ft. (hover)"),
        ("will-o-wisp", "Light: bright for 20 ft."),
        ("ankheg", "Speed 30 ft., burrow 10 ft."),
        ("ankheg", "Senses: darkvision 60 ft., tremorsense 60 ft."),
    ] {
        assert!(output(&format!("show {id}")).contains(line), "{line}");
    }
}

#[test]
fn show_suggests_the_nearest_id() {
    assert!(complaint(&["show", "orge"]).contains("`ogre`"));
}

#[test]
fn shown_toml_fights_exactly_as_the_built_in_does() {
    for (shown, fighter) in [
        ("lich", "lich"),
        ("wizard-9", "wizard-9"),
        ("monk-5", "monk-5"),
        ("warlock-20", "warlock-20"),
        ("hex", "warlock-3"),
    ] {
        let sides = format!("[side.party]\nmembers = {{ {fighter} = 2 }}\n[side.foes]\nmembers = {{ troll = 2 }}\n");
        let copied = format!("{sides}{}", output(&format!("show {shown} --toml")));
        assert_eq!(json!(run(&copied, 10)), json!(run(&sides, 10)), "{shown}");
    }
}

#[test]
fn run_needs_no_file() {
    let results = json("run --party 'fighter-5, cleric-5' --foes '3 ogre' --trials 20");
    assert_eq!(results["trials"], 20);
    assert!(results["sides"]["foes"]["members"]["ogre"]["damage_taken"]["mean"].as_f64().unwrap() > 0.0);
}

#[test]
fn run_says_which_creatures_are_weaker_or_stronger_than_written() {
    let changes =
        "--set creature.wolf.unmodelled+=Howl --set creature.boar.unmodelled+=Fury --set creature.boar.drawbacks+=Fury";
    let summary = output(&format!("run --party ogre --foes 'wolf, boar' --trials 5 {changes}"));
    let summary = summary.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(summary.contains("wolf is weaker than written. Not simulated: Howl."), "{summary}");
    assert!(summary.contains("boar is stronger than written. Not simulated: Fury."), "{summary}");
    assert!(!summary.contains("ogre is"), "{summary}");
}

#[test]
fn show_gives_everything_of_one_name() {
    let text = output("show shield");
    assert!(text.contains("Level 1 spell") && text.contains("[item.shield]"), "{text}");
    assert_eq!(json("show shield")["namesakes"][0]["armor"]["ac"], 2);
    let both: Value = toml::from_str(&output("show shield --toml")).unwrap();
    assert!(both["spell"]["shield"].is_object() && both["item"]["shield"].is_object());
}

#[test]
fn show_warns_of_a_build_that_the_rules_forbid() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("party.toml");
    std::fs::write(
        &file,
        "creature.ada = { classes = { wizard = 3 }, gear = ['plate'] }\ncreature.bo.classes.monk = 3",
    )
    .unwrap();
    let warnings = |id| {
        let done = bloodied(&["show", id, "--from", file.to_str().unwrap()]).success();
        String::from_utf8(done.get_output().stderr.clone()).unwrap()
    };
    assert!(warnings("ada").contains("without training, `plate`"));
    assert_eq!(warnings("bo"), "");
}
