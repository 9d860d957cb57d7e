//! The JSON of 5etools, whose text is full of `{@tags}`.

use regex_lite::Captures;
use serde_json::Value;
use strum::VariantArray;

use super::markup::unmarked;
use crate::{
    import::{
        block::{Line, Section, StatBlock},
        table::items,
    },
    rules::{Ability, Challenge, Size, ability_modifier, proficiency_bonus},
    text::{Word, quoted, whole_number},
};

const SECTIONS: [(&str, Section); 6] = [
    ("trait", Section::Traits),
    ("action", Section::Actions),
    ("bonus", Section::BonusActions),
    ("reaction", Section::Reactions),
    ("legendary", Section::Legendary),
    ("mythic", Section::OtherActions),
];

pub fn recognizes(monster: &Value) -> bool {
    let has = |key: &str| monster.get(key).is_some();
    has("name") && (has("_copy") || (has("hp") && (has("str") || has("action") || monster["ac"].is_array())))
}

pub fn read(monster: &Value) -> Result<StatBlock, String> {
    let mut block = StatBlock { name: text(&monster["name"]), ..StatBlock::default() };
    if monster.get("_copy").is_some() {
        return Err(format!("{} is a `_copy` of another creature; export it in full", quoted(&block.name)));
    }
    for &ability in Ability::VARIANTS {
        block.scores[ability] = text(&monster[ability.word()]).parse().ok();
    }
    let size = text(first(&monster["size"])).to_lowercase();
    let size = Size::words().find(|word| !size.is_empty() && word.starts_with(&size)).unwrap_or_default();
    let hp = &monster["hp"];
    block.lines[Line::SizeAndType] =
        format!("{size} {}", text(first(inner(inner(&monster["type"], "type"), "choose"))));
    block.lines[Line::ArmorClass] = text(inner(inner(first(&monster["ac"]), "ac"), "special"));
    block.lines[Line::HitPoints] = format!("{} {}", text(inner(inner(hp, "average"), "special")), text(&hp["formula"]));
    block.lines[Line::Speed] = pairs(&monster["speed"]);
    block.lines[Line::Saves] = pairs(&monster["save"]);
    block.lines[Line::Skills] = pairs(&monster["skill"]);
    block.lines[Line::Senses] = text(&monster["senses"]);
    block.lines[Line::Challenge] = text(inner(&monster["cr"], "cr"));
    block.lines[Line::Initiative] = initiative(&monster["initiative"], &block);
    block.lines[Line::Vulnerabilities] = defenses(&monster["vulnerable"], "vulnerable");
    block.lines[Line::Resistances] = defenses(&monster["resist"], "resist");
    block.lines[Line::Immunities] = defenses(&monster["immune"], "immune");
    block.lines[Line::ConditionImmunities] = defenses(&monster["conditionImmune"], "conditionImmune");
    // The format leaves the count out when it is the usual three.
    let uses = whole_number(&text(&monster["legendaryActions"])).unwrap_or(3);
    block.lines[Line::LegendaryUses] = format!("{} uses: {uses}", text(&monster["legendaryHeader"]));

    for (key, section) in SECTIONS {
        for entry in items(&monster[key]) {
            block.add(section, &text(&entry["name"]), &text(&entry["entries"]));
        }
        for casting in items(&monster["spellcasting"]) {
            let shown_as = casting["displayAs"].as_str().filter(|place| SECTIONS.iter().any(|(key, _)| key == place));
            if shown_as.unwrap_or("trait") == key {
                block.add(section, &text(&casting["name"]), &spellcasting(casting));
            }
        }
    }
    Ok(block)
}

fn first(value: &Value) -> &Value {
    value.get(0).unwrap_or(value)
}

/// Many values are either plain or an object that holds the plain value under a key.
fn inner<'a>(value: &'a Value, key: &str) -> &'a Value {
    value.get(key).unwrap_or(value)
}

fn pairs(value: &Value) -> String {
    let Value::Object(table) = value else { return text(value) };
    let pair = |(name, value): (&String, &Value)| {
        let number = inner(value, "number");
        (number.is_number() || number.is_string())
            .then(|| format!("{name} {} {}", text(number), text(&value["condition"])))
    };
    table.iter().filter_map(pair).collect::<Vec<_>>().join(", ")
}

fn initiative(value: &Value, block: &StatBlock) -> String {
    let Some(times) = whole_number(&text(&value["proficiency"])) else { return text(inner(value, "initiative")) };
    let level = block.lines[Line::Challenge].parse::<Challenge>().map_or(1, |cr| cr.value() as i32);
    let dexterity = ability_modifier(block.scores[Ability::Dex].unwrap_or(10).clamp(0, 100));
    times.saturating_mul(proficiency_bonus(level).into()).saturating_add(dexterity.into()).to_string()
}

fn defenses(list: &Value, key: &str) -> String {
    let group = |item: &Value| match item.get(key) {
        Some(types) => {
            format!("{} {} {}", text(&item["preNote"]), defenses(types, key).replace(';', ","), text(&item["note"]))
        }
        None => text(inner(item, "special")),
    };
    items(list).iter().map(group).collect::<Vec<_>>().join("; ")
}

/// A spellcasting entry as a book would print it.
fn spellcasting(casting: &Value) -> String {
    let names =
        |list: &Value| items(list).iter().map(|spell| text(inner(spell, "entry"))).collect::<Vec<_>>().join(", ");
    let mut lines = vec![text(&casting["headerEntries"])];
    // A hidden list repeats spells that the header names.
    let shown = casting
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| !items(&casting["hidden"]).iter().any(|hidden| hidden == *key));
    for (key, lists) in shown {
        if key == "will" {
            lines.push(format!("At will: {}", names(lists)));
        }
        for (count, list) in lists.as_object().into_iter().flatten() {
            let (times, each) = count.strip_suffix('e').map_or((count.as_str(), ""), |times| (times, " each"));
            lines.push(match key.as_str() {
                "spells" if count == "0" => format!("Cantrips (at will): {}", names(&list["spells"])),
                "spells" => format!("{count}th level ({} slots): {}", text(&list["slots"]), names(&list["spells"])),
                "daily" | "restLong" => format!("{times}/day{each}: {}", names(list)),
                other => format!("{times}/{other}{each}: {}", names(list)),
            });
        }
    }
    format!("{}. {}", lines.join("\n").trim_end_matches('.'), text(&casting["footerEntries"]))
}

/// Entries, however nested, as lines of plain text.
fn text(value: &Value) -> String {
    match value {
        Value::String(tagged) => {
            let mut plain = tagged.clone();
            // Tags nest, so the innermost go first.
            for _ in 0..4 {
                plain = regex!(r"\{@(\w+) ?([^{}]*)\}").replace_all(&plain, tag).into_owned();
            }
            unmarked(&plain)
        }
        Value::Number(number) => number.to_string().trim_end_matches(".0").into(),
        Value::Array(list) => list.iter().map(text).collect::<Vec<_>>().join("\n"),
        Value::Object(_) => {
            let body = ["entry", "entries", "items", "rows"].map(|key| text(&value[key])).concat();
            value.get("name").map_or(body.clone(), |name| format!("{}. {body}", text(name).trim_end_matches('.')))
        }
        Value::Null | Value::Bool(_) => String::new(),
    }
}

fn tag(found: &Captures) -> String {
    let parts: Vec<&str> = found[2].split('|').collect();
    let first = parts[0].trim();
    match &found[1] {
        "atk" | "atkr" => {
            let reach = [('m', "Melee"), ('r', "Ranged")].into_iter().filter(|(code, _)| first.contains(*code));
            let kind = [('w', "Weapon "), ('s', "Spell ")].into_iter().find(|(code, _)| first.contains(*code));
            let reach: Vec<_> = reach.map(|(_, word)| word).collect();
            format!("{} {}Attack:", reach.join(" or "), kind.map_or("", |(_, word)| word))
        }
        "hit" if !first.starts_with(['+', '-', '\u{2212}']) => format!("+{first}"),
        "h" => "Hit: ".into(),
        "m" => "Miss: ".into(),
        "hom" => "Hit or Miss: ".into(),
        "dc" => format!("DC {first}"),
        "recharge" => format!("(Recharge {})", if first.is_empty() { "6" } else { first }),
        "actSave" => format!("{} Saving Throw:", Ability::from_word(first).map_or(first, |ability| ability.name())),
        "actSaveFail" if first == "2" => "Second Failure:".into(),
        "actSaveFail" => "Failure:".into(),
        "actSaveFailBy" => format!("Failure by {first} or More:"),
        "actSaveSuccess" => "Success:".into(),
        "actSaveSuccessOrFail" => "Failure or Success:".into(),
        "actTrigger" => "Trigger:".into(),
        "actResponse" => "Response:".into(),
        _ => parts
            .get(2)
            .filter(|shown| !shown.is_empty())
            .unwrap_or(&first)
            .split(" [")
            .next()
            .unwrap_or_default()
            .into(),
    }
}
