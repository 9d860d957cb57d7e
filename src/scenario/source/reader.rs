//! Reads a [`Node`] into any spec type: forgiving about how a value is written, strict about unknown keys.

use std::fmt::Display;

use serde::{
    Deserializer,
    de::{self, DeserializeOwned, IntoDeserializer, Visitor},
    forward_to_deserialize_any,
};

use super::{Node, Origin, Outcome, Problem, Table, Value, node::Entry};
use crate::{
    scenario::spec::AT,
    text::{plain, slug, unknown, whole_number},
};

/// The field whose own keys are written in its parent's table.
const INLINE: &str = "*";

impl de::Error for Problem {
    fn custom<T: Display>(message: T) -> Self {
        Origin::default().problem(message.to_string())
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format!("`{key}` is missing here"))
    }
}

impl Node {
    pub fn read<T: DeserializeOwned>(&self) -> Outcome<T> {
        self.clone().read_into()
    }

    pub fn read_into<T: DeserializeOwned>(self) -> Outcome<T> {
        let origin = self.origin;
        T::deserialize(Reader::from(self)).map_err(|problem| problem.or_at(origin))
    }
}

impl Problem {
    fn or_at(self, origin: Origin) -> Self {
        if self.origin == Origin::default() { Self { origin, ..self } } else { self }
    }
}

struct Reader {
    node: Node,
    /// The keys of the structs that this one is written inline in.
    outer_keys: Vec<&'static [&'static str]>,
}

impl From<Node> for Reader {
    fn from(node: Node) -> Self {
        Self { node, outer_keys: Vec::new() }
    }
}

fn text(text: impl Into<String>, origin: Origin) -> Reader {
    Node::new(Value::Text(text.into()), origin).into()
}

/// Hands out a table's entries, and places any error that reading one raises.
struct Entries<I> {
    entries: I,
    value: Option<Reader>,
}

impl<'de, I: Iterator<Item = (Reader, Reader)>> de::MapAccess<'de> for Entries<I> {
    type Error = Problem;

    fn next_key_seed<K: de::DeserializeSeed<'de>>(&mut self, seed: K) -> Outcome<Option<K::Value>> {
        let Some((key, value)) = self.entries.next() else { return Ok(None) };
        self.value = Some(value);
        key.feed(seed).map(Some)
    }

    fn next_value_seed<V: de::DeserializeSeed<'de>>(&mut self, seed: V) -> Outcome<V::Value> {
        self.value.take().expect("serde asks for a key first").feed(seed)
    }
}

struct Items(std::vec::IntoIter<Node>);

impl<'de> de::SeqAccess<'de> for Items {
    type Error = Problem;

    fn next_element_seed<T: de::DeserializeSeed<'de>>(&mut self, seed: T) -> Outcome<Option<T::Value>> {
        self.0.next().map(|node| Reader::from(node).feed(seed)).transpose()
    }
}

impl Reader {
    fn feed<'de, S: de::DeserializeSeed<'de>>(self, seed: S) -> Outcome<S::Value> {
        let origin = self.node.origin;
        seed.deserialize(self).map_err(|problem| problem.or_at(origin))
    }

    fn into_table(self) -> Outcome<Table> {
        match self.node.value {
            Value::Table(table) => Ok(table),
            _ => Err(self.node.mismatch("a table")),
        }
    }
}

impl<'de> Deserializer<'de> for Reader {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.node.value {
            Value::Text(text) => visitor.visit_string(text),
            Value::Whole(number) => visitor.visit_i64(number),
            Value::Real(number) => visitor.visit_f64(number),
            Value::Flag(flag) => visitor.visit_bool(flag),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Table(_) => self.deserialize_map(visitor),
            Value::Changed(change) => Self::from(change.result(true)?).deserialize_any(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        let flag = match &self.node.value {
            Value::Flag(flag) => Some(*flag),
            Value::Text(text) => plain(text).parse().ok(),
            _ => None,
        };
        visitor.visit_bool(flag.ok_or_else(|| self.node.mismatch("`true` or `false`"))?)
    }

    fn deserialize_i64<V: Visitor<'de>>(mut self, visitor: V) -> Outcome<V::Value> {
        self.node = self.node.settled(true)?;
        let number = match &self.node.value {
            Value::Whole(number) => Some(*number),
            Value::Real(number) if number.fract() == 0.0 => Some(*number as i64),
            Value::Text(text) => whole_number(text),
            _ => None,
        };
        visitor.visit_i64(number.ok_or_else(|| self.node.mismatch("a whole number"))?)
    }

    fn deserialize_f64<V: Visitor<'de>>(mut self, visitor: V) -> Outcome<V::Value> {
        self.node = self.node.settled(false)?;
        let number = match &self.node.value {
            Value::Whole(number) => Some(*number as f64),
            Value::Real(number) => Some(*number),
            Value::Text(text) => whole_number(text).map(|number| number as f64).or_else(|| plain(text).parse().ok()),
            _ => None,
        };
        visitor.visit_f64(number.filter(|number| number.is_finite()).ok_or_else(|| self.node.mismatch("a number"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(mut self, visitor: V) -> Outcome<V::Value> {
        self.node = self.node.settled(true)?;
        match self.node.value {
            Value::Text(text) => visitor.visit_string(text),
            Value::Whole(number) => visitor.visit_string(number.to_string()),
            Value::Real(number) => visitor.visit_string(number.to_string()),
            _ => Err(self.node.mismatch("text")),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(mut self, visitor: V) -> Outcome<V::Value> {
        self.node = self.node.settled(true)?;
        visitor.visit_seq(Items(std::mem::take(self.node.items_mut()).into_iter()))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, name: &str, _: usize, visitor: V) -> Outcome<V::Value> {
        debug_assert_eq!(name, AT);
        let origin = self.node.origin;
        let place = [origin.source, origin.start, origin.end].map(|part| Node::new(Value::Whole(part.into()), origin));
        visitor.visit_seq(Items(place.into_iter().chain([self.node]).collect::<Vec<_>>().into_iter()))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        let pair = |(_, entry): (_, Entry)| (text(entry.key, entry.key_origin), entry.node.into());
        visitor.visit_map(Entries { entries: self.into_table()?.into_entries().map(pair), value: None })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        mut self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        if matches!(self.node.value, Value::Text(_)) && fields.first() == Some(&"condition") {
            self.node = Node::with_entry("condition", self.node);
        }
        let (origin, mut known) = (self.node.origin, std::mem::take(&mut self.outer_keys));
        known.push(fields);
        let (table, has_inline) = (self.into_table()?, fields.contains(&INLINE));
        let (mut pairs, mut inline) = (Vec::with_capacity(table.entries().size_hint().0 + 1), Table::default());
        for (name, entry) in table.into_entries() {
            let key = name.replace('-', "_");
            if key != INLINE && fields.contains(&key.as_str()) {
                pairs.push((text(key, entry.key_origin), entry.node.into()));
            } else if has_inline {
                inline.put(name, entry);
            } else {
                let known = known.concat().into_iter().filter(|field| *field != INLINE);
                return Err(entry.key_origin.problem(unknown("key", &entry.key, known)));
            }
        }
        if has_inline {
            pairs.push((
                text(INLINE, origin),
                Reader { node: Node::new(Value::Table(inline), origin), outer_keys: known },
            ));
        }
        visitor.visit_map(Entries { entries: pairs.into_iter(), value: None })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        let Value::Text(word) = &self.node.value else {
            return Err(self.node.mismatch(&format!("a word such as `{}`", variants[0])));
        };
        let wanted = slug(word);
        match variants.iter().find(|variant| **variant == wanted) {
            Some(variant) => visitor.visit_enum(variant.into_deserializer()),
            None => Err(self.node.origin.problem(unknown("word", word, variants))),
        }
    }

    forward_to_deserialize_any! {
        i8 i16 i32 u8 u16 u32 u64 f32 char str bytes byte_buf unit unit_struct newtype_struct tuple identifier
        ignored_any
    }
}
