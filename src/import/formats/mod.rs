//! Telling the file formats apart, and an adapter for each.

mod fivetools;
mod markup;
mod page;
mod record;
mod scores;

use serde_json::Value;

use super::block::StatBlock;

/// How deep a creature may lie inside an export's wrapping.
const MAX_WRAPPING: usize = 4;

/// The stat blocks in a file: at least one, or else the reason why not.
pub fn read(text: &str) -> Result<Vec<StatBlock>, String> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let unfenced = regex!(r"(?s)\A\s*```(?:json|ya?ml|text)?\n(.*?)\n```\s*\z").replace(&text, "$1");
    let text = if unfenced.contains("```") { &text } else { &*unfenced };
    let mut blocks = Vec::new();
    if regex!(r#"^\s*(//.*\s*)*(\[\s*)?(\{\s*("|//|\}|$)|\]\s*$)"#).is_match(text) {
        let json = serde_json::from_str(text).map_err(|problem| format!("this is not valid JSON: {problem}"))?;
        collect(&json, 0, &mut blocks)?;
    } else {
        let fence = regex!(r"(?ms)^([> \t]*)(?:```+|~~~+) *statblock[ \t]*\n(.*?)(?:^[> \t]*(?:```+|~~~+)|\z)");
        for found in fence.captures_iter(text) {
            let lines: Vec<_> = found[2].lines().map(|line| line.strip_prefix(&found[1]).unwrap_or(line)).collect();
            blocks.push(record::read(&yaml(&lines.join("\n"))?)?);
        }
        // A note may hold the keys in its front matter instead, and a bare YAML file has nothing else.
        let bare = regex!(r"(?s)\A\s*(?:---[ \t]*\n)?(.*?)(?:\n---|\z)").captures(text);
        if let Some(keys) = bare.filter(|keys| blocks.is_empty() && regex!(r"(?m)^stats:").is_match(&keys[1])) {
            blocks.push(record::read(&yaml(&keys[1])?)?);
        } else {
            blocks.extend(page::read(&fence.replace_all(text, ""))?);
        }
    }
    if blocks.is_empty() {
        return Err("found no stat block: one needs a name, an Armor Class and Hit Points".into());
    }
    Ok(blocks)
}

fn yaml(text: &str) -> Result<Value, String> {
    serde_saphyr::from_str(text).map_err(|problem| {
        let problem = problem.to_string();
        format!("the statblock is not valid YAML: {}", problem.lines().next().unwrap_or_default())
    })
}

/// Finds the creatures in a list, a page of results or an application's export.
fn collect(json: &Value, depth: usize, blocks: &mut Vec<StatBlock>) -> Result<(), String> {
    match json {
        _ if depth > MAX_WRAPPING => {}
        Value::Object(_) if fivetools::recognizes(json) => blocks.push(fivetools::read(json)?),
        Value::Object(_) if record::recognizes(json) => blocks.push(record::read(json)?),
        Value::Object(inner) => inner.values().try_for_each(|each| collect(each, depth + 1, blocks))?,
        Value::Array(inner) => inner.iter().try_for_each(|each| collect(each, depth + 1, blocks))?,
        // Improved Initiative's backups hold each creature as a string of JSON.
        Value::String(inner) if inner.starts_with('{') => {
            serde_json::from_str(inner).map_or(Ok(()), |inner| collect(&inner, depth + 1, blocks))?;
        }
        _ => {}
    }
    Ok(())
}
