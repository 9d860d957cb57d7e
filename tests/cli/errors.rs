//! Errors and warnings.

use super::{DUEL, Folder, assert_says, duel_with};

#[track_caller]
fn assert_refused(old: &str, new: &str, pieces: &[&str]) {
    let line = DUEL[..DUEL.find(old).unwrap()].matches('\n').count() + 1;
    let message = Folder::with(duel_with(old, new)).refuses("run s.toml");
    assert_says(&message, &[&format!("s.toml:{line}:"), new]);
    assert_says(&message, pieces);
}

#[test]
fn an_unknown_key_shows_its_file_line_text_and_the_nearest_key() {
    assert_refused("ac = 16", "resists = 16", &["unknown key", "`resist`"]);
    assert_refused("attack = 7", "atack = 7", &["`attack`"]);
    assert_refused("grid = false", "gird = false", &["`grid`"]);
    assert_refused("tactics = \"listed\"", "tactic = \"listed\"", &["`tactics`"]);
    assert_refused("name = \"Duel\"", "max_round = 3", &["`max_rounds`"]);
    assert_refused("speed = 30", "start = { exhastion = 1 }", &["`exhaustion`"]);
}

#[test]
fn an_unknown_name_shows_the_nearest_valid_one() {
    assert_refused("1d8+4 slashing", "1d8+4 slahsing", &["`slashing`"]);
    assert_refused("\"listed\"", "\"lsted\"", &["`listed`"]);
    assert_refused("brute = 1", "oger = 1", &["`ogre`"]);
    assert_refused("attack = 7", "inflict = [\"frigthened\"]", &["`frightened`"]);
    assert_refused("speed = 30", "abilities = { wiz = 3 }", &["`wis`"]);
    assert_refused("speed = 30", "extends = \"gaurd\"", &["`guard`"]);
    assert_refused("name = \"Duel\"", "stage = [{ fight = [\"party\", \"fos\"] }]", &["`foes`"]);
}

#[test]
fn a_name_is_suggested_only_when_it_is_near() {
    let refusal = |line: &str| Folder::with(duel_with("speed = 30", line)).refuses("check s.toml");
    for line in ["spells = ['mordant-gloom']", "extends = 'beholder'", "colour = 3", "start.conditions = ['sleepy']"] {
        let message = refusal(line);
        assert!(!message.contains("did you mean") && !message.contains("nearest"), "{message}");
    }
    assert_says(&refusal("spells = ['fire ball']"), &["did you mean `fireball`?"]);
    assert_says(&refusal("extends = 'red dragon, adult'"), &["did you mean `adult-red-dragon`?"]);
    assert_says(&refusal("extends = 'goblin'"), &["did you mean `goblin-"]);
}

#[test]
fn a_value_of_the_wrong_kind_is_shown() {
    assert_refused("hp = 30", "hp = \"lots\"", &["whole number"]);
    assert_refused("hp = 30", "hp = 0", &["1 to"]);
    assert_refused("ac = 16", "ac = 16.5", &["whole number"]);
    assert_refused("1d8+4 slashing", "1d8+4", &["damage type"]);
    assert_refused("1d8+4 slashing", "1d0 slashing", &["sides"]);
    assert_refused("brute = 1", "brute = -1", &["-1"]);
}

#[test]
fn broken_toml_shows_its_line() {
    assert_refused("ac = 16", "ac 16", &[]);
    assert_refused("speed = 30", "HP = 31", &["twice"]);
}

#[test]
fn an_error_in_a_creature_that_does_not_fight_is_still_an_error() {
    assert_says(&Folder::with(format!("{DUEL}[creature.spare]\nhp = 1\narmor = 3")).refuses("run s.toml"), &["armor"]);
}

#[test]
fn an_error_in_an_included_file_names_that_file() {
    let folder =
        Folder::with(format!("include = ['pets.toml']\n{DUEL}")).and("pets.toml", "[creature.cat]\nhp = 1\nsped = 9");
    assert_says(&folder.refuses("check s.toml"), &["pets.toml:3:", "`speed`"]);
}

#[test]
fn a_missing_file_a_folder_and_an_empty_file_are_each_explained() {
    let folder = Folder::with("").and("lost.toml", format!("include = ['gone.toml']\n{DUEL}"));
    assert_says(&folder.refuses("run nowhere.toml"), &["nowhere.toml"]);
    assert_says(&folder.refuses("run ."), &["cannot read"]);
    assert_says(&folder.refuses("run lost.toml"), &["lost.toml:1:", "gone.toml"]);
    assert_says(&folder.refuses("run s.toml"), &["two or more sides"]);
}

#[test]
fn cycles_in_extends_are_errors() {
    for creatures in ["x = { extends = 'x' }", "x = { extends = 'y' }\ny = { extends = 'x' }"] {
        assert_says(&Folder::with(format!("[creature]\n{creatures}")).refuses("check s.toml"), &["cycle"]);
    }
}

#[test]
fn cycles_in_include_are_errors_but_a_file_reached_twice_is_not() {
    let folder = Folder::with(format!("include = ['a.toml', 'b.toml']\n{DUEL}")).and("a.toml", "include = ['b.toml']");
    let folder = folder.and("b.toml", "creature.cat.hp = 1");
    folder.prints("check s.toml");
    assert_says(&folder.and("b.toml", "include = ['./a.toml']").refuses("check s.toml"), &["cycle"]);
}

#[test]
fn actions_that_use_each_other_for_ever_are_errors() {
    let message = Folder::with(duel_with("attack = 7", "use = ['sword']")).refuses("check s.toml");
    assert_says(&message, &["s.toml:"]);
}

#[test]
fn likely_slips_are_warnings_on_standard_error_and_the_run_goes_on() {
    let slips = [
        (duel_with("brute = 1 }", "brute = 1, cat = 1 }\n[creature.cat]\nhp = 1"), "has no actions"),
        (duel_with("attack = 7", "heal = '1d4'"), "helps an enemy"),
        (duel_with("speed = 30", "start = { hp = 31 }"), "above the maximum"),
        (
            duel_with("speed = 30", "action = []").replace("[[creature.knight.action]]", "[[creature.brute.action]]"),
            "has no actions",
        ),
        (format!("{DUEL}[side.idle]\nmembers.brute = 1\n[[stage]]\nfight = ['party', 'foes']"), "in no fight"),
        (format!("include = ['empty.toml']\n{DUEL}"), "defines nothing"),
    ];
    for (text, warning) in slips {
        let (stdout, stderr) = Folder::with(text).and("empty.toml", "").exits(0, "run s.toml --trials 2 --json");
        assert_says(&stderr, &["warning", warning, ".toml:"]);
        assert!(stdout.starts_with('{'));
    }
}

#[test]
fn bad_usage_exits_2() {
    let folder = Folder::with(DUEL);
    let options =
        ["--trials 0", "--trials many", "--threads 0", "--seed -1", "--precision 0", "--precision nan", "--set hp"];
    options
        .iter()
        .chain(&["--trials 9 --precision 0.1"])
        .for_each(|bad| drop(folder.refuses(&format!("run s.toml {bad}"))));
    ["run", "check", "fight s.toml", "replay s.toml --trial -1"].iter().for_each(|bad| drop(folder.refuses(bad)));
}

#[test]
fn check_reports_every_file_and_fails_if_any_does() {
    let folder = Folder::with(DUEL).and("x.toml", "oops = 1").and("y.toml", "creature.cat = { hp = 1, ca = 2 }");
    assert_says(&folder.prints("check s.toml"), &["s.toml: ok", "2 combatants"]);
    let (stdout, stderr) = folder.exits(2, "check x.toml s.toml y.toml");
    assert_says(&stdout, &["s.toml: ok"]);
    assert_says(&stderr, &["x.toml:1:", "y.toml:1:"]);
}
