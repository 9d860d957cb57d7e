//! How names and numbers are read as people type them, and shown without harm.

use strum::VariantArray;
use unicode_normalization::UnicodeNormalization;

/// Text for a parser: lower case, trimmed, with ordinary spaces and minus signs.
pub fn plain(text: &str) -> String {
    let ordinary = |letter: char| match letter {
        '\u{2212}' | '\u{2010}'..='\u{2014}' => '-',
        letter if letter.is_whitespace() => ' ',
        letter => letter,
    };
    text.trim().to_lowercase().chars().map(ordinary).collect()
}

/// A name in lower case, with each accent joined to its letter however it was saved.
pub fn folded(name: &str) -> String {
    name.nfc().collect::<String>().to_lowercase()
}

/// The form in which names are compared, and of every built-in id: `Will-o'-Wisp` becomes `will-o-wisp`.
pub fn slug(name: &str) -> String {
    let lower = folded(name).replace(['\'', '\u{2019}'], "");
    let words: Vec<&str> = lower.split(|letter: char| !letter.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
    if words.is_empty() { lower } else { words.join("-") }
}

/// Text with control and direction characters spelled out, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// A user's text for a message: printable, cut short and in backticks.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("`{}…`", printable(&text[..cut])),
        None => format!("`{}`", printable(text)),
    }
}

/// The message for a name that is none of `known`: it offers the nearest, and lists them all if they are few.
pub fn unknown<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<S> = known.into_iter().collect();
    let wanted: String = slug(name).chars().take(60).collect();
    let likeness = |other: &&str| {
        let other: String = slug(other).chars().take(60).collect();
        let score = strsim::normalized_damerau_levenshtein(&wanted, &other) + strsim::jaro_winkler(&wanted, &other);
        (score * 1e6) as u32
    };
    let mut message = format!("unknown {what} {}", quoted(name));
    if let Some(nearest) = known.iter().map(S::as_ref).rev().max_by_key(likeness) {
        let lead = if likeness(&nearest) > 1_200_000 { "did you mean" } else { "the nearest is" };
        message += &format!("; {lead} {}{}", quoted(nearest), if lead.starts_with('d') { "?" } else { "." });
    }
    if (2..=8).contains(&known.len()) {
        let all: Vec<String> = known.iter().map(|name| quoted(name.as_ref())).collect();
        message += &format!(" Choose from {}.", all.join(", "));
    }
    message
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
        let name = slug(name);
        Self::VARIANTS.iter().copied().find(|variant| variant.word() == name)
    }
}

/// Declares an enum of [`Word`]s, written in lower case with hyphens. Doc comments become the JSON Schema's help.
macro_rules! words {
    ($(#[$meta:meta])* pub enum $name:ident { $($body:tt)* }) => {
        #[derive(Debug, Hash, PartialOrd, Ord, enumset::EnumSetType, enum_map::Enum)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[derive(strum::Display, strum::IntoStaticStr, strum::VariantArray)]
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
pub fn whole_number(text: &str) -> Option<i64> {
    let text = plain(text);
    let text = text.trim_end_matches('.');
    let units = ["feet", "foot", "ft", "'", "pounds", "lbs", "lb", "hp"];
    let number = units.iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(text).trim();
    let (sign, digits) = number.split_at(usize::from(number.starts_with(['+', '-'])));
    let digits = digits.trim_start();
    let grouped = digits.split(',').skip(1).all(|group| group.len() == 3);
    grouped.then(|| format!("{sign}{}", digits.replace(',', "")).parse().ok())?
}
