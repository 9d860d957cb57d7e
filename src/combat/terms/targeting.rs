//! Whom an action may be aimed at, and whom an area strikes.

use super::{Scene, effects, guard, hiding, odds, sight};
use crate::{
    combat::state::{Id, View},
    rules::{Condition, Feature},
    scenario::{Action, ActionId, Affects, Area, On, Step},
};

/// Whether an action may be aimed at a creature, wherever the two stand.
#[inline(always)]
pub fn may_target(view: &View, actor: Id, id: ActionId, action: &Action, target: Id) -> bool {
    is_there_for(view, id, target) && has_access(view, actor, id, action, target)
}

/// Whether a creature is in play, or is one of the dead and the action revives.
#[inline(always)]
pub fn is_there_for(view: &View, id: ActionId, target: Id) -> bool {
    let presence = &view.presence[target];
    presence.in_play || (presence.present && view.plan.facts(id).revives)
}

/// The same, for a creature that is known to be in play.
#[inline(always)]
pub fn has_access(view: &View, actor: Id, id: ActionId, action: &Action, target: Id) -> bool {
    (is_in_the_clear(view, actor, target) || gets_through(view, actor, id, action, target))
        && guard_allows(view, actor, id, action, target)
}

#[inline(never)]
fn gets_through(view: &View, actor: Id, id: ActionId, action: &Action, target: Id) -> bool {
    sight::can_affect(view, actor, target)
        && !is_safe_inside(view, actor, id, target)
        && !(is_charmed_by(view, actor, target) && action.on == On::Enemy)
        && (!action.sight || sight::could_see(view, actor, target) || actor == target)
        && (action.area.is_some() || !hiding::is_lost_to(view, actor, target))
}

/// Whether a creature is inside the actor, and the action is for those outside.
#[inline(always)]
fn is_safe_inside(view: &View, actor: Id, id: ActionId, target: Id) -> bool {
    view.has_feature(target, Feature::Swallowed)
        && view.plan.facts(id).is_outward
        && effects::source_of_feature(view, target, Feature::Swallowed) == Some(actor)
}

/// Whether nothing but an action's own guard could keep it from a creature.
#[inline(always)]
pub fn is_in_the_clear(view: &View, actor: Id, target: Id) -> bool {
    sight::are_on_the_field(&view.status[actor], &view.status[target])
        && !view.has(actor, Condition::Charmed)
        && sight::is_plain_to(view, actor, target)
}

#[inline(always)]
pub fn is_charmed_by(view: &View, id: Id, charmer: Id) -> bool {
    view.has(id, Condition::Charmed)
        && effects::sources_of(view, id, Condition::Charmed).any(|by| by == Some(charmer))
        && !odds::is_suspended(view, id, Condition::Charmed)
}

#[inline(always)]
pub fn guard_allows(view: &View, actor: Id, id: ActionId, action: &Action, target: Id) -> bool {
    #[inline(never)]
    fn ask(view: &View, actor: Id, id: ActionId, action: &Action, target: Id) -> bool {
        let source = effects::granter(view, actor, id, action);
        let scene = Scene { source, ..Scene::of_action(view, actor, id, target) };
        match &action.when {
            Some(when) if view.state.is_under_way(actor, id) => guard::still_holds(view, when, &scene),
            when => guard::allows(view, when, &scene),
        }
    }
    !is_guarded(action) || ask(view, actor, id, action, target)
}

/// Whether an action asks its guard about each target.
#[inline(always)]
pub fn is_guarded(action: &Action) -> bool {
    action.when.is_some() && !action.is_judged_once
}

/// Whether an area is meant for creatures of this one's side.
#[inline]
pub fn is_affected(view: &View, user: Id, area: &Area, id: Id) -> bool {
    match area.affects {
        Affects::All => id != user || area.is_placed(),
        Affects::Enemies => !view.allied(user, id),
        Affects::Allies => view.allied(user, id),
    }
}

/// Whether an area would strike a creature that is in play and inside it.
#[inline(always)]
pub fn is_subject_to(view: &View, user: Id, id: ActionId, action: &Action, area: &Area, other: Id) -> bool {
    is_affected(view, user, area, other)
        && (area.count == 1 || !view.state.struck.contains(&(user, id, other)))
        && area.height.is_none_or(|height| view.altitude(other) < height)
        && sight::can_affect(view, user, other)
        && !is_safe_inside(view, user, id, other)
        && (!action.sight || user == other || sight::could_see(view, user, other))
        && guard_allows(view, user, id, action, other)
}

/// Whether an area may leave a creature out.
#[inline]
pub fn could_spare(view: &View, user: Id, area: &Area, id: Id) -> bool {
    area.spare > 0 && id != user && view.allied(user, id)
}

/// The actions that a creature chooses among for one entry of a `use`.
#[inline]
pub fn options_of<'a>(view: &View<'a>, user: Id, step: &'a Step) -> impl Iterator<Item = ActionId> + use<'a> {
    view.encounter.options_of(step, Some(view.form[user].creature))
}
