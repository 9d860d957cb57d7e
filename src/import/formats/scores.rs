//! The ability table of a printed stat block, however its rows and columns fell apart.

use strum::VariantArray;

use crate::{
    import::block::{Line, StatBlock},
    rules::{Ability, ability_modifier},
    text::Word,
};

/// Reads the scores, and the saves if the table has them, from the table's cells in reading order.
pub fn read(cells: &str, block: &mut StatBlock) -> Result<(), String> {
    let cells = regex!(r"([+-]) +").replace_all(&cells.to_lowercase(), "$1").into_owned();
    if cells.trim().is_empty() || with_saves(&cells, block) {
        return Ok(());
    }
    let bare = regex!(r"\([^)]*\)|[+-]\d+").replace_all(&cells, " ");
    let scores: Vec<i32> = regex!(r"\d+").find_iter(&bare).filter_map(|score| score.as_str().parse().ok()).collect();
    if scores.len() != Ability::VARIANTS.len() {
        return Err(format!("the ability table should hold six scores, and holds {}", scores.len()));
    }
    let labels = regex!(r"\b(str|dex|con|int|wis|cha)").find_iter(&cells);
    let labels: Vec<Ability> = labels.filter_map(|label| Ability::from_word(label.as_str())).collect();
    let order = if labels.len() == scores.len() { &labels } else { Ability::VARIANTS };
    order.iter().zip(scores).for_each(|(ability, score)| block.scores[*ability] = Some(score));
    Ok(())
}

/// The 2024 table: a score, a modifier and a save after each label.
fn with_saves(cells: &str, block: &mut StatBlock) -> bool {
    let row = regex!(r"\b(str|dex|con|int|wis|cha)[a-z]* *(?:(\d{1,3}) +)?([+-]\d{1,3}|0) +([+-]?\d{1,3})\b");
    let rows: Vec<_> = row.captures_iter(cells).collect();
    if !Ability::VARIANTS.iter().all(|ability| rows.iter().any(|row| &row[1] == ability.word())) {
        return false;
    }
    for row in rows {
        let number = |group: usize| row.get(group).and_then(|cell| cell.as_str().parse::<i32>().ok());
        let (Some(ability), Some(modifier), Some(mut save)) = (Ability::from_word(&row[1]), number(3), number(4))
        else {
            continue;
        };
        let score = number(2).unwrap_or_else(|| {
            let score = (10 + 2 * modifier).max(1);
            block.assumed.push(format!("{} is {score}, as only its modifier is given", ability.name()));
            score
        });
        if modifier < 0 && row[4] == (-modifier).to_string() {
            save = modifier;
            block.assumed.push(format!("the {} save, which has no sign, is {save}", ability.name()));
        }
        block.scores[ability] = Some(score);
        if save != ability_modifier(score) {
            block.extend(Line::Saves, ", ", &format!("{ability} {save:+}"));
        }
    }
    true
}
