//! A sweep's figures as curves, and as heat maps if several keys vary. The summary has one chart, of the first figure.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::sweep::MOST_ROWS;
use crate::{
    balance::{figure_path::FigurePath, grid::Axis, sweep::Sweep},
    report::{
        document::{Block, Chart, Curve, HeatMap, Section, Trace},
        figure_path,
    },
    text::printable,
};

/// More lines than this cannot be told apart.
const MOST_TRACES: usize = 6;

pub(super) fn sections(sweep: &Sweep) -> Vec<Section> {
    let across = across(sweep);
    let axis = &sweep.grid.axes()[across];
    let all: Vec<_> = sweep.figures.iter().map(|figure| (figure, traces(sweep, figure, across))).collect();
    let most_traces = all.iter().map(|(_, traces)| traces.len()).max().unwrap_or(0);
    let has_a_shape = all.first().is_some_and(|(_, traces)| traces.iter().flat_map(|each| &each.points).count() > 1);
    let section = |heading, key: &str, charts: Vec<Chart>, is_in_summary: bool| {
        let charts = if is_in_summary { Block::Charts(charts) } else { Block::Charts(charts).page_only() };
        Section::new(heading, [Block::Key(key.into()).page_only(), charts])
    };
    let mut sections = Vec::new();
    if (1..=MOST_TRACES).contains(&most_traces) {
        let curves = all.iter().map(|(figure, traces)| Chart::Curve(curve(figure, axis, traces.clone())));
        let key = "Bands and whiskers are 95% intervals.";
        sections.push(section("How the figures move", key, curves.collect(), has_a_shape && most_traces == 1));
    }
    if most_traces > 1 {
        // A large grid has a heat map of its first figure only.
        let mapped = all.iter().take(if sweep.rows.len() > MOST_ROWS { 1 } else { all.len() });
        let maps = mapped.map(|(figure, traces)| Chart::HeatMap(heat_map(figure, axis, traces)));
        sections.push(section("The grid", "A stronger colour is a higher figure.", maps.collect(), has_a_shape));
    }
    sections
}

/// The key that is drawn across: the last that has several rising numbers, or else the last that has several values.
fn across(sweep: &Sweep) -> usize {
    let axes = sweep.grid.axes().iter().enumerate();
    axes.max_by_key(|(_, axis)| (axis.values.len() > 1, axis.numbers().is_some())).map_or(0, |(index, _)| index)
}

/// One trace for each combination of the other keys.
fn traces(sweep: &Sweep, figure: &FigurePath, across: usize) -> Vec<Trace> {
    let mut traces = IndexMap::<String, Vec<_>>::new();
    for (row, estimate) in sweep.rows.iter().filter_map(|row| Some((row, figure.read(&row.result.results)?))) {
        let position = sweep.grid.position(row.point);
        let others = sweep
            .grid
            .axes()
            .iter()
            .zip(&position)
            .enumerate()
            .filter(|(index, (axis, _))| *index != across && axis.values.len() > 1);
        let name: Vec<_> =
            others.map(|(_, (axis, &at))| figure_path::setting(&sweep.grid, axis, &axis.values[at])).collect();
        traces.entry(name.join(", ")).or_default().push((position[across], estimate));
    }
    traces.into_iter().map(|(name, points)| Trace { name, points }).collect()
}

pub(super) fn curve(figure: &FigurePath, axis: &Axis, traces: Vec<Trace>) -> Curve {
    Curve {
        title: figure_path::title(figure),
        is_share: figure.is_share(),
        key: printable(&axis.path),
        values: axis.values.iter().map(|value| printable(value)).collect(),
        numbers: axis.numbers(),
        traces,
        goal: None,
    }
}

fn heat_map(figure: &FigurePath, axis: &Axis, traces: &[Trace]) -> HeatMap {
    let columns: BTreeSet<_> = traces.iter().flat_map(|trace| &trace.points).map(|(at, _)| *at).collect();
    let row = |Trace { name, points }: &Trace| {
        let mean = |column: &usize| Some(points[points.binary_search_by_key(column, |(at, _)| *at).ok()?].1.mean);
        (name.clone(), columns.iter().map(mean).collect())
    };
    HeatMap {
        title: format!("{}, with {} across", figure_path::title(figure), printable(&axis.path)),
        is_share: figure.is_share(),
        columns: columns.iter().map(|&at| printable(&axis.values[at])).collect(),
        rows: traces.iter().map(row).collect(),
    }
}
