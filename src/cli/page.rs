//! A page of documentation with a part that a command keeps up to date.

use std::path::Path;

use super::{
    Failure,
    files::{FilesInUse, OutputFile},
};
use crate::{
    scenario::{Disk, Loader},
    text::printable,
};

const BEGIN: &str = "<!-- measured: begin -->";
const END: &str = "<!-- measured: end -->";

/// A Markdown file that has been found to have its markers before the long run.
pub(super) struct Page<'a> {
    path: &'a Path,
    file: OutputFile,
}

impl<'a> Page<'a> {
    pub fn open(path: &'a Path, files: &FilesInUse) -> Result<Self, Failure> {
        let page = Self { path, file: files.output("--doc", path)? };
        page.with("").map(|_| page)
    }

    /// Replaces what is between the markers, in the page as it now stands.
    pub fn fill(mut self, figures: &str) -> Result<(), Failure> {
        let text = self.with(figures)?;
        self.file.write(text.as_bytes())
    }

    fn with(&self, figures: &str) -> Result<String, Failure> {
        let text = Disk.text(self.path)?;
        let parts = text.split_once(BEGIN).and_then(|(before, rest)| Some((before, rest.split_once(END)?.1)));
        let (before, after) = parts.ok_or_else(|| {
            Failure::usage(format!("{} needs the lines {BEGIN} and {END}", printable(&self.path.to_string_lossy())))
        })?;
        Ok(format!("{before}{BEGIN}\n\n{figures}\n\n{END}{after}"))
    }
}
