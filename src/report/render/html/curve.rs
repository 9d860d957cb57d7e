//! One figure against the values of one key, or of several.

use maud::{Markup, html};

use super::{
    bars::{bar, panel},
    parts::label,
    plot::plot,
    table::figure_and_bar,
};
use crate::report::{
    document::{Cell, ChartAxis, Curve, HeatMap, Label, Mark, Plot, Series, Trace},
    numbers::mean,
};

/// A line with more points than this has no dots.
const MOST_DOTS: usize = 40;
/// The most bars in a list.
const MOST_BARS: usize = 60;
/// The darkest cell of a heat map has this percentage of full colour, so that its figure stays legible.
const DARKEST: f64 = 60.0;

/// Lines if the values are rising numbers, and otherwise bars.
pub(super) fn curve(curve: &Curve) -> Markup {
    let most = curve.traces.iter().flat_map(|trace| &trace.points).map(|(_, each)| each.high).fold(0.0, f64::max);
    let Some(numbers) = &curve.numbers else { return bar_list(curve, most) };
    let target = curve.goal.map(|(target, _)| target).filter(|target| *target >= 0.0);
    let level = target.map(|y| Mark::Level { y, label: format!("goal: {}", mean(y, curve.is_share)) });
    let goal = Series { style: None, name: String::new(), marks: Vec::from_iter(level) };
    let lines = curve.traces.iter().enumerate().map(|(index, trace)| Series {
        style: Some(index),
        name: trace.name.clone(),
        marks: marks(curve, numbers, trace),
    });
    let axis = if curve.is_share { ChartAxis::share } else { ChartAxis::amount };
    plot(&Plot {
        x: ChartAxis::numbers(&curve.key, numbers),
        y: axis(&curve.title, most.max(target.unwrap_or(0.0))),
        series: [goal].into_iter().chain(lines).collect(),
        caption: format!("{}, by {}", curve.title, curve.key),
        is_tall: false,
    })
}

fn marks(curve: &Curve, numbers: &[f64], Trace { points, .. }: &Trace) -> Vec<Mark> {
    let band = Mark::Band(points.iter().map(|(at, estimate)| (numbers[*at], estimate.low, estimate.high)).collect());
    let line = Mark::Line(points.iter().map(|(at, estimate)| (numbers[*at], estimate.mean)).collect());
    let dots = points.iter().filter_map(|&(at, estimate)| {
        let is_ringed = curve.goal.is_some_and(|(_, chosen)| chosen == at);
        let hint = format!("{}: {}", curve.values[at], Cell::estimate(estimate, curve.is_share).text());
        (is_ringed || points.len() <= MOST_DOTS).then_some(Mark::Dot {
            at: (numbers[at], estimate.mean),
            is_ringed,
            hint,
        })
    });
    [band, line].into_iter().chain(dots).collect()
}

fn bar_list(curve: &Curve, most: f64) -> Markup {
    let whole = most.max(f64::EPSILON);
    let points = || curve.traces.iter().flat_map(|trace| trace.points.iter().map(move |point| (&trace.name, point)));
    let rows = points().take(MOST_BARS).map(|(name, &(at, estimate))| {
        let figure = html! {
            (figure_and_bar(&Cell::estimate(estimate, curve.is_share), 1.0))
            @if !curve.is_share { (bar(estimate.mean / whole, Some((estimate.low / whole, estimate.high / whole)))) }
        };
        (label(&Label::new(&curve.values[at]).with_detail(name)), figure)
    });
    html! {
        figure {
            (panel(&Label::new(&curve.title), rows))
            @if points().count() > MOST_BARS { figcaption { "Only the first " (MOST_BARS) " are drawn." } }
        }
    }
}

pub(super) fn heat_map(map: &HeatMap) -> Markup {
    let [least, most] = map.range();
    let heat = |value: f64| DARKEST * (value - least) / (most - least).max(f64::EPSILON);
    html! {
        figure {
            h4 { (map.title) }
            div.scrolls tabindex="0" {
                table.heat {
                    tr { td {} @for column in &map.columns { th scope="col" { (column) } } }
                    @for (name, means) in &map.rows {
                        tr {
                            th scope="row" { (name) }
                            @for each in means {
                                @match *each {
                                    Some(value) => td style=(format!("--heat:{:.0}%", heat(value))) { (mean(value, map.is_share)) },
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
