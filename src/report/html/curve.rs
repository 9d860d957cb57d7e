//! One figure against the values of one key.

use maud::{Markup, html};

use super::{
    bars::{self, bar},
    page::series,
    plot::{Axis, Plot, legend},
};
use crate::{
    balance::{figure_path::FigurePath, grid},
    report::figure_path,
    simulation::Estimate,
    text::printable,
};

/// A line with more points than this has no dots.
const MOST_DOTS: usize = 40;
/// The most bars in a list.
const MOST_BARS: usize = 60;

/// A figure's estimates, each after the place of its value on an axis.
pub(super) struct Trace {
    /// Needed only beside other traces.
    pub name: String,
    pub points: Vec<(usize, Estimate)>,
}

/// An estimate of a figure, with its interval.
pub(super) fn reading(figure: &FigurePath, estimate: &Estimate) -> Markup {
    if figure.is_share() {
        html! { div.gauge { (bars::chance(estimate)) } }
    } else {
        bars::amount(estimate)
    }
}

/// Lines if the values are rising numbers, and otherwise bars. A `goal` is a target and the place of the value chosen.
pub(super) fn curve(figure: &FigurePath, axis: &grid::Axis, traces: &[Trace], goal: Option<(f64, usize)>) -> Markup {
    let points = || traces.iter().flat_map(|trace| &trace.points);
    let most = points().map(|(_, estimate)| estimate.high).fold(0.0, f64::max);
    let Some(numbers) = axis.numbers() else { return bar_list(figure, axis, traces, most) };
    let (title, path, most) =
        (figure_path::title(figure), printable(&axis.path), most.max(goal.map_or(0.0, |(target, _)| target)));
    let y = if figure.is_share() { Axis::share(&title, most) } else { Axis::amount(&title, most) };
    let plot = Plot { x: Axis::numbers(&path, &numbers), y };
    let marks = html! {
        @if let Some((target, _)) = goal.filter(|(target, _)| *target >= 0.0) { (plot.level(target, &format!("goal: {}", figure_path::value(figure, target)))) }
        @for (index, trace) in traces.iter().enumerate() {
            g.(series(index)) {
                (plot.band(trace.points.iter().map(|(at, estimate)| (numbers[*at], estimate.low, estimate.high))))
                (plot.line(trace.points.iter().map(|(at, estimate)| (numbers[*at], estimate.mean))))
                @for (at, estimate) in &trace.points {
                    @let is_chosen = goal.is_some_and(|(_, chosen)| chosen == *at);
                    @if is_chosen || trace.points.len() <= MOST_DOTS {
                        (plot.dot((numbers[*at], estimate.mean), is_chosen, &format!("{}: {}", axis.values[*at], figure_path::estimate(figure, estimate))))
                    }
                }
            }
        }
    };
    html! {
        figure {
            (plot.draw(&format!("{title}, by {path}"), marks))
            @if traces.len() > 1 { (legend(traces.iter().map(|trace| trace.name.as_str()).enumerate())) }
        }
    }
}

fn bar_list(figure: &FigurePath, axis: &grid::Axis, traces: &[Trace], most: f64) -> Markup {
    let whole = if figure.is_share() { 1.0 } else { most.max(f64::EPSILON) };
    let points = || traces.iter().flat_map(|trace| trace.points.iter().map(move |point| (&trace.name, point)));
    let rows = points().take(MOST_BARS).map(|(name, (at, estimate))| {
        let label = html! { (printable(&axis.values[*at])) " " small { (name) } };
        let bar = bar(estimate.mean / whole, Some((estimate.low / whole, estimate.high / whole)));
        (
            label,
            if figure.is_share() {
                bars::chance(estimate)
            } else {
                html! { (bars::amount(estimate)) (bar) }
            },
        )
    });
    html! {
        figure {
            h4 { (figure_path::title(figure)) }
            (bars::list(rows))
            @if points().count() > MOST_BARS { figcaption { "Only the first " (MOST_BARS) " are drawn." } }
        }
    }
}
