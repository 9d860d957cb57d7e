//! The range that play allows, and the reasons that a side cannot win.

use bloodied::api::{Command, Format, Renderings, Run, Sampling, Source};
use serde_json::{Value, json};

/// The summary and the JSON of 80 trials.
fn run(party: &str, foes: &str, set: &[&str], play_range: bool) -> (String, Value) {
    let source = Source {
        party: Some(party.into()),
        foes: Some(foes.into()),
        set: set.iter().map(|&each| each.into()).collect(),
        ..Source::default()
    };
    let (request, mut output) = (
        Run { source, play_range, sampling: Sampling::trials(80), ..Run::default() },
        Renderings::of([Format::Text, Format::Json]),
    );
    request.prepare(&bloodied::scenario::Files::default(), &()).unwrap().run(&(), &mut output).unwrap();
    (
        output[Format::Text].split_whitespace().collect::<Vec<_>>().join(" "),
        serde_json::from_str(&output[Format::Json]).unwrap(),
    )
}

#[test]
fn the_summary_has_the_range_and_json_has_it_on_request() {
    let (summary, json) = run("2 fighter-3", "2 ogre", &[], false);
    assert!(summary.contains("with its foes on instinct") && summary.contains("playing loosely"), "{summary}");
    assert!(json.get("play_range").is_none());
    assert_eq!(run("2 fighter-3", "2 ogre", &[], true).1["play_range"]["trials"], 10);
}

#[test]
fn each_end_of_it_is_what_that_setting_gives_on_the_same_dice() {
    let range = run("2 fighter-3", "2 ogre", &[], true).1["play_range"].take();
    for (end, change) in
        [("foes_on_instinct", "side.foes.tactics=instinct"), ("playing_loosely", "side.party.skill=0.75")]
    {
        let source = Source {
            party: Some("2 fighter-3".into()),
            foes: Some("2 ogre".into()),
            set: vec![change.into()],
            ..Source::default()
        };
        let request = Run { source, sampling: Sampling::trials(10), ..Run::default() };
        let alone = json!(
            request.prepare(&bloodied::scenario::Files::default(), &()).unwrap().run(&(), &mut ()).unwrap().result
        );
        for figure in ["win", "any_death"] {
            assert_eq!(range[end][figure]["mean"], alone["sides"]["party"][figure]["mean"], "{end}");
        }
    }
}

#[test]
fn foes_with_tactics_of_their_own_keep_them() {
    assert!(run("guard", "ogre", &["side.foes.tactics=listed"], true).1["play_range"]["foes_on_instinct"].is_null());
}

#[test]
fn the_summary_says_what_a_side_lacks() {
    let (summary, json) = run("4 knight", "troll", &["rules.preset=srd"], false);
    assert!(summary.contains("can finish troll: it regenerates unless it takes acid or fire damage"), "{summary}");
    assert_eq!(json["obstacles"][0]["reason"], "regenerates");
    assert!(
        run("magmin", "fire-elemental", &[], false)
            .0
            .contains("Nobody in party can hurt fire-elemental: it takes no fire damage")
    );
    assert!(run("4 knight, magmin", "troll", &["rules.preset=srd"], false).1.get("obstacles").is_none());
}
