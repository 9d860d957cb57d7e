//! The order in which a creature thinks of things on its turn, and what it does outside it.

use smallvec::SmallVec;

use super::{
    air, best, burrowing,
    context::{Context, Opening},
    dangers, escapes, first_aid, footwork, holding_back, impasse, instinct, listed, missions, options, score, sneaking,
};
use crate::{
    combat::{
        choice::{Choice, Use},
        plan::List,
        terms::{cost, effects, gaits, movement},
    },
    rules::{Condition, Feature, Gait},
    scenario::{ActionId, Cost, Cue, FEET, On, Tactics, Trigger},
};

#[inline(always)]
pub fn choose(cx: &mut Context) -> Choice {
    let (view, state) = (cx.view, &cx.view.state);
    if cx.notes.opening != Opening::Done
        && let Some(choice) = open(cx)
    {
        return choice;
    }
    if !view.is_able(cx.actor) {
        return Choice::EndTurn;
    }
    if state.listed[List::Ailing] > 0
        && let Some(choice) = first_aid::before_all_else(cx)
    {
        return choice;
    }
    if !state.contested {
        return Choice::EndTurn;
    }
    if cx.notes.is_done {
        return end(cx);
    }
    let choice = match cx.side.tactics {
        _ if cx.is_erring() => listed::any(cx).map(Choice::Use),
        Tactics::Listed => listed::next(cx).map(Choice::Use),
        Tactics::Instinct => instinct::choose(cx),
        _ if best::has_options(cx) => best::choose(cx),
        _ => None,
    };
    choice.unwrap_or_else(|| make_do(cx))
}

/// Standing up, whether this is a turn of mistakes, and the moves that make the rest of the turn possible.
#[inline(always)]
fn open(cx: &mut Context) -> Option<Choice> {
    let (view, actor, side) = (cx.view, cx.actor, cx.side);
    if cx.notes.opening == Opening::Rising {
        let errs = side.tactics == Tactics::Random
            || (side.mistakes > 0 && view.state.contested && cx.lots.pick(1000) < side.mistakes.into());
        (cx.notes.opening, cx.notes.erring) = (Opening::Roaming, errs.then_some(actor));
        cx.notes.is_settled = !view.status[actor].features.is_disjoint(Feature::COMPELLING) && view.state.contested;
        cx.notes.wants_blood = !missions::is_patient(cx);
        if view.has(actor, Condition::Prone) && would_stand(cx) {
            return Some(Choice::StandUp);
        }
    }
    if cx.notes.opening == Opening::Roaming {
        cx.notes.opening = Opening::Slipping;
        if view.state.contested
            && !cx.notes.is_settled
            && view.is_able(actor)
            && let Some(choice) = roam(cx)
        {
            return Some(choice);
        }
    }
    let takes_care = !cx.notes.holds_its_ground
        && view.state.on_grid
        && cx.plays_best()
        && view.state.contested
        && !cx.is_erring()
        && !cx.notes.is_settled
        && view.is_able(actor);
    let choice = if takes_care { footwork::first_steps(cx) } else { None };
    if choice.is_none() {
        cx.notes.opening = Opening::Done;
    }
    choice
}

/// What the field and the objective ask of a creature before it looks for a target.
#[inline(always)]
fn roam(cx: &mut Context) -> Option<Choice> {
    let (view, actor, profile) = (cx.view, cx.actor, cx.profile(cx.actor));
    let is_free = view.state.on_grid && !view.has_feature(actor, Feature::OneThing);
    if view.state.on_grid
        && view.creature(actor).speeds[Gait::Burrow] > 0
        && let Some(choice) = burrowing::tunnel(cx)
    {
        return Some(choice);
    }
    if is_free
        && view.state.has_aims
        && let Some(choice) = missions::set_out(cx)
    {
        return Some(choice);
    }
    if !cx.plays_best() || cx.is_erring() {
        return None;
    }
    if is_free
        && view.state.has_pitfalls
        && let Some(choice) = escapes::leave_what_hinders(cx)
    {
        return Some(choice);
    }
    if is_free
        && gaits::can_fly(view, actor)
        && let Some(choice) = air::take_wing(cx)
    {
        return Some(choice);
    }
    profile.hides.then(|| sneaking::hide(cx, movement::feet_left(view, actor) / FEET / 2))?
}

/// What the field asks of a creature that has done what it can from where it is.
#[inline(always)]
fn take_cover(cx: &mut Context) -> Option<Choice> {
    let (view, actor) = (cx.view, cx.actor);
    if view.state.has_pitfalls
        && let Some(choice) = dangers::step_out(cx)
    {
        return Some(choice);
    }
    let has_acted = cx.plays_best() && view.budget[actor].action_spent;
    let choice = (has_acted && cx.profile(actor).hides)
        .then(|| sneaking::hide(cx, movement::feet_left(view, actor) / FEET))
        .flatten();
    let choice =
        choice.or_else(|| (has_acted && view.state.on_grid && gaits::can_fly(view, actor)).then(|| air::rise(cx))?);
    cx.notes.is_settled = choice.is_some();
    choice
}

/// A Dazed creature would rather act from the ground than spend its turn rising.
#[inline(never)]
fn would_stand(cx: &mut Context) -> bool {
    let (view, actor) = (cx.view, cx.actor);
    let must_choose = view.has_feature(actor, Feature::OneThing) && view.state.contested;
    movement::feet_to_stand(view, actor).is_some()
        && !(must_choose
            && options::all(view, actor).any(|id| options::is_open(view, actor, id) && options::rate(cx, id).is_some()))
}

/// With nothing worth doing from where it is: breaks free, helps the dying, closes in or backs off.
#[inline(always)]
fn make_do(cx: &mut Context) -> Choice {
    let (view, actor) = (cx.view, cx.actor);
    if !view.budget[actor].action_spent
        && let Some(choice) = use_a_spare_action(cx)
    {
        return choice;
    }
    if !cx.notes.is_settled
        && let Some(choice) = take_cover(cx)
    {
        return choice;
    }
    if view.state.on_grid
        && !view.creature(actor).choices.is_empty()
        && let Some(choice) = footwork::reposition(cx)
    {
        return choice;
    }
    if std::mem::take(&mut cx.notes.wants_blood)
        && cx.plays_best()
        && let Some(choice) = best::choose(cx)
    {
        return choice;
    }
    end(cx)
}

#[inline(always)]
fn end(cx: &mut Context) -> Choice {
    let is_biding =
        cx.notes.stays_aloft || cx.notes.holds_its_ground || cx.view.has_feature(cx.actor, Feature::Burrowed);
    if (is_biding && missions::is_patient(cx)) || (cx.side.mistakes > 0 && could_act_from_here(cx)) {
        Choice::Hesitate
    } else {
        Choice::EndTurn
    }
}

#[inline(never)]
fn use_a_spare_action(cx: &mut Context) -> Option<Choice> {
    let help = cost::has_time_for(cx.view, cx.actor, Cost::Action)
        .then(|| first_aid::struggle(cx, 0.0).or_else(|| first_aid::stabilize_if_idle(cx)));
    help.flatten().or_else(|| {
        (cx.plays_best() && cx.view.ties[cx.actor].concentrating > 0).then(|| impasse::recall_the_banished(cx))?
    })
}

#[inline(never)]
fn could_act_from_here(cx: &mut Context) -> bool {
    let (view, actor) = (cx.view, cx.actor);
    options::all(view, actor).any(|id| {
        options::is_open(view, actor, id)
            && !view.encounter[id].only_moves()
            && options::rate_within(cx, &cx.book[id], 0, options::NO_BAR).is_some()
    })
}

pub fn choose_legendary(cx: &mut Context, cost: Cost) -> Option<Use> {
    let (view, actor) = (cx.view, cx.actor);
    if cx.plays_best() {
        let would_show_itself =
            view.has(actor, Condition::Invisible) && Cue::OFFENSES.iter().any(|cue| effects::has_cue(view, actor, cue));
        let granted = options::granted(view, actor);
        return options::until_committed(cx, |cx| {
            if would_show_itself { None } else { best::best_for(cx, &cx.profile(actor).menu, cost, &granted) }
        });
    }
    if cx.side.tactics == Tactics::Instinct {
        return instinct::first_that_tempts(cx, cost);
    }
    let is_open =
        |&id: &ActionId| view.encounter[id].cost == cost && cost::can_pay(view, actor, id, &view.encounter[id]);
    let mut open: SmallVec<[ActionId; 8]> = options::all(view, actor).filter(is_open).collect();
    if cx.side.tactics == Tactics::Random && !open.is_empty() {
        let first = cx.lots.pick(open.len());
        cx.notes.erring = Some(actor);
        open.rotate_left(first);
    }
    options::until_committed(cx, |cx| open.iter().find_map(|&id| options::rate(cx, id)))
}

/// Whether a triggered action is worth what it costs. Only `best` ever holds one back.
pub fn wants(cx: &mut Context, Use { action: id, target }: Use, damage: i32) -> bool {
    let (view, actor, action) = (cx.view, cx.actor, &cx.view.encounter[id]);
    if !cx.plays_best() {
        return true;
    }
    let would_fall_anyway = |target| damage >= view.hp[target].current + view.temp_hp[target].0;
    let is_needless = action.trigger == Some(Trigger::Hit)
        && action.is_limited()
        && action.stride.is_none()
        && target.is_some_and(would_fall_anyway);
    // A lower slot of the same spell may be enough.
    let lower = || &cx.book[ActionId(id.0 - 1)];
    let is_overkill = action.trigger == Some(Trigger::Hit)
        && cx.book[id].is_upcast
        && cost::can_pay(view, actor, lower().id, &view.encounter[lower().id])
        && view.encounter[lower().id].slots.first().is_some_and(|&slot| view.pools[actor][slot].left > 0)
        && target.is_some_and(|target| damage as f32 + 0.8 * lower().damage >= view.hp[target].current as f32);
    if is_needless || is_overkill || !holding_back::fits_the_pace(cx, id, action) {
        return false;
    }
    match target.or((action.on == On::User).then_some(actor)) {
        _ if action.trigger == Some(Trigger::EnemySpell) && action.interrupt.is_some() => {
            score::is_worth_countering(view, action)
        }
        _ if action.interrupt.is_some() || !action.blocks.is_empty() || !view.presence[actor].in_play => true,
        Some(target) => action.payload.is_none() || score::value_from_here(cx, id, target) > 0.0,
        None => options::rate(cx, id).is_some_and(|rated| rated.value > 0.0),
    }
}
