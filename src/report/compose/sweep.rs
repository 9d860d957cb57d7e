//! The report of `sweep`, whole or a row at a time.

use indexmap::{IndexMap, IndexSet};

use super::{notes, sweep_charts, unmodelled};
use crate::{
    balance::{
        sweep::{Sweep, SweepRow},
        verdict::Danger,
    },
    report::{
        CommandLine, Document,
        document::{Answer, Block, Cell, Column, Row, Section, Table, Tile},
        figure_path::{self, short_key},
        numbers::{counted, grouped, mean},
        render::text,
    },
    scenario::Encounter,
    text::printable,
};

/// The longest table on a page.
pub(super) const MOST_ROWS: usize = 500;
/// Room for `99.95% (99.90-99.97)`, for `1234.5 ±12.3` and for `100,000`.
const CHANCE_WIDTH: usize = 20;
const AMOUNT_WIDTH: usize = 12;
const TRIALS_WIDTH: usize = 7;
const WIDEST_COLUMN: usize = 80;

/// The report of `sweep`. `notes` are those of all its rows, and `run` runs its scenario with no key varied.
pub fn sweep(sweep: &Sweep, seed: u64, notes: &SweepNotes, command: &CommandLine, run: &CommandLine) -> Document {
    let (done, planned) = (sweep.rows.len(), sweep.rows.len() + sweep.remaining());
    let partial = (done < planned).then(|| notes::trials_line(format!("{done} of {planned} rows."), true));
    let mut sections = vec![notes::opening([basis(sweep, seed)].into_iter().chain(partial), &sweep.warnings)];
    if done > 0 {
        sections.push(Section::new("", answer(sweep).map(Block::Answer)));
        sections.extend(sweep_charts::sections(sweep));
        sections.push(rows(sweep, run));
    }
    sections.extend([notes::section(notes.lines()), unmodelled::in_full([&sweep.first]), notes::rerun(command)]);
    Document {
        kind: "Sweep",
        name: sweep.first.name.clone(),
        default_title: notes::default_title(&sweep.first),
        subtitle: format!("At the first values, {}", notes::lineup(&sweep.first)),
        sections,
    }
}

/// A sweep's summary in pieces, so that each row can be printed as soon as it is finished.
pub struct SweepStream<'a>(pub &'a Sweep);

impl SweepStream<'_> {
    /// The title, and the head of the table.
    pub fn opening(&self, seed: u64) -> String {
        let name = self.0.first.name.iter().map(|name| format!("{name}\n")).collect::<String>();
        let header = self.aligned(table(self.0, []).columns.into_iter().map(|column| column.title));
        format!("{name}{}\n\n{header}", text::sections(&[Section::new("", [basis(self.0, seed)])]))
    }

    /// One line of the table.
    pub fn row(&self, finished: &SweepRow) -> String {
        self.aligned(text::cells(&row(self.0, finished)))
    }

    /// What follows the table. It is empty if no row is finished.
    pub fn closing(&self, notes: &SweepNotes) -> String {
        let notes = Section::new("", [Block::Notes(notes.lines())]);
        text::sections(&sweep_charts::sections(self.0).into_iter().chain([notes]).collect::<Vec<_>>())
    }

    /// Widths are settled before any figure is known.
    fn aligned(&self, cells: impl IntoIterator<Item = String>) -> String {
        let (Sweep { grid, figures, .. }, length) = (self.0, |text: &String| text.chars().count());
        let keys = grid
            .axes()
            .iter()
            .map(|axis| axis.values.iter().map(length).fold(length(&short_key(grid, axis)), usize::max));
        let figures = figures.iter().map(|figure| {
            length(&figure_path::title(figure)).max(if figure.is_share() { CHANCE_WIDTH } else { AMOUNT_WIDTH })
        });
        let widths = keys.chain(figures).chain([TRIALS_WIDTH, 0]).map(|width| width.min(WIDEST_COLUMN));
        let line: String = cells.into_iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}  ")).collect();
        line.trim_end().into()
    }
}

fn basis(sweep: &Sweep, seed: u64) -> Block {
    let varies_rules = sweep.grid.axes().iter().any(|axis| axis.path.to_lowercase().starts_with("rules"));
    let rules = if varies_rules { String::new() } else { format!("{}, ", notes::rules(&sweep.first.rules)) };
    let paths: Vec<_> = sweep.grid.axes().iter().map(|axis| printable(&axis.path)).collect();
    let (rows, points) = (sweep.shard.points(&sweep.grid).len(), sweep.grid.points());
    let share = if rows < points { format!(" This shard has {rows} of the {points} rows.") } else { String::new() };
    Block::Key(format!("Varying {}; {rules}seed {seed}. Brackets and ± are 95% intervals.{share}", paths.join(" and ")))
}

fn table<'a>(sweep: &'a Sweep, rows: impl IntoIterator<Item = &'a SweepRow>) -> Table {
    let keys = sweep.grid.axes().iter().map(|axis| short_key(&sweep.grid, axis));
    let figures = sweep.figures.iter().map(|figure| figure_path::title(figure).into());
    let rest = ["trials".into(), Column::from("verdict").left()];
    Table::new(keys, figures.chain(rest), rows.into_iter().map(|each| row(sweep, each)))
}

fn row(sweep: &Sweep, row: &SweepRow) -> Row {
    let results = &row.result.results;
    let figures = sweep.figures.iter().map(|figure| match figure.read(results) {
        Some(estimate) => Cell::estimate(estimate, figure.is_share()),
        None => Cell::Text("-".into()),
    });
    let danger = row.result.verdict.as_ref().map(|verdict| verdict.danger.to_string()).unwrap_or_default();
    let rest = [grouped(results.trials), danger].map(Cell::Text);
    Row::new(sweep.grid.values(row.point).map(|(_, value)| printable(value)), figures.chain(rest))
}

fn rows(sweep: &Sweep, run: &CommandLine) -> Section {
    let mut blocks = vec![Block::Table(Table { page_rows: MOST_ROWS, ..table(sweep, &sweep.rows) })];
    if let Some(last) = sweep.rows.last() {
        let settings = sweep.grid.values(last.point).map(|(axis, value)| format!("{}={value}", axis.path));
        let key = "This command gives the charts and replays of the last row. Change its values for another.";
        let command = run.clone().option("--set", settings).option("--html", ["row.html"]);
        blocks.extend([Block::Key(key.into()), Block::Command(command.to_string())].map(Block::page_only));
    }
    Section::new("Row by row", blocks)
}

/// The range of verdicts, and where the first figure is lowest and highest.
fn answer(sweep: &Sweep) -> Option<Answer> {
    let figure = sweep.figures.first()?;
    let name = figure_path::title(figure);
    let tile = |end: &str, sign: f64| {
        let means = sweep.rows.iter().filter_map(|row| Some((row.point, figure.read(&row.result.results)?.mean)));
        let (point, value) = means.min_by(|a, b| (sign * a.1).total_cmp(&(sign * b.1)))?;
        let settings = sweep.grid.values(point).map(|(axis, value)| figure_path::setting(&sweep.grid, axis, value));
        Some(Tile {
            label: format!("{name}, at its {end}"),
            figure: mean(value, figure.is_share()),
            detail: settings.collect::<Vec<_>>().join(", "),
        })
    };
    let tiles = vec![tile("lowest", 1.0)?, tile("highest", -1.0)?];
    // A stalemate is no degree of danger, so it cannot be an end of the range.
    let (stalemates, verdicts): (Vec<_>, Vec<_>) = sweep
        .rows
        .iter()
        .filter_map(|row| row.result.verdict.as_ref())
        .partition(|each| each.danger == Danger::Stalemate);
    let rest = match stalemates.len() {
        0 => String::new(),
        rows => format!(", but for a stalemate in {}", counted(rows as u64, "row")),
    };
    let headline =
        match (verdicts.iter().min_by_key(|each| each.danger), verdicts.iter().max_by_key(|each| each.danger)) {
            (Some(least), Some(most)) if least.danger == most.danger => {
                format!("{} for {} throughout{rest}", most.danger, most.side)
            }
            (Some(least), Some(most)) => format!("From {} to {} for {}{rest}", least.danger, most.danger, most.side),
            _ if stalemates.is_empty() => name,
            _ => "A stalemate throughout".into(),
        };
    Some(Answer { headline, tiles, ..Answer::default() })
}

/// What a reader must know to trust the rows, gathered as they finish.
#[derive(Clone, Debug, Default)]
pub struct SweepNotes {
    rows: usize,
    counts: IndexMap<String, usize>,
}

impl SweepNotes {
    /// Takes in one more row.
    pub fn add(&mut self, encounter: &Encounter, row: &SweepRow) {
        self.rows += 1;
        let notes = IndexSet::<_>::from_iter(notes::notes(encounter, &row.result.results));
        notes.into_iter().for_each(|note| *self.counts.entry(note).or_default() += 1);
    }

    /// Each note once.
    fn lines(&self) -> Vec<String> {
        let line = |(note, &rows): (&String, _)| {
            if rows == self.rows { note.clone() } else { format!("In some rows: {note}") }
        };
        self.counts.iter().map(line).collect()
    }
}
