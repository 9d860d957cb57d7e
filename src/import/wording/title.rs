//! An entry's name, and the cost and limits that its title and section give it.

use serde_json::{Value, json};

use super::{Reading, prose::Subject};
use crate::{
    import::{
        block::{Entry, Section, StatBlock},
        table::{self, has_any},
    },
    text::slug,
};

const LIMITS: [&str; 3] = ["uses", "per", "recharge"];

/// An entry, ready to be read.
pub struct Passage {
    pub name: String,
    pub section: Section,
    pub original: String,
    pub sentences: Vec<String>,
    /// The action keys that the title and section imply.
    pub keys: Value,
    /// The entry whose uses it shares with its other options.
    parent: Option<String>,
    /// Words in the title's brackets that were not understood.
    pub unread_title: Option<String>,
    form: Option<String>,
}

/// A block's entries, with each option of a "one of the following" entry as an entry of its own.
pub fn passages(block: &StatBlock, subject: &Subject) -> Vec<Passage> {
    let mut passages: Vec<Passage> = Vec::new();
    let mut parent: Option<Passage> = None;
    for entry in block.entries.iter().flat_map(with_options) {
        let mut passage = Passage::new(&entry, subject);
        let shares_a_word = |other: &Passage| {
            slug(&other.name)
                .split('-')
                .any(|word| slug(&passage.name).split('-').any(|own| own == word.trim_end_matches('s')))
        };
        parent = parent.filter(|parent| {
            parent.section == passage.section
                && !has_any(&passage.keys, &LIMITS)
                && (entry.title.starts_with(OPTION) || shares_a_word(parent))
        });
        if let Some(parent) = &parent {
            (passage.keys, passage.parent) = (parent.keys.clone(), Some(parent.name.clone()));
        } else if passage.section != Section::Traits && introduces_options(&entry.text) {
            parent = Some(Passage::new(&entry, subject));
            if regex!(r"^@ uses one of the following[a-z ]*:?$").is_match(&passage.sentences.join(". ")) {
                continue;
            }
        }
        // A legendary action is often named after the action that it uses.
        if passage.section == Section::Legendary && passages.iter().any(|other| other.name == passage.name) {
            passage.name += " (Legendary)";
        }
        passages.push(passage);
    }
    // An introduction that no option followed is not understood.
    let named = |name: &str| passages.iter().any(|it| it.name == name || it.parent.as_deref() == Some(name));
    let orphans =
        block.entries.iter().filter(|entry| introduces_options(&entry.text)).map(|entry| Passage::new(entry, subject));
    let orphans: Vec<Passage> = orphans.filter(|passage| !named(&passage.name)).collect();
    passages.into_iter().chain(orphans).collect()
}

/// Marks the title of an option that was split off its entry.
const OPTION: char = '\u{1}';

fn introduces_options(text: &str) -> bool {
    let first_line = text.lines().next().unwrap_or_default();
    regex!(r"(?i)(one of the following|as detailed below)[^.]*[.:]$").is_match(first_line)
        && !regex!(r"(?i)spell").is_match(first_line)
}

fn with_options(entry: &Entry) -> Vec<Entry> {
    if !introduces_options(&entry.text) {
        return vec![entry.clone()];
    }
    let mut entries = vec![Entry { text: String::new(), ..entry.clone() }];
    for (number, line) in entry.text.lines().enumerate() {
        match (regex!(r"^([A-Z][\w' -]{1,40})\. (.*)").captures(line).filter(|_| number > 0), entries.last_mut()) {
            (Some(found), _) => entries.push(Entry {
                section: entry.section,
                title: format!("{OPTION}{}", &found[1]),
                text: found[2].into(),
            }),
            (None, Some(last)) => last.text = format!("{} {line}", last.text).trim().into(),
            (None, None) => {}
        }
    }
    entries
}

impl Passage {
    fn new(entry: &Entry, subject: &Subject) -> Self {
        let cost = match entry.section {
            Section::BonusActions => Some("bonus"),
            Section::Reactions => Some("reaction"),
            Section::Legendary => Some("legendary"),
            _ => None,
        };
        let brackets = regex!(r" *\(([^)]*)\)?");
        let name = brackets.replace_all(entry.title.trim_start_matches(OPTION), "").trim().to_owned();
        let mut passage = Self {
            name: if name.is_empty() { "Unnamed".into() } else { name },
            section: entry.section,
            original: entry.text.replace('\n', " "),
            sentences: subject.sentences(&entry.text),
            keys: json!({ "cost": cost }),
            parent: None,
            unread_title: None,
            form: None,
        };
        for found in brackets.captures_iter(&entry.title) {
            for words in found[1].to_lowercase().split([';', ',']).map(str::trim) {
                match limit(words) {
                    Some(keys) => table::overlay(&mut passage.keys, keys),
                    None if regex!(r"forms? only$|^requires|handed$").is_match(words) => {
                        passage.form = Some(words.into())
                    }
                    None => passage.unread_title = Some(words.into()),
                }
            }
        }
        // A limit may also stand outside brackets.
        if let Some(found) = regex!(r"(?i)[ ,:-]+(recharges? .*|\d+/day.*)$").captures(&passage.name.clone()) {
            passage.name.truncate(passage.name.len() - found[0].len());
            match limit(&found[1].to_lowercase()) {
                Some(keys) => table::overlay(&mut passage.keys, keys),
                None => passage.unread_title = Some(found[1].into()),
            }
        }
        passage
    }

    /// Adds an entry's actions to its reading, each under the title's cost and limits. Several share their uses.
    pub fn limit(&self, actions: Vec<Value>, reading: &mut Reading) {
        if actions.is_empty() {
            return;
        }
        let mut keys = self.keys.clone();
        if has_any(&keys, &LIMITS) && (actions.len() > 1 || self.parent.is_some()) && keys["per"] != "turn" {
            let pool = slug(self.parent.as_ref().unwrap_or(&self.name));
            let [uses, per, recharge] = LIMITS.map(|key| table::take(&mut keys, key));
            reading.keys["pools"][&pool] =
                json!({ "size": uses.as_u64().unwrap_or(1), "per": per, "recharge": recharge });
            keys["spend"][&pool] = 1.into();
        }
        if let Some(form) = &self.form {
            reading.findings.assume(format!("{} ({form}) is always at hand", self.name));
        }
        for mut action in actions {
            // The title's own limit is the stricter of the two.
            if has_any(&keys, &LIMITS) && action["per"] == "round" {
                _ = (table::take(&mut action, "per"), table::take(&mut action, "uses"));
            }
            if table::merge(&mut action, keys.clone()).is_none() {
                return reading.demote();
            }
            table::push(&mut reading.keys, "action", action);
        }
    }
}

/// The keys for words such as `recharge 5-6` or `3/day`.
fn limit(words: &str) -> Option<Value> {
    let number = regex!(r"\d{1,4}").find(words).and_then(|digits| digits.as_str().parse::<u64>().ok());
    let says = |pattern: &regex_lite::Regex| pattern.is_match(words);
    Some(match words {
        _ if says(regex!(r"^(or )?\d+(/day)? in lair$|^psionics$")) => json!({}),
        _ if says(regex!(r"^recharges?:?( on)?( a)? ?[1-6]( ?(-|to|or|/) ?6|\+)?$")) => json!({ "recharge": number }),
        _ if says(regex!(r"^recharges? (after|on) a short( or (a )?long)? rest$")) => {
            json!({ "uses": 1, "per": "short-rest" })
        }
        _ if says(regex!(r"^recharges? (after|on) a long rest$|^once (per|a) day$")) => json!({ "uses": 1 }),
        _ if says(regex!(r"^\d+ ?(/|per) ?(day|long rest)$")) => json!({ "uses": number }),
        _ if says(regex!(r"^\d+ ?(/|per) ?(short( or long)? )?rest$")) => {
            json!({ "uses": number, "per": "short-rest" })
        }
        _ if says(regex!(r"^\d+ ?(/|per) ?round$")) => json!({ "uses": number, "per": "round" }),
        _ if says(regex!(r"^(costs )?\d+ (legendary )?actions?$")) => json!({ "legendary_cost": number }),
        "1/turn" => json!({ "per": "turn" }),
        "bonus action" => json!({ "cost": "bonus" }),
        _ => return None,
    })
}
