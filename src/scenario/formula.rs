//! Whole-number arithmetic in braces, such as `1d8+{str}` or `{slot + 5}d6`.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::source::{Change, Node, Outcome, Value};
use crate::text::{plain, quoted, unknown};

const MAX_LENGTH: usize = 200;

/// The numbers that formulas can name.
#[derive(Clone, Debug, Default)]
pub(super) struct Variables(FxHashMap<Rc<str>, i64>);

impl Variables {
    pub fn set(&mut self, name: &str, value: i32) {
        self.0.insert(name.replace(['-', ' '], "_").into(), value.into());
    }

    pub fn get(&self, name: &str) -> i32 {
        self.0.get(name).map_or(0, |value| *value as i32)
    }

    /// Works out every formula below `node`, except in names and notes.
    pub fn fill(&self, node: &mut Node) -> Outcome<()> {
        match &mut node.value {
            Value::Text(text) if text.contains('{') => {
                *text = self.fill_text(text).map_err(|why| node.origin.problem(why))?
            }
            Value::List(items) => items.iter_mut().try_for_each(|item| self.fill(item))?,
            Value::Table(table) => table
                .entries_mut()
                .filter(|entry| !matches!(entry.key.as_str(), "name" | "unmodelled" | "drawbacks"))
                .try_for_each(|entry| self.fill(&mut entry.node))?,
            Value::Changed(change) => {
                let Change { old, default, by, .. } = &mut **change;
                old.iter_mut().chain(default).chain([by]).try_for_each(|part| self.fill(part))?
            }
            _ => {}
        }
        Ok(())
    }

    fn fill_text(&self, mut text: &str) -> Result<String, String> {
        let mut filled = String::new();
        while let Some((before, rest)) = text.split_once('{') {
            let (formula, after) = rest.split_once('}').ok_or("a formula has no closing brace")?;
            if formula.len() > MAX_LENGTH {
                return Err(format!("a formula is longer than the limit of {MAX_LENGTH} characters"));
            }
            let mut parser = Parser { rest: &plain(formula), variables: self };
            let value = parser.sum()?;
            if !parser.rest.trim().is_empty() {
                return Err(parser.stuck());
            }
            filled += &format!("{before}{value}");
            text = after;
        }
        Ok(filled + text)
    }
}

/// Whether any formula below `node` uses `variable`.
pub(super) fn mentions(node: &Node, variable: &str) -> bool {
    match &node.value {
        Value::Text(text) => {
            text.split('{').skip(1).filter_map(|rest| rest.split('}').next()).any(|formula| {
                plain(formula).split(|letter: char| !is_name_letter(letter)).any(|word| word == variable)
            })
        }
        Value::List(items) => items.iter().any(|item| mentions(item, variable)),
        Value::Table(table) => table.entries().any(|(_, entry)| mentions(&entry.node, variable)),
        Value::Changed(change) => change.old.iter().chain([&change.by]).any(|part| mentions(part, variable)),
        _ => false,
    }
}

/// What a formula with no names and no braces comes to.
pub(crate) fn arithmetic(formula: &str) -> Option<i32> {
    Variables::default().fill_text(&format!("{{{formula}}}")).ok()?.parse().ok()
}

/// A formula with other text in place of some of its names.
pub(super) fn rename<'a>(formula: &str, renamed: impl Fn(&str) -> Option<&'a str>) -> String {
    let mut text = String::with_capacity(formula.len());
    for piece in formula.split_inclusive(|letter| !is_name_letter(letter)) {
        let name = piece.trim_end_matches(|letter| !is_name_letter(letter));
        text.extend([renamed(name).unwrap_or(name), &piece[name.len()..]]);
    }
    text
}

fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

struct Parser<'a> {
    rest: &'a str,
    variables: &'a Variables,
}

impl Parser<'_> {
    fn eat(&mut self, symbol: char) -> bool {
        self.rest.trim_start().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, symbol: char) -> Result<(), String> {
        if self.eat(symbol) { Ok(()) } else { Err(format!("a formula needs `{symbol}` before {}", quoted(self.rest))) }
    }

    fn stuck(&self) -> String {
        format!("cannot read the formula at {}", quoted(self.rest))
    }

    fn sum(&mut self) -> Result<i64, String> {
        let mut sum = self.product()?;
        loop {
            if self.eat('+') {
                sum = sum.saturating_add(self.product()?);
            } else if self.eat('-') {
                sum = sum.saturating_sub(self.product()?);
            } else {
                return Ok(sum);
            }
        }
    }

    fn product(&mut self) -> Result<i64, String> {
        let mut product = self.factor()?;
        loop {
            if self.eat('*') {
                product = product.saturating_mul(self.factor()?);
            } else if self.eat('/') {
                product = product.checked_div_euclid(self.factor()?).ok_or("a formula divides by 0")?;
            } else {
                return Ok(product);
            }
        }
    }

    fn factor(&mut self) -> Result<i64, String> {
        if self.eat('-') {
            return Ok(self.factor()?.saturating_neg());
        }
        if self.eat('(') {
            let inner = self.sum()?;
            return self.expect(')').map(|()| inner);
        }
        let text = self.rest.trim_start();
        let (word, rest) = text.split_at(text.find(|letter| !is_name_letter(letter)).unwrap_or(text.len()));
        self.rest = rest;
        match word {
            "" => Err(self.stuck()),
            "min" | "max" => {
                self.expect('(')?;
                let first = self.sum()?;
                self.expect(',')?;
                let second = self.sum()?;
                self.expect(')')?;
                Ok(if word == "min" { first.min(second) } else { first.max(second) })
            }
            _ => word.parse().ok().or_else(|| self.variables.0.get(word).copied()).ok_or_else(|| {
                let mut known: Vec<_> = self.variables.0.keys().collect();
                known.sort();
                unknown("name in a formula", word, known)
            }),
        }
    }
}
