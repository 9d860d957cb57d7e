//! Keeps a creature's form, size and side in step with its effects.

use super::{Fight, Task, hit_points, presence, status};
use crate::{
    combat::{
        field::Space,
        state::{CoveredForm, Event, Form, Id, Passage, Stock, View, nearby},
        terms::summons,
    },
    rules::Feature,
    scenario::{CreatureId, Infliction, SideId, Square},
};

/// The latest effect of each kind counts. Control lapses while its holder is down, and once its source has left the field.
#[inline(never)]
pub fn settle(fight: &mut Fight, id: Id) {
    let (own, is_alive) = (fight.identity[id], !fight.life(id).is_dead());
    let latest = fight.effects[id].iter().rev().map(|effect| (&fight.encounter[effect.infliction], effect.source));
    let form =
        latest.clone().find_map(|(infliction, _)| summons::form_of(fight, id, infliction)).unwrap_or(own.creature);
    let side_by = |feature: Feature| {
        let sources = latest
            .clone()
            .filter(|(infliction, _)| infliction.features.contains(feature))
            .filter_map(|(_, source)| source);
        sources.filter(|&source| source != id).find_map(|source| side_served(fight, id, source))
    };
    let is_controlled = fight.has_feature(id, Feature::Controlled) && fight.life(id).is_up();
    let side = side_by(Feature::Controlled)
        .filter(|_| is_controlled)
        .or_else(|| side_by(Feature::Summoned))
        .unwrap_or(own.side);
    let growth = i8::from(fight.has_feature(id, Feature::Enlarged)) - i8::from(fight.has_feature(id, Feature::Reduced));
    if side != fight.side_id(id) {
        fight.note(Event::Turned { who: id, side });
        presence::change_sides(fight, id, side);
        settle_followers(fight, id);
    }
    // The dead keep their form, for whatever answers their death.
    if is_alive && form != fight.form[id].creature {
        fight.note(Event::Became { who: id, creature: form });
        abandon_routines(fight, id, form == own.creature);
        change_form(fight, id, form);
    } else if is_alive && growth != fight.form[id].growth {
        change_size(fight, id, growth);
    }
}

/// A curse from an earlier fight still turns its victim on its friends.
fn side_served(view: &View, id: Id, source: Id) -> Option<SideId> {
    if view.presence[source].present {
        return Some(view.side_id(source));
    }
    let is_from_before = view.presence[id].present && !view.vitality[source].fled;
    view.battle().filter(|_| is_from_before)?.sides.iter().copied().find(|&side| side != view.identity[id].side)
}

/// Those whom a creature has summoned or controls follow it to another side, or are free once it has gone.
pub fn settle_followers(fight: &mut Fight, id: Id) {
    for holder in fight.ties[id].distinct_holders() {
        if !fight.status[holder].features.is_disjoint(Feature::Summoned | Feature::Controlled) {
            settle(fight, holder);
        }
    }
}

/// The attacks of the form that it leaves are over. A routine may go on from taking a form, but not from losing one.
fn abandon_routines(fight: &mut Fight, id: Id, reverts: bool) {
    fight.work.ledger.agenda.retain(|task| match task {
        Task::Again(act, _) | Task::Strike(act, _) => act.actor != id,
        Task::Step(act, ..) => act.actor != id || !reverts,
        _ => true,
    });
}

/// A form that is beginning has spent nothing, and may lend its hit points.
pub fn begin_form(fight: &mut Fight, id: Id, infliction: &Infliction) {
    let Some(creature) = summons::form_of(fight, id, infliction) else { return };
    fight.state.covered_forms.retain(|form| (form.id, form.creature) != (id, creature));
    if infliction.lends_hp {
        let hp = fight.encounter[creature].hp;
        hit_points::offer_temporary(fight, id, hp, false);
        fight.vitality[id].has_lent_hp |= fight.temp_hp[id].0 == hp;
    }
}

/// What is left of the hit points that a form has lent goes with it.
pub fn take_back_hit_points(fight: &mut Fight, id: Id) {
    if fight.vitality[id].has_lent_hp && fight.temp_hp[id].0 > 0 {
        hit_points::offer_temporary(fight, id, 0, true);
    }
}

/// A combatant is so many sizes larger than its stat block says.
fn change_size(fight: &mut Fight, id: Id, growth: i8) {
    let goal = nearest_enemy(fight, id);
    presence::refile_around(fight, id, |fight| {
        fight.form[id].growth = growth;
        resize(fight, id, goal);
    });
}

/// One that shrinks on its own turn loses no ground by it.
fn nearest_enemy(view: &View, id: Id) -> Option<Square> {
    let foes = (view.state.on_grid && view.presence[id].in_play && view.is_own_turn(id))
        .then(|| nearby::foes(view, id, nearby::SHORTLIST, 1));
    foes?.into_iter().min_by_key(|&foe| view.gap(id, foe)).map(|foe| view.space(foe).corner)
}

/// One that shrinks keeps the part of its space that is nearest to a `goal`.
fn resize(fight: &mut Fight, id: Id, goal: Option<Square>) {
    let (old, span) = (fight.space(id), fight.size(id).squares());
    let toward = |from: i32, to: i32| (to - from).clamp(0, (old.span - span).max(0));
    let shift = goal.map_or((0, 0), |goal| (toward(old.corner.x, goal.x), toward(old.corner.y, goal.y)));
    let space = Space { span, ..old.shifted(shift) };
    if fight.state.on_grid && space != fight.space(id) {
        fight.note(Event::Moved {
            who: id,
            to: space.corner,
            level: space.level,
            span: space.span,
            feet: 0,
            how: Passage::Carried,
        });
    }
    (fight.position[id].square, fight.position[id].span) = (space.corner, space.span);
}

/// A combatant fights with another stat block, and keeps its own hit points.
pub fn change_form(fight: &mut Fight, id: Id, creature: CreatureId) {
    presence::refile_around(fight, id, |fight| {
        swap_pools(fight, id, creature);
        fight.form[id] = Form::of(fight.plan, creature);
        resize(fight, id, None);
    });
    status::refresh(fight, id);
    status::update_defenses(fight, id);
}

/// A new form comes with full pools, and one that another has only covered comes back as it was.
fn swap_pools(fight: &mut Fight, id: Id, creature: CreatureId) {
    let (encounter, own, old) = (fight.encounter, fight.identity[id].creature, fight.form[id].creature);
    let (pools, covered) = (&mut fight.view.pools[id].0, &mut fight.view.state.covered_forms);
    let kept = covered.extract_if(.., |form| (form.id, form.creature) == (id, creature)).next();
    let full = || encounter[creature].pools.iter().map(|pool| Stock { left: pool.start, reserve: 0 }).collect();
    let stocks = if creature == own { Vec::new() } else { kept.map_or_else(full, |form| form.stocks) };
    let stocks: Vec<_> = pools.splice(..pools.len() - encounter[own].pools.len(), stocks).collect();
    if !stocks.is_empty() {
        covered.push(CoveredForm { id, creature: old, stocks });
    }
}
