//! `best` tactics: weighs a creature's options against each other.

use smallvec::SmallVec;

use super::{
    action_profile::AimedAt,
    context::{Context, Rated},
    first_aid,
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
    combat::{choice::Choice, state::Id, terms::cost},
    rules::Feature,
    scenario::{ActionId, Cost, On, Targeting},
};

/// Takes whatever is free, then the better order of the action and the bonus action, then an extra action.
#[inline(never)]
pub fn choose(cx: &mut Context) -> Option<Choice> {
    let (view, actor) = (cx.view, cx.actor);
    let (granted, menu) = (&options::granted(view, actor)[..], &cx.profile(actor).menu);
    let (has_action, has_bonus) =
        (cost::has_time_for(view, actor, Cost::Action), cost::has_time_for(view, actor, Cost::Bonus));
    let best_for =
        |cx: &mut Context, cost, has_time: bool| if has_time { best_for(cx, menu, cost, granted) } else { None };
    for _ in 0..paths::MOST_TRIES {
        let mut best = best_for(cx, Cost::Free, true);
        if best.is_none() {
            let mut action = best_for(cx, Cost::Action, has_action);
            if has_action && view.state.on_grid {
                action = maneuvers::better_than(cx, action.map(|rated| rated.value)).or(action);
            }
            if has_action && let Some(aid) = first_aid::better_than(cx, action.map_or(0.0, |rated| rated.value)) {
                return Some(aid);
            }
            let bonus = if action.is_none_or(|action| has_an_opener(cx, &action, granted)) {
                best_for(cx, Cost::Bonus, has_bonus)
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
        let best = best.or_else(|| best_for(cx, Cost::Extra, true).filter(|extra| suits_its_stance(cx, extra)))?;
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
    if own.is_empty() && granted.is_empty() { None } else { best_among(cx, cost, own, granted) }
}

/// Each spell is weighed with its highest slot first. A lower one is never worth more, but costs less, so those are
/// weighed afterwards for as long as they could still be the best.
#[inline(never)]
fn best_among(cx: &mut Context, cost: Cost, own: &[Family], granted: &[ActionId]) -> Option<Rated> {
    let encounter = cx.view.encounter;
    let mut search = Search { squares: options::squares_before(cx, cost), most: NEGLIGIBLE, best: None };
    let mut lower_slots = SmallVec::<[(Family, f32); 16]>::new();
    for &family in own {
        if is_worth_weighing(cx, family.lowest)
            && let Some(rest) = search.weigh_highest(cx, family)
        {
            lower_slots.push(rest);
        }
    }
    for &id in granted.iter().filter(|&&id| encounter[id].cost == cost && !encounter[id].only_moves()) {
        search.weigh_granted(cx, id);
    }
    if !lower_slots.is_empty() {
        search.weigh_lower_slots(cx, &lower_slots);
    }
    search.best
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
    squares: i32,
    most: f32,
    best: Option<Rated>,
}

impl Search {
    /// Weighs the highest slot that can be paid for. Returns the lower ones, with the most that any could be worth.
    #[inline(always)]
    fn weigh_highest(&mut self, cx: &mut Context, Family { lowest, highest: mut id }: Family) -> Option<(Family, f32)> {
        let book = cx.book;
        let mut profile = &book[id];
        while profile.is_limited && !can_spend_on(cx, id) {
            id = (id > lowest).then(|| ActionId(id.0 - 1))?;
            profile = &book[id];
        }
        let bar =
            if profile.aimed_at == AimedAt::Area && book.prunes { profile.before_price(self.most) } else { NO_BAR };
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
