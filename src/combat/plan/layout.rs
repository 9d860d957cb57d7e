//! The size of a field, and the ranks that sides form on open ground.

use std::sync::Arc;

use super::Plan;
use crate::{
    combat::field::{Aim, Board, Grid, Space},
    rules::Kind,
    scenario::{ActionId, Area, Battle, Creature, Encounter, Ground, On, Side, SideId, Square, Stance},
};

/// Squares of open ground behind each side, and to its flanks.
const BEHIND: i32 = 12;
const BESIDE: i32 = 8;
/// A rank is at least this many squares wide before another forms behind it.
const NARROWEST_RANK: i32 = 10;
/// A larger army grows only wider. Each rank more would lengthen every search from the rear.
const MOST_RANKS: usize = 8;

/// The squares between heroes who spread out.
const LOOSE: i32 = 2;
const LARGEST_PARTY: usize = 10;

#[derive(Debug, Default)]
pub struct Layout {
    pub board: Arc<Board>,
    /// On open ground, each combatant's depth behind its front rank (`x`) and offset from the middle (`y`).
    formation: Vec<Square>,
    /// The first column of the western and eastern camps' front, and the rows from one pair of camps to the next.
    fronts: (i32, i32),
    frontage: i32,
    spacing: i32,
}

/// The columns and rows of a stage's field, if it is a fight on a grid.
pub fn bounds(plan: &Plan, stage: usize) -> Option<(i32, i32)> {
    plan.layouts.get(stage)?.as_ref().map(|layout| (layout.board.width, layout.board.height))
}

/// The squares of a stage's field that an action's area covers when it is aimed so.
pub fn covered(plan: &Plan, stage: usize, action: ActionId, aim: Aim) -> Vec<Square> {
    plan.encounter[action].area.as_ref().map_or(Vec::new(), |area| squares_of(plan, stage, area, aim))
}

/// The squares of a stage's field that something spreads to, so many out from a creature's space: its aura, or its light.
pub fn surrounding(plan: &Plan, stage: usize, (corner, level, span): (Square, i32, i32), size: i32) -> Vec<Square> {
    let area = Area::around(size);
    squares_of(plan, stage, &area, Aim::around(Space { corner, span, level }))
}

fn squares_of(plan: &Plan, stage: usize, area: &Area, aim: Aim) -> Vec<Square> {
    let Some(Some(layout)) = plan.layouts.get(stage) else { return Vec::new() };
    let mut grid = Grid::default();
    grid.reset(&layout.board, 0, 0);
    aim.squares(&grid, area)
}

impl Layout {
    pub fn of(encounter: &Encounter, battle: &Battle) -> Option<Self> {
        match &battle.ground {
            Ground::Gridless => None,
            Ground::Open { distance } => Some(Self::open(encounter, battle, *distance)),
            Ground::Map(map) => Some(Self { board: Board::of(battle, map).into(), ..Self::default() }),
        }
    }

    /// Sides face each other in pairs, west and east, with each pair `distance` from the next.
    fn open(encounter: &Encounter, battle: &Battle, distance: i32) -> Self {
        let mut formation = vec![Square::default(); encounter.roster.len()];
        let sizes = battle.sides.iter().map(|&side| {
            let form = if fears_an_area(encounter, battle, side) { spread_out } else { form_ranks };
            form(encounter, &encounter[side], &mut formation)
        });
        let (depth, frontage) = sizes.fold((0, 0), |most, size| (size.0.max(most.0), size.1.max(most.1)));
        let (pairs, spacing) = (battle.sides.len().div_ceil(2) as i32, frontage + distance - 1);
        let fronts = (BEHIND + depth - 1, BEHIND + depth - 1 + distance);
        let (width, height) = (fronts.1 + depth + BEHIND, 2 * BESIDE + frontage + (pairs - 1) * spacing);
        Self { board: Board::open(battle, width, height).into(), formation, fronts, frontage, spacing }
    }

    /// Where the combatant at a roster place starts on open ground, if its side has this camp.
    pub fn post(&self, place: usize, span: i32, camp: usize) -> Square {
        let Square { x: depth, y: offset } = self.formation[place];
        let x = if camp.is_multiple_of(2) { self.fronts.0 - depth - span + 1 } else { self.fronts.1 + depth };
        Square { x, y: BESIDE + self.frontage / 2 + (camp / 2) as i32 * self.spacing + offset }
    }
}

/// A few characters with levels form up by the enemy at hand.
fn is_a_party(encounter: &Encounter, side: &Side) -> bool {
    side.roster.len() <= LARGEST_PARTY && side.roster.clone().any(|place| is_a_hero(encounter, place))
}

fn is_a_hero(encounter: &Encounter, place: usize) -> bool {
    let member = &encounter[encounter.roster[place].member];
    member.kind == Kind::Pc && encounter[member.creature].level.is_some()
}

/// Whether a party is ready for an enemy whose area would catch a close rank.
fn fears_an_area(encounter: &Encounter, battle: &Battle, side: SideId) -> bool {
    let is_wide =
        |&id: &ActionId| encounter[id].on == On::Enemy && encounter[id].area.is_some_and(|area| area.size > 1);
    let others = battle.sides.iter().filter(|&&other| other != side);
    let mut enemies = others.flat_map(|&other| &encounter.members[encounter[other].members.clone()]);
    is_a_party(encounter, &encounter[side])
        && !battle.surprised.contains(&side)
        && enemies.any(|enemy| encounter[enemy.creature].choices.iter().any(is_wide))
}

/// A party with nobody to hold a line sends its sturdiest hero ahead, unless that one has orders.
fn point_of(encounter: &Encounter, side: &Side) -> Option<usize> {
    let creature = |place: usize| creature_at(encounter, place);
    let present = || side.roster.clone().filter(|&place| encounter.roster[place].arrives <= 1);
    let heroes = present().filter(|&place| is_a_hero(encounter, place) && !creature(place).has_a_set_stance);
    let sturdiest = heroes.max_by_key(|&place| sturdiness(creature(place)));
    sturdiest.filter(|_| is_a_party(encounter, side) && present().all(|place| creature(place).stance == Stance::Ranged))
}

fn sturdiness(creature: &Creature) -> i64 {
    i64::from(creature.hp) * i64::from(creature.ac).pow(2)
}

fn creature_at(encounter: &Encounter, place: usize) -> &Creature {
    &encounter[encounter[encounter.roster[place].member].creature]
}

/// A side's places from front to back: melee, then those who fight at range, then each wave of reinforcements.
fn groups(encounter: &Encounter, side: &Side) -> Vec<Vec<usize>> {
    let point = point_of(encounter, side);
    let group = |place: usize| {
        (
            encounter.roster[place].arrives,
            creature_at(encounter, place).stance == Stance::Ranged && Some(place) != point,
        )
    };
    let mut places: Vec<usize> = side.roster.clone().collect();
    places.sort_by_key(|&place| group(place));
    places.chunk_by(|&one, &next| group(one) == group(next)).map(<[usize]>::to_vec).collect()
}

/// From the sturdiest in the middle outward, so that nobody stands behind another. Returns the depth and width.
fn spread_out(encounter: &Encounter, side: &Side, formation: &mut [Square]) -> (i32, i32) {
    let span = |place: usize| creature_at(encounter, place).size.squares();
    let (mut depth, mut left, mut right) = (0, 0, 0);
    for group in groups(encounter, side) {
        group.iter().for_each(|&place| formation[place].x = depth);
        depth += group.into_iter().map(span).max().unwrap_or(1);
    }
    let mut places: Vec<usize> = side.roster.clone().collect();
    places.sort_by_key(|&place| (encounter.roster[place].arrives, -sturdiness(creature_at(encounter, place))));
    for place in places {
        let width = span(place) + LOOSE;
        formation[place].y = 1 + if right <= left { right } else { -left - width };
        *(if right <= left { &mut right } else { &mut left }) += width;
    }
    (depth, 2 * left.max(right))
}

/// Shoulder to shoulder. Returns the depth and width.
fn form_ranks(encounter: &Encounter, side: &Side, formation: &mut [Square]) -> (i32, i32) {
    let span = |place: usize| creature_at(encounter, place).size.squares();
    // An army is far wider than it is deep, so that most of it comes to blows.
    let ranks = side.roster.len().isqrt().isqrt().clamp(2, MOST_RANKS) as i32;
    let widest = (side.roster.clone().map(span).sum::<i32>() / ranks + 1).max(NARROWEST_RANK);
    let (mut depth, mut frontage) = (0, 0);
    for group in groups(encounter, side) {
        let mut rest = &group[..];
        while !rest.is_empty() {
            let mut width = 0;
            let fits = |&&place: &&usize| {
                let fits = width + span(place) <= widest;
                width += if fits { span(place) } else { 0 };
                fits
            };
            let (rank, behind) = rest.split_at(rest.iter().take_while(fits).count());
            let mut offset = -(width / 2);
            for &place in rank {
                formation[place] = Square { x: depth, y: offset };
                offset += span(place);
            }
            depth += rank.iter().map(|&place| span(place)).max().unwrap_or(1);
            (frontage, rest) = (frontage.max(width), behind);
        }
    }
    (depth, frontage)
}
