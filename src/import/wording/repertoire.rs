//! The names by which one entry may refer to another.

use serde_json::Value;

use super::{
    passage::Passage,
    tokens::{self, Token},
};
use crate::{import::block::Section, text::slug};

pub struct Repertoire {
    /// The words of a name, and the slugs of the entries that it stands for.
    names: Vec<(Vec<String>, Vec<String>)>,
}

impl Repertoire {
    pub fn of(passages: &[Passage]) -> Self {
        let is_usable =
            |it: &&Passage| matches!(it.section, Section::Actions | Section::BonusActions | Section::Traits);
        let mut usable: Vec<&Passage> = passages.iter().filter(is_usable).filter(|it| !it.is_row()).collect();
        usable.sort_by_key(|passage| passage.section == Section::Traits);
        let mut repertoire = Self { names: Vec::new() };
        for passage in &usable {
            repertoire.add(&passage.name_words, passage);
            if let Some(parent) = &passage.parent {
                repertoire.add(&Vec::from_iter(tokens::of(parent).into_iter().map(|token| token.word)), passage);
            }
        }
        // "Its stinger" will do for a Tail Stinger, and "its sword" for a Longsword, if nothing else fits.
        let whole_names = repertoire.names.len();
        for passage in usable.iter().filter(|it| it.section != Section::Traits && !it.is_multiattack()) {
            let words = &passage.name_words[..passage.name_words.len().min(6)];
            let ends = (1..words.len()).flat_map(|cut| [words[cut..].to_vec(), words[..cut].to_vec()]);
            let head = ["sword", "bow", "axe", "hammer", "club", "staff"].into_iter();
            let head = head.filter(|head| words.last().is_some_and(|last| last.ends_with(head)));
            for part in ends.chain(head.map(|head| vec![head.into()])) {
                let is_term = matches!(
                    part[0].as_str(),
                    "attack" | "melee" | "ranged" | "weapon" | "spell" | "of" | "or" | "and"
                );
                if !is_term && repertoire.names[..whole_names].iter().all(|(name, _)| *name != part) {
                    repertoire.add(&part, passage);
                }
            }
        }
        repertoire
    }

    fn add(&mut self, words: &[String], passage: &Passage) {
        match self.names.iter_mut().find(|(name, _)| name == words) {
            Some((_, entries)) if passage.section == Section::Traits || entries.contains(&slug(&passage.name)) => {}
            Some((_, entries)) => entries.push(slug(&passage.name)),
            None => self.names.push((words.to_vec(), vec![slug(&passage.name)])),
        }
    }

    /// Each name that some tokens start with: its length, and its entries.
    pub fn named(&self, tokens: &[Token]) -> Vec<(usize, Value)> {
        // "Lashes" has lost only its last letter.
        let is_same = |(token, word): (&Token, &String)| {
            token.word == *word || (token.is_plural && token.word.strip_suffix('e') == Some(word))
        };
        let opens =
            |name: &Vec<String>| (1..=tokens.len()).contains(&name.len()) && tokens.iter().zip(name).all(is_same);
        let fits = self.names.iter().filter(|(name, _)| opens(name));
        fits.map(|(name, entries)| (name.len(), entries.clone().into())).collect()
    }
}
