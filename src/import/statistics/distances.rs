//! Speeds and senses: lists of distances, each with its name before or after it.

use regex_lite::Captures;
use serde_json::Value;

use super::has_words;
use crate::import::{findings::Findings, table};

pub fn speeds(line: &str, creature: &mut Value, findings: &mut Findings) {
    let in_usual_form = regex!(r"[^,(]*\([^)]*(form|when|while)[^)]*\)").replace_all(line, |found: &Captures| {
        findings.assume(format!("it moves without \"{}\"", found[0].trim()));
        found[0].split('(').next().filter(|_| line.starts_with(&found[0])).unwrap_or_default().to_owned()
    });
    for (position, piece) in pieces(&in_usual_form).enumerate() {
        if position > 0 && regex!(r"\bforms?\b").is_match(piece) {
            findings.assume(format!("it moves without \"{piece}\""));
        } else if has_words(&take_speeds(piece, creature)) {
            findings.not_understood("Speed", piece, false);
        }
    }
    if line.contains("hover") && table::has_any(creature, &["fly"]) {
        creature["hover"] = true.into();
    }
    if creature["speed"].is_null() && table::has_any(creature, &["fly", "swim", "climb", "burrow"]) {
        creature["speed"] = 0.into();
    } else if creature["speed"].is_null() {
        findings.assume("a Speed of 30 feet");
    }
    if let Some(choice) = regex!(r"(walk|fly|swim|climb|burrow)[a-z]* or \w+ \d+").find(line) {
        findings.assume(format!("it has the first Speed of \"{}\"", choice.as_str()));
    }
}

/// Gives the creature the Speeds in one piece of the line. Returns the other words.
fn take_speeds(piece: &str, creature: &mut Value) -> String {
    let speed = regex!(
        r"(?:\b(walk|fly|swim|climb|burrow)[a-z]*(?: or \w+| speed)?:? *|^\W*(?:(?:base |land )?speed:? *|land )?)(\d+)"
    );
    let piece = with_names_first(piece);
    let rest = speed.replace_all(&piece, |found: &Captures| {
        let key = found.get(1).map(|mode| mode.as_str()).filter(|mode| *mode != "walk").unwrap_or("speed");
        if creature[key].is_null() && (key == "speed" || &found[2] != "0") {
            creature[key] = found[2].into();
        }
        if creature[key].is_null() || creature[key] == found[2] { " ".into() } else { found[0].to_owned() }
    });
    regex!(r"\b(ft|feet|foot|speed|and|(can )?hover(s|ing)?|none)\b").replace_all(&rest, "").into_owned()
}

/// Each sense, with its range.
pub fn senses(line: &str, creature: &mut Value, findings: &mut Findings) {
    let sense = regex!(
        r"(blindsight|darkvision|tremorsense|truesight)(?:(?: out to| range)?[ :(]*(\d+) ?(m\b|met|mile|square)?)?"
    );
    let remark = regex!(r"\(([^()]*[a-z]{4}[^()]*)\)|(blind beyond[^,;]*)");
    let usual = regex!(r"passive (perception|insight|investigation)?:? *\d*|\b(pp:? ?\d+|ft|feet|foot|and|none)\b");
    for piece in pieces(line) {
        let ordered = with_names_first(piece);
        let mut has_ranges = true;
        let rest = sense.replace_all(&ordered, |found: &Captures| {
            match found.get(2).filter(|_| found.get(3).is_none()) {
                Some(feet) if feet.as_str() == "0" => {}
                Some(feet) => creature[&found[1]] = feet.as_str().into(),
                None => has_ranges = false,
            }
            " "
        });
        for found in remark.captures_iter(&ordered) {
            let words = found.get(1).or(found.get(2)).map_or("", |words| words.as_str());
            findings.assume(format!("its senses work without \"{words}\""));
        }
        if !has_ranges || has_words(&usual.replace_all(&remark.replace_all(&rest, ""), "")) {
            findings.not_understood("Senses", piece, false);
        }
    }
}

/// The items of a list. A comma in brackets does not end one.
fn pieces(line: &str) -> impl Iterator<Item = &str> {
    regex!(r"(?:\([^()]*\)|[^,;\n])+").find_iter(line).map(|piece| piece.as_str().trim())
}

/// `60 ft. fly` as `fly 60 ft.`; but in `30 ft. fly 60 ft.`, the name belongs to the number after it.
fn with_names_first(piece: &str) -> String {
    const NAME: &str = "((?:walk|fly|swim|climb|burrow)(?:m?ing)?|blindsight|darkvision|tremorsense|truesight)";
    let name_last = regex!(r"(\d+[ -]?(?:ft|feet|foot|m|')?\.?) *(?:of )?(?:", NAME, r"\b|\(", NAME, r"\))");
    let ends_with_name = regex!(r"^\W*\d.*", NAME, r"(?:[^\d]|passive \w+ \d+)*$");
    match ends_with_name.is_match(piece) {
        true => name_last.replace_all(piece, "$2$3 $1").into_owned(),
        false => piece.into(),
    }
}
