//! The words that a phrase can start with, so that most phrases need not be tried at most places.

use super::{Phrase, Rule, pattern::Step};
use crate::import::wording::{lexicon::Class, tokens::Token};

#[derive(Clone, Default)]
pub struct Openers {
    /// One bit for each word of the grammar.
    words: Vec<u64>,
    /// It may start with a slot.
    is_open: bool,
    /// It may match no word at all.
    may_be_empty: bool,
}

impl Openers {
    /// Those of every phrase of every rule.
    pub fn of(rules: &[Rule]) -> Vec<Vec<Self>> {
        let mut known = vec![None; rules.len()];
        let each = |rule: &Rule| match rule {
            Rule::Slot(_) => Vec::new(),
            Rule::Phrases(phrases) => phrases.iter().map(|phrase| Self::of_phrase(phrase, rules, &mut known)).collect(),
        };
        rules.iter().map(each).collect()
    }

    pub fn admit(&self, tokens: &[Token]) -> bool {
        if self.is_open || self.may_be_empty {
            return true;
        }
        for token in tokens {
            let is_opener =
                |id: u16| self.words.get(usize::from(id / 64)).is_some_and(|bits| bits >> (id % 64) & 1 == 1);
            if token.id.is_some_and(is_opener) {
                return true;
            } else if !token.is(Class::Soft) {
                break;
            }
        }
        false
    }

    fn of_rule(rule: usize, rules: &[Rule], known: &mut [Option<Self>]) -> Self {
        let open = Self { is_open: true, ..Self::default() };
        let Rule::Phrases(phrases) = &rules[rule] else { return open };
        if known[rule].is_none() {
            known[rule] = Some(open);
            let mut all = Self::default();
            for phrase in phrases {
                let more = Self::of_phrase(phrase, rules, known);
                all.add(&more);
                all.may_be_empty |= more.may_be_empty;
            }
            known[rule] = Some(all);
        }
        known[rule].clone().unwrap_or_default()
    }

    fn of_phrase(phrase: &Phrase, rules: &[Rule], known: &mut [Option<Self>]) -> Self {
        let (mut openers, mut waiting, mut seen) =
            (Self::default(), vec![0_usize], vec![false; phrase.steps.len() + 1]);
        while let Some(step) = waiting.pop() {
            match phrase.steps.get(step) {
                _ if std::mem::replace(&mut seen[step], true) => {}
                None => openers.may_be_empty = true,
                Some(Step::Word(words)) => {
                    words.iter().for_each(|id| openers.set(usize::from(id / 64), 1 << (id % 64)))
                }
                Some(Step::Rule { rule, .. }) => {
                    let inner = Self::of_rule(*rule, rules, known);
                    openers.add(&inner);
                    waiting.extend(inner.may_be_empty.then_some(step + 1));
                }
                Some(Step::Fork(distance)) => waiting.extend([step + 1, step.wrapping_add_signed(*distance)]),
                Some(Step::Jump(distance)) => waiting.push(step.wrapping_add_signed(*distance)),
                Some(Step::Peek { .. } | Step::Start | Step::End) => waiting.push(step + 1),
            }
        }
        openers
    }

    fn add(&mut self, other: &Self) {
        other.words.iter().enumerate().for_each(|(index, bits)| self.set(index, *bits));
        self.is_open |= other.is_open;
    }

    fn set(&mut self, index: usize, bits: u64) {
        self.words.resize(self.words.len().max(index + 1), 0);
        self.words[index] |= bits;
    }
}
