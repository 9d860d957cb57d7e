//! Entries as their book meant them, where a source has cut one in two, run several together or misfiled one.

use super::lair;
use crate::import::block::{Entry, Section};

pub fn entries(entries: &[Entry]) -> Vec<Entry> {
    let mut mended: Vec<Entry> = Vec::new();
    let mut has_actions_begun = false;
    for mut entry in lair::with_each_action(entries).into_iter().filter(|entry| !is_stray_copy(entry, entries)) {
        if entry.section == Section::Traits && is_action(&entry, has_actions_begun) {
            (entry.section, has_actions_begun) = (Section::Actions, true);
        }
        match mended.last_mut().filter(|last| last.section == entry.section) {
            Some(list) if is_line_of_spells(&entry, list) => list.text += &format!("\n{}: {}", entry.title, entry.text),
            Some(last) if is_later_paragraph(&entry) => last.text += &format!("\n{}. {}", entry.title, entry.text),
            _ => mended.push(with_options_apart(with_limit_in_title(entry))),
        }
    }
    mended
}

/// Some sources list the legendary actions among the bonus actions as well.
fn is_stray_copy(entry: &Entry, entries: &[Entry]) -> bool {
    let is_original =
        |other: &Entry| other.section == Section::Legendary && other.title == entry.title && other.text == entry.text;
    let has_cost = |other: &Entry| other.section == Section::BonusActions && other.title.contains("(Costs ");
    entry.section == Section::BonusActions && entries.iter().any(is_original) && entries.iter().any(has_cost)
}

/// Where a heading was lost, actions stand among the traits. After the first, so is whatever recharges on a die.
fn is_action(entry: &Entry, has_actions_begun: bool) -> bool {
    let is_attack =
        regex!(r"^(Melee|Ranged|Melee or Ranged) (Weapon |Spell )?Attack( Roll)?: *\+\d").is_match(&entry.text);
    // A numbered one is a row of a table.
    (is_attack && !entry.title.starts_with(char::is_numeric))
        || entry.title == "Multiattack"
        || (has_actions_begun && regex!(r"Recharge \d").is_match(&entry.title))
}

/// Some sources make an entry of each line of a spell list.
fn is_line_of_spells(entry: &Entry, list: &Entry) -> bool {
    let is_line =
        regex!(r"(?i)^(at[- ]will|cantrips?|constant|\d+ ?/ ?(day|rest|week)|\d\w\w[- ]level)( each| ?\(.*\))?$");
    entry.title.len() < 40 && is_line.is_match(&entry.title) && list.title.to_lowercase().contains("spell")
}

/// Some take the first sentence of any paragraph for a name.
fn is_later_paragraph(entry: &Entry) -> bool {
    let goes_on = regex!(r"^(If|It|This|(An?|The|Each) ([a-z]+ )?(creature|target))( [a-z][^ ]*){3}[^:]*$");
    entry.section != Section::Lair && goes_on.is_match(&entry.title)
}

/// `Spit.` and `(Recharge 6). The toad…`
fn with_limit_in_title(entry: Entry) -> Entry {
    match regex!(r"(?is)^(\((?:(?:recharge|costs|\d)[^()]*|[^()]* only)\))[.:]? *(.*)").captures(&entry.text) {
        Some(found) => {
            Entry { title: format!("{} {}", entry.title, &found[1]), text: found[2].into(), ..entry.clone() }
        }
        None => entry,
    }
}

/// A list of options whose line breaks were lost without even a space.
fn with_options_apart(mut entry: Entry) -> Entry {
    if entry.text.contains("following:") {
        let option = regex!(r"([a-z)][.:])((?:[A-Z][a-z'-]+ ?){1,4}[.:] )");
        entry.text = option.replace_all(&entry.text, "$1\n$2").into_owned();
    }
    entry
}
