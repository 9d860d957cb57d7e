//! The rows after the header: headings, traits and actions.

use super::{
    labels::{opening_words, section, title},
    rows::{MAX_TITLE_BYTES, Row, join, tail},
};
use crate::import::{
    block::{Line, Section, StatBlock},
    formats::limits,
};

/// A whole adventure may follow a stat block.
const MAX_QUOTED_ROWS: usize = 10;

pub fn read(rows: &[Row], uses_bold: bool, block: &mut StatBlock) {
    let (mut current, mut heading, mut is_open) = (Section::Traits, "Traits", false);
    let (mut is_outside, mut outside, mut limit) = (false, Vec::new(), None);
    for row in rows {
        if row.follows_frame && row.bold.is_none() {
            (current, is_outside) = (Section::Lore, true);
        }
        if let Some((next, remark)) = section(row).or(row.is_heading.then_some((Section::Lore, ""))) {
            (current, heading, is_open) = (next, &row.text, false);
            limit = file_remark(next, heading, remark, block);
            continue;
        }
        // Only a heading such as "Lair Actions" brings text after the frame back into the stat block.
        if is_outside && current == Section::Lore {
            outside.push(row.text.as_str());
            continue;
        }
        let open = block.entries.last_mut().filter(|_| is_open);
        let may_start = uses_bold
            || row.follows_gap
            || open.as_ref().is_none_or(|entry| {
                regex!(r#"(?i)[.:!)"]$|(at will|/day|slots?\))[^.]*$"#).is_match(tail(&entry.text))
            })
            || regex!(r"^[^.]*\. (Melee|Ranged|Trigger:)").is_match(&row.text);
        let is_preamble =
            current == Section::Legendary && !is_open && regex!(r"(?i)^legendary action uses").is_match(&row.text);
        let limited = |title: &str| limits::title(title.trim().trim_end_matches(':'), [limit.map(String::from)]);
        match (title(row, uses_bold).filter(|_| may_start && !is_preamble), open) {
            (Some((title, text)), _) => block.add(current, &limited(title), text),
            (None, Some(entry)) if row.is_item && current == Section::Lair => {
                entry.text += &format!("\n- {}", row.text)
            }
            (None, Some(entry)) if row.follows_gap => entry.text += &format!("\n{}", row.text),
            (None, Some(entry)) => join(&mut entry.text, &row.text),
            (None, None)
                if current == Section::Legendary && !regex!(r"(?i)\bdc\b|damage|attack").is_match(&row.text) =>
            {
                join(&mut block.lines[Line::LegendaryUses], &row.text);
                continue;
            }
            (None, None) if matches!(current, Section::Lore | Section::Lair | Section::OtherActions) => {
                block.add(current, heading, &row.text)
            }
            (None, None) => block.add(current, &limited(&opening_words(&row.text)), &row.text),
        }
        is_open = true;
    }
    note_rules_outside(&outside, block);
}

/// Deals with the words in a heading's brackets. Returns them if they limit each entry under it.
fn file_remark<'a>(section: Section, heading: &str, remark: &'a str, block: &mut StatBlock) -> Option<&'a str> {
    let is_usual = regex!(r"(?i)^(|cont(inued|'d)?\.?|(1|one|once) ?(/|per) ?(round|turn)|initiative (count )?20)$");
    match section {
        Section::Legendary if !remark.is_empty() && !remark.to_lowercase().starts_with("cont") => {
            block.extend(Line::LegendaryUses, " ", &format!("{remark}."));
        }
        _ if section == Section::Lore || is_usual.is_match(remark) => {}
        Section::Actions | Section::BonusActions | Section::Reactions if !remark.contains(char::is_numeric) => {
            return Some(remark);
        }
        _ => block.add(Section::OtherActions, heading.split(['(', '[']).next().unwrap_or(heading), remark),
    }
    None
}

/// Quotes what has dice or a DC among the rows after the frame, in case the frame closed too early.
fn note_rules_outside(rows: &[&str], block: &mut StatBlock) {
    let mut rules = rows.iter().filter(|text| regex!(r"(?i)\dd\d|\bdc ?\d|\d to hit|attack roll:").is_match(text));
    for text in rules.by_ref().take(MAX_QUOTED_ROWS) {
        let opening = &text[..text.floor_char_boundary(MAX_TITLE_BYTES)];
        block.assumed.push(format!("this is no part of it, as it stands after the frame: \"{opening}\""));
    }
    if let more @ 1.. = rules.count() {
        block.assumed.push(format!("nor are {more} more paragraphs with dice or a DC after the frame"));
    }
}
