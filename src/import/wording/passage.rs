//! An entry, ready to be read, and the cost and limits that its title gives its actions.

use std::{borrow::Cow, ops::Range};

use serde_json::{Value, json};

use super::{
    Reading,
    subject::Subject,
    title::Title,
    tokens::{self, Token},
};
use crate::{
    import::{
        block::{Entry, Section},
        findings::Missing,
        table::{self, has_any},
    },
    text::slug,
};

pub const LIMITS: [&str; 3] = ["uses", "per", "recharge"];

pub struct Passage {
    pub name: String,
    /// What `unmodelled` calls it. An option that is no entry of the stat block has that entry's name in front.
    pub label: String,
    /// The name in the grammar's spelling.
    pub name_words: Vec<String>,
    pub section: Section,
    pub text: String,
    pub tokens: Vec<Token>,
    pub sentences: Vec<Vec<Token>>,
    /// The action keys that the title and section imply.
    pub keys: Value,
    pub title: Title,
    /// The entry whose uses it shares with its other options.
    pub parent: Option<String>,
    /// If it is a table that is rolled on: the name of each row, and how many faces of the die it has.
    pub rows: Vec<(String, u32)>,
}

impl Passage {
    pub fn new(entry: &Entry, subject: &Subject) -> Self {
        let mut title = Title::read(&entry.title);
        if entry.section == Section::Legendary {
            title.take_number_for_cost();
        }
        let mut keys = match entry.section {
            Section::BonusActions => json!({ "cost": "bonus" }),
            Section::Reactions => json!({ "cost": "reaction" }),
            Section::Legendary => json!({ "cost": "legendary" }),
            Section::Lair => json!({ "cost": "lair" }),
            _ => json!({}),
        };
        table::overlay(&mut keys, title.keys.clone());
        let tokens = subject.tokens(&entry.text);
        Self {
            name: title.name.clone(),
            label: title.name.clone(),
            name_words: tokens::of(&title.name).into_iter().map(|token| token.word).collect(),
            section: entry.section,
            text: entry.text.clone(),
            sentences: tokens::sentences(&tokens, &entry.text, false),
            tokens,
            keys,
            title,
            parent: None,
            rows: Vec::new(),
        }
    }

    /// Its sentences, cut again at each semicolon.
    pub fn statements(&self) -> Cow<'_, [Vec<Token>]> {
        match self.text.contains(';') {
            true => tokens::sentences(&self.tokens, &self.text, true).into(),
            false => self.sentences[..].into(),
        }
    }

    /// Whether it is used only when it is rolled on a table.
    pub fn is_row(&self) -> bool {
        self.keys["cost"] == "part"
    }

    pub fn is_multiattack(&self) -> bool {
        self.name_words.concat().starts_with("multiattack")
    }

    /// The reach that it names. In notes, that is the feet after a melee attack's bonus.
    pub fn reach(&self) -> Option<u32> {
        let words: Vec<&str> = self.tokens.iter().map(|token| token.word.as_str()).collect();
        let feet = |start: usize| match words[start..] {
            ["reach", feet, ..] => feet.parse().ok(),
            ["to", "hit", ",", feet, "feet", ..] if words[..2] == ["melee", "weapon"] => feet.parse().ok(),
            _ => None,
        };
        (0..words.len()).filter_map(feet).max()
    }

    pub fn is_spellcasting(&self) -> bool {
        self.name_words.iter().any(|word| word == "spellcasting")
    }

    /// Whether its own words call it magic. Unread words after its save, as in "unless magically held", do not.
    pub fn is_magical(&self, unread: &[Range<usize>]) -> bool {
        let save = self.tokens.iter().find(|token| token.word == "dc").map_or(0, |token| token.span.start);
        let is_aside = |at: usize| unread.iter().any(|bytes| bytes.start > save && bytes.contains(&at));
        let is_this_magic =
            |pair: &[Token]| matches!(pair[0].word.as_str(), "against" | "thi") && pair[1].word == "magic";
        self.tokens.iter().any(|token| token.word == "magically" && !is_aside(token.span.start))
            || self.tokens.windows(2).any(is_this_magic)
    }

    /// Adds an entry's actions to its reading, each under the title's cost and limits. Several share their uses.
    pub fn limit(&self, actions: Vec<Value>, reading: &mut Reading) {
        let gives_nothing = actions.is_empty() && reading.keys == json!({});
        if !self.title.unread.is_empty() && !gives_nothing {
            let is_limit = self.title.has_unread_limit();
            if is_limit {
                reading.give_up();
            }
            let (entry, text) = (self.label.clone(), self.title.unread.join(", "));
            let matters = is_limit || self.title.has_unread_recharge();
            reading.findings.miss(Missing { entry, text, hinders: false, matters });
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
        let pool = slug(self.parent.as_ref().unwrap_or(&self.name));
        // With "Recharge 6, 3/Day", each use needs both the charge and one of the three.
        if has_any(&keys, &["recharge"]) && has_any(&keys, &["uses"]) {
            let (pool, [uses, per]) = (format!("{pool}-uses"), ["uses", "per"].map(|key| table::take(&mut keys, key)));
            reading.keys["pools"][&pool] = json!({ "size": uses, "per": per });
            keys["spend"][&pool] = 1.into();
        }
        if has_any(&keys, &LIMITS) && (actions.len() > 1 || self.parent.is_some()) && keys["per"] != "turn" {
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
            let mut keys = keys.clone();
            if action["uses"] == 1 && action["per"].is_null() {
                // Its text says that it does not come back in a fight.
                _ = LIMITS.map(|key| table::take(&mut keys, key));
            }
            if has_any(&keys, &["recharge"]) && action["uses"].as_u64().is_some_and(|uses| uses > 2) {
                table::take(&mut action, "uses");
                reading.findings.assume(format!("{} recharges too slowly to run out", self.name));
            }
            if table::merge(&mut action, keys).is_none() {
                return reading.give_up();
            }
            table::push(&mut reading.keys, "action", action);
        }
    }
}
