//! Stat blocks laid out for reading: text pasted from a PDF, Markdown, and Homebrewery old and new.

use super::{markup, scores};
use crate::{
    import::block::{Line, MAX_ENTRY_BYTES, Section, StatBlock},
    text::quoted,
};

const MAX_TITLE_BYTES: usize = 200;

/// A line of the page without its markup.
#[derive(Default)]
struct Row {
    text: String,
    is_heading: bool,
    /// It has a bullet.
    is_item: bool,
    /// The length of the bold words that it opens with.
    bold: Option<usize>,
    follows_gap: bool,
    /// The frame around a stat block closed just before it.
    follows_frame: bool,
    /// What a scan had made of its digits.
    mended: Vec<String>,
}

/// Every stat block on a page. Each is found by its Armor Class, with its type and name just above.
pub fn read(text: &str) -> Vec<Result<StatBlock, String>> {
    let rows = rows(text);
    let is_armor = |row: &Row| label(&row.text).is_some_and(|(line, _)| line == Line::ArmorClass);
    let is_type = |row: &Row| regex!(r"(?i)^(tiny|small|medium|large|huge|gargantuan)\b").is_match(&row.text);
    let mut starts = Vec::new();
    // A block that lacks its Armor Class must not run on from the one before it.
    let lacks_armor = |index: usize| {
        index > 1
            && is_type(&rows[index - 1])
            && label(&rows[index].text).is_some_and(|(line, _)| line == Line::HitPoints)
    };
    for armor in (0..rows.len()).filter(|&index| is_armor(&rows[index]) || lacks_armor(index)) {
        let above = |count: usize| armor.checked_sub(count);
        let kind = [1, 2, 3]
            .into_iter()
            .filter_map(above)
            .find(|&row| row > 0 && is_type(&rows[row]) && !rows[row].is_heading);
        // Wrapped prose can start a line with "AC 15" too, but has no Hit Points line after it.
        let has_hp = rows[armor..]
            .iter()
            .take(5)
            .any(|row| regex!(r"(?i)(^|\d\)? )(hit points|hp)\b:? *\d").is_match(&row.text));
        if kind.is_some() || has_hp {
            let name = kind.unwrap_or(armor).saturating_sub(1);
            if starts.last().is_none_or(|&(earlier, _)| name > earlier) {
                starts.push((name, kind.is_some()));
            }
        }
    }
    let ends = starts.iter().skip(1).map(|(name, _)| *name).chain([rows.len()]);
    let block = |(&(name, has_type), end): (&(usize, bool), usize)| {
        if is_armor(&rows[name]) || (!has_type && !rows[name].is_heading && is_type_line(&rows[name].text)) {
            return Err("a stat block has no name above it".into());
        }
        stat_block(&rows[name..end], has_type).map_err(|problem| format!("{}: {problem}", quoted(&rows[name].text)))
    };
    starts.iter().zip(ends).map(block).collect()
}

/// Whether a row gives a size, a type and an alignment. A name may begin with a size, too.
fn is_type_line(text: &str) -> bool {
    regex!(r"(?i)^(tiny|small|medium|large|huge|gargantuan) .*, *(any|unaligned|typically|lawful|neutral|chaotic)")
        .is_match(text)
}

fn rows(text: &str) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    let (mut next, mut was_quoted) = (Row::default(), false);
    // A line break inside a quoted frame stays inside it.
    let break_inside = |line: &str| match line.trim_start().starts_with('>') && line.contains('<') {
        true => regex!(r"(?i)<br ?/?>").replace_all(line, "\n> ").into_owned(),
        false => line.to_owned(),
    };
    for line in markup::ordinary(&text.lines().map(break_inside).collect::<Vec<_>>().join("\n")).lines().map(str::trim)
    {
        next.follows_frame |= line == "}}" || (was_quoted && line.is_empty());
        was_quoted = line.starts_with('>');
        next.is_item = regex!(r"^[> ]*[-*+•] +[^\d ]").is_match(line);
        // A sign before a number is part of wrapped dice, and no bullet.
        let line = regex!(r"^[> ]*(?:[-*+•] +([^\d ])|\{\{[^ ]*|\\(?:page|column)\w*)?").replace(line, "$1");
        let text = markup::unmarked(&line.trim_start_matches('#').replace("::", " ").replace('|', " "));
        let text = with_digits_mended(text, &mut next.mended);
        if !text.chars().any(char::is_alphanumeric) {
            next.follows_gap = true;
            continue;
        }
        let bold = regex!(r"^[*_]{2,3}([^*_]+)[*_]").captures(&line).map(|lead| markup::unmarked(&lead[1]));
        let bold = bold.filter(|lead| text.starts_with(lead)).map(|lead| lead.len());
        match rows.last_mut() {
            // A name's limits may be wrapped in the middle of their brackets.
            Some(last)
                if !next.follows_gap
                    && text.contains(')')
                    && last.text.len() < MAX_TITLE_BYTES
                    && regex!(r"^[^.:]*\([^)]*$").is_match(&last.text) =>
            {
                join(&mut last.text, &text);
            }
            _ => rows.push(Row { text, is_heading: line.starts_with('#'), bold, ..std::mem::take(&mut next) }),
        }
    }
    rows
}

/// A scan may have `O` for 0, and `l` or `I` for 1.
fn with_digits_mended(text: String, mended: &mut Vec<String>) -> String {
    let is_suspect = |pair: &[u8]| {
        matches!(pair, [b'0'..=b'9' | b'd', b'O' | b'l' | b'I'] | [b'O' | b'l' | b'I', b'0'..=b'9' | b'd'])
    };
    if !text.as_bytes().windows(2).any(is_suspect) {
        return text;
    }
    let mend = |found: &regex_lite::Captures| {
        let digits = found[0].replace('O', "0").replace(['l', 'I'], "1");
        let is_number = found[0].contains(|letter: char| letter.is_ascii_digit()) && digits != found[0];
        mended.extend(is_number.then(|| format!("`{}` is {digits}", &found[0])));
        if is_number { digits } else { found[0].to_owned() }
    };
    regex!(r"\b[\dOlI]+(d[\dOlI]+)?\b").replace_all(&text, mend).into_owned()
}

fn stat_block(rows: &[Row], has_type: bool) -> Result<StatBlock, String> {
    let mut block = StatBlock { name: rows[0].text.clone(), ..StatBlock::default() };
    block.assumed.extend(rows.iter().flat_map(|row| row.mended.clone()));
    let uses_bold =
        rows.iter().any(|row| row.bold.is_some() && label(&row.text).is_none() && title(row, true).is_some());
    let (mut cells, mut last_line) = (String::new(), has_type.then_some(Line::SizeAndType));
    let mut body = &rows[1..];
    while let [row, rest @ ..] = body {
        if let Some((line, text)) = label(&row.text) {
            last_line = Some(add_lines(&mut block, line, text));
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
    scores::read(&cells, &mut block)?;
    let line_of = |row: &Row| label(&row.text).map(|(line, _)| line);
    if body.windows(2).any(|pair| line_of(&pair[0]) == Some(Line::HitPoints) && line_of(&pair[1]) == Some(Line::Speed))
    {
        return Err("the stat block after it has no Armor Class".into());
    }
    entries(body, uses_bold, &mut block);
    Ok(block)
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

fn entries(rows: &[Row], uses_bold: bool, block: &mut StatBlock) {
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

/// Enough of the end of a text to tell how it ends.
fn tail(text: &str) -> &str {
    &text[text.floor_char_boundary(text.len().saturating_sub(MAX_TITLE_BYTES))..]
}

/// The line that a row is labelled as, and the rest of it.
fn label(text: &str) -> Option<(Line, &str)> {
    let found = regex!(
        r"(?i)^(?:(armou?r class|ac|initiative|hit points|hp|challenge rating|challenge|cr|proficiency bonus|pb)\b[:.]? *([-+\d½¼⅛—].*)",
        r"|(speed|saving throws|saves|skills|senses|languages|gear|habitat|treasure|condition immunit(?:y|ies)",
        r"|damage reductions?|reductions?|vulnerable|resistant|immune",
        r"|(?:damage )?(?:vulnerabilit(?:y|ies)|resistances?|immunit(?:y|ies)))(?::| |$) *(.*))"
    )
    .captures(text)?;
    let (name, rest) = (found.get(1).or(found.get(3))?.as_str(), found.get(2).or(found.get(4))?.as_str());
    // In lower case these are the words of a wrapped sentence.
    if matches!(name, "vulnerable" | "resistant" | "immune" | "reduction") {
        return None;
    }
    // A trait's name may begin with one of these words.
    if regex!(r"^(?:(?:[A-Z][\w']*|of|to|the|and) ?)+(\([^)]*\))?\. +[A-Z]").is_match(rest) {
        return None;
    }
    let line = match name.to_lowercase().trim_start_matches("damage ") {
        "ac" | "armor class" | "armour class" => Line::ArmorClass,
        "initiative" => Line::Initiative,
        "hp" | "hit points" => Line::HitPoints,
        "speed" => Line::Speed,
        "saving throws" | "saves" => Line::Saves,
        "skills" => Line::Skills,
        "senses" => Line::Senses,
        "gear" => Line::Gear,
        "cr" | "challenge" | "challenge rating" => Line::Challenge,
        name if name.starts_with("vuln") => Line::Vulnerabilities,
        name if name.starts_with("resist") => Line::Resistances,
        name if name.starts_with("reduction") => Line::Reductions,
        name if name.starts_with("immun") => Line::Immunities,
        name if name.starts_with("condition") => Line::ConditionImmunities,
        _ => Line::Unused,
    };
    Some((line, rest))
}

fn section(text: &str) -> Option<Section> {
    // In lower case it is the last word of a wrapped line.
    if text.starts_with(char::is_lowercase) {
        return None;
    }
    Some(match text.to_lowercase().trim_end_matches([':', '.']).trim_end_matches('s') {
        "trait" | "special trait" | "special abilitie" | "feature" | "abilitie" | "spell" | "spellcasting" => {
            Section::Traits
        }
        "action" | "attack" => Section::Actions,
        "bonus action" => Section::BonusActions,
        "reaction" => Section::Reactions,
        "legendary action" => Section::Legendary,
        "lair action" => Section::Lair,
        "mythic action" | "villain action" => Section::OtherActions,
        "regional effect" | "description" => Section::Lore,
        _ => return None,
    })
}

/// The name that a row opens with, and the rest of it.
fn title(row: &Row, uses_bold: bool) -> Option<(&str, &str)> {
    let is_part_of_entry = regex!(
        r"(?i)^(at will|cantrips|\d|hit\b( or miss)?:|miss:|trigger:|response|(first |second )?failure|success",
        r"|(melee|ranged)[a-z ]* attack( roll)?:|\w+ saving throw:)"
    );
    let (title, text) = match row.bold {
        _ if is_part_of_entry.is_match(&row.text) => return None,
        Some(length) => {
            let limits = regex!(r"^ *\([^)]*\)").find(&row.text[length..]).map_or(0, |limits| limits.end());
            row.text.split_at(length + limits)
        }
        None => {
            let name = regex!(
                r"^[A-ZÀ-Þ][^ .:,()]*(?:,? (?:[A-ZÀ-Þ][^ .:,()]*|\+\d|of|the|and|or|a|an|to|in|on|from|with|for|by|into)){0,6}",
                r"(?: ?\([^)]*\))*(?:[.!](?: |$)|: )"
            );
            let attack = regex!(r"^([^.:]{1,60}[.:]) *(?:Melee|Ranged)[A-Za-z ]* (?i:attack)").captures(&row.text);
            let name = name.find(&row.text).filter(|_| !uses_bold || row.follows_gap);
            row.text.split_at(attack.map(|found| found[1].len()).or(name.map(|name| name.end()))?)
        }
    };
    Some((title, text.trim_start_matches(['.', ':', ' '])))
}

/// A name for text that has none.
fn opening_words(text: &str) -> String {
    let words = text.split(['.', ':', '(']).next().unwrap_or_default().split_whitespace();
    words.take(4).collect::<Vec<_>>().join(" ")
}

/// Undoes a line break, and the hyphen of a word that it split.
fn join(text: &mut String, next: &str) {
    let last_word = tail(text).rsplit(' ').next().unwrap_or_default();
    if regex!(r"^[A-Za-z(]+-$").is_match(last_word) && next.starts_with(char::is_lowercase) {
        if !matches!(last_word.to_lowercase().as_str(), "non-" | "shape-" | "one-" | "two-") {
            text.pop();
        }
    } else if !text.is_empty() && !regex!(r"\w-$").is_match(last_word) {
        text.push(' ');
    }
    *text += next;
}
