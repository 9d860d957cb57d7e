//! A table's own files: `--from`, files of rules, a party that meets `--foes`, and `show`.

use serde_json::{Value, json};

use super::{DUEL, Folder, assert_says, duel_with};

const TABLE: &str = "[rules]\nbleed_decay = 2\npatch_dc = 9\n[condition.shocked]\nextends = 'shocked'\nac = -2\n";
const HEROES: &str = r#"
[creature.brakka]
extends = "fighter-3"
hp = 99

[creature.pet-ogre]
extends = "ogre"

[spell.zap]
level = 1
damage = "{slot}d4 lightning"
"#;

fn folder() -> Folder {
    Folder::with(DUEL).and("table.toml", TABLE).and("heroes.toml", HEROES)
}

fn members(result: &Value, side: &str) -> Vec<String> {
    result["sides"][side]["members"].as_object().unwrap().keys().cloned().collect()
}

#[test]
fn a_scenarios_rules_lie_over_those_it_includes_and_under_from_and_set() {
    let folder = folder().and("day.toml", format!("include = ['table.toml']\nrules.patch_dc = 7\n{DUEL}"));
    let folder = folder.and("harsh.toml", "rules.patch_dc = 12").and("kind.toml", "rules.patch_dc = 1");
    let rules = |more: &str| {
        let rules = &folder.json(&format!("run day.toml --trials 1 {more}"))["rules"];
        [rules["bleed_decay"].as_i64().unwrap(), rules["patch_dc"].as_i64().unwrap()]
    };
    assert_eq!(rules(""), [2, 7]);
    assert_eq!(rules("--from harsh.toml"), [2, 12]);
    assert_eq!(rules("--from harsh.toml --from kind.toml"), [2, 1]);
    assert_eq!(rules("--from harsh.toml --set rules.patch_dc+=1 --set rules.bleed_decay*=2"), [4, 13]);
    assert_eq!(folder.exits(0, "check day.toml table.toml harsh.toml").1, "");
    assert_eq!(folder.json("run s.toml --trials 1 --set rules.cowering_dc-=2")["rules"]["cowering_dc"], 13);
}

#[test]
fn a_file_with_a_fight_of_its_own_lends_no_rules() {
    let folder = folder().and("other.toml", format!("rules.patch_dc = 7\n{DUEL}"));
    let (stdout, stderr) = folder.exits(0, "run s.toml --from other.toml --trials 1 --json");
    assert_says(&stdout, &["\"patch_dc\": 5"]);
    assert_says(&stderr, &["only definitions", "other.toml"]);
}

#[test]
fn every_command_that_names_a_creature_takes_from() {
    let lineups = "--party brakka --foes pet-ogre --from table.toml --from heroes.toml";
    let vary = "--vary rules.bleed_decay=1..2 --trials 2";
    for command in [
        format!("run {lineups} --trials 2"),
        format!("replay {lineups}"),
        format!("compare {lineups} --other-foes wolf --trials 2"),
        format!("sweep {lineups} {vary}"),
        format!("tune {lineups} {vary} --goal sides.party.win=0.5"),
        "rate pet-ogre --from table.toml --from heroes.toml --trials 2".into(),
        "list brakka --from heroes.toml".into(),
        "show brakka --from heroes.toml".into(),
    ] {
        let printed = folder().prints(&format!("{command} --json"));
        assert!(printed.contains("brakka") || printed.contains("pet-ogre"), "{command}");
    }
    let folder = folder().and("s.toml", duel_with("{ knight = 1 }", "{ brakka = 1 }"));
    assert_says(&folder.prints("check s.toml --from heroes.toml"), &["ok"]);
}

#[test]
fn a_file_of_rules_alone_is_the_variant_of_a_comparison() {
    let compared = folder().json("compare s.toml --from table.toml --by-rule --trials 2");
    assert_eq!([&compared["base"], &compared["variant"]].map(|arm| &arm["rules"]["patch_dc"]), [5, 9]);
    let parts: Vec<_> = compared["by_rule"].as_array().unwrap().iter().map(|part| &part["set"]).collect();
    assert_eq!(json!(parts), json!([{ "rules.bleed_decay": 2 }, { "rules.patch_dc": 9 }, {}]));
    let both = folder().json("compare s.toml --from table.toml --set rules.bleeding=false --trials 2");
    assert_eq!(both["base"]["rules"]["patch_dc"], 9);
}

#[test]
fn a_file_with_one_side_or_only_heroes_meets_foes() {
    let folder = folder().and("band.toml", "[side.band]\nmembers = { fighter-1 = 2 }\nsurprised = true");
    let whole = folder.json("run --party '2 fighter-1' --foes ogre --set side.party.surprised=true --trials 9");
    assert_eq!(folder.json("run band.toml --foes ogre --trials 9"), whole);

    let result = folder.json("run heroes.toml --foes '2 pet-ogre' --trials 1");
    assert_eq!([members(&result, "party"), members(&result, "foes")], [["brakka"], ["pet-ogre"]]);
    let result = folder.json("run heroes.toml --party rogue-2 --trials 1");
    assert_eq!([members(&result, "party"), members(&result, "foes")], [["rogue-2"], ["pet-ogre"]]);
    assert_eq!(result["verdict"]["side"], "party");

    let compared = folder.json("compare heroes.toml band.toml --foes wolf --trials 1");
    assert_eq!(members(&compared["variant"], "party"), ["fighter-1"]);
    assert_says(&folder.refuses("run s.toml --foes ogre"), &["two sides already"]);
    assert_says(&folder.refuses("run table.toml --foes ogre"), &["needs a side"]);
    assert_says(&folder.refuses("run band.toml --foes ogr"), &["--foes", "`ogre`"]);
}

#[test]
fn set_reaches_everyone_and_a_built_in_condition() {
    let hp = |set: &str| {
        let run = format!("run s.toml --trials 1 --set max_rounds=1 --set creature.brute.action-=Club {set}");
        folder().json(&run)["sides"]["party"]["members"]["knight"]["hp"]["mean"].as_f64().unwrap()
    };
    assert_eq!(hp("--set side.party.everyone.hp*=2"), 60.0);
    assert_eq!(hp("--set creature.knight.start.conditions=muted --set 'condition.muted.ongoing=7 psychic'"), 23.0);
}

#[test]
fn rules_lists_every_setting_under_each_preset() {
    let settings = folder().json("rules");
    assert_eq!((&settings["npc_death"]["house"], &settings["npc_death"]["srd"]), (&json!("saves"), &json!("instant")));
    assert_eq!((&settings["bleed_decay"]["house"], settings["bleed_decay"].get("yours")), (&json!(1), None));
    assert_eq!(settings["npc_death"]["words"], json!(["saves", "instant", "exact-zero"]));
    assert_eq!(folder().json("rules --from table.toml")["bleed_decay"]["yours"], 2);
    assert_says(&folder().prints("rules"), &["exhaustion_death", "The level of Exhaustion that kills"]);
    assert_says(&folder().refuses("rules --set rules.exhaustion_death=0"), &["1 to 100"]);
}

#[test]
fn show_prints_ones_own_definitions_and_any_condition() {
    let folder = folder();
    assert_eq!(folder.json("show brakka --from heroes.toml")["hp"], 99);
    assert_says(&folder.prints("show zap --from heroes.toml"), &["Level 1 spell", "{slot}d4 lightning"]);
    assert_says(&folder.prints("show Shocked --from table.toml"), &["Deny: reaction", "Ac: -2"]);
    assert_says(&folder.prints("show bleeding --from table.toml"), &["loses 2 of them", "against 9"]);
    assert_says(&folder.prints("show burning"), &["Ongoing"]);
    for (id, from) in [("shocked", "table.toml"), ("zap", "heroes.toml"), ("dazed", "table.toml")] {
        let copy = folder.prints(&format!("show {id} --from {from} --toml"));
        let again = Folder::with(copy).json(&format!("show {id} --from s.toml"));
        assert_eq!(again, folder.json(&format!("show {id} --from {from}")));
    }
}
