//! Text as the grammar sees it: words in one spelling, each of which remembers where it stood.

use std::ops::Range;

use enumset::EnumSet;

use super::lexicon::{self, Class, WordId};

/// A word, number, roll of dice or mark of punctuation.
#[derive(Clone, Debug)]
pub struct Token {
    /// In lower case, without a plural or possessive ending, and with synonyms replaced. `@` is the creature itself.
    pub word: String,
    /// `None` for a word that the grammar never names.
    pub id: Option<WordId>,
    pub classes: EnumSet<Class>,
    pub is_plural: bool,
    /// Its bytes in the text.
    pub span: Range<usize>,
}

impl Token {
    pub fn new(word: String, span: Range<usize>) -> Self {
        Self { word, id: None, classes: EnumSet::empty(), is_plural: false, span }
    }

    pub fn is(&self, class: Class) -> bool {
        self.classes.contains(class)
    }

    /// Whether it is a number or dice.
    pub fn is_numeric(&self) -> bool {
        self.word.as_bytes().first().is_some_and(u8::is_ascii_digit)
    }

    pub fn number(&self) -> Option<u32> {
        self.is_numeric().then(|| self.word.parse().ok())?
    }

    pub fn is_roll(&self) -> bool {
        self.is_numeric() && self.word.contains('d')
    }
}

/// The words of a text as they were written, but for case and endings. Brackets become `[` and `]`.
pub fn split(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(letter) = text[at..].chars().next() {
        let rest = &text[at..];
        let (word, length) = if let Some(found) = roll(rest).or_else(|| number(rest)) {
            found
        } else if letter.is_alphabetic() {
            let length = rest.find(|next: char| !next.is_alphabetic() && next != '\'').unwrap_or(rest.len());
            (rest[..length].to_lowercase(), length)
        } else {
            (mark(letter, &text[..at], &rest[letter.len_utf8()..]).into(), letter.len_utf8())
        };
        if word == "it's" {
            tokens.extend(["it", "is"].map(|word| Token::new(word.into(), at..at + length)));
        } else if !word.is_empty() {
            let stem = stem(&word);
            let is_plural = stem.len() < word.len() && !word.contains('\'');
            tokens.push(Token { is_plural, ..Token::new(stem, at..at + length) });
        }
        at += length;
    }
    tokens
}

/// Parts words that a lost line break has run together, as in "Wisdomsaving throw".
pub fn unglued(words: Vec<Token>) -> Vec<Token> {
    const COMMON: [&str; 8] = ["saving", "save", "damage", "melee", "weapon", "attack", "creature", "level"];
    let is_known = |word: &str| word.len() > 2 && lexicon::look_up(&lexicon::standard(word)).0.is_some();
    let halves = |token: &Token| {
        let word = &token.word;
        let after = COMMON.iter().filter(|it| word.strip_prefix(**it).is_some_and(is_known)).map(|it| it.len());
        let before = COMMON.iter().filter_map(|it| word.strip_suffix(*it)).filter(|it| is_known(it)).map(str::len);
        let cut = after.chain(before).next().filter(|_| word.is_ascii() && !is_known(word))?;
        // Both keep the whole word's place, since case and endings may have changed its length.
        let first = Token::new(word[..cut].into(), token.span.clone());
        Some(vec![first, Token { word: word[cut..].into(), ..token.clone() }])
    };
    words.into_iter().flat_map(|token| halves(&token).unwrap_or_else(|| vec![token])).collect()
}

/// A text in the grammar's spelling, where it does not matter whom it is about.
pub fn of(text: &str) -> Vec<Token> {
    normalize(&split(text))
}

/// Puts words into the grammar's spelling.
pub fn normalize(words: &[Token]) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(words.len());
    let mut rest = words;
    while let Some(first) = rest.first() {
        let (length, standard) = lexicon::synonym(rest).unwrap_or((1, std::slice::from_ref(&first.word)));
        let last = &rest[length - 1];
        for word in standard {
            let (id, classes) = lexicon::look_up(word);
            let span = first.span.start..last.span.end;
            tokens.push(Token { word: word.clone(), id, classes, is_plural: last.is_plural, span });
        }
        rest = &rest[length..];
    }
    tokens
}

/// The sentences of a text, without their full stops. A semicolon ends one too, if `at_semicolons`.
pub fn sentences(tokens: &[Token], text: &str, at_semicolons: bool) -> Vec<Vec<Token>> {
    let (mut sentences, mut open, mut in_brackets) = (Vec::new(), Vec::<Token>::new(), false);
    for (index, token) in tokens.iter().enumerate() {
        let next = tokens.get(index + 1);
        let precedes_capital = next.is_none_or(|next| text[next.span.start..].starts_with(char::is_uppercase));
        let before = open.last().map(|last| text[last.span.clone()].to_lowercase()).unwrap_or_default();
        let shortens = matches!(before.as_str(), "ft" | "min" | "hr" | "hrs");
        match token.word.as_str() {
            "." if before == "vs" => {}
            // As in "reach 5. ft."
            "." if open.last().is_some_and(Token::is_numeric) && next.is_some_and(|it| it.word == "feet") => {}
            "." if !precedes_capital && (shortens || in_brackets) => {}
            ";" if in_brackets || !at_semicolons || next.is_some_and(|it| it.word == "or") => open.push(token.clone()),
            "." | ";" => {
                in_brackets = false;
                sentences.push(std::mem::take(&mut open));
            }
            word => {
                in_brackets = word == "[" || (in_brackets && word != "]");
                open.push(token.clone());
            }
        }
    }
    sentences.push(open);
    sentences.retain(|sentence| sentence.iter().any(|token| !token.is(Class::Soft)));
    sentences
}

/// The bytes from the first of some tokens to the last.
pub fn span(tokens: &[Token]) -> Range<usize> {
    tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end)
}

/// The text that some tokens stand for.
pub fn quote<'a>(tokens: &[Token], text: &'a str) -> &'a str {
    text[span(tokens)].trim_start_matches([',', ';', ':', ' ']).trim_end_matches([',', ' '])
}

/// `2d6+3` as a loss: `-2d6-3`.
pub fn negated(dice: &str) -> String {
    let flipped = dice.chars().map(|sign| match sign {
        '+' => '-',
        '-' => '+',
        other => other,
    });
    std::iter::once('-').chain(flipped).collect()
}

/// Some sources have lost their apostrophes, so `target's`, `targets` and `target` are all one word.
fn stem(word: &str) -> String {
    let word = word.strip_suffix("'s").filter(|owner| owner.len() > 2).unwrap_or(word).replace('\'', "");
    match word.strip_suffix('s') {
        Some(stem) if stem.len() > 2 && !stem.ends_with('s') => stem.into(),
        _ => word,
    }
}

fn mark(letter: char, before: &str, after: &str) -> &'static str {
    match letter {
        '.' | '!' | '?' => ".",
        ',' | '—' => ",",
        ';' => ";",
        ':' => ":",
        '(' | '[' => "[",
        ')' | ']' => "]",
        '/' => "/",
        '+' => "+",
        '%' => "percent",
        '×' => "x",
        '&' => "and",
        '\'' if before.ends_with(|last: char| last.is_ascii_digit()) => "feet",
        '-' if digits(after) > 0 && !before.ends_with(char::is_alphabetic) => "-",
        _ => "",
    }
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// `3rd` is 3.
fn number(text: &str) -> Option<(String, usize)> {
    let length = Some(digits(text)).filter(|length| *length > 0)?;
    let is_ordinal = ["st", "nd", "rd", "th"].iter().any(|ending| text[length..].starts_with(ending));
    Some((text[..length].into(), length + if is_ordinal { 2 } else { 0 }))
}

/// Dice, with or without their average: `7 (2d4 + 2)`, `2d4+2 (7)` or `d4`.
fn roll(text: &str) -> Option<(String, usize)> {
    fn bracketed(text: &str) -> Option<&str> {
        Some(text.trim_start_matches(' ').strip_prefix('(')?.trim_start_matches(' '))
    }
    fn closed(text: &str) -> Option<&str> {
        text.trim_start_matches(' ').strip_prefix(')')
    }
    // "2 (1 + 1)" has no dice, but is one amount.
    let sum = bracketed(&text[digits(text)..]).filter(|sum| digits(text) > 0 && digits(sum) > 0);
    if let Some(rest) =
        sum.and_then(|sum| closed(sum.trim_start_matches(|it: char| it.is_ascii_digit() || "+- ".contains(it))))
    {
        return Some((text[..digits(text)].into(), text.len() - rest.len()));
    }
    let after_average = bracketed(&text[digits(text)..]).and_then(dice);
    let (dice, rest) = after_average.and_then(|(dice, rest)| Some((dice, closed(rest)?))).or_else(|| {
        let (dice, rest) = dice(text)?;
        let average = bracketed(rest).filter(|inside| digits(inside) > 0);
        Some((dice, average.and_then(|inside| closed(&inside[digits(inside)..])).unwrap_or(rest)))
    })?;
    Some((dice, text.len() - rest.len()))
}

fn dice(text: &str) -> Option<(String, &str)> {
    fn die(text: &str) -> Option<(String, &str)> {
        let (count, rest) = text.split_at(digits(text));
        let rest = if count.is_empty() { rest } else { rest.trim_start_matches(' ') }.strip_prefix(['d', 'D'])?;
        let rest = if count.is_empty() { rest } else { rest.trim_start_matches(' ') };
        let (faces, rest) = rest.split_at(digits(rest));
        (!faces.is_empty()).then(|| (format!("{}d{faces}", if count.is_empty() { "1" } else { count }), rest))
    }
    let (mut sum, mut rest) = die(text)?;
    loop {
        let signed = rest.trim_start_matches(' ');
        let Some(term) = signed.strip_prefix(['+', '-']).map(|term| term.trim_start_matches(' ')) else { break };
        let (flat, after) = term.split_at(digits(term));
        let Some((term, after)) = die(term).or((!flat.is_empty()).then(|| (flat.into(), after))) else { break };
        sum += &signed[..1];
        sum += &term;
        rest = after;
    }
    Some((sum, rest))
}
