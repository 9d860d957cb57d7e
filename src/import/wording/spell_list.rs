//! The lines of a spell list, such as `3/day each: bane, fear`.

use std::ops::Range;

use serde_json::{Value, json};

use super::{passage::Passage, spells};
use crate::text::slug;

pub struct Line<'a> {
    /// From its heading to its last spell.
    pub bytes: Range<usize>,
    /// Keys of each spell's action.
    pub limit: Value,
    /// Its spells have their uses in common.
    pub is_shared: bool,
    /// A level, and how many slots there are of it.
    pub slots: Option<(usize, u32)>,
    pub items: Vec<Item<'a>>,
}

pub struct Item<'a> {
    pub name: &'a str,
    /// What stands in brackets after it.
    pub remark: &'a str,
}

pub fn lines(passage: &Passage) -> Vec<Line<'_>> {
    let text = &passage.text;
    let heading = regex!(
        r"(?i)(?:- )?(?:(?P<cantrips>cantrips?(?: ?\(at[- ]will\))?)|at[- ]will|constant|(?P<rituals>rituals?)|recharge (?P<recharge>[1-6])(?:-6)?",
        r"|(?P<uses>\d{1,3}) ?(?:/|per) ?(?:day|week|month|year|long rest|(?P<rest>(?:short )?rest))(?P<each> each| ea\.?)?",
        r"|(?:\d\w\w ?- ?)?(?P<level>[1-9])\w\w(?:[- ]level)? ?\((?:(?P<slots>\d{1,3}) ?(?:\d\w\w[- ]level )?slots?|at will)\)) ?(?::|\n)"
    );
    let mentions_spells =
        || passage.is_spellcasting() || ["cast", "spells"].iter().any(|word| text.to_lowercase().contains(word));
    if !text.contains(':') || !mentions_spells() {
        return Vec::new();
    }
    let headings: Vec<_> = heading.captures_iter(text).collect();
    let span = |found: &regex_lite::Captures| found.get(0).map_or(0..0, |whole| whole.range());
    let ends = headings.iter().skip(1).map(|next| span(next).start).chain([text.len()]);
    let line = |(heading, end): (&regex_lite::Captures, usize)| {
        let number = |name: &str| heading.name(name).and_then(|digits| digits.as_str().parse::<u32>().ok());
        let list = &text[span(heading).end..end];
        // A sentence or a footnote may follow the last spell.
        let list = &list
            [..regex!(r"\.(\s|$)|\s(The|It|A|If|When|While) [a-z]").find(list).map_or(list.len(), |it| it.start())];
        let slots = number("level").zip(number("slots")).map(|(level, count)| (level as usize, count));
        let limit = match slots.is_some() || heading.name("cantrips").is_some() {
            true => json!({ "slot": true }),
            false => {
                json!({ "uses": number("uses"), "per": heading.name("rest").map(|_| "short-rest"), "recharge": number("recharge") })
            }
        };
        let item = |found: regex_lite::Captures<'_>| {
            (found.get(1).map_or(0..0, |it| it.range()), found.get(2).map(|it| it.range()))
        };
        let pieces = regex!(r"([^,;()\n]+)(?:\(([^)]*)\)?)?").captures_iter(list).map(item);
        // A ritual takes longer than any fight.
        let is_ritual = heading.name("rituals").is_some();
        let items = pieces.map(|(name, remark)| Item {
            name: list[name].trim().trim_start_matches("and ").trim_start_matches("or "),
            remark: remark.map_or(if is_ritual { "as a ritual" } else { "" }, |remark| list[remark].trim()),
        });
        let items = items.filter(|item| item.name.contains(char::is_alphanumeric));
        Line {
            bytes: span(heading).start..span(heading).end + list.len(),
            limit,
            is_shared: number("uses").or(number("recharge")).is_some() && heading.name("each").is_none(),
            slots,
            items: if list.contains(',') { items.collect() } else { items.flat_map(told_apart).collect() },
        }
    };
    headings.iter().zip(ends).map(line).collect()
}

/// The spells of a list that has lost its commas. One known name proves nothing: "aura of fear" is not Fear.
fn told_apart(item: Item<'_>) -> Vec<Item<'_>> {
    let words: Vec<Range<usize>> = regex!(r"\S+").find_iter(item.name).map(|word| word.range()).collect();
    let name = |places: Range<usize>| &item.name[words[places.start].start..words[places.end - 1].end];
    let (mut names, mut known, mut unknown_from, mut at) = (Vec::new(), 0, 0, 0);
    while at < words.len() {
        let is_mid_name = unknown_from < at && matches!(name(at - 1..at), "of" | "from" | "with" | "and" | "the");
        let mut ends = (at + 1..=words.len().min(at + spells::MAX_WORDS)).rev();
        let Some(end) = ends.find(|end| !is_mid_name && spells::known(&slug(name(at..*end))).is_some()) else {
            at += 1;
            continue;
        };
        names.extend((unknown_from < at).then(|| name(unknown_from..at)));
        names.push(name(at..end));
        (known, unknown_from, at) = (known + 1, end, end);
    }
    names.extend((unknown_from < at).then(|| name(unknown_from..at)));
    if known < 2 {
        return vec![item];
    }
    let remark = |place: usize| if place + 1 == names.len() { item.remark } else { "" };
    names.iter().enumerate().map(|(place, name)| Item { name, remark: remark(place) }).collect()
}
