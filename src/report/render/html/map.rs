//! A stage's field and its tokens. The script puts the tokens in their places.

use std::ops::Range;

use maud::{Markup, html};

use super::parts::{series, shape};
use crate::{
    report::document::{Field, Token},
    scenario::{Map, Square, Terrain},
};

/// The most columns or rows that are drawn.
const LARGEST: usize = 100;

pub(super) fn map(Field { stage, sides, columns, rows, map }: &Field, tokens: &[Token]) -> Markup {
    if columns.len().max(rows.len()) > LARGEST {
        return html! { p.caution data-stage=(stage) { "The map is left out: it is more than " (LARGEST) " squares across." } };
    }
    html! {
        figure data-stage=(stage) {
            svg.map viewBox={ (columns.start) " " (rows.start) " " (columns.len()) " " (rows.len()) } role="img" aria-label="Where everyone stands" {
                rect.ground x=(columns.start) y=(rows.start) width=(columns.len()) height=(rows.len()) {}
                path.lines d=(grid_lines(columns, rows)) {}
                @if let Some(map) = map {
                    path.difficult d=(squares(map, Terrain::Difficult, "m.15.55q.17-.25.35 0t.35 0")) {}
                    path.wall d=(squares(map, Terrain::Wall, "h1v1h-1z")) {}
                }
                path.trail {}
                @for (place, token) in tokens.iter().enumerate().filter(|(_, token)| sides.contains(&token.side)) {
                    g.token.(series(token.side.index())) data-who=(place) data-span=(token.span) data-fate="absent" {
                        title { (token.name) }
                        (shape(token.side))
                        text transform="translate(.5 .64) scale(.025)" { (token.mark) }
                    }
                }
                path.blows {}
            }
            figcaption {
                "A square is 5 feet. A dotted line is a move, and an arrow leads from whoever dealt damage to whoever took it."
                @if map.as_ref().is_some_and(|map| map.terrain.contains(&Terrain::Difficult)) { " Waves mark difficult terrain." }
            }
        }
    }
}

fn grid_lines(columns: &Range<i32>, rows: &Range<i32>) -> String {
    let down = columns.clone().map(|x| format!("M{x} {}V{}", rows.start, rows.end));
    down.chain(rows.clone().map(|y| format!("M{} {y}H{}", columns.start, columns.end))).collect()
}

/// A path that draws `figure` from the corner of each square of one terrain.
fn squares(map: &Map, terrain: Terrain, figure: &str) -> String {
    let all = (0..map.height).flat_map(|y| (0..map.width).map(move |x| Square { x, y }));
    all.filter(|&square| map.at(square) == terrain).map(|Square { x, y }| format!("M{x} {y}{figure}")).collect()
}
