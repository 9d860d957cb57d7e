//! Reads a text map, and checks that everyone fits on it.

use crate::{
    scenario::{model::*, source::Outcome, spec::At},
    text::quoted,
};

const MAX_SIDE: usize = 100;

pub(super) fn parse(text: &At<String>, encounter: &Encounter, sides: &[SideId]) -> Outcome<Map> {
    let fail = |row: usize, column: usize, why: String| {
        text.origin.problem(format!("map row {}, column {}: {why}", row + 1, column + 1))
    };
    // Spaces only line the squares up.
    let rows: Vec<Vec<char>> =
        text.trim().lines().map(|line| line.chars().filter(|c| !c.is_whitespace()).collect()).collect();
    let width = rows.first().map_or(0, Vec::len);
    text.origin.require(width > 0, "the map is empty")?;
    text.origin.require(width.max(rows.len()) <= MAX_SIDE, &format!("a map is at most {MAX_SIDE} squares each way"))?;

    let mut map = Map {
        width: width as i32,
        height: rows.len() as i32,
        terrain: Vec::new(),
        starts: vec![Vec::new(); sides.len()],
    };
    for (y, row) in rows.iter().enumerate() {
        for (x, &symbol) in row.iter().enumerate() {
            map.terrain.push(match symbol {
                '.' | '1'..='9' => Terrain::Open,
                '~' => Terrain::Difficult,
                '#' => Terrain::Wall,
                _ => {
                    let legend =
                        "use `.` for open ground, `#` for wall, `~` for difficult terrain and digits for start squares";
                    return Err(fail(y, x, format!("unknown square {}; {legend}", quoted(&symbol.to_string()))));
                }
            });
            if let Some(number) = symbol.to_digit(10) {
                let missing = || fail(y, x, format!("there is no side {number}: this fight has {}", sides.len()));
                map.starts.get_mut(number as usize - 1).ok_or_else(missing)?.push(Square { x: x as i32, y: y as i32 });
            }
        }
        if row.len() != width {
            return Err(fail(
                y,
                row.len().min(width),
                format!("the row has {} squares, but the first has {width}", row.len()),
            ));
        }
    }

    let mut taken = vec![false; map.terrain.len()];
    for (index, &side) in sides.iter().enumerate() {
        let side = &encounter[side];
        let unmarked = format!("the map has no start square `{}` for the side {}", index + 1, quoted(&side.name));
        let first = *map.starts[index].first().ok_or_else(|| text.origin.problem(unmarked))?;
        let region = region(&map, &map.starts[index]);
        let mut members: Vec<_> = encounter.members[side.members.clone()].iter().collect();
        members.sort_by_key(|member| std::cmp::Reverse(encounter[member.creature].size));
        for member in members {
            let size = encounter[member.creature].size.squares();
            let mut corners = region.iter();
            if !(0..member.count).all(|_| corners.any(|&corner| claim(&map, &mut taken, corner, size))) {
                return Err(fail(
                    first.y as usize,
                    first.x as usize,
                    format!("there is no room here for every {}", quoted(&member.name)),
                ));
            }
        }
    }
    Ok(map)
}

/// The squares that can be walked to from `starts`, in reading order.
fn region(map: &Map, starts: &[Square]) -> Vec<Square> {
    let (mut seen, mut found, mut waiting) = (vec![false; map.terrain.len()], Vec::new(), starts.to_vec());
    while let Some(square @ Square { x, y }) = waiting.pop() {
        if map.at(square) != Terrain::Wall && !std::mem::replace(&mut seen[(y * map.width + x) as usize], true) {
            found.push(square);
            waiting.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(dx, dy)| Square { x: x + dx, y: y + dy }));
        }
    }
    found.sort_by_key(|square| (square.y, square.x));
    found
}

/// Takes a block of squares if all of them are free.
fn claim(map: &Map, taken: &mut [bool], corner: Square, size: i32) -> bool {
    let block = || (0..size * size).map(|index| Square { x: corner.x + index % size, y: corner.y + index / size });
    let index = |square: Square| (square.y * map.width + square.x) as usize;
    let free = block().all(|square| map.at(square) != Terrain::Wall && !taken[index(square)]);
    if free {
        block().for_each(|square| taken[index(square)] = true);
    }
    free
}
