//! What a row opens with: the label of a line, the heading of a section or the title of an entry.

use super::rows::Row;
use crate::import::block::{Line, Section};

/// The line that a row is labelled as, and the rest of it.
pub fn label(text: &str) -> Option<(Line, &str)> {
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

/// The section that a row is the heading of, and what it has in brackets, as in `Reactions (1/round)`.
pub fn section(row: &Row) -> Option<(Section, &str)> {
    let Some(found) = regex!(r"^([^(\[]*?) *[(\[](.*)[)\]]:?$").captures(&row.text) else {
        return Some((section_named(&row.text)?, ""));
    };
    // In plain text, `Spellcasting (Psionics)` and `Attack (Costs 2 Actions)` are titles.
    let is_heading = row.is_heading || regex!(r"(?i)(action|trait)s$").is_match(&found[1]);
    Some((section_named(&found[1]).filter(|_| is_heading)?, found.get(2)?.as_str().trim()))
}

fn section_named(text: &str) -> Option<Section> {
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
pub fn title(row: &Row, uses_bold: bool) -> Option<(&str, &str)> {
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
pub fn opening_words(text: &str) -> String {
    let words = text.split(['.', ':', '(']).next().unwrap_or_default().split_whitespace();
    words.take(4).collect::<Vec<_>>().join(" ")
}
