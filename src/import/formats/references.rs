//! Entries that are only "As the elder grub", where that creature is in the same file.

use std::collections::HashMap;

use crate::{import::block::StatBlock, text::slug};

/// Gives each such entry the text of the other creature's entry of the same name.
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
        let source =
            texts.get(&key).and_then(|&(index, place)| Some(blocks[index].as_ref().ok()?.entries[place].text.clone()));
        if let (Some(text), Ok(block)) = (source, &mut blocks[index]) {
            block.entries[place].text = text;
        }
    }
}
