//! The JSON of 5etools, whose text is full of `{@tags}`.

use regex_lite::Captures;
use std::collections::HashMap;

use serde_json::Value;
use strum::VariantArray;

use super::{
    fields::{add_unread, bare},
    markup::unmarked,
};
use crate::{
    import::{
        block::{Line, MAX_ENTRY_BYTES, Section, StatBlock},
        table::items,
    },
    rules::{Ability, Size},
    text::{Word, whole_number},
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
    // A record that was written by hand may have `hp` and `str` too.
    let is_alike = (has("str") || monster["ac"].is_array())
        && !monster.as_object().into_iter().flatten().any(|(key, _)| is_foreign(key));
    has("name") && (has("_copy") || (has("hp") && (monster["action"][0].get("entries").is_some() || is_alike)))
}

/// Whether a key is another format's name for a part of a stat block.
fn is_foreign(key: &str) -> bool {
    regex!(
        r"^((bonus|re|lair|mythic)?actions|attacks|traits|features|specialabilities|saves|savingthrows|skills|spells",
        r"|(damage|condition)?(resistances|immunities|vulnerabilities))$"
    )
    .is_match(&bare(key))
        || key == "legendary_actions"
}

/// The lair actions of each of a file's legendary groups, by its name.
pub struct Lairs(HashMap<String, String>);

impl Lairs {
    pub fn of(file: &Value) -> Self {
        let lair = |group: &Value| (text(&group["name"]), text(&group["lairActions"]));
        Self(items(&file["legendaryGroup"]).iter().map(lair).collect())
    }
}

pub fn read(monster: &Value, lairs: &Lairs) -> StatBlock {
    let mut block = StatBlock { name: text(&monster["name"]), ..StatBlock::default() };
    for &ability in Ability::VARIANTS {
        block.scores[ability] = text(&monster[ability.word()]).parse().ok();
    }
    let size = text(first(&monster["size"])).to_lowercase();
    let size = Size::words().find(|word| !size.is_empty() && word.starts_with(&size)).unwrap_or_default();
    let hp = &monster["hp"];
    let armor = monster["ac"].as_array().map_or(std::slice::from_ref(&monster["ac"]), Vec::as_slice);
    block.lines[Line::SizeAndType] =
        format!("{size} {}", text(first(inner(inner(&monster["type"], "type"), "choose"))));
    block.lines[Line::ArmorClass] =
        armor.iter().map(|each| text(inner(inner(each, "ac"), "special"))).collect::<Vec<_>>().join(" or ");
    block.lines[Line::HitPoints] = format!("{} {}", text(inner(inner(hp, "average"), "special")), text(&hp["formula"]));
    speeds(&monster["speed"], &mut block);
    block.lines[Line::Saves] = pairs(&monster["save"]);
    block.lines[Line::Skills] = pairs(&monster["skill"]);
    block.lines[Line::Senses] = text(&monster["senses"]);
    let carried =
        |gear: &Value| format!("{} ({})", text(&gear["item"]).split('|').next().unwrap_or_default(), gear["quantity"]);
    block.lines[Line::Gear] = items(&monster["gear"]).iter().map(carried).collect::<Vec<_>>().join(", ");
    block.lines[Line::Challenge] = text(inner(&monster["cr"], "cr"));
    block.lines[Line::Initiative] = initiative(&monster["initiative"], &block);
    block.lines[Line::Vulnerabilities] = defenses(&monster["vulnerable"], "vulnerable");
    block.lines[Line::Resistances] = defenses(&monster["resist"], "resist");
    block.lines[Line::Immunities] = defenses(&monster["immune"], "immune");
    block.lines[Line::ConditionImmunities] = defenses(&monster["conditionImmune"], "conditionImmune");
    // The format leaves the count out when it is the usual three.
    let uses = whole_number(&text(&monster["legendaryActions"])).unwrap_or(3);
    block.lines[Line::LegendaryUses] = format!("{}. uses: {uses}", text(&monster["legendaryHeader"]));

    if let Some(at_home) = whole_number(&text(&monster["legendaryActionsLair"])) {
        block.extend(Line::LegendaryUses, " ", &format!("({at_home} in lair)"));
    }

    for (key, section) in SECTIONS {
        for remark in ["Note", "Header"].map(|kind| text(&monster[format!("{key}{kind}")])) {
            if !remark.is_empty() && section != Section::Legendary {
                block.add(Section::OtherActions, &format!("About its {key} entries"), &remark);
            }
        }
        for entry in items(&monster[key]) {
            block.add(
                section,
                &text(&entry["name"]),
                &["entries", "desc", "text"].map(|key| text(&entry[key])).concat(),
            );
        }
        for casting in items(&monster["spellcasting"]) {
            let shown_as = casting["displayAs"].as_str().filter(|place| SECTIONS.iter().any(|(key, _)| key == place));
            if shown_as.unwrap_or("trait") == key {
                block.add(section, &text(&casting["name"]), &spellcasting(casting));
            }
        }
    }
    if let Some(name) = monster["legendaryGroup"].get("name") {
        match lairs.0.get(&text(name)) {
            Some(actions) if actions.is_empty() => {}
            Some(actions) => {
                block.add(Section::Lair, "Lair Actions", &actions[..actions.ceil_char_boundary(MAX_ENTRY_BYTES + 1)])
            }
            None => block.add(Section::OtherActions, "Lair Actions", "Any that it has are in another file."),
        }
    }
    if ["variant", "_versions"].iter().any(|key| !items(&monster[key]).is_empty()) {
        block.assumed.push("it is the creature itself, and none of its variants".into());
    }
    add_unread(monster, |key| !is_foreign(key), &mut block);
    block
}

fn speeds(speed: &Value, block: &mut StatBlock) {
    block.lines[Line::Speed] = pairs(speed).replace("(hover)", "hover");
    let choice = &speed["choose"];
    if !choice.is_null() {
        block.extend(
            Line::Speed,
            ", ",
            &format!("{} {}", text(&choice["from"]).replace('\n', " or "), text(&choice["amount"])),
        );
    }
    if speed["canHover"] == true {
        block.extend(Line::Speed, " ", "hover");
    }
    for (mode, others) in speed["alternate"].as_object().into_iter().flatten() {
        let each = |other: &Value| {
            format!("it moves without \"{mode} {} {}\"", text(inner(other, "number")), text(&other["condition"]))
        };
        block.assumed.extend(items(others).iter().map(each));
    }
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
    let proficient = |times: i64| (times.clamp(0, 2) * block.proficiency() + block.modifier(Ability::Dex)).to_string();
    let bonus = whole_number(&text(&value["proficiency"])).map_or_else(|| text(inner(value, "initiative")), proficient);
    match value["advantageMode"].as_str() {
        Some(mode) => format!("{bonus} {}", if mode == "dis" { "disadvantage" } else { "advantage" }),
        None => bonus,
    }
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
    let header = text(&casting["headerEntries"]);
    let mut lines = vec![if header.is_empty() { "It can cast the following spells:".into() } else { header }];
    // A hidden list repeats spells that the header names.
    let shown = casting
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| !items(&casting["hidden"]).iter().any(|hidden| hidden == *key));
    for (key, lists) in shown {
        match key.as_str() {
            "will" | "constant" => lines.push(format!("At will: {}", names(lists))),
            "ritual" => lines.push(format!("Rituals: {}", names(lists))),
            _ => {}
        }
        for (count, list) in lists.as_object().into_iter().flatten() {
            let (times, each) = count.strip_suffix('e').map_or((count.as_str(), ""), |times| (times, " each"));
            lines.push(match key.as_str() {
                "spells" if count == "0" => format!("Cantrips (at will): {}", names(&list["spells"])),
                "spells" => format!("{count}th level ({} slots): {}", text(&list["slots"]), names(&list["spells"])),
                "daily" | "restLong" | "weekly" | "monthly" | "yearly" => format!("{times}/day{each}: {}", names(list)),
                "rest" => format!("{times}/rest{each}: {}", names(list)),
                "recharge" => format!("Recharge {times}: {}", names(list)),
                other => format!(". For {times} {other}, it has {}.", names(list)),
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
            for _ in (0..4).take_while(|_| tagged.contains("{@")) {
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
        // Later parts only say how the roll is shown and named.
        "damage" | "dice" | "autodice" | "d20" => first.into(),
        "scaledamage" | "scaledice" => parts.get(4).or(parts.get(2)).unwrap_or(&first).to_string(),
        "chance" => {
            parts.get(1).filter(|shown| !shown.is_empty()).map_or(format!("{first} percent"), |it| it.to_string())
        }
        "filter" | "link" | "book" | "adventure" | "5etools" | "footnote" | "color" | "highlight" | "help" | "hit" => {
            first.into()
        }
        "quickref" => parts.get(4).unwrap_or(&first).to_string(),
        "skillCheck" | "savingThrow" | "ability" => first.rsplit(' ').next().unwrap_or_default().into(),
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
