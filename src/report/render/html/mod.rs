//! A document as one web page that works offline: inline SVG, one style sheet and one small script.
//!
//! Users' text reaches the page only through `maud`, which escapes it. The style sheet and the script are constants.

mod bars;
mod contents;
mod curve;
mod ground;
mod map;
mod parts;
mod plot;
mod replay;
mod squares;
mod table;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::report::document::{Answer, Block, Chart, Document, PageBlock, Section};
use parts::label;

/// The browser itself refuses any request, should the page ever make one.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

pub fn document(Document { kind, name, default_title, subtitle, sections }: &Document) -> String {
    let title = name.as_ref().unwrap_or(default_title);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) " · " (kind) }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(include_str!("replay.css"))) (PreEscaped(include_str!("map.css"))) }
            }
            body {
                header { p.kind { "bloodied · " (kind) } h1 { (title) } p.muted { (subtitle) } }
                main {
                    @for (place, each) in sections.iter().enumerate() {
                        (section(each, Some(place)))
                        @if place == contents::place(sections) { (contents::contents(sections)) }
                    }
                }
                script type="module" { (PreEscaped(include_str!("page.js"))) (PreEscaped(include_str!("replay.js"))) }
            }
        }
    };
    page.into_string() + "\n"
}

/// Only a section of the page itself, which has a `place`, can be linked to.
fn section(Section { heading, blocks }: &Section, place: Option<usize>) -> Markup {
    html! {
        @if !blocks.is_empty() {
            section id=[place.map(|place| contents::anchor(place, None))] {
                @if !heading.is_empty() { h2 { (heading) } }
                @for (index, each) in blocks.iter().enumerate() {
                    @match contents::subheading(each) {
                        Some(title) => h3 id=[place.map(|place| contents::anchor(place, Some(index)))] { (label(title)) },
                        None => (block(each)),
                    }
                }
            }
        }
    }
}

fn block(content: &Block) -> Markup {
    match content {
        Block::Answer(content) => answer(content),
        Block::Paragraph(text) => html! { p { (text) } },
        Block::Key(text) => html! { p.muted { (text) } },
        Block::Caution(text) => html! { p.caution { (text) } },
        Block::Warning(text) => html! { pre.caution { (text) } },
        Block::Notes(notes) => html! { ul.notes { @for note in notes { li { (note) } } } },
        Block::Command(command) => html! { pre.command { (command) } },
        Block::Table(content) => table::table(content),
        Block::Charts(charts) => {
            let class = if matches!(charts[..], [Chart::Bars(..), ..]) { "tiles" } else { "pair" };
            html! { div class=(class) { @for each in charts { (chart(each)) } } }
        }
        Block::PageOnly(inner) => block(inner),
        Block::Page(PageBlock::Subheading(title)) => html! { h3 { (label(title)) } },
        Block::Page(PageBlock::File(name, text)) => html! {
            details.folded {
                summary { strong { (name) } }
                a download=(name.rsplit(['/', '\\']).next().unwrap_or_default()) { "Save this file" }
                // A parser drops the first line break of a `pre`.
                pre.file { "\n" (text) }
            }
        },
        Block::Page(PageBlock::Player(player)) => replay::player(player),
        Block::Page(PageBlock::Folded(title, sections)) => html! {
            details.folded { (parts::summary(title)) @for each in sections { (section(each, None)) } }
        },
    }
}

fn answer(Answer { headline, reasons, tiles, .. }: &Answer) -> Markup {
    html! {
        div.verdict {
            h2 { (headline) }
            @for reason in reasons { p { (reason) } }
            @if !tiles.is_empty() {
                dl.headlines {
                    @for tile in tiles { div { dt { (tile.label) } dd { strong { (tile.figure) } small { (tile.detail) } } } }
                }
            }
        }
    }
}

fn chart(chart: &Chart) -> Markup {
    match chart {
        Chart::Bars(title, figures) => {
            bars::panel(title, figures.iter().map(|(name, cell)| (label(name), table::figure_and_bar(cell, 1.0))))
        }
        Chart::Ranking(ranking) => bars::ranking(ranking),
        Chart::Curve(content) => curve::curve(content),
        Chart::HeatMap(map) => curve::heat_map(map),
        Chart::Plot(content) => plot::plot(content),
    }
}
