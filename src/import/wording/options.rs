//! Entries that offer a choice, such as "one of the following". Each option becomes a passage of its own.

use serde_json::json;

use super::{
    passage::{LIMITS, Passage},
    subject::Subject,
};
use crate::{
    import::{
        block::{Entry, Section},
        table::{self, has_any},
    },
    text::slug,
};

/// A choice is between at least two, whatever they are called.
const FEWEST_OPTIONS: usize = 2;
const STAGES: [&str; 4] = ["First ", "Second ", "Third ", "Fourth "];

pub fn passages(entries: &[Entry], subject: &Subject) -> Vec<Passage> {
    let mut passages: Vec<Passage> = Vec::new();
    let mut rest = entries;
    while let [entry, after @ ..] = rest {
        rest = after;
        let mut passage = Passage::new(entry, subject);
        // A legendary action is often named after the action that it uses.
        if passage.section == Section::Legendary && passages.iter().any(|other| other.name == passage.name) {
            passage.name += " (Legendary)";
        }
        let fillings = passage.fillings_among(rest, subject);
        if fillings.len() >= FEWEST_OPTIONS {
            rest = &rest[fillings.len()..];
            passages.extend(fillings);
            continue;
        }
        let (introduction, inline) = (entry.text.lines().next().unwrap_or_default(), inline_options(entry));
        let stages = passage.stages_among(if inline.is_empty() { rest } else { &inline }, introduction, subject);
        if stages.len() >= FEWEST_OPTIONS.max(inline.len()) {
            rest = if inline.is_empty() { &rest[stages.len()..] } else { rest };
            passages.extend(stages);
            continue;
        }
        let nested = rest.iter().take_while(|other| other.parent.as_ref() == Some(&entry.title)).count();
        if entry.section == Section::Traits || (nested == 0 && !introduces_options(introduction)) {
            passages.push(passage);
            continue;
        }
        let mut options: Vec<Passage> = inline.iter().map(|it| Passage::new(it, subject)).collect();
        if options.is_empty() {
            options = match nested {
                0 => passage.options_among(rest, subject),
                _ => rest[..nested].iter().map(|option| Passage::new(option, subject)).collect(),
            };
            rest = &rest[options.len()..];
        }
        let says_no_more =
            regex!(r"(?i)^([^.]{0,60} )?(uses|exhales|chooses) one of (the following|these)[a-z ]*[.:]$");
        options.iter_mut().for_each(|option| passage.adopt(option));
        if options.is_empty() || !(introduction.is_empty() || says_no_more.is_match(introduction)) {
            let text = if options.is_empty() { &entry.text } else { introduction };
            passages.push(Passage::new(&Entry { text: text.into(), ..entry.clone() }, subject));
        }
        passages.extend(options);
    }
    passages
}

fn introduces_options(line: &str) -> bool {
    (line.contains("one of the") || line.contains("detailed below"))
        && regex!(r"(?i)(one of (the following|these)|as detailed below)[^.]*[.:]$").is_match(line)
        && !line.to_lowercase().contains("spell")
}

fn inline_options(entry: &Entry) -> Vec<Entry> {
    let mut options: Vec<Entry> = Vec::new();
    for line in entry.text.lines().skip(1) {
        match (regex!(r"^(?:- )?([A-Z][\w' -]{1,40})[.:] (.*)").captures(line), options.last_mut()) {
            (Some(found), _) if !matches!(&found[1], "Failure" | "Success" | "Hit") && !found[1].ends_with("Throw") => {
                options.push(Entry {
                    section: entry.section,
                    title: found[1].into(),
                    text: found[2].into(),
                    parent: None,
                });
            }
            (_, Some(last)) => last.text += &format!(" {line}"),
            (_, None) => return Vec::new(),
        }
    }
    options
}

impl Passage {
    /// Puts an option under the limits of this entry, whether or not they are understood.
    fn adopt(&self, option: &mut Self) {
        table::overlay(&mut option.keys, self.keys.clone());
        option.title.unread.extend(self.title.unread.iter().cloned());
        option.parent = Some(self.name.clone());
    }

    /// "First Roar", "Second Roar" and so on, each of which is used once, in order, after the same introduction.
    fn stages_among(&self, entries: &[Entry], introduction: &str, subject: &Subject) -> Vec<Self> {
        let is_stage = |(entry, place): &(&Entry, &str)| {
            self.section.is_chosen() && entry.title.strip_prefix(place).is_some_and(|name| name == self.name)
        };
        let count = entries.iter().zip(STAGES).take_while(is_stage).count();
        let stage = |(used, entry): (usize, &Entry)| {
            let shared = regex!(r"(Each time|Whenever) [^.]*([.:]|$)").replace(introduction, "");
            let mut stage = Self::new(&Entry { text: format!("{shared} {}", entry.text), ..entry.clone() }, subject);
            self.adopt(&mut stage);
            let is_next = format!("pool {} = {}", slug(&self.name), count - used);
            stage.keys["uses"] = count.into();
            _ = table::merge(&mut stage.keys, json!({ "when": is_next }));
            stage
        };
        entries[..count].iter().enumerate().map(stage).collect()
    }

    /// The entries after it that are its options: they have no limit but its own, and are not plain attacks.
    fn options_among(&self, entries: &[Entry], subject: &Subject) -> Vec<Self> {
        let is_option = |(index, other): &(usize, Self)| {
            let is_alike = other.name_words.iter().any(|word| self.name_words.contains(word));
            let has_own_limit =
                has_any(&other.keys, &LIMITS) && LIMITS.iter().any(|key| other.keys[key] != self.keys[key]);
            let is_attack = other.tokens.first().is_some_and(|first| matches!(first.word.as_str(), "melee" | "ranged"));
            other.section == self.section && !has_own_limit && (is_alike || (*index < FEWEST_OPTIONS && !is_attack))
        };
        let others = entries.iter().map(|entry| Self::new(entry, subject)).enumerate();
        others.take_while(is_option).map(|(_, option)| option).collect()
    }

    /// If it only gives an area, the entries after it that say what may fill that area. Each is read with its words.
    fn fillings_among(&self, entries: &[Entry], subject: &Subject) -> Vec<Self> {
        let has_word = |words: &[&str]| self.tokens.iter().any(|token| words.contains(&token.word.as_str()));
        let is_only_an_area = self.section.is_chosen()
            && has_word(&["cone", "line", "sphere", "cube", "radius"])
            && has_word(&["or"])
            && !self.tokens.iter().any(|token| token.is_roll() || token.word == "dc");
        let fills_it = |entry: &&Entry| {
            is_only_an_area
                && entry.section == self.section
                && !entry.title.contains('(')
                && regex!(r"^(\w+ )?(creature|target)s? (caught )?in (this|that|the) ")
                    .is_match(&entry.text.to_lowercase())
        };
        let filled = |entry: &Entry| {
            let mut option =
                Self::new(&Entry { text: format!("{} {}", self.text, entry.text), ..entry.clone() }, subject);
            self.adopt(&mut option);
            option
        };
        entries.iter().take_while(fills_it).map(filled).collect()
    }
}
