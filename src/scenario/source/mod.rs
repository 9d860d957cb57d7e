//! Text, the tree parsed from it, and errors that point back into it.

mod change;
mod embedded;
mod error;
mod node;
mod reader;

use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
pub(crate) use change::{Change, Operator};
pub(crate) use embedded::Embedded;
pub use error::{Error, Place, Warning};
pub(crate) use node::{Entry, LEGEND, NAMED_LISTS, Node, Table, Value};

use crate::text::printable;

/// The bit of [`Origin::source`] that marks a file of the library.
const BUILT_IN: u32 = 1 << 31;

/// A stretch of one of the [`Sources`]. Source 0 is nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    pub source: u32,
    pub start: u32,
    pub end: u32,
}

impl Origin {
    /// Whether it lies in the library, which a user cannot edit.
    pub fn is_built_in(self) -> bool {
        self.source & BUILT_IN != 0
    }

    pub fn problem(self, message: impl Into<String>) -> Problem {
        Problem { message: message.into(), origin: self }
    }

    /// Fails here with `message` unless `holds`.
    pub fn require(self, holds: bool, message: &str) -> Outcome<()> {
        if holds { Ok(()) } else { Err(self.problem(message)) }
    }
}

/// An error or warning before it is rendered.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Problem {
    pub message: String,
    pub origin: Origin,
}

pub(crate) type Outcome<T> = Result<T, Problem>;

/// Every text that an [`Origin`] can point into, each with its name.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Sources(Vec<(String, Arc<str>)>);

impl Sources {
    /// Keeps a text, and returns the whole of it as an origin.
    pub fn add(&mut self, name: &str, text: &str) -> Origin {
        self.0.push((printable(name), text.into()));
        Origin { source: self.0.len() as u32, start: 0, end: text.len() as u32 }
    }

    /// The name of the user's text that an origin lies in.
    pub fn name(&self, origin: Origin) -> &str {
        &self.0[origin.source as usize - 1].0
    }

    /// The whole of that text.
    pub fn text(&self, origin: Origin) -> &Arc<str> {
        &self.0[origin.source as usize - 1].1
    }

    pub fn parse(&mut self, name: &str, text: &str) -> Outcome<Node> {
        // Text pasted from a book or a web page brings these along, even between the quotes that TOML needs.
        let text = text.trim_start_matches('\u{feff}').replace(['\u{a0}', '\u{202f}'], " ").replace('\u{2212}', "-");
        let text = without_fence(&text.replace("\r\n", "\n").replace('\r', "\n"));
        Node::parse(&text, self.add(name, &text))
    }

    /// `cause` is the user's line behind a problem that shows in the library.
    pub fn describe(&self, level: Level, problem: &Problem, cause: Option<Origin>) -> Error {
        let mut group = annotate_snippets::Group::with_title(level.primary_title(&problem.message));
        let mut place = None;
        for (name, text, span) in cause.into_iter().chain([problem.origin]).filter_map(|origin| self.stretch(origin)) {
            let kind = if place.is_none() { AnnotationKind::Primary } else { AnnotationKind::Context };
            let label = place.is_some().then_some("inherited from here");
            group = group
                .element(Snippet::source(text).path(name.clone()).annotation(kind.span(span.clone()).label(label)));
            let column = 1 + text[..span.start].chars().rev().take_while(|letter| *letter != '\n').count();
            let (line, end_column) =
                (1 + text[..span.start].matches('\n').count(), column + text[span].chars().count());
            place.get_or_insert(Box::new(Place { file: name, line, column, end_column }));
        }
        let rendered = Renderer::plain().render(&[group]);
        let lines: Vec<_> =
            rendered.lines().map(|line| printable(&line.chars().take(400).collect::<String>())).collect();
        Error { message: printable(&problem.message), place, text: lines.join("\n") }
    }

    /// The name and text that an origin lies in, and as much of it as fits on one line.
    fn stretch(&self, origin: Origin) -> Option<(String, &str, std::ops::Range<usize>)> {
        let (name, text) = if origin.is_built_in() {
            let file = Embedded::at(origin);
            (format!("built-in {}.toml", file.id), file.text())
        } else {
            let (name, text) = &self.0[origin.source.checked_sub(1)? as usize];
            (name.clone(), &**text)
        };
        let (start, end) = (text.floor_char_boundary(origin.start as usize), origin.end);
        let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |length| start + length);
        Some((name, text, start..text.floor_char_boundary((end as usize).clamp(start, line_end).min(start + 80))))
    }
}

/// A file copied out of Markdown with its code fence. Every line keeps its number.
fn without_fence(text: &str) -> String {
    let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```")?.split_once('\n'));
    match (inside, text.split_once("```")) {
        (Some((_language, body)), Some((blank, _))) => format!("{blank}\n{body}"),
        _ => text.into(),
    }
}
