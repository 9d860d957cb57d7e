//! Horizontal bars, each with its figure written out beside it.

use maud::{Markup, html};

use super::parts::{colour, figure, label};
use crate::{
    report::{
        document::{Label, Ranking},
        numbers::percent,
    },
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

/// A list of named figures, each with its bar, under a title. With an empty one they are no side's.
pub(super) fn panel(title: &Label, rows: impl IntoIterator<Item = (Markup, Markup)>) -> Markup {
    html! {
        div class=[if title.name.is_empty() { Some("neutral untitled".into()) } else { colour(title.side) }] {
            @if !title.name.is_empty() { h4 { (label(title)) } }
            dl.bars { @for (name, figure_and_bar) in rows { div { dt { (name) } dd { (figure_and_bar) } } } }
        }
    }
}

pub(super) fn ranking(ranking: &Ranking) -> Markup {
    let mut parts: Vec<_> = ranking.parts.iter().map(|(name, amount)| (label(name), *amount)).collect();
    if parts.len() > LONGEST_RANKING {
        let rest = parts.split_off(LONGEST_RANKING - 1);
        parts.push((html! { i { (rest.len()) " others" } }, rest.iter().map(|(_, amount)| amount).sum()));
    }
    let rows = parts.into_iter().map(|(name, amount)| {
        let share = amount / ranking.whole();
        let detail = ranking.unit.map(|unit| format!("{amount:.*} {unit}", usize::from(amount < 100.0)));
        (name, html! { (figure(&format!("{}%", percent(share)), &detail.unwrap_or_default())) (bar(share, None)) })
    });
    panel(&ranking.title, rows)
}
