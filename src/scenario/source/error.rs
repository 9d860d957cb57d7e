use std::fmt::Display;

use serde::{Deserialize, Serialize};

/// Bad input, as a message for the person who wrote it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{text}")]
pub struct Error {
    /// What is wrong, in a sentence.
    pub message: String,
    /// Where, if it is in a file or a `--set`.
    pub place: Option<Box<Place>>,
    /// All of it as the command prints it, with the line at fault.
    pub text: String,
}

/// A likely slip, which is told of in the same way as an error.
pub type Warning = Error;

/// A stretch of one line. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The file's path as it was given, or the option, such as `--set`.
    pub file: String,
    /// The line.
    pub line: usize,
    /// The first column.
    pub column: usize,
    /// The column after the last.
    pub end_column: usize,
}

impl Error {
    /// An error with no place in a file.
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), place: None, text: format!("error: {message}") }
    }

    /// The same error, with a line about the circumstances.
    pub fn with_note(self, note: impl Display) -> Self {
        Self { text: format!("{}\nnote: {note}", self.text), ..self }
    }
}
