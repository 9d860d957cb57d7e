//! Telling the file formats apart, and an adapter for each.

mod fivetools;
mod markup;
mod page;
mod record;
mod scores;

use serde_json::Value;

use super::{Imported, assemble, block::StatBlock};
use crate::text::quoted;

/// How deep a creature may lie inside an export's wrapping.
const MAX_WRAPPING: usize = 4;

/// What a file holds.
#[derive(Default)]
pub struct Found {
    /// Each creature, or the reason why it cannot be read.
    pub creatures: Vec<Result<Imported, String>>,
    /// What there is to say about the file as a whole.
    pub notes: Vec<String>,
}

impl Found {
    fn add(&mut self, block: Result<StatBlock, String>) {
        let assembled = |block: StatBlock| {
            assemble::creature(&block).map_err(|problem| format!("{}: {problem}", quoted(&block.name)))
        };
        self.creatures.push(block.and_then(assembled));
    }
}

/// The creatures in a file: at least one, or else the reason why not.
pub fn read(text: &str) -> Result<Found, String> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let unfenced = regex!(r"(?s)\A\s*```(?:json|ya?ml|text)?\n(.*?)\n```\s*\z").replace(&text, "$1");
    let text = if unfenced.contains("```") { &text } else { &*unfenced };
    let mut found = Found::default();
    if regex!(r#"^\s*(//.*\s*)*(\[\s*)?(\{\s*("|//|\}|$)|\]\s*$)"#).is_match(text) {
        let json = serde_json::from_str(text).map_err(|problem| format!("this is not valid JSON: {problem}"))?;
        collect(&json, 0, &mut found);
    } else {
        let fence = regex!(r"(?ms)^([> \t]*)(?:```+|~~~+) *statblock[ \t]*\n(.*?)(?:^[> \t]*(?:```+|~~~+)|\z)");
        for block in fence.captures_iter(text) {
            let lines: Vec<_> = block[2].lines().map(|line| line.strip_prefix(&block[1]).unwrap_or(line)).collect();
            found.add(yaml(&lines.join("\n")).and_then(|keys| record::read(&keys)));
        }
        // A note may hold the keys in its front matter instead, and a bare YAML file has nothing else.
        let bare = regex!(r"(?s)\A\s*(?:---[ \t]*\n)?(.*?)(?:\n---|\z)").captures(text);
        if let Some(keys) = bare.filter(|keys| found.creatures.is_empty() && regex!(r"(?m)^stats:").is_match(&keys[1]))
        {
            found.add(yaml(&keys[1]).and_then(|keys| record::read(&keys)));
        } else {
            page::read(&fence.replace_all(text, "")).into_iter().for_each(|block| found.add(block));
        }
    }
    if found.creatures.is_empty() {
        return Err("found no stat block: one needs a name, an Armor Class and Hit Points".into());
    }
    Ok(found)
}

fn yaml(text: &str) -> Result<Value, String> {
    serde_saphyr::from_str(text).map_err(|problem| {
        let problem = problem.to_string();
        format!("the statblock is not valid YAML: {}", problem.lines().next().unwrap_or_default())
    })
}

/// Finds the creatures in a list, a page of results or an application's export.
fn collect(json: &Value, depth: usize, found: &mut Found) {
    match json {
        _ if depth > MAX_WRAPPING => {}
        Value::Object(_) if fivetools::recognizes(json) => found.add(fivetools::read(json)),
        Value::Object(_) if record::recognizes(json) => found.add(record::read(json)),
        Value::Object(inner) => inner.values().for_each(|each| collect(each, depth + 1, found)),
        Value::Array(inner) => inner.iter().for_each(|each| collect(each, depth + 1, found)),
        // Improved Initiative's backups hold each creature as a string of JSON.
        Value::String(inner) if inner.starts_with('{') => {
            serde_json::from_str(inner).iter().for_each(|inner| collect(inner, depth + 1, found));
        }
        _ => {}
    }
}
