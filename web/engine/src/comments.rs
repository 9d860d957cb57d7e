//! Keeps the comments that went with something that an edit removed.

use std::collections::HashMap;

use toml_parser::{Source, lexer::TokenKind};

fn spans(text: &str, kind: TokenKind) -> impl Iterator<Item = std::ops::Range<usize>> {
    let tokens = Source::new(text).lex().filter(move |token| token.kind() == kind);
    tokens.map(|token| token.span().start()..token.span().end())
}

/// `after`, with each comment that only `before` has on a line of its own, where the two first differ.
pub fn restore(before: &str, mut after: String) -> String {
    let mut kept = HashMap::<&str, usize>::new();
    spans(&after, TokenKind::Comment).for_each(|span| *kept.entry(&after[span]).or_default() += 1);
    let mut lost = String::new();
    for comment in spans(before, TokenKind::Comment).map(|span| &before[span]) {
        match kept.get_mut(comment) {
            Some(count @ 1..) => *count -= 1,
            _ => lost.extend([comment, "\n"]),
        }
    }
    let same = before.bytes().zip(after.bytes()).take_while(|(old, new)| old == new).count();
    let line = spans(&after, TokenKind::Newline).map(|span| span.end).take_while(|&end| end <= same).last();
    after.insert_str(line.unwrap_or(0), &lost);
    after
}
