//! A page as rows of plain text, with what its markup said of each.

use crate::import::formats::markup;

pub const MAX_TITLE_BYTES: usize = 200;

/// A line of the page without its markup.
#[derive(Default)]
pub struct Row {
    pub text: String,
    pub is_heading: bool,
    /// It has a bullet.
    pub is_item: bool,
    /// The length of the bold words that it opens with.
    pub bold: Option<usize>,
    pub follows_gap: bool,
    /// The frame around a stat block closed just before it.
    pub follows_frame: bool,
    /// What a scan had made of its digits.
    pub mended: Vec<String>,
}

pub fn read(text: &str) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    let (mut next, mut was_quoted, mut was_blank) = (Row::default(), false, false);
    // A line break inside a quoted frame stays inside it.
    let break_inside = |line: &str| match line.trim_start().starts_with('>') && line.contains('<') {
        true => regex!(r"(?i)<br ?/?>").replace_all(line, "\n> ").into_owned(),
        false => line.to_owned(),
    };
    for line in markup::ordinary(&text.lines().map(break_inside).collect::<Vec<_>>().join("\n")).lines().map(str::trim)
    {
        if !line.is_empty() {
            // A blank line ends a quoted frame, unless the quoting goes on after it.
            next.follows_frame |= line == "}}" || (was_quoted && was_blank && !line.starts_with('>'));
            was_quoted = line.starts_with('>');
        }
        was_blank = line.is_empty();
        next.is_item = regex!(r"^[> ]*[-*+•] +[^\d ]").is_match(line);
        // A sign before a number is part of wrapped dice, and no bullet.
        let line = regex!(r"^[> ]*(?:[-*+•] +([^\d ])|\{\{[^ ]*|\\(?:page|column)\w*)?").replace(line, "$1");
        let text = markup::unmarked(&line.trim_start_matches('#').replace("::", " ").replace('|', " "));
        let text = with_digits_mended(text, &mut next.mended);
        if !text.chars().any(char::is_alphanumeric) {
            next.follows_gap = true;
            continue;
        }
        let bold = regex!(r"^[*_]{2,3}([^*_]+)[*_]").captures(&line).map(|lead| markup::unmarked(&lead[1]));
        let bold = bold.filter(|lead| text.starts_with(lead)).map(|lead| lead.len());
        match rows.last_mut() {
            // A name's limits may be wrapped in the middle of their brackets.
            Some(last)
                if !next.follows_gap
                    && text.contains(')')
                    && last.text.len() < MAX_TITLE_BYTES
                    && regex!(r"^[^.:]*\([^)]*$").is_match(&last.text) =>
            {
                join(&mut last.text, &text);
            }
            _ => rows.push(Row { text, is_heading: line.starts_with('#'), bold, ..std::mem::take(&mut next) }),
        }
    }
    rows
}

/// A scan may have `O` for 0, and `l` or `I` for 1.
fn with_digits_mended(text: String, mended: &mut Vec<String>) -> String {
    let is_suspect = |pair: &[u8]| {
        matches!(pair, [b'0'..=b'9' | b'd', b'O' | b'l' | b'I'] | [b'O' | b'l' | b'I', b'0'..=b'9' | b'd'])
    };
    if !text.as_bytes().windows(2).any(is_suspect) {
        return text;
    }
    let mend = |found: &regex_lite::Captures| {
        let digits = found[0].replace('O', "0").replace(['l', 'I'], "1");
        let is_number = found[0].contains(|letter: char| letter.is_ascii_digit()) && digits != found[0];
        mended.extend(is_number.then(|| format!("`{}` is {digits}", &found[0])));
        if is_number { digits } else { found[0].to_owned() }
    };
    regex!(r"\b[\dOlI]+(d[\dOlI]+)?\b").replace_all(&text, mend).into_owned()
}

/// Enough of the end of a text to tell how it ends.
pub fn tail(text: &str) -> &str {
    &text[text.floor_char_boundary(text.len().saturating_sub(MAX_TITLE_BYTES))..]
}

/// Undoes a line break, and the hyphen of a word that it split.
pub fn join(text: &mut String, next: &str) {
    let last_word = tail(text).rsplit(' ').next().unwrap_or_default();
    if regex!(r"^[A-Za-z(]+-$").is_match(last_word) && next.starts_with(char::is_lowercase) {
        if !matches!(last_word.to_lowercase().as_str(), "non-" | "shape-" | "one-" | "two-") {
            text.pop();
        }
    } else if !text.is_empty() && !regex!(r"\w-$").is_match(last_word) {
        text.push(' ');
    }
    *text += next;
}
