//! Brings an entry's text to the one spelling that phrases are written in: lower case, `@` for the creature itself,
//! `feet`, bare dice, and lists of conditions or damage types without commas.

use regex_lite::{Captures, Regex};

use super::vocabulary::{CONDITION, DAMAGE_TYPE};
use crate::import::block::StatBlock;

/// The ways in which a stat block refers to its own creature.
pub struct Subject {
    called: String,
    mentions: Regex,
}

impl Subject {
    pub fn of(block: &StatBlock) -> Self {
        let name = block.name.split(['(', ',']).next().unwrap_or_default().trim().to_lowercase();
        let words: Vec<&str> = name.split([' ', '-']).filter(|word| !word.is_empty()).take(8).collect();
        let mut nouns: Vec<String> = (0..words.len())
            .flat_map(|from| (from + 1..=words.len()).map(move |to| from..to))
            .map(|run| words[run].join(" "))
            .collect();
        nouns.push(name.clone());
        // A renamed creature keeps its old noun, and a warhorse is "the horse".
        let opening = regex!(
            r"^(?:If the|The) ([a-z-]+(?: [a-z-]+)??) (?:makes|has advantage|has Advantage|casts|fails|is an? \d+|can use|exhales|moved)\b"
        );
        nouns.extend(block.entries.iter().filter_map(|entry| Some(opening.captures(&entry.text)?[1].to_owned())));
        nouns.extend(
            name.char_indices()
                .skip(3)
                .map(|(at, _)| &name[at..])
                .filter(|end| (4..12).contains(&end.len()) && !end.contains(' '))
                .map(String::from),
        );
        let is_rule_word = regex!(
            "^(target|creature|attack|attacker|spell|damage|save|start|end|next|first|grapple|area|line|cone|effect|curse|web|of|the|",
            &CONDITION,
            "|",
            &DAMAGE_TYPE,
            ")$"
        );
        nouns.retain(|noun| !noun.is_empty() && !is_rule_word.is_match(noun));
        nouns.sort_by_key(|noun| std::cmp::Reverse(noun.len()));
        let nouns: Vec<String> = nouns.iter().map(|noun| regex_lite::escape(noun)).chain(["monster".into()]).collect();
        let mut pattern = format!(r"\b(?:the|this) (?:{})\b", nouns.join("|"));
        // Someone with a proper name goes without "the".
        let first = words.first().filter(|first| !is_rule_word.is_match(first)).copied().unwrap_or(&name);
        let opens_with =
            |lead: &str| block.entries.iter().any(|entry| entry.text.to_lowercase().starts_with(&format!("{lead} ")));
        let mut called = format!("the {name}");
        for proper in [&name, first].into_iter().filter(|proper| !proper.is_empty() && opens_with(proper)) {
            called = proper.to_string();
            pattern += &format!(r"|\b{}\b", regex_lite::escape(proper));
        }
        Self { mentions: Regex::new(&pattern).unwrap_or_else(|_| regex!("@").clone()), called }
    }

    /// Words as a note should quote them.
    pub fn restore(&self, words: &str) -> String {
        words.replace('@', &self.called)
    }

    /// An entry's sentences, without their full stops.
    pub fn sentences(&self, text: &str) -> Vec<String> {
        let text = regex!(r"(\d) ?(?:ft\b\.?|')(\s+[A-Z])?").replace_all(text, |found: &Captures| match found.get(2) {
            Some(next) => format!("{} feet.{}", &found[1], next.as_str()),
            None => format!("{} feet", &found[1]),
        });
        let text = text
            .to_lowercase()
            .replace('\n', " ")
            .replace('@', "at")
            .replace("-ft.", "-foot")
            .replace("cannot", "can't")
            .replace(" points of ", " ");
        let text = regex!(r" ?— ?").replace_all(&text, ", ");
        let text = self.mentions.replace_all(&text, "@");
        let text = regex!(r"\b(he|she|him)\b|\bher($|[,.]| must| that| and)").replace_all(&text, "it$2");
        let text = regex!(r"\b(his|her)\b").replace_all(&text, "its");
        let dice =
            regex!(r"(?:\d+ ?)?\( ?(\d+ ?d ?\d+(?: ?[+-] ?\d+(?:d\d+)?)*) ?\)|(\d+d\d+(?: ?[+-] ?\d+(?:d\d+)?)*)");
        let text = dice.replace_all(&text, |found: &Captures| {
            found.get(1).or(found.get(2)).map_or(String::new(), |dice| dice.as_str().replace(' ', ""))
        });
        let list = regex!(
            r"\b((?:(?:",
            &CONDITION,
            "|",
            &DAMAGE_TYPE,
            "), )+)(?:(",
            &CONDITION,
            "|",
            &DAMAGE_TYPE,
            "),? )(and|or) "
        );
        let text = list.replace_all(&text, |found: &Captures| {
            format!("{}{} {} ", found[1].replace(',', &format!(" {}", &found[3])), &found[2], &found[3])
        });
        let text = regex!(r"([,:])([a-z@+])").replace_all(&text, "$1 $2");
        let sentence = regex!(r"(?:\([^()]*\)|\.\d|[^.!])+");
        let sentences = sentence.find_iter(&text).map(|found| found.as_str().trim().to_owned());
        sentences.filter(|sentence| sentence.chars().any(char::is_alphanumeric)).collect()
    }
}
