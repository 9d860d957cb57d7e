//! A document's summary, for a terminal.

use crate::report::{
    document::{Answer, Block, Chart, Curve, Document, HeatMap, Label, Ranking, Row, Section, Table},
    numbers::{mean, percent},
};

/// How many parts of a whole are named.
const RANKED: usize = 4;
/// The characters in a full bar.
const BAR: usize = 50;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
/// From the least to the most.
const SHADES: [char; 5] = ['·', '░', '▒', '▓', '█'];
/// A heat map with more columns than this has only shades in its cells.
const NUMBERED_COLUMNS: usize = 12;

pub fn document(document: &Document) -> String {
    document.name.iter().map(|name| format!("{name}\n")).collect::<String>() + &sections(&document.sections)
}

pub(in crate::report) fn sections(sections: &[Section]) -> String {
    joined(sections.iter().map(|section| joined(section.blocks.iter().map(block), "\n")), "\n\n")
}

/// Leaves out the parts that are empty.
pub(super) fn joined(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
}

pub(super) fn block(block: &Block) -> String {
    match block {
        Block::Answer(Answer { prefix, headline, reasons, .. }) => {
            let (lead, gap) = prefix.map_or((String::new(), "\n"), |prefix| (format!("{prefix}: "), " "));
            joined([format!("{lead}{headline}."), reasons.join("\n")].into_iter(), gap)
        }
        Block::Paragraph(text) | Block::Key(text) | Block::Caution(text) | Block::Warning(text) => text.clone(),
        Block::Notes(notes) => notes.join("\n"),
        Block::Command(command) => format!("  {command}"),
        Block::Table(content) => table(content),
        Block::Charts(charts) => joined(summarized(charts).iter().map(chart), "\n"),
        Block::PageOnly(_) | Block::Page(_) => String::new(),
    }
}

/// What each cell says. The first is marked if the row is the answer.
pub(in crate::report) fn cells(row: &Row) -> Vec<String> {
    let mark = |column: usize| if column == 0 && row.is_chosen { "> " } else { "" };
    row.cells.iter().enumerate().map(|(column, cell)| format!("{}{}", mark(column), cell.text())).collect()
}

fn table(table: &Table) -> String {
    let header: Vec<_> = table.columns.iter().map(|column| column.title.as_str()).collect();
    columns(&header, table.rows.iter().map(cells), |column| table.columns[column].is_left)
}

/// Columns with two spaces between them. The first `labels` are set left, and the rest right.
pub fn aligned(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>, labels: usize) -> String {
    columns(header, rows, |column| column < labels)
}

fn columns(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>, is_left: impl Fn(usize) -> bool) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_header(header).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if !is_left(index) {
            column.set_cell_alignment(comfy_table::CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

fn label(Label { name, detail, .. }: &Label) -> String {
    if detail.is_empty() { name.clone() } else { format!("{name} ({detail})") }
}

/// Whether a chart takes many lines, which must keep their shape.
pub(super) fn is_drawn(chart: &Chart) -> bool {
    matches!(chart, Chart::Curve(_) | Chart::HeatMap(_))
}

/// Those of some charts that the summary has.
pub(super) fn summarized(charts: &[Chart]) -> &[Chart] {
    if charts.first().is_some_and(is_drawn) { &charts[..1] } else { charts }
}

pub(super) fn chart(chart: &Chart) -> String {
    match chart {
        Chart::Bars(title, figures) => {
            let figures = figures.iter().map(|(name, cell)| format!("{}: {}.", label(name), cell.text()));
            joined([label(title)].into_iter().chain(figures), " ")
        }
        Chart::Ranking(content) => ranking(content),
        Chart::Curve(content) => curve(content),
        Chart::HeatMap(content) => heat_map(content),
        Chart::Plot(plot) => plot.caption.clone(),
    }
}

fn ranking(ranking: &Ranking) -> String {
    let share = |(name, amount): &(Label, f64)| format!("{} {}%", label(name), percent(amount / ranking.whole()));
    format!("{}: {}.", label(&ranking.title), joined(ranking.parts.iter().take(RANKED).map(share), ", "))
}

fn curve(curve: &Curve) -> String {
    let points = || curve.traces.iter().flat_map(|trace| trace.points.iter().map(move |point| (&trace.name, point)));
    let most = points().map(|(_, (_, estimate))| estimate.mean).fold(0.0, f64::max);
    let rows = points().map(|(name, (at, estimate))| {
        let eighths = (estimate.mean / most * (8 * BAR) as f64).round() as usize;
        let bar = "█".repeat(eighths / 8) + EIGHTHS[eighths % 8];
        let value = label(&Label::new(&curve.values[*at]).with_detail(name));
        vec![value, format!("│{bar} {}", mean(estimate.mean, curve.is_share))]
    });
    aligned(&["", &format!("{}, by {}", curve.title, curve.key)], rows, 2)
}

fn heat_map(map: &HeatMap) -> String {
    let [least, most] = map.range();
    let cell = |value: f64| {
        let shade = SHADES[(((value - least) / (most - least) * SHADES.len() as f64) as usize).min(SHADES.len() - 1)];
        let number = if map.columns.len() > NUMBERED_COLUMNS { String::new() } else { mean(value, map.is_share) + " " };
        format!("{number}{shade}{shade}")
    };
    let header: Vec<_> = [""].into_iter().chain(map.columns.iter().map(String::as_str)).collect();
    let rows = map.rows.iter().map(|(name, means)| {
        [name.clone()].into_iter().chain(means.iter().map(|each| each.map(cell).unwrap_or_default())).collect()
    });
    let [least, most] = [least, most].map(|end| mean(end, map.is_share));
    format!("{}\n{}\n{least} {} {most}", map.title, aligned(&header, rows, 1), String::from_iter(SHADES))
}
