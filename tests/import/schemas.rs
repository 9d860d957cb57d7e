//! The corners of each format.

use bloodied::import::{self, Imported};
use serde_json::{Value, json};

use super::{FIXTURES, JAB, action, only, unread, warnings};

const PUFF: &str = "Each creature in a 10-foot cone must succeed on a DC 10 Dexterity save or take 4 fire damage.";

fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

fn fivetools(more: Value) -> Value {
    let nip = json!({ "name": "Nip", "entries": ["{@atk mw} {@hit 2} to hit, reach 5 ft. {@h}{@damage 1d4|a die|Nip} cold damage."] });
    with(
        json!({ "name": "Gribble", "source": "G", "ac": [12], "hp": { "average": 9 }, "str": 10, "action": [nip] }),
        more,
    )
}

fn record(more: Value) -> Imported {
    only(&with(json!({ "name": "Gribble", "ac": 12, "hp": 9 }), more).to_string())
}

fn notes(creature: &Imported) -> String {
    creature.notes.iter().map(|note| format!("{note}\n")).collect()
}

#[test]
fn fivetools_gives_only_monsters_and_reads_the_dice_of_a_tag() {
    let file =
        json!({ "monster": [fivetools(json!({}))], "vehicle": [{ "name": "Tub", "hull": { "ac": 9, "hp": 9 } }] });
    assert_eq!(action(&only(&file.to_string()), "Nip")["damage"], "1d4 cold");
}

#[test]
fn fivetools_fields_that_are_not_simulated_are_noted() {
    let monster = fivetools(json!({
        "ac": [12, { "ac": 15, "condition": "in a bucket" }],
        "speed": { "walk": 20, "choose": { "from": ["swim", "climb"], "amount": 10 } },
        "initiative": { "advantageMode": "dis" },
        "actionHeader": ["It acts twice."],
        "legendaryGroup": { "name": "Burrow" },
    }));
    let file =
        json!({ "monster": [monster], "legendaryGroup": [{ "name": "Burrow", "lairActions": ["The roof drips."] }] });
    let creature = only(&file.to_string());
    assert_eq!(creature.to_json()["trait"][0]["disadvantage"], json!(["initiative"]));
    for words in ["12 or 15", "swim or climb", "It acts twice.", "The roof drips."] {
        assert!(notes(&creature).contains(words), "{words}: {}", notes(&creature));
    }
}

#[test]
fn fivetools_spell_lists_keep_their_limits() {
    let casting = json!({
        "name": "Spellcasting", "constant": ["{@spell blur}"], "ritual": ["{@spell bane}"],
        "recharge": { "4": ["{@spell web}"] }, "rest": { "2": ["{@spell fear}"] },
    });
    let json = only(&fivetools(json!({ "action": [], "spellcasting": [casting] })).to_string()).to_json();
    let cast = json!([{ "cast": "blur" }, { "cast": "web", "recharge": 4 }, { "cast": "fear", "uses": 2, "per": "short-rest" }]);
    assert_eq!((&json["action"], &json["unmodelled"]), (&cast, &json!(["Spellcasting: Bane"])));
}

#[test]
fn a_fivetools_copy_takes_its_parent_from_the_file_with_its_changes() {
    let changes = json!({
        "*": { "mode": "replaceTxt", "replace": "COLD", "with": "fire", "flags": "i" },
        "action": { "mode": "appendArr", "items": { "name": "Puff", "entries": [PUFF] } },
        "_": { "mode": "addSenses" },
    });
    let copy =
        json!({ "name": "Hot Gribble", "ac": [14], "_copy": { "name": "Gribble", "source": "G", "_mod": changes } });
    let batch = import::read(&json!({ "monster": [copy, fivetools(json!({}))] }).to_string()).unwrap();
    let hot = &batch.creatures[0];
    assert_eq!((&hot.to_json()["ac"], &hot.to_json()["hp"]), (&json!(14), &json!(9)));
    assert_eq!((&action(hot, "Nip")["damage"], &action(hot, "Puff")["damage"]), (&json!("1d4 fire"), &json!("4 fire")));
    assert!(unread(hot, "Changes to its original").contains("addSenses"));
}

#[test]
fn creatures_that_build_on_each_other_are_refused() {
    let copy = |name: &str, of: &str| json!({ "name": name, "_copy": { "name": of } });
    let error = import::read(&json!([copy("Hen", "Egg"), copy("Egg", "Hen")]).to_string()).unwrap_err();
    assert!(error.to_string().contains("builds on itself"), "{error}");
}

#[test]
fn a_note_may_name_a_built_in_and_change_it() {
    let note = "```statblock\nmonster: Ogre\n```\n\n```statblock\nextends: Ogre\nname: Thin Ogre\nhp: 20\n```";
    let creatures = import::read(note).unwrap().creatures;
    let read: Vec<Value> =
        creatures.iter().map(Imported::to_json).map(|it| json!([it["id"], it["ac"], it["hp"]])).collect();
    assert_eq!(read, [json!(["ogre", 11, 68]), json!(["thin-ogre", 11, 20])]);
    assert!(creatures.iter().all(|creature| warnings(creature).is_empty()));
}

#[test]
fn nested_and_listed_options_share_their_parents_recharge() {
    let nested = json!([{ "name": "Gusts (Recharge 6)", "desc": "", "traits": [{ "name": "Puff", "desc": PUFF }] }]);
    let limit = json!({ "type": "RECHARGE_ON_ROLL", "param": 6 });
    let listed = json!([
        { "name": "Gusts", "desc": "The gribble uses one of the following gusts.", "usage_limits": limit },
        { "name": "Huff", "desc": PUFF, "usage_limits": limit },
        { "name": "Puff", "desc": PUFF },
    ]);
    for actions in [nested, listed] {
        let creature = record(json!({ "actions": actions }));
        assert_eq!(creature.to_json()["pools"], json!({ "gusts": { "size": 1, "recharge": 6 } }));
        assert_eq!(action(&creature, "Puff")["spend"], json!({ "gusts": 1 }));
    }
}

#[test]
fn the_lines_of_a_spell_list_may_be_entries() {
    let traits = json!([
        { "name": "Spellcasting", "desc": "The gribble can cast the following spells:" },
        { "name": "At will", "desc": "bane" },
        { "name": "2/day each", "desc": "web, fear" },
    ]);
    let cast = json!([{ "cast": "bane" }, { "cast": "web", "uses": 2 }, { "cast": "fear", "uses": 2 }]);
    assert_eq!(record(json!({ "traits": traits })).to_json()["action"], cast);
}

#[test]
fn open5e_says_what_needs_a_form_and_that_a_page_is_not_all() {
    let creature =
        record(json!({ "actions": [{ "name": "Puff", "desc": PUFF, "limited_to_form": "Toad Form Only" }] }));
    assert!(notes(&creature).contains("Puff (toad form only) is always at hand"));
    let page = json!({ "count": 40, "next": "page 2", "results": [{ "name": "Gribble", "ac": 12, "hp": 9 }] });
    assert_eq!(import::read(&page.to_string()).unwrap().notes, ["this page of results has 1 of 40 creatures"]);
}

#[test]
fn improved_initiative_keeps_advantage_and_counts_a_creature_in_an_encounter_once() {
    let block = json!({ "Name": "Gribble", "HP": { "Value": 9 }, "AC": { "Value": 12 }, "InitiativeAdvantage": true });
    let backup = json!({ "Creatures.1": block, "SavedEncounters.2": { "Combatants": [{ "StatBlock": block }, { "StatBlock": block }] } });
    assert_eq!(only(&backup.to_string()).to_json()["trait"][0]["advantage"], json!(["initiative"]));
}

#[test]
fn foundry_adds_up_worn_armor_and_lists_spells_that_no_feature_names() {
    let mut actor: Value = serde_json::from_str(FIXTURES[11].1).unwrap();
    let worn = |kind: &str, value: u8| json!({ "type": "equipment", "system": { "equipped": true, "type": { "value": kind }, "armor": { "value": value } } });
    let spell =
        json!({ "name": "Web", "type": "spell", "system": { "level": 2, "method": "innate", "uses": { "max": "2" } } });
    actor["items"] = json!([worn("light", 12), worn("shield", 2), spell]);
    actor["system"]["attributes"]["ac"]["calc"] = "default".into();
    actor["system"]["attributes"]["spellcasting"] = "wis".into();
    let json = only(&actor.to_string()).to_json();
    // Dexterity 9; Wisdom 12, with a Proficiency Bonus of 2.
    assert_eq!((&json["ac"], &json["spellcasting"]["dc"]), (&json!(12 - 1 + 2), &json!(8 + 2 + 1)));
    assert_eq!(json["action"], json!([{ "cast": "web", "uses": 2 }]));
}

#[test]
fn foundry_reads_the_same_in_any_fence_with_decimal_points_and_with_its_activities_in_any_order() {
    let usual = FIXTURES[11].1;
    let mut actor: Value = serde_json::from_str(usual).unwrap();
    for item in actor["items"].as_array_mut().unwrap() {
        if let Some(activities) = item["system"]["activities"].as_object_mut() {
            *activities = std::mem::take(activities).into_iter().rev().collect();
        }
    }
    let reordered = actor.to_string();
    let pointed = reordered.replace(r#""denomination":4"#, r#""denomination":4.0"#);
    assert_ne!(pointed, reordered);
    for text in [reordered, pointed, format!("```foundry\n{usual}\n```")] {
        assert_eq!(only(&text).to_json(), only(usual).to_json());
    }
}

#[test]
fn a_format_that_is_not_read_is_named() {
    for (text, name) in
        [("<compendium><monster/></compendium>", "Fight Club"), (r#"{"character": {"attribs": []}}"#, "Roll20")]
    {
        let error = import::read(text).unwrap_err().to_string();
        assert!(error.contains(name) && error.contains("5etools"), "{error}");
    }
}

#[test]
fn a_quoted_frame_holds_its_line_breaks_and_ends_at_a_gap() {
    let frame = "> ## Gribble\n> *Small fey*\n> - **Armor Class** 12\n> - **Hit Points** 9\n\
                 > ***Spellcasting.*** The gribble can cast the following spells:\n> <br>\n> * At will: bane<br>\n> * 1/day: web\n";
    let tales = "\n#### A tale\nIt once did 2d6 fire damage.\n".repeat(150);
    let json = only(&format!("{frame}{tales}")).to_json();
    assert_eq!(json["action"], json!([{ "cast": "bane" }, { "cast": "web", "uses": 1 }]));
    assert_eq!(json["unmodelled"], json!([]));
}

#[test]
fn scores_may_follow_the_challenge_rating_and_a_scan_may_have_letters_for_digits() {
    let creature = only(
        "Gribble\nSmall fey\nAC 1O\nHP l2\nCR 1 Lurker\n200 XP\nSTR DEX CON INT WIS CHA\n7 (-2) 15 (+2) 9 (-1) 8 (-1) 11 (+0) 13 (+1)",
    );
    let json = creature.to_json();
    assert_eq!(json!([json["ac"], json["hp"], json["abilities"]["dex"], json["unmodelled"]]), json!([10, 12, 15, []]));
    assert!(notes(&creature).contains("`1O` is 10"));
}

#[test]
fn a_block_with_no_name_or_an_endless_entry_is_refused() {
    let long = format!("Gribble\nAC 12\nHP 9\nActions\n{JAB}\n{}", "and so on and\n".repeat(20_000));
    for (text, cause) in [("Small fey, neutral\nAC 12\nHP 9", "no name"), (&long, "the limit is")] {
        let error = import::read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_entry_may_be_that_of_another_creature_in_the_file() {
    let creature = |name: &str, desc: &str| json!({ "name": name, "ac": 12, "hp": 9, "actions": [{ "name": "Puff", "desc": desc }] });
    let file = json!([creature("Old Gribble", "As the **young gribble**."), creature("Young Gribble", PUFF)]);
    assert_eq!(action(&import::read(&file.to_string()).unwrap().creatures[0], "Puff")["damage"], "4 fire");
}
