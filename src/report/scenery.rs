//! What a replay's field looks like: its ground in words, and the squares of its zones and its light.

use std::collections::BTreeMap;

use crate::{
    combat::{Plan, covered, surrounding},
    rules::{Cover, Gait, Light, Obscured},
    scenario::{Action, Battle, Encounter, FEET, Ground, Shape, Spot, Square, Terrain},
    simulation::{Board, BoardZone, Piece},
    text::printable,
};

/// `30 ft up`, or nothing on open ground.
pub(super) fn height(level: i32) -> Option<String> {
    (level != 0).then(|| format!("{} ft {}", FEET * level.abs(), if level > 0 { "up" } else { "down" }))
}

pub(super) fn cover(cover: Cover) -> &'static str {
    if cover == Cover::Half { "Half Cover" } else { "Three-Quarters Cover" }
}

fn light(light: Light) -> &'static str {
    match light {
        Light::Bright => "bright light",
        Light::Dim => "dim light",
        Light::Dark => "darkness",
    }
}

/// What holds all over a field, where that is out of the ordinary. A ceiling matters only to fliers.
pub(super) fn surroundings(encounter: &Encounter, battle: &Battle) -> Vec<String> {
    let mut members = battle.sides.iter().flat_map(|&side| &encounter.members[encounter[side].members.clone()]);
    let has_fliers = !matches!(battle.ground, Ground::Gridless)
        && members.any(|member| encounter[member.creature].speeds[Gait::Fly] > 0);
    let parts = [
        battle.underwater.then(|| "under water".into()),
        (battle.light != Light::Bright).then(|| format!("in {}", light(battle.light))),
        battle.sunlight.then(|| "in sunlight".into()),
        battle.running_water.then(|| "with running water".into()),
        battle.ceiling.filter(|_| has_fliers).map(|ceiling| format!("under a {}-foot ceiling", FEET * ceiling)),
    ];
    parts.into_iter().flatten().collect()
}

/// Each kind of square in the legend that is more than a place to start, with what it is.
pub(super) fn legend<'a>(encounter: &Encounter, battle: &'a Battle) -> Vec<(&'a Spot, Vec<Square>, String)> {
    let Some(map) = battle.map() else { return Vec::new() };
    let entries = map.legend.iter().filter_map(|spot| {
        let squares: Vec<_> =
            map.squares().filter(|&square| map.spot(square).is_some_and(|other| other.symbol == spot.symbol)).collect();
        let seekers =
            battle.objectives.iter().filter(|each| each.reach.as_ref().is_some_and(|to| to.symbol == spot.symbol));
        let parts = [
            spot.hazard.map(|hazard| harm(encounter, &encounter[hazard])),
            height(spot.level),
            spot.water.then(|| "deep water".into()),
            spot.cover.map(|degree| cover(degree).into()),
            (map.at(*squares.first()?) == Terrain::Difficult).then(|| "difficult terrain".into()),
            spot.light.map(|own| light(own).into()),
            spot.obscured
                .map(|how| format!("{} obscured", if how == Obscured::Heavily { "heavily" } else { "lightly" })),
        ];
        let goals = seekers.map(|objective| format!("the goal of {}", encounter[objective.side].name));
        let nature = parts.into_iter().flatten().chain(goals).collect::<Vec<_>>().join(", ");
        let words = match &spot.name {
            Some(name) if nature.is_empty() => name.clone(),
            Some(name) => format!("{name} ({nature})"),
            None => nature,
        };
        // The light on a creature's own start square is shown as light, and needs no entry.
        let is_a_post = spot.name.is_none() && map.posts.iter().any(|(_, at)| squares.contains(at));
        let says_little = words.is_empty() || (is_a_post && spot.light.is_some_and(|own| words == light(own)));
        (!says_little).then_some((spot, squares, words))
    });
    entries.collect()
}

/// A legend's character, safe to print.
pub(super) fn symbol(spot: &Spot) -> String {
    printable(&spot.symbol.to_string())
}

fn harm(encounter: &Encounter, hazard: &Action) -> String {
    let payload = hazard.payload.map(|id| &encounter[id]);
    let damage = payload.filter(|it| !it.damage.parts.is_empty()).map(|it| format!(" of {}", it.damage));
    let save = payload
        .and_then(|it| it.save.as_ref())
        .map(|save| format!(" with a DC {} {} save", save.dc, save.ability.name()));
    format!("a hazard{}{}", damage.unwrap_or_default(), save.unwrap_or_default())
}

fn around(plan: &Plan, board: &Board, piece: &Piece, size: i32) -> Vec<Square> {
    piece.square.map_or(Vec::new(), |corner| surrounding(plan, board.stage, (corner, piece.level, piece.span), size))
}

/// Where a zone lies now.
pub(super) fn zone_squares(plan: &Plan, board: &Board, zone: &BoardZone) -> Vec<Square> {
    match plan.encounter[zone.action].area {
        Some(area) if area.shape == Shape::Emanation => {
            around(plan, board, &board.pieces[zone.owner.index()], area.size)
        }
        _ => covered(plan, board.stage, zone.action, zone.aim),
    }
}

/// The light on each square, from the field and from the creatures that always shed some.
pub(super) struct Lighting<'a> {
    battle: &'a Battle,
    shed: BTreeMap<(i32, i32), Light>,
}

impl<'a> Lighting<'a> {
    /// `None` if it is bright everywhere.
    pub fn of(plan: &'a Plan, board: &Board) -> Option<Self> {
        let (encounter, mut shed) = (&plan.encounter, BTreeMap::new());
        let battle = encounter.stages[board.stage].battle()?;
        let mut lights = battle.spots().iter().filter_map(|spot| spot.light).chain([battle.light]);
        lights.find(|&light| light != Light::Bright)?;
        for (recruit, piece) in encounter.roster.iter().zip(&board.pieces).filter(|(_, piece)| piece.in_play) {
            let radius = i32::from(encounter[encounter[recruit.member].creature].senses.light);
            for (size, light) in [(2 * radius, Light::Dim), (radius, Light::Bright)].into_iter().filter(|_| radius > 0)
            {
                for Square { x, y } in around(plan, board, piece, size) {
                    shed.entry((x, y)).and_modify(|old: &mut Light| *old = light.max(*old)).or_insert(light);
                }
            }
        }
        Some(Self { battle, shed })
    }

    pub fn on(&self, square: Square) -> Light {
        let own = self.battle.map().and_then(|map| map.spot(square)?.light).unwrap_or(self.battle.light);
        self.shed.get(&(square.x, square.y)).map_or(own, |&shed| shed.max(own))
    }
}
