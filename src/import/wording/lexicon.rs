//! Single words: their synonyms, and what each says about a sentence that is not understood. See `rules/words.toml`.

use std::{collections::HashMap, sync::LazyLock};

use enumset::{EnumSet, EnumSetType};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::{
    grammar,
    tokens::{self, Token},
};
use crate::{
    rules::{Ability, Condition},
    text::Word,
};

/// A word that the grammar names.
pub type WordId = u16;

/// Each is explained beside its words.
#[derive(Debug, Hash, EnumSetType, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Class {
    Soft,
    Limits,
    Governs,
    Term,
    Fight,
    Weighty,
    OutOfCombat,
}

#[derive(Deserialize)]
struct File {
    synonyms: HashMap<String, String>,
    classes: HashMap<Class, String>,
}

#[derive(Default)]
struct Lexicon {
    /// By first word, longest first: the words, and those that replace them.
    synonyms: FxHashMap<String, Vec<(Vec<String>, Vec<String>)>>,
    classes: FxHashMap<String, EnumSet<Class>>,
}

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let file: File = toml::from_str(include_str!("rules/words.toml")).expect("the words are valid TOML");
    let stems = |text: &str| Vec::from_iter(tokens::split(text).into_iter().map(|token| token.word));
    let mut lexicon = Lexicon::default();
    for (standard, others) in &file.synonyms {
        for words in others.split(',').map(stems) {
            let list = lexicon.synonyms.entry(words[0].clone()).or_default();
            list.push((words, stems(standard)));
            list.sort_by_key(|(words, _)| std::cmp::Reverse(words.len()));
        }
    }
    let listed = file.classes.iter().flat_map(|(class, words)| stems(words).into_iter().map(|word| (word, *class)));
    let conditions = Condition::words().flat_map(stems).map(|word| (word, Class::Fight));
    let abilities = Ability::words().map(|word| (word.into(), Class::Term));
    for (word, class) in listed.chain(conditions).chain(abilities) {
        *lexicon.classes.entry(word).or_default() |=
            if class == Class::Limits { class | Class::Governs } else { class.into() };
    }
    lexicon
});

/// How many of the first words have a standard spelling, and that spelling.
pub fn synonym(words: &[Token]) -> Option<(usize, &'static [String])> {
    let opens = |known: &[String]| words.iter().take(known.len()).map(|token| &token.word).eq(known);
    let (known, standard) = LEXICON.synonyms.get(&words.first()?.word)?.iter().find(|(known, _)| opens(known))?;
    Some((known.len(), standard))
}

/// The standard spelling of one word of a pattern.
pub fn standard(word: &str) -> String {
    let words = tokens::split(word);
    match (synonym(&words), &words[..]) {
        (Some((_, [standard])), _) => standard.clone(),
        (None, [only]) => only.word.clone(),
        _ => word.into(),
    }
}

pub fn look_up(word: &str) -> (Option<WordId>, EnumSet<Class>) {
    let classes = match word.starts_with(|letter: char| letter.is_ascii_digit()) {
        true if word.contains('d') => Class::Fight.into(),
        true => Class::Term.into(),
        false => LEXICON.classes.get(word).copied().unwrap_or_default(),
    };
    (grammar::word_id(word), classes)
}
