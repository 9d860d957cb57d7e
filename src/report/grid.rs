//! A replay's grid, drawn in text.

use std::ops::Range;

use super::{
    combatant_name,
    marks::marks,
    scenery::{self, Lighting},
};
use crate::{
    combat::{Id, Plan, bounds},
    rules::Light,
    scenario::{Square, Terrain},
    simulation::Board,
};

/// The most columns or rows that are drawn.
const LARGEST_DRAWING: usize = 100;
/// Squares of open ground drawn around the combatants.
const BORDER: i32 = 1;
/// The most combatants that the key names.
const LONGEST_KEY: usize = 40;
const KEY_WIDTH: usize = 100;
/// How plain ground is drawn in poor light.
const GLOOM: [(Light, &str, &str); 2] = [(Light::Dim, ":", "dim light"), (Light::Dark, "::", "darkness")];
const ZONE_SIGNS: [&str; 4] = ["**", "++", "%%", "&&"];

/// Some squares of a field, each with what is drawn on it.
struct Drawing {
    columns: Range<i32>,
    rows: Range<i32>,
    cells: Vec<String>,
}

impl Drawing {
    fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let columns = self.columns.clone();
        self.rows.clone().flat_map(move |y| columns.clone().map(move |x| Square { x, y }))
    }

    /// Returns whether any of the squares is in view.
    fn put(&mut self, squares: impl IntoIterator<Item = Square>, sign: &str) -> bool {
        let mut is_in_view = false;
        for Square { x, y } in
            squares.into_iter().filter(|at| self.columns.contains(&at.x) && self.rows.contains(&at.y))
        {
            self.cells[(y - self.rows.start) as usize * self.columns.len() + (x - self.columns.start) as usize] =
                sign.into();
            is_in_view = true;
        }
        is_in_view
    }

    fn lines(&self) -> Vec<String> {
        let width = self.cells.iter().map(|cell| cell.chars().count()).fold(2, usize::max) + 1;
        let line = |head: String, cells: &[String]| {
            let cells: String = cells.iter().map(|cell| format!("{cell:width$}")).collect();
            format!("{head:>3} {}", cells.trim_end())
        };
        let ruler: Vec<_> = self.columns.clone().map(|x| ((x + 1) % 100).to_string()).collect();
        let rows = self.rows.clone().zip(self.cells.chunks(self.columns.len()));
        [line(String::new(), &ruler)]
            .into_iter()
            .chain(rows.map(|(y, cells)| line((y + 1).to_string(), cells)))
            .collect()
    }
}

/// The grid as text, with a key. `None` if the stage has no grid.
pub fn draw_grid(plan: &Plan, board: &Board) -> Option<String> {
    let (encounter, (width, height)) = (&plan.encounter, bounds(plan, board.stage)?);
    let battle = encounter.stages[board.stage].battle()?;
    let pieces = (0..).map(Id).zip(&board.pieces);
    let placed: Vec<_> =
        pieces.filter_map(|(id, piece)| Some((id, piece, piece.square.filter(|_| piece.in_play)?))).collect();
    let extent = |along: fn(Square) -> i32, size: i32| match battle.map() {
        Some(_) => Some(0..size),
        None => Some(
            (placed.iter().map(|(.., at)| along(*at)).min()? - BORDER).max(0)
                ..(placed.iter().map(|(_, piece, at)| along(*at) + piece.span).max()? + BORDER).min(size),
        ),
    };
    let (columns, rows) = (extent(|square| square.x, width)?, extent(|square| square.y, height)?);
    if columns.len().max(rows.len()) > LARGEST_DRAWING {
        return Some(format!("(The field is more than {LARGEST_DRAWING} squares across, so it is not drawn.)"));
    }

    let mut drawing = Drawing { cells: vec![".".into(); columns.len() * rows.len()], columns, rows };
    let ground = draw_ground(&mut drawing, plan, board);
    let marks = marks(encounter);
    for (id, piece, _) in &placed {
        drawing.put(piece.squares(), &marks[id.index()]);
    }
    let named = placed.iter().take(LONGEST_KEY).map(|(id, piece, _)| {
        let height = scenery::height(piece.level).map(|height| format!(", {height}")).unwrap_or_default();
        format!("{} {} ({} hp{height})", marks[id.index()], combatant_name(encounter, *id), piece.hp)
    });
    let rest = (placed.len() > LONGEST_KEY).then(|| format!("{} more", placed.len() - LONGEST_KEY));
    let keys = [named.chain(rest).collect::<Vec<_>>().join(", "), ground.join("; ")];
    let layout = textwrap::Options::new(KEY_WIDTH)
        .initial_indent("    ")
        .subsequent_indent("      ")
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let keys = keys.iter().filter(|key| !key.is_empty()).map(|key| textwrap::fill(key, &layout));
    Some(drawing.lines().into_iter().chain(keys).collect::<Vec<_>>().join("\n"))
}

/// Draws the light, the legend, the zones and the walls, each over the last, and returns their key.
fn draw_ground(drawing: &mut Drawing, plan: &Plan, board: &Board) -> Vec<String> {
    let (encounter, mut key) = (&plan.encounter, Vec::new());
    let Some(battle) = encounter.stages[board.stage].battle() else { return key };
    let of_terrain = |drawing: &Drawing, terrain| {
        drawing.squares().filter(move |&square| battle.map().is_some_and(|map| map.at(square) == terrain))
    };
    if let Some(lighting) = Lighting::of(plan, board) {
        for (light, sign, words) in GLOOM {
            let squares = drawing.squares().filter(|&square| lighting.on(square) == light);
            key.extend(drawing.put(squares, sign).then(|| format!("{sign} {words}")));
        }
    }
    drawing.put(of_terrain(drawing, Terrain::Difficult), "~");
    for (spot, squares, words) in scenery::legend(encounter, battle) {
        // Twice over, as a wall is, so that it is not taken for a creature.
        let sign = scenery::symbol(spot).repeat(2);
        drawing.put(squares, &sign);
        key.push(format!("{sign} {words}"));
    }
    for (zone, sign) in board.zones.iter().zip(ZONE_SIGNS.iter().cycle()) {
        let is_in_view = drawing.put(scenery::zone_squares(plan, board, zone), sign);
        key.extend(
            is_in_view.then(|| {
                format!("{sign} {} of {}", encounter[zone.action].name, combatant_name(encounter, zone.owner))
            }),
        );
    }
    drawing.put(of_terrain(drawing, Terrain::Wall), "##");
    key
}
