//! The sentences that open the legendary actions.

use serde_json::{Value, json};

use super::has_words;
use crate::import::{
    block::{Line, Section, StatBlock},
    findings::Findings,
    wording::count,
};

/// Reads how many there are, and reports whatever else is said that the rules do not say of every creature.
pub fn read(block: &StatBlock, creature: &mut Value, findings: &mut Findings) {
    let mut preamble = block.lines[Line::LegendaryUses].trim().to_lowercase();
    // A name may have a comma, or be long.
    if block.name.contains([',', '.', ' ']) {
        preamble = preamble.replace(&block.name.to_lowercase(), "creature");
    }
    for clause in preamble.split(['.', ',', ';', ':', '(', ')', '\n']).map(str::trim).filter(|it| !is_stock(it)) {
        findings.not_understood("Legendary Actions", clause, is_limit(clause));
    }
    if !block.entries.iter().any(|entry| entry.section == Section::Legendary) {
        return;
    }
    let counts = regex!(r"(\w+) legendary actions?\b|can take (\w+)|uses:+ *(\d+)|^(\w+) ?(?:/|per |[.,]|$)");
    let number = |found: regex_lite::Captures| found.iter().skip(1).flatten().find_map(|word| count(word.as_str()));
    let uses = counts.captures_iter(&preamble.replace("only one legendary", "")).find_map(number);
    if uses.is_none() {
        findings.assume("three legendary actions a round");
    }
    creature["legendary_actions"] = uses.unwrap_or(3).into();
    if let Some(found) = regex!(r"(\w+) in (its )?lair").captures(&preamble) {
        creature["lair"]["legendary_actions"] = json!(count(&found[1]));
    }
}

fn is_stock(clause: &str) -> bool {
    let stock = regex!(
        r"^(?P<subject>(?:[^ ]+ ){0,5}?)(?:",
        r"(can take|can use|takes|has) (up to )?\w+ legendary actions?( (per|each|a) round)?",
        r"|regains? (all |the |its |any )?((spent|expended) )?(legendary actions?|uses|them)",
        r" at the start of (each of )?\w+ turns?",
        r"|can expend a use to take one of the following actions|spends them)",
        r"|^(legendary )?(actions?( uses)?|uses)$|^(or )?\w+ in (its )?lair$",
        r"|^(\d+|one|two|three|four|five)( (legendary )?(actions?|uses?))?( ?(/|per) ?round)?$",
        r"|spent legendary actions are regained at the start of \w+ turn",
        r"|choosing from (one of )?(the (options? below|following( options)?)|these)",
        r"|(only )?one (legendary action )?(option )?(can be used )?at a time",
        r"|(only )?(at the end of|immediately after) another creature'?s turn|between other turns|\band\b"
    );
    let limits_subject =
        stock.captures(clause).is_some_and(|it| it.name("subject").is_some_and(|it| is_limit(it.as_str())));
    !limits_subject && !has_words(&stock.replace_all(clause, ""))
}

fn is_limit(words: &str) -> bool {
    regex!(r"\b(only|if|when|while|unless|until|once|after|can't|cannot|bloodied|form)\b").is_match(words)
}
