//! `bloodied rate`, on creatures whose worth is plain from their stat blocks.

use std::num::NonZero;

use bloodied::{
    balance::rate::{Calibration, ladder},
    simulation::Options,
};
use serde_json::json;

use super::{assert_refused, json, printed};

const BREW: &str = r#"
    [creature.mislabelled]
    extends = "ogre"
    cr = 20
    unmodelled = ["Stench"]
    drawbacks = ["Fear of Geese"]

    [creature.mighty]
    extends = "ogre"
    hp = 272
    action = [{ name = "Greatclub", times = 4 }]

    [creature.statue]
    hp = 1

    [creature.doom]
    hp = 1000000
    fixed_initiative = 100
    action = [{ name = "End", range = 1000, targets = 100, damage = "10000 force" }]"#;

#[test]
fn the_ladder_only_gets_harder() {
    assert!(ladder().is_sorted_by(|easy, hard| easy.strength() < hard.strength()));
    // Four level 1 heroes have a High budget of 400 XP.
    assert_eq!(ladder()[0].strength(), 400.0 / 24.0);
}

#[test]
fn a_rating_comes_from_the_fights_and_not_from_the_label_or_the_threads() {
    let ogre = json("rate Ogre --trials 20 --threads 1", "");
    let copy = json("rate mislabelled --from brew.toml --trials 20 --threads 3", BREW);
    assert_eq!((&ogre["strength"], &ogre["bouts"]), (&copy["strength"], &copy["bouts"]));
    assert_eq!((&copy["printed"], &copy["unmodelled"]), (&json!(20.0), &json!(["Stench", "Fear of Geese"])));
    assert_eq!(ogre["off_scale"], false);
    assert!(ogre["peers"].as_array().unwrap().iter().all(|peer| peer["id"] != "ogre"));
    assert!((1.0..=3.0).contains(&ogre["effective"]["cr"].as_f64().unwrap()), "the SRD rates it 2");

    let mighty = json("rate mighty --from brew.toml --trials 20", BREW);
    assert!(mighty["effective"]["low"].as_f64() > ogre["effective"]["high"].as_f64());
}

#[test]
fn an_aura_is_not_held_against_the_pack_that_a_creature_is_rated_in() {
    let brew = |affects: &str| {
        format!(
            r#"[creature.reeker]
            extends = "goblin-warrior"
            action = [{{ name = "Reek", trigger = "other-turn-start", area.emanation = 10, affects = "{affects}", damage = "2 poison" }}]"#
        )
    };
    let [all, enemies] =
        ["all", "enemies"].map(|affects| json("rate reeker --from brew.toml --trials 8", &brew(affects)));
    assert!(all["bouts"][0]["copies"].as_u64() > Some(1));
    assert_eq!(all["bouts"], enemies["bouts"]);
}

#[test]
fn the_summary_names_what_is_unmodelled_and_a_printed_rating_that_is_off() {
    let summary = printed("rate mislabelled --from brew.toml --trials 8", BREW);
    for words in ["CR 20 is above that range", "weaker than written. Not simulated: Stench", "Fear of Geese"] {
        assert!(summary.contains(words), "{summary}");
    }
}

#[test]
fn the_harmless_and_the_unbeatable_get_the_ends_of_the_scale() {
    let statue = printed("rate statue --from brew.toml --trials 1", BREW);
    assert!(statue.contains("like CR 0 ") && statue.contains("never comes off better"), "{statue}");
    let doom = json("rate doom --from brew.toml --trials 2", BREW);
    assert_eq!((&doom["effective"]["cr"], &doom["off_scale"]), (&json!(30.0), &json!(true)));
    assert!(doom["bouts"][1]["margin"]["mean"].as_f64().unwrap() > 0.99);
}

#[test]
fn a_file_that_changes_a_reference_hero_is_called_out() {
    let brew = "[creature.rogue-1]\nextends = \"rogue-1\"\nac = 5";
    assert_eq!(json("rate wolf --from brew.toml --trials 2", brew)["altered_heroes"], json!(["rogue-1"]));
}

#[test]
fn a_calibration_does_not_depend_on_the_threads() {
    let [one, two] = [1, 2].map(|threads| {
        let options = Options { threads: NonZero::new(threads), ..Options::trials(4) };
        Calibration::measure(&["ogre", "troll"], &options, &()).unwrap()
    });
    assert_eq!(one, two);
    assert!(one.monsters[0].strength < one.monsters[1].strength);
}

#[test]
fn mistakes_are_refused_with_their_cause() {
    assert_refused("rate ogr", "", "ogre");
    assert_refused("rate ogre --from absent.toml", "", "cannot read absent.toml");
    assert_refused("rate imp --from brew.toml", "[creature.imp]\nhp = 5\narmour = 3", "brew.toml:3");
    assert_refused("calibrate", "", "cannot write");
}
