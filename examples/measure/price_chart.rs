//! The prices as a picture: a panel for each level, and in it a dot and an interval for each rider and side.

use bloodied::{balance::suite::LEVELS, simulation::Estimate};
use maud::{Markup, html};

use super::house_rules::{Prices, SIDES};

const LEFT: f64 = 96.0;
const TOP: f64 = 60.0;
const PANEL: f64 = 170.0;
const GAP: f64 = 24.0;
const ROW: f64 = 26.0;
const COLOURS: [&str; 2] = ["#0072b2", "#d55e00"];

pub fn svg(prices: &[Prices]) -> String {
    let (width, bottom) = (LEFT + 4.0 * (PANEL + GAP), TOP + ROW * prices.len() as f64);
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (bottom + 48.0) } font-family="sans-serif" font-size="12" fill="#222" {
            title { "The price of each rider in flat damage, by level, for heroes and for monsters" }
            rect width="100%" height="100%" fill="#fff" {}
            @for (side, (_, name)) in SIDES.iter().enumerate() {
                @let x = LEFT + 190.0 * side as f64;
                (mark(side, x, 16.0))
                text x=(x + 10.0) y="20" { "On the hits of " (name.to_lowercase()) }
            }
            @for (row, each) in prices.iter().enumerate() {
                @let y = TOP + ROW * row as f64;
                @if row % 2 == 0 { rect y=(y) width="100%" height=(ROW) fill="#f4f4f4" {} }
                text x=(LEFT - 12.0) y=(y + 17.0) text-anchor="end" { (each.rider) }
            }
            @for tier in 0..LEVELS.len() { (panel(prices, tier, bottom)) }
            text x=((LEFT + width) / 2.0) y=(bottom + 38.0) text-anchor="middle" {
                "Flat damage on each hit that does as much good, with its 95% interval. Each panel has its own scale."
            }
        }
    };
    picture.into_string().replace("><", ">\n<") + "\n"
}

fn panel(prices: &[Prices], tier: usize, bottom: f64) -> Markup {
    let left = LEFT + (PANEL + GAP) * tier as f64;
    let all = || prices.iter().flat_map(|each| each.by_side.map(|side| side[tier]));
    let (least, most) = (all().map(|it| it.low).fold(0.0, f64::min), all().map(|it| it.high).fold(1.0, f64::max));
    let step = [1, 2, 5, 10, 20, 50].into_iter().find(|&step| most - least <= f64::from(6 * step)).unwrap_or(100);
    let x = |damage: f64| (10.0 * (left + PANEL * (damage - least) / (most - least))).round() / 10.0;
    html! {
        text x=(left) y=(TOP - 10.0) font-weight="bold" { "Level " (LEVELS[tier]) }
        @for tick in (least as i32..=most as i32).filter(|tick| tick % step == 0) {
            line x1=(x(tick.into())) x2=(x(tick.into())) y1=(TOP) y2=(bottom) stroke=(if tick == 0 { "#777" } else { "#ddd" }) {}
            text x=(x(tick.into())) y=(bottom + 16.0) text-anchor="middle" { (tick) }
        }
        @for (row, each) in prices.iter().enumerate() {
            @for (side, by_level) in each.by_side.iter().enumerate() {
                @let (Estimate { mean, low, high }, y) = (by_level[tier], TOP + ROW * row as f64 + 8.0 + 10.0 * side as f64);
                line x1=(x(low)) x2=(x(high)) y1=(y) y2=(y) stroke=(COLOURS[side]) stroke-width="2" {}
                (mark(side, x(mean), y))
            }
        }
    }
}

/// The sides differ in shape as well as in colour.
fn mark(side: usize, x: f64, y: f64) -> Markup {
    html! {
        rect x=(format!("{:.1}", x - 3.5)) y=(y - 3.5) width="7" height="7" rx=(if side == 0 { 3.5 } else { 0.0 }) fill=(COLOURS[side]) {}
    }
}
