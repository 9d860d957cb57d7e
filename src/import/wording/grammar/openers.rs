//! The words that a phrase can start with, so that most phrases need not be tried at most places.

use std::collections::BTreeSet;

use super::{Phrase, Rule, pattern::Step};
use crate::import::wording::{
    lexicon::{Class, WordId},
    tokens::Token,
};

/// What a slot, a phrase or a rule can start with.
#[derive(Clone, Default)]
pub struct Openers {
    pub words: BTreeSet<WordId>,
    /// A number or dice.
    pub numbers: bool,
    pub anything: bool,
    /// It may match no word at all.
    pub may_be_empty: bool,
}

/// Which of one rule's phrases each word can open. A row has a bit for each phrase.
#[derive(Default)]
pub struct Index {
    /// The `u64`s in a row.
    width: usize,
    /// The row for any word, the row for numbers, and then one for each word of the grammar.
    rows: Vec<u64>,
}

const ANY_WORD: usize = 0;
const NUMBER: usize = 1;
const FIRST_WORD: usize = 2;

impl Index {
    /// One for each rule.
    pub fn of(rules: &[Rule], word_count: usize) -> Vec<Self> {
        let mut known = vec![None; rules.len()];
        let each = |rule: &Rule| {
            let Rule::Phrases(phrases) = rule else { return Self::default() };
            let width = phrases.len().div_ceil(64);
            let mut rows = vec![0; (FIRST_WORD + word_count) * width];
            for (number, phrase) in phrases.iter().enumerate() {
                let openers = Openers::of_phrase(phrase, rules, &mut known);
                let others = [(ANY_WORD, openers.anything || openers.may_be_empty), (NUMBER, openers.numbers)];
                let others = others.into_iter().filter(|(_, opens)| *opens).map(|(row, _)| row);
                for row in openers.words.iter().map(|id| FIRST_WORD + usize::from(*id)).chain(others) {
                    rows[row * width + number / 64] |= 1 << (number % 64);
                }
            }
            Self { width, rows }
        };
        rules.iter().map(each).collect()
    }

    /// The numbers of the phrases that may fit the start of some tokens, in order.
    pub fn phrases(&self, tokens: &[Token]) -> impl Iterator<Item = usize> {
        (0..self.width).flat_map(move |column| {
            let row = |row: usize| self.rows[row * self.width + column];
            let mut bits = row(ANY_WORD);
            for token in tokens {
                bits |= token.id.map_or(0, |id| row(FIRST_WORD + usize::from(id)));
                bits |= if token.is_numeric() { row(NUMBER) } else { 0 };
                if !token.is(Class::Soft) {
                    break;
                }
            }
            std::iter::from_fn(move || {
                let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
                bits &= bits - 1;
                Some(column * 64 + lowest)
            })
        })
    }
}

impl Openers {
    fn of_rule(rule: usize, rules: &[Rule], known: &mut [Option<Self>]) -> Self {
        let phrases = match &rules[rule] {
            Rule::Slot(_, openers) => return openers.clone(),
            Rule::Phrases(phrases) => phrases,
        };
        if known[rule].is_none() {
            known[rule] = Some(Self { anything: true, ..Self::default() });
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
                Some(Step::Word(words)) => openers.words.extend(words),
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
        self.words.extend(&other.words);
        self.numbers |= other.numbers;
        self.anything |= other.anything;
    }
}
