//! Putting combatants on the grid and taking them off it.

use smallvec::SmallVec;

use super::{Fight, Task, effects, surroundings, zones};
use crate::{
    combat::{
        field::Space,
        plan::{Hooks, List, Starter, start_squares},
        state::{Effect, Event, Id, Passage, nearby},
        terms::{
            self,
            effects::{is_out_of_reach, source_of_feature, sources},
            gaits, ground,
        },
    },
    rules::Feature,
    scenario::{Battle, FEET, Ground, Square},
};

/// How many squares a creature is moved to keep it off a hazard, when its own space is taken.
const FARTHEST_NUDGE: i32 = 4;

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
                    creature: view.identity[id].creature,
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
    let post = fight.state.posts[fight.place(id)];
    let space = fight.space(id).at(post).at_level(fight.board().floor(post.into()));
    // On a map, a lone start square may be any part of a large creature's space.
    let is_exact = space.span == 1
        || match fight.battle().map(|battle| &battle.ground) {
            Some(Ground::Map(map)) => space.squares().all(|square| {
                map.starts.iter().any(|starts| starts.contains(&square))
                    || map.posts.iter().any(|post| post.1 == square)
            }),
            _ => true,
        };
    let (to, board) = (room_for(fight, id, space, is_exact).unwrap_or(space), fight.board());
    let (floor, headroom) = (board.floor(to), board.ceiling - to.span);
    let level = floor + fight.creature(id).start.level.clamp(-1, (headroom - floor).max(0));
    shift(fight, id, to.at_level(level), 0, Passage::Placed);
}

/// A space itself, or else the nearest that is free: on safe ground of the same height, if there is any such nearby.
#[inline]
fn room_for(fight: &Fight, id: Id, space: Space, may_stay: bool) -> Option<Space> {
    if may_stay && fight.has_room(id, space) {
        return Some(space);
    }
    let (grid, board, number) = (&fight.state.grid, fight.board(), fight.place(id) as u32);
    let floor = board.floor(space.corner.into());
    let is_like_it = |other: Space| {
        board.floor(other) == floor
            && !board.is_water(other)
            && ground::hazards_under(fight, other.at_level(floor)).next().is_none()
    };
    let is_varied = (board.has_heights || board.has_hazards || board.has_water) && !board.is_water(space);
    let found = is_varied
        .then(|| grid.room_near(space, number, &is_like_it))
        .flatten()
        .filter(|other| other.gap(space) <= FARTHEST_NUDGE);
    let found = found.or_else(|| grid.room_near(space, number, &|_| true))?;
    Some(found.at_level(board.floor(found) + space.level - floor))
}

/// The living take up their space, unless they are banished, swallowed, trodden on or in the middle of a move.
#[inline]
pub fn update_occupancy(fight: &mut Fight, id: Id, has_changed_lists: bool) {
    let (is_absent, position) = (!fight.status[id].features.is_disjoint(Feature::ABSENT), fight.position[id]);
    if position.trodden {
        fight.position[id].trodden = fight.presence[id].is(List::Down);
    }
    match (
        fight.presence[id].in_play && !is_absent && !position.walking && !fight.position[id].trodden,
        position.placed,
    ) {
        (true, false) => put_down(fight, id),
        (false, true) => lift(fight, id),
        (true, true) if has_changed_lists => enter(fight, id),
        _ => {}
    }
    if is_absent && let Some(host) = source_of_feature(fight, id, Feature::Swallowed) {
        carry(fight, id, Space { span: position.span, ..fight.space(host) });
    }
    if fight.is_aloft(id) {
        see_to_its_footing(fight, id);
    }
}

#[inline(never)]
fn see_to_its_footing(fight: &mut Fight, id: Id) {
    if fight.life(id).is_dead() {
        carry(fight, id, fight.board().grounded(fight.space(id)));
    } else if fight.presence[id].in_play && ground::would_fall(fight, id) {
        fight.work.push(Task::Fall(id));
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
    let (mut space, span) = (fight.space(id), fight.size(id).squares());
    if space.span < span {
        let fits = |&whole: &Space| {
            fight.has_room(id, whole)
                && fight.board().floor(whole) == fight.board().floor(space)
                && ground::hazards_under(fight, whole).next().is_none()
        };
        space = space.each_enclosing(span).find(fits).unwrap_or(space);
    }
    // One that has grown where there is no room for it fills what room there is.
    let Some(space) = (1..=space.span).rev().find_map(|span| room_for(fight, id, Space { span, ..space }, true)) else {
        return;
    };
    carry(fight, id, space);
    let (space, occupant) = (fight.space(id), (fight.side_id(id), fight.place(id) as u32));
    fight.state.grid.occupy(space, Some(occupant));
    fight.state.moves += 1;
    fight.position[id].placed = true;
    enter(fight, id);
}

#[inline]
fn carry(fight: &mut Fight, id: Id, to: Space) {
    if fight.space(id) != to {
        shift(fight, id, to, 0, Passage::Carried);
    }
}

/// Takes a combatant off the grid, and says where it is now.
#[inline]
pub fn shift(fight: &mut Fight, id: Id, to: Space, feet: i32, how: Passage) {
    if fight.position[id].placed {
        lift(fight, id);
    }
    fight.position[id].set(to);
    fight.position[id].clinging &= how == Passage::Carried;
    fight.state.is_vertical |= to.level != 0;
    fight.note(Event::Moved { who: id, to: to.corner, level: to.level, span: to.span, feet, how });
}

/// Moves a combatant to a free space in one go.
pub fn relocate(fight: &mut Fight, id: Id, to: Space, how: Passage) {
    let from = fight.space(id);
    shift(fight, id, to, FEET * from.steps_to(to), how);
    arrive(fight, id);
    surroundings::meet(fight, id, from, to);
}

/// Ends a move of a creature's own. It takes along those that it grapples.
#[inline]
pub fn arrive_on_foot(fight: &mut Fight, id: Id) {
    if !fight.ties[id].holders.is_empty() {
        update_occupancy(fight, id, false);
        terms::movement::dragged_by(fight, id).into_iter().for_each(|held| drag_along(fight, id, held));
    }
    arrive(fight, id);
}

fn drag_along(fight: &mut Fight, id: Id, held: Id) {
    let (here, board) = (fight.space(id), fight.board());
    let holds = |effect: &Effect| {
        effect.source == Some(id)
            && fight.encounter[effect.infliction].holds_on()
            && !is_out_of_reach(fight, held, effect)
    };
    let lifted = |space: Space| {
        space.at_level(if fight.is_aloft(id) { here.level.max(board.floor(space)) } else { board.floor(space) })
    };
    let will_do = |space: Space| {
        fight.has_room(held, space) && lifted(space).gap(here) <= 1 && fight.state.grid.has_line(lifted(space), here)
    };
    if !fight.effects[held].iter().any(holds)
        && !gaits::is_underground(fight, here)
        && let Some(to) = fight.state.grid.space_beside(fight.space(held), here, 1, will_do).map(lifted)
    {
        let mut last = fight.space(held);
        relocate(fight, held, to, Passage::Dragged);
        // It meets whatever lies on the straight way there.
        while last.steps_to(to.at_level(last.level)) > 1 {
            let next = last.step_toward(to.at_level(last.level));
            surroundings::meet(fight, held, std::mem::replace(&mut last, next), next);
        }
    }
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
                let span = fight.position[passenger].span;
                let space = Space { span, ..fight.space(id) };
                fight.position[passenger].set(space);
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
    surroundings::settle(fight, id);
    if !fight.ties[id].zones.is_empty() {
        zones::follow(fight, id);
    }
}

/// Ends the effects whose source is now too far away.
#[inline]
fn slip_loose(fight: &mut Fight, held: Id) {
    if fight.status[held].hooks.meets(Hooks::TETHER) {
        effects::end_matching(fight, held, |view, effect, _| is_out_of_reach(view, held, effect));
    }
}
