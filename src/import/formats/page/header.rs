//! The rows between a creature's name and its first trait: labelled lines and the ability table.

use super::{
    labels::{label, opening_words, section, title},
    rows::{Row, join},
};
use crate::import::{
    block::{Line, MAX_ENTRY_BYTES, Section, StatBlock},
    formats::scores,
};

/// Returns the rows that come after it.
pub fn read<'a>(rows: &'a [Row], has_type: bool, uses_bold: bool, block: &mut StatBlock) -> Result<&'a [Row], String> {
    let (mut cells, mut last_line) = (String::new(), has_type.then_some(Line::SizeAndType));
    let mut body = rows;
    while let [row, rest @ ..] = body {
        if let Some((line, text)) = label(&row.text) {
            last_line = Some(add_lines(block, line, text));
        } else if regex!(r"(?i)^((str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma|mod|save|score|ability)\b|[-+\d():,; ])+$").is_match(&row.text)
            && (!cells.is_empty() || row.text.contains(char::is_alphabetic) || row.text.matches('(').count() > 1)
            && (!matches!(last_line, Some(Line::Saves | Line::Skills | Line::Senses | Line::Challenge))
                || (cells.is_empty() && !row.text.contains(|letter: char| letter.is_ascii_digit())))
        {
            cells += &format!(" {}", row.text);
            last_line = None;
        } else if last_line == Some(Line::Challenge) && regex!(r"(?i)^\(?([\d,]+ xp|xp [\d,]+)\)?$").is_match(&row.text) {
            // Its experience may have a line to itself.
        } else if row.is_heading || section(&row.text).is_some() || title(row, uses_bold).is_some() {
            break;
        } else {
            match last_line.filter(|line| !row.follows_gap && *line != Line::Challenge || *line == Line::SizeAndType) {
                Some(line) => join(&mut block.lines[line], &row.text),
                None => block.add(Section::Traits, &opening_words(&row.text), &row.text),
            }
        }
        body = rest;
    }
    scores::read(&cells, block)?;
    Ok(body)
}

/// Files a labelled line, and any others that share its row. Returns the last of them.
fn add_lines(block: &mut StatBlock, mut line: Line, mut text: &str) -> Line {
    let another = regex!(r"(?i)\b(initiative|hit points|hp|speed):? *[-+\d]");
    while text.len() <= MAX_ENTRY_BYTES
        && matches!(line, Line::ArmorClass | Line::Initiative | Line::HitPoints)
        && let Some(found) = another.find(text)
    {
        let Some(next) = label(&text[found.start()..]) else { break };
        block.extend(line, ", ", text[..found.start()].trim());
        (line, text) = next;
    }
    block.extend(line, ", ", text);
    line
}
