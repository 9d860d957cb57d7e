//! A replay's grid, drawn in text.

use super::combatant_name;
use crate::{
    combat::{Id, Plan, bounds},
    scenario::{Encounter, Ground, Square, Terrain},
    simulation::Board,
};

/// The most columns or rows that are drawn.
const LARGEST_DRAWING: i32 = 100;
/// Squares of open ground drawn around the combatants.
const BORDER: i32 = 1;

/// A letter for the creature, in capitals on the leading side, and the last digit of its number.
pub fn mark(encounter: &Encounter, id: Id) -> String {
    let recruit = encounter.roster[id.index()];
    let mut taken = Vec::new();
    for member in &encounter.members[..=recruit.member.index()] {
        let is_lead = member.side == encounter.lead_side();
        let letters = member.name.chars().filter(char::is_ascii_lowercase).chain('a'..='z');
        taken.push(
            letters
                .map(|letter| if is_lead { letter.to_ascii_uppercase() } else { letter })
                .find(|letter| !taken.contains(letter))
                .unwrap_or('?'),
        );
    }
    let number = if encounter[recruit.member].count > 1 { char::from_digit(recruit.copy % 10, 10) } else { None };
    format!("{}{}", taken[recruit.member.index()], number.unwrap_or(' '))
}

/// The grid as text, with a key. `None` if the stage has no grid.
pub fn draw_grid(plan: &Plan, board: &Board) -> Option<String> {
    let (encounter, (width, height)) = (&plan.encounter, bounds(plan, board.stage)?);
    let span = |id: Id| encounter[encounter[encounter.roster[id.index()].member].creature].size.squares();
    let placed = || {
        (0..)
            .map(Id)
            .zip(&board.pieces)
            .filter_map(|(id, piece)| Some((id, piece, piece.square.filter(|_| piece.in_play)?)))
    };
    let map = if let Ground::Map(map) = &encounter.stages[board.stage].battle()?.ground { Some(map) } else { None };
    let extent = |along: fn(Square) -> i32, size: i32| match map {
        Some(_) => Some(0..size),
        None => Some(
            (placed().map(|(.., at)| along(at)).min()? - BORDER).max(0)
                ..(placed().map(|(id, _, at)| along(at) + span(id)).max()? + BORDER).min(size),
        ),
    };
    let (columns, rows) = (extent(|square| square.x, width)?, extent(|square| square.y, height)?);
    if columns.len().max(rows.len()) > LARGEST_DRAWING as usize {
        return Some(format!("(The field is more than {LARGEST_DRAWING} squares across, so it is not drawn.)"));
    }

    let ground = |x, y| match map.map(|map| map.at(Square { x, y })) {
        Some(Terrain::Wall) => "##",
        Some(Terrain::Difficult) => "~ ",
        _ => ". ",
    };
    let mut cells: Vec<Vec<String>> =
        rows.clone().map(|y| columns.clone().map(|x| ground(x, y).into()).collect()).collect();
    for (id, _, at) in placed() {
        for (x, y) in (0..span(id) * span(id)).map(|index| (at.x + index % span(id), at.y + index / span(id))) {
            if columns.contains(&x) && rows.contains(&y) {
                cells[(y - rows.start) as usize][(x - columns.start) as usize] = mark(encounter, id);
            }
        }
    }
    let ruler: String = columns.map(|x| format!("{:<3}", (x + 1) % 100)).collect();
    let lines = rows.zip(cells).map(|(y, cells)| format!("{:>3} {}\n", y + 1, cells.join(" ").trim_end()));
    let key = placed().take(26).map(|(id, piece, _)| {
        format!("{} {} ({} hp)", mark(encounter, id).trim_end(), combatant_name(encounter, id), piece.hp)
    });
    Some(format!("    {}\n{}    {}", ruler.trim_end(), lines.collect::<String>(), key.collect::<Vec<_>>().join(", ")))
}
