//! Rates one action, and sets out to take it.

use smallvec::SmallVec;

use super::{
    action_profile::{ActionProfile, AimedAt},
    areas,
    context::{Context, Pick, Rated},
    healing_needs::Needs,
    holding_back, neighbours, paths, routines, score, target_rules, targets,
};
use crate::{
    combat::{
        choice::{Choice, Use},
        plan::Hooks,
        state::{Id, View},
        terms::{cost, effects, movement, targeting, teleport},
    },
    rules::Feature,
    scenario::{Action, ActionId, Cost, FEET, Targeting},
};

/// In place of a bar: every option is to be rated.
pub const NO_BAR: f32 = f32::NEG_INFINITY;

/// The actions that effects let a creature choose among, besides its own.
#[inline(always)]
pub fn granted(view: &View, actor: Id) -> SmallVec<[ActionId; 4]> {
    #[inline(never)]
    fn look(view: &View, actor: Id, options: &mut SmallVec<[ActionId; 4]>) {
        let is_chosen = |&id: &ActionId| view.encounter[id].trigger.is_none() && view.encounter[id].cost != Cost::Part;
        effects::each_gained_trait(view, actor, Hooks::GRANTED_CHOICES, |_, each, _| {
            each.actions.iter().copied().filter(is_chosen).for_each(|id| options.push(id))
        });
    }
    let mut options = SmallVec::new();
    if view.status[actor].hooks.meets(Hooks::GRANTED_CHOICES) {
        look(view, actor, &mut options);
    }
    options
}

/// All that a creature can choose among, in listed order.
pub fn all<'a>(view: &View<'a>, actor: Id) -> impl Iterator<Item = ActionId> + use<'a> {
    view.stat_block(actor).choices.iter().copied().chain(granted(view, actor))
}

/// Whether the actor could take an action now, on its own turn.
#[inline(always)]
pub fn is_open(view: &View, actor: Id, id: ActionId) -> bool {
    let action = &view.encounter[id];
    !matches!(action.cost, Cost::Legendary | Cost::Lair)
        && cost::has_time_for(view, actor, action.cost)
        && cost::can_pay(view, actor, id, action)
}

/// The squares that the actor could move before an action of this cost.
#[inline(always)]
pub fn squares_before(cx: &Context, cost: Cost) -> i32 {
    let is_its_one_thing =
        || cx.view.has_feature(cx.actor, Feature::OneThing) && matches!(cost, Cost::Action | Cost::Bonus | Cost::Part);
    if !cx.view.state.on_grid
        || cx.notes.holds_its_ground
        || cx.notes.unreachable.len() >= paths::MOST_DEAD_ENDS
        || is_its_one_thing()
    {
        0
    } else {
        movement::feet_left(cx.view, cx.actor) / FEET + cx.known.sprint
    }
}

/// The squares that an action itself would carry its user.
pub fn extra_squares(view: &View, actor: Id, action: &Action) -> i32 {
    let teleport = teleport::reach_of(view, actor, action).unwrap_or(0);
    teleport + action.stride.map_or(0, |stride| movement::feet_of(view, actor, stride) / FEET)
}

/// Whom an action would be for, if anyone.
#[inline(always)]
pub fn rate(cx: &mut Context, id: ActionId) -> Option<Rated> {
    by_rule(cx, id).or_else(|| rate_within(cx, &cx.book[id], squares_before(cx, cx.view.encounter[id].cost), NO_BAR))
}

/// The same, after so many `squares`. If it could not be worth more than `bar`, it may go unrated.
#[inline(always)]
pub fn rate_within(cx: &mut Context, action: &ActionProfile, squares: i32, bar: f32) -> Option<Rated> {
    if cx.view.state.on_grid && action.is_direct {
        rate_own_part(cx, action, squares, bar)
    } else {
        rate_any(cx, action.id, squares, bar)
    }
}

#[inline(never)]
fn rate_any(cx: &mut Context, id: ActionId, mut squares: i32, bar: f32) -> Option<Rated> {
    if let Some(rated) = by_rule(cx, id) {
        return Some(rated);
    }
    let (view, action) = (cx.view, &cx.view.encounter[id]);
    if action.moves_its_user() && view.state.on_grid {
        squares += extra_squares(view, cx.actor, action);
    }
    match (action.payload.is_some(), action.steps.is_empty()) {
        (true, true) => rate_own_part(cx, &cx.book[id], squares, bar),
        (_, false) => routines::rate(cx, id, squares),
        (false, true) => {
            let is_futile = action.moves()
                && !action.hide
                && (!view.state.on_grid
                    || (action.teleport.is_some() && teleport::reach_of(view, cx.actor, action).is_none()));
            let value = if action.dodge { score::value_of_dodging(view, cx.weights, cx.actor) } else { 0.0 };
            (!is_futile && targeting::guard_allows(view, cx.actor, id, action, cx.actor))
                .then_some(Rated::new(id, cx.actor, value, 0))
        }
    }
}

/// Without a grid, the enemy that the side's rule points at, if it may be struck.
#[inline(always)]
fn by_rule(cx: &mut Context, id: ActionId) -> Option<Rated> {
    let view = cx.view;
    if view.state.on_grid || !view.plan.facts(id).is_one_on_one {
        return None;
    }
    let action = &view.encounter[id];
    let target =
        target_rules::point_at(cx).filter(|&target| targeting::has_access(view, cx.actor, id, action, target))?;
    let value = if cx.plays_best() { score::value_from_here(cx, id, target) * cx.book[id].full_strikes } else { 0.0 };
    Some(Rated::new(id, target, value, 0))
}

#[inline(always)]
pub fn rate_own_part(cx: &mut Context, action: &ActionProfile, squares: i32, bar: f32) -> Option<Rated> {
    match action.aimed_at {
        AimedAt::OneFoe if !neighbours::has_foe_within(cx, action.reaches.long + squares) => None,
        AimedAt::OneFoe if cx.targeting() != Targeting::Smart => targets::rate_by_rank(cx, action, squares),
        AimedAt::OneFoe if action.is_a_part => rate_a_part(cx, action, squares),
        AimedAt::OneFoe => targets::rate_on_best_foe(cx, action, squares, bar),
        AimedAt::OneFriend if !cx.is_erring() => targets::rate_on_best_friend(cx, action, squares, bar),
        AimedAt::OneFriend | AimedAt::Several => targets::rate_by_rank(cx, action, squares),
        AimedAt::Area => areas::rate(cx, action, squares, bar),
        AimedAt::User => rate_on_itself(cx, action.id),
    }
}

/// An attack is asked about by each routine that has it, and again after each dead end.
#[inline(never)]
fn rate_a_part(cx: &mut Context, action: &ActionProfile, squares: i32) -> Option<Rated> {
    let (choice, moved, known) = cx.scratch.rated[action.id.index()];
    if (choice, moved) == (cx.scratch.choice, squares)
        && !known.is_some_and(|rated| cx.notes.is_set_back_by(rated.target))
    {
        return known;
    }
    let rated = targets::rate_on_best_foe(cx, action, squares, NO_BAR);
    cx.scratch.rated[action.id.index()] = (cx.scratch.choice, squares, rated);
    rated
}

#[inline(never)]
fn rate_on_itself(cx: &mut Context, id: ActionId) -> Option<Rated> {
    let (view, actor, action) = (cx.view, cx.actor, &cx.view.encounter[id]);
    let is_needless = targets::remedy_wanted(cx, id).is_some_and(|remedy| !remedy.meets(Needs::of(view, actor)));
    let is_open = !is_needless && targeting::may_target(view, actor, id, action, actor);
    is_open.then(|| Rated::new(id, actor, score::value_from_here(cx, id, actor) * f32::from(action.times), 0))
}

/// Sets out to take an action. `None`, with a note of why, if the choice should be made again.
#[inline(always)]
pub fn commit(cx: &mut Context, rated: &Rated) -> Option<Use> {
    if cx.view.state.on_grid && !get_into_position(cx, rated) {
        return None;
    }
    if cx.targeting() == Targeting::Smart || cx.view.state.on_grid {
        cx.notes.pick = Some(pick_of(cx.view, rated.lead, rated.target));
    }
    Some(Use { action: rated.action, target: Some(rated.target) })
}

#[inline(never)]
fn get_into_position(cx: &mut Context, rated: &Rated) -> bool {
    let action = &cx.view.encounter[rated.action];
    if action.area.is_some() {
        areas::remember_aim(cx, rated.action);
    }
    if cx.view.is_in_range(cx.actor, rated.target, rated.within) {
        true
    } else if action.stride.is_some() && action.teleport.is_none() {
        paths::approach(cx, rated.target, rated.within, Some(action))
    } else {
        action.moves_its_user()
            || (action.disengage && action.area.is_none())
            || paths::approach(cx, rated.target, rated.within, None)
    }
}

#[inline(always)]
pub fn pick_of(view: &View, attack: ActionId, target: Id) -> Pick {
    Pick { attack, target, effects: view.effects[target].len() as u32 }
}

/// Makes a choice, and makes it again while it leads to a dead end.
#[inline(always)]
pub fn until_committed<'c, 'a>(
    cx: &mut Context<'c, 'a>,
    mut choose: impl FnMut(&mut Context<'c, 'a>) -> Option<Rated>,
) -> Option<Use> {
    for _ in 0..paths::MOST_TRIES {
        let rated = choose(cx)?;
        if let Some(chosen) = commit(cx, &rated) {
            return Some(chosen);
        }
    }
    None
}

/// Whom an action that is under way strikes next. A creature that picks with care stays on the `last` while it stands.
#[inline(always)]
pub fn next_target(cx: &mut Context, id: ActionId, last: Option<Id>) -> Option<Id> {
    by_rule(cx, id).map(|rated| rated.target).or_else(|| search_for_target(cx, id, last))
}

#[inline(never)]
fn search_for_target(cx: &mut Context, id: ActionId, last: Option<Id>) -> Option<Id> {
    let (view, actor, action) = (cx.view, cx.actor, &cx.view.encounter[id]);
    let is_still_open = |last| {
        targeting::may_target(view, actor, id, action, last)
            && view.is_in_range(actor, last, cost::farthest(view, actor, action))
    };
    if last.is_some_and(|last| {
        targets::stays_on(cx, last)
            && cx.book[id].damage > 0.0
            && view.plan.facts(id).is_one_on_one
            && is_still_open(last)
    }) {
        return last;
    }
    for _ in 0..paths::MOST_TRIES {
        let rated = rate_own_part(cx, &cx.book[id], squares_before(cx, action.cost), NO_BAR)?;
        if view.is_in_range(actor, rated.target, rated.within) || paths::approach(cx, rated.target, rated.within, None)
        {
            return Some(rated.target);
        }
    }
    None
}

/// The cheapest action that only moves its user and that `helps`.
pub fn cheapest_move(cx: &Context, helps: impl Fn(&Action) -> bool) -> Option<Choice> {
    let (view, actor) = (cx.view, cx.actor);
    let is_useful = |&id: &ActionId| {
        let action = &view.encounter[id];
        action.moves()
            && is_open(view, actor, id)
            && helps(action)
            && holding_back::fits_the_pace(cx, id, action)
            && targeting::guard_allows(view, actor, id, action, actor)
    };
    let useful = cx.profile(actor).footwork.iter().copied().chain(granted(view, actor)).filter(is_useful);
    useful
        .min_by(|&a, &b| cx.book[a].price.total_cmp(&cx.book[b].price))
        .map(|action| Choice::Use(Use { action, target: None }))
}
