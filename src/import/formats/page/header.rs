//! The rows between a creature's name and its first trait: labelled lines and the ability table.

use super::{
    labels::{label, opening_words, section, title},
    rows::{Row, join, tail},
};
use crate::import::{
    block::{Line, MAX_ENTRY_BYTES, Section, StatBlock},
    formats::scores,
};

/// Returns the rows that come after it.
pub fn read<'a>(rows: &'a [Row], has_type: bool, uses_bold: bool, block: &mut StatBlock) -> Result<&'a [Row], String> {
    let (mut cells, mut last_line) = (String::new(), has_type.then_some(Line::SizeAndType));
    let (mut body, mut is_in_trait) = (rows, false);
    while let [row, rest @ ..] = body {
        let follows_trait = std::mem::take(&mut is_in_trait) && !row.follows_gap;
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
        } else if row.is_heading || section(row).is_some() || title(row, uses_bold).is_some() {
            break;
        } else if let Some(line) = last_line.filter(|&line| continues(line, &block.lines[line], row)) {
            join(&mut block.lines[line], &row.text);
        } else {
            // A rule with no name. Its sentence may be wrapped.
            let is_wrapped = follows_trait && !row.text.starts_with(char::is_uppercase);
            match block.entries.last_mut().filter(|_| is_wrapped) {
                Some(entry) => join(&mut entry.text, &row.text),
                None => block.add(Section::Traits, &opening_words(&row.text), &row.text),
            }
            (last_line, is_in_trait) = (None, true);
        }
        body = rest;
    }
    scores::read(&cells, block)?;
    Ok(body)
}

/// Whether a row with no label is the rest of a wrapped line. Nothing that may be a rule joins a line whose spare words
/// are never reported.
fn continues(line: Line, so_far: &str, row: &Row) -> bool {
    let is_cut_short = regex!(r"([,;(-]|\([^)]*|\b(and|or|but|the|of|in|plus|with))$").is_match(tail(so_far));
    let is_labelled_number = regex!(r"^[A-Z][A-Za-z ]*:? [-+]?\d").is_match(&row.text);
    match line {
        Line::SizeAndType => !has_word_of_a_fight(&row.text) && !is_labelled_number,
        _ if row.follows_gap => false,
        Line::Challenge => is_cut_short,
        Line::Unused => {
            let is_about_speech = regex!(
                r"(?i)\b(speak|speech|spoke|underst|language|telepath|knew|common\b|draconic$)|^(in )?life$",
                r"|^[\d,]* ?(ft|feet|miles?)\.?$"
            );
            !has_word_of_a_fight(&row.text)
                && (is_about_speech.is_match(&row.text) || (is_cut_short && !is_labelled_number))
        }
        Line::ArmorClass | Line::Initiative | Line::Gear => {
            is_cut_short || !(has_word_of_a_fight(&row.text) || is_labelled_number)
        }
        _ => true,
    }
}

fn has_word_of_a_fight(text: &str) -> bool {
    regex!(
        r"(?i)\b(immun|resist|vulnerab|regain|regenerat|(dis)?advantage|attack|damage|hit point|saving throw)",
        r"|\b(hp|dc|dr|saves?|turn|round)\b|\dd\d"
    )
    .is_match(text)
}

/// Files a labelled line, and any others that share its row. Returns the last of them.
fn add_lines(block: &mut StatBlock, mut line: Line, mut text: &str) -> Line {
    while text.len() <= MAX_ENTRY_BYTES
        && let Some((start, next)) = next_label(line, text)
    {
        add_line(block, line, text[..start].trim_end_matches([' ', ',', ';']));
        (line, text) = next;
    }
    add_line(block, line, text);
    line
}

/// Where another line starts in the text of one, with its label and its own text.
fn next_label(line: Line, text: &str) -> Option<(usize, (Line, &str))> {
    let labels = match line {
        Line::ArmorClass | Line::Initiative | Line::HitPoints => {
            regex!(r"(?i)\b(initiative|hit points|hp|speed):? *[-+\d]")
        }
        _ => regex!(
            r"\b((Damage |Condition )?(Immunities|Resistances|Vulnerabilities)",
            r"|Saving Throws|Skills|Senses|Languages|Challenge)\b"
        ),
    };
    let start = labels.find(text)?.start();
    Some((start, label(&text[start..])?))
}

fn add_line(block: &mut StatBlock, line: Line, text: &str) {
    if line != Line::Unused {
        return block.extend(line, ", ", text);
    }
    if has_word_of_a_fight(text) {
        block.add(Section::OtherActions, &opening_words(text), text);
    }
    // Only the latest is kept, to tell whether it is wrapped.
    block.lines[line] = text.into();
}
