//! An entry whose title gives a spell level. Where its words are not all understood, a built-in spell stands in.

use serde_json::{Value, json};

use super::{
    Context, Reading,
    grammar::Chart,
    relevance, spells,
    tokens::{self, Token},
};
use crate::{
    import::table::{self, has_any},
    rules::{Condition, DamageType},
    text::{Word, slug},
};

/// Makes spells of the actions that an entry was read as, if it is one.
pub fn read(mut actions: Vec<Value>, context: &Context, reading: &mut Reading) -> Vec<Value> {
    let passage = context.passage;
    let Some(level) = passage.title.spell_level else { return actions };
    let is_limited = level == 0 || has_any(&passage.keys, &["uses", "recharge"]);
    let known_limit = if is_limited { Some(json!({})) } else { context.casting.limit_of(&slug(&passage.name)) };
    let mut limit = known_limit.clone().unwrap_or(json!({ "uses": 1 }));
    match stand_in(&actions, level, context, reading) {
        Some(action) => actions = vec![action],
        None => table::overlay(&mut limit, json!({ "spell": true, "level": level })),
    }
    if known_limit.is_none() && !actions.is_empty() {
        reading.findings.assume(format!("{} is cast once a day, as nothing says how often", passage.name));
    }
    actions.iter_mut().for_each(|action| _ = table::merge(action, limit.clone()));
    actions
}

/// The built-in spell of the entry's name, with the entry's own numbers. `None` if it is not needed or will not do.
fn stand_in(read: &[Value], level: u64, context: &Context, reading: &mut Reading) -> Option<Value> {
    let passage = context.passage;
    (read.is_empty() || !reading.findings.is_complete()).then_some(())?;
    let id = spells::known(&slug(&passage.name))?;
    let spell = spells::built_in(id)?;
    // A built-in whose damage lies deeper could not take the block's own.
    (has_any(spell, &["damage"]) || !read.iter().any(|it| has_any(it, &["damage"]))).then_some(())?;
    let sentences = passage.statements();
    let mut charts: Vec<Chart> = sentences.iter().map(|it| Chart::of(it, context)).collect::<Option<_>>()?;
    // An entry that gave nothing may have a limit that the built-in lacks.
    let is_limited = charts.first_mut()?.fits("on-a-condition", 0) || charts.iter_mut().any(|it| it.has("limits-use"));
    (!read.is_empty() || !is_limited).then_some(())?;

    let mut action = json!({ "name": passage.name, "cast": id });
    action["level"] = json!(Some(level).filter(|level| spell["level"].as_u64().unwrap_or(0) < *level));
    let own = read.first().cloned().unwrap_or_else(|| first_numbers(&mut charts));
    keep_own_numbers(&mut action, &own, spell);

    let earlier = std::mem::take(&mut reading.findings);
    reading.keys = json!({ "spellcasting": context.casting.numbers });
    let mut result = spell.clone();
    table::overlay(&mut result, action.as_object()?.clone().into_iter().filter(|(_, it)| !it.is_null()).collect());
    let result = result.to_string();
    let mut replaced = Vec::new();
    for sentence in sentences.iter() {
        let words = tokens::quote(sentence, &passage.text).replace('\n', " ");
        if sentence.iter().any(|token| is_lacking(token, &result)) {
            reading.findings.miss(relevance::missing(passage, tokens::span(sentence)));
        } else if earlier.is_missing_any_of(&words) {
            replaced.push(words);
        }
    }
    let instead =
        if replaced.is_empty() { String::new() } else { format!(", in place of \"{}\"", replaced.join(". ")) };
    reading.findings.assume(format!("{} works as the built-in spell does{instead}", passage.name));
    Some(action)
}

fn keep_own_numbers(action: &mut Value, own: &Value, spell: &Value) {
    for key in ["attack", "save", "damage", "heal"].into_iter().filter(|key| has_any(spell, &[key])) {
        action[key] = own[key].clone();
    }
    // Cubes and walls are left alone, as a text may give the size of one piece of several.
    for shape in ["sphere", "emanation", "cone"].into_iter().filter(|shape| has_any(&spell["area"], &[shape])) {
        let feet = own["area"][shape].as_u64().or(own["radius"].as_u64().filter(|_| shape != "cone"));
        if let Some(feet) = feet.filter(|feet| spell["area"][shape] != *feet) {
            action["area"] = spell["area"].clone();
            action["area"][shape] = feet.into();
        }
    }
    if has_any(own, &["when"]) && has_any(own, &["attack", "save", "damage", "heal"]) {
        action["when"] = spell["when"].clone();
        _ = table::merge(action, json!({ "when": own["when"] }));
    }
}

/// From an entry that could not be read as a whole: its first area and healing, and its first save with its damage.
fn first_numbers(charts: &mut [Chart]) -> Value {
    let mut numbers = json!({});
    if let Some((roll, chart)) = charts.iter_mut().find_map(|chart| Some((chart.first("roll")?, chart))) {
        let damage = chart.first("damage").filter(|damage| !damage.to_string().contains("untyped"));
        numbers = json!({ "save": roll["save"], "damage": damage.as_deref() });
    }
    let mut first = |rule| charts.iter_mut().find_map(|chart| chart.first(rule));
    numbers["heal"] = json!(first("healing").as_deref());
    table::overlay(&mut numbers, first("shape").map_or(Value::Null, |shape| shape["aim"].clone()));
    numbers
}

/// Whether a word is dice, a condition or a type of damage that is nowhere among a spell's keys.
fn is_lacking(token: &Token, keys: &str) -> bool {
    let word = token.word.as_str();
    match word.split_once('d').filter(|_| token.is_roll()) {
        // A formula gives the number of dice.
        Some((_, faces)) => !keys.contains(word) && !keys.contains(&format!("}}d{faces}")),
        None => (Condition::from_word(word).is_some() || DamageType::from_word(word).is_some()) && !keys.contains(word),
    }
}
