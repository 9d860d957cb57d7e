//! Reads a text map, and checks that everyone fits on it.

use unicode_normalization::UnicodeNormalization;

use crate::{
    scenario::{
        model::{CreatureId, *},
        source::Outcome,
        spec::At,
    },
    text::quoted,
};

/// In squares.
pub const MAX_MAP_SIDE: usize = 100;

/// What a character of the legend stands for.
pub(super) struct Entry {
    pub spot: Spot,
    pub terrain: Terrain,
    pub starter: Option<CreatureId>,
}

pub(super) fn is_built_in(symbol: char) -> bool {
    matches!(symbol, '.' | '#' | '~' | '1'..='9') || symbol.is_whitespace()
}

/// Spaces only line the squares up.
pub(super) fn rows(text: &str) -> Vec<Vec<char>> {
    text.trim().lines().map(|line| line.nfc().filter(|c| !c.is_whitespace()).collect()).collect()
}

pub(super) fn first_square(rows: &[Vec<char>], symbol: char) -> Option<Square> {
    (0..).zip(rows).find_map(|(y, row)| Some(Square { x: row.iter().position(|&other| other == symbol)? as i32, y }))
}

pub(super) fn at_square(square: Square, why: &str) -> String {
    format!("map row {}, column {}: {why}", square.y + 1, square.x + 1)
}

pub(super) fn parse(
    text: &At<String>,
    rows: &[Vec<char>],
    legend: Vec<Entry>,
    encounter: &Encounter,
    sides: &[SideId],
) -> Outcome<Map> {
    let fail = |square: Square, why: String| text.origin.problem(at_square(square, &why));
    let width = rows.first().map_or(0, Vec::len);
    text.origin.require(width > 0, "the map is empty")?;
    text.origin
        .require(width.max(rows.len()) <= MAX_MAP_SIDE, &format!("a map is at most {MAX_MAP_SIDE} squares each way"))?;
    let (mut terrain, mut spots, mut starts, mut posts) =
        (Vec::new(), Vec::new(), vec![Vec::new(); sides.len()], Vec::new());
    for (y, row) in (0..).zip(rows) {
        for (x, &symbol) in (0..).zip(row) {
            let (square, place) = (Square { x, y }, legend.iter().position(|entry| entry.spot.symbol == symbol));
            terrain.push(match (symbol, place) {
                (_, Some(place)) => legend[place].terrain,
                ('.' | '1'..='9', _) => Terrain::Open,
                ('~', _) => Terrain::Difficult,
                ('#', _) => Terrain::Wall,
                _ => {
                    let advice = "use `.` for open ground, `#` for wall, `~` for difficult terrain and digits for start squares, or give it in `legend`";
                    return Err(fail(square, format!("unknown square {}; {advice}", quoted(&symbol.to_string()))));
                }
            });
            spots.push(place.map(|place| place as u16));
            posts.extend(place.and_then(|place| Some((legend[place].starter?, square))));
            if let Some(number @ 1..) = symbol.to_digit(10) {
                let missing = || fail(square, format!("there is no side {number}: this fight has {}", sides.len()));
                starts.get_mut(number as usize - 1).ok_or_else(missing)?.push(square);
            }
        }
        if row.len() != width {
            let why = format!("the row has {} squares, but the first has {width}", row.len());
            return Err(fail(Square { x: row.len().min(width) as i32, y }, why));
        }
    }
    let legend = legend.into_iter().map(|entry| entry.spot).collect();
    let map = Map { width: width as i32, height: rows.len() as i32, terrain, starts, posts, legend, spots };
    check_room(text, &map, encounter, sides).map(|()| map)
}

/// The squares that a member starts on or around: its own, or else its side's.
pub(super) fn starts_of(map: &Map, camp: usize, member: &Member) -> Vec<Square> {
    let own: Vec<_> = map.posts.iter().filter(|post| post.0 == member.creature).map(|post| post.1).collect();
    if own.is_empty() { map.starts[camp].clone() } else { own }
}

fn check_room(text: &At<String>, map: &Map, encounter: &Encounter, sides: &[SideId]) -> Outcome<()> {
    let mut taken = vec![false; map.terrain.len()];
    for (camp, &side) in sides.iter().enumerate() {
        let side = &encounter[side];
        let mut members: Vec<_> = encounter.members[side.members.clone()].iter().collect();
        members.sort_by_key(|member| std::cmp::Reverse(encounter[member.creature].size));
        for member in members {
            let (starts, size) = (starts_of(map, camp, member), encounter[member.creature].size.squares());
            let unmarked = || format!("the map has no start square `{}` for the side {}", camp + 1, quoted(&side.name));
            let first = *starts.first().ok_or_else(|| text.origin.problem(unmarked()))?;
            let mut corners = region(map, &starts, 1).into_iter();
            if !(0..member.count).all(|_| corners.any(|corner| claim(map, &mut taken, corner, size))) {
                return Err(text
                    .origin
                    .problem(at_square(first, &format!("there is no room here for every {}", quoted(&member.name)))));
            }
        }
    }
    Ok(())
}

/// The corners that a body of this size can walk to from `starts`, in reading order.
pub(super) fn region(map: &Map, starts: &[Square], size: i32) -> Vec<Square> {
    let (mut seen, mut found, mut waiting) = (vec![false; map.terrain.len()], Vec::new(), starts.to_vec());
    while let Some(square @ Square { x, y }) = waiting.pop() {
        if block(square, size).all(|square| map.at(square) != Terrain::Wall)
            && !std::mem::replace(&mut seen[(y * map.width + x) as usize], true)
        {
            found.push(square);
            waiting.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(dx, dy)| Square { x: x + dx, y: y + dy }));
        }
    }
    found.sort_by_key(|square| (square.y, square.x));
    found
}

/// Takes a block of squares if all of them are free.
fn claim(map: &Map, taken: &mut [bool], corner: Square, size: i32) -> bool {
    let index = |square: Square| (square.y * map.width + square.x) as usize;
    let free = block(corner, size).all(|square| map.at(square) != Terrain::Wall && !taken[index(square)]);
    if free {
        block(corner, size).for_each(|square| taken[index(square)] = true);
    }
    free
}

pub(super) fn block(corner: Square, size: i32) -> impl Iterator<Item = Square> {
    (0..size * size).map(move |index| Square { x: corner.x + index % size, y: corner.y + index / size })
}
