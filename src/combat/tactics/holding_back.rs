//! What `best` holds back: resources for later fights, and the spell that it concentrates on.

use super::context::Context;
use crate::{
    combat::{
        plan::List,
        state::{Id, View},
        terms::{cost, effects},
    },
    scenario::{Action, ActionId, On},
};

/// So many rounds without an attack roll make a lull.
const A_LULL: u16 = 3;

/// Whether the actor can pay for an action, and has no reason to hold it back.
#[inline(always)]
pub fn is_sensible(cx: &Context, id: ActionId, action: &Action) -> bool {
    cost::can_pay(cx.view, cx.actor, id, action)
        && (!cx.plays_best() || (is_timely(cx, id, action) && fits_the_pace(cx, id, action)))
}

/// Whether it would cost no spell that is still of use, and does not come too soon.
#[inline(always)]
pub fn is_timely(cx: &Context, id: ActionId, action: &Action) -> bool {
    let drops_a_spell = action.concentration && !action.granted && has_a_spell_to_lose(cx.view, cx.actor);
    !drops_a_spell && !is_premature(cx, id, action)
}

/// Whether an action leaves enough for the fights to come. A side in trouble holds nothing back, nor does a creature
/// with nothing else to fight with.
#[inline(always)]
pub fn fits_the_pace(cx: &Context, id: ActionId, action: &Action) -> bool {
    !cx.view.state.has_reserves || !action.is_limited() || !cx.plays_best() || can_spare(cx.view, cx.actor, id, action)
}

#[inline(never)]
fn can_spare(view: &View, who: Id, id: ActionId, action: &Action) -> bool {
    let is_in_trouble = || {
        let side = view.side_index(who);
        2 * side.strength.hp < side.starting_hp || !side.lists[List::Down].is_empty()
    };
    let has_no_fallback = || {
        view.creature(who)
            .choices
            .iter()
            .map(|&other| &view.encounter[other])
            .all(|other| other.is_limited() || other.on != On::Enemy)
    };
    cost::has_the_means(view, who, id, action, |stock| stock.left.saturating_sub(stock.reserve))
        || (view.presence[who].present && (is_in_trouble() || (action.on == On::Enemy && has_no_fallback())))
}

/// Whether it concentrates on anything but what holds enemies who have already fallen.
#[inline]
fn has_a_spell_to_lose(view: &View, actor: Id) -> bool {
    let matters = |&holder: &Id| {
        (view.allied(actor, holder) || view.presence[holder].is(List::Up))
            && effects::sources(view, holder, |each| each.concentration).any(|source| source == Some(actor))
    };
    effects::is_concentrating(view, actor)
        && (view.ties[actor].zones.iter().any(|zone| view.encounter[zone.action].concentration)
            || view.ties[actor].holders.iter().any(matters))
}

/// While walls keep the sides apart, nobody keeps getting ready.
#[inline(always)]
fn is_premature(cx: &Context, id: ActionId, action: &Action) -> bool {
    let state = &cx.view.state;
    state.round > state.clashed_in + A_LULL
        && action.on != On::Enemy
        && state.on_grid
        && state.grid.board.has_walls
        && !(cx.book[id].mends || cx.view.plan.facts(id).revives)
}
