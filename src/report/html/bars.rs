//! Horizontal bars, each with its figure written out beside it.

use maud::{Markup, html};

use super::page::figure;
use crate::{
    report::numbers::{self, percent},
    simulation::Estimate,
};

/// The longest list of bars. The rest are added up in its last row.
const LONGEST_RANKING: usize = 8;

/// A share of a chart's width or height, as SVG takes it.
pub(super) fn length(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}

/// A bar that fills a share of its track, with a whisker over its interval if it has one.
pub(super) fn bar(share: f64, interval: Option<(f64, f64)>) -> Markup {
    html! {
        svg.bar aria-hidden="true" {
            rect.track width="100%" y="2" height="10" rx="2" {}
            rect.fill width=(length(share.clamp(0.0, 1.0))) y="2" height="10" rx="2" {}
            @if let Some((low, high)) = interval { (whisker(low, high)) }
        }
    }
}

/// A bar to the left or right of a middle line, on a track that runs `reach` each way.
pub(super) fn change_bar(change: &Estimate, reach: f64) -> Markup {
    let place = |value: f64| 0.5 + (value / reach).clamp(-1.0, 1.0) / 2.0;
    html! {
        svg.bar aria-hidden="true" {
            rect.track width="100%" y="2" height="10" rx="2" {}
            rect.fill x=(length(place(change.mean.min(0.0)))) width=(length(place(change.mean.abs()) - 0.5)) y="2" height="10" {}
            line.zero x1="50%" x2="50%" y1="-1" y2="15" {}
            (whisker(place(change.low), place(change.high)))
        }
    }
}

/// An interval, with a tick at each end.
fn whisker(low: f64, high: f64) -> Markup {
    html! {
        line.whisker x1=(length(low)) x2=(length(high)) y1="7" y2="7" {}
        @for end in [low, high] { line.whisker x1=(length(end)) x2=(length(end)) y1="3" y2="11" {} }
    }
}

/// The ends of a chance's interval: `97.6–98.0`.
pub(super) fn interval(chance: &Estimate) -> String {
    numbers::ends(chance).join("–")
}

/// A chance as a figure and a bar.
pub(super) fn chance(chance: &Estimate) -> Markup {
    html! {
        (figure(&format!("{}%", percent(chance.mean)), &interval(chance)))
        (bar(chance.mean, Some((chance.low, chance.high))))
    }
}

/// A mean, with its margin in small type.
pub(super) fn amount(estimate: &Estimate) -> Markup {
    let text = numbers::amount(estimate);
    let (mean, margin) = text.split_once(' ').unwrap_or((&text, ""));
    figure(mean, margin)
}

/// A list of labelled figures, each with its bar.
pub(super) fn list(rows: impl IntoIterator<Item = (Markup, Markup)>) -> Markup {
    html! { dl.bars { @for (label, figure_and_bar) in rows { div { dt { (label) } dd { (figure_and_bar) } } } } }
}

/// The parts of a whole, largest first. `show` writes an amount out.
pub(super) fn ranking(parts: impl IntoIterator<Item = (Markup, f64)>, show: impl Fn(f64) -> String) -> Markup {
    let mut parts: Vec<_> = parts.into_iter().filter(|(_, amount)| *amount > 0.0).collect();
    parts.sort_by(|a, b| b.1.total_cmp(&a.1));
    if parts.len() > LONGEST_RANKING {
        let rest = parts.split_off(LONGEST_RANKING - 1);
        parts.push((html! { i { (rest.len()) " others" } }, rest.iter().map(|(_, amount)| amount).sum()));
    }
    let whole: f64 = parts.iter().map(|(_, amount)| amount).sum();
    list(parts.into_iter().map(|(label, amount)| {
        let share = amount / whole;
        (label, html! { (figure(&format!("{}%", percent(share)), &show(amount))) (bar(share, None)) })
    }))
}
