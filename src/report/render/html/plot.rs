//! Charts with two axes. Positions are percentages, so a chart fits any width while its text keeps its size.

use maud::{Markup, html};

use super::{bars::length, parts::series};
use crate::report::document::{Mark, Plot, Series};

pub(super) fn plot(plot: &Plot) -> Markup {
    let class = |each: &Series| each.style.map_or("neutral".into(), series);
    html! {
        figure.tall[plot.is_tall] {
            p.axis { (plot.y.title) }
            div.plot {
                svg role="img" aria-label=(plot.caption) {
                    @for (value, label) in &plot.y.ticks {
                        line.grid x2="100%" y1=(top(plot, *value)) y2=(top(plot, *value)) {}
                        text x="-8" y=(top(plot, *value)) dy="4" text-anchor="end" { (label) }
                    }
                    @for (value, label) in &plot.x.ticks {
                        text x=(left(plot, *value)) y="100%" dy="17" text-anchor="middle" { (label) }
                    }
                    @for each in &plot.series { g.(class(each)) { @for content in &each.marks { (mark(plot, content)) } } }
                }
            }
            p.axis.across { (plot.x.title) }
            ul.legend {
                @for each in plot.series.iter().filter(|each| !each.name.is_empty() && !each.marks.is_empty()) {
                    li {
                        @if matches!(each.marks[0], Mark::Column { .. }) {
                            svg.(class(each)) width="12" height="12" aria-hidden="true" { rect.fill width="12" height="12" {} }
                        } @else {
                            svg.(class(each)) width="30" height="10" aria-hidden="true" { line.line x2="30" y1="5" y2="5" {} }
                        }
                        (each.name)
                    }
                }
            }
            figcaption { (plot.caption) }
        }
    }
}

fn left(plot: &Plot, x: f64) -> String {
    length(plot.x.place(x))
}

fn top(plot: &Plot, y: f64) -> String {
    length(1.0 - plot.y.place(y))
}

fn mark(plot: &Plot, mark: &Mark) -> Markup {
    match mark {
        Mark::Line(points) => path(plot, "line", points.iter().copied()),
        Mark::Band(spans) => {
            let (lows, highs) =
                (spans.iter().map(|&(x, low, _)| (x, low)), spans.iter().map(|&(x, _, high)| (x, high)));
            path(plot, "band", lows.chain(highs.rev()))
        }
        Mark::Dot { at: (x, y), is_ringed, hint } => html! {
            @if *is_ringed { circle.ring cx=(left(plot, *x)) cy=(top(plot, *y)) r="8" {} }
            circle.shape cx=(left(plot, *x)) cy=(top(plot, *y)) r="3.5" { title { (hint) } }
        },
        Mark::Level { y, label } => html! {
            line.level x2="100%" y1=(top(plot, *y)) y2=(top(plot, *y)) {}
            text.axis x="100%" y=(top(plot, *y)) dy="-5" text-anchor="end" { (label) }
        },
        Mark::Column { x: (from, to), y: (low, high), hint } => {
            let width = length(plot.x.place(*to) - plot.x.place(*from));
            let height = length(plot.y.place(*high) - plot.y.place(*low));
            html! { rect.fill x=(left(plot, *from)) y=(top(plot, *high)) width=(width) height=(height) { title { (hint) } } }
        }
    }
}

/// Paths take no percentages, so they go in a square that is stretched over the chart.
fn path(plot: &Plot, class: &str, points: impl Iterator<Item = (f64, f64)>) -> Markup {
    let points: Vec<_> =
        points.map(|(x, y)| format!("{:.1},{:.1}", 1e3 * plot.x.place(x), 1e3 - 1e3 * plot.y.place(y))).collect();
    html! { svg viewBox="0 0 1000 1000" preserveAspectRatio="none" { polyline class=(class) points=(points.join(" ")) {} } }
}
