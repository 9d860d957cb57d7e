//! Whom an action could be used on this turn, from how near, and whom it is worth most against.

use super::{
    context::{Candidate, Context, Neighbour, Rated},
    healing_needs::Needs,
    neighbours,
    score::{self, weights},
};
use crate::{
    combat::{
        state::{
            Id, Ranking, View,
            nearby::{SHORTLIST, Shortlist},
        },
        terms::{forecast::Strike, targeting},
    },
    rules::{Condition, Feature},
    scenario::{Action, ActionId, On, Targeting},
};

/// The distances that a creature would like to use an action from, best first; -1 where it has none.
#[derive(Clone, Copy)]
struct Reaches {
    melee: i32,
    normal: i32,
    long: i32,
}

impl Reaches {
    #[inline(always)]
    fn of(view: &View, actor: Id, action: &Action) -> Self {
        let closes_in = action.range.is_none() || view.form[actor].in_melee;
        Self {
            melee: action.reach.filter(|_| closes_in).unwrap_or(-1),
            normal: action.range.map_or(-1, |(normal, _)| normal),
            long: action.farthest(),
        }
    }

    /// How near the actor would stand to a target: in reach if it can be, else at normal range, else at long.
    #[inline(always)]
    fn wanted(self, view: &View, target: &Neighbour, squares: i32) -> Option<i32> {
        let nearest = target.gap - squares;
        // The Prone and the helpless are best struck from 5 feet.
        let is_laid_low = || view.has(target.id, Condition::Prone) || view.has_feature(target.id, Feature::Helpless);
        match nearest.max(0) {
            _ if nearest > self.long => None,
            _ if target.gap == 0 => Some(0),
            nearest if nearest <= self.melee => {
                Some(if self.melee > 1 && nearest <= 1 && is_laid_low() { 1 } else { self.melee })
            }
            nearest => Some(if nearest <= self.normal { self.normal } else { self.long }),
        }
    }
}

/// What is left of a value after a walk of so many `steps`, and any attack that it provokes.
#[inline]
fn effort(cx: &mut Context, target: Id, steps: i32, leaves_the_rear: bool) -> f32 {
    let provokes = |cx: &mut Context| match neighbours::pinned_by(cx) {
        (0, _) => false,
        (count, enemy) => count > 1 || enemy != target || steps >= cx.view.plan.longest_reach,
    };
    let is_risky = leaves_the_rear || provokes(cx) || cx.notes.guarded.contains(&target);
    let nerve = || {
        if cx.view.hp[cx.actor].is_bloodied() { weights::AT_A_RISK * weights::AT_A_RISK } else { weights::AT_A_RISK }
    };
    (1.0 - weights::A_STEP * steps.min(30) as f32) * if is_risky { nerve() } else { 1.0 }
}

/// Hands on each of the actor's foes or friends that an action could reach after so many `squares`, with its value if
/// that is wanted. `visit` returns the value that any later one must beat to be handed on.
#[inline(always)]
fn each_candidate<'a>(
    cx: &mut Context<'_, 'a>,
    strike: &Strike<'a>,
    squares: i32,
    remedy: Option<Needs>,
    (is_hostile, wants_value): (bool, bool),
    mut visit: impl FnMut(Candidate) -> f32,
) {
    let (view, actor, action) = (cx.view, cx.actor, strike.action);
    let reaches = Reaches::of(view, actor, action);
    let count = if is_hostile { neighbours::foes(cx).len() } else { neighbours::friends(cx).len() };
    if is_hostile && cx.known.nearest_gap - squares > reaches.long {
        return;
    }
    let key = wants_value.then(|| score::key_of(cx, strike));
    let (is_stuck, mut to_beat) = (!cx.notes.unreachable.is_empty(), f32::NEG_INFINITY);
    for index in 0..count {
        let other = (if is_hostile { &cx.scratch.foes } else { &cx.scratch.friends })[index];
        let (target, gap) = (other.id, other.gap);
        let squares = if is_stuck && cx.notes.unreachable.contains(&target) { 0 } else { squares };
        let Some(within) = reaches.wanted(view, &other, squares) else { continue };
        let may_help = || {
            remedy.is_none_or(|remedy| remedy.meets(Needs::of(view, target)))
                && targeting::is_there_for(view, strike.id, target)
        };
        let has_access = |is_clear| targeting::has_access_if(is_clear, view, actor, strike.id, action, target);
        let value = match key {
            _ if !(is_hostile || may_help()) => None,
            Some(key) => score::value_if(cx, strike, key, other, within, |known| has_access(known.is_in_the_clear)),
            None => has_access(targeting::is_in_the_clear(view, actor, target)).then_some(0.0),
        };
        let Some(mut value) = value else { continue };
        // A walk leaves less of a value, whichever its sign.
        if gap > within && wants_value && (value > to_beat || value < 0.0) {
            value *=
                effort(cx, target, gap - within, is_hostile && action.range.is_none() && !view.form[actor].in_melee);
        }
        if value > to_beat && (squares > 0 || gap == 0 || view.has_line(actor, target)) {
            to_beat = visit(Candidate { target, within, value });
        }
    }
}

/// Leaves in the scratch's `candidates` the `most` that the actor likes best, the best first.
#[inline(never)]
fn rank<'a>(cx: &mut Context<'_, 'a>, strike: &Strike<'a>, squares: i32, most: usize, remedy: Option<Needs>) {
    let (view, mut all) = (cx.view, std::mem::take(&mut cx.scratch.candidates));
    let rule = if strike.action.on == On::Enemy || cx.is_erring() { cx.targeting() } else { Targeting::Smart };
    if most > SHORTLIST && strike.action.on == On::Enemy {
        neighbours::look_for_foes(cx, most);
    }
    all.clear();
    each_candidate(
        cx,
        strike,
        squares,
        remedy,
        (strike.action.on == On::Enemy, rule == Targeting::Smart || cx.plays_best()),
        |candidate| {
            all.push(candidate);
            f32::NEG_INFINITY
        },
    );
    for first in 0..most.min(all.len()) {
        let rest = first..all.len();
        let next = match rule {
            Targeting::Smart => {
                rest.reduce(|best, other| if all[other].value > all[best].value { other } else { best })
            }
            Targeting::Random => Some(first + cx.lots.pick(rest.len())),
            _ => rest.min_by_key(|&each| Ranking::key(rule, all[each].target, view.hp[all[each].target].current)),
        };
        all.swap(first, next.unwrap_or(first));
    }
    all.truncate(most);
    cx.scratch.candidates = all;
}

/// What a target must suffer from for an action to be spent on it.
#[inline]
pub fn remedy_wanted(cx: &Context, id: ActionId) -> Option<Needs> {
    cx.book[id].remedy.filter(|_| cx.plays_best() && cx.view.state.contested)
}

/// An action for one enemy at a time, on the one that it is worth most against.
#[inline(never)]
pub fn rate_on_best_foe(cx: &mut Context, id: ActionId, squares: i32) -> Option<Rated> {
    let (strike, mut best) = (Strike::new(cx.view, cx.actor, id), None);
    each_candidate(cx, &strike, squares, None, (true, true), |candidate| best.insert(candidate).value);
    best.map(|best| Rated::new(id, best.target, best.value * f32::from(strike.action.times), best.within))
}

/// An action with one or more `targets`, on those that the actor likes best.
#[inline(never)]
pub fn rate_by_rank(cx: &mut Context, id: ActionId, squares: i32) -> Option<Rated> {
    let strike = &Strike::new(cx.view, cx.actor, id);
    let (view, action, times) = (cx.view, strike.action, f32::from(strike.action.times));
    rank(cx, strike, squares, action.targets.into(), remedy_wanted(cx, strike.id));
    let (first, rest) = cx.scratch.candidates.split_first()?;
    let is_reached_too = |other: Id| match action.spread {
        Some(spread) => view.is_within(first.target, other, spread),
        None => view.is_within(
            cx.actor,
            other,
            action.farthest() + (view.gap(cx.actor, first.target) - first.within).max(0),
        ),
    };
    let (mut value, mut ceiling) = (first.value, first.value);
    for other in rest {
        value += if is_reached_too(other.target) { other.value } else { 0.0 };
        ceiling += other.value.max(0.0);
    }
    Some(Rated { ceiling: ceiling * times, ..Rated::new(strike.id, first.target, value * times, first.within) })
}

/// An action on one given target, from where the actor stands.
pub fn rate_on(cx: &mut Context, id: ActionId, target: Id) -> Option<Rated> {
    let (view, actor) = (cx.view, cx.actor);
    let (strike, other) = (Strike::new(view, actor, id), Neighbour { id: target, gap: view.gap(actor, target) });
    let within = Reaches::of(view, actor, strike.action).wanted(view, &other, 0)?;
    let is_open =
        view.is_in_range(actor, target, within) && targeting::may_target(view, actor, id, strike.action, target);
    is_open.then(|| Rated::new(id, target, score::value_from_here(cx, &strike, target), within))
}

/// Up to `most` different targets from where the actor stands, with `first` among them.
pub fn several(cx: &mut Context, id: ActionId, most: usize, first: Option<Id>) -> Shortlist {
    let (view, strike) = (cx.view, Strike::new(cx.view, cx.actor, id));
    let spread = strike.action.spread;
    rank(cx, &strike, 0, if spread.is_some() { most.max(SHORTLIST) } else { most }, None);
    let ranked = || cx.scratch.candidates.iter().map(|each| each.target);
    let Some(first) = first.or(ranked().next()) else { return Shortlist::new() };
    let others =
        ranked().filter(|&other| other != first && spread.is_none_or(|spread| view.is_within(first, other, spread)));
    [first].into_iter().chain(others).take(most).collect()
}

/// Whether a creature that has picked an enemy with care goes on striking it.
#[inline(always)]
pub fn stays_on(cx: &Context, target: Id) -> bool {
    cx.targeting() == Targeting::Smart
        && cx.view.life(target).is_up()
        && !cx.view.allied(cx.actor, target)
        && !cx.notes.unreachable.contains(&target)
}
