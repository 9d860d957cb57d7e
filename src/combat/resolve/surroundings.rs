//! What a creature meets where it goes: hazards, zones, water, soil and the hidden.

use super::{Act, Fight, Task, effects, stealth, zones};
use crate::{
    combat::{
        field::Space,
        plan::List,
        state::{Effect, Id, View, nearby},
        terms::{self, gaits, ground, targeting, zones::Kept},
    },
    rules::{Feature, Light, Obscured},
    scenario::{ActionId, Battle, InflictionId, Spot},
};

pub fn open(fight: &mut Fight, battle: &Battle) {
    let state = &mut *fight.view.state;
    state.zone_owners.clear();
    state.is_vertical = state.on_grid && state.grid.board.has_heights;
    survey(fight, battle);
}

/// Works out again what the field and its zones could do to anyone.
pub fn survey(fight: &mut Fight, battle: &Battle) {
    let is_gloomy = |spot: &Spot| spot.light == Some(Light::Dark) || spot.obscured == Some(Obscured::Heavily);
    let is_a_veil = |kept: Kept| kept.lasting.blocks_sight(false);
    let (owners, on_grid) = (&fight.state.zone_owners, fight.state.on_grid);
    // Among many zones it is cheaper to assume a veil than to look for one.
    let has_veils = || {
        owners.len() > nearby::SHORTLIST
            || owners.iter().any(|&owner| terms::zones::kept_by(fight, owner).any(is_a_veil))
    };
    let is_murky = battle.light == Light::Dark || battle.spots().iter().any(is_gloomy) || (on_grid && has_veils());
    let has_pitfalls = on_grid && (fight.board().has_hazards || !owners.is_empty());
    (fight.state.is_murky, fight.state.has_pitfalls) = (is_murky, has_pitfalls);
}

/// A creature has gone from one space to another, willingly or not.
#[inline]
pub fn meet(fight: &mut Fight, id: Id, from: Space, to: Space) {
    if fight.state.has_pitfalls {
        fight.in_order(|fight| {
            meet_hazards(fight, id, to);
            zones::answer_move(fight, id, from, to);
        });
    }
}

/// The hazards under a space that have yet to strike a creature this turn.
pub fn waiting_hazards<'v>(view: &'v View, id: Id, space: Space) -> impl Iterator<Item = ActionId> + 'v {
    // After the decision, those who can are taken to step clear.
    let is_exposed = move || {
        view.status[id].features.is_disjoint(Feature::ABSENT)
            && view.presence[id].in_play
            && (view.state.contested || !view.is_able(id))
            && !ground::floats(view, id)
    };
    ground::hazards_under(view, space)
        .filter(move |&hazard| is_exposed() && !view.state.struck.contains(&(id, hazard, id)))
}

#[inline(never)]
pub fn meet_hazards(fight: &mut Fight, id: Id, space: Space) {
    while let Some(hazard) = { waiting_hazards(fight, id, space).next() } {
        fight.state.struck.push((id, hazard, id));
        if targeting::guard_allows(fight, id, hazard, &fight.encounter[hazard], id) {
            fight.work.push(Task::Perform(Act { depth: 1, zone: true, ..Act::on(id, hazard, id) }));
        }
    }
}

/// Brings up to date whatever follows from where a creature is.
#[inline(always)]
pub fn settle(fight: &mut Fight, id: Id) {
    let state = &fight.state;
    if state.is_vertical || state.listed[List::Hiding] > 0 || fight.plan.has_water {
        settle_in_full(fight, id);
    } else if state.has_pitfalls {
        zones::settle(fight, id);
    }
}

#[inline(never)]
fn settle_in_full(fight: &mut Fight, id: Id) {
    set_state(fight, id, InflictionId::SUBMERGED, None, ground::is_under_water(fight, id));
    if fight.state.on_grid {
        set_state(fight, id, InflictionId::BURROWED, None, gaits::is_underground(fight, fight.space(id)));
        zones::settle(fight, id);
        if fight.state.listed[List::Hiding] > 0 {
            stealth::look_around(fight, id);
        }
    }
}

/// Begins or ends an effect that lasts for as long as something `holds`.
pub fn set_state(fight: &mut Fight, id: Id, what: InflictionId, source: Option<Id>, holds: bool) {
    let is_it = |effect: &Effect| (effect.infliction, effect.source) == (what, source);
    match (holds, fight.effects[id].iter().any(is_it)) {
        (true, false) => effects::inflict(fight, id, what, source, 0),
        (false, true) => effects::end_where(fight, id, |effect, _| is_it(effect)),
        _ => {}
    }
}
