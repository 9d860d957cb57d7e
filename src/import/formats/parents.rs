//! Creatures that build on another: 5etools' `_copy`, and `extends` or `monster` in Fantasy Statblocks.

use std::collections::HashMap;

use regex_lite::RegexBuilder;
use serde_json::{Value, json};

use super::fields::words;
use crate::{
    import::{
        block::{MAX_ENTRY_BYTES, Section},
        table::{self, items},
    },
    scenario::library::Shelf,
    text::{quoted, slug},
};

const MAX_GENERATIONS: usize = 8;
const MAX_CHANGES: usize = 100;
/// Each child copies its parent, so a larger record cannot be one.
const MAX_PARENT_BYTES: usize = 100_000;
/// The lists of a 5etools creature that `*` stands for.
const TEXTS: [&str; 7] = ["trait", "action", "bonus", "reaction", "legendary", "mythic", "spellcasting"];

/// The records of a file, by the slugs of their names.
#[derive(Default)]
pub struct Parents<'a>(HashMap<String, Vec<&'a Value>>);

/// A record with all that it inherits from its file.
#[derive(Default)]
pub struct Whole {
    pub keys: Value,
    /// The built-in creature that it builds on.
    pub base: Option<String>,
    /// The sections that it has in place of the built-in's.
    pub replaced: Vec<Section>,
    /// Changes to its parent that were not made.
    pub unmade: Vec<String>,
}

/// The name of the creature that a record builds on.
pub fn parent(record: &Value) -> Option<String> {
    let names =
        [&record["_copy"]["name"], &record["extends"][0], &record["extends"], &record["monster"], &record["creature"]];
    names.into_iter().find(|name| name.is_string()).map(words)
}

impl<'a> Parents<'a> {
    pub fn add(&mut self, record: &'a Value) {
        if record["name"].is_string() && record.to_string().len() <= MAX_PARENT_BYTES {
            self.0.entry(slug(&words(&record["name"]))).or_default().push(record);
        }
    }

    pub fn complete(&self, record: &Value) -> Result<Whole, String> {
        self.inherit(record, 0).map_err(|problem| {
            format!(
                "{}: {problem}",
                quoted(&record["name"].as_str().map_or_else(|| parent(record).unwrap_or_default(), String::from))
            )
        })
    }

    fn inherit(&self, record: &Value, generation: usize) -> Result<Whole, String> {
        let Some(name) = parent(record) else {
            return Ok(Whole { keys: record.clone(), ..Whole::default() });
        };
        if generation == MAX_GENERATIONS {
            return Err(format!("it builds on itself, or on more than {MAX_GENERATIONS} others"));
        }
        let source = &record["_copy"]["source"];
        let is_parent = |other: &&&Value| **other != record && (source.is_null() || other["source"] == *source);
        let mut whole =
            match self.0.get(&slug(&name)).and_then(|namesakes| namesakes.iter().take(MAX_CHANGES).find(is_parent)) {
                Some(parent) => self.inherit(parent, generation + 1)?,
                None if Shelf::Creatures.text(&slug(&name)).is_some() => {
                    Whole { keys: json!({ "name": name }), base: Some(slug(&name)), ..Whole::default() }
                }
                None => {
                    return Err(format!("it builds on {}, which is neither in the file nor built in", quoted(&name)));
                }
            };
        whole.unmade.extend(items(&record["extends"]).iter().skip(1).map(|other| format!("extends {}", words(other))));
        for (key, value) in record.as_object().into_iter().flatten() {
            match (key.strip_suffix('+'), key.strip_suffix('-')) {
                _ if ["_copy", "extends", "monster", "creature"].contains(&key.as_str()) => {}
                (Some(list), _) => whole.change(list, &json!({ "mode": "appendArr", "items": value })),
                (_, Some(list)) => whole.change(list, &json!({ "mode": "removeArr", "names": value })),
                _ => {
                    whole.replaced.extend(section_named(key).filter(|_| whole.base.is_some()));
                    whole.keys[key] = value.clone();
                }
            }
        }
        let changes = record["_copy"]["_mod"].as_object().into_iter().flatten();
        let changes: Vec<_> =
            changes.flat_map(|(list, changes)| listed(changes).iter().map(move |it| (list, it))).collect();
        if changes.len() > MAX_CHANGES {
            return Err(format!("the limit is {MAX_CHANGES} changes to a copy"));
        }
        changes.into_iter().for_each(|(list, change)| whole.change(list, change));
        whole
            .unmade
            .extend(items(&record["_copy"]["_templates"]).iter().map(|it| format!("the template {}", words(it))));
        Ok(whole)
    }
}

fn section_named(key: &str) -> Option<Section> {
    Some(match key {
        "trait" | "traits" => Section::Traits,
        "action" | "actions" => Section::Actions,
        "bonus" | "bonus_actions" => Section::BonusActions,
        "reaction" | "reactions" => Section::Reactions,
        "legendary" | "legendary_actions" => Section::Legendary,
        _ => return None,
    })
}

fn listed(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

impl Whole {
    fn change(&mut self, key: &str, change: &Value) {
        let mode = change["mode"].as_str().or(change.as_str()).unwrap_or_default();
        let is_made = match mode {
            // The built-in's own words are not kept, so there is nothing to reword.
            "replaceTxt" if self.base.is_some() => false,
            "replaceTxt" => self.reword(key, change).is_some(),
            "remove" => !table::take(&mut self.keys, key).is_null(),
            _ => self.change_list(key, mode, change).is_some(),
        };
        if !is_made {
            self.unmade.push(format!("{mode} of {key}"));
        }
    }

    fn change_list(&mut self, key: &str, mode: &str, change: &Value) -> Option<()> {
        let (mut list, new) = (items(&self.keys[key]).to_vec(), listed(&change["items"]));
        let is = |item: &Value, name: &Value| words(item) == words(name);
        let (from, to) = match mode {
            "appendArr" | "appendIfNotExistsArr" => (list.len(), list.len()),
            "prependArr" => (0, 0),
            "insertArr" => Some(list.len().min(change["index"].as_u64()? as usize)).map(|at| (at, at))?,
            "replaceArr" | "replaceOrAppendArr" => match list.iter().position(|item| is(item, &change["replace"])) {
                Some(at) => (at, at + 1),
                None => (mode != "replaceArr").then_some((list.len(), list.len()))?,
            },
            "removeArr" => {
                let (names, before) = (listed(change.get("names").unwrap_or(&change["items"])), list.len());
                list.retain(|item| !names.iter().take(MAX_CHANGES).any(|name| is(item, name)));
                let has_gone = list.len() < before;
                self.keys[key] = list.into();
                return has_gone.then_some(());
            }
            _ => return None,
        };
        list.splice(from..to, new.iter().cloned());
        self.keys[key] = list.into();
        Some(())
    }

    fn reword(&mut self, key: &str, change: &Value) -> Option<()> {
        fn each_text(value: &mut Value, change: &impl Fn(&mut String)) {
            match value {
                Value::String(text) => change(text),
                Value::Array(list) => list.iter_mut().for_each(|item| each_text(item, change)),
                Value::Object(keys) => {
                    keys.iter_mut().filter(|(key, _)| *key != "name").for_each(|(_, item)| each_text(item, change));
                }
                _ => {}
            }
        }
        let ignores_case = change["flags"].as_str().is_some_and(|flags| flags.contains('i'));
        let old = RegexBuilder::new(change["replace"].as_str()?)
            .case_insensitive(ignores_case)
            .size_limit(10_000)
            .build()
            .ok()?;
        let new = change["with"].as_str().filter(|new| new.len() < 500)?;
        let replace = |text: &mut String| {
            if text.len() <= MAX_ENTRY_BYTES {
                *text = old.replacen(text, MAX_CHANGES, new).into_owned();
            }
        };
        for list in TEXTS.into_iter().filter(|list| key == "*" || key == *list) {
            self.keys.get_mut(list).into_iter().for_each(|texts| each_text(texts, &replace));
        }
        (key == "*" || TEXTS.contains(&key)).then_some(())
    }
}
