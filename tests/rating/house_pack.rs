//! The house pack, and the benchmarks that put every house rule to work.

use std::sync::Arc;

use bloodied::{
    balance::{
        rate::{Calibration, rate, step},
        reference::Changes,
        suite::Benchmark,
    },
    combat::Plan,
    rules::{Preset, Rules, SETTINGS},
    scenario::{Scenario, library::Shelf},
    simulation::{self, MemberFigure, Options},
};
use serde_json::{Value, json};
use strum::VariantArray;

#[test]
fn it_is_listed_apart_from_the_srd() {
    let ids = |query: &str| -> Vec<String> {
        let found = super::json(&format!("list {query}"), "");
        found.as_array().unwrap().iter().map(|entry| entry["id"].as_str().unwrap().into()).collect()
    };
    assert_eq!(ids("house monsters"), Shelf::Creatures.house_ids());
    assert_eq!((ids("monsters").len(), ids("house monsters").len(), ids("house spells").len()), (330, 20, 10));
    assert_eq!((ids("house items").len(), ids("house").len()), (8, 38));
    assert_eq!(ids("house undead cr 3"), ["dirge-hound"]);
    for shelf in Shelf::VARIANTS {
        assert!(shelf.house_ids().iter().all(|id| !shelf.ids().contains(id)));
    }
}

#[test]
fn all_of_it_loads_without_a_warning_and_the_manual_names_it() {
    for &shelf in Shelf::VARIANTS {
        for id in shelf.house_ids() {
            let warnings = Scenario::parse(shelf.text(id).unwrap()).unwrap().check_definitions().unwrap();
            assert_eq!(warnings, [""; 0], "{id}");
            assert!(include_str!("../../docs/house-pack.md").contains(&format!("`{id}`")), "{id}");
        }
    }
}

#[test]
fn a_caster_finds_a_use_for_each_spell() {
    for spell in Shelf::Spells.house_ids() {
        let text = format!(
            r#"max_rounds = 3
            side.party = {{ members = {{ witch = 1, knight = 1 }}, first_aid = "never" }}
            side.foes.members = {{ priest = 1, ogre = 1 }}
            creature.knight = {{ extends = "knight", start = {{ conditions = ["bleeding"], bleed_stacks = 9 }} }}
            creature.witch = {{ hp = 200, spellcasting = {{ dc = 18, slots = [1, 1, 1, 1, 1] }}, spells = ["{spell}"] }}"#
        );
        let name = Shelf::Spells.text(spell).unwrap().split('"').nth(1).unwrap();
        assert!((0..5).any(|trial| crate::support::seeded(&text, trial).count(name) > 0), "{spell}");
    }
}

#[test]
fn a_fighter_puts_each_item_to_its_use() {
    for (item, sign) in [
        ("sawback-sword", "is bleeding"),
        ("leech-thorn", "is bleeding"),
        ("bellringer", "is dazed"),
        ("eelskin-whip", "is shocked"),
        ("gaolers-bow", "is muted"),
        ("martyrs-edge", "hero takes 2 true"),
        ("crabshell-plate", "reduced to"),
        ("last-stand-flask", "intoxicated level 1"),
    ] {
        let fear = if item.ends_with("flask") { "'frightened'" } else { "" };
        let text = format!(
            "creature.hero = {{ classes.fighter = 5, gear = ['{item}', 'club'], start.conditions = [{fear}] }}
            side.party.members.hero = 1
            side.foes.members.ogre = 2"
        );
        assert!((0..20).any(|trial| crate::support::seeded(&text, trial).count(sign) > 0), "{item}");
    }
}

#[test]
fn each_monster_is_rated_within_a_step_of_its_printed_rating() {
    let calibration = Calibration::built_in();
    let rated = Shelf::Creatures.house_ids().into_iter().map(|id| {
        let rating = rate(id, &Changes::default(), &calibration, &Options::trials(100), &()).unwrap();
        (id, step(rating.effective.cr) - step(rating.printed.unwrap()))
    });
    assert_eq!(rated.filter(|(_, steps)| steps.abs() > 1).collect::<Vec<_>>(), []);
}

/// What some trials come to, without the figures that only repeat a setting or say which conditions were held.
fn course(plan: &Arc<Plan>, trials: u64) -> Vec<f64> {
    let day = simulation::run(plan, &Options::trials(trials), &()).day;
    let members = day.sides.values().flat_map(|side| side.members.values());
    let figures = [MemberFigure::DamageTaken, MemberFigure::Hp, MemberFigure::Dead, MemberFigure::Resources];
    members.flat_map(|member| figures.map(|figure| member[figure].mean)).collect()
}

#[test]
fn switching_off_any_rule_or_moving_any_number_changes_some_benchmarks_trials() {
    let [house, srd] = [Preset::House, Preset::Srd].map(|preset| json!(Rules::from(preset)));
    let other_value = |key: &str| match &house[key] {
        Value::Bool(is_on) => json!(!is_on),
        Value::Number(number) => {
            json!(if key.ends_with("_level") || key == "exhaustion_death" { 1 } else { 2 * number.as_i64().unwrap() })
        }
        _ => srd[key].clone(),
    };
    let mut unmoved: Vec<_> = SETTINGS.iter().map(|setting| setting.key).collect();
    let benchmarks: Vec<_> = Benchmark::all().into_iter().filter(|each| !each.shape.is_standard()).collect();
    // Most settings show in a few trials. Cowering's speed, which seldom matters, takes hundreds.
    let passes = [4, 60, 300].into_iter();
    for (trials, benchmark) in passes.flat_map(|trials| benchmarks.iter().map(move |each| (trials, each))) {
        let scenario = Scenario::parse(benchmark.text).unwrap();
        let mut usual = None;
        unmoved.retain(|key| {
            let mut changed = scenario.clone();
            changed.set(&format!("rules.{key}"), &other_value(key).to_string()).unwrap();
            let usual = usual.get_or_insert_with(|| course(&Plan::new(scenario.compile().unwrap()), trials));
            course(&Plan::new(changed.compile().unwrap()), trials) == *usual
        });
    }
    assert_eq!(unmoved, [""; 0]);
}
