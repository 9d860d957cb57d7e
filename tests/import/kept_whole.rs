//! Limits, neighbours and later parts that a reader could lose without a word.

use bloodied::import::{self, Imported};
use serde_json::{Value, json};

use super::{FIXTURES, JAB, action, dialects::assert_all_mean, gribble, keys, only, saves::assert_dropped, unread};

const PUFF: &str = "Each creature in a 10-foot cone must succeed on a DC 10 Dexterity save or take 4 fire damage";

fn names(creature: &Imported) -> Vec<String> {
    let json = creature.to_json();
    json["action"].as_array().into_iter().flatten().map(|action| action["name"].as_str().unwrap().into()).collect()
}

#[test]
fn an_exemption_that_is_not_understood_takes_all_that_it_may_cover() {
    assert_dropped(&format!("{PUFF} and be knocked prone. A creature in a hat is immune."));
    let spared = gribble(&format!(
        "Actions\nPuff. {PUFF} and be knocked prone. A creature in clogs is immune to being knocked prone."
    ));
    assert_eq!(
        action(&spared, "Puff"),
        keys(r#"area = { cone = 10 }, save = { ability = "dex", dc = 10 }, damage = "4 fire""#)
    );
}

#[test]
fn words_in_a_title_are_a_limit() {
    let puff = |limit: &str| gribble(&format!("Actions\nPuff ({limit}). {PUFF}."));
    assert_eq!(action(&puff("Bloodied"), "Puff")["when"], "self bloodied");
    assert_eq!(action(&puff("Underwater Only"), "Puff")["when"], "self submerged");
    for limit in ["Requires a Grappled Target", "Moonlit"] {
        assert_eq!(names(&puff(limit)), [""; 0], "{limit}");
    }
}

#[test]
fn an_entry_with_dice_and_no_part_in_a_fight_is_still_quoted() {
    let creature = gribble("Slow Digestion. The gribble needs to eat only once in 1d4 days.");
    assert!(unread(&creature, "Slow Digestion").contains("1d4 days"), "{:?}", creature.notes);
}

#[test]
fn an_entry_of_another_creature_brings_its_recharge() {
    let creature = |name: &str, title: &str, desc: &str| json!({ "name": name, "ac": 12, "hp": 9, "actions": [{ "name": title, "desc": desc }] });
    let file = json!([
        creature("Old Gribble", "Puff", "As the young gribble."),
        creature("Young Gribble", "Puff (Recharge 6)", PUFF)
    ]);
    assert_eq!(action(&import::read(&file.to_string()).unwrap().creatures[0], "Puff")["recharge"], 6);
}

#[test]
fn a_creature_with_no_armor_class_is_skipped_alone_and_by_name() {
    let (good, bad) =
        (format!("Gribble\nSmall fey\nAC 12\nHP 9\nActions\n{JAB}\n"), "Grobble\nSmall fey\nHP 9\nSpeed 5 ft.\n");
    let records = json!([{ "name": "Gribble", "ac": 12, "hp": 9 }, { "name": "Grobble", "cr": 1 }]);
    for text in [format!("{good}\n{bad}"), format!("{bad}\n{good}"), records.to_string()] {
        let batch = import::read(&text).unwrap();
        assert_eq!(Vec::from_iter(batch.creatures.iter().map(|creature| &creature.id)), ["gribble"], "{text}");
        assert!(matches!(&batch.skipped[..], [error] if error.to_string().contains("Grobble")), "{text}");
    }
}

#[test]
fn a_list_replaces_that_of_a_built_in_unless_it_is_added() {
    let ogre = |key: &str| {
        only(&json!({ "name": "Puffer", "extends": "Ogre", key: [{ "name": "Puff", "desc": PUFF }] }).to_string())
    };
    assert_eq!(names(&ogre("actions")), ["Puff"]);
    assert_eq!(names(&ogre("actions+")), ["Greatclub", "Javelin", "Puff"]);
}

#[test]
fn a_foundry_weapon_keeps_its_later_activities_and_its_own_words() {
    let venom = json!({ "parts": [{ "number": 2, "denomination": 6, "types": ["poison"] }], "onSave": "half" });
    let dagger = |timing: &str, words: &str| {
        let mut actor: Value = serde_json::from_str(FIXTURES[11].1).unwrap();
        actor["items"] = json!([{ "name": "Dirk", "type": "weapon", "system": {
            "type": { "value": "simpleM" },
            "description": { "value": words },
            "damage": { "base": { "number": 1, "denomination": 4, "types": ["piercing"] } },
            "activities": {
                "a": { "type": "attack", "activation": { "type": "action" } },
                "b": { "type": "save", "activation": { "type": timing }, "damage": venom,
                       "save": { "ability": ["con"], "dc": { "formula": "13" } } },
            },
        } }]);
        only(&actor.to_string())
    };
    let rider = keys(r#"save = { ability = "con", dc = 13 }, damage = "2d6 poison", on_success = "half""#);
    assert_eq!(action(&dagger("", "A short blade."), "Dirk")["rider"], json!([rider]));
    assert!(unread(&dagger("bonus", ""), "Dirk").contains("2d6 poison"));
    assert!(unread(&dagger("", "At dusk it sings for 1d6 rounds."), "Dirk").contains("sings"));
}

#[test]
fn those_who_are_spared_may_be_named_last_and_the_area_first() {
    let quake = "The gribble stamps, shaking the ground within 20 feet of it. Each creature in that area must succeed on a \
                 DC 10 Dexterity save or take 4 thunder damage as it reels. The tremor has no effect on oozes.";
    assert_all_mean(
        r#"when = "not target ooze", area = { emanation = 20 }, save = { ability = "dex", dc = 10 }, damage = "4 thunder""#,
        &[quake],
    );
}

#[test]
fn a_gaze_works_on_those_who_could_look_away() {
    let creature = gribble(
        "Stare. When a creature starts its turn within 30 feet of the gribble, it must succeed on a DC 10 Wisdom save or \
         be stunned until the start of its next turn. Unless surprised, a creature can avert its eyes to avoid the save.",
    );
    assert_eq!(action(&creature, "Stare")["inflict"][0]["condition"], "stunned");
    assert!(creature.notes.iter().any(|note| note.to_string().contains("nobody averts")));
}

#[test]
fn a_bare_number_is_the_cost_of_a_legendary_action() {
    assert_eq!(action(&gribble(&format!("Legendary Actions\nPuff (2). {PUFF}.")), "Puff")["legendary_cost"], 2);
}
