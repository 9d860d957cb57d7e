//! Vulnerabilities, resistances and immunities.

use serde_json::{Value, json};

use super::{
    assemble::Findings,
    block::{Line, StatBlock},
    table,
};
use crate::{
    rules::{Condition, DamageType, PHYSICAL},
    text::Word,
};

/// The keys `vulnerable`, `resist` and `immune`.
pub fn read(block: &StatBlock, findings: &mut Findings) -> Value {
    let mut keys = json!({});
    for (line, key, label) in [
        (Line::Vulnerabilities, "vulnerable", "Vulnerabilities"),
        (Line::Resistances, "resist", "Resistances"),
        (Line::Immunities, "immune", "Immunities"),
        (Line::ConditionImmunities, "immune", "Immunities"),
    ] {
        for group in block.lines[line].to_lowercase().split(';') {
            let (names, is_whole) = group_of(group);
            names.into_iter().for_each(|name| _ = table::push(&mut keys, key, name.into()));
            if !is_whole {
                findings.not_understood(label, group.trim(), line == Line::Vulnerabilities);
            }
        }
    }
    keys
}

/// The names in a list such as `cold, piercing and slashing from nonmagical attacks`, and whether that is all it says.
fn group_of(group: &str) -> (Vec<String>, bool) {
    let (mut names, mut rest) = (Vec::new(), "");
    let mut nonmagical = false;
    for word in regex!(r"\(|[^ ,.(]+").find_iter(group) {
        match word.as_str() {
            "and" | "or" | "&" | "damage" | "none" | "-" | "—" => {}
            "nonmagical" | "non-magical" if names.is_empty() => nonmagical = true,
            "exhausted" => names.push("exhaustion"),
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
        r"^\(?(from |that is )?non-? ?magical( attacks?| weapons?| weapon attacks| sources| damage)?",
        r"( (that (aren't|are not)|not made with) (silvered|adamantine)( or \w+)?( weapons)?)?\)?\.?$"
    );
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
