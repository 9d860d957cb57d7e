//! The few characters that stand for a combatant on a map.

use std::collections::BTreeSet;

use crate::scenario::Encounter;

/// In roster order, and no two alike: a letter for the creature, in capitals on the leading side, and its number if it
/// has copies. Past the alphabet there are more letters.
pub(super) fn marks(encounter: &Encounter) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let letters = encounter.members.iter().map(|member| {
        let own = member.name.chars().filter(char::is_ascii_alphabetic).map(String::from);
        let is_lead = member.side == encounter.lead_side();
        let cased = |letters: String| if is_lead { letters.to_ascii_uppercase() } else { letters.to_ascii_lowercase() };
        own.chain((0..).map(lettered)).map(cased).find(|letters| taken.insert(letters.clone())).unwrap_or_default()
    });
    let letters: Vec<_> = letters.collect();
    let marks = encounter.roster.iter().map(|recruit| {
        let number = if encounter[recruit.member].count > 1 { recruit.copy.to_string() } else { String::new() };
        format!("{}{number}", letters[recruit.member.index()])
    });
    marks.collect()
}

/// `a` to `z`, and then `aa`.
fn lettered(number: usize) -> String {
    let first = (number / 26).checked_sub(1).map(lettered).unwrap_or_default();
    format!("{first}{}", char::from(b'a' + (number % 26) as u8))
}
