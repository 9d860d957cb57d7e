//! What a report says, with no format and no fight in it. Text in it is plain, and each renderer escapes it.

mod axis;
mod chart;
mod player;
mod table;

pub(super) use axis::ChartAxis;
pub(super) use chart::{Chart, Curve, HeatMap, Label, Mark, Plot, Ranking, Series, Trace};
pub(super) use player::{
    Arrow, Deed, Fate, Field, Frame, Overlay, OverlayKind, Patch, Player, Point, Sketch, Tag, Token, TokenState, Trail,
};
pub(super) use table::{Cell, Column, Layout, Row, Table};

use std::sync::Arc;

use super::render;

/// The answer to one command: sections of sentences, tables and charts.
#[derive(Debug)]
pub struct Document {
    /// What sort of report it is.
    pub(super) kind: &'static str,
    /// The scenario's own title, if it has one.
    pub(super) name: Option<String>,
    /// What a page is called without that.
    pub(super) default_title: String,
    /// The line under a page's title.
    pub(super) subtitle: String,
    pub(super) sections: Vec<Section>,
}

impl Document {
    /// The summary, for a terminal.
    pub fn text(&self) -> String {
        render::text::document(self)
    }

    /// The summary, to put under a heading of the second level.
    pub fn markdown(&self) -> String {
        render::markdown::document(self)
    }

    /// All of it, as one web page that works offline.
    pub fn html(&self) -> String {
        render::html::document(self)
    }
}

/// Blocks that belong together. One with no blocks is left out.
#[derive(Debug, Default)]
pub(super) struct Section {
    /// Empty for none. A terminal does without it.
    pub heading: &'static str,
    pub blocks: Vec<Block>,
}

impl Section {
    pub fn new(heading: &'static str, blocks: impl IntoIterator<Item = Block>) -> Self {
        Self { heading, blocks: blocks.into_iter().collect() }
    }

    /// The same, left out of the summary.
    pub fn page_only(self) -> Self {
        Self { blocks: self.blocks.into_iter().map(Block::page_only).collect(), ..self }
    }
}

#[derive(Debug)]
pub(super) enum Block {
    Answer(Answer),
    Paragraph(String),
    /// How to read what is beside it.
    Key(String),
    /// Something that the reader must not miss.
    Caution(String),
    /// A likely slip in the scenario, with its lines as a terminal has them.
    Warning(String),
    Notes(Vec<String>),
    Command(String),
    Table(Table),
    /// Charts that may stand side by side. Of several curves or heat maps, the summary has only the first.
    Charts(Vec<Chart>),
    /// Something that the summary leaves out.
    PageOnly(Box<Block>),
    /// Something that only a page can show.
    Page(PageBlock),
}

impl Block {
    /// The same, left out of the summary.
    pub fn page_only(self) -> Self {
        Self::PageOnly(Box::new(self))
    }
}

#[derive(Debug)]
pub(super) enum PageBlock {
    Subheading(Label),
    Player(Player),
    /// A file to read or save: its name and its text.
    File(String, Arc<str>),
    /// Sections that stay folded until the reader opens them.
    Folded(Label, Vec<Section>),
}

/// What the reader came for.
#[derive(Debug, Default)]
pub(super) struct Answer {
    /// A word that puts the headline and its first reason on one line of the summary, such as `Verdict`.
    pub prefix: Option<&'static str>,
    pub headline: String,
    pub reasons: Vec<String>,
    /// A few figures that a page repeats in large type.
    pub tiles: Vec<Tile>,
}

#[derive(Debug)]
pub(super) struct Tile {
    pub label: String,
    pub figure: String,
    pub detail: String,
}
