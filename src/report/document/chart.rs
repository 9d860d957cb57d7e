//! Charts, as the figures that they draw.

use super::{Cell, ChartAxis};
use crate::{scenario::SideId, simulation::Estimate};

#[derive(Debug)]
pub enum Chart {
    /// A title, which may be empty, and named figures.
    Bars(Label, Vec<(Label, Cell)>),
    Ranking(Ranking),
    Curve(Curve),
    HeatMap(HeatMap),
    Plot(Plot),
}

/// A name, with something more in small type.
#[derive(Clone, Debug, Default)]
pub struct Label {
    pub name: String,
    pub detail: String,
    /// The side whose colour and shape it takes.
    pub side: Option<SideId>,
}

impl Label {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn with_detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    pub fn of_side(self, side: SideId) -> Self {
        Self { side: Some(side), ..self }
    }
}

/// The parts of a whole.
#[derive(Debug)]
pub struct Ranking {
    pub title: Label,
    /// Each part's amount, the largest first.
    pub parts: Vec<(Label, f64)>,
    /// What the amounts count, if they are to be shown beside the shares.
    pub unit: Option<&'static str>,
}

impl Ranking {
    /// Sorts the parts, and drops those that are nothing.
    pub fn new(title: Label, parts: impl IntoIterator<Item = (Label, f64)>, unit: Option<&'static str>) -> Self {
        let mut parts: Vec<_> = parts.into_iter().filter(|(_, amount)| *amount > 0.0).collect();
        parts.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self { title, parts, unit }
    }

    pub fn whole(&self) -> f64 {
        self.parts.iter().map(|(_, amount)| amount).sum()
    }
}

/// One figure against the values of one key.
#[derive(Debug)]
pub struct Curve {
    /// The figure's name.
    pub title: String,
    /// Whether it runs from 0 to 1.
    pub is_share: bool,
    pub key: String,
    pub values: Vec<String>,
    /// The values, if they are rising numbers.
    pub numbers: Option<Vec<f64>>,
    pub traces: Vec<Trace>,
    /// What the figure should be, and the place of the value that was chosen.
    pub goal: Option<(f64, usize)>,
}

/// A figure's estimates, each after the place of its value.
#[derive(Clone, Debug)]
pub struct Trace {
    /// Needed only beside other traces.
    pub name: String,
    pub points: Vec<(usize, Estimate)>,
}

/// One figure against the values of several keys.
#[derive(Debug)]
pub struct HeatMap {
    pub title: String,
    /// Whether the figure runs from 0 to 1.
    pub is_share: bool,
    pub columns: Vec<String>,
    /// Each row's name, and its means.
    pub rows: Vec<(String, Vec<Option<f64>>)>,
}

impl HeatMap {
    /// The least and the most of its means.
    pub fn range(&self) -> [f64; 2] {
        let means = || self.rows.iter().flat_map(|(_, means)| means).flatten().copied();
        [means().reduce(f64::min), means().reduce(f64::max)].map(Option::unwrap_or_default)
    }
}

/// Marks between two axes.
#[derive(Debug)]
pub struct Plot {
    pub x: ChartAxis,
    pub y: ChartAxis,
    /// Later ones are drawn over earlier ones.
    pub series: Vec<Series>,
    /// What it shows, in a sentence that can stand in for it.
    pub caption: String,
    pub is_tall: bool,
}

/// Marks of one colour.
#[derive(Debug)]
pub struct Series {
    /// Its place in the order of colours, which is that of the sides. `None` is grey.
    pub style: Option<usize>,
    /// Its name in the legend. Empty for none.
    pub name: String,
    pub marks: Vec<Mark>,
}

#[derive(Debug)]
pub enum Mark {
    Line(Vec<(f64, f64)>),
    /// A low and a high value at each `x`.
    Band(Vec<(f64, f64, f64)>),
    /// A point, with a ring around it if it is the one that matters.
    Dot {
        at: (f64, f64),
        is_ringed: bool,
        hint: String,
    },
    /// A labelled line right across.
    Level {
        y: f64,
        label: String,
    },
    /// A rectangle between two values on each axis.
    Column {
        x: (f64, f64),
        y: (f64, f64),
        hint: String,
    },
}
