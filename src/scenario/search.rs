//! Finds built-ins by what a user types: `large undead cr 5..8`.

use std::{ops::RangeInclusive, str::FromStr};

use indexmap::IndexSet;
use serde_json::{Value, json};
use strum::VariantArray;

use super::{Error, Scenario, class::MAX_CLASS_LEVEL, library::Shelf};
use crate::{
    rules::{Challenge, Kind},
    text::{Word, plain, quoted, slug, words},
};

words! {
    /// What a built-in is to someone looking for one.
    pub enum Category { Monster, Hero, Spell, Subclass, Species, Feat, Item }
}

impl Category {
    /// Its ids, given those on each shelf. A class has one for each level.
    fn ids_from(self, ids_on: impl Fn(Shelf) -> Vec<String>) -> Vec<String> {
        let levels = |class: String| (1..=MAX_CLASS_LEVEL).map(move |level| format!("{class}-{level}"));
        match self {
            Self::Hero => ids_on(Shelf::Classes).into_iter().flat_map(levels).collect(),
            _ => ids_on(self.shelf()),
        }
    }

    fn shelf(self) -> Shelf {
        match self {
            Self::Monster | Self::Hero => Shelf::Creatures,
            Self::Spell => Shelf::Spells,
            Self::Subclass => Shelf::Subclasses,
            Self::Species => Shelf::Species,
            Self::Feat => Shelf::Feats,
            Self::Item => Shelf::Items,
        }
    }

    /// The one that a word names, in the singular or the plural.
    fn named(word: &str) -> Option<Self> {
        ["", "s", "es"].iter().find_map(|ending| Self::from_word(word.strip_suffix(ending)?))
    }
}

/// A definition under a scenario's keys, always with `id`, `name`, `cr` and `unmodelled`. Only a creature has its
/// formulas worked out.
pub(crate) fn describe(scenario: &Scenario, shelf: Shelf, id: &str) -> Result<Value, Error> {
    if shelf == Shelf::Creatures {
        return Ok(scenario.creature(id)?.to_json(id));
    }
    let mut keys = json!({ "id": id, "name": id, "cr": null });
    if shelf == Shelf::Spells {
        keys["level"] = 0.into();
    }
    keys["unmodelled"] = json!([]);
    scenario.keys(shelf, id)?.into_iter().for_each(|(key, value)| keys[key] = value);
    Ok(keys)
}

/// The definitions that match, each with its `category`, in those categories that have any. The scenario's own come
/// first, and hide built-ins of the same id.
pub(crate) fn find(scenario: &Scenario, query: &Query) -> Result<Vec<(Category, Vec<Value>)>, Error> {
    let own_creatures = scenario.own_ids(Shelf::Creatures).into_iter().filter(|_| !query.is_for_the_house_pack);
    let own_creatures =
        own_creatures.map(|id| Ok((slug(&id), scenario.creature(&id)?))).collect::<Result<Vec<_>, Error>>()?;
    let mut found = Vec::new();
    for &category in Category::VARIANTS.iter().filter(|&&category| query.wants(category)) {
        let own = own_creatures.iter().filter(|(_, creature)| {
            let is_a_hero = creature.cr.is_none() && (creature.level.is_some() || creature.kind == Some(Kind::Pc));
            category == if is_a_hero { Category::Hero } else { Category::Monster }
        });
        let mut ids: IndexSet<_> = own.map(|(id, _)| id.clone()).collect();
        let others = category.ids_from(|shelf| {
            let own = scenario.own_ids(shelf).into_iter().map(|id| slug(&id));
            match query.is_for_the_house_pack {
                true => shelf.house_ids().into_iter().map(String::from).collect(),
                false => own.chain(shelf.ids().into_iter().map(String::from)).collect(),
            }
        });
        let is_placed =
            |id: &String| category.shelf() == Shelf::Creatures && own_creatures.iter().any(|(own, _)| own == id);
        ids.extend(others.into_iter().filter(|id| !is_placed(id)));
        // Only monsters are found by more than their ids, so the rest need not all be built.
        ids.retain(|id| category == Category::Monster || query.names(id, &[]));
        let mut entries =
            ids.iter().map(|id| describe(scenario, category.shelf(), id)).collect::<Result<Vec<_>, _>>()?;
        entries.retain(|entry| query.matches(entry));
        for entry in &mut entries {
            if category == Category::Feat {
                entry["kind"] = entry["category"].take();
            }
            entry["category"] = category.word().into();
        }
        found.extend((!entries.is_empty()).then_some((category, entries)));
    }
    Ok(found)
}

/// The ids of the monsters that match.
pub(crate) fn monsters(scenario: &Scenario, query: &Query) -> Result<Vec<String>, Error> {
    let query = Query { categories: vec![Category::Monster], ..query.clone() };
    let entries = find(scenario, &query)?.into_iter().flat_map(|(_, entries)| entries);
    Ok(entries.filter_map(|entry| Some(entry["id"].as_str()?.into())).collect())
}

/// Any of the categories, and everything else at once.
#[derive(Clone, Default)]
pub struct Query {
    categories: Vec<Category>,
    is_for_the_house_pack: bool,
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
            match (key, Category::named(word)) {
                ("cr", _) => query.bounds.push(("cr", between(span(), |end| end.parse().map(Challenge::value))?)),
                ("level", _) => query.bounds.push(("level", between(span(), level)?)),
                ("house", _) => query.is_for_the_house_pack = true,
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
    /// Whether it finds a monster, given its `id`, `type`, `size` and `cr` as `list` has them.
    pub fn finds_monster(&self, entry: &Value, is_of_the_house_pack: bool) -> bool {
        self.wants(Category::Monster) && (is_of_the_house_pack || !self.is_for_the_house_pack) && self.matches(entry)
    }

    fn wants(&self, category: Category) -> bool {
        let needs_a_rating = self.bounds.iter().any(|(key, _)| *key == "cr");
        let is_listed_unasked = self.is_for_the_house_pack || !category.shelf().holds_parts();
        ((self.categories.is_empty() && is_listed_unasked) || self.categories.contains(&category))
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
