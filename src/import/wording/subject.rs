//! The ways in which a stat block refers to its own creature, which all become `@`.

use super::{
    lexicon::Class,
    tokens::{self, Token},
};
use crate::{
    import::block::{Entry, Line, StatBlock},
    rules::DamageType,
    text::Word,
};

/// More words of a name than this are never used in its place.
const MAX_NOUN_WORDS: usize = 8;

/// After one of these, a noun with no article stands alone.
const JOINTS: &str = ". , : ; [ ] against and at but by from if in inside of on outside to toward unless until vs when while \
    attack damage hear hit misse see touche";

pub struct Subject {
    /// Longest first.
    nouns: Vec<Vec<String>>,
    /// It has a proper name, which goes without "the".
    is_someone: bool,
    /// In a block that is written as notes, the words for it that may stand with no article.
    bare: Vec<String>,
}

impl Subject {
    pub fn of(block: &StatBlock, entries: &[Entry]) -> Self {
        let words = |tokens: &[Token]| Vec::from_iter(tokens.iter().map(|token| token.word.clone()));
        let mut name = tokens::split(&block.name);
        name.truncate(MAX_NOUN_WORDS);
        let runs = (0..name.len()).flat_map(|from| (from + 1..=name.len()).map(move |to| from..to));
        let mut nouns: Vec<Vec<Token>> = runs.map(|run| name[run].to_vec()).collect();
        // "Imperator, Serpent" is "the serpent imperator".
        if let Some(comma) = name.iter().position(|token| token.word == ",") {
            nouns.push([&name[comma + 1..], &name[..comma]].concat());
        }
        // A Marsh Folk Elder Priest is "the marsh folk priest".
        nouns.extend((1..name.len().saturating_sub(1)).map(|gap| [&name[..gap], &name[gap + 1..]].concat()));
        // A Mud-Skipper loses its hyphen at the end of a line.
        let joined = |at: usize| {
            let word = Token::new(name[at].word.clone() + &name[at + 1].word, name[at].span.clone());
            [&name[..at], &[word], &name[at + 2..]].concat()
        };
        nouns.extend((0..name.len().saturating_sub(1)).filter(|_| block.name.contains('-')).map(joined));
        let entries: Vec<Vec<Token>> = entries.iter().map(|entry| tokens::split(&entry.text)).collect();
        // A renamed creature keeps its old noun, and a warhorse is "the horse".
        nouns.extend(entries.iter().filter_map(|entry| opening_noun(entry, &name)).map(<[Token]>::to_vec));
        nouns.extend(
            entries.iter().flat_map(|entry| entry.windows(4)).filter_map(giveaway).map(|noun| vec![noun.clone()]),
        );
        let is_end_of_name =
            |noun: &Token| noun.word.len() > 3 && name.last().is_some_and(|last| last.word.ends_with(&noun.word));
        let after_the = entries.iter().flat_map(|entry| entry.windows(2)).filter(|pair| pair[0].word == "the");
        nouns.extend(after_the.filter(|pair| is_end_of_name(&pair[1])).map(|pair| pair[1..].to_vec()));
        // "The construct" is a golem, but "the humanoid" is its victim.
        let sort = tokens::split(&block.lines[Line::SizeAndType]);
        let kind = sort.iter().filter(|it| matches!(it.word.as_str(), "construct" | "elemental" | "ooze" | "dragon"));
        // A fiend (devil) is "the devil".
        let tag = sort.windows(3).find(|words| words[0].word == "[" && words[2].word == "]").map(|words| &words[1]);
        nouns.extend(kind.chain(tag).map(|token| vec![token.clone()]));
        nouns.extend(tag.map(|tag| [&name[..], std::slice::from_ref(tag)].concat()));
        let mut seen = std::collections::HashSet::new();
        nouns.retain(|noun| seen.insert(words(noun)));
        nouns.retain(|noun| is_noun(noun, name.last()));
        let mut nouns: Vec<Vec<String>> = nouns.iter().map(|noun| words(noun)).collect();
        nouns.extend(["monster", "swarm"].map(|noun| vec![noun.into()]));
        nouns.sort_by(|one, other| (other.len(), other).cmp(&(one.len(), one)));
        nouns.dedup();
        let opens_bare = |entry: &Vec<Token>| {
            let length = nouns.iter().find(|noun| opens(entry, noun)).map(Vec::len);
            length.and_then(|length| entry.get(length)).is_some_and(is_own_verb)
        };
        // A Hag of Thorns and a Hag, Thorny are both "hag".
        let heads = name
            .iter()
            .enumerate()
            .filter(|(place, _)| name.get(place + 1).is_none_or(|next| matches!(next.word.as_str(), "of" | ",")));
        let is_terse = entries.iter().any(|entry| is_in_notes(entry));
        // A Moss Goblin is "moss" too, if it is ever "moss's".
        let is_owner = |word: &&Token| {
            let owns =
                |token: &Token| token.word == word.word && !token.is_plural && token.span.len() > token.word.len();
            entries.iter().flatten().any(owns)
        };
        let bare = heads.map(|(_, head)| head).chain(name.iter().filter(is_owner));
        let bare = bare.filter(|_| is_terse).map(|word| word.word.clone()).collect();
        Self { is_someone: entries.iter().any(opens_bare), nouns, bare }
    }

    /// A text in the grammar's spelling.
    pub fn tokens(&self, text: &str) -> Vec<Token> {
        let words = tokens::unglued(tokens::split(text));
        let mut marked: Vec<Token> = Vec::with_capacity(words.len());
        let mut rest = &words[..];
        while let Some(first) = rest.first() {
            let noun =
                |from: usize| self.nouns.iter().find(|noun| opens(&rest[from..], noun)).map(|it| from + it.len());
            // Elsewhere "a goblin" is some other goblin.
            let opens_clause = marked.last().is_none_or(|last| {
                matches!(last.word.as_str(), "." | "," | "if" | "when" | "while" | "once" | "after")
            });
            let length = match first.word.as_str() {
                "the" | "thi" => noun(1),
                "a" | "an"
                    if opens_clause
                        || marked.last().is_some_and(|last| matches!(last.word.as_str(), "of" | "hit" | "by")) =>
                {
                    noun(1)
                }
                _ if self.is_someone && (opens_clause || text[first.span.clone()].starts_with(char::is_uppercase)) => {
                    noun(0)
                }
                _ if self.is_bare_noun(rest, noun(0), marked.last()) => noun(0),
                // "Living wicks cannot move."
                _ if opens_clause => {
                    noun(0).filter(|length| rest[length - 1].is_plural || (*length > 1 && marked.is_empty()))
                }
                _ => None,
            };
            marked.push(match length {
                Some(length) => Token::new("@".into(), first.span.start..rest[length - 1].span.end),
                None => first.clone(),
            });
            rest = &rest[length.unwrap_or(1)..];
        }
        tokens::normalize(&marked)
    }

    /// Whether so many words are the creature, as in "pushed away from hag".
    fn is_bare_noun(&self, words: &[Token], length: Option<usize>, before: Option<&Token>) -> bool {
        let Some([head, after @ ..]) = length.map(|length| &words[length - 1..]) else { return false };
        let opens_clause = before.is_none_or(|before| JOINTS.split_whitespace().any(|joint| joint == before.word))
            || before.is_some_and(|before| matches!(before.word.as_str(), "creature" | "target" | "turn" | "prone"))
            || (after.first().is_some_and(|verb| matches!(verb.word.as_str(), "can" | "cant" | "doesnt" | "regain"))
                && before.is_some_and(|before| !matches!(before.word.as_str(), "another" | "other" | "each" | "that")));
        !head.is_plural && self.bare.contains(&head.word) && opens_clause
    }
}

/// Whether an entry leaves out its subject or the article of its target, or gives a save as `(DC 13 Dex half)`.
fn is_in_notes(entry: &[Token]) -> bool {
    let is_bare = |pair: &[Token]| {
        matches!(pair[0].word.as_str(), "." | "and" | "if") && pair[1].word == "target" && !pair[1].is_plural
    };
    let is_short_save = |words: &[Token]| {
        words[0].word == "dc" && words[2].word.len() == 3 && matches!(words[3].word.as_str(), "half" | "negate")
    };
    entry.first().is_some_and(is_own_verb) || entry.windows(2).any(is_bare) || entry.windows(4).any(is_short_save)
}

fn opens(words: &[Token], noun: &[String]) -> bool {
    words.iter().take(noun.len()).map(|token| &token.word).eq(noun)
}

/// Verbs that the creature itself is the subject of, when they open an entry.
fn is_own_verb(token: &Token) -> bool {
    ["make", "has", "cast", "fail", "can", "exhale", "use", "attack", "move", "regain"].contains(&token.word.as_str())
}

fn opening_noun<'a>(entry: &'a [Token], name: &[Token]) -> Option<&'a [Token]> {
    let words = match entry.first()?.word.as_str() {
        "if" => &entry[1..],
        "while" if entry.get(1)?.word == "in" => &entry[entry.iter().position(|token| token.word == ",")? + 1..],
        _ => entry,
    };
    let (_, words) = words.split_first().filter(|(article, _)| article.word == "the")?;
    let noun = &words[..words.iter().take(4).position(is_own_verb)?];
    // "The goblin's weapon attacks" are not the goblin.
    let is_in_name = |token: &Token| {
        name.iter().rev().skip(1).any(|part| part.word == token.word && part.span.len() == token.span.len())
    };
    let is_plain = |token: &Token| token.span.len() == token.word.len() || is_in_name(token);
    (noun.iter().all(is_plain) || noun.len() == 1).then_some(noun)
}

/// The noun in "the priest can see", "touches the priest or hits it" or "the priest's spellcasting".
fn giveaway(words: &[Token]) -> Option<&Token> {
    let [article, noun, next, last] = words else { return None };
    let is_own = matches!(
        (next.word.as_str(), last.word.as_str()),
        ("can", "see" | "have" | "grapple")
            | ("or", "hit")
            | ("is", "resistant")
            | ("spellcasting" | "darkvision", _)
            | ("innate", "spellcasting")
    );
    (article.word == "the" && is_own).then_some(noun)
}

/// "The fire" and "the target" never mean a Fire Elemental or a Target Dummy, but "the shadow" is a Shadow.
fn is_noun(noun: &[Token], end_of_name: Option<&Token>) -> bool {
    let is_joint = |token: &Token| matches!(token.word.as_str(), "of" | "the" | "," | "[" | "]");
    match &tokens::normalize(noun)[..] {
        [] => false,
        [first, .., last] => {
            !is_joint(first) && !is_joint(last) && !matches!(first.word.as_str(), "target" | "creature")
        }
        [only] => {
            let is_head = end_of_name.is_some_and(|last| last.word == noun[0].word);
            let is_term = only.is(Class::Term) || only.is(Class::Fight) || only.is(Class::Governs);
            let is_shape = matches!(only.word.as_str(), "cube" | "sphere");
            !is_joint(only) && DamageType::from_word(&only.word).is_none() && (!is_term || (is_head && is_shape))
        }
    }
}
