//! Spells that an actor has as items, and that none of its features names.

use std::collections::BTreeMap;

use super::{super::fields::words, Actor, activity::Item};
use crate::{
    import::{
        block::{Section, StatBlock},
        numbers::number,
    },
    text::slug,
};

/// Adds a spell list for them, as a book would print it.
pub fn add_unlisted(actor: &Actor, block: &mut StatBlock) {
    let casts = block.entries.iter().filter(|entry| entry.text.to_lowercase().contains("cast"));
    let named = slug(&casts.map(|entry| entry.text.as_str()).collect::<Vec<_>>().join(" "));
    let mut lines: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for json in actor.items.iter().filter(|item| item["type"] == "spell") {
        let (item, name) = (Item { actor, json }, words(&json["name"]));
        if named.contains(&slug(&name)) {
            continue;
        }
        let method = item.system()["method"].as_str().or(item.system()["preparation"]["mode"].as_str());
        let level = number(&item.system()["level"]).unwrap_or(0);
        let slots = &actor.system["spells"][format!("spell{level}")];
        let slots = ["override", "max", "value"].iter().find_map(|key| actor.number(&slots[key])).unwrap_or(0);
        let heading = match item.limit(&item.system()["uses"]) {
            Some(limit) if limit.starts_with("Recharge") => limit,
            Some(limit) => format!("{limit} each"),
            None if level == 0 || matches!(method, Some("atwill" | "innate")) => "At will".into(),
            None if slots > 0 => format!("{level}th level ({slots} slots)"),
            None => {
                block.add(Section::OtherActions, &format!("Spells: {name}"), "It has no slot or use to cast it with.");
                continue;
            }
        };
        lines.entry(heading).or_default().push(name);
    }
    if !lines.is_empty() {
        let dc = 8 + actor.basics.proficiency() + actor.casting_modifier();
        let lists: String = lines.iter().map(|(heading, names)| format!("\n{heading}: {}", names.join(", "))).collect();
        block.add(Section::Traits, "Spells", &format!("It can cast the following spells (spell save DC {dc}):{lists}"));
    }
}
