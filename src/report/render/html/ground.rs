//! How each kind of square looks, on a map and in its key.

use maud::{Markup, html};

use super::squares::{filled, outline, stamped};
use crate::{
    report::document::Patch,
    rules::{Cover, Obscured},
    scenario::Square,
};

const TUFTS: &str = "m.2.62l.1-.2l.1.2m.2-.14l.1-.2l.1.2";
const WAVES: &str = "m.15.55q.17-.25.35 0t.35 0";
const FLAMES: &str = "m.1.9l.8-.8m-.8.35l.35-.35m.1.8l.35-.35";
const ROCK: &str = "m.22.72l.1-.34l.3-.1l.18.2l-.04.24z";
const PILLAR: &str = "m.16.16h.68v.68h-.68z";
const HAZE: &str = "m.15.3h.45m-.2.2h.45m-.65.2h.45";
const FLAG: &str = "m.32.85v-.7l.44.17l-.44.17";

pub(super) fn walls(squares: &[Square]) -> Markup {
    html! { path.wall d=(filled(squares)) {} }
}

pub(super) fn difficult(squares: &[Square]) -> Markup {
    html! { path.difficult d=(stamped(squares, TUFTS)) {} }
}

/// Everything that a legend's entry is, on some squares. Each part has a pattern or an edge as well as a colour.
pub(super) fn patch(Patch { spot, is_a_goal, .. }: &Patch, squares: &[Square]) -> Markup {
    let textured = |class: &str, figure: &str| {
        html! { g.(class) { path.tint d=(filled(squares)) {} path.texture d=(stamped(squares, figure)) {} } }
    };
    html! {
        @if spot.level != 0 {
            g.(if spot.level > 0 { "ledge" } else { "pit" }) { path.tint d=(filled(squares)) {} path.edge d=(outline(squares)) {} }
        }
        @if spot.water { (textured("water", WAVES)) }
        @if spot.hazard.is_some() { (textured("hazard", FLAMES)) }
        @if let Some(how) = spot.obscured { (textured(if how == Obscured::Heavily { "fog" } else { "haze" }, HAZE)) }
        @if let Some(cover) = spot.cover { path.cover d=(stamped(squares, if cover == Cover::Half { ROCK } else { PILLAR })) {} }
        @if *is_a_goal { (textured("goal", FLAG)) }
    }
}
