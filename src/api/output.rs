//! The forms that an answer can be written in, and where they go.

use std::{collections::BTreeMap, ops::Index};

use serde::{Deserialize, Serialize};

use crate::report::Document;

/// A form of an answer. A command passes over one that it does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// What the command prints.
    Text,
    /// What it prints with `--json`.
    Json,
    /// The summary in Markdown.
    Markdown,
    /// What it writes with `--csv`.
    Csv,
    /// What it writes with `--html`.
    Html,
    /// What `run` writes with `--each-trial`.
    EachTrial,
}

/// Takes an answer as it is written. `()` wants none of it.
pub trait Output {
    /// Whether this format is worth writing.
    fn wants(&self, format: Format) -> bool;

    /// The next piece of it. A sweep, a replay and the rows of trials come in pieces; anything else comes whole.
    fn write(&mut self, format: Format, piece: &str);
}

impl Output for () {
    fn wants(&self, _: Format) -> bool {
        false
    }

    fn write(&mut self, _: Format, _: &str) {}
}

/// An [`Output`] that keeps some formats in memory. Its JSON is an object with the text of each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Renderings(BTreeMap<Format, String>);

impl Renderings {
    /// One that wants these.
    pub fn of(formats: impl IntoIterator<Item = Format>) -> Self {
        Self(formats.into_iter().map(|format| (format, String::new())).collect())
    }
}

impl Output for Renderings {
    fn wants(&self, format: Format) -> bool {
        self.0.contains_key(&format)
    }

    fn write(&mut self, format: Format, piece: &str) {
        self.0.entry(format).or_default().push_str(piece);
    }
}

/// Empty for a format that has not been written.
impl Index<Format> for Renderings {
    type Output = str;

    fn index(&self, format: Format) -> &str {
        self.0.get(&format).map_or("", String::as_str)
    }
}

/// Each of these renders only what is wanted.
impl dyn Output + '_ {
    pub(super) fn piece(&mut self, format: Format, render: impl FnOnce() -> String) {
        if self.wants(format) {
            self.write(format, &render());
        }
    }

    pub(super) fn line(&mut self, format: Format, render: impl FnOnce() -> String) {
        self.piece(format, || render() + "\n");
    }

    pub(super) fn json(&mut self, result: &impl Serialize) {
        self.line(Format::Json, || serde_json::to_string_pretty(result).expect("results have only text keys"));
    }

    pub(super) fn csv(&mut self, render: impl FnOnce() -> Vec<u8>) {
        self.cells(Format::Csv, render);
    }

    pub(super) fn cells(&mut self, format: Format, render: impl FnOnce() -> Vec<u8>) {
        self.piece(format, || String::from_utf8(render()).expect("every cell is text"));
    }

    pub(super) fn document(&mut self, compose: impl FnOnce() -> Document) {
        if [Format::Html, Format::Markdown, Format::Text].into_iter().any(|format| self.wants(format)) {
            let document = compose();
            self.piece(Format::Html, || document.html());
            self.line(Format::Markdown, || document.markdown());
            self.line(Format::Text, || document.text());
        }
    }
}
