//! A sweep as text and CSV, a row at a time, so that each can be written as soon as it is finished.

use indexmap::{IndexMap, IndexSet};

use super::{csv, figure_path, numbers::grouped, summary};
use crate::{
    balance::{
        figure_path::FigurePath,
        grid::Axis,
        sweep::{Sweep, SweepRow},
    },
    scenario::Encounter,
    simulation::SideFigure,
    text::printable,
};

/// Room for `99.95% (99.90-99.97)`, for `1234.5 ±12.3` and for `100,000`.
const CHANCE_WIDTH: usize = 20;
const AMOUNT_WIDTH: usize = 12;
const TRIALS_WIDTH: usize = 7;

/// The title, and the head of the table.
pub fn heading(sweep: &Sweep, seed: u64) -> String {
    let name = sweep.first.name.iter().map(|name| format!("{name}\n")).collect::<String>();
    let varies_rules = sweep.grid.axes().iter().any(|axis| axis.path.to_lowercase().starts_with("rules"));
    let rules = if varies_rules { String::new() } else { format!("{}, ", summary::rules(&sweep.first.rules)) };
    let paths: Vec<_> = sweep.grid.axes().iter().map(|axis| printable(&axis.path)).collect();
    let (rows, points) = (sweep.shard.points(&sweep.grid).len(), sweep.grid.points());
    let share = if rows < points { format!(" This shard has {rows} of the {points} rows.") } else { String::new() };
    let titles =
        sweep.grid.axes().iter().map(|axis| key(sweep, axis)).chain(sweep.figures.iter().map(figure_path::title));
    format!(
        "{name}Varying {}; {rules}seed {seed}. Brackets and ± are 95% intervals.{share}\n\n{}",
        paths.join(" and "),
        aligned(sweep, titles.chain(["trials".into()]), "verdict")
    )
}

/// One line of the table.
pub fn line(sweep: &Sweep, row: &SweepRow) -> String {
    let results = &row.result.results;
    let figures = sweep.figures.iter().map(|figure| {
        figure.read(results).map_or_else(|| "-".into(), |estimate| figure_path::estimate(figure, &estimate))
    });
    let cells = values(sweep, row).map(printable).chain(figures).chain([grouped(results.trials)]);
    aligned(sweep, cells, &danger(row))
}

pub(super) fn values<'a>(sweep: &'a Sweep, row: &SweepRow) -> impl Iterator<Item = &'a str> {
    sweep.grid.axes().iter().zip(sweep.grid.position(row.point)).map(|(axis, index)| axis.values[index].as_str())
}

pub(super) fn danger(row: &SweepRow) -> String {
    row.result.verdict.as_ref().map_or(String::new(), |verdict| verdict.danger.to_string())
}

/// The last key of a path, unless another path ends the same way.
pub(super) fn key(sweep: &Sweep, axis: &Axis) -> String {
    let last = |axis: &Axis| printable(axis.path.rsplit('.').next().unwrap_or_default());
    let is_shared = sweep.grid.axes().iter().any(|other| other.path != axis.path && last(other) == last(axis));
    if is_shared { printable(&axis.path) } else { last(axis) }
}

fn aligned(sweep: &Sweep, cells: impl Iterator<Item = String>, last: &str) -> String {
    let length = |text: &String| text.chars().count();
    let keys =
        sweep.grid.axes().iter().map(|axis| axis.values.iter().map(length).fold(length(&key(sweep, axis)), usize::max));
    let figures = sweep.figures.iter().map(|figure| {
        length(&figure_path::title(figure)).max(if figure.is_share() { CHANCE_WIDTH } else { AMOUNT_WIDTH })
    });
    let widths = keys.chain(figures).chain([TRIALS_WIDTH]).map(|width| width.min(80));
    let line: String = cells.zip(widths).map(|(cell, width)| format!("{cell:>width$}  ")).collect();
    (line + last).trim_end().into()
}

/// What a reader must know to trust the rows, gathered as they finish.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    rows: usize,
    counts: IndexMap<String, usize>,
}

impl Notes {
    /// Takes in one more row.
    pub fn add(&mut self, encounter: &Encounter, row: &SweepRow) {
        self.rows += 1;
        let notes = IndexSet::<_>::from_iter(summary::notes(encounter, &row.result.results));
        notes.into_iter().for_each(|note| *self.counts.entry(note).or_default() += 1);
    }

    /// Each note once.
    pub fn lines(&self) -> Vec<String> {
        let line = |(note, &rows): (&String, _)| {
            if rows == self.rows { note.clone() } else { format!("In some rows: {note}") }
        };
        self.counts.iter().map(line).collect()
    }
}

/// The CSV's figures: the same for every shard, so that their files can be joined.
fn csv_figures(sweep: &Sweep) -> impl Iterator<Item = FigurePath> {
    use SideFigure::*;
    let chances =
        sweep.first.sides.iter().flat_map(|side| {
            [Win, Beaten, AnyDown, AnyDeath, AllDead].map(|figure| FigurePath::side(&side.name, figure))
        });
    let all =
        [FigurePath::rounds(), FigurePath::draw()].into_iter().chain(chances).chain(sweep.figures.iter().cloned());
    all.collect::<IndexSet<_>>().into_iter()
}

/// The columns of [`csv_row`].
pub fn csv_header(sweep: &Sweep) -> Vec<String> {
    let keys = sweep.grid.axes().iter().map(|axis| csv::text(&axis.path));
    let figures = csv_figures(sweep).flat_map(|figure| ["", ".low", ".high"].map(|end| format!("{figure}{end}")));
    ["row".into()]
        .into_iter()
        .chain(keys)
        .chain(["trials", "seed", "verdict"].map(String::from))
        .chain(figures)
        .collect()
}

/// One row, led by its number in the whole grid.
pub fn csv_row(sweep: &Sweep, row: &SweepRow) -> Vec<String> {
    let results = &row.result.results;
    let figures = csv_figures(sweep).flat_map(|figure| match figure.read(results) {
        Some(estimate) => [estimate.mean, estimate.low, estimate.high].map(|number| number.to_string()),
        None => Default::default(),
    });
    let run = [results.trials.to_string(), results.seed.to_string(), danger(row)];
    [row.point.to_string()].into_iter().chain(values(sweep, row).map(csv::value)).chain(run).chain(figures).collect()
}
