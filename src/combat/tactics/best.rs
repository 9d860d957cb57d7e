//! `best` tactics: weighs a creature's options against each other.

use super::{
    context::{Context, Rated},
    first_aid,
    healing_needs::Needs,
    holding_back,
    menu::{Family, Menu},
    neighbours,
    options::{self, NO_BAR},
    paths,
    score::weights::{ABOUT_AS_GOOD, NEGLIGIBLE},
    targets,
};
use crate::{
    combat::{choice::Choice, state::Id, terms::cost},
    rules::Feature,
    scenario::{ActionId, Cost, On, Targeting},
};

/// Takes whatever is free, then the better order of the action and the bonus action, then an extra action.
#[inline(never)]
pub fn choose(cx: &mut Context) -> Option<Choice> {
    let (view, actor) = (cx.view, cx.actor);
    let (granted, menu) = (&options::granted(view, actor)[..], &cx.profile(actor).menu);
    for _ in 0..paths::MOST_TRIES {
        let mut best = best_for(cx, menu, Cost::Free, granted);
        if best.is_none() {
            let action = best_for(cx, menu, Cost::Action, granted);
            if cost::has_time_for(view, actor, Cost::Action)
                && let Some(aid) = first_aid::better_than(cx, action.map_or(0.0, |rated| rated.value))
            {
                return Some(aid);
            }
            let bonus = if action.is_none_or(|action| has_an_opener(cx, &action, granted)) {
                best_for(cx, menu, Cost::Bonus, granted)
            } else {
                None
            };
            best = match (action, bonus) {
                (Some(action), Some(bonus)) => {
                    Some(if goes_first(cx, &bonus, &action) { in_concert(cx, bonus, action.target) } else { action })
                }
                // With nobody to act against from here, it keeps its feet free.
                (None, Some(bonus)) if cx.book[bonus.action].roots && view.state.on_grid => None,
                (action, bonus) => action.or(bonus),
            };
        }
        let best =
            best.or_else(|| best_for(cx, menu, Cost::Extra, granted).filter(|extra| suits_its_stance(cx, extra)))?;
        if let Some(chosen) = options::commit(cx, &best) {
            return Some(Choice::Use(chosen));
        }
    }
    None
}

/// Of its own and its `granted` options at one cost, the one that is worth most after its price, if any is worth taking.
#[inline(always)]
pub fn best_for(cx: &mut Context, menu: &Menu, cost: Cost, granted: &[ActionId]) -> Option<Rated> {
    let own = &menu[cost];
    if (own.is_empty() && granted.is_empty()) || !cost::has_time_for(cx.view, cx.actor, cost) {
        None
    } else {
        best_among(cx, cost, own, granted)
    }
}

#[inline(never)]
fn best_among(cx: &mut Context, cost: Cost, own: &[Family], granted: &[ActionId]) -> Option<Rated> {
    let (encounter, squares, mut best) = (cx.view.encounter, options::squares_before(cx, cost), None);
    let (mut more, mut own) =
        (granted.iter().filter(|&&id| encounter[id].cost == cost && !encounter[id].only_moves()), own.iter());
    while let Some(family) = own.next().copied().or_else(|| more.next().map(|&id| Family::of_one(id))) {
        weigh(cx, family, squares, &mut best);
    }
    best
}

/// A spell is weighed from its highest slot down, for as long as a lower could still be the best: none is worth more
/// than the one above it, or costs less than the lowest.
#[inline(always)]
fn weigh(cx: &mut Context, Family { lowest, highest }: Family, squares: i32, best: &mut Option<Rated>) {
    let (view, book, cheapest) = (cx.view, cx.book, &cx.book[lowest]);
    let is_needless =
        |cx: &mut Context| cheapest.remedy.is_some_and(|remedy| book.prunes && !is_needed(cx, lowest, remedy));
    if !cost::is_allowed(view, cx.actor, &view.encounter[lowest])
        || !holding_back::is_timely(cx, lowest, &view.encounter[lowest])
        || is_needless(cx)
    {
        return;
    }
    let mut most = best.map_or(NEGLIGIBLE, |best| best.value);
    for id in (lowest.0..=highest.0).rev().map(ActionId) {
        let (action, profile) = (&view.encounter[id], &book[id]);
        if !action.is_limited()
            || (cost::can_afford(view, cx.actor, id, action) && holding_back::fits_the_pace(cx, id, action))
        {
            let bar = if action.area.is_some() && book.prunes { profile.before_price(most) } else { NO_BAR };
            let rated = options::rate_within(cx, id, squares, bar);
            if let Some(rated) = rated
                && let value = profile.after_price(rated.value)
                && value > most
            {
                (most, *best) = (value, Some(Rated { value, ..rated }));
            }
            // A rule that picks the target may pick another for a lower slot.
            let is_spent =
                |rated: Rated| cheapest.after_price(rated.ceiling) <= most && cx.targeting() != Targeting::Random;
            if id != lowest && book.prunes && rated.is_none_or(is_spent) {
                return;
            }
        }
    }
}

fn is_needed(cx: &mut Context, id: ActionId, remedy: Needs) -> bool {
    remedy.meets(if cx.view.encounter[id].on == On::User {
        Needs::of(cx.view, cx.actor)
    } else {
        neighbours::needs_of_friends(cx)
    })
}

/// An extra action is too slight to leave the rear for, and a limited one too dear to throw a javelin with.
fn suits_its_stance(cx: &Context, extra: &Rated) -> bool {
    let (view, lead) = (cx.view, &cx.view.encounter[extra.lead]);
    if lead.on != On::Enemy || !view.state.on_grid {
        return true;
    }
    if !view.form[cx.actor].in_melee {
        return lead.range.is_some() || view.is_within(cx.actor, extra.target, extra.within);
    }
    let is_thrown =
        lead.range.is_some() && lead.attack.is_some() && lead.reach.is_none_or(|reach| extra.within > reach);
    !(is_thrown && extra.lead != extra.action && view.encounter[extra.action].is_limited())
        || view.hp[cx.actor].is_bloodied()
}

/// A bonus action that sets up a blow goes on the enemy whom the blow is for, if it is about as good there.
fn in_concert(cx: &mut Context, bonus: Rated, target: Id) -> Rated {
    let profile = &cx.book[bonus.action];
    let could_move =
        profile.sets_up && cx.view.plan.facts(bonus.action).is_one_on_one && !cx.view.allied(cx.actor, target);
    let there = could_move.then(|| targets::rate_on(cx, bonus.action, target)).flatten();
    there.filter(|there| there.value >= ABOUT_AS_GOOD * (bonus.value + profile.price)).unwrap_or(bonus)
}

/// Whether any bonus action could go before this action. The others are weighed after it.
#[inline(always)]
fn has_an_opener(cx: &Context, action: &Rated, granted: &[ActionId]) -> bool {
    let could_open = |id: ActionId| cx.book[id].sets_up || excludes(cx, id, action.action);
    !cx.book.prunes
        || cx.profile(cx.actor).menu[Cost::Bonus].iter().any(|family| could_open(family.lowest))
        || granted.iter().any(|&id| cx.view.encounter[id].cost == Cost::Bonus && could_open(id))
}

fn excludes(cx: &Context, bonus: ActionId, action: ActionId) -> bool {
    let (one, other) = (&cx.view.encounter[bonus], &cx.view.encounter[action]);
    (!one.slots.is_empty() && !other.slots.is_empty())
        || (one.concentration && other.concentration)
        || !cx.view.status[cx.actor].features.is_disjoint(Feature::OneThing | Feature::ActionOrBonus)
}

/// A bonus action goes first if it sets the action up, or is worth more and they exclude each other.
fn goes_first(cx: &Context, bonus: &Rated, action: &Rated) -> bool {
    let (profile, must_move) =
        (&cx.book[bonus.action], |rated: &Rated| !cx.view.is_in_range(cx.actor, rated.target, rated.within));
    if excludes(cx, bonus.action, action.action) {
        bonus.value > action.value
    } else {
        profile.sets_up && (!profile.roots || must_move(bonus) || !must_move(action))
    }
}
