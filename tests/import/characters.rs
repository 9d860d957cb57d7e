//! Character sheets. Every expected figure is worked out from its sheet.

use bloodied::{
    import::{self, Imported},
    scenario::Scenario,
};
use serde_json::{Value, json};

use super::only;
use crate::support::{mean, run};

const FOUNDRY_2024: &str = include_str!("fixtures/foundry-character-2024.json");
const FOUNDRY_2014: &str = include_str!("fixtures/foundry-character-2014.json");
const BEYOND: &str = include_str!("fixtures/beyond-character.json");
const SHEETS: [&str; 3] = [FOUNDRY_2024, FOUNDRY_2014, BEYOND];

/// Its hit points, Armor Class and slots.
fn figures(character: &Imported) -> Value {
    let keys = character.to_json();
    json!([keys["hp"], keys["ac"], keys["spellcasting"]["slots"]])
}

fn attack(character: &Imported, name: &str) -> Value {
    let action = super::action(character, name);
    json!([action["attack"], action["damage"]])
}

fn notes(character: &Imported) -> String {
    character.notes.iter().map(|note| format!("{note}\n")).collect()
}

fn changed(sheet: &str, pointer: &str, value: Value) -> String {
    let mut json: Value = serde_json::from_str(sheet).unwrap();
    *json.pointer_mut(pointer).unwrap() = value;
    json.to_string()
}

fn refusal(text: &str) -> String {
    import::read(text).map(drop).expect_err("the sheet should be refused").to_string()
}

#[test]
fn a_foundry_actor_of_2024_keeps_its_rolled_hit_points_and_its_effects() {
    let warden = only(FOUNDRY_2024);
    // Defense and the cloak count, and the ring is not attuned. Half of 5, rounded up, and 2 make a caster of level 5.
    assert_eq!(figures(&warden), json!([(10 + 6 + 9 + 6 + 3) + (4 + 2) + 7 * (2 + 1), 17 + 2 + 1 + 1, [4, 3, 2]]));
    assert_eq!(attack(&warden, "Longsword +1"), json!([3 + 3 + 1, "1d8+4 slashing"]));
    assert_eq!(attack(&warden, "Boat Hook"), json!([3 + 3, "1d6+3 piercing"]));
    let build = &warden.creature;
    assert!(build.classes.keys().eq(["paladin", "sorcerer"]));
    assert_eq!((build.ac, build.spells.join(" ")), (None, "fire-bolt bless".into()));
    assert!(build.gear.contains(&"2 potion-of-healing (greater)".into()));
    assert!(notes(&warden).contains("Ring of Protection (not attuned)"));
}

#[test]
fn a_foundry_actor_of_2014_has_no_masteries_and_knows_all_its_spells() {
    let scout = only(FOUNDRY_2014);
    assert_eq!(figures(&scout), json!([40, 14 + 2, [4, 2]]));
    assert_eq!(attack(&scout, "Longbow"), json!([3 + 3 + 2, "1d8+3 piercing"]));
    let keys = scout.to_json();
    assert_eq!(json!([keys["speed"], keys["skills"]["stealth"]]), json!([35, 3 + 2 * 3]));
    assert_eq!(
        (scout.creature.masteries.clone(), scout.creature.spells.join(" ")),
        (Some(vec![]), "hunters-mark".into())
    );
    assert!(notes(&scout).contains("2014 rules"));
}

#[test]
fn a_beyond_character_has_the_modifiers_that_are_in_force() {
    let caller = only(BEYOND);
    let scores = json!({ "str": 19, "dex": 12 + 2, "con": 13 + 2, "int": 8, "wis": 15 + 1 + 2, "cha": 11 });
    assert_eq!(caller.to_json()["abilities"], scores);
    assert_eq!(figures(&caller), json!([41 + 7 * (2 + 1), 15 + 2 + 2 + 1, [4, 3, 3]]));
    assert_eq!(attack(&caller, "Warhammer +1"), json!([4 + 3 + 1, "1d8+5 bludgeoning"]));
    assert_eq!(attack(&caller, "Light Crossbow"), json!([2 + 3, "1d8+2 piercing"]));
    assert_eq!(caller.creature.spells, ["sacred-flame", "spirit-guardians"]);
    assert_eq!(caller.to_json()["speed"], 25);
    assert_eq!(only(&changed(BEYOND, "/data/overrideHitPoints", 77.into())).to_json()["hp"], 77);
}

#[test]
fn what_is_outside_the_srd_is_named_and_the_nearest_subclass_stands_in() {
    for (sheet, outside, subclass) in [
        (FOUNDRY_2024, ["Oath of the Lantern", "Wall of Muscle"], "devotion"),
        (BEYOND, ["Squall Domain", "Gale Lash"], "life"),
    ] {
        let character = only(sheet);
        assert_eq!(character.creature.unmodelled, outside);
        assert_eq!(character.creature.subclasses, [subclass]);
        assert!(notes(&character).contains(&format!("{subclass} stands in for {}", outside[0])));
    }
}

#[test]
fn a_class_outside_the_srd_keeps_its_own_figures() {
    let tinker = only(&changed(FOUNDRY_2014, "/items/0/name", "Tinker".into()));
    assert_eq!(figures(&tinker), json!([40, 14 + 2, [4, 2]]));
    assert!(notes(&tinker).contains("stands in for Tinker"));
}

#[test]
fn biographies_accounts_and_rule_text_stay_behind() {
    for sheet in SHEETS {
        let character = only(sheet);
        let output = format!("{}{}{}", character.to_toml(), character.to_json(), notes(&character));
        assert!(sheet.contains("PRIVATE") && !output.contains("PRIVATE"), "{output}");
    }
}

#[test]
fn every_sheet_fights() {
    for character in SHEETS.map(only) {
        let sides = format!("side.party.members = {{ {} = 1 }}\nside.foes.members = {{ wolf = 2 }}", character.id);
        assert!(mean(&run(&format!("{sides}\n{}", character.to_toml()), 10), "sides.party.win") > 0.5);
    }
}

#[test]
fn a_bad_sheet_is_refused_with_its_cause() {
    for (text, cause) in [
        (changed(FOUNDRY_2024, "/items", json!([])), "has no class"),
        (changed(FOUNDRY_2024, "/name", "".into()), "has no name"),
        (changed(FOUNDRY_2024, "/system/abilities/con", Value::Null), "no Constitution score"),
        (changed(FOUNDRY_2024, "/items/0/system/levels", 40.into()), "not from 1 to 20"),
        (changed(FOUNDRY_2014, "/items/0/system/levels", "many".into()), "Ranger has no level"),
        (changed(BEYOND, "/data/stats", json!([])), "no Strength score"),
        (changed(BEYOND, "/data/baseHitPoints", Value::Null), "baseHitPoints"),
        (json!({ "success": false, "message": "Unauthorized", "data": null }).to_string(), "make the character public"),
    ] {
        assert!(refusal(&text).contains(cause), "{cause}: {}", refusal(&text));
    }
    for sheet in SHEETS {
        let cut_off = refusal(&sheet[..sheet.len() / 2]);
        assert!(cut_off.contains("JSON") && cut_off.contains("line"), "{cut_off}");
    }
}

fn pointers(json: &Value, here: String, all: &mut Vec<String>) {
    match json {
        Value::Object(keys) => keys.iter().for_each(|(key, value)| pointers(value, format!("{here}/{key}"), all)),
        Value::Array(list) => {
            (0..).zip(list).for_each(|(index, value)| pointers(value, format!("{here}/{index}"), all))
        }
        _ => {}
    }
    all.push(here);
}

#[test]
fn a_sheet_with_a_spoilt_value_is_refused_or_loads() {
    let junk = [Value::Null, json!(-999_999), json!("\"{level}\u{1b}"), json!(999_999), json!([{}])];
    for sheet in SHEETS {
        let mut all = Vec::new();
        pointers(&serde_json::from_str(sheet).unwrap(), String::new(), &mut all);
        for (pointer, junk) in all.iter().step_by(3).zip(junk.iter().cycle()) {
            for character in import::read(&changed(sheet, pointer, junk.clone())).unwrap_or_default().creatures {
                let loaded = Scenario::parse(&character.to_toml()).and_then(|file| file.check_definitions());
                loaded.unwrap_or_else(|error| panic!("{pointer} = {junk}: {error}"));
            }
        }
    }
}

/// A sheet with more keys in one of its objects.
fn with(sheet: &str, pointer: &str, more: Value) -> String {
    let mut json: Value = serde_json::from_str(sheet).unwrap();
    json.pointer_mut(pointer).unwrap().as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    json.to_string()
}

#[test]
fn a_weapon_that_the_player_has_changed_keeps_its_damage() {
    let sword = |more| only(&with(FOUNDRY_2024, "/items/8/system", more));
    let dice = |sides: i32, kind: &str| json!({ "number": 1, "denomination": sides, "types": [kind] });
    let usual = sword(json!({ "damage": { "base": dice(8, "slashing") } }));
    assert_eq!(usual.to_toml(), only(FOUNDRY_2024).to_toml());

    let fiery = json!({ "a": { "type": "attack", "damage": { "parts": [dice(4, "fire")] } } });
    let changed = sword(json!({ "damage": { "base": dice(12, "cold") }, "activities": fiery }));
    assert_eq!(attack(&changed, "Longsword +1"), json!([3 + 3 + 1, "1d12+4 cold + 1d4 fire"]));
    assert!(notes(&changed).contains("Longsword +1 deals 1d12+4 cold + 1d4 fire"));

    let long = sword(json!({ "damage": { "base": dice(8, "slashing") }, "properties": ["rch"] }));
    let odd = sword(json!({ "damage": { "base": { "custom": { "enabled": true, "formula": "@scale.x" } } } }));
    assert!([long, odd].iter().all(|it| it.creature.unmodelled.contains(&"Longsword +1".into())));
}

#[test]
fn foundry_bonuses_to_initiative_and_saves_are_kept_or_named() {
    let sheet = with(FOUNDRY_2024, "/system/attributes", json!({ "init": { "bonus": "2 + @prof" } }));
    let keys = only(&with(&sheet, "/system/abilities/con", json!({ "bonuses": { "save": "3" } }))).to_json();
    // The cloak adds 1 to every save.
    assert_eq!(
        json!([keys["initiative"], keys["saves"]["con"], keys["saves"]["str"]]),
        json!([2 + 3, 2 + 1 + 3, 3 + 1])
    );
    let rolled = only(&with(FOUNDRY_2024, "/system/attributes", json!({ "init": { "bonus": "1d4" } })));
    assert!(notes(&rolled).contains("Initiative"));
}

#[test]
fn a_foundry_item_of_an_unknown_type_is_named() {
    let character = only(&changed(FOUNDRY_2024, "/items/9/type", "module.manoeuvre".into()));
    assert!(character.creature.unmodelled.contains(&"Boat Hook".into()));
}

#[test]
fn what_a_beyond_player_has_customized_is_kept_or_named() {
    let values = json!([
        { "typeId": 39, "valueId": "3", "value": 2 },
        { "typeId": 38, "valueId": "4", "value": 7 },
        { "typeId": 10, "valueId": "4", "value": 3 },
        { "typeId": 9, "valueId": "4", "value": "PRIVATE note" },
    ]);
    let sheet =
        with(BEYOND, "/data/modifiers", json!({ "feat": [{ "type": "bonus", "subType": "initiative", "value": 5 }] }));
    let caller = only(&with(&sheet, "/data", json!({ "characterValues": values })));
    let keys = caller.to_json();
    assert_eq!(json!([keys["initiative"], keys["saves"]["con"], keys["saves"]["int"]]), json!([2 + 5, 2 + 2, 7]));
    assert_eq!(attack(&caller, "Warhammer +1"), json!([4 + 3 + 1, "1d8+8 bludgeoning"]));
    assert_eq!(caller.creature.unmodelled, only(BEYOND).creature.unmodelled);

    let more = json!({ "characterValues": [{ "typeId": 15, "valueId": "77", "value": 19 }], "customItems": [{ "name": "Storm Jar" }] });
    let unmodelled = only(&with(BEYOND, "/data", more)).creature.unmodelled;
    assert!(unmodelled.ends_with(&["Storm Jar".into(), "Customized values on the sheet".into()]), "{unmodelled:?}");
}
