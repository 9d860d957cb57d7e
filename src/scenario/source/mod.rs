//! Text, the tree parsed from it, and errors that point back into it.

mod node;
mod reader;

use std::{fs::File, io::Read, path::Path, sync::Arc};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
pub(crate) use node::{Node, Table, Value};

use crate::text::printable;

/// The largest file that is read.
pub const MAX_FILE_BYTES: u64 = 8 << 20;

/// Bad input, as a message for the person who wrote it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    /// An error with no place in a file.
    pub fn new(message: impl std::fmt::Display) -> Self {
        Self(format!("error: {message}"))
    }

    /// The same error, with a line about the circumstances.
    pub fn with_note(self, note: impl std::fmt::Display) -> Self {
        Self(format!("{self}\nnote: {note}"))
    }
}

/// A file's text, from UTF-8 or from whatever its byte order mark names.
pub fn read_text(path: &Path) -> Result<String, Error> {
    read_text_from(&path.to_string_lossy(), File::open(path))
}

/// As [`read_text`], from anything that has been opened. `name` is for messages.
pub fn read_text_from(name: &str, opened: std::io::Result<impl Read>) -> Result<String, Error> {
    let fail = |why: &str| Error::new(format!("cannot read {}: {why}", printable(name)));
    let mut bytes = Vec::new();
    let read = opened.and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| fail(&error.to_string()))? as u64 > MAX_FILE_BYTES {
        return Err(fail(&format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err(fail("it is not UTF-8 text; save it as UTF-8")),
    }
}

/// A stretch of one of the [`Sources`]. Source 0 is nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    pub source: u32,
    pub start: u32,
    pub end: u32,
}

impl Origin {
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
#[derive(Clone, Debug, Default)]
pub(crate) struct Sources(Vec<(String, Arc<str>)>);

impl Sources {
    /// Keeps a text, and returns the whole of it as an origin.
    pub fn add(&mut self, name: &str, text: &str) -> Origin {
        self.0.push((printable(name), text.into()));
        Origin { source: self.0.len() as u32, start: 0, end: text.len() as u32 }
    }

    pub fn parse(&mut self, name: &str, text: &str) -> Outcome<Node> {
        // Text pasted from a book or a web page brings these along, even between the quotes that TOML needs.
        let text = text.trim_start_matches('\u{feff}').replace(['\u{a0}', '\u{202f}'], " ").replace('\u{2212}', "-");
        let text = without_fence(&text.replace("\r\n", "\n").replace('\r', "\n"));
        Node::parse(&text, self.add(name, &text))
    }

    pub fn error(&self, problem: &Problem) -> Error {
        Error(self.render(Level::ERROR, problem))
    }

    pub fn warning(&self, problem: &Problem) -> String {
        self.render(Level::WARNING, problem)
    }

    fn render(&self, level: Level, problem: &Problem) -> String {
        let Origin { source, start, end } = problem.origin;
        let title = level.primary_title(&problem.message);
        let group = match source.checked_sub(1).map(|index| &self.0[index as usize]) {
            None => annotate_snippets::Group::with_title(title),
            Some((name, text)) => {
                let start = text.floor_char_boundary(start as usize);
                let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |length| start + length);
                let end = text.floor_char_boundary((end as usize).clamp(start, line_end).min(start + 80));
                title.element(Snippet::source(&**text).path(name).annotation(AnnotationKind::Primary.span(start..end)))
            }
        };
        let rendered = Renderer::plain().render(&[group]);
        rendered
            .lines()
            .map(|line| printable(&line.chars().take(400).collect::<String>()))
            .collect::<Vec<_>>()
            .join("\n")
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
