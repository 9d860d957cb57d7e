//! Which triggered actions could answer an event.

use super::{Scene, circumstances, cost, effects, guard};
use crate::{
    combat::{
        plan::Hooks,
        state::{Circumstance, Id, View},
    },
    scenario::{Action, ActionId, Cost, On, Trigger},
};

fn has_another_party(trigger: Trigger) -> bool {
    use Trigger::*;
    !matches!(trigger, FightStart | TurnStart | TurnEnd | Death | ShortRest | EffectEnd | FailedCheck)
}

/// Whom a triggered action is for, if it has no choice: its own user, or the other party to the event.
#[inline]
pub fn is_pinned(action: &Action) -> bool {
    use Trigger::*;
    action.on == On::User
        || match action.trigger {
            Some(OtherTurnStart | OtherTurnEnd) => true,
            Some(
                Hit | Miss | Missed | Approached | Targeted | Attacked | AllyAttacked | Subjected | Damaged
                | EnemySpell,
            ) => action.area.is_none(),
            _ => false,
        }
}

/// Visits the `wanted` actions of the scene's user that have this trigger, can be paid for, and whose guards hold. With
/// each comes the source of the effect that grants it.
#[inline(always)]
pub fn each_waiting<'a>(
    view: &View<'a>,
    trigger: Trigger,
    scene: &Scene,
    wanted: impl Fn(ActionId, &Action) -> bool,
    mut visit: impl FnMut(ActionId, &'a Action, Option<Id>),
) {
    let mut consider = |id: ActionId, source| {
        let action = &view.encounter[id];
        if wanted(id, action) && is_ready(view, trigger, scene, (id, action), source) {
            visit(id, action, source);
        }
    };
    for &(_, id) in view.stat_block(scene.user).triggers.iter().filter(|(waits_for, _)| *waits_for == trigger) {
        consider(id, None);
    }
    effects::each_gained_trait(view, scene.user, Hooks::trigger(trigger), |_, each, source| {
        each.actions
            .iter()
            .filter(|&&id| view.encounter[id].trigger == Some(trigger))
            .for_each(|&id| consider(id, source));
    });
}

#[inline(never)]
fn is_ready(
    view: &View,
    trigger: Trigger,
    scene: &Scene,
    (id, action): (ActionId, &Action),
    source: Option<Id>,
) -> bool {
    let who = scene.user;
    let is_its_moment = !matches!(trigger, Trigger::SourceTurnStart | Trigger::SourceTurnEnd) || source == scene.other;
    let is_allowed = || match has_another_party(trigger) {
        true => guard::allows(view, &action.when, &Scene { source, ..*scene }),
        // An action that picks its own targets asks its guard about each of them instead.
        false => {
            action.on != On::User
                || guard::allows(view, &action.when, &Scene { source, ..Scene::of_action(view, who, id, who) })
        }
    };
    is_its_moment
        && circumstances::ask(view, scene, Circumstance::CanAnswer(id))
        && (action.when.is_none() || is_allowed())
}

#[inline(always)]
pub fn can_answer(view: &View, who: Id, id: ActionId) -> bool {
    is_affordable(view, who, id, &view.encounter[id]) && is_fit_to_answer(view, who, &view.encounter[id])
}

#[inline(always)]
fn is_fit_to_answer(view: &View, who: Id, action: &Action) -> bool {
    let is_passive =
        || (action.passive || (action.cost == Cost::Free && action.on == On::User)) && !view.life(who).is_dead();
    let is_last_gasp = || matches!(action.trigger, Some(Trigger::Death | Trigger::Drop));
    let is_welcome = view.state.verdict.is_none() || action.on != On::Enemy || action.trigger == Some(Trigger::Death);
    is_welcome && (view.is_able(who) || (!view.vitality[who].fled && (is_passive() || is_last_gasp())))
}

#[inline(always)]
pub fn is_affordable(view: &View, who: Id, id: ActionId, action: &Action) -> bool {
    match action.trigger {
        Some(Trigger::Death) => !action.is_limited() || cost::can_afford(view, who, id, action),
        _ => cost::has_time_for(view, who, action.cost) && cost::can_pay(view, who, id, action),
    }
}
