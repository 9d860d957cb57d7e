//! `instinct`: how most game masters run monsters. It goes by its own stat block and by what anyone could see.

use super::{
    action_profile::{ActionProfile, AimedAt},
    context::{Context, Rated},
    options,
    score::weights,
};
use crate::{
    combat::{
        choice::{Choice, Use},
        plan::{Plan, USUAL_CHANCE},
        state::{Id, View},
        terms::{cost, effects},
    },
    rules::Ability,
    scenario::{Action, ActionId, Consequence, Cost, CreatureId, On, Tactics},
};

/// The Intelligence modifier from which a creature tends its fallen and keeps its spells up.
const CUNNING: i32 = 0;

/// A creature's actions, the most tempting first: what can run out, then what hits hardest.
pub fn habits(plan: &Plan, actions: &[ActionProfile], id: CreatureId) -> Vec<ActionId> {
    let (encounter, block) = (&plan.encounter, plan.stat_block(id));
    let lure = |id: ActionId| match &actions[id.index()] {
        each if each.healing > 0.0 => f32::MAX,
        each if each.damage > 0.0 => {
            each.damage
                * if each.aimed_at == AimedAt::OneFoe { 1.0 } else { 2.0 }
                * if each.is_limited { 1.2 } else { 1.0 }
        }
        each if each.is_limited && encounter[id].on == On::Enemy && encounter[id].spell.is_none() => {
            block.threat / USUAL_CHANCE
        }
        _ => 0.0,
    };
    let mut habits: Vec<_> = block.choices.iter().copied().filter(|&id| !encounter[id].only_moves()).collect();
    habits.sort_by(|&a, &b| lure(b).total_cmp(&lure(a)));
    habits
}

pub fn choose(cx: &mut Context) -> Option<Choice> {
    let costs = [Cost::Free, Cost::Action, Cost::Bonus, Cost::Extra];
    costs
        .into_iter()
        .find_map(|each| cost::has_time_for(cx.view, cx.actor, each).then(|| first_that_tempts(cx, each))?)
        .map(Choice::Use)
}

/// The first of its habits at one cost that has a plain use.
pub fn first_that_tempts(cx: &mut Context, cost: Cost) -> Option<Use> {
    let (view, actor) = (cx.view, cx.actor);
    let granted = options::granted(view, actor).into_iter().filter(|&id| !view.encounter[id].only_moves());
    let open = cx.profile(actor).habits.iter().copied().chain(granted);
    let mut open =
        open.filter(|&id| view.encounter[id].cost == cost && cost::can_pay(view, actor, id, &view.encounter[id]));
    open.find_map(|id| options::until_committed(cx, |cx| options::rate(cx, id).filter(|rated| tempts(cx, rated))))
}

fn wits(cx: &Context) -> i32 {
    cx.view.creature(cx.actor).modifiers[Ability::Int]
}

/// Whether one that fights at range has the sense to back away.
pub fn keeps_its_distance(cx: &Context) -> bool {
    cx.side.tactics == Tactics::Instinct && wits(cx) >= weights::WITS
}

fn tempts(cx: &Context, rated: &Rated) -> bool {
    let (view, profile, action) = (cx.view, &cx.book[rated.action], &cx.view.encounter[rated.action]);
    let hp = view.hp[rated.target];
    match action.on {
        _ if action.concentration && !action.granted && effects::is_concentrating(view, cx.actor) => false,
        _ if profile.healing > 0.0 && profile.damage == 0.0 => {
            if rated.target == cx.actor {
                hp.is_bloodied()
            } else {
                hp.current == 0 && wits(cx) >= CUNNING
            }
        }
        // It does not know who is proof against what, but it can see that it would catch more friends than foes.
        On::Enemy if action.area.is_some() => {
            rated.value > 0.0
                || (profile.damage > 0.0 && (rated.value > -weights::NEGLIGIBLE || wits(cx) < weights::WITS))
        }
        On::Enemy => profile.damage > 0.0 || (!cx.notes.wants_blood && !has_it_already(view, action, rated.target)),
        On::Ally | On::User => profile.damage > 0.0 || rated.value > weights::NEGLIGIBLE,
    }
}

fn has_it_already(view: &View, action: &Action, target: Id) -> bool {
    let mut results = action.payload.iter().flat_map(|&payload| &view.encounter[payload].results);
    results.any(|result| matches!(result, Consequence::Inflict(what) if effects::has_named(view, target, view.encounter[*what].name)))
}
