//! NPC actors of Foundry VTT's dnd5e system. Their text is macros, which stand for the numbers of their activities.

mod activity;
mod formula;
mod macros;
mod spells;

use serde_json::Value;
use strum::VariantArray;

use super::fields::words;
use crate::{
    import::{
        block::{Line, Section, StatBlock},
        foundry_keys,
        numbers::{decimal, formula_text, number},
        table::items,
    },
    rules::Ability,
    text::{Word, quoted},
};
use activity::Item;

const MAX_ITEMS: usize = 300;

/// An actor, with what its formulas may ask for.
struct Actor<'a> {
    system: &'a Value,
    items: &'a [Value],
    /// Only its name, scores and challenge rating.
    basics: StatBlock,
}

pub fn recognizes(actor: &Value) -> bool {
    ["system", "data"].iter().any(|key| actor[key]["abilities"].is_object()) && actor["items"].is_array()
}

pub fn read(json: &Value) -> Result<StatBlock, String> {
    let name = words(&json["name"]);
    let (system, all) = (&json["system"], items(&json["items"]));
    let is_older = |item: &Value| item["type"] == "weapon" && item["system"].get("activities").is_none();
    if json["type"] != "npc" {
        return Err(format!("{} is a Foundry VTT actor, but no NPC", quoted(&name)));
    } else if system.is_null() || all.iter().any(is_older) {
        return Err(format!("{} is from Foundry VTT before dnd5e 4.0; export it from a later version", quoted(&name)));
    } else if all.len() > MAX_ITEMS {
        return Err(format!("{}: the limit is {MAX_ITEMS} items", quoted(&name)));
    }
    let mut basics = StatBlock { name, ..StatBlock::default() };
    for &ability in Ability::VARIANTS {
        basics.scores[ability] = words(&system["abilities"][ability.word()]).parse().ok();
    }
    basics.lines[Line::Challenge] = words(&system["details"]["cr"]);
    let mut block = basics.clone();
    let actor = Actor { system, items: all, basics };
    actor.statistics(json, &mut block);
    actor.defenses(&mut block);
    for item in all.iter().filter(|item| item["type"] != "spell") {
        Item { actor: &actor, json: item }.add_to(&mut block);
    }
    spells::add_unlisted(&actor, &mut block);
    Ok(block)
}

impl Actor<'_> {
    fn statistics(&self, json: &Value, block: &mut StatBlock) {
        let attributes = &self.system["attributes"];
        let size = foundry_keys::size(&self.system["traits"]["size"]).map_or("", |size| size.word());
        block.lines[Line::SizeAndType] = format!("{size} {}", words(&self.system["details"]["type"]));
        block.lines[Line::HitPoints] =
            format!("{} {}", words(&attributes["hp"]["max"]), self.dice(&attributes["hp"]["formula"], 0));
        block.lines[Line::LegendaryUses] = format!("uses: {}", words(&self.system["resources"]["legact"]["max"]));

        let mut calculation = attributes["ac"]["calc"].as_str().unwrap_or("flat");
        let worn = self.items.iter().filter(|item| item["system"]["equipped"] != false);
        let passed_on = worn
            .flat_map(|item| items(&item["effects"]))
            .filter(|it| it["transfer"] == true && it["type"] != "enchantment");
        for effect in items(&json["effects"]).iter().chain(passed_on).filter(|effect| effect["disabled"] != true) {
            for change in items(&effect["changes"]) {
                match (change["key"].as_str(), change["value"].as_str()) {
                    (Some("system.attributes.ac.calc"), Some(value)) => calculation = value,
                    (key, _) => {
                        let text = format!(
                            "{} {}",
                            key.unwrap_or_default(),
                            formula_text(&change["value"]).unwrap_or_default()
                        );
                        block.add(Section::OtherActions, &format!("Effect: {}", words(&effect["name"])), &text);
                    }
                }
            }
        }
        block.lines[Line::ArmorClass] = self.armor_class(calculation).map_or(String::new(), |ac| ac.to_string());

        let initiative = &attributes["init"];
        let bonus = self.modifier(&initiative["ability"]).unwrap_or(block.modifier(Ability::Dex));
        block.lines[Line::Initiative] = (bonus + self.number(&initiative["bonus"]).unwrap_or(0)).to_string();
        let (movement, senses) =
            (&attributes["movement"], attributes["senses"].get("ranges").unwrap_or(&attributes["senses"]));
        for (line, table, names) in [
            (Line::Speed, movement, &["walk", "burrow", "climb", "fly", "swim"][..]),
            (Line::Senses, senses, &["blindsight", "darkvision", "tremorsense", "truesight"]),
        ] {
            for name in names {
                let Some(distance) = self.number(&table[name]) else { continue };
                block.extend(line, ", ", &format!("{name} {distance} {}", words(&table["units"])));
            }
        }
        if movement["hover"] == true {
            block.extend(Line::Speed, " ", "hover");
        }
        for &ability in Ability::VARIANTS {
            let keys = &self.system["abilities"][ability.word()];
            let bonus = block.modifier(ability) + self.proficiency(&keys["proficient"]);
            block.extend(
                Line::Saves,
                ", ",
                &format!("{ability} {:+}", bonus + self.number(&keys["bonuses"]["save"]).unwrap_or(0)),
            );
        }
        for (skill, key) in
            foundry_keys::skills().filter(|(_, key)| self.proficiency(&self.system["skills"][key]["value"]) > 0)
        {
            block.extend(Line::Skills, ", ", &format!("{} {:+}", skill.word().replace('-', " "), self.skill(key)));
        }
    }

    fn armor_class(&self, calculation: &str) -> Option<i64> {
        let flat = || self.number(&self.system["attributes"]["ac"]["flat"]);
        let worn = |kinds: &[&str]| {
            let systems = self.items.iter().filter(|item| item["type"] == "equipment").map(|item| &item["system"]);
            systems
                .into_iter()
                .find(|it| it["equipped"] == true && kinds.iter().any(|kind| it["type"]["value"] == *kind))
        };
        let worth = |armor: &Value| {
            ["value", "magicalBonus"].iter().filter_map(|key| self.number(&armor["armor"][key])).sum::<i64>()
        };
        let dexterity = self.basics.modifier(Ability::Dex);
        let base = match calculation {
            "flat" => return flat(),
            "natural" => flat()?,
            "default" => worn(&["light", "medium", "heavy"]).map_or(10 + dexterity, |armor| {
                let cap = self.number(&armor["armor"]["dex"]).unwrap_or(dexterity);
                worth(armor) + if armor["type"]["value"] == "heavy" { 0 } else { dexterity.min(cap) }
            }),
            way if let Some(formula) = foundry_keys::armor_class(way) => self.number(&formula.into())?,
            _ => self.number(&self.system["attributes"]["ac"]["formula"])?,
        };
        Some(base + worn(&["shield"]).map_or(0, worth))
    }

    fn defenses(&self, block: &mut StatBlock) {
        for (line, key) in [
            (Line::Vulnerabilities, "dv"),
            (Line::Resistances, "dr"),
            (Line::Immunities, "di"),
            (Line::ConditionImmunities, "ci"),
        ] {
            let defense = &self.system["traits"][key];
            let yields_to_magic = items(&defense["bypasses"]).iter().any(|bypass| bypass == "mgc");
            let is_mundane =
                |name: &String| yields_to_magic && ["bludgeoning", "piercing", "slashing"].contains(&name.as_str());
            let (mundane, others): (Vec<_>, Vec<_>) = items(&defense["value"]).iter().map(words).partition(is_mundane);
            block.extend(line, "; ", &others.join(", "));
            if !mundane.is_empty() {
                block.extend(line, "; ", &format!("nonmagical {}", mundane.join(", ")));
            }
            block.extend(line, "; ", &words(&defense["custom"]));
        }
        for (kind, amount) in self.system["traits"]["dm"]["amount"].as_object().into_iter().flatten() {
            match self.number(amount) {
                Some(change @ ..=-1) => block.extend(Line::Reductions, "; ", &format!("{kind} {}", -change)),
                Some(1..) => block.extend(Line::Vulnerabilities, "; ", &format!("extra {} {kind}", words(amount))),
                _ => {}
            }
        }
    }

    /// The modifier of the ability that a key names.
    fn modifier(&self, ability: &Value) -> Option<i64> {
        Some(self.basics.modifier(Ability::from_word(ability.as_str()?)?))
    }

    /// So many times the Proficiency Bonus.
    fn proficiency(&self, times: &Value) -> i64 {
        (decimal(times).unwrap_or(0.0).clamp(0.0, 2.0) * self.basics.proficiency() as f64) as i64
    }

    fn skill(&self, key: &str) -> i64 {
        let skill = &self.system["skills"][key];
        let bonus = number(&skill["bonuses"]["check"]).unwrap_or(0);
        self.modifier(&skill["ability"]).unwrap_or(0) + self.proficiency(&skill["value"]) + i64::from(bonus)
    }

    fn casting_modifier(&self) -> i64 {
        self.modifier(&self.system["attributes"]["spellcasting"]).unwrap_or(0)
    }
}
