use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};
use unicode_normalization::UnicodeNormalization;

use super::{Change, Origin, Outcome};
use crate::text::{as_slug, folded, quoted, slug};

/// The lists whose entries are inherited, changed and removed by name.
pub(crate) const NAMED_LISTS: [&str; 5] = ["action", "trait", "spell-feature", "weapon-feature", "benefit"];

/// A TOML value that remembers where it was written.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub value: Value,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Text(String),
    Whole(i64),
    Real(f64),
    Flag(bool),
    List(Vec<Node>),
    Table(Table),
    Changed(Box<Change>),
}

/// Entries in the order written, found whatever the key's letter case or separators.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table(IndexMap<String, Entry, FxBuildHasher>);

/// The key of the one table whose own keys are the characters of a map, in which `L` and `l` differ.
pub(crate) const LEGEND: &str = "legend";

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// The key as written, in lower case.
    pub key: String,
    pub key_origin: Origin,
    pub node: Node,
}

impl Table {
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.node)
    }

    /// The value for a character of a map, which is `default` if there was none.
    pub fn symbol_or(&mut self, symbol: &str, default: Node) -> &mut Node {
        let entry = Entry { key: symbol.nfc().collect(), key_origin: default.origin, node: default };
        &mut self.0.entry(entry.key.clone()).or_insert(entry).node
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.0.get(&*as_slug(key))
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        self.0.get_mut(&*as_slug(key)).map(|entry| &mut entry.node)
    }

    /// The value at `key`, which is `default` if there was none.
    pub fn get_or(&mut self, key: &str, default: Node) -> &mut Node {
        let entry = Entry { key: folded(key), key_origin: default.origin, node: default };
        &mut self.0.entry(slug(key)).or_insert(entry).node
    }

    pub fn set(&mut self, key: &str, node: Node) {
        self.0.insert(slug(key), Entry { key: folded(key), key_origin: node.origin, node });
    }

    pub fn remove(&mut self, key: &str) -> Option<Node> {
        self.0.shift_remove(&*as_slug(key)).map(|entry| entry.node)
    }

    /// Moves an entry here from another table, if that has it.
    pub fn take_from(&mut self, other: &mut Self, key: &str) {
        if let Some((slug, entry)) = other.0.shift_remove_entry(&*as_slug(key)) {
            self.put(slug, entry);
        }
    }

    /// Each entry, with its key in the form that names are compared in.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Entry)> {
        self.0.iter().map(|(slug, entry)| (slug.as_str(), entry))
    }

    pub fn into_entries(self) -> impl Iterator<Item = (String, Entry)> {
        self.0.into_iter()
    }

    /// Puts back one of [`into_entries`](Self::into_entries).
    pub fn put(&mut self, slug: String, entry: Entry) {
        self.0.insert(slug, entry);
    }

    pub fn entries_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.0.values_mut()
    }

    pub fn retain(&mut self, keep: impl Fn(&Node) -> bool) {
        self.0.retain(|_, entry| keep(&entry.node));
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.values().map(|entry| entry.key.as_str())
    }
}

impl Node {
    pub fn new(value: Value, origin: Origin) -> Self {
        Self { value, origin }
    }

    pub fn empty_table(origin: Origin) -> Self {
        Self::new(Value::Table(Table::default()), origin)
    }

    pub fn text(text: impl Into<String>, origin: Origin) -> Self {
        Self::new(Value::Text(text.into()), origin)
    }

    pub fn whole(number: i32, origin: Origin) -> Self {
        Self::new(Value::Whole(number.into()), origin)
    }

    pub fn flag(flag: bool, origin: Origin) -> Self {
        Self::new(Value::Flag(flag), origin)
    }

    pub fn list_of(items: Vec<Node>, origin: Origin) -> Self {
        Self::new(Value::List(items), origin)
    }

    pub fn table_of<'a>(entries: impl IntoIterator<Item = (&'a str, Node)>, origin: Origin) -> Self {
        let mut table = Table::default();
        entries.into_iter().for_each(|(key, node)| table.set(key, node));
        Self::new(Value::Table(table), origin)
    }

    /// Whether it is this word, however that is spelt.
    pub fn is_text(&self, word: &str) -> bool {
        matches!(&self.value, Value::Text(text) if as_slug(text) == word)
    }

    /// A table of one entry.
    pub fn with_entry(key: &str, node: Node) -> Self {
        let (origin, mut table) = (node.origin, Table::default());
        table.set(key, node);
        Self::new(Value::Table(table), origin)
    }

    /// Parses a document that lies at `whole`.
    pub fn parse(text: &str, whole: Origin) -> Outcome<Self> {
        let place = |span: Range<usize>| Origin { start: span.start as u32, end: span.end as u32, ..whole };
        let (table, errors) = DeTable::parse_recoverable(text);
        let Some(first) = errors.first() else {
            return convert(Spanned::new(0..0, DeValue::Table(table.into_inner())), &place, false);
        };
        // TOML has only `true` and `false`, but letter case never matters in a scenario.
        let mut mended = text.to_owned();
        for span in errors.iter().filter_map(toml::de::Error::span) {
            let is_flag = |word: &&mut str| word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false");
            if let Some(word) = mended.get_mut(span).filter(is_flag) {
                word.make_ascii_lowercase();
            }
        }
        if mended != text {
            return Self::parse(&mended, whole);
        }
        let first = errors.iter().min_by_key(|error| error.span().map(|span| span.start)).unwrap_or(first);
        Err(place(first.span().unwrap_or_default()).problem(first.message().chars().take(200).collect::<String>()))
    }

    /// One TOML value, or else the text itself, all placed at `origin`.
    pub fn parse_value(text: &str, origin: Origin) -> Outcome<Self> {
        match DeValue::parse(text) {
            Ok(value) => convert(value, &|_| origin, false),
            Err(_) => Ok(Self::new(Value::Text(text.into()), origin)),
        }
    }

    pub fn table(&self) -> Outcome<&Table> {
        match &self.value {
            Value::Table(table) => Ok(table),
            _ => Err(self.mismatch("a table")),
        }
    }

    pub fn table_mut(&mut self) -> Outcome<&mut Table> {
        self.table()?;
        let Value::Table(table) = &mut self.value else { unreachable!("checked above") };
        Ok(table)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.table().ok()?.get(key)
    }

    /// A lone value counts as a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn items_mut(&mut self) -> &mut Vec<Node> {
        if !matches!(self.value, Value::List(_)) {
            self.value = Value::List(vec![self.clone()]);
        }
        let Value::List(items) = &mut self.value else { unreachable!("made a list above") };
        items
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        self.table_mut().ok()?.get_mut(key)
    }

    /// The items at `key`, of which there are none if it is not given.
    pub fn list(&self, key: &str) -> &[Node] {
        self.get(key).map_or(&[], Self::items)
    }

    /// Takes those items out.
    pub fn take_list(&mut self, key: &str) -> Outcome<Vec<Node>> {
        let list = self.table_mut()?.remove(key).map(|list| list.settled(true)).transpose()?;
        Ok(list.map(|mut list| std::mem::take(list.items_mut())).unwrap_or_default())
    }

    /// This node and every one below it.
    pub fn descendants(&self) -> Vec<&Node> {
        let (mut found, mut next) = (vec![self], 0);
        while let Some(node) = found.get(next) {
            match &node.value {
                Value::List(items) => found.extend(items),
                Value::Table(table) => found.extend(table.0.values().map(|entry| &entry.node)),
                Value::Changed(change) => found.extend(change.old.iter().chain([&change.by])),
                _ => {}
            }
            next += 1;
        }
        found
    }

    /// The `name` of an action or trait, as written.
    pub fn written_name(&self) -> Option<String> {
        match self.get("name").or_else(|| self.get("cast"))? {
            Self { value: Value::Text(name), .. } => Some(name.clone()),
            other => other.read().ok(),
        }
    }

    /// The `name` of an action or trait, in the form that names are compared in.
    pub fn name(&self) -> Option<String> {
        self.written_name().map(|name| slug(&name))
    }

    /// Whether this action or trait has `remove = true`.
    pub fn is_removed(&self) -> bool {
        self.get("remove").is_some_and(|remove| remove.read().unwrap_or(false))
    }

    /// Lays `other` over this: tables merge by key, actions and traits by name, and anything else is replaced.
    pub fn merge(&mut self, mut other: Node) {
        match (&mut self.value, &mut other.value) {
            (Value::Table(mine), Value::Table(theirs)) => {
                for (key, entry) in std::mem::take(&mut theirs.0) {
                    match mine.0.get_mut(&key) {
                        Some(old) if NAMED_LISTS.contains(&key.as_str()) => old.node.merge_by_name(entry.node),
                        Some(old) => old.node.merge(entry.node),
                        None => drop(mine.0.insert(key, entry)),
                    }
                }
                // A fault in a table that a user has had a hand in is shown at their line.
                if self.origin.is_built_in() || !other.origin.is_built_in() {
                    self.origin = other.origin;
                }
            }
            _ => {
                let old = std::mem::replace(self, other);
                self.rest_on(old);
            }
        }
    }

    /// An entry that follows the removal of its namesake starts afresh, in its place. The removal moves to the end.
    pub fn merge_by_name(&mut self, mut other: Node) {
        let items = self.items_mut();
        let inherited: Vec<_> = items.iter().map(Node::name).collect();
        let mut removed = Vec::new();
        for item in other.items_mut().drain(..) {
            let (name, removes) = (item.name(), item.is_removed());
            let afresh = removed.iter().find(|(gone, _)| *gone == name).map(|(_, index)| *index);
            let index = inherited.iter().position(|old| old.is_some() && *old == name);
            removed.extend((removes && name.is_some()).then_some((name, index.unwrap_or(items.len()))));
            match (afresh, index) {
                (Some(index), _) => {
                    let removal = std::mem::replace(&mut items[index], item);
                    items.push(removal);
                }
                (None, Some(index)) => items[index].merge(item),
                (None, None) => items.push(item),
            }
        }
    }

    pub fn mismatch(&self, wanted: &str) -> super::Problem {
        let found = match &self.value {
            Value::Text(text) => format!("the text {}", quoted(text)),
            Value::Whole(number) => format!("the number {number}"),
            Value::Real(number) => format!("the number {number:?}"),
            Value::Flag(flag) => format!("`{flag}`"),
            Value::List(_) => "a list".into(),
            Value::Table(_) => "a table".into(),
            Value::Changed(change) => format!("a change with `{}`", change.operator),
        };
        self.origin.problem(format!("expected {wanted}, not {found}"))
    }
}

fn convert(value: Spanned<DeValue>, place: &dyn Fn(Range<usize>) -> Origin, is_legend: bool) -> Outcome<Node> {
    let origin = place(value.span());
    let too_large = || origin.problem("the number is too large");
    let value = match value.into_inner() {
        DeValue::String(text) => Value::Text(text.into_owned()),
        DeValue::Integer(number) => {
            Value::Whole(i64::from_str_radix(number.as_str(), number.radix()).map_err(|_| too_large())?)
        }
        DeValue::Float(number) => Value::Real(number.as_str().parse().map_err(|_| too_large())?),
        DeValue::Boolean(flag) => Value::Flag(flag),
        DeValue::Datetime(date) => Value::Text(date.to_string()),
        DeValue::Array(items) => {
            Value::List(items.into_iter().map(|item| convert(item, place, false)).collect::<Outcome<_>>()?)
        }
        DeValue::Table(entries) => {
            let mut entries: Vec<_> = entries.into_iter().collect();
            entries.sort_by_key(|(key, _)| key.span().start);
            let mut table = Table(IndexMap::with_capacity_and_hasher(entries.len(), FxBuildHasher));
            for (key, value) in entries {
                let (key_origin, key) = (place(key.span()), key.into_inner());
                let name = slug(&key);
                let node = convert(value, place, name == LEGEND)?;
                if is_legend {
                    table.symbol_or(&key, node);
                } else {
                    let key = if name == key { key.into_owned() } else { folded(&key) };
                    table.add_written(name, Entry { key_origin, key, node })?;
                }
            }
            Value::Table(table)
        }
    };
    Ok(Node { value, origin })
}

impl Table {
    /// To TOML, `[Creature.a]` and `[creature.b]` are in different tables; to us they are in one.
    fn add_written(&mut self, slug: String, entry: Entry) -> Outcome<()> {
        let Some(Entry { node: old, .. }) = self.0.get_mut(&slug) else {
            self.0.insert(slug, entry);
            return Ok(());
        };
        match (&mut old.value, entry.node.value) {
            (Value::Table(mine), Value::Table(theirs)) => {
                theirs.into_entries().try_for_each(|(slug, entry)| mine.add_written(slug, entry))
            }
            (Value::List(mine), Value::List(theirs)) if theirs.iter().all(|item| item.table().is_ok()) => {
                mine.extend(theirs);
                mine.sort_by_key(|item| item.origin.start);
                Ok(())
            }
            _ => Err(entry.key_origin.problem(format!("{} is given twice", quoted(&entry.key)))),
        }
    }
}
