//! How names and numbers are read as people type them, and shown without harm.

use std::borrow::Cow;

use strum::VariantArray;
use unicode_normalization::UnicodeNormalization;

/// Text for a parser: lower case, trimmed, with ordinary spaces and minus signs.
pub(crate) fn plain(text: &str) -> String {
    let ordinary = |letter: char| match letter {
        '\u{2212}' | '\u{2010}'..='\u{2014}' => '-',
        letter if letter.is_whitespace() => ' ',
        letter => letter,
    };
    text.trim().to_lowercase().chars().map(ordinary).collect()
}

/// A name in lower case, with each accent joined to its letter however it was saved.
pub(crate) fn folded(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.nfc().collect::<String>().to_lowercase() }
}

/// The form in which names are compared, and of every built-in id: `Will-o'-Wisp` becomes `will-o-wisp`.
pub fn slug(name: &str) -> String {
    as_slug(name).into_owned()
}

/// [`slug`], which borrows a name that is one already.
pub(crate) fn as_slug(name: &str) -> Cow<'_, str> {
    let mut rest = name.as_bytes();
    while let [b'a'..=b'z' | b'0'..=b'9', after @ ..] = rest {
        rest = match after {
            [] => return name.into(),
            [b'-', next @ ..] => next,
            _ => after,
        };
    }
    let lower = folded(name);
    let (mut slug, mut after_a_gap) = (String::with_capacity(lower.len()), false);
    for letter in lower.chars() {
        if letter.is_alphanumeric() {
            if std::mem::take(&mut after_a_gap) && !slug.is_empty() {
                slug.push('-');
            }
            slug.push(letter);
        } else if !matches!(letter, '\'' | '\u{2019}') {
            after_a_gap = true;
        }
    }
    if slug.is_empty() { lower.replace(['\'', '\u{2019}'], "").into() } else { slug.into() }
}

/// An id as a name: `potion-of-healing` becomes `Potion of Healing`.
pub(crate) fn title_case(id: &str) -> String {
    let word = |(index, word): (usize, &str)| {
        let mut letters = word.chars();
        let is_small = index > 0 && ["of", "the", "and", "from", "with", "without"].contains(&word);
        if is_small {
            word.into()
        } else {
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        }
    };
    id.split('-').enumerate().map(word).collect::<Vec<String>>().join(" ")
}

/// Whether a character is one of control or direction.
pub(crate) fn steers_a_terminal(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text with control and direction characters spelled out, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        if steers_a_terminal(letter) {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// A user's text for a message: printable, cut short and in backticks.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("`{}…`", printable(&text[..cut])),
        None => format!("`{}`", printable(text)),
    }
}

/// The letters and digits of a name, as far as they are worth comparing.
fn letters(name: &str) -> String {
    folded(name).chars().filter(|letter| letter.is_alphanumeric()).take(60).collect()
}

/// Whether one name is the other with a slip of the keys: spaced otherwise, or a letter in eight added, left out,
/// changed or swapped.
pub(crate) fn is_slip(one: &str, other: &str) -> bool {
    let (one, other) = (letters(one), letters(other));
    let length = one.chars().count().max(other.chars().count());
    strsim::osa_distance(&one, &other) <= (1 + length / 8).min(length.saturating_sub(1))
}

/// Whether one name is a good part of the other: some of its words, or the start or end of its letters.
pub(crate) fn is_part(one: &str, other: &str) -> bool {
    let within = |part: &str, whole: &str| {
        let (part_letters, whole_letters, words) = (letters(part), letters(whole), slug(whole));
        let is_an_end = whole_letters.starts_with(&part_letters) || whole_letters.ends_with(&part_letters);
        part_letters.len() >= 3
            && ((is_an_end && 5 * part_letters.len() >= 2 * whole_letters.len())
                || slug(part).split('-').all(|word| words.split('-').any(|other| other == word)))
    };
    within(one, other) || within(other, one)
}

/// The one of `known` that `name` was probably meant to be, if any is near.
pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (name, wanted) = (name.chars().take(200).collect::<String>(), letters(name));
    let near = known.into_iter().filter(|other| is_slip(&name, other) || is_part(&name, other));
    near.min_by_key(|other| {
        let other = letters(other);
        (strsim::osa_distance(&wanted, &other), (1e6 * (1.0 - strsim::jaro_winkler(&wanted, &other))) as u32)
    })
}

/// The message for a name that is none of `known`: it offers one that is near, and lists them all if they are few.
pub(crate) fn unknown<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<S> = known.into_iter().collect();
    let near = nearest(name, known.iter().map(S::as_ref));
    let mut message = format!("unknown {what} {}", quoted(name));
    if let Some(near) = near {
        message += &format!("; did you mean {}?", quoted(near));
    }
    if (1 + usize::from(near.is_some())..=8).contains(&known.len()) {
        let stop = if near.is_some() { "" } else { "." };
        message += &format!("{stop} Choose from {}.", quoted_list(&known));
    }
    message
}

/// Several of a user's texts for a message, each [`quoted`].
pub(crate) fn quoted_list<S: AsRef<str>>(texts: &[S]) -> String {
    texts.iter().map(|text| quoted(text.as_ref())).collect::<Vec<_>>().join(", ")
}

/// An enum whose variants are words of the scenario format.
pub trait Word: VariantArray + Copy + Into<&'static str> {
    /// The word for this variant.
    fn word(self) -> &'static str {
        self.into()
    }

    /// Every word.
    fn words() -> impl Iterator<Item = &'static str> {
        Self::VARIANTS.iter().map(|variant| variant.word())
    }

    /// The variant that `name` spells, in any letter case.
    fn from_word(name: &str) -> Option<Self> {
        let name = as_slug(name);
        Self::VARIANTS.iter().copied().find(|variant| variant.word() == name)
    }
}

/// Declares an enum of [`Word`]s, written in lower case with hyphens. Doc comments become the JSON Schema's help.
macro_rules! words {
    ($(#[$meta:meta])* pub enum $name:ident { $($body:tt)* }) => {
        #[derive(Debug, Hash, PartialOrd, Ord, enumset::EnumSetType, enum_map::Enum)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[derive(strum::Display, strum::IntoStaticStr, strum::VariantArray, strum::VariantNames)]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        #[allow(missing_docs, reason = "the words name themselves")]
        $(#[$meta])*
        pub enum $name { $($body)* }

        impl $crate::text::Word for $name {}
    };
}
pub(crate) use words;

/// Reads and writes a type through its `FromStr` and `Display`.
macro_rules! serde_as_text {
    ($name:ident, $help:literal) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": ["string", "number"], "description": $help })
            }
        }
    };
}
pub(crate) use serde_as_text;

/// A whole number as people type it: `+7`, `−1`, `30 ft.`, `1,200 lb`.
pub(crate) fn whole_number(text: &str) -> Option<i64> {
    let text = plain(text);
    let text = text.trim_end_matches('.');
    let units = ["feet", "foot", "ft", "'", "pounds", "lbs", "lb", "hp"];
    let number = units.iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(text).trim();
    let (sign, digits) = number.split_at(usize::from(number.starts_with(['+', '-'])));
    let digits = digits.trim_start();
    let grouped = digits.split(',').skip(1).all(|group| group.len() == 3);
    grouped.then(|| format!("{sign}{}", digits.replace(',', "")).parse().ok())?
}
