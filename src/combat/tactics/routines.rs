//! Actions that are made of others.

use super::{
    context::{Context, Pick, Rated},
    holding_back, neighbours,
    options::{self, NO_BAR},
    score::weights::NEGLIGIBLE,
    targets,
};
use crate::{
    combat::{
        choice::{Routine, Use},
        state::Id,
        terms::{cost, targeting},
    },
    rules::Denied,
    scenario::{ActionId, Cost, On, Step, Targeting},
};

/// A routine is worth the sum of its parts, and the first of them that is for somebody else says where to stand.
#[inline(never)]
pub fn rate(cx: &mut Context, id: ActionId, squares: i32) -> Option<Rated> {
    let (view, actor, action) = (cx.view, cx.actor, &cx.view.encounter[id]);
    if is_barred_against_all(cx, id) {
        return None;
    }
    let mut lead = action.payload.and_then(|_| options::rate_own_part(cx, &cx.book[id], squares, NO_BAR));
    if action.payload.is_some() && action.on == On::User && lead.is_none() {
        return None;
    }
    let (mut total, one_attack) =
        (lead.map_or(0.0, |own| own.value), view.status[actor].denied.contains(Denied::Multiattack));
    let mut blows = 0;
    for step in action.steps.iter().take(if one_attack { 1 } else { usize::MAX }) {
        let Some(best) = best_of(cx, step, None, squares) else { continue };
        let times = if view.encounter[best.action].is_limited() || one_attack { 1 } else { step.times };
        total += best.value * f32::from(times);
        blows += u32::from(times) * u32::from(cx.book[best.action].damage > 0.0);
        if lead.is_none_or(|lead| lead.target == actor) {
            lead = Some(best);
        }
    }
    let lead =
        lead.filter(|lead| action.payload.is_some() || targeting::guard_allows(view, actor, id, action, lead.target))?;
    total *= if blows > 1 && !cx.book[id].is_a_part { cx.weights.a_routine } else { 1.0 };
    Some(Rated { action: id, value: total, ceiling: total, ..lead })
}

/// Whether a routine of strikes has a guard that no foe passes.
#[inline(always)]
fn is_barred_against_all(cx: &mut Context, id: ActionId) -> bool {
    let (view, actor, action) = (cx.view, cx.actor, &cx.view.encounter[id]);
    let only_strikes = |step: &Step| step.options.iter().all(|&part| view.plan.facts(part).is_one_on_one);
    let picks_a_foe = action.when.is_some()
        && action.payload.is_none()
        && action.steps.iter().all(only_strikes)
        && cx.targeting() == Targeting::Smart;
    picks_a_foe && neighbours::foes(cx).iter().all(|foe| !targeting::guard_allows(view, actor, id, action, foe.id))
}

/// The best of a step's options; for a list, the first that can be used. `only` is the one enemy to weigh them on.
#[inline(never)]
fn best_of(cx: &mut Context, step: &Step, only: Option<Id>, squares: i32) -> Option<Rated> {
    let (view, mut best) = (cx.view, None::<Rated>);
    for (index, id) in targeting::options_of(view, cx.actor, step).enumerate() {
        let action = &view.encounter[id];
        if !holding_back::is_sensible(cx, id, action) {
            continue;
        }
        let rated = match only.filter(|_| action.on == On::Enemy && action.area.is_none() && action.steps.is_empty()) {
            Some(target) => targets::rate_on(cx, id, target),
            None => options::rate_within(cx, &cx.book[id], squares, NO_BAR),
        };
        let Some(mut rated) = rated else { continue };
        if !cx.plays_best() {
            return Some(rated);
        }
        // `any attack` is one strike of an attack, whatever its `times`.
        rated.value = cx.book[id].after_price(rated.value)
            / if index < step.options.len() { 1.0 } else { cx.book[id].full_strikes };
        if best.is_none_or(|best| rated.value > best.value)
            && (rated.value > NEGLIGIBLE || (rated.value >= 0.0 && !action.is_limited()))
        {
            best = Some(rated);
        }
    }
    best
}

/// Blows stay on the routine's target for as long as that is of use.
#[inline(always)]
pub fn choose_part(cx: &mut Context, part: Routine) -> Option<Use> {
    let (view, Routine { step, target, is_pinned, is_repeat }) = (cx.view, part);
    if let Some(target) = target.filter(|&target| {
        !is_pinned && targets::stays_on(cx, target) && !would_step_up_to(cx, target) && !has_changed_afar(cx, target)
    }) {
        if let Some(action) = obvious_attack(cx, step, target, is_repeat) {
            cx.notes.pick = Some(options::pick_of(view, action, target));
            return Some(Use { action, target: Some(target) });
        }
        // A later part that carries farther than a blow may do more to somebody else.
        let is_free_to_turn = |rated: &Rated| !is_repeat && view.encounter[rated.lead].range.is_some();
        if let Some(chosen) = best_of(cx, step, Some(target), 0)
            .filter(|rated| rated.value > NEGLIGIBLE && !is_free_to_turn(rated))
            .and_then(|rated| options::commit(cx, &rated))
        {
            return Some(chosen);
        }
    }
    let cost =
        targeting::options_of(cx.view, cx.actor, step).next().map_or(Cost::Part, |first| cx.view.encounter[first].cost);
    options::until_committed(cx, |cx| {
        best_of(cx, step, target.filter(|_| is_pinned), options::squares_before(cx, cost))
    })
}

/// Whether a target has been laid low, and the actor could go from a longer reach to beside it.
#[inline(always)]
fn would_step_up_to(cx: &Context, target: Id) -> bool {
    let (view, actor) = (cx.view, cx.actor);
    targets::is_laid_low(view, target)
        && (2..=1 + options::squares_before(cx, Cost::Part)).contains(&view.gap(actor, target))
}

/// Whether the last shot left an effect on a target. One that it knocked Prone is now harder to hit than another.
#[inline(always)]
fn has_changed_afar(cx: &Context, target: Id) -> bool {
    let has_changed = |pick: Pick| pick.target == target && pick != options::pick_of(cx.view, pick.attack, target);
    cx.notes.pick.is_some_and(has_changed) && cx.view.gap(cx.actor, target) > 1
}

/// A step's only attack, or the one that was last picked from among these while the enemy is as it was.
#[inline(always)]
fn obvious_attack(cx: &mut Context, step: &Step, target: Id, is_repeat: bool) -> Option<ActionId> {
    let (view, actor) = (cx.view, cx.actor);
    let id = match step.options[..] {
        [only] if !step.any_attack => only,
        _ => {
            let last =
                cx.notes.pick.filter(|pick| is_repeat && *pick == options::pick_of(view, pick.attack, target))?.attack;
            targeting::options_of(view, actor, step).find(|&id| id == last && !view.encounter[id].is_limited())?
        }
    };
    let action = &view.encounter[id];
    let is_open = action.attack.is_some()
        && cx.book[id].damage > 0.0
        && action.steps.is_empty()
        && action.area.is_none()
        && view.is_in_range(actor, target, cost::farthest(view, actor, action))
        && holding_back::is_sensible(cx, id, action)
        && targeting::may_target(view, actor, id, action, target);
    is_open.then_some(id)
}
