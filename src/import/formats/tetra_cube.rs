//! The `.monster` files of Tetra-cube's generator, which store choices and work the numbers out.

use regex_lite::Captures;
use serde_json::Value;
use strum::VariantArray;

use super::{
    fields::words,
    markup::{ordinary, unmarked},
};
use crate::{
    import::{
        block::{Line, Section, StatBlock},
        numbers,
        table::items,
    },
    rules::{Ability, Size},
    text::Word,
};

/// Each list, with the switch that shows it if it has one.
const SECTIONS: [(&str, Section, Option<&str>); 7] = [
    ("abilities", Section::Traits, None),
    ("actions", Section::Actions, None),
    ("bonusActions", Section::BonusActions, None),
    ("reactions", Section::Reactions, None),
    ("legendaries", Section::Legendary, Some("isLegendary")),
    ("mythics", Section::OtherActions, Some("isMythic")),
    ("lairs", Section::Lair, Some("isLair")),
];

/// The faces of a Hit Die, by size.
const HIT_DIE: [i64; 6] = [4, 6, 8, 10, 12, 20];

pub fn recognizes(monster: &Value) -> bool {
    monster.get("strPoints").is_some() && monster.get("hitDice").is_some()
}

pub fn read(monster: &Value) -> StatBlock {
    let text = |key: &str| words(&monster[key]);
    let mut block = StatBlock { name: text("name"), ..StatBlock::default() };
    for &ability in Ability::VARIANTS {
        block.scores[ability] = text(&format!("{ability}Points")).parse().ok();
    }
    let is_custom = monster["cr"] == "*";
    block.lines[Line::Challenge] = text(if is_custom { "customCr" } else { "cr" });
    let proficiency = if is_custom { number(&monster["customProf"]) } else { block.proficiency() };
    block.lines[Line::SizeAndType] = format!("{} {}", text("size"), text("type"));
    block.lines[Line::ArmorClass] = armor_class(monster, block.modifier(Ability::Dex));
    block.lines[Line::HitPoints] = hit_points(monster, block.modifier(Ability::Con));
    if monster["isLegendary"] == true {
        block.lines[Line::LegendaryUses] =
            with_tags_filled(&text("legendariesDescription"), monster, &block, proficiency);
    }

    let modes =
        ["burrow", "climb", "fly", "swim"].map(|mode| format!("{mode} {}", number(&monster[format!("{mode}Speed")])));
    let hover = if monster["hover"] == true { " hover" } else { "" };
    block.lines[Line::Speed] = match monster["customSpeed"] == true {
        true => text("speedDesc"),
        false => format!("{}, {}{hover}", number(&monster["speed"]), modes.join(", ")),
    };
    let senses = ["blindsight", "darkvision", "tremorsense", "truesight"];
    block.lines[Line::Senses] = senses.map(|sense| format!("{sense} {}", number(&monster[sense]))).join(", ");

    for (line, list, ability) in [(Line::Saves, "sthrows", "name"), (Line::Skills, "skills", "stat")] {
        for each in items(&monster[list]) {
            let Some(ability) = Ability::from_word(&words(&each[ability])) else { continue };
            // Only expertise has a note.
            let bonus = block.modifier(ability) + proficiency * if each.get("note").is_some() { 2 } else { 1 };
            block.extend(line, ", ", &format!("{} {bonus:+}", words(&each["name"])));
        }
    }
    for defense in items(&monster["damagetypes"]).iter().chain(items(&monster["specialdamage"])) {
        let line = match defense["type"].as_str() {
            Some("v") => Line::Vulnerabilities,
            Some("i") => Line::Immunities,
            _ => Line::Resistances,
        };
        block.extend(line, "; ", &words(&defense["name"]));
    }
    block.lines[Line::ConditionImmunities] = text("conditions");

    for (list, section, switch) in SECTIONS {
        for entry in items(&monster[list]).iter().filter(|_| switch.is_none_or(|switch| monster[switch] == true)) {
            let [title, text] = ["name", "desc"].map(|key| {
                let filled = with_tags_filled(entry[key].as_str().unwrap_or_default(), monster, &block, proficiency);
                unmarked(&filled.replace('>', " "))
            });
            block.add(section, &title, &text);
        }
    }
    block
}

/// The generator keeps a number as text once it has been edited.
fn number(value: &Value) -> i64 {
    numbers::number(value).unwrap_or(0).clamp(-10_000, 10_000).into()
}

fn armor_class(monster: &Value, dexterity: i64) -> String {
    let capped = dexterity.min(2);
    let shield = number(&monster["shieldBonus"]);
    let worn = match monster["armorName"].as_str().unwrap_or_default() {
        "other" => return words(&monster["otherArmorDesc"]),
        "mage armor" => return format!("{} ({} with mage armor)", 10 + dexterity + shield, 13 + dexterity + shield),
        "natural armor" => 10 + dexterity + number(&monster["natArmorBonus"]),
        "padded armor" | "leather armor" => 11 + dexterity,
        "studded leather" => 12 + dexterity,
        "hide armor" => 12 + capped,
        "chain shirt" => 13 + capped,
        "scale mail" | "breastplate" => 14 + capped,
        "half plate" => 15 + capped,
        "ring mail" => 14,
        "chain mail" => 16,
        "splint" => 17,
        "plate" => 18,
        _ => 10 + dexterity,
    };
    (worn + shield).to_string()
}

fn hit_points(monster: &Value, constitution: i64) -> String {
    if monster["customHP"] == true {
        return words(&monster["hpText"]);
    }
    let size = Size::from_word(&words(&monster["size"])).unwrap_or(Size::Medium);
    let count = number(&monster["hitDice"]);
    with_average(count, HIT_DIE[size as usize], count * constitution)
}

fn with_average(count: i64, faces: i64, bonus: i64) -> String {
    let bonus_text = if bonus == 0 { String::new() } else { format!("{bonus:+}") };
    format!("{} ({count}d{faces}{bonus_text})", (count * (faces + 1) / 2 + bonus).max(1))
}

/// Works out `[MON]`, `[STR ATK]`, `[CON SAVE]`, `[DEX 2D6 + 1]` and their like.
fn with_tags_filled(text: &str, monster: &Value, block: &StatBlock, proficiency: i64) -> String {
    let tag = regex!(
        r"(?i)\[ *(?:(?P<name>mons?)|(?P<ability>str|dex|con|int|wis|cha)? *",
        r"(?:(?P<kind>atk|save)|(?P<count>\d{0,3})d(?P<faces>\d{1,3}))? *(?P<more>[+-] ?\d{1,3})?) *\]"
    );
    let fill = |found: &Captures| {
        let part = |name: &str| found.name(name).map(|part| part.as_str().to_lowercase().replace(' ', ""));
        let figure = |name: &str| part(name).and_then(|digits| digits.parse::<i64>().ok());
        let ability = part("ability").and_then(|ability| Ability::from_word(&ability));
        let bonus = ability.map_or(0, |ability| block.modifier(ability)) + figure("more").unwrap_or(0);
        match (part("name").or(part("kind")).as_deref(), figure("faces")) {
            (Some(name @ ("mon" | "mons")), _) => {
                let own = words(&monster[if name == "mon" { "shortName" } else { "pluralName" }]);
                if own.is_empty() { &block.name } else { &own }.chars().take(100).collect()
            }
            (Some("atk"), _) => format!("{:+}", bonus + proficiency),
            (Some(_), _) => (8 + bonus + proficiency).to_string(),
            (None, Some(faces)) => with_average(figure("count").unwrap_or(1), faces, bonus),
            (None, None) if ability.is_some() => format!("{bonus:+}"),
            (None, None) => found[0].into(),
        }
    };
    tag.replace_all(&ordinary(text), fill).into_owned()
}
