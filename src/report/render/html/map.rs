//! A stage's field, its tokens and what each frame draws on it. The script places the tokens, and picks the frame.

use std::ops::Range;

use maud::{Markup, html};

use super::{
    ground,
    parts::{series, shape},
    squares::{filled, firsts, outline},
};
use crate::{
    report::{
        document::{Arrow, Deed, Field, Frame, Overlay, OverlayKind, Patch, Player, Point, Sketch, Trail},
        scenery,
    },
    rules::Light,
    scenario::{FEET, Square},
};

/// The most columns or rows that are drawn.
const LARGEST: usize = 100;
/// On a map of more squares across than this, writing is larger than its square, and only some squares are numbered.
const ROOMY: f64 = 20.0;
/// In squares: how far an arrow's ends stay from the middles of their tokens, how far it bows, and its head.
const ARROW_GAP: f64 = 0.3;
const ARROW_BOW: f64 = 0.55;
const ARROW_HEAD: f64 = 0.28;

impl Field {
    fn is_drawn(&self) -> bool {
        self.columns.len().max(self.rows.len()) <= LARGEST
    }

    /// How much larger than usual its writing is, in squares.
    fn zoom(&self) -> f64 {
        (self.columns.len().max(self.rows.len() * 4 / 3) as f64 / ROOMY).max(1.0)
    }

    fn writing(&self, class: &str, (x, y): Point, text: &str) -> Markup {
        html! { text class=(class) transform=(format!("translate({x:.2} {y:.2}) scale({:.3})", 0.03 * self.zoom())) { (text) } }
    }

    fn frames<'a>(&self, player: &'a Player) -> impl Iterator<Item = (usize, &'a Frame)> {
        player.frames.iter().enumerate().filter(|(_, frame)| frame.stage == self.stage)
    }
}

pub(super) fn map(field: &Field, player: &Player) -> Markup {
    let Field { stage, columns, rows, .. } = field;
    if !field.is_drawn() {
        return html! { p.caution data-stage=(stage) { "The map is left out: it is more than " (LARGEST) " squares across." } };
    }
    let (margin, rim) = (field.zoom(), 0.4 * field.zoom());
    let (left, top) = (f64::from(columns.start) - margin, f64::from(rows.start) - margin);
    let view = format!(
        "{left:.2} {top:.2} {:.2} {:.2}",
        columns.len() as f64 + margin + rim,
        rows.len() as f64 + margin + rim
    );
    html! {
        figure data-stage=(stage) {
            svg.map viewBox=(view) role="img" aria-label="Where everyone stands" {
                rect.ground.flooded[field.is_underwater] x=(columns.start) y=(rows.start) width=(columns.len()) height=(rows.len()) {}
                path.lines d=(grid_lines(columns, rows)) {}
                @for patch in &field.patches { (ground::patch(patch, &patch.squares)) }
                (ground::difficult(&field.difficult))
                @for (steps, each) in overlays(field, player) { g data-from=(steps.start) data-to=(steps.end) { (overlay(field, each)) } }
                (ground::walls(&field.walls))
                (ruler(field))
                (heights(field))
                @for (step, frame) in field.frames(player).filter(|(_, frame)| !frame.sketch.trails.is_empty()) {
                    g data-from=(step) data-to=(step + 1) { @for each in &frame.sketch.trails { (trail(each)) } }
                }
                @for (place, token) in player.tokens.iter().enumerate().filter(|(_, token)| field.sides.contains(&token.side)) {
                    g.token.(series(token.side.index())) data-who=(place) data-fate="absent" {
                        title { (token.name) }
                        (shape(token.side))
                        text transform=(format!("translate(.5 .5) scale({:.3})", 0.066 / token.mark.len().max(2) as f64)) { (token.mark) }
                    }
                }
                @for (step, frame) in field.frames(player) { (deeds(field, step, &frame.sketch)) }
            }
        }
    }
}

fn grid_lines(columns: &Range<i32>, rows: &Range<i32>) -> String {
    let down = columns.clone().map(|x| format!("M{x} {}V{}", rows.start, rows.end));
    down.chain(rows.clone().map(|y| format!("M{} {y}H{}", columns.start, columns.end))).collect()
}

/// The columns and rows, numbered as the log numbers them.
fn ruler(field: &Field) -> Markup {
    let every = match field.zoom() {
        ..=1.0 => 1,
        ..=2.0 => 2,
        _ => 5,
    };
    let numbered = |range: &Range<i32>| range.clone().map(|at| at + 1).filter(move |number| number % every == 0);
    let outside = |range: &Range<i32>| f64::from(range.start) - field.zoom() / 2.0;
    html! {
        @for column in numbered(&field.columns) { (field.writing("ruler", (f64::from(column) - 0.5, outside(&field.rows)), &column.to_string())) }
        @for row in numbered(&field.rows) { (field.writing("ruler", (outside(&field.columns), f64::from(row) - 0.5), &row.to_string())) }
    }
}

/// The feet of each ledge and pit.
fn heights(field: &Field) -> Markup {
    html! {
        @for patch in field.patches.iter().filter(|patch| patch.spot.level != 0) {
            @for Square { x, y } in firsts(&patch.squares) {
                (field.writing("height", (f64::from(x) + 0.5, f64::from(y) + 0.5), &format!("{:+}", FEET * patch.spot.level)))
            }
        }
    }
}

/// Each overlay once, with the steps for which it stays as it is.
fn overlays<'a>(field: &Field, player: &'a Player) -> Vec<(Range<usize>, &'a Overlay)> {
    let mut found = Vec::<(Range<usize>, &Overlay)>::new();
    for (step, frame) in field.frames(player) {
        for overlay in frame.sketch.overlays.iter().filter(|overlay| !overlay.squares.is_empty()) {
            match found.iter_mut().find(|(steps, other)| steps.end == step && *other == overlay) {
                Some((steps, _)) => steps.end += 1,
                None => found.push((step..step + 1, overlay)),
            }
        }
    }
    // The dark lies under whatever else is drawn.
    found.sort_by_key(|(_, overlay)| !matches!(overlay.kind, OverlayKind::Dim | OverlayKind::Dark));
    found
}

fn overlay(field: &Field, Overlay { kind, squares }: &Overlay) -> Markup {
    let is_in_view = |at: &&Square| field.columns.contains(&at.x) && field.rows.contains(&at.y);
    let squares: Vec<_> = squares.iter().filter(is_in_view).copied().collect();
    let mean =
        |along: fn(&Square) -> i32| f64::from(squares.iter().map(along).sum::<i32>()) / squares.len() as f64 + 0.5;
    html! {
        (shading(kind, &squares))
        @if let (OverlayKind::Zone(_, name), Some(bottom)) = (kind, squares.iter().map(|at| at.y).max()) {
            (field.writing("zone-name", (mean(|at| at.x), f64::from(bottom) + 0.7), name))
        }
    }
}

fn shading(kind: &OverlayKind, squares: &[Square]) -> Markup {
    let edged = |class: &str, side: usize| {
        html! { g.(class).(series(side)) { path.tint d=(filled(squares)) {} path.edge d=(outline(squares)) {} } }
    };
    match kind {
        OverlayKind::Dim => html! { path.dim d=(filled(squares)) {} },
        OverlayKind::Dark => html! { path.dark d=(filled(squares)) {} },
        OverlayKind::Zone(side, _) => edged("zone", side.index()),
        OverlayKind::Area(side) => edged("area", side.index()),
    }
}

fn point((x, y): Point) -> String {
    format!("{} {}", (100.0 * x).round() / 100.0, (100.0 * y).round() / 100.0)
}

fn trail(Trail { points, is_a_jump }: &Trail) -> Markup {
    let way = points.iter().map(|&at| point(at)).collect::<Vec<_>>().join("L");
    html! { path.trail.jump[*is_a_jump] d={ "M" (way) } {} }
}

/// It bows to its left, so that it shows between neighbours and clears one that comes back.
fn arrow(&Arrow { from, to, deed }: &Arrow, zoom: f64) -> Markup {
    let heading = |from: Point, to: Point| (to.1 - from.1).atan2(to.0 - from.0);
    let along = |(x, y): Point, heading: f64, length: f64| (x + length * heading.cos(), y + length * heading.sin());
    let bend = along(
        ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0),
        heading(from, to) - std::f64::consts::FRAC_PI_2,
        ARROW_BOW,
    );
    let back = heading(to, bend);
    let (tail, tip) = (along(from, heading(from, bend), ARROW_GAP), along(to, back, ARROW_GAP));
    let [left, right] = [0.5, -0.5].map(|turn| point(along(tip, back + turn, ARROW_HEAD * zoom.sqrt())));
    let path = format!("M{}Q{} {2}M{left}L{2}L{right}", point(tail), point(bend), point(tip));
    html! { path.halo d=(path) {} path.arrow.(deed) d=(path) {} }
}

fn deeds(field: &Field, step: usize, Sketch { arrows, tags, .. }: &Sketch) -> Markup {
    html! {
        @if !arrows.is_empty() || !tags.is_empty() {
            g data-from=(step) data-to=(step + 1) {
                @for each in arrows { (arrow(each, field.zoom())) }
                @for tag in tags {
                    @let away = if tag.deed == Deed::Other { 0.1 } else { -0.05 } * field.zoom();
                    (field.writing(&format!("tag {}", tag.deed), (tag.at.0, tag.at.1 + away), &tag.text))
                }
            }
        }
    }
}

/// A patch in its own light.
fn sample(patch: &Patch, squares: &[Square]) -> Markup {
    html! {
        (ground::patch(patch, squares))
        @if patch.spot.light == Some(Light::Dim) { (shading(&OverlayKind::Dim, squares)) }
        @if patch.spot.light == Some(Light::Dark) { (shading(&OverlayKind::Dark, squares)) }
    }
}

/// What the signs on a map mean, of those that it has.
pub(super) fn key(field: &Field, player: &Player) -> Markup {
    let one = &[Square::default()];
    let entry = |sign: Markup, words: &str| {
        html! { li { svg.sign viewBox="0 0 1 1" aria-hidden="true" { rect.ground width="1" height="1" {} (sign) } (words) } }
    };
    let sketches = || field.frames(player).map(|(_, frame)| &frame.sketch);
    let shaded = |is_it: fn(&OverlayKind) -> bool, words: &str| {
        let found =
            sketches().flat_map(|sketch| &sketch.overlays).find(|each| is_it(&each.kind) && !each.squares.is_empty());
        html! { @if let Some(found) = found { (entry(shading(&found.kind, one), words)) } }
    };
    let deeds =
        [(Deed::Harm, "damage"), (Deed::Miss, "a miss"), (Deed::Heal, "healing"), (Deed::Other, "any other deed")];
    let is_drawn = |deed: Deed| sketches().flat_map(|sketch| &sketch.arrows).any(|arrow| arrow.deed == deed);
    let trails = [(false, "a move"), (true, "a push or teleport")];
    let is_trodden =
        |is_a_jump: bool| sketches().flat_map(|sketch| &sketch.trails).any(|trail| trail.is_a_jump == is_a_jump);
    html! {
        @if field.is_drawn() {
            ul.key data-stage=(field.stage) {
                (entry(html! {}, "5 feet"))
                @if !field.walls.is_empty() { (entry(ground::walls(one), "wall")) }
                @if !field.difficult.is_empty() { (entry(ground::difficult(one), "difficult terrain")) }
                @for patch in &field.patches { (entry(sample(patch, one), &format!("{}: {}", scenery::symbol(&patch.spot), patch.words))) }
                (shaded(|kind| *kind == OverlayKind::Dim, "dim light"))
                (shaded(|kind| *kind == OverlayKind::Dark, "darkness"))
                (shaded(|kind| matches!(kind, OverlayKind::Area(_)), "an area"))
                (shaded(|kind| matches!(kind, OverlayKind::Zone(..)), "an area that lasts"))
                @for (is_a_jump, words) in trails.into_iter().filter(|(is_a_jump, _)| is_trodden(*is_a_jump)) {
                    (entry(trail(&Trail { points: vec![(0.1, 0.5), (0.9, 0.5)], is_a_jump }), words))
                }
                @for (deed, words) in deeds.into_iter().filter(|(deed, _)| is_drawn(*deed)) {
                    (entry(html! { path.arrow.(deed) d="M.1 .5H.9M.65 .3L.9 .5L.65 .7" {} }, words))
                }
                @if sketches().flat_map(|sketch| &sketch.tags).any(|tag| tag.deed == Deed::Other) { li { "↑ ↓ feet above or below the ground" } }
            }
        }
    }
}
