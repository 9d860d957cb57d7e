//! Creatures as keyed records: 5e-bits, Open5e v1 and v2, Improved Initiative and Obsidian's Fantasy Statblocks.
//!
//! They differ in what they call things more than in shape, so one adapter knows each field by all of its names. Their
//! ready-made attack and damage fields are not used: those lose riders, and are often wrong.

use serde_json::Value;
use strum::VariantArray;

use super::{
    fields::{add_unread, bare, field, words},
    limits,
};
use crate::{
    import::{
        block::{Line, Section, StatBlock},
        numbers::number,
        table::items,
    },
    rules::Ability,
    text::{Word, quoted, slug, whole_number},
};

const HIT_POINTS: [&str; 2] = ["hitpoints", "hp"];
const ARMOR_CLASS: [&str; 2] = ["armorclass", "ac"];
/// A record may have several lists for one section.
const SECTIONS: [(Section, &str); 14] = [
    (Section::Traits, "traits"),
    (Section::Traits, "specialabilities"),
    (Section::Traits, "features"),
    (Section::Traits, "trait"),
    (Section::Actions, "attacks"),
    (Section::Actions, "actions"),
    (Section::Actions, "action"),
    (Section::BonusActions, "bonusactions"),
    (Section::Reactions, "reactions"),
    (Section::Reactions, "reaction"),
    (Section::Legendary, "legendaryactions"),
    (Section::Lair, "lairactions"),
    (Section::OtherActions, "mythicactions"),
    (Section::OtherActions, "villainactions"),
];
const DEFENSES: [(Line, &[&str]); 5] = [
    (Line::Vulnerabilities, &["damagevulnerabilities", "vulnerabilities", "vulnerable"]),
    (Line::Resistances, &["damageresistances", "resistances", "resist"]),
    (Line::Immunities, &["damageimmunities", "immunities", "immune"]),
    (Line::ConditionImmunities, &["conditionimmunities", "conditionimmune"]),
    (Line::Reductions, &["damagereduction"]),
];

pub fn recognizes(record: &Value) -> bool {
    let has = |names: &[&str]| !field(record, names).is_null();
    has(&HIT_POINTS) || has(&ARMOR_CLASS) || (has(&["name"]) && has(&["actions", "action", "challengerating", "cr"]))
}

pub fn read(record: &Value) -> Result<StatBlock, String> {
    let text = |names: &[&str]| words(field(record, names));
    let mut block = StatBlock { name: text(&["name"]), ..StatBlock::default() };
    read_scores(record, &mut block)?;

    let (armor, hit_points) = (field(record, &ARMOR_CLASS), field(record, &HIT_POINTS));
    let dice = [text(&["hitpointsroll", "hitdice"]), words(field(hit_points, &["notes"]))].concat();
    block.lines[Line::SizeAndType] = format!("{} {}", text(&["size"]), text(&["type"]));
    block.lines[Line::ArmorClass] = match items(armor) {
        [] => words(armor),
        all => all.iter().map(words).collect::<Vec<_>>().join(" or "),
    };
    block.lines[Line::HitPoints] = format!("{} {dice}", words(hit_points));
    block.lines[Line::Speed] = pairs(field(record, &["speed"]));
    if ["speed", "speed_all"].iter().any(|key| record[key]["hover"] == true) {
        block.extend(Line::Speed, " ", "hover");
    }
    block.extend(Line::Saves, ", ", &pairs(field(record, &["savingthrows", "saves", "save"])));
    block.lines[Line::Skills] = pairs(field(record, &["skillbonuses", "skillsaves", "skills", "skill"]));
    block.lines[Line::Senses] = pairs(field(record, &["senses"]));
    block.lines[Line::Gear] = text(&["gear"]);
    block.lines[Line::Challenge] = text(&["challengerating", "cr", "challenge"]);
    block.lines[Line::LegendaryUses] = text(&["legendarydesc", "legendarydescription"]);
    block.lines[Line::Initiative] = text(&["initiativebonus", "initiative", "modifier"]);
    // Improved Initiative's modifier is on top of Dexterity.
    if let Some(extra) = whole_number(&text(&["initiativemodifier"])).filter(|extra| *extra != 0) {
        block.lines[Line::Initiative] = extra.saturating_add(block.modifier(Ability::Dex)).to_string();
    }
    let roll = text(&["initiativespecialroll"]);
    block.extend(
        Line::Initiative,
        " ",
        if roll.is_empty() && record["InitiativeAdvantage"] == true { "advantage" } else { &roll },
    );
    for sense in ["blindsight", "darkvision", "tremorsense", "truesight"] {
        if let Some(feet) = whole_number(&text(&[&format!("{sense}range")])) {
            block.extend(Line::Senses, ", ", &format!("{sense} {feet}"));
        }
    }
    for proficiency in items(field(record, &["proficiencies"])) {
        let name = words(&proficiency["proficiency"]);
        let (kind, name) = name.split_once(':').unwrap_or(("", &name));
        let line = if kind == "Skill" { Line::Skills } else { Line::Saves };
        block.extend(line, ", ", &format!("{name} {}", words(&proficiency["value"])));
    }

    let defenses = record.get("resistances_and_immunities").unwrap_or(record);
    for (line, names) in DEFENSES {
        for name in names {
            // Only Open5e's display text says that a resistance is to nonmagical attacks alone.
            block.extend(line, "; ", &words(field(defenses, &[&format!("{name}display"), name])));
        }
    }

    for (section, name) in SECTIONS {
        let list = field(record, &[name]);
        let mut list = if list.is_array() || list.is_null() { items(list).to_vec() } else { vec![list.clone()] };
        list.sort_by_key(|entry| {
            (entry["action_type"].as_str().map(slug), whole_number(&words(&entry["order_in_statblock"])))
        });
        list.iter().for_each(|entry| add_entry(&mut block, section, entry, None));
    }
    let spells: Vec<String> = items(field(record, &["spells"])).iter().map(|line| labelled(line, ": ")).collect();
    if !spells.is_empty() {
        block.add(Section::Traits, "Spellcasting", &format!("{}\n{}", spells.join("\n"), text(&["spellsnotes"])));
    }
    add_unread(record, is_read, &mut block);
    Ok(block)
}

/// Whether a field is read, or is known to hold no rule.
fn is_read(key: &str) -> bool {
    let name = bare(key);
    let name = name.trim_end_matches("display");
    SECTIONS.iter().any(|(_, list)| *list == name)
        || DEFENSES.iter().any(|(_, names)| names.contains(&name))
        || regex!(
            r"^(hp|hit(points|dice).*|spells(notes)?|legendarydesc(ription)?|resistancesandimmunities",
            r"|desc(ription)?|lore|faction)$"
        )
        .is_match(name)
}

fn read_scores(record: &Value, block: &mut StatBlock) -> Result<(), String> {
    let table = Some(field(record, &["abilityscores", "abilities", "stats"])).filter(|table| !table.is_null());
    for (position, &ability) in Ability::VARIANTS.iter().enumerate() {
        let (table, name) = (table.unwrap_or(record), ability.name().to_lowercase());
        let score = words(table.get(position).unwrap_or(field(table, &[&name, ability.word()])));
        if !score.is_empty() {
            let number = regex!(r"^\d{1,3}\b").find(&score).and_then(|digits| digits.as_str().parse().ok());
            let unreadable = || format!("{}: {} is not a {name} score", quoted(&block.name), quoted(&score));
            block.scores[ability] = Some(number.ok_or_else(unreadable)?);
        }
        if let save @ (Value::Number(_) | Value::String(_)) = field(record, &[&format!("{name}save")]) {
            block.extend(Line::Saves, ", ", &format!("{name} {}", words(save)));
        }
    }
    Ok(())
}

/// `outer` is the title of the entry that it is nested in.
fn add_entry(block: &mut StatBlock, section: Section, entry: &Value, outer: Option<&str>) {
    let section = match entry["action_type"].as_str().map(slug).as_deref() {
        None | Some("action") => section,
        Some("bonus-action") => Section::BonusActions,
        Some("reaction") => Section::Reactions,
        Some("legendary-action") => Section::Legendary,
        Some("lair-action") => Section::Lair,
        Some(_) => Section::OtherActions,
    };
    let (name, text) = match entry {
        Value::Object(_) => {
            (words(field(entry, &["name"])), words(field(entry, &["desc", "content", "description", "text"])))
        }
        Value::Array(pair) if pair.len() == 2 => (words(&pair[0]), words(&pair[1])),
        _ => (String::new(), words(entry)),
    };
    if section == Section::Legendary
        && regex!(r"(?i)can take \w+ legendary actions?|action uses:").is_match(&format!("{name}: {text}"))
    {
        return block.extend(Line::LegendaryUses, " ", &format!("{name}: {text}"));
    }
    let form = Some(words(&entry["limited_to_form"])).filter(|form| !form.is_empty() && !name.contains(form));
    // 5e-bits keeps the limit of a creature's only spell with that spell, and not in the text.
    let of_spell = match items(&entry["spellcasting"]["spells"]) {
        [only] if !text.contains(':') => usage(&only["usage"]),
        _ => None,
    };
    let limits = [
        usage(field(entry, &["usage", "usagelimits"])).or(of_spell),
        recharge(field(entry, &["recharge"])),
        uses(field(entry, &["uses", "usesperday", "perday"])),
        limits::cost(section, number(field(entry, &["legendaryactioncost", "cost"]))),
        form,
    ];
    let title = limits::title(&name, limits.map(|limit| limit.filter(|limit| !name.contains(&format!("({limit})")))));
    let inner = items(&entry["traits"]);
    block.add(section, &title, &text);
    if let Some(added) = block.entries.last_mut() {
        added.parent = outer.map(String::from);
    }
    inner.iter().for_each(|entry| add_entry(block, section, entry, Some(outer.unwrap_or(&title))));
}

/// From `5`, `"5-6"` or `"Recharge 5-6"`.
fn recharge(value: &Value) -> Option<String> {
    let text = pairs(value);
    let roll = regex!(r"(?i)^recharges? *").replace(text.trim_matches(['(', ')']), "");
    (value == true || !matches!(&*roll, "" | "0")).then(|| format!("Recharge {roll}"))
}

/// From `3` or `"3/Day"`.
fn uses(value: &Value) -> Option<String> {
    match number(value) {
        Some(times) => (times > 0).then(|| format!("{times}/Day")),
        None => usage(value),
    }
}

/// A limit on uses, as a book would print it after the name.
fn usage(usage: &Value) -> Option<String> {
    let number = words(field(usage, &["times", "minvalue", "param"]));
    Some(match slug(usage["type"].as_str().unwrap_or_default()).as_str() {
        "per-day" => match whole_number(&words(field(usage, &["timesinlair"]))) {
            Some(at_home) => format!("{number}/Day, or {at_home}/Day in Lair"),
            None => format!("{number}/Day"),
        },
        "recharge-on-roll" | "recharge" => format!("Recharge {number}"),
        "recharge-after-rest" if usage["rest_types"] == serde_json::json!(["long"]) => "1/Day".into(),
        "recharge-after-rest" => "Recharges after a Short or Long Rest".into(),
        "at-will" => return None,
        _ => Some(pairs(usage).replace(['(', ')'], "")).filter(|text| !text.is_empty())?,
    })
}

/// Named numbers as `name number, name number`, from a table, a list of tables or text.
fn pairs(value: &Value) -> String {
    match value {
        Value::Array(list) => list.iter().map(pairs).collect::<Vec<_>>().join(", "),
        Value::Object(_) if !field(value, &["name"]).is_null() => {
            format!("{} {}", words(field(value, &["name"])), words(field(value, &["modifier", "value", "desc"])))
        }
        _ => labelled(value, " "),
    }
}

fn labelled(value: &Value, separator: &str) -> String {
    let Value::Object(table) = value else { return words(value) };
    let set = table.iter().filter(|(key, value)| *key != "unit" && !words(value).is_empty());
    set.map(|(key, value)| format!("{}{separator}{}", key.replace('_', " "), words(value)))
        .collect::<Vec<_>>()
        .join(", ")
}
