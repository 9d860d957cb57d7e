//! Lair actions, which books print as one paragraph of rules and a list with no names.

use serde_json::{Value, json};

use super::{Reading, name_of};
use crate::{
    import::{
        block::{Entry, Section},
        table,
    },
    text::slug,
};

/// The entries, with one for each lair action and none for the paragraph that says when they are taken.
pub fn with_each_action(entries: &[Entry]) -> Vec<Entry> {
    let (mut all, mut number) = (Vec::new(), 0);
    for entry in entries {
        let is_list = regex!(r"(?i)^lair actions?:?$").is_match(&entry.title)
            || (entry.title.is_empty() && entry.section == Section::Lair);
        // Some sources file the list among the traits, under a title such as "Gribble's Lair".
        let is_misfiled = entry.section == Section::Traits
            && regex!(r"(?i)\blair( actions)?$").is_match(&entry.title)
            && entry.text.split_once("\n- ").is_some_and(|(opening, _)| is_about_timing(opening));
        if !is_list && !is_misfiled {
            all.push(entry.clone());
            continue;
        }
        let listed = regex!(r"(^|\n)- +").replace_all(&entry.text, "\n\n");
        let between = if listed.contains("\n\n") { "\n\n" } else { "\n" };
        for text in listed.split(between).map(str::trim).filter(|text| !text.is_empty() && !is_about_timing(text)) {
            number += 1;
            let (title, text) = match regex!(r"(?s)^((?:[A-Z][\w']* ?){1,4})[.:] (.*)").captures(text) {
                Some(named) => (named[1].to_owned(), named[2].to_owned()),
                None if is_list => (format!("Lair Action {number}"), text.to_owned()),
                None => (format!("{} {number}", entry.title), text.to_owned()),
            };
            all.push(Entry { section: Section::Lair, title, text, parent: None });
        }
    }
    all
}

fn is_about_timing(text: &str) -> bool {
    regex!(r"(?i)\btakes? (a |one )?lair actions?|rounds in a row").is_match(text)
        && !regex!(r"(?i)\bdc\b|\dd\d|feet|foot|\b(as per|same as)\b").is_match(text)
}

/// Whether the stat block forbids the same lair action twice running.
pub fn must_vary(entries: &[Entry]) -> bool {
    entries.iter().any(|entry| entry.text.contains("two rounds in a row") && entry.text.contains("lair action"))
}

/// Keeps an entry's lair actions for a fight at home.
pub fn confine(reading: &mut Reading, must_vary: bool) {
    let Some(actions) = reading.keys.get_mut("action").and_then(Value::as_array_mut) else { return };
    for action in actions.iter_mut().filter(|_| must_vary) {
        // Exactly one lair action falls between two of its turns, whatever its Initiative.
        let spent = format!("used-{}", slug(name_of(action)));
        let rest =
            json!({ "when": format!("not self {spent}"), "first": { "inflict": [{ "name": spent, "rounds": 2 }] } });
        _ = table::merge(action, rest);
    }
    reading.keys["lair"] = json!({});
    reading.findings.assume("it takes its lair actions only with `in_lair = true`");
}
