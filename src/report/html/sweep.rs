//! The page for `sweep`: curves for one key, a heat map for more, and every row.

use indexmap::{IndexMap, IndexSet};
use maud::{Markup, html};

use super::{
    curve::{Trace, curve, reading},
    page::{Headline, STYLES, caution, counted, page, section, small_print, table, verdict, warnings},
    run::{lineup, title},
};
use crate::{
    balance::{
        figure_path::FigurePath,
        grid::Axis,
        sweep::{Sweep, SweepRow},
        verdict::Danger,
    },
    report::{
        CommandLine, figure_path,
        numbers::grouped,
        summary,
        sweep::{Notes, danger, key, values},
    },
    simulation::Estimate,
    text::printable,
};

/// The longest table.
const MOST_ROWS: usize = 500;
/// The darkest cell of a heat map has this percentage of full colour, so that its figure stays legible.
const DARKEST: f64 = 60.0;

/// The page for `sweep`. `notes` are those of all its rows, and `run` is the command for its scenario with no key varied.
pub fn sweep(sweep: &Sweep, seed: u64, notes: &Notes, command: &CommandLine, run: &CommandLine) -> String {
    let paths: Vec<_> = sweep.grid.axes().iter().map(|axis| printable(&axis.path)).collect();
    let (done, share, points) = (sweep.rows.len(), sweep.rows.len() + sweep.remaining(), sweep.grid.points());
    let rules: IndexSet<_> = sweep.rows.iter().map(|row| summary::rules(&row.result.results.rules)).collect();
    let trials = counted(sweep.rows.iter().map(|row| row.result.results.trials).sum(), "trial");
    let facts = [
        ("Rules", if rules.len() > 1 { "as each row sets them".into() } else { summary::rules(&sweep.first.rules) }),
        ("Trials", format!("{trials} in {}", counted(done as u64, "row"))),
    ];
    let body = html! {
        @if done < share { (caution(&format!("Partial: {done} of {share} rows are finished."))) }
        @if share < points { (caution(&format!("This shard has {share} of the {points} rows."))) }
        (warnings(&sweep.warnings))
        @if done > 0 { (extremes(sweep).unwrap_or_default()) (charts(sweep)) (rows(sweep, run)) }
        (small_print(command, &facts, seed, notes.lines()))
    };
    let subtitle = format!("Varying {}. At the first values, {}", paths.join(" and "), lineup(&sweep.first));
    page("Sweep", &title(&sweep.first), &subtitle, body)
}

/// A row's values, each after the last part of its key.
fn label(sweep: &Sweep, row: &SweepRow) -> String {
    let each = values(sweep, row).zip(sweep.grid.axes()).map(|(value, axis)| setting(sweep, axis, value));
    each.collect::<Vec<_>>().join(", ")
}

fn setting(sweep: &Sweep, axis: &Axis, value: &str) -> String {
    format!("{} = {}", key(sweep, axis), printable(value))
}

fn readings<'a>(sweep: &'a Sweep, figure: &'a FigurePath) -> impl Iterator<Item = (&'a SweepRow, Estimate)> {
    sweep.rows.iter().filter_map(|row| Some((row, figure.read(&row.result.results)?)))
}

/// The rows with the lowest and the highest estimate.
fn span<'a>(sweep: &'a Sweep, figure: &'a FigurePath) -> Option<[(&'a SweepRow, Estimate); 2]> {
    let all: Vec<_> = readings(sweep, figure).collect();
    let first_at = |sign: f64| all.iter().min_by(|a, b| (sign * a.1.mean).total_cmp(&(sign * b.1.mean))).copied();
    Some([first_at(1.0)?, first_at(-1.0)?])
}

/// The range of verdicts, and where the first figure is lowest and highest.
fn extremes(sweep: &Sweep) -> Option<Markup> {
    let figure = sweep.figures.first()?;
    let (name, [lowest, highest]) = (figure_path::title(figure), span(sweep, figure)?);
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
    let answer = match (verdicts.iter().min_by_key(|each| each.danger), verdicts.iter().max_by_key(|each| each.danger))
    {
        (Some(least), Some(most)) if least.danger == most.danger => {
            format!("{} for {} throughout{rest}", most.danger, most.side)
        }
        (Some(least), Some(most)) => format!("From {} to {} for {}{rest}", least.danger, most.danger, most.side),
        _ if stalemates.is_empty() => name.clone(),
        _ => "A stalemate throughout".into(),
    };
    let headlines = [("lowest", lowest), ("highest", highest)].map(|(end, (row, estimate))| Headline {
        label: format!("{name}, at its {end}"),
        figure: figure_path::value(figure, estimate.mean),
        detail: label(sweep, row),
    });
    Some(verdict(&answer, &[], &headlines))
}

/// The key that is drawn across: the last that has several rising numbers, or else the last that has several values.
fn across(sweep: &Sweep) -> usize {
    let axes = sweep.grid.axes().iter().enumerate();
    axes.max_by_key(|(_, axis)| (axis.values.len() > 1, axis.numbers().is_some())).map_or(0, |(index, _)| index)
}

/// One trace for each combination of the other keys.
fn traces(sweep: &Sweep, figure: &FigurePath, across: usize) -> Vec<Trace> {
    let mut traces = IndexMap::<String, Vec<_>>::new();
    for (row, estimate) in readings(sweep, figure) {
        let position = sweep.grid.position(row.point);
        let others = sweep
            .grid
            .axes()
            .iter()
            .zip(&position)
            .enumerate()
            .filter(|(index, (axis, _))| *index != across && axis.values.len() > 1);
        let name: Vec<_> = others.map(|(_, (axis, &at))| setting(sweep, axis, &axis.values[at])).collect();
        traces.entry(name.join(", ")).or_default().push((position[across], estimate));
    }
    traces.into_iter().map(|(name, points)| Trace { name, points }).collect()
}

fn charts(sweep: &Sweep) -> Markup {
    let across = across(sweep);
    let axis = &sweep.grid.axes()[across];
    let all: Vec<_> = sweep.figures.iter().map(|figure| (figure, traces(sweep, figure, across))).collect();
    let most_traces = all.iter().map(|(_, traces)| traces.len()).max().unwrap_or(0);
    // A large grid has a heat map of its first figure only.
    let mapped = if sweep.rows.len() > MOST_ROWS { 1 } else { all.len() };
    let curves = html! { div.pair { @for (figure, traces) in &all { (curve(figure, axis, traces, None)) } } };
    let maps =
        html! { div.pair { @for (figure, traces) in &all[..mapped] { (heat_map(sweep, figure, across, traces)) } } };
    html! {
        @if most_traces <= STYLES { (section("curves", "How the figures move", "Bands and whiskers are 95% intervals.", curves)) }
        @if most_traces > 1 { (section("heat-maps", "The grid", &format!("Columns are {}. A stronger colour is a higher figure.", printable(&axis.path)), maps)) }
    }
}

fn heat_map(sweep: &Sweep, figure: &FigurePath, across: usize, traces: &[Trace]) -> Markup {
    let Some([(_, least), (_, most)]) = span(sweep, figure) else { return Markup::default() };
    let mut columns: Vec<_> = traces.iter().flat_map(|trace| &trace.points).map(|(at, _)| *at).collect();
    columns.sort_unstable();
    columns.dedup();
    let heat = |mean: f64| DARKEST * (mean - least.mean) / (most.mean - least.mean).max(f64::EPSILON);
    html! {
        figure {
            h4 { (figure_path::title(figure)) }
            div.scrolls tabindex="0" {
                table.heat {
                    tr { td {} @for &at in &columns { th scope="col" { (printable(&sweep.grid.axes()[across].values[at])) } } }
                    @for trace in traces {
                        tr {
                            th scope="row" { (trace.name) }
                            @for column in &columns {
                                @match trace.points.iter().find(|(at, _)| at == column) {
                                    Some((_, estimate)) => td style=(format!("--heat:{:.0}%", heat(estimate.mean))) { (figure_path::value(figure, estimate.mean)) },
                                    None => td {},
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn rows(sweep: &Sweep, run: &CommandLine) -> Markup {
    let titles: Vec<_> = sweep.figures.iter().map(figure_path::title).collect();
    let header: Vec<_> =
        ["Values"].into_iter().chain(titles.iter().map(String::as_str)).chain(["Verdict", "Trials"]).collect();
    let rows = sweep.rows.iter().take(MOST_ROWS).map(|row| {
        let results = &row.result.results;
        let figures = sweep
            .figures
            .iter()
            .map(|figure| figure.read(results).map(|each| reading(figure, &each)).unwrap_or_default());
        let rest = [danger(row), grouped(results.trials)].map(|cell| html! { (cell) });
        [html! { (label(sweep, row)) }].into_iter().chain(figures).chain(rest).collect()
    });
    let body = html! {
        (table(&header, rows))
        @if sweep.rows.len() > MOST_ROWS { (caution(&format!("The table is cut short for size after {MOST_ROWS} rows; --csv writes them all."))) }
        @if let Some(row) = sweep.rows.last() {
            @let settings = sweep.grid.axes().iter().zip(values(sweep, row)).map(|(axis, value)| format!("{}={value}", axis.path));
            p.muted { "This command gives the charts and replays of the last row. Change its values for another." }
            pre.row { (run.clone().option("--set", settings).option("--html", ["row.html"])) }
        }
    };
    section("rows", "Row by row", "", body)
}
