//! Tables, whose cells keep their estimates so that a page can draw them.

use crate::{
    report::numbers::{amount, chance, change, points},
    scenario::SideId,
    simulation::Estimate,
};

#[derive(Debug)]
pub struct Table {
    pub columns: Vec<Column>,
    /// How many of the first columns name a row. On a page the last of them is its heading.
    pub labels: usize,
    /// A row may stop short of the last columns.
    pub rows: Vec<Row>,
    pub layout: Layout,
    /// The most rows that a page shows.
    pub page_rows: usize,
}

impl Table {
    /// `labels` are set left, and `figures` right.
    pub fn new(
        labels: impl IntoIterator<Item: Into<Column>>,
        figures: impl IntoIterator<Item: Into<Column>>,
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        let mut columns: Vec<_> = labels.into_iter().map(|label| label.into().left()).collect();
        let labels = columns.len();
        columns.extend(figures.into_iter().map(Into::into));
        Self { columns, labels, rows: rows.into_iter().collect(), layout: Layout::Grid, page_rows: usize::MAX }
    }
}

/// How a page sets a table out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// In rows and columns.
    Grid,
    /// Each row is a panel, with a bar for each figure.
    RowPanels,
    /// Rows with the same first cell are a panel. Each has a name, a figure before and after, and a bar for the change.
    ChangePanels,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub title: String,
    /// What a page, which has the room, adds to the title.
    pub gloss: &'static str,
    pub is_left: bool,
    /// Whether it is the change in the column before it. A page has the two in one cell.
    pub is_change: bool,
}

impl Column {
    pub fn left(self) -> Self {
        Self { is_left: true, ..self }
    }

    pub fn glossed(title: &str, gloss: &'static str) -> Self {
        Self { gloss, ..title.into() }
    }
}

impl<T: AsRef<str>> From<T> for Column {
    fn from(title: T) -> Self {
        Self { title: title.as_ref().into(), gloss: "", is_left: false, is_change: false }
    }
}

#[derive(Debug, Default)]
pub struct Row {
    pub cells: Vec<Cell>,
    /// The side whose colour and shape it takes.
    pub side: Option<SideId>,
    /// Whether it is the answer.
    pub is_chosen: bool,
}

impl Row {
    pub fn new(labels: impl IntoIterator<Item: Into<String>>, figures: impl IntoIterator<Item = Cell>) -> Self {
        let labels = labels.into_iter().map(|label| Cell::Text(label.into()));
        Self { cells: labels.chain(figures).collect(), ..Self::default() }
    }

    pub fn of_side(self, side: SideId) -> Self {
        Self { side: Some(side), ..self }
    }
}

#[derive(Clone, Debug, Default)]
pub enum Cell {
    #[default]
    Empty,
    Text(String),
    /// A chance or a share.
    Chance(Estimate),
    Amount(Estimate),
    /// A figure with no interval, and the share of a bar that it fills.
    Gauge(String, f64),
    /// A difference in a chance, in percentage points.
    Points {
        change: Estimate,
        is_noise: bool,
    },
    /// A difference in an amount.
    Change {
        change: Estimate,
        is_noise: bool,
    },
}

impl Cell {
    /// An estimate of a figure that runs from 0 to 1, or of any other.
    pub fn estimate(estimate: Estimate, is_share: bool) -> Self {
        if is_share { Self::Chance(estimate) } else { Self::Amount(estimate) }
    }

    /// What it says, in every format.
    pub fn text(&self) -> String {
        let mark = |is_noise: &bool| if *is_noise { "~ " } else { "" };
        match self {
            Self::Empty => String::new(),
            Self::Text(text) | Self::Gauge(text, _) => text.clone(),
            Self::Chance(estimate) => chance(estimate),
            Self::Amount(estimate) => amount(estimate),
            Self::Points { change, is_noise } => format!("{}{}", mark(is_noise), points(change)),
            Self::Change { change: estimate, is_noise } => format!("{}{}", mark(is_noise), change(estimate)),
        }
    }
}
