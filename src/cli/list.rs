use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use clap::Args;
use serde_json::Value;
use strum::VariantArray;

use super::{
    Failure,
    output::{print, print_json, warn},
};
use crate::{
    report::table,
    rules::Challenge,
    scenario::library::{self, Category},
    text::{Word, plain, quoted, slug},
};

#[derive(Args)]
pub(super) struct List {
    /// Parts of a name, a type, a size, `monsters`, `heroes`, `spells`, `cr 1/2`, `cr 5..8` or `level 3`
    query: Vec<String>,
    /// Print an array of whole definitions instead of tables
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn execute(self) -> Result<(), Failure> {
        let text = self.query.join(" ");
        let query: Query = text.parse().map_err(Failure::usage)?;
        let mut found = Vec::new();
        for &category in Category::VARIANTS.iter().filter(|&&category| query.wants(category)) {
            // Only monsters are found by more than their ids, so the rest need not all be built.
            let mut ids = category.ids();
            ids.retain(|id| category == Category::Monster || query.names(id, &[]));
            let mut entries = ids.iter().map(|id| library::describe(category, id)).collect::<Result<Vec<_>, _>>()?;
            entries.retain(|entry| query.matches(entry));
            entries.iter_mut().for_each(|entry| entry["category"] = category.word().into());
            found.extend((!entries.is_empty()).then_some((category, entries)));
        }
        if self.json {
            return print_json(&found.iter().flat_map(|(_, entries)| entries).collect::<Vec<_>>());
        }
        if found.is_empty() {
            warn(format!("Nothing built in matches {}.", quoted(&text)));
            return Ok(());
        }
        print(found.iter().map(|(category, entries)| listing(*category, entries)).collect::<Vec<_>>().join("\n\n"))
    }
}

/// Any of the categories, and everything else at once.
#[derive(Default)]
struct Query {
    categories: Vec<Category>,
    words: Vec<String>,
    /// The numbers that a key must lie between.
    bounds: Vec<(&'static str, RangeInclusive<f64>)>,
}

impl FromStr for Query {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = plain(text).replace([',', '=', ':'], " ");
        let (mut query, mut words) = (Self::default(), text.split_whitespace());
        while let Some(word) = words.next() {
            let key = word.trim_end_matches(|letter: char| !letter.is_alphabetic());
            let mut span = || Some(&word[key.len()..]).filter(|joined| !joined.is_empty()).or_else(|| words.next());
            match (key, Category::from_word(word.trim_end_matches("es").trim_end_matches('s'))) {
                ("cr", _) => query.bounds.push(("cr", between(span(), |end| end.parse().map(Challenge::value))?)),
                ("level", _) => query.bounds.push(("level", between(span(), level)?)),
                (_, Some(category)) => query.categories.push(category),
                _ => query.words.push(slug(word)),
            }
        }
        Ok(query)
    }
}

fn level(text: &str) -> Result<f64, String> {
    text.parse::<u8>().map(f64::from).map_err(|_| format!("{} is not a level", quoted(text)))
}

/// `5`, `5..8`, `5-8`, `5..` or `..8`.
fn between(span: Option<&str>, read: fn(&str) -> Result<f64, String>) -> Result<RangeInclusive<f64>, String> {
    let span = span.ok_or("`cr` and `level` need a number or a range, such as `cr 5..8`")?;
    let (low, high) = span.split_once("..").or_else(|| span.split_once('-')).unwrap_or((span, span));
    let end = |text: &str, open| if text.is_empty() { Ok(open) } else { read(text) };
    let range = end(low, 0.0)?..=end(high, f64::MAX)?;
    if range.is_empty() { Err(format!("{} runs backwards", quoted(span))) } else { Ok(range) }
}

impl Query {
    fn wants(&self, category: Category) -> bool {
        let needs_a_rating = self.bounds.iter().any(|(key, _)| *key == "cr");
        (self.categories.is_empty() || self.categories.contains(&category))
            && (category == Category::Monster || !needs_a_rating)
    }

    fn matches(&self, entry: &Value) -> bool {
        let [id, kind, size] = ["id", "type", "size"].map(|key| entry[key].as_str().unwrap_or_default());
        self.names(id, &[kind, size])
            && self.bounds.iter().all(|(key, range)| entry[key].as_f64().is_some_and(|number| range.contains(&number)))
    }

    /// Whether each word is in the id or is one of the labels. A number must be a whole word.
    fn names(&self, id: &str, labels: &[&str]) -> bool {
        let is_word = |word: &str| labels.contains(&word) || id.split('-').any(|part| part == word);
        self.words.iter().all(|word| match word.parse::<u8>() {
            Ok(_) => is_word(word),
            Err(_) => id.contains(word) || is_word(word) || word.strip_suffix('s').is_some_and(is_word),
        })
    }
}

fn listing(category: Category, entries: &[Value]) -> String {
    let (header, keys, labels): (&[&str], &[&str], _) = match category {
        Category::Monster => {
            (&["Monster", "Type", "Size", "CR", "AC", "HP"], &["id", "type", "size", "cr", "ac", "hp"], 3)
        }
        Category::Hero => (&["Hero", "Level", "AC", "HP"], &["id", "level", "ac", "hp"], 1),
        Category::Spell => (&["Spell", "Level"], &["id", "level"], 1),
    };
    let row = |entry: &Value| {
        let gaps = entry["unmodelled"].as_array().map(Vec::len).filter(|&count| count > 0);
        keys.iter().map(|&key| cell(key, &entry[key])).chain([shown(gaps)]).collect()
    };
    table(&[header, &["Not simulated"]].concat(), entries.iter().map(row), labels)
}

fn cell(key: &str, value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        _ if key == "cr" => shown(value.to_string().parse::<Challenge>().ok()),
        _ => value.to_string(),
    }
}

fn shown(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
