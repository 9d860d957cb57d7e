//! A stat block that stands for several creatures or moods, with titles such as "Acorn (Oak Only)" and "Cone (Fir Only)".

use super::passage::Passage;

/// Takes the creature for the first that is named. The entries of the others keep their unread limit, and so go.
pub fn choose_first(passages: &mut [Passage]) {
    let is_variant = |words: &&String| regex!(r"^[a-z]+( [a-z]+)? only$").is_match(words) && !words.contains("plane");
    let mut named = passages.iter().flat_map(|passage| &passage.title.unread).filter(is_variant);
    // With no second one, it is a state that the creature may never be in.
    let Some(first) = named.next().filter(|first| named.any(|other| other != *first)).cloned() else { return };
    for title in passages.iter_mut().map(|passage| &mut passage.title).filter(|title| title.unread.contains(&first)) {
        title.unread.retain(|words| *words != first);
        title.form = Some(first.clone());
    }
}
