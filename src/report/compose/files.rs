//! The scenario on its own page, so that the page can be handed on and edited.

use std::sync::Arc;

use indexmap::IndexSet;

use crate::report::document::{Block, Document, PageBlock, Section};

/// The most bytes of files that a page holds.
const MOST_BYTES: usize = 500_000;

impl Document {
    /// The same, with the files that it was made from at the end of its page. Each is a name and a text.
    pub(crate) fn with_files(mut self, files: impl IntoIterator<Item = (String, Arc<str>)>) -> Self {
        let mut room = MOST_BYTES;
        let file = |(name, text): (String, Arc<str>)| match room.checked_sub(text.len()) {
            Some(left) => {
                room = left;
                Block::Page(PageBlock::File(name, text))
            }
            None => Block::Caution(format!("{name} is left out for size.")),
        };
        let files: Vec<_> = IndexSet::<_>::from_iter(files).into_iter().map(file).collect();
        let key = "The files as they were read. The command above has any lineup or change that was given beside them.";
        let key = files.first().map(|_| Block::Key(key.into()));
        self.sections.push(Section::new("The scenario", key.into_iter().chain(files)).page_only());
        self
    }
}
