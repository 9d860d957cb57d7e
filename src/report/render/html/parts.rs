//! Names, figures and the signs of the sides.

use maud::{Markup, html};

use crate::{report::document::Label, scenario::SideId};

/// How many colours, dashes and token shapes the style sheet has.
const STYLES: usize = 6;

/// A figure, with its interval in small type.
pub(super) fn figure(main: &str, detail: &str) -> Markup {
    html! { span.figure { span { (main) } " " small { (detail) } } }
}

/// The class that gives the series at this place its colour and dash.
pub(super) fn series(index: usize) -> String {
    format!("s{}", index % STYLES)
}

/// The class for a side's colour, if there is a side.
pub(super) fn colour(side: Option<SideId>) -> Option<String> {
    side.map(|side| series(side.index()))
}

/// A name has the shape of its side, so that colour is never the only sign.
pub(super) fn label(Label { name, detail, side }: &Label) -> Markup {
    html! {
        @if let Some(side) = *side { svg.badge.(series(side.index())) viewBox="0 0 1 1" aria-hidden="true" { (shape(side)) } }
        (name)
        @if !detail.is_empty() { " " small { (detail) } }
    }
}

/// The line that opens something folded.
pub(super) fn summary(title: &Label) -> Markup {
    html! { summary { strong { (title.name) } " " span.muted { (title.detail) } } }
}

/// A side's outline, in a unit square.
pub(super) fn shape(side: SideId) -> Markup {
    const OUTLINES: [&str; STYLES] = [
        "M.5.06a.44.44 0 0 0 0 .88a.44.44 0 0 0 0-.88z",
        "M.09.09h.82v.82h-.82z",
        "M.5 0l.5.5-.5.5-.5-.5z",
        "M.26.08h.48l.24.42-.24.42h-.48l-.24-.42z",
        "M.08.08h.84v.55l-.42.35-.42-.35z",
        "M.28.08h.44l.26.84h-.96z",
    ];
    html! { path.shape d=(OUTLINES[side.index() % STYLES]) {} }
}
