//! Entries, ready to be read: each option of a "one of the following" is an entry of its own.

use serde_json::{Value, json};

use super::{
    Reading, lair,
    subject::Subject,
    title::Title,
    tokens::{self, Token},
};
use crate::{
    import::{
        block::{Entry, Section, StatBlock},
        findings::Missing,
        table::{self, has_any},
    },
    text::slug,
};

const LIMITS: [&str; 3] = ["uses", "per", "recharge"];
/// A choice is between at least two, whatever they are called.
const FEWEST_OPTIONS: usize = 2;

pub struct Passage {
    pub name: String,
    /// The name in the grammar's spelling.
    pub name_words: Vec<String>,
    pub section: Section,
    pub text: String,
    pub tokens: Vec<Token>,
    /// The action keys that the title and section imply.
    pub keys: Value,
    pub title: Title,
    /// The entry whose uses it shares with its other options.
    pub parent: Option<String>,
}

pub fn all(block: &StatBlock, subject: &Subject) -> Vec<Passage> {
    let entries = with_spell_lists(&lair::with_each_action(&block.entries));
    let mut passages: Vec<Passage> = Vec::new();
    let mut rest = &entries[..];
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
        let introduction = entry.text.lines().next().unwrap_or_default();
        let nested = rest.iter().take_while(|other| other.parent.as_ref() == Some(&entry.title)).count();
        if entry.section == Section::Traits || (nested == 0 && !introduces_options(introduction)) {
            passages.push(passage);
            continue;
        }
        let mut options: Vec<Passage> = inline_options(entry).iter().map(|it| Passage::new(it, subject)).collect();
        if options.is_empty() {
            options = match nested {
                0 => passage.options_among(rest, subject),
                _ => rest[..nested].iter().map(|option| Passage::new(option, subject)).collect(),
            };
            rest = &rest[options.len()..];
        }
        let says_no_more = regex!(r"(?i)^[^.]{0,60} (uses|exhales|chooses) one of (the following|these)[a-z ]*[.:]$");
        for option in &mut options {
            table::overlay(&mut option.keys, passage.keys.clone());
            option.parent = Some(passage.name.clone());
        }
        if options.is_empty() || !(introduction.is_empty() || says_no_more.is_match(introduction)) {
            let text = if options.is_empty() { &entry.text } else { introduction };
            passages.push(Passage::new(&Entry { text: text.into(), ..entry.clone() }, subject));
        }
        passages.extend(options);
    }
    passages
}

/// Some sources make an entry of each line of a spell list.
fn with_spell_lists(entries: &[Entry]) -> Vec<Entry> {
    let is_line =
        regex!(r"(?i)^(at[- ]will|cantrips?|constant|\d+ ?/ ?(day|rest|week)|\d\w\w[- ]level)( each| ?\(.*\))?$");
    let mut joined: Vec<Entry> = Vec::new();
    for entry in entries {
        let is_list = |list: &&mut Entry| list.section == entry.section && list.title.to_lowercase().contains("spell");
        match joined.last_mut().filter(is_list).filter(|_| entry.title.len() < 40 && is_line.is_match(&entry.title)) {
            Some(list) => list.text += &format!("\n{}: {}", entry.title, entry.text),
            None => joined.push(entry.clone()),
        }
    }
    joined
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
    fn new(entry: &Entry, subject: &Subject) -> Self {
        let title = Title::read(&entry.title);
        let mut keys = match entry.section {
            Section::BonusActions => json!({ "cost": "bonus" }),
            Section::Reactions => json!({ "cost": "reaction" }),
            Section::Legendary => json!({ "cost": "legendary" }),
            Section::Lair => json!({ "cost": "lair" }),
            _ => json!({}),
        };
        table::overlay(&mut keys, title.keys.clone());
        Self {
            name: title.name.clone(),
            name_words: tokens::normalize(&tokens::split(&title.name)).into_iter().map(|token| token.word).collect(),
            section: entry.section,
            text: entry.text.clone(),
            tokens: subject.tokens(&entry.text),
            keys,
            title,
            parent: None,
        }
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
            table::overlay(&mut option.keys, self.keys.clone());
            option.title.unread = self.title.unread.clone();
            Self { parent: Some(self.name.clone()), ..option }
        };
        entries.iter().take_while(fills_it).map(filled).collect()
    }

    pub fn sentences(&self, at_semicolons: bool) -> Vec<Vec<Token>> {
        tokens::sentences(&self.tokens, &self.text, at_semicolons)
    }

    pub fn is_multiattack(&self) -> bool {
        self.name_words.concat().starts_with("multiattack")
    }

    /// Whether its own words call it magic.
    pub fn is_magical(&self) -> bool {
        let is_this_magic =
            |pair: &[Token]| matches!(pair[0].word.as_str(), "against" | "thi") && pair[1].word == "magic";
        self.tokens.iter().any(|token| token.word == "magically") || self.tokens.windows(2).any(is_this_magic)
    }

    /// Adds an entry's actions to its reading, each under the title's cost and limits. Several share their uses.
    pub fn limit(&self, actions: Vec<Value>, reading: &mut Reading) {
        let gives_nothing = actions.is_empty() && reading.keys == json!({});
        if let Some(words) = self.title.unread.as_ref().filter(|_| !gives_nothing) {
            let is_limit = self.title.has_unread_limit();
            if is_limit {
                reading.give_up();
            }
            reading.findings.miss(Missing {
                entry: self.name.clone(),
                text: words.clone(),
                hinders: false,
                matters: is_limit,
            });
            if is_limit {
                return;
            }
        }
        if let Some(uses) = self.title.uses_in_lair.filter(|_| !gives_nothing) {
            if has_any(&reading.keys, &["legendary_resistance"]) {
                reading.keys["lair"]["legendary_resistance"] = uses.into();
            } else {
                reading.findings.assume(format!("{} has no more uses in its lair", self.name));
            }
        }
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
        if let Some(form) = &self.title.form {
            reading.findings.assume(format!("{} ({form}) is always at hand", self.name));
        }
        for mut action in actions {
            // The title's own limit is the stricter of the two.
            if has_any(&keys, &LIMITS) && action["per"] == "round" {
                _ = (table::take(&mut action, "per"), table::take(&mut action, "uses"));
            }
            if has_any(&keys, &["recharge"]) && action["uses"].as_u64().is_some_and(|uses| uses > 2) {
                table::take(&mut action, "uses");
                reading.findings.assume(format!("{} recharges too slowly to run out", self.name));
            }
            if table::merge(&mut action, keys.clone()).is_none() {
                return reading.give_up();
            }
            table::push(&mut reading.keys, "action", action);
        }
    }
}
