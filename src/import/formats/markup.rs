//! Markdown, HTML and typography reduced to plain characters.

use std::borrow::Cow;

/// Text with ordinary spaces, quotes and minus signs, and without invisible characters or HTML.
pub fn ordinary(text: &str) -> String {
    let text = if text.contains('<') { without_html(text).into() } else { Cow::Borrowed(text) };
    let text = html_escape::decode_html_entities(&text);
    let mut plain = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '\u{2212}' | '\u{2010}'..='\u{2013}' | '\u{fe63}' | '\u{ff0d}' => plain.push('-'),
            '\u{2018}' | '\u{2019}' => plain.push('\''),
            '\u{201c}' | '\u{201d}' => plain.push('"'),
            '\u{fb00}'..='\u{fb04}' => plain += ["ff", "fi", "fl", "ffi", "ffl"][letter as usize - 0xfb00],
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            '\n' => plain.push('\n'),
            _ if letter.is_whitespace() => plain.push(' '),
            _ => plain.push(letter),
        }
    }
    // Some PDFs give one hyphen as several, and some people type a minus as a long dash.
    if plain.contains("--") || plain.contains('—') {
        plain = regex!(r"(\w)--+|—( ?\d)").replace_all(&plain, "$1-$2").into_owned();
    }
    plain
}

fn without_html(text: &str) -> String {
    let text = regex!(r"(?s)<!--.*?-->|<style.*?</style>").replace_all(text, "");
    let replace = |found: &regex_lite::Captures| match found[1].to_lowercase().as_str() {
        "br" | "/p" | "/li" | "/tr" | "/h" => "\n",
        "b" | "/b" | "strong" | "/strong" => "**",
        "i" | "/i" | "em" | "/em" => "*",
        _ => " ",
    };
    regex!(r"<(/?[a-zA-Z]+)[^<>]*>").replace_all(&text, replace).into_owned()
}

/// [`ordinary`] text without emphasis or links either. Braces go too, since a scenario would take them for a formula.
pub fn unmarked(text: &str) -> String {
    let mut text = ordinary(text);
    if text.contains(']') {
        text =
            regex!(r"\[\[(?:[^\]|]*\|)?([^\]]*)\]\]|!?\[([^\]]*)\]\([^)]*\)").replace_all(&text, "$1$2").into_owned();
    }
    let text = text.replace(['*', '_', '`', '\\', '{', '}', '•'], "");
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}
