//! Telling the file formats apart, and an adapter for each.

mod fields;
mod fivetools;
mod foundry;
mod limits;
mod markup;
mod page;
mod parents;
mod record;
mod references;
mod scores;
mod tetra_cube;

use std::collections::HashSet;

use serde_json::Value;

use super::{
    Imported,
    block::{Section, StatBlock},
    characters,
};
use fivetools::Lairs;
use parents::Parents;

/// How deep a creature may lie inside an export's wrapping.
const MAX_WRAPPING: usize = 4;
/// How much of a file shows what format it is in.
const OPENING_BYTES: usize = 4_000;
const FORMATS: &str = "pasted text, Markdown, Homebrewery, Obsidian's Fantasy Statblocks, 5etools, Open5e, 5e-bits, \
                       Improved Initiative, Foundry VTT, Tetra-cube and D&D Beyond (characters only)";

/// What a file holds.
#[derive(Default)]
pub struct Found {
    /// Each character, or the reason why it cannot be read.
    pub characters: Vec<Result<Imported, String>>,
    /// The same for each stat block.
    pub blocks: Vec<Result<StatBlock, String>>,
    /// What there is to say about the file as a whole.
    pub notes: Vec<String>,
}

/// The creatures in a file: at least one, or else the reason why not.
pub fn read(text: &str) -> Result<Found, String> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let text = unfenced(&text);
    let mut found = Found::default();
    let opening = &text[..text.floor_char_boundary(OPENING_BYTES)];
    if regex!(r#"^\s*(//.*\s*)*(\[\s*)?(\{\s*("|//|\}|$)|\]\s*$)"#).is_match(opening) {
        let mut json = serde_json::from_str(text).map_err(|problem| format!("this is not valid JSON: {problem}"))?;
        drop_decimal_points(&mut json);
        add_records(&[unpacked(json)], &mut found);
    } else if text.contains("statblock") || text.contains("stats:") {
        add_note(text, &mut found);
    } else {
        found.blocks = page::read(text);
    }
    references::resolve(&mut found.blocks);
    match unread_format(opening) {
        _ if !found.blocks.is_empty() || !found.characters.is_empty() => Ok(found),
        Some(format) => Err(format!("this is {format}, which is not read. These are: {FORMATS}")),
        None => {
            Err(format!("found no stat block: one needs a name, an Armor Class and Hit Points, in one of {FORMATS}"))
        }
    }
}

/// What is inside a code fence that is all there is.
fn unfenced(text: &str) -> &str {
    let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```")?.split_once('\n'));
    match inside {
        Some((language, inside)) if language.trim() != "statblock" && !inside.contains("```") => inside,
        _ => text,
    }
}

fn unread_format(opening: &str) -> Option<&'static str> {
    let signs = [
        ("<compendium", "the XML of Fight Club or Game Master 5"),
        ("<root version", "the XML of Fantasy Grounds"),
        ("<?xml", "XML"),
        ("\"attribs\"", "a Roll20 character"),
        ("%PDF", "a PDF, whose text can be pasted instead"),
    ];
    signs.into_iter().find(|(sign, _)| opening.contains(sign)).map(|(_, format)| format)
}

/// An Obsidian note has `statblock` code blocks, or the keys in its front matter. A bare YAML file has nothing else.
fn add_note(text: &str, found: &mut Found) {
    let fence = regex!(r"(?ms)^([> \t]*)(?:```+|~~~+) *statblock[ \t]*\n(.*?)(?:^[> \t]*(?:```+|~~~+)|\z)");
    let unquoted = |block: regex_lite::Captures| {
        block[2].lines().map(|line| line.strip_prefix(&block[1]).unwrap_or(line)).collect::<Vec<_>>().join("\n")
    };
    let mut blocks: Vec<String> = fence.captures_iter(text).map(unquoted).collect();
    let bare = regex!(r"(?s)\A\s*(?:---[ \t]*\n)?(.*?)(?:\n---|\z)").captures(text);
    let bare = bare.filter(|keys| blocks.is_empty() && regex!(r"(?m)^stats:").is_match(&keys[1]));
    blocks.extend(bare.iter().map(|keys| keys[1].to_owned()));
    let (records, broken): (Vec<_>, Vec<_>) = blocks.iter().map(|block| yaml(block)).partition(Result::is_ok);
    add_records(&Vec::from_iter(records.into_iter().flatten()), found);
    found.blocks.extend(broken.into_iter().filter_map(Result::err).map(Err));
    if bare.is_none() {
        found.blocks.extend(page::read(&fence.replace_all(text, "")));
    }
}

fn yaml(text: &str) -> Result<Value, String> {
    serde_saphyr::from_str(text).map_err(|problem| {
        let problem = problem.to_string();
        format!("the statblock is not valid YAML: {}", problem.lines().next().unwrap_or_default())
    })
}

/// Some tools write 6 as `6.0`.
fn drop_decimal_points(json: &mut Value) {
    match json {
        Value::Array(list) => list.iter_mut().for_each(drop_decimal_points),
        Value::Object(keys) => keys.values_mut().for_each(drop_decimal_points),
        _ => {
            if let Some(number) = json.as_f64().filter(|number| json.is_f64() && number.fract() == 0.0) {
                *json = (number as i64).into();
            }
        }
    }
}

/// Improved Initiative's backups hold each creature as a string of JSON.
fn unpacked(mut json: Value) -> Value {
    for value in json.as_object_mut().into_iter().flat_map(|keys| keys.values_mut()) {
        if let Some(inner) =
            value.as_str().filter(|text| text.starts_with('{')).and_then(|it| serde_json::from_str(it).ok())
        {
            *value = inner;
        }
    }
    json
}

fn add_records(files: &[Value], found: &mut Found) {
    let mut records = Vec::new();
    for json in files {
        collect(json, 0, &mut records);
        if let (Some(count), Value::Array(page)) = (json["count"].as_u64(), &json["results"])
            && count > page.len() as u64
        {
            found.notes.push(format!("this page of results has {} of {count} creatures", page.len()));
        }
    }
    // A saved encounter has a copy of a creature for each one in it.
    let mut seen = HashSet::new();
    let is_backup = files.iter().any(|json| json.is_object() && json.get("results").is_none());
    records.retain(|it| {
        !is_backup
            || it.get("HP").is_none()
            || seen.insert(["Name", "HP", "AC", "Actions"].map(|key| it[key].to_string()))
    });
    found.characters.extend(records.extract_if(.., |record| characters::recognizes(record)).map(characters::read));
    let mut parents = Parents::default();
    records.iter().for_each(|record| parents.add(record));
    let lairs = Lairs::of(files.first().unwrap_or(&Value::Null));
    found.blocks.extend(records.into_iter().map(|record| stat_block(record, &parents, &lairs)));
}

/// Finds the creatures in a list, a page of results or an application's export.
fn collect<'a>(json: &'a Value, depth: usize, records: &mut Vec<&'a Value>) {
    let readers = [
        characters::recognizes,
        foundry::recognizes,
        tetra_cube::recognizes,
        fivetools::recognizes,
        record::recognizes,
    ];
    match json {
        _ if depth > MAX_WRAPPING => {}
        // A 5etools file may hold vehicles, objects and items too.
        Value::Object(_) if json["monster"].is_array() => collect(&json["monster"], depth + 1, records),
        Value::Object(_) if readers.iter().any(|recognizes| recognizes(json)) || parents::parent(json).is_some() => {
            records.push(json)
        }
        Value::Object(inner) => inner.values().for_each(|each| collect(each, depth + 1, records)),
        Value::Array(inner) => inner.iter().for_each(|each| collect(each, depth + 1, records)),
        _ => {}
    }
}

fn stat_block(json: &Value, parents: &Parents, lairs: &Lairs) -> Result<StatBlock, String> {
    if foundry::recognizes(json) {
        return foundry::read(json);
    } else if tetra_cube::recognizes(json) {
        return Ok(tetra_cube::read(json));
    }
    let whole = parents.complete(json)?;
    let mut block =
        if fivetools::recognizes(json) { fivetools::read(&whole.keys, lairs) } else { record::read(&whole.keys)? };
    (block.base, block.replaced) = (whole.base, whole.replaced);
    whole.unmade.iter().for_each(|change| block.add(Section::OtherActions, "Changes to its original", change));
    Ok(block)
}
