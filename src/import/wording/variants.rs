//! A stat block that stands for several creatures, with titles such as "Acorn (Oak Only)" and "Cone (Fir Only)".

use indexmap::IndexSet;

use super::passage::Passage;
use crate::{
    import::block::{Line, StatBlock},
    text::slug,
};

/// Takes the creature for the first kind that a title names. Other entries keep their unread limit, and so go.
pub fn choose_first(block: &StatBlock, passages: &mut [Passage]) {
    let is_limit = |words: &&String| regex!(r"^[a-z]+( [a-z]+)? only$").is_match(words) && !words.contains("plane");
    let limits: IndexSet<&String> = passages.iter().flat_map(|it| &it.title.unread).filter(is_limit).collect();
    if limits.len() < 2 {
        return;
    }
    // Unless the block lists it beside another kind, it is a state that the creature may never be in.
    let first = lists_of_kinds(block).find_map(|list| {
        let list = format!("-{}-", slug(list));
        let is_listed = |limit: &&&String| list.contains(&format!("-{}-", slug(limit.trim_end_matches(" only"))));
        let mut kinds = limits.iter().filter(is_listed);
        kinds.next().filter(|_| kinds.next().is_some()).map(|first| first.to_string())
    });
    let Some(first) = first else { return };
    for title in passages.iter_mut().map(|passage| &mut passage.title).filter(|title| title.unread.contains(&first)) {
        title.unread.retain(|words| *words != first);
        title.form = Some(first.clone());
    }
}

/// Where a block may say what its creature can be: its name, its type, and sentences about its kinds.
fn lists_of_kinds(block: &StatBlock) -> impl Iterator<Item = &str> {
    let is_about_kinds = |sentence: &&str| {
        regex!(r"(?i)\b(kinds|types|varieties|variants|breeds|subspecies|castes)\b").is_match(sentence)
            && !regex!(r"(?i)\b(damage|attacks?|saving|terrain|weapons?)\b").is_match(sentence)
    };
    let sentences = block.entries.iter().flat_map(|entry| entry.text.split('.')).filter(is_about_kinds);
    [block.name.as_str(), block.lines[Line::SizeAndType].as_str()].into_iter().chain(sentences)
}
