//! Stat blocks laid out for reading: text pasted from a PDF, Markdown, and Homebrewery old and new.

mod entries;
mod header;
mod labels;
mod rows;

use crate::{
    import::block::{Line, StatBlock},
    text::quoted,
};
use labels::{label, title};
use rows::Row;

/// Every stat block on a page. Each is found by its Armor Class, with its type and name just above.
pub fn read(text: &str) -> Vec<Result<StatBlock, String>> {
    let rows = rows::read(text);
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

fn stat_block(rows: &[Row], has_type: bool) -> Result<StatBlock, String> {
    let mut block = StatBlock { name: rows[0].text.clone(), ..StatBlock::default() };
    block.assumed.extend(rows.iter().flat_map(|row| row.mended.clone()));
    let uses_bold =
        rows.iter().any(|row| row.bold.is_some() && label(&row.text).is_none() && title(row, true).is_some());
    let body = header::read(&rows[1..], has_type, uses_bold, &mut block)?;
    let line_of = |row: &Row| label(&row.text).map(|(line, _)| line);
    if body.windows(2).any(|pair| line_of(&pair[0]) == Some(Line::HitPoints) && line_of(&pair[1]) == Some(Line::Speed))
    {
        return Err("the stat block after it has no Armor Class".into());
    }
    entries::read(body, uses_bold, &mut block);
    Ok(block)
}
