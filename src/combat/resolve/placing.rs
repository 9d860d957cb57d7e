//! Putting combatants on the grid and taking them off it.

use smallvec::SmallVec;

use super::{Fight, effects};
use crate::{
    combat::{
        field::Space,
        plan::{List, Starter, start_squares},
        state::{Event, Id, Passage, nearby},
        terms::effects::{source_of_feature, sources},
    },
    rules::{Condition, Feature},
    scenario::{Battle, FEET, Ground, Square},
};

/// Lays out the field of a fight, if it has one, and settles where everyone will join.
pub fn open_field(fight: &mut Fight, battle: &Battle) {
    let (encounter, layout) = (fight.encounter, fight.plan.layouts[fight.state.stage].as_ref());
    fight.state.on_grid = layout.is_some();
    let Some(layout) = layout else { return };
    let indexed_sides = if nearby::is_large(fight) { encounter.sides.len() } else { 0 };
    let (view, dice) = (&mut fight.view, &mut fight.work.ledger.dice);
    view.state.grid.reset(&layout.board, indexed_sides, dice.pick(8));
    view.state.posts.resize(encounter.roster.len(), Square::default());
    // Two camps mirror each other. More do not, so they are drawn by lot.
    let mut camps: SmallVec<[usize; 4]> = (0..battle.sides.len()).collect();
    for last in (1..camps.len()).rev().filter(|_| battle.sides.len() > 2 && !matches!(battle.ground, Ground::Map(_))) {
        camps.swap(last, last - dice.pick(last + 1));
    }
    for (&side, camp) in battle.sides.iter().zip(camps) {
        let places = encounter[side].roster.clone();
        if let Ground::Map(map) = &battle.ground {
            let starter = |place: usize| {
                let id = view.at_place(place as u32);
                Starter {
                    place,
                    arrives: encounter.roster[place].arrives,
                    in_melee: view.form[id].in_melee,
                    span: view.position[id].span,
                }
            };
            let starters = places.map(starter).collect();
            start_squares(map, camp, starters, || dice.bits(), &mut view.state.posts);
        } else {
            places.for_each(|place| {
                view.state.posts[place] = layout.post(place, view.position[view.at_place(place as u32)].span, camp)
            });
        }
    }
}

/// Finds a combatant a space at its post, or as near to that as there is room.
pub fn take_post(fight: &mut Fight, id: Id) {
    let space = fight.space(id).at(fight.state.posts[fight.place(id)]);
    // On a map, a lone start square may be any part of a large creature's space.
    let is_exact = space.span == 1
        || match fight.battle().map(|battle| &battle.ground) {
            Some(Ground::Map(map)) => {
                space.squares().all(|square| map.starts.iter().any(|starts| starts.contains(&square)))
            }
            _ => true,
        };
    let to = room_for(fight, id, space, is_exact).unwrap_or(space.corner);
    fight.position[id].square = to;
    fight.note(Event::Moved { who: id, to, feet: 0, how: Passage::Placed });
}

#[inline]
fn room_for(fight: &Fight, id: Id, space: Space, may_stay: bool) -> Option<Square> {
    if may_stay && fight.has_room(id, space) {
        Some(space.corner)
    } else {
        fight.state.grid.room_near(space, fight.place(id) as u32)
    }
}

/// The living take up their space, unless they are banished, swallowed or in the middle of a move.
#[inline]
pub fn update_occupancy(fight: &mut Fight, id: Id, has_changed_lists: bool) {
    let (is_absent, position) = (!fight.status[id].features.is_disjoint(Feature::ABSENT), fight.position[id]);
    match (fight.presence[id].in_play && !is_absent && !position.walking, position.placed) {
        (true, false) => put_down(fight, id),
        (false, true) => lift(fight, id),
        (true, true) if has_changed_lists => enter(fight, id),
        _ => {}
    }
    if is_absent && let Some(host) = source_of_feature(fight, id, Feature::Swallowed) {
        carry(fight, id, fight.position[host].square);
    }
}

#[inline]
fn enter(fight: &mut Fight, id: Id) {
    let (corner, side, is_ailing) = (fight.position[id].square, fight.side_id(id), fight.presence[id].is(List::Ailing));
    fight.state.grid.enter(corner, side, true, is_ailing);
}

#[inline(never)]
pub fn lift(fight: &mut Fight, id: Id) {
    if std::mem::take(&mut fight.position[id].placed) {
        let (space, side, state) = (fight.space(id), fight.side_id(id), &mut *fight.view.state);
        state.grid.occupy(space, None);
        state.grid.enter(space.corner, side, false, false);
        state.moves += 1;
    }
}

#[inline(never)]
fn put_down(fight: &mut Fight, id: Id) {
    let Some(corner) = room_for(fight, id, fight.space(id), true) else { return };
    carry(fight, id, corner);
    let (space, occupant) = (fight.space(id), (fight.side_id(id), fight.place(id) as u32));
    fight.state.grid.occupy(space, Some(occupant));
    fight.state.moves += 1;
    fight.position[id].placed = true;
    enter(fight, id);
}

#[inline]
fn carry(fight: &mut Fight, id: Id, to: Square) {
    if std::mem::replace(&mut fight.position[id].square, to) != to {
        fight.note(Event::Moved { who: id, to, feet: 0, how: Passage::Carried });
    }
}

/// Moves a combatant to a free space in one go.
pub fn relocate(fight: &mut Fight, id: Id, to: Square, how: Passage) {
    let from = fight.space(id);
    lift(fight, id);
    fight.position[id].square = to;
    fight.note(Event::Moved { who: id, to, feet: FEET * from.steps_to(from.at(to)), how });
    arrive(fight, id);
}

/// Ends a move, and sees to those that the mover holds or that hold it.
pub fn arrive(fight: &mut Fight, id: Id) {
    fight.mark_progress();
    update_occupancy(fight, id, false);
    if fight.has_feature(id, Feature::Attached) {
        let clinging: SmallVec<[Id; 2]> =
            sources(fight, id, |infliction| infliction.features.contains(Feature::Attached)).flatten().collect();
        for passenger in clinging.into_iter().filter(|&passenger| passenger != id) {
            if !fight.is_within(passenger, id, 1) {
                lift(fight, passenger);
                fight.position[passenger].square = fight.position[id].square;
                update_occupancy(fight, passenger, false);
            }
        }
    }
    if !fight.ties[id].holders.is_empty() {
        for held in fight.ties[id].distinct_holders() {
            update_occupancy(fight, held, false);
            slip_loose(fight, held);
        }
    }
    slip_loose(fight, id);
}

/// A grip ends when its source is out of reach.
#[inline]
fn slip_loose(fight: &mut Fight, held: Id) {
    if fight.has(held, Condition::Grappled) || fight.has_feature(held, Feature::Attached) {
        effects::end_matching(fight, held, |view, effect, infliction| {
            let is_a_grip =
                infliction.conditions.contains(Condition::Grappled) || infliction.features.contains(Feature::Attached);
            is_a_grip && effect.source.is_some_and(|source| !view.is_within(held, source, infliction.tether))
        });
    }
}
