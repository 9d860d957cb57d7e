//! JSON that was written by hand, or by a tool that is loose with types.

use serde_json::{Value, json};

use super::{FIXTURES, action, only, unread};

fn with_numbers_quoted(json: &mut Value) {
    match json {
        Value::Number(number) => *json = number.to_string().into(),
        Value::Array(list) => list.iter_mut().for_each(with_numbers_quoted),
        Value::Object(keys) => keys.values_mut().for_each(with_numbers_quoted),
        _ => {}
    }
}

#[test]
fn every_number_may_be_written_as_text() {
    for (format, text) in FIXTURES {
        let Ok(mut json) = serde_json::from_str(text) else { continue };
        with_numbers_quoted(&mut json);
        assert_eq!(only(&json.to_string()).to_toml(), include_str!("fixtures/bog-lurcher.toml"), "{format}");
    }
}

#[test]
fn a_record_written_by_hand_keeps_all_its_fields() {
    let puff = "One creature within 10 feet must succeed on a DC 12 Dexterity save or take 7 (2d6) acid damage.";
    let record = json!({
        "name": "Gribble", "ac": 12, "hp": 20, "str": 8,
        "resistances": "cold", "immunities": ["acid", "prone"], "vulnerabilities": "thunder",
        "attacks": [{ "name": "Jab", "desc": "Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Piercing damage." }],
        "actions": [{ "name": "Puff", "recharge": "4-6", "desc": puff }, { "name": "Spit", "uses": 2, "desc": puff }],
        "on_death": "It bursts for 1d6 acid damage.", "regeneration": 3, "colour": "green",
    });
    let creature = only(&record.to_string());
    let json = creature.to_json();
    let defenses = ["resist", "immune", "vulnerable"].map(|key| json[key].clone());
    assert_eq!(defenses, [json!(["cold"]), json!(["acid", "prone"]), json!(["thunder"])]);
    assert_eq!(action(&creature, "Jab")["attack"], 4);
    assert_eq!(action(&creature, "Puff")["recharge"], 4);
    assert_eq!(action(&creature, "Spit")["uses"], 2);
    assert_eq!(creature.creature.unmodelled, ["on death", "regeneration"]);
}

#[test]
fn a_5etools_creature_reports_the_keys_of_other_formats() {
    let mut json: Value = serde_json::from_str(FIXTURES[10].1).unwrap();
    let monster = if json["monster"].is_array() { &mut json["monster"][0] } else { &mut json };
    monster["resistances"] = "thunder".into();
    assert_eq!(unread(&only(&json.to_string()), "resistances"), "thunder");
}
