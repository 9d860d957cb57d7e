//! Matches rules against one sentence. Each rule is tried once at each place, so no sentence takes long.

use std::rc::Rc;

use serde_json::Value;
use smallvec::SmallVec;

use super::{GRAMMAR, Phrase, Rule, pattern::Step};
use crate::import::{
    table,
    wording::{context::Context, lexicon::Class, tokens::Token},
};

/// Far past any real sentence, this bounds the time that one takes.
const MAX_TOKENS: usize = 130;
/// How many meanings are kept for the same words.
const MAX_MEANINGS: usize = 4;

/// In `tried`: the first of `matches`, which is empty.
const NO_MATCH: u16 = 1;

/// Where a match ends, and what it means.
pub type Match = (usize, Rc<Value>);

pub struct Chart<'a> {
    pub tokens: &'a [Token],
    context: &'a Context<'a>,
    /// For each place and rule, one more than the index of its matches; 0 until it has been tried.
    tried: Vec<u16>,
    rule_count: usize,
    matches: Vec<Rc<[Match]>>,
}

/// One attempt at a phrase.
struct Attempt<'a> {
    phrase: &'static Phrase,
    captured: Vec<(usize, Rc<Value>)>,
    /// The forks that have been taken, each with its place. The first way to get there stands for all.
    forks: SmallVec<[(usize, usize); 16]>,
    found: &'a mut Vec<Match>,
}

impl<'a> Chart<'a> {
    /// `None` for a sentence that is too long to read.
    pub fn of(sentence: &'a [Token], context: &'a Context) -> Option<Self> {
        (sentence.len() <= MAX_TOKENS).then(|| Self::of_start(sentence, context))
    }

    /// As much of a sentence as can be read.
    pub fn of_start(sentence: &'a [Token], context: &'a Context) -> Self {
        let tokens = &sentence[..sentence.len().min(MAX_TOKENS)];
        let rule_count = GRAMMAR.rules.len();
        Self {
            tokens,
            context,
            tried: vec![0; (tokens.len() + 1) * rule_count],
            rule_count,
            matches: vec![Rc::new([])],
        }
    }

    /// Every way in which the named rule fits at a place, longest first.
    pub fn at(&mut self, rule: &str, place: usize) -> Rc<[Match]> {
        self.rule(GRAMMAR.names.rules.get_index_of(rule).expect("a rule of the grammar"), place)
    }

    pub fn fits(&mut self, rule: &str, place: usize) -> bool {
        !self.at(rule, place).is_empty()
    }

    /// The meanings that a rule gives to the whole sentence.
    pub fn whole(&mut self, rule: &str) -> Vec<Rc<Value>> {
        self.at(rule, 0).iter().filter(|(end, _)| self.is_end(*end)).map(|(_, meaning)| meaning.clone()).collect()
    }

    /// Whether a rule fits anywhere among these places.
    pub fn finds(&mut self, rule: &str, places: std::ops::Range<usize>) -> bool {
        let end = places.end;
        places.into_iter().any(|place| self.at(rule, place).iter().any(|(after, _)| *after <= end))
    }

    /// Whether a rule fits anywhere in the sentence.
    pub fn has(&mut self, rule: &str) -> bool {
        self.finds(rule, 0..self.tokens.len())
    }

    /// The meaning of a rule at the first place where it fits.
    pub fn first(&mut self, rule: &str) -> Option<Rc<Value>> {
        (0..self.tokens.len()).find_map(|place| Some(self.at(rule, place).first()?.1.clone()))
    }

    /// The first place from here on whose word is not soft.
    pub fn firm(&self, place: usize) -> usize {
        place + self.tokens[place..].iter().take_while(|token| token.is(Class::Soft)).count()
    }

    pub fn is_end(&self, place: usize) -> bool {
        self.firm(place) == self.tokens.len()
    }

    fn rule(&mut self, rule: usize, place: usize) -> Rc<[Match]> {
        let cell = place * self.rule_count + rule;
        if self.tried[cell] == 0 {
            self.tried[cell] = NO_MATCH;
            let mut found = Vec::new();
            match &GRAMMAR.rules[rule] {
                Rule::Slot(slot, _) => {
                    let from = self.firm(place);
                    let matches = slot(&self.tokens[from..], self.context);
                    found.extend(matches.into_iter().map(|(length, meaning)| (from + length, Rc::new(meaning))));
                }
                Rule::Phrases(phrases) => {
                    let tokens = self.tokens;
                    for phrase in GRAMMAR.indexes[rule].phrases(&tokens[place..]).map(|number| &phrases[number]) {
                        let mut attempt =
                            Attempt { phrase, captured: Vec::new(), forks: SmallVec::new(), found: &mut found };
                        self.follow(&mut attempt, 0, place);
                    }
                }
            }
            if !found.is_empty() {
                found.sort_by_key(|(end, _)| std::cmp::Reverse(*end));
                self.matches.push(found.into());
                self.tried[cell] = self.matches.len().try_into().expect("a sentence has fewer cells than that");
            }
        }
        self.matches[self.tried[cell] as usize - 1].clone()
    }

    fn follow(&mut self, attempt: &mut Attempt, mut step: usize, mut place: usize) {
        while let Some(next) = attempt.phrase.steps.get(step) {
            match next {
                Step::Word(words) => loop {
                    let Some(token) = self.tokens.get(place) else { return };
                    place += 1;
                    if token.id.is_some_and(|id| words.contains(&id)) {
                        break;
                    } else if !token.is(Class::Soft) {
                        return;
                    }
                },
                Step::Rule { rule, .. } if self.tried[place * self.rule_count + rule] == NO_MATCH => return,
                Step::Rule { rule, part } => {
                    for (end, meaning) in self.rule(*rule, place).iter() {
                        attempt.captured.push((*part, meaning.clone()));
                        self.follow(attempt, step + 1, *end);
                        attempt.captured.pop();
                    }
                    return;
                }
                Step::Peek { rule, fits } if self.rule(*rule, place).is_empty() == *fits => return,
                Step::Start if place > self.firm(0) => return,
                Step::End if !self.is_end(place) => return,
                Step::Peek { .. } | Step::Start | Step::End => {}
                Step::Fork(_) if attempt.forks.contains(&(step, place)) => return,
                Step::Fork(distance) => {
                    attempt.forks.push((step, place));
                    self.follow(attempt, step + 1, place);
                    step = step.wrapping_add_signed(distance - 1);
                }
                Step::Jump(distance) => step = step.wrapping_add_signed(distance - 1),
            }
            step = step.wrapping_add(1);
        }
        attempt.finish(place);
    }
}

impl Attempt<'_> {
    fn finish(&mut self, end: usize) -> Option<()> {
        let rivals = || self.found.iter().filter(|(other, _)| *other == end);
        (rivals().count() < MAX_MEANINGS).then_some(())?;
        let mut meaning = self.fill(&self.phrase.meaning);
        for (part, keys) in &self.captured {
            if self.phrase.parts[*part].joins && keys.is_object() && meaning.is_object() {
                table::merge(&mut meaning, Value::clone(keys))?;
            }
        }
        rivals().all(|(_, other)| **other != meaning).then_some(())?;
        self.found.push((end, Rc::new(meaning)));
        Some(())
    }

    fn captures(&self, name: &str) -> impl Iterator<Item = &Value> {
        self.captured.iter().filter(move |(part, _)| self.phrase.parts[*part].name == name).map(|(_, value)| &**value)
    }

    /// Puts the parts' meanings into a phrase's. A key whose part was not there is left out.
    fn fill(&self, template: &Value) -> Value {
        match template {
            Value::String(text) => self.fill_text(text).unwrap_or_default(),
            Value::Array(items) => {
                let each = |item: &Value| match item.as_str().filter(|text| is_part(text)) {
                    Some(name) => self.captures(name).cloned().collect(),
                    None => vec![self.fill(item)],
                };
                let spread = |item: Value| if let Value::Array(inner) = item { inner } else { vec![item] };
                items.iter().flat_map(each).flat_map(spread).filter(|item| !item.is_null()).collect()
            }
            Value::Object(keys) => {
                let filled = |(key, value): (&String, &Value)| {
                    let key = self.fill_text(key)?.as_str()?.to_owned();
                    Some((key, self.fill(value))).filter(|(_, value)| !value.is_null())
                };
                keys.iter().filter_map(filled).collect()
            }
            other => other.clone(),
        }
    }

    fn fill_text(&self, text: &str) -> Option<Value> {
        if is_part(text) {
            return self.captures(text).next().cloned();
        }
        let mut filled = text.to_owned();
        for part in self.phrase.parts.iter().filter(|part| text.contains(&part.name)) {
            filled = match self.captures(&part.name).next()? {
                Value::String(words) => filled.replace(&part.name, words),
                number => filled.replace(&part.name, &number.to_string()),
            };
        }
        Some(filled.into())
    }
}

fn is_part(text: &str) -> bool {
    text.starts_with('<') && text.find('>') == Some(text.len() - 1)
}
