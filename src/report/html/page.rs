//! The frame of every page, and the parts that pages are built from.

use indexmap::IndexSet;
use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

use crate::{
    report::{CommandLine, numbers::grouped},
    scenario::SideId,
};

/// The browser itself refuses any request, should the page ever make one.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";
/// How many colours, dashes and token shapes the style sheet has.
pub(super) const STYLES: usize = 6;

/// A whole page. `kind` says what sort of report it is.
pub(super) fn page(kind: &str, title: &str, subtitle: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) " · " (kind) }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(include_str!("replay.css"))) }
            }
            body {
                header { p.kind { "bloodied · " (kind) } h1 { (title) } p.muted { (subtitle) } }
                main { (body) }
                script type="module" { (PreEscaped(include_str!("replay.js"))) }
            }
        }
    };
    page.into_string() + "\n"
}

/// A section with a heading, and a sentence on how to read it.
pub(super) fn section(class: &str, title: &str, reading: &str, body: Markup) -> Markup {
    html! { section class=(class) { h2 { (title) } @if !reading.is_empty() { p.muted { (reading) } } (body) } }
}

/// One of the few figures at the top of a page.
pub(super) struct Headline {
    pub label: String,
    pub figure: String,
    pub detail: String,
}

/// The answer, which comes first.
pub(super) fn verdict(answer: &str, reasons: &[String], headlines: &[Headline]) -> Markup {
    html! {
        section.verdict {
            h2 { (answer) }
            @for reason in reasons { p { (reason) } }
            dl.headlines {
                @for headline in headlines {
                    div { dt { (headline.label) } dd { strong { (headline.figure) } small { (headline.detail) } } }
                }
            }
        }
    }
}

/// What produced a page, and what it leaves out.
pub(super) fn small_print(
    command: &CommandLine,
    facts: &[(&str, String)],
    seed: u64,
    notes: impl IntoIterator<Item: Render>,
) -> Markup {
    let body = html! {
        dl.facts {
            @for (name, value) in facts { dt { (name) } dd { (value) } }
            dt { "Seed" } dd { (seed) }
            dt { "Version" } dd { "bloodied " (env!("CARGO_PKG_VERSION")) }
        }
        p.muted { "This command gives the same figures:" }
        pre.command { (command) }
        ul { @for note in notes { li { (note) } } }
        p.muted { "Intervals cover the luck of the dice alone, not how far a real table plays differently." }
    };
    section("about", "Behind these figures", "", body)
}

/// Something that the reader must not miss.
pub(super) fn caution(text: &str) -> Markup {
    html! { p.caution { (text) } }
}

/// Likely slips in a scenario, each once.
pub(super) fn warnings<'a>(warnings: impl IntoIterator<Item = &'a String>) -> Markup {
    html! { @for warning in IndexSet::<_>::from_iter(warnings) { pre.caution { (warning) } } }
}

/// A table whose first cell names each row. On a phone each row becomes a card, so every cell carries its heading.
pub(super) fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<Markup>>) -> Markup {
    html! {
        table.cards {
            thead { tr { @for title in header { th scope="col" { (title) } } } }
            tbody {
                @for row in rows {
                    tr {
                        @for (index, (cell, title)) in row.iter().zip(header).enumerate() {
                            @if index == 0 { th scope="row" { (cell) } } @else { td data-label=(title) { (cell) } }
                        }
                    }
                }
            }
        }
    }
}

/// A figure, with its interval in small type.
pub(super) fn figure(main: &str, detail: &str) -> Markup {
    html! { span.figure { (main) " " small { (detail) } } }
}

/// The class that gives the series at this place its colour and dash.
pub(super) fn series(index: usize) -> String {
    format!("s{}", index % STYLES)
}

/// A name with the shape and colour of its side, so that colour is never the only sign.
pub(super) fn badge(side: SideId, name: &str) -> Markup {
    html! { svg.badge.(series(side.index())) viewBox="0 0 1 1" aria-hidden="true" { (shape(side)) } (name) }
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

/// A count with its noun: `2,000 trials`.
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
