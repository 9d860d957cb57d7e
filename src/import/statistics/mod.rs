//! The lines at the head of a stat block, as creature keys.

mod distances;
mod legendary;

use serde_json::{Value, json};
use strum::VariantArray;

use super::{
    block::{Line, StatBlock},
    defenses,
    findings::Findings,
    table,
};
use crate::{
    rules::{Ability, Challenge, CreatureType, Size, Skill},
    text::{Word, quoted, slug},
};

/// Everything but the traits and actions.
pub fn read(block: &StatBlock, findings: &mut Findings) -> Result<Value, String> {
    let line = |line: Line| block.lines[line].trim().to_lowercase();
    // What a block that builds on another leaves unsaid is the other's.
    let says = |line: Line| block.base.is_none() || !block.lines[line].trim().is_empty();
    let mut creature = json!({ "name": block.name, "extends": block.base });
    if let Some(base) = &block.base {
        findings.assume(format!("it builds on the built-in {base}, which is that of the SRD 5.2"));
    }
    if says(Line::SizeAndType) {
        size_and_type(&line(Line::SizeAndType), &mut creature, findings, block.base.is_some());
    }
    if says(Line::Challenge) {
        challenge(&line(Line::Challenge), &mut creature, findings)?;
    }
    if says(Line::ArmorClass) {
        armor_class(&line(Line::ArmorClass), &mut creature, findings)?;
    }
    if says(Line::HitPoints) {
        hit_points(&line(Line::HitPoints), &mut creature, findings)?;
    }
    if says(Line::Speed) {
        distances::speeds(&line(Line::Speed), &mut creature, findings);
    }
    d20_tests(block, &mut creature, findings);
    table::merge(&mut creature, defenses::read(block, findings)).ok_or("its defences disagree")?;
    distances::senses(&line(Line::Senses).replace("keensense", "blindsight"), &mut creature, findings);
    legendary::read(block, &mut creature, findings);
    Ok(creature)
}

fn challenge(line: &str, creature: &mut Value, findings: &mut Findings) -> Result<(), String> {
    let rating = regex!(r"^[\d/.½¼⅛]+").find(line).map_or("", |rating| rating.as_str());
    match rating {
        "" => findings.assume("it has no challenge rating"),
        _ => creature["cr"] = rating.trim_end_matches('.').parse::<Challenge>()?.to_string().into(),
    }
    let usual = regex!(r"\d+|\b(xp|pb|proficiency|prof|bonus|or|in|its|lair|none|unknown)\b");
    let rest = line[rating.len()..].trim();
    let spare = usual.replace_all(&rest.replace("xp", " xp "), "").into_owned();
    // Some books give a role, as in `CR 1 Lurker`.
    if let Some(role) = regex!(r"^\W*([a-z]+)\W*$").captures(&spare) {
        findings.assume(format!("\"{}\", after its challenge rating, changes nothing", &role[1]));
    } else if has_words(&spare) {
        findings.not_understood("Challenge", rest, false);
    }
    Ok(())
}

fn has_words(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

fn armor_class(line: &str, creature: &mut Value, findings: &mut Findings) -> Result<(), String> {
    creature["ac"] = leading_number(line).ok_or_else(|| missing("Armor Class", line))?.into();
    if regex!(r"^\d+ *(\+|plus)").is_match(line) {
        findings.not_understood("Armor Class", line, false);
    } else if regex!(r"\d+").find_iter(line).count() > 1 {
        findings.assume(format!("its Armor Class is the first in \"{line}\""));
    }
    Ok(())
}

/// Scores, saves, skills and Initiative.
fn d20_tests(block: &StatBlock, creature: &mut Value, findings: &mut Findings) {
    let line = |line: Line| block.lines[line].trim().to_lowercase();
    for &ability in Ability::VARIANTS {
        creature["abilities"][ability.word()] = json!(block.scores[ability]);
    }
    let unscored: Vec<_> = block.scores.iter().filter(|(_, score)| score.is_none()).map(|(it, _)| it.name()).collect();
    if !unscored.is_empty() && block.base.is_none() {
        findings.assume(format!("a score of 10 in {}", unscored.join(", ")));
    }
    let ability =
        |name: &str| Ability::VARIANTS.iter().find(|it| name == it.word() || name == slug(it.name())).copied();
    for (name, bonus) in bonuses(&line(Line::Saves)) {
        match ability(&slug(&name)).zip(bonus) {
            Some((ability, bonus)) if bonus == block.modifier(ability) && block.base.is_none() => {}
            Some((ability, bonus)) => creature["saves"][ability.word()] = bonus.into(),
            None => findings.not_understood("Saving Throws", &name, false),
        }
    }
    for (name, bonus) in bonuses(&line(Line::Skills)) {
        match Skill::from_word(&name).zip(bonus) {
            Some((skill, bonus)) => creature["skills"][skill.word()] = bonus.into(),
            None => findings.leave_out(&name),
        }
    }
    let initiative = line(Line::Initiative);
    creature["initiative"] = json!(leading_number(&initiative).filter(|it| *it != block.modifier(Ability::Dex)));
    if let Some(edge) = ["disadvantage", "advantage"].into_iter().find(|edge| initiative.contains(edge)) {
        table::push(creature, "trait", json!({ "name": "Initiative Roll", edge: ["initiative"] }));
    } else if initiative.contains("take-ten") {
        creature["fixed_initiative"] =
            (10 + leading_number(&initiative).unwrap_or(block.modifier(Ability::Dex))).into();
    }
}

fn missing(what: &str, text: &str) -> String {
    if text.is_empty() {
        format!("it has no {what}")
    } else {
        format!("{} is not a number for its {what}", quoted(text))
    }
}

fn leading_number(text: &str) -> Option<i64> {
    regex!(r"^([+-] ?)?\d+(,\d{3}\b)*").find(text)?.as_str().replace([' ', ','], "").parse().ok()
}

fn size_and_type(line: &str, creature: &mut Value, findings: &mut Findings, has_base: bool) {
    let words = || line.split(|letter: char| !letter.is_alphabetic());
    let kind = words().find_map(|word| {
        let singular = word.replace("ies", "y");
        CreatureType::from_word(word).or(CreatureType::from_word(singular.trim_end_matches('s')))
    });
    let size = words().find_map(Size::from_word);
    creature["type"] = json!(kind.map(Word::word));
    creature["size"] = json!(size.map(Word::word));
    if kind.is_none() && !has_base {
        findings.assume("it is a Humanoid, as it has no creature type");
    }
    match size {
        None if has_base => {}
        None => findings.assume("it is Medium, as it has no size"),
        Some(size) if line.contains(" or ") && words().filter_map(Size::from_word).count() > 1 => {
            findings.assume(format!("it is {size}, the first of its sizes"));
        }
        Some(_) => {}
    }
}

fn hit_points(line: &str, creature: &mut Value, findings: &mut Findings) -> Result<(), String> {
    let dice = regex!(r"\d+ ?d ?\d+( *[+-] *\d+( ?d ?\d+)?)*");
    creature["hit_dice"] = json!(dice.find(line).map(|dice| dice.as_str().replace(' ', "")));
    let rest = dice.replace(line, "");
    creature["hp"] = json!(leading_number(&rest));
    if !table::has_any(creature, &["hp", "hit_dice"]) {
        return Err(missing("Hit Points", line));
    }
    if regex!(r"[a-z+]|\d[.,]\d\d?\b").is_match(&rest) {
        findings.not_understood("Hit Points", line, false);
    }
    Ok(())
}

/// The pieces of `Dex +5, Con +3`, each with its number if it has one.
fn bonuses(line: &str) -> Vec<(String, Option<i64>)> {
    let piece = regex!(r"([a-z][a-z' ]*):? *([+-]? ?\d+)?");
    let bonus = |found: regex_lite::Captures| {
        (found[1].trim().to_owned(), found.get(2).and_then(|number| leading_number(number.as_str().trim())))
    };
    piece.captures_iter(line).map(bonus).filter(|(name, _)| name != "none").collect()
}
