//! A stage's field and its tokens. The script puts the tokens in their places.

use std::ops::Range;

use maud::{Markup, html};

use super::{
    page::{series, shape},
    steps::Step,
};
use crate::{
    combat::{Id, Plan, bounds},
    report::{combatant_name, grid::mark},
    scenario::{Encounter, Ground, Map, Square, Terrain},
};

/// The most columns or rows that are drawn.
const LARGEST: usize = 100;
/// Open ground is shown at least this wide and this deep, so that a duel's tokens do not fill the page.
const SMALLEST: (i32, i32) = (14, 9);

fn span(encounter: &Encounter, place: usize) -> i32 {
    encounter[encounter[encounter.roster[place].member].creature].size.squares()
}

/// The field of one stage, if it has a grid. Open ground is cut down to the part that these steps use.
pub(super) fn map(plan: &Plan, stage: usize, steps: &[Step]) -> Option<Markup> {
    let (encounter, (width, height)) = (&plan.encounter, bounds(plan, stage)?);
    let battle = encounter.stages[stage].battle()?;
    let changes = || steps.iter().filter(|step| step.stage == stage).flat_map(|step| &step.changes);
    let visited = || changes().filter_map(|(place, state)| Some((state.at?, span(encounter, *place))));
    let used = |along: fn(Square) -> i32, least: i32| {
        let (start, end) =
            (visited().map(|(at, _)| along(at)).min()?, visited().map(|(at, span)| along(at) + span).max()?);
        let margin = ((least - (end - start) + 1) / 2).max(1);
        Some(start - margin..end + margin)
    };
    let (drawn, columns, rows) = match &battle.ground {
        Ground::Map(map) => (Some(map), 0..width, 0..height),
        _ => (None, used(|at| at.x, SMALLEST.0)?, used(|at| at.y, SMALLEST.1)?),
    };
    if columns.len().max(rows.len()) > LARGEST {
        return Some(
            html! { p.caution data-stage=(stage) { "The map is left out: it is more than " (LARGEST) " squares across." } },
        );
    }
    Some(html! {
        figure data-stage=(stage) {
            svg.map viewBox={ (columns.start) " " (rows.start) " " (columns.len()) " " (rows.len()) } role="img" aria-label="Where everyone stands" {
                rect.ground x=(columns.start) y=(rows.start) width=(columns.len()) height=(rows.len()) {}
                path.lines d=(grid_lines(&columns, &rows)) {}
                @if let Some(map) = drawn {
                    path.difficult d=(squares(map, Terrain::Difficult, "m.15.55q.17-.25.35 0t.35 0")) {}
                    path.wall d=(squares(map, Terrain::Wall, "h1v1h-1z")) {}
                }
                path.trail {}
                @for &side in &battle.sides {
                    @for place in encounter[side].roster.clone() {
                        g.token.(series(side.index())) data-who=(place) data-span=(span(encounter, place)) data-fate="absent" {
                            title { (combatant_name(encounter, Id(place as u32))) }
                            (shape(side))
                            text transform="translate(.5 .64) scale(.025)" { (mark(encounter, Id(place as u32)).trim_end()) }
                        }
                    }
                }
                path.blows {}
            }
            figcaption {
                "A square is 5 feet. A dotted line is a move, and an arrow leads from whoever dealt damage to whoever took it."
                @if drawn.is_some_and(|map| map.terrain.contains(&Terrain::Difficult)) { " Waves mark difficult terrain." }
            }
        }
    })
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
