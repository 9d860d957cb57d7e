//! Entries that are only "As the elder grub", where that creature is in the same file.

use std::collections::HashMap;

use crate::{
    import::block::{MAX_ENTRY_BYTES, StatBlock},
    text::slug,
};

/// Gives each such entry the text of the other creature's entry of the same name, and its limits if it states none.
pub fn resolve(blocks: &mut [Result<StatBlock, String>]) {
    let key = |creature: &str, title: &str| (slug(creature), slug(title.split('(').next().unwrap_or_default()));
    let mut texts = HashMap::new();
    let mut wanted = Vec::new();
    for (index, block) in blocks.iter().enumerate().filter_map(|(index, block)| Some((index, block.as_ref().ok()?))) {
        for (place, entry) in block.entries.iter().enumerate() {
            match entry.text.strip_prefix("As ").filter(|other| other.len() < 100) {
                Some(other) => wanted.push((index, place, key(other.trim_start_matches("the "), &entry.title))),
                None => _ = texts.entry(key(&block.name, &entry.title)).or_insert((index, place)),
            }
        }
    }
    for (index, place, key) in wanted {
        let source = texts.get(&key).and_then(|&(index, place)| Some(&blocks[index].as_ref().ok()?.entries[place]));
        let source = source.filter(|source| source.title.len() + source.text.len() <= MAX_ENTRY_BYTES).cloned();
        if let (Some(source), Ok(block)) = (source, &mut blocks[index]) {
            let entry = &mut block.entries[place];
            entry.text = source.text;
            if !entry.title.contains('(') {
                entry.title = source.title;
            }
        }
    }
}
