//! `bloodied suite`, run outside the checkout.

use std::fs;

use serde_json::Value;

use super::{assert_refused, json, printed};

const ONE: &str = "suite --level 1 --shape horde --budget high";
const FILE: &str = include_str!("../../scenarios/benchmarks/level-1-horde-high.toml");

fn party(result: &Value) -> Vec<&str> {
    result["sides"]["party"]["members"].as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn a_seeded_run_matches_the_regression_snapshot() {
    let now = printed("suite --budget low --trials 8 --markdown", "");
    let is_same = include_str!("snapshot.md").replace("\r\n", "\n").contains(&now);
    let refresh = "cargo run --release --example measure";
    assert!(is_same, "{now}\nThe fights have changed. If that is meant, measure again:\n  {refresh}");
}

#[test]
fn with_no_change_a_row_is_the_comparison_of_its_file_under_the_two_presets() {
    let rows = json(&format!("{ONE} --trials 12 --seed 7 --threads 3"), "");
    let srd = format!("{FILE}[rules]\npreset = \"srd\"");
    let compared = json("compare brew.toml --set rules.preset=house --trials 12 --seed 7 --threads 1", &srd);
    assert_eq!(rows.as_array().unwrap().len(), 1);
    for part in ["base", "variant", "difference"] {
        assert_eq!(rows[0][part], compared[part], "{part}");
    }
}

#[test]
fn a_rule_moves_nothing_under_the_preset_that_already_has_it() {
    let rows = json(&format!("{ONE} --trials 12 --set rules.npc_death=instant"), "");
    assert_eq!(rows[0]["base"]["rules"]["preset"], "srd");
    assert_eq!(rows[0]["base"], rows[0]["variant"]);
    assert_eq!(rows[1]["base"]["rules"]["npc_death"], "saves");
    assert_eq!(rows[1]["variant"]["rules"]["npc_death"], "instant");
}

#[test]
fn a_class_takes_a_members_place_at_the_partys_level() {
    let rows = json(&format!("{ONE} --trials 2 --hero Cleric=Druid --hero rogue=fighter"), "");
    assert_eq!(party(&rows[0]["base"]), ["fighter-1", "cleric-1", "rogue-1", "wizard-1"]);
    assert_eq!(party(&rows[0]["variant"]), ["fighter-1", "druid-1", "wizard-1"]);
}

#[test]
fn a_hero_who_cannot_lose_joins_the_nearest_tier_and_wins_every_fight() {
    let brew = r#"
        [creature.titan]
        level = 2
        hp = 100000
        action = [{ name = "Smite", range = 500, damage = "1000 force" }]"#;
    let rows = json("suite --shape horde --budget high --trials 10 --hero rogue=titan --from brew.toml", brew);
    assert_eq!(rows.as_array().unwrap().len(), 2);
    for row in rows.as_array().unwrap() {
        let wins = |part: &str| row[part]["sides"]["party"]["win"]["mean"].as_f64().unwrap();
        assert_eq!((row["level"].as_i64(), wins("variant")), (Some(1), 1.0));
        assert!((wins("difference") - (1.0 - wins("base"))).abs() < 1e-9);
    }
}

#[test]
fn a_page_keeps_everything_outside_its_markers() {
    let page = tempfile::NamedTempFile::new().unwrap();
    fs::write(&page, "Before\n<!-- measured: begin -->\nstale\n<!-- measured: end -->\nAfter\n").unwrap();
    let table = printed(&format!("{ONE} --trials 2 --markdown --doc {}", page.path().display()), "");
    let expected = format!("Before\n<!-- measured: begin -->\n\n{table}\n<!-- measured: end -->\nAfter\n");
    assert_eq!(fs::read_to_string(page.path()).unwrap(), expected);
}

#[test]
fn mistakes_are_refused_with_their_cause() {
    for (options, cause) in [
        ("--level 4", "1, 5, 11, 17"),
        ("--hero paladin", "fighter=paladin"),
        ("--hero figther=paladin", "fighter"),
        ("--hero fighter=nobody", "nobody"),
        ("--hero fighter=monk --hero fighter=bard", "twice"),
        ("--hero fighter=monk-17", "no benchmark fits"),
        ("--from absent.toml", "cannot read absent.toml"),
        ("--set rules.cowerng=true", "cowering"),
        ("--doc brew.toml", "measured: begin"),
    ] {
        assert_refused(&format!("{ONE} {options}"), "", cause);
    }
}
