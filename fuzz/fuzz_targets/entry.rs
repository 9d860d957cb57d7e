//! The wording of one entry, in each section of a stat block that is otherwise sound.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let section = ["traits", "actions", "reactions", "legendary_actions"][text.len() % 4];
    let (name, desc) = text.split_once(". ").unwrap_or(("Multiattack", text));
    let bite = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage.";
    let mut creature = serde_json::json!({ "name": "Gribble", "ac": 10, "hp": 5 });
    creature["bonus_actions"] = serde_json::json!([{ "name": "Bite", "desc": bite }]);
    creature[section] = serde_json::json!([{ "name": name, "desc": desc }]);
    bloodied_fuzz::import_and_load(&creature.to_string());
});
