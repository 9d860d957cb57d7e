//! Turns a phrase's pattern into steps.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::import::wording::lexicon::{self, WordId};

/// The words and rules that patterns name, each numbered by its place.
#[derive(Default)]
pub struct Names {
    pub words: IndexSet<String, FxBuildHasher>,
    pub rules: IndexSet<String, FxBuildHasher>,
}

impl Names {
    pub fn word(&mut self, word: String) -> WordId {
        self.words.insert_full(word).0 as WordId
    }

    pub fn rule(&mut self, name: &str) -> usize {
        self.rules.insert_full(name.into()).0
    }
}

/// Jumps are counted from the step that makes them.
#[derive(Clone, Debug)]
pub enum Step {
    /// Any one of these words.
    Word(Vec<WordId>),
    Rule {
        rule: usize,
        part: usize,
    },
    /// Whether a rule fits here, without moving on.
    Peek {
        rule: usize,
        fits: bool,
    },
    /// Tries the next step, and then the one so far on.
    Fork(isize),
    Jump(isize),
    Start,
    End,
}

/// The steps, and the name of each `<part>`.
pub fn compile(pattern: &str, names: &mut Names) -> (Vec<Step>, Vec<String>) {
    let spaced =
        ["(", ")", "|", "?", "*"].iter().fold(pattern.to_owned(), |text, it| text.replace(it, &format!(" {it} ")));
    let pieces: Vec<&str> = spaced.split_whitespace().collect();
    let mut compiler = Compiler { pieces: &pieces, names, parts: IndexSet::new() };
    let steps = compiler.choice();
    assert!(compiler.pieces.is_empty(), "a stray bracket in `{pattern}`");
    (steps, compiler.parts.into_iter().collect())
}

struct Compiler<'a> {
    pieces: &'a [&'a str],
    names: &'a mut Names,
    parts: IndexSet<String>,
}

impl Compiler<'_> {
    fn eat(&mut self, piece: &str) -> bool {
        let found = self.pieces.first() == Some(&piece);
        self.pieces = &self.pieces[usize::from(found)..];
        found
    }

    fn choice(&mut self) -> Vec<Step> {
        let mut first = Vec::new();
        while self.pieces.first().is_some_and(|piece| !matches!(*piece, "|" | ")")) {
            first.extend(self.repeated());
        }
        if !self.eat("|") {
            return first;
        }
        let others = self.choice();
        if let ([Step::Word(one)], [Step::Word(more)]) = (&first[..], &others[..]) {
            return vec![Step::Word([&one[..], more].concat())];
        }
        let (past_first, past_others) = (first.len() as isize + 2, others.len() as isize + 1);
        [vec![Step::Fork(past_first)], first, vec![Step::Jump(past_others)], others].concat()
    }

    fn repeated(&mut self) -> Vec<Step> {
        let body = self.single();
        let length = body.len() as isize;
        if self.eat("?") {
            [vec![Step::Fork(length + 1)], body].concat()
        } else if self.eat("*") {
            [vec![Step::Fork(length + 2)], body, vec![Step::Jump(-length - 1)]].concat()
        } else {
            body
        }
    }

    fn single(&mut self) -> Vec<Step> {
        let piece = self.pieces[0];
        self.pieces = &self.pieces[1..];
        let mut rule = || self.names.rule(piece.trim_matches(['<', '>', '!', '&']).trim_end_matches(char::is_numeric));
        vec![match piece.as_bytes()[0] {
            b'(' => {
                let steps = self.choice();
                assert!(self.eat(")"), "an unclosed bracket in the grammar");
                return steps;
            }
            b'^' => Step::Start,
            b'$' => Step::End,
            b'<' => Step::Rule { rule: rule(), part: self.parts.insert_full(piece.into()).0 },
            sign @ (b'!' | b'&') => Step::Peek { rule: rule(), fits: sign == b'&' },
            _ => Step::Word(vec![self.names.word(lexicon::standard(piece))]),
        }]
    }
}
