//! `best` tactics: weighs a creature's options against each other.

use smallvec::SmallVec;

use super::{
    action_profile::AimedAt,
    context::{Context, Rated},
    first_aid, footwork,
    healing_needs::Needs,
    holding_back, maneuvers,
    menu::{Family, Menu},
    neighbours,
    options::{self, NO_BAR},
    paths,
    score::weights::{ABOUT_AS_GOOD, NEGLIGIBLE},
    targets,
};
use crate::{
    combat::{
        choice::{Choice, Use},
        plan::Hooks,
        state::{Id, View},
        terms::cost,
    },
    rules::Feature,
    scenario::{ActionId, Cost, On, Targeting},
};

/// A bar is lowered to this share, so that rounding never hides a tie.
const ROUNDING: f32 = 0.9999;

/// Whether the actor has anything that costs a part of its turn that it has left.
#[inline(always)]
pub fn has_options(cx: &Context) -> bool {
    let (budget, menu) = (&cx.view.budget[cx.actor], &cx.profile(cx.actor).menu);
    !budget.action_spent
        || !(menu[Cost::Free].is_empty()
            && menu[Cost::Extra].is_empty()
            && (budget.bonus_spent || menu[Cost::Bonus].is_empty()))
        || cx.view.status[cx.actor].hooks.meets(Hooks::GRANTED_CHOICES)
}

/// Whether the best use of the actor's action, from where it is, takes a spell slot.
pub fn would_spend_a_slot(cx: &mut Context) -> bool {
    let best = best_for(cx, &cx.profile(cx.actor).menu, Cost::Action, &[]);
    best.is_some_and(|best| !cx.view.encounter[best.action].slots.is_empty())
}

/// Takes whatever is free, then the better order of the action and the bonus action, then an extra action. What only
/// changes its blows waits until it has chosen to strike.
#[inline(never)]
pub fn choose(cx: &mut Context) -> Option<Choice> {
    let (view, actor) = (cx.view, cx.actor);
    let (granted, menu) = (&options::granted(view, actor)[..], &cx.profile(actor).menu);
    let (has_action, has_bonus) =
        (cost::has_time_for(view, actor, Cost::Action), cost::has_time_for(view, actor, Cost::Bonus));
    let could_sprint = has_action && has_bonus && view.state.on_grid && !cx.profile(actor).footwork.is_empty();
    let sprint = could_sprint.then(|| footwork::sprint(cx)).flatten();
    cx.known.sprint = sprint.map_or(0, |(_, squares)| squares);
    cx.known.blinks = matches!(sprint, Some((Choice::Use(run), _)) if view.encounter[run.action].teleport.is_some());
    for _ in 0..paths::MOST_TRIES {
        let mut best = best_for(cx, menu, Cost::Free, granted);
        let preparation = best.take_if(|free| cx.book[free.action].is_for_its_blows);
        if best.is_none() && has_action {
            best = best_action(cx, menu, granted).filter(|action| !footwork::is_worth_less_than_a_dash(cx, action));
            if let Some(aid) = first_aid::better_than(cx, best.map_or(0.0, |rated| rated.value)) {
                return Some(aid);
            }
            if let Some(blow) = best.filter(|action| preparation.is_some() && cx.book[action.action].damage > 0.0) {
                (cx.notes.planned, best) = (Some((blow.action, view.form[actor].creature)), preparation);
            } else if let Some(action) = best.as_ref().filter(|_| has_bonus) {
                best = opener(cx, &menu[Cost::Bonus], granted, action).or(best);
            }
        }
        if best.is_none() && has_bonus {
            // With nobody to act against from here, it keeps its feet free.
            best = best_for(cx, menu, Cost::Bonus, granted)
                .filter(|bonus| !(cx.book[bonus.action].roots && view.state.on_grid));
        }
        let best =
            best.or_else(|| best_for(cx, menu, Cost::Extra, granted).filter(|extra| suits_its_stance(cx, extra)))?;
        let would_provoke =
            cx.known.blinks && !view.is_in_range(actor, best.target, best.within) && neighbours::is_pinned(cx);
        if let Some((Choice::Use(run), _)) =
            sprint.filter(|&(_, run)| best.target != actor && (would_provoke || footwork::needs_a_run(cx, &best, run)))
        {
            return Some(Choice::Use(Use { target: cx.known.blinks.then_some(best.target), ..run }));
        }
        if let Some(chosen) = options::commit(cx, &best) {
            return Some(Choice::Use(chosen));
        }
    }
    None
}

/// The action that it has set up, if that is still of use, or else the best of all.
#[inline(always)]
fn best_action(cx: &mut Context, menu: &Menu, granted: &[ActionId]) -> Option<Rated> {
    let planned = cx.notes.planned.take().filter(|&(_, form)| form == cx.view.form[cx.actor].creature);
    let family = planned
        .and_then(|(id, _)| menu[Cost::Action].iter().find(|family| (family.lowest..=family.highest).contains(&id)));
    let mut best = family.and_then(|&family| Search::new(cx, Cost::Action).among(cx, &[family], granted, None));
    best = best.or_else(|| best_for(cx, menu, Cost::Action, granted));

    if cx.view.state.on_grid { maneuvers::better_than(cx, best.map(|rated| rated.value)).or(best) } else { best }
}

/// The best bonus action, if it should go before this action. Most that would not are left until afterwards.
#[inline(always)]
fn opener(cx: &mut Context, own: &[Family], granted: &[ActionId], action: &Rated) -> Option<Rated> {
    #[inline(never)]
    fn look(cx: &mut Context, own: &[Family], granted: &[ActionId], action: &Rated) -> Option<Rated> {
        let (view, actor, book, mut search) = (cx.view, cx.actor, cx.book, Search::new(cx, Cost::Bonus));
        let could_open = |id: ActionId| book[id].sets_up || excludes(view, actor, id, action.action);
        let bonus = search.among(cx, own, granted, Some(&could_open))?;
        let (bonus, then) = if excludes(view, actor, bonus.action, action.action) {
            better_pair(cx, granted, bonus, action)?
        } else {
            let is_best = goes_first(cx, &bonus, action)
                && search.among(cx, own, granted, Some(&|id| !could_open(id)))?.action == bonus.action;
            is_best.then_some((bonus, Some(action.action)))?
        };
        cx.notes.planned = then.map(|action| (action, view.form[actor].creature));
        Some(in_concert(cx, bonus, action.target))
    }
    if own.is_empty() && granted.is_empty() { None } else { look(cx, own, granted, action) }
}

/// Of its own and its `granted` options at one cost, the one that is worth most after its price, if any is worth taking.
#[inline(always)]
pub fn best_for(cx: &mut Context, menu: &Menu, cost: Cost, granted: &[ActionId]) -> Option<Rated> {
    let own = &menu[cost];
    if own.is_empty() && granted.is_empty() { None } else { Search::new(cx, cost).among(cx, own, granted, None) }
}

/// What rules an option out with any slot.
#[inline(always)]
fn is_worth_weighing(cx: &mut Context, id: ActionId) -> bool {
    let action = &cx.view.encounter[id];
    cost::is_allowed(cx.view, cx.actor, action)
        && holding_back::is_timely(cx, id, action)
        && !(cx.book[id].roots && cx.view.has_feature(cx.actor, Feature::Hidden))
        && (action.on == On::Enemy || !cx.book.prunes || is_needed(cx, id))
}

#[inline(always)]
fn can_spend_on(cx: &Context, id: ActionId) -> bool {
    let action = &cx.view.encounter[id];
    cost::can_afford(cx.view, cx.actor, id, action) && holding_back::fits_the_pace(cx, id, action)
}

/// The best option so far, and its value after its price.
struct Search {
    cost: Cost,
    squares: i32,
    most: f32,
    best: Option<Rated>,
}

impl Search {
    #[inline(always)]
    fn new(cx: &Context, cost: Cost) -> Self {
        Self { cost, squares: options::squares_before(cx, cost), most: NEGLIGIBLE, best: None }
    }

    /// Goes on to the `wanted` of some more options, and returns the best of all.
    ///
    /// Each spell is weighed with its highest slot first. A lower one is never worth more, but costs less, so those are
    /// weighed afterwards for as long as they could still be the best.
    #[inline(never)]
    fn among(
        &mut self,
        cx: &mut Context,
        own: &[Family],
        granted: &[ActionId],
        wanted: Option<&dyn Fn(ActionId) -> bool>,
    ) -> Option<Rated> {
        let (encounter, cost, mut lower_slots) = (cx.view.encounter, self.cost, SmallVec::<[(Family, f32); 16]>::new());
        let wanted = |id| wanted.is_none_or(|wanted| wanted(id));
        for &family in own {
            if wanted(family.lowest)
                && is_worth_weighing(cx, family.lowest)
                && let Some(rest) = self.weigh_highest(cx, family)
            {
                lower_slots.push(rest);
            }
        }
        for &id in granted.iter().filter(|&&id| encounter[id].cost == cost && !encounter[id].only_moves() && wanted(id))
        {
            self.weigh_granted(cx, id);
        }
        if !lower_slots.is_empty() {
            self.weigh_lower_slots(cx, &lower_slots);
        }
        self.best
    }

    /// Weighs the highest slot that can be paid for. Returns the lower ones, with the most that any could be worth.
    #[inline(always)]
    fn weigh_highest(&mut self, cx: &mut Context, Family { lowest, highest: mut id }: Family) -> Option<(Family, f32)> {
        let book = cx.book;
        let mut profile = &book[id];
        while profile.is_limited && !can_spend_on(cx, id) {
            id = (id > lowest).then(|| ActionId(id.0 - 1))?;
            profile = &book[id];
        }
        // An area that is passed over still says what a lower slot could be worth. Anything else must beat the bar of the lowest.
        let cheapest = if profile.aimed_at == AimedAt::Area || id == lowest { profile } else { &book[lowest] };
        let bar = if book.prunes { ROUNDING * cheapest.before_price(self.most) } else { NO_BAR };
        let rated = options::rate_within(cx, profile, self.squares, bar)
            .filter(|rated| !(cx.notes.wants_blood && is_bloodless(cx, rated)));
        if let Some(rated) = &rated
            && let value = profile.after_price(rated.value)
            && value > self.most
        {
            (self.most, self.best) = (value, Some(Rated { value, ..*rated }));
        }
        let lower = (id > lowest).then(|| Family { lowest, highest: ActionId(id.0 - 1) })?;
        match rated {
            _ if !book.prunes => Some((lower, f32::INFINITY)),
            // A rule that picks the target may pick another for a lower slot.
            Some(_) if cx.targeting() == Targeting::Random => Some((lower, f32::INFINITY)),
            rated => Some((lower, book[lowest].after_price(rated?.ceiling))),
        }
    }

    #[inline(never)]
    fn weigh_granted(&mut self, cx: &mut Context, id: ActionId) {
        if is_worth_weighing(cx, id) {
            self.weigh_lower_slots(cx, &[(Family::of_one(id), f32::INFINITY)]);
        }
    }

    #[inline(never)]
    fn weigh_lower_slots(&mut self, cx: &mut Context, families: &[(Family, f32)]) {
        for &first in families {
            let mut rest = Some(first);
            while let Some((family, _)) = rest.filter(|&(_, ceiling)| ceiling > self.most) {
                rest = self.weigh_highest(cx, family);
            }
        }
    }
}

/// Whether it would spend the action on something that neither harms nor heals.
fn is_bloodless(cx: &Context, rated: &Rated) -> bool {
    cx.view.encounter[rated.action].cost == Cost::Action
        && cx.book[rated.lead].damage == 0.0
        && !cx.book[rated.lead].mends
}

/// Whether anyone could use it, if it is nothing but a remedy.
#[inline(never)]
fn is_needed(cx: &mut Context, id: ActionId) -> bool {
    let is_for_itself = cx.book[id].aimed_at == AimedAt::User;
    cx.book[id].remedy.is_none_or(|remedy| {
        remedy.meets(if is_for_itself { Needs::of(cx.view, cx.actor) } else { neighbours::needs_of_friends(cx) })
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

#[inline]
fn excludes(view: &View, actor: Id, bonus: ActionId, action: ActionId) -> bool {
    let (one, other) = (&view.encounter[bonus], &view.encounter[action]);
    (!one.slots.is_empty() && !other.slots.is_empty())
        || (one.concentration && other.concentration)
        || !footwork::can_do_both(view, actor)
}

/// Whether a bonus action sets an action up, and would not keep the actor from getting to it.
fn goes_first(cx: &Context, bonus: &Rated, action: &Rated) -> bool {
    let (profile, must_move) =
        (&cx.book[bonus.action], |rated: &Rated| !cx.view.is_in_range(cx.actor, rated.target, rated.within));
    profile.sets_up && (!profile.roots || must_move(bonus) || !must_move(action))
}

/// Of a bonus action and an action that exclude each other, each counts with the best that it leaves for the rest of
/// the turn. This is the better pair, if its bonus action goes first.
#[inline(never)]
fn better_pair(
    cx: &mut Context,
    granted: &[ActionId],
    bonus: Rated,
    action: &Rated,
) -> Option<(Rated, Option<ActionId>)> {
    let (view, actor, menu) = (cx.view, cx.actor, &cx.profile(cx.actor).menu);
    let mut best =
        |cost, is_left: &dyn Fn(ActionId) -> bool| Search::new(cx, cost).among(cx, &menu[cost], granted, Some(is_left));
    let worth = |rated: Option<Rated>| rated.map_or(0.0, |rated| rated.value);
    let other_action = best(Cost::Action, &|id| !excludes(view, actor, bonus.action, id));
    let other_bonus = best(Cost::Bonus, &|id| !excludes(view, actor, id, action.action));
    if bonus.value + worth(other_action) > action.value + worth(other_bonus) {
        Some((bonus, other_action.map(|rated| rated.action)))
    } else {
        other_bonus.filter(|other| goes_first(cx, other, action)).map(|other| (other, Some(action.action)))
    }
}
