//! Vulnerabilities, resistances and immunities.

use serde_json::{Value, json};

use super::{
    block::{Line, Section, StatBlock},
    findings::Findings,
    table,
};
use crate::{
    rules::{Condition, DamageType, PHYSICAL},
    text::Word,
};

/// The keys `vulnerable`, `resist`, `immune` and `reduce`, and a trait for conditions that it resists or yields to.
pub fn read(block: &StatBlock, findings: &mut Findings) -> Value {
    let mut keys = json!({});
    for (line, key, label) in [
        (Line::Vulnerabilities, "vulnerable", "Vulnerabilities"),
        (Line::Resistances, "resist", "Resistances"),
        (Line::Immunities, "immune", "Immunities"),
        (Line::ConditionImmunities, "immune", "Immunities"),
    ] {
        let text = without_traits(&written_out(&block.lines[line]), block);
        let mut saves = Vec::new();
        for group in take_reductions(&text, &mut keys).split([';', '|']).filter(|group| !group.trim().is_empty()) {
            let (group, unknown) = without_unknown_items(group);
            unknown.iter().for_each(|item| findings.not_understood(label, item, line == Line::Vulnerabilities));
            let (names, is_whole) = group_of(&group);
            for name in names {
                // Among conditions, "poison" is a slip.
                let name = if line == Line::ConditionImmunities && name == "poison" { "poisoned".into() } else { name };
                match Condition::from_word(&name).filter(|_| key != "immune") {
                    Some(condition) => saves.push(format!("{condition}-save")),
                    None => _ = table::push(&mut keys, key, name.into()),
                }
            }
            if !is_whole {
                findings.not_understood(label, group.trim(), line == Line::Vulnerabilities);
            }
        }
        if !saves.is_empty() {
            let edge = if line == Line::Resistances { "Advantage" } else { "Disadvantage" };
            findings.assume(format!("a condition among its {label} gives {edge} on saves against it"));
            table::push(
                &mut keys,
                "trait",
                json!({ "name": format!("Condition {label}"), edge.to_lowercase(): saves }),
            );
        }
    }
    let reductions = block.lines[Line::Reductions].to_lowercase();
    for group in reductions.split_inclusive(';').flat_map(|it| regex!(r"[^\d]*\d+[^,;]*|[^\d]+").find_iter(it)) {
        if reduce(group.as_str(), &mut keys).is_none() && group.as_str().contains(char::is_alphanumeric) {
            findings.not_understood("Damage Reduction", group.as_str().trim_matches([' ', ',', ';']), false);
        }
    }
    keys
}

/// A line in lower case, without its abbreviations.
fn written_out(line: &str) -> String {
    let line = line.to_lowercase().replace("b/p/s", "bludgeoning, piercing and slashing").replace(" w/", " with ");
    // "Nonmagic piercing attacks" is "piercing from nonmagical attacks".
    let qualified = regex!(r"non-?magic(?:al)? ((?:(?:bludgeoning|piercing|slashing),? (?:and )?)+)(attacks|weapons)");
    qualified.replace_all(&line, "${1}from nonmagical $2").into_owned()
}

/// Some books list a trait, such as `Fiendish Resilience`, which gives its own defences.
fn without_traits(line: &str, block: &StatBlock) -> String {
    let is_trait = |item: &str| {
        item.contains(' ')
            && block.entries.iter().any(|it| it.section == Section::Traits && it.title.eq_ignore_ascii_case(item))
    };
    line.split_inclusive([',', ';', '|']).filter(|item| !is_trait(item.trim_matches([' ', ',', ';', '|']))).collect()
}

/// A list of single words without those that the rules lack, and those words. They do not limit their neighbours.
fn without_unknown_items(group: &str) -> (String, Vec<&str>) {
    let items: Vec<&str> = group.split(',').map(str::trim).collect();
    let is_word = |item: &&str| item.chars().all(char::is_alphabetic);
    if items.len() < 2 || !items.iter().all(is_word) {
        return (group.into(), Vec::new());
    }
    let (known, unknown): (Vec<&str>, Vec<&str>) = items.into_iter().partition(|item| group_of(item).1);
    (known.join(", "), unknown)
}

/// A line without the likes of `fire reduction 3`, which go into `keys`.
fn take_reductions(line: &str, keys: &mut Value) -> String {
    if !line.contains("reduction") {
        return line.into();
    }
    let take = |found: &regex_lite::Captures| reduce(&found[0], keys).map_or(found[0].to_owned(), |()| String::new());
    regex!(r"(?:\w+ )?(?:damage )?reduction \d+").replace_all(line, take).into_owned()
}

/// Reads `fire 3`, `3 piercing and slashing`, or a bare number, which is for all damage.
fn reduce(group: &str, keys: &mut Value) -> Option<()> {
    let amount: u32 = regex!(r"\d+").find(group)?.as_str().parse().ok()?;
    let types = regex!(r"\d+|reduction|against|[();:]").replace_all(group, " ");
    let (mut names, is_whole) = group_of(&types);
    (is_whole && names.iter().all(|name| Condition::from_word(name).is_none() && !name.contains(' '))).then_some(())?;
    names.extend(names.is_empty().then(|| "all".into()));
    names.into_iter().for_each(|name| keys["reduce"][name] = amount.into());
    Some(())
}

/// The names in a list such as `cold, piercing and slashing from nonmagical attacks`, and whether that is all it says.
fn group_of(group: &str) -> (Vec<String>, bool) {
    let (mut names, mut rest) = (Vec::new(), "");
    let mut nonmagical = false;
    for word in regex!(r"\(|[^ ,.(]+").find_iter(group) {
        match word.as_str() {
            "and" | "or" | "condition" | "conditions" | "&" | "damage" | "none" | "-" | "—" => {}
            // Some of Open5e's books have this for an empty line.
            "false" => {}
            "nonmagical" | "non-magical" if names.is_empty() => nonmagical = true,
            "exhausted" | "fatigue" | "fatigued" => names.push("exhaustion"),
            "paralysis" | "paralysed" => names.push("paralyzed"),
            "lighting" => names.push("lightning"),
            "petrification" => names.push("petrified"),
            // Nothing in a fight is a disease.
            "disease" | "diseased" => {}
            name if name != "true" && is_name(name) => names.push(name),
            _ => {
                rest = group[word.start()..].trim();
                break;
            }
        }
    }
    let is_physical =
        |name: &str| name == "physical" || DamageType::from_word(name).is_some_and(|it| PHYSICAL.contains(it));
    // No weapon in a fight is silvered or adamantine, so those exceptions never apply.
    let only_mundane = regex!(
        r"^\(?(from |with |by |(weapons )?that (is|are) )?non-? ?magical(,? (and )?non-? ?(silvered|adamantine))?( attacks?| weapons?| weapon attacks| sources| damage)?",
        r"( (that (aren'?t|are not)|not made (with|from|of)) (silvered|silver|adamantine|cold[ -]iron)( or (cold[ -])?\w+)?( weapons)?)?\)?\.?$"
    );
    // "Damage from nonmagical weapons" names no type.
    if only_mundane.is_match(rest) && (names.is_empty() || regex!(r"(^|,) *damage from").is_match(group)) {
        names.push("physical");
    }
    let understood = rest.is_empty() || only_mundane.is_match(rest);
    nonmagical |= !rest.is_empty();
    // A qualifier covers the physical types that end the list, or else the whole list.
    let first_qualified = names.iter().position(|name| is_physical(name)).unwrap_or(0);
    let mut qualified = if nonmagical { names.split_off(first_qualified) } else { Vec::new() };
    for list in [&mut names, &mut qualified] {
        if PHYSICAL.iter().all(|kind| list.contains(&kind.word())) {
            list.retain(|name| !is_physical(name));
            list.push("physical");
        }
    }
    let qualified = qualified.into_iter().filter(|_| understood).map(|name| format!("nonmagical {name}"));
    (names.into_iter().map(str::to_owned).chain(qualified).collect(), understood)
}

fn is_name(word: &str) -> bool {
    matches!(word, "physical" | "all") || DamageType::from_word(word).is_some() || Condition::from_word(word).is_some()
}
