//! Entries that are only "As the elder grub", where that creature is in the same file.

use std::collections::HashMap;

use regex_lite::Regex;

use crate::{
    import::block::{MAX_ENTRY_BYTES, StatBlock},
    text::slug,
};

/// A longer entry says more than which creature it copies and which numbers differ.
const MAX_REFERENCE_BYTES: usize = 200;

/// Gives each such entry the text of the other creature's entry of the same name, and its limits if it states none.
pub fn resolve(blocks: &mut [Result<StatBlock, String>]) {
    let key = |creature: &str, title: &str| (slug(creature), slug(title.split('(').next().unwrap_or_default()));
    let mut texts = HashMap::new();
    let mut wanted = Vec::new();
    for (index, block) in blocks.iter().enumerate().filter_map(|(index, block)| Some((index, block.as_ref().ok()?))) {
        for (place, entry) in block.entries.iter().enumerate() {
            match entry.text.strip_prefix("As ").filter(|other| other.len() < MAX_REFERENCE_BYTES) {
                Some(other) => {
                    let mut parts = regex!(r",? (except|but) ").splitn(other.trim_start_matches("the "), 2);
                    let [creature, changes] = [(); 2].map(|()| parts.next().unwrap_or_default());
                    wanted.push((index, place, key(creature, &entry.title), changes.to_owned()));
                }
                None => _ = texts.entry(key(&block.name, &entry.title)).or_insert((index, place)),
            }
        }
    }
    for (index, place, key, changes) in wanted {
        let source = texts.get(&key).and_then(|&(index, place)| Some(&blocks[index].as_ref().ok()?.entries[place]));
        let source = source.filter(|source| source.title.len() + source.text.len() <= MAX_ENTRY_BYTES);
        let copy = source.and_then(|source| Some((source.title.clone(), changed(&source.text, &changes)?)));
        if let (Some((title, text)), Ok(block)) = (copy, &mut blocks[index]) {
            let entry = &mut block.entries[place];
            entry.text = text;
            if !entry.title.contains('(') {
                entry.title = title;
            }
        }
    }
}

/// The text with the numbers that "it is a 60-foot cone, and the save DC is 18" gives. `None` if that says more.
fn changed(text: &str, changes: &str) -> Option<String> {
    let kinds = [
        (regex!(r"^(?:with |the )?(?:save )?DC (?:is )?(\d+)$"), regex!(r"DC (\d+)")),
        (regex!(r"^it is an? (\d+)-foot cone$"), regex!(r"(\d+)-foot cone")),
        (regex!(r"^it affects creatures within (\d+) feet of (?:it|the \w+)$"), regex!(r"within (\d+) feet")),
    ];
    let mut changes = regex!(r",? and |, ").split(changes.trim_end_matches('.')).filter(|change| !change.is_empty());
    changes.try_fold(text.to_owned(), |text, change| {
        let (new, old) = kinds.iter().find_map(|(said, old)| Some((said.captures(change)?, old)))?;
        with_number(&text, old, &new[1])
    })
}

/// Replaces the number that a pattern captures. `None` if the text has none, or several that differ.
fn with_number(text: &str, pattern: &Regex, new: &str) -> Option<String> {
    let old = pattern.captures(text)?;
    pattern.captures_iter(text).all(|other| other[1] == old[1]).then_some(())?;
    Some(pattern.replace_all(text, old[0].replace(&old[1], new)).into_owned())
}
