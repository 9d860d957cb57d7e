//! Entries that offer a choice, such as "one of the following". Each option becomes a passage of its own.

use serde_json::json;

use super::{
    option_list::{FEWEST_OPTIONS, OptionList},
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
            passage.label = passage.name.clone();
        }
        let fillings = passage.fillings_among(rest, subject);
        if fillings.len() >= FEWEST_OPTIONS {
            rest = &rest[fillings.len()..];
            passages.extend(fillings);
            continue;
        }
        let list = OptionList::of(entry);
        let stages = passage.stages_among(
            if list.options.is_empty() { rest } else { &list.options },
            list.introduction,
            subject,
        );
        if stages.len() >= FEWEST_OPTIONS.max(list.options.len()) {
            rest = if list.options.is_empty() { &rest[stages.len()..] } else { rest };
            passages.extend(stages);
            continue;
        }
        if entry.section != Section::Traits && list.is_rolled() {
            passages.extend(passage.into_table(&list, subject));
            continue;
        }
        let nested = rest.iter().take_while(|other| other.parent.as_ref() == Some(&entry.title)).count();
        let is_action = entry.section != Section::Traits;
        if is_action && !list.options.is_empty() && offers_a_choice(list.introduction) {
            passages.extend(list.options.iter().map(|option| passage.inner_option(list.introduction, option, subject)));
            continue;
        }
        let count = match nested {
            0 if leads_into_options(list.introduction) => passage.options_among(rest, subject),
            _ => nested,
        };
        if is_action && count > 0 {
            passages.extend(rest[..count].iter().map(|option| passage.option(&entry.text, option, subject)));
            rest = &rest[count..];
        } else {
            passages.push(passage);
        }
    }
    passages
}

fn offers_a_choice(line: &str) -> bool {
    ["one of the following", "one of these", "as detailed below"].iter().any(|words| line.contains(words))
        && !line.to_lowercase().contains("spell")
}

/// Only where the offer comes last can the next entries be taken for its options. Else a source may have lost them.
fn leads_into_options(line: &str) -> bool {
    offers_a_choice(line) && regex!(r"(one of (the following|these)|as detailed below)[^.]*[.:]$").is_match(line)
}

impl Passage {
    /// An option is read after the words that introduce it and under this entry's title, since either may limit it.
    fn option(&self, introduction: &str, entry: &Entry, subject: &Subject) -> Self {
        let introduction = introduction.trim_end_matches([' ', '.', ':']);
        let text = if introduction.is_empty() { entry.text.clone() } else { format!("{introduction}. {}", entry.text) };
        let mut option = Self::new(&Entry { text, ..entry.clone() }, subject);
        table::overlay(&mut option.keys, self.keys.clone());
        option.title.unread.extend(self.title.unread.iter().cloned());
        option.parent = Some(self.name.clone());
        option
    }

    /// An option that stands in this entry's own text.
    fn inner_option(&self, introduction: &str, entry: &Entry, subject: &Subject) -> Self {
        let option = self.option(introduction, entry, subject);
        Self { label: format!("{}: {}", self.name, option.name), ..option }
    }

    /// This entry as the roll of a die, and then its rows. The cost and the limits stay with the roll.
    fn into_table(mut self, list: &OptionList, subject: &Subject) -> Vec<Self> {
        let row =
            |entry| Self { keys: json!({ "cost": "part" }), ..self.inner_option(list.introduction, entry, subject) };
        let mut rows: Vec<Self> = list.options.iter().map(row).collect();
        rows.iter_mut().for_each(|row| _ = table::merge(&mut row.keys, row.title.keys.clone()));
        self.rows = rows.iter().map(|row| row.name.clone()).zip(list.faces.iter().copied()).collect();
        std::iter::once(self).chain(rows).collect()
    }

    /// "First Roar", "Second Roar" and so on, each of which is used once, in order, after the same introduction.
    fn stages_among(&self, entries: &[Entry], introduction: &str, subject: &Subject) -> Vec<Self> {
        let is_stage = |(entry, place): &(&Entry, &str)| {
            self.section.is_chosen() && entry.title.strip_prefix(place).is_some_and(|name| name == self.name)
        };
        let count = entries.iter().zip(STAGES).take_while(is_stage).count();
        let stage = |(used, entry): (usize, &Entry)| {
            let shared = regex!(r"(Each time|Whenever) [^.]*([.:]|$)").replace(introduction, "");
            let mut stage = self.option(&shared, entry, subject);
            let is_next = format!("pool {} = {}", slug(&self.name), count - used);
            stage.keys["uses"] = count.into();
            _ = table::merge(&mut stage.keys, json!({ "when": is_next }));
            stage
        };
        entries[..count].iter().enumerate().map(stage).collect()
    }

    /// How many entries after it are its options: they have no limit but its own, and are not plain attacks.
    fn options_among(&self, entries: &[Entry], subject: &Subject) -> usize {
        let is_option = |(index, other): &(usize, Self)| {
            let is_alike = other.name_words.iter().any(|word| self.name_words.contains(word));
            let has_own_limit =
                has_any(&other.keys, &LIMITS) && LIMITS.iter().any(|key| other.keys[key] != self.keys[key]);
            let is_attack = other.tokens.first().is_some_and(|first| matches!(first.word.as_str(), "melee" | "ranged"));
            other.section == self.section
                && !has_own_limit
                && !other.is_spellcasting()
                && (is_alike || (*index < FEWEST_OPTIONS && !is_attack))
        };
        let others = entries.iter().map(|entry| Self::new(entry, subject)).enumerate();
        others.take_while(is_option).count()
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
        entries.iter().take_while(fills_it).map(|entry| self.option(&self.text, entry, subject)).collect()
    }
}
