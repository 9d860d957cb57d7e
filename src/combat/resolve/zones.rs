//! Lasting areas: how they begin, move, strike and end.

use smallvec::SmallVec;

use super::{Act, Fight, Task, effects, status, surroundings};
use crate::{
    combat::{
        field::{Aim, Space},
        plan::List,
        state::{Cause, Effect, Event, Hit, Id, View, Whereabouts, Zone, nearby},
        terms::{zones as terms, zones::Kept},
    },
    scenario::{ActionId, Area, Infliction, Shape, Spell, Square, Terrain},
};

/// The most zones that a creature keeps; the oldest makes way.
const MOST_KEPT: usize = 8;

/// An emanation takes the place of its like, and an action that a spell grants moves that spell's zone, which
/// lasts no longer for that.
pub fn begin(fight: &mut Fight, act: &Act, aim: Aim, rounds: u16) {
    let (owner, encounter) = (act.actor, fight.encounter);
    if !fight.is_able(owner) {
        return;
    }
    let (action, spell_of) = (&encounter[act.action], |id: ActionId| encounter[id].casting.map(|spell| spell.name));
    let is_an_emanation = action.area.is_some_and(|area| area.shape == Shape::Emanation);
    let is_moved = |old: ActionId| {
        old == act.action
            || (spell_of(old).is_some() && spell_of(old) == spell_of(act.action))
            || (action.concentration && encounter[old].concentration)
    };
    let moved = fight.ties[owner].zones.iter().find(|old| action.granted && is_moved(old.action));
    let (rounds_left, dealt) = moved.map_or((rounds, 0), |old| (old.rounds_left, old.dealt));
    end_where(fight, owner, |old| {
        (is_an_emanation && old.action == act.action) || (action.granted && is_moved(old.action))
    });
    if fight.ties[owner].zones.len() >= MOST_KEPT {
        end(fight, owner, 0);
    }
    let number = fight.ties[owner].zones.last().map_or(0, |last| last.number.wrapping_add(1));
    let zone = Zone { action: act.action, aim, rounds_left, dealt, number, dc_shift: act.dc_shift };
    fight.ties[owner].zones.push(zone);
    fight.state.zone_owners.push(owner);
    answer_change(fight, owner);
    let kept = Kept::new(fight, owner, zone);
    spread(fight, &kept, 0);
    if let Some(level) = kept.lasting.quenches.filter(|_| fight.state.on_grid) {
        quench(fight, &kept, level);
    }
}

/// Ends the spells of at most this level whose light reaches into a zone.
#[cold]
fn quench(fight: &mut Fight, dark: &Kept, level: u8) {
    let is_weak = |spell: Option<Spell>| spell.is_some_and(|spell| spell.level <= level && !spell.instantaneous);
    let (encounter, squares) = (fight.encounter, dark.aim(fight).squares(&fight.state.grid, dark.area));
    let is_met = |from: Space, radius: i32| radius > 0 && squares.iter().any(|&it| from.gap(it.into()) <= radius);
    for lit in terms::near(fight, dark.owner) {
        if is_weak(lit.action.casting) && is_met(lit.aim(fight).middle(lit.area), lit.lasting.light.1.into()) {
            end_where(fight, lit.owner, |zone| zone.number == lit.zone.number);
            effects::end_from(fight, lit.owner, |infliction| infliction.spell == lit.action.casting);
        }
    }
    for id in nearby::listed_near(fight, dark.owner, List::Shining).into_iter().chain([dark.owner]) {
        let is_put_out = |view: &View, _: &Effect, infliction: &Infliction| {
            let radius = infliction.traits.iter().map(|&each| encounter[each].modifiers.senses.light).max();
            is_weak(infliction.spell) && is_met(view.space(id), 2 * i32::from(radius.unwrap_or(0)))
        };
        for light in effects::matching(fight, id, is_put_out) {
            let spell = (light.source, encounter[light.infliction].spell);
            effects::end_where(fight, id, |effect, infliction| (effect.source, infliction.spell) == spell);
        }
    }
}

/// Fire takes the squares that it `reaches` out of the zones near a creature that can burn.
#[cold]
pub fn burn(fight: &mut Fight, near: Id, reaches: impl Fn(&View, Space) -> bool) {
    for kept in terms::near(fight, near) {
        let Some(flames) = kept.lasting.burns else { continue };
        let is_burnt = |square: &Square| reaches(fight, fight.board().grounded((*square).into()));
        let (burnt, left): (Vec<_>, _) = fight.state.grid.laid(kept.key()).iter().copied().partition(is_burnt);
        let mut caught = kept.those_near(fight, 0);
        caught.retain(|&mut id| {
            let space = fight.space(id);
            kept.covers(fight, space) && space.any_square(|square| burnt.contains(&square))
        });
        fight.state.grid.lay(kept.key(), kept.lasting.terrain, left);
        for id in caught {
            settle_inside(fight, &kept, id);
            effects::inflict(fight, id, flames, Some(kept.owner), 0);
        }
    }
}

fn answer_change(fight: &mut Fight, owner: Id) {
    fight.battle().into_iter().for_each(|battle| surroundings::survey(fight, battle));
    status::refresh(fight, owner);
}

/// Lays a zone's terrain and its effect on those inside, now that it is new or has moved by so many squares.
fn spread(fight: &mut Fight, kept: &Kept, moved: i32) {
    if !fight.state.on_grid {
        return;
    }
    if kept.lasting.terrain != Terrain::Open {
        let squares = kept.aim(fight).squares(&fight.state.grid, kept.area);
        fight.state.grid.lay(kept.key(), kept.lasting.terrain, squares);
    }
    if kept.lasting.inside.is_some() {
        kept.those_near(fight, moved).into_iter().for_each(|id| settle_inside(fight, kept, id));
    }
}

fn settle_inside(fight: &mut Fight, kept: &Kept, id: Id) {
    if let Some(inside) = kept.lasting.inside {
        let is_inside = |each: Kept| each.lasting.inside == Some(inside) && each.contains(fight, fight.space(id));
        let holds = terms::kept_by(fight, kept.owner).any(is_inside) && kept.affects(fight, id);
        surroundings::set_state(fight, id, inside, Some(kept.owner), holds);
    }
}

/// Gives a creature the effects of the zones that it is in, and no others.
pub fn settle(fight: &mut Fight, id: Id) {
    let mut zones = SmallVec::<[Kept; 2]>::new();
    terms::each_near(fight, id, |kept| {
        if kept.lasting.inside.is_some() {
            zones.push(kept);
        }
    });
    zones.iter().for_each(|kept| settle_inside(fight, kept, id));
}

/// An owner has come to rest, and its emanations with it.
pub fn follow(fight: &mut Fight, owner: Id) {
    for kept in &terms::kept_by(fight, owner).filter(Kept::follows_its_owner).collect::<SmallVec<[_; 2]>>() {
        spread(fight, kept, 0);
        fight.ties[owner].distinct_holders().into_iter().for_each(|id| settle_inside(fight, kept, id));
    }
}

/// Zones strike a creature that enters them, and its own strike those that they move onto.
#[inline(never)]
pub fn answer_move(fight: &mut Fight, id: Id, from: Space, to: Space) {
    for kept in &terms::near(fight, id) {
        if kept.owner == id && kept.follows_its_owner() {
            sweep(fight, kept, Aim::around(from), from.steps_to(fight.space(id)));
        } else if kept.strikes_a_step(fight, from, to) {
            strike(fight, kept, id);
        }
    }
}

/// A zone has moved by so many squares from an `old` aim.
fn sweep(fight: &mut Fight, kept: &Kept, old: Aim, moved: i32) {
    spread(fight, kept, moved);
    for id in kept.those_near(fight, 0).into_iter().filter(|_| kept.lasting.on_entry && !kept.lasting.each_step) {
        let space = fight.space(id);
        if kept.has_in_its_core(fight, &kept.aim(fight), space) && !kept.has_in_its_core(fight, &old, space) {
            strike(fight, kept, id);
        }
    }
}

/// No zone strikes a creature twice in one turn, unless it does so for each step.
pub fn strike(fight: &mut Fight, kept: &Kept, id: Id) {
    let (Zone { action, dc_shift, .. }, owner) = (kept.zone, kept.owner);
    let is_new = kept.lasting.each_step || !fight.state.struck.contains(&(owner, action, id));
    if is_new && fight.state.contested && kept.strikes(fight) && kept.affects(fight, id) {
        fight.state.struck.push((owner, action, id));
        fight.work.push(Task::Perform(Act { depth: 1, zone: true, dc_shift, ..Act::on(owner, action, id) }));
    }
}

/// Counts a hit against the limit of the zone that dealt it, if one did.
#[inline(never)]
pub fn wear(fight: &mut Fight, owner: Id, hit: &Hit) {
    let has_dealt_it = |kept: &Kept| {
        hit.blow.cause == Cause::Action(kept.zone.action)
            && (!fight.state.on_grid || kept.covers(fight, fight.space(hit.target)))
    };
    let found = terms::kept_by(fight, owner).enumerate().find(|(_, kept)| has_dealt_it(kept));
    if let Some((place, limit)) = found.and_then(|(place, kept)| Some((place, kept.lasting.damage_limit?))) {
        let dealt = &mut fight.ties[owner].zones[place].dealt;
        *dealt = dealt.saturating_add(hit.taken.min(limit.into()) as u16);
        if *dealt >= limit {
            end(fight, owner, place);
        }
    }
}

/// As their owner's turn starts, zones run out or drift.
#[inline(never)]
pub fn age(fight: &mut Fight, owner: Id) {
    fight.mark_progress();
    fight.ties[owner].zones.iter_mut().for_each(|zone| zone.rounds_left -= 1);
    end_where(fight, owner, |zone| zone.rounds_left == 0);
    for place in 0..fight.ties[owner].zones.len() {
        let Some(mut kept) = terms::kept_by(fight, owner).nth(place) else { break };
        if let (old, drift @ 1..) = (kept.zone.aim, kept.lasting.drift)
            && fight.state.on_grid
            && !kept.follows_its_owner()
        {
            kept.zone.aim = old.drifted(drift);
            fight.ties[owner].zones[place] = kept.zone;
            fight.note(Event::Drifted { who: owner, action: kept.zone.action, from: old, to: kept.zone.aim });
            fight.in_order(|fight| sweep(fight, &kept, old, drift));
        }
    }
}

#[inline]
pub fn end_where(fight: &mut Fight, owner: Id, ends: impl Fn(&Zone) -> bool) {
    while let Some(place) = fight.ties[owner].zones.iter().position(&ends) {
        end(fight, owner, place);
    }
}

fn end(fight: &mut Fight, owner: Id, place: usize) {
    let zone = fight.ties[owner].zones.remove(place);
    let (kept, state) = (Kept::new(fight, owner, zone), &mut *fight.view.state);
    if let Some(place) = state.zone_owners.iter().rposition(|&other| other == owner) {
        state.zone_owners.swap_remove(place);
    }
    state.grid.lift(kept.key());
    fight.note(Event::Faded { who: owner, action: zone.action, aim: zone.aim });
    fight.ties[owner].distinct_holders().into_iter().for_each(|holder| settle_inside(fight, &kept, holder));
    answer_change(fight, owner);
}

/// An area has been put down that moves about, that bears on other zones, or that further actions may ask about.
#[inline(never)]
pub fn answer_area(fight: &mut Fight, act: &Act, area: &Area, aim: Aim) {
    let action = &fight.encounter[act.action];
    if action.is_leashed {
        note_whereabouts(fight, act, aim.middle(area));
    }
    if !action.steps.is_empty() {
        fight.state.followed_area = Some((act.actor, act.action, aim));
    }
    if fight.plan.facts(act.action).ignites {
        burn(fight, act.actor, |view, square| aim.covers(&view.state.grid, area, square));
    }
    for kept in terms::near(fight, act.actor) {
        let is_of_its_kind = kept.action.tags.iter().any(|tag| action.disperses.contains(tag));
        if is_of_its_kind && aim.covers(&fight.state.grid, area, kept.aim(fight).middle(kept.area)) {
            end_where(fight, kept.owner, |zone| zone.number == kept.zone.number);
        }
    }
}

#[cold]
pub fn note_whereabouts(fight: &mut Fight, act: &Act, space: Space) {
    let (spell, round) = (fight.encounter[act.action].begun_by, fight.state.round);
    fight.state.whereabouts.retain(|old| (old.owner, old.spell) != (act.actor, spell));
    fight.state.whereabouts.push(Whereabouts { owner: act.actor, spell, space, round });
}
