//! The rows after the header: headings, traits and actions.

use super::{
    labels::{opening_words, section, title},
    rows::{Row, join, tail},
};
use crate::import::block::{Line, Section, StatBlock};

pub fn read(rows: &[Row], uses_bold: bool, block: &mut StatBlock) {
    let (mut current, mut heading, mut is_open) = (Section::Traits, "Traits", false);
    let mut is_outside = false;
    for row in rows {
        if row.follows_frame && row.bold.is_none() {
            (current, is_outside) = (Section::Lore, true);
        }
        if let Some(next) = section(&row.text).or(row.is_heading.then_some(Section::Lore)) {
            (current, heading, is_open) = (next, &row.text, false);
            continue;
        }
        // Only a heading such as "Lair Actions" brings text after the frame back into the stat block.
        if is_outside && current == Section::Lore {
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
        match (title(row, uses_bold).filter(|_| may_start && !is_preamble), open) {
            (Some((title, text)), _) => block.add(current, title, text),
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
            (None, None) => block.add(current, &opening_words(&row.text), &row.text),
        }
        is_open = true;
    }
}
