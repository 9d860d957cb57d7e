//! Whom an action could be used on this turn, from how near, and whom it is worth most against.

use super::{
    action_profile::{ActionProfile, Reaches},
    context::{Candidate, Context, Neighbour, Rated},
    exposure,
    healing_needs::Needs,
    missions, neighbours, options, score, target_rules,
};
use crate::{
    combat::{
        state::{
            Id, Ranking, View,
            nearby::{SHORTLIST, Shortlist},
        },
        terms::{cost, targeting},
    },
    rules::{Condition, Feature},
    scenario::{ActionId, On, RollFact, Targeting},
};

impl Reaches {
    /// One who fights at range does not close in with what it can throw.
    #[inline(always)]
    fn of(cx: &Context, action: &ActionProfile) -> Self {
        match action.reaches {
            Self { melee, .. }
                if action.has_a_supply && !cost::is_supplied(cx.view, cx.actor, &cx.view.encounter[action.id]) =>
            {
                Self { melee, normal: Self::NONE, long: melee }
            }
            all if all.normal == Self::NONE || cx.view.form[cx.actor].in_melee => all,
            all => Self { melee: Self::NONE, ..all },
        }
    }

    /// How near the actor would stand to a target: in reach if it can be, else at normal range, else at long.
    #[inline(always)]
    fn wanted(self, view: &View, target: &Neighbour, squares: i32) -> Option<i32> {
        let nearest = target.gap - squares;

        match nearest {
            _ if nearest <= self.melee => {
                Some(if self.melee > 1 && nearest <= 1 && is_laid_low(view, target.id) { 1 } else { self.melee })
            }
            _ if nearest <= self.normal => Some(self.normal),
            _ => (nearest <= self.long).then_some(self.long),
        }
    }
}

/// The Prone and the helpless are best struck from 5 feet.
#[inline(always)]
pub fn is_laid_low(view: &View, id: Id) -> bool {
    view.has(id, Condition::Prone) || view.has_feature(id, Feature::Helpless)
}

/// Hands on each of the actor's foes or friends that an action could reach after so many `squares`, with its value if
/// that is wanted. `visit` returns the value that any later one must beat to be handed on.
#[inline(always)]
fn each_candidate(
    cx: &mut Context,
    action: &ActionProfile,
    (squares, mut to_beat): (i32, f32),
    remedy: Option<Needs>,
    (is_hostile, wants_value): (bool, bool),
    mut visit: impl FnMut(Candidate) -> f32,
) {
    let (view, actor, reaches) = (cx.view, cx.actor, Reaches::of(cx, action));
    let count = if is_hostile { neighbours::foes(cx).len() } else { neighbours::friends(cx).len() };
    let key = wants_value.then(|| score::key_of(cx, action));
    let is_open_ground = !view.state.is_vertical && !view.state.grid.blocks_lines && cx.notes.unreachable.is_empty();
    for index in 0..count {
        let Some(&other) = (if is_hostile { &cx.scratch.foes } else { &cx.scratch.friends }).get(index) else { break };
        let (target, gap) = (other.id, other.gap);
        let Some(squares) = (if is_open_ground { Some(squares) } else { squares_toward(cx, other, squares) }) else {
            continue;
        };
        let Some(within) = reaches.wanted(view, &other, squares) else { continue };
        let may_help = || {
            remedy.is_none_or(|remedy| remedy.meets(Needs::of(view, target)))
                && targeting::is_there_for(view, action.id, target)
        };
        let has_access =
            |is_clear: bool| (is_clear && !action.is_guarded) || has_access(view, actor, action.id, target);
        let value = match key {
            _ if !(is_hostile || may_help()) => None,
            Some(key) => {
                score::value_if(cx, action, key, other, (within, None), |known| has_access(known.is_in_the_clear))
            }
            None => has_access(false).then_some(0.0),
        };
        let is_thrown =
            within > reaches.melee && action.facts.facts.contains(RollFact::Attack) && view.form[actor].in_melee;
        if let Some(mut value) = value
            .map(|value| if is_thrown { cx.weights.a_throw * value } else { value })
            .filter(|&value| value > to_beat)
        {
            // Cover and the walk only lessen a value, so they are looked at only where they could change the choice.
            if gap > within && wants_value && value > 0.0 {
                value = exposure::after_the_walk(cx, action, (other, within), value, to_beat);
            } else if gap <= within
                && gap > 1
                && wants_value
                && action.facts.minds_cover
                && action.aimed_at.is_at_creatures()
            {
                value = score::behind_cover(cx, action, other).unwrap_or(value);
            }
            if value > to_beat {
                to_beat = visit(Candidate { target, within, value });
            }
        }
    }
}

/// How many of so many `squares` could bring the actor nearer to a creature. `None` if it would have no line to it.
#[inline(never)]
fn squares_toward(cx: &Context, Neighbour { id, gap }: Neighbour, squares: i32) -> Option<i32> {
    match squares > 0 && !cx.notes.is_unreachable(id) {
        true => (cx.steps_to_a_line(id) <= squares).then(|| squares.min(gap - cx.least_gap(id))),
        false => (gap == 0 || cx.view.has_line(cx.actor, id)).then_some(0),
    }
}

#[inline(never)]
fn has_access(view: &View, actor: Id, id: ActionId, target: Id) -> bool {
    targeting::has_access(view, actor, id, &view.encounter[id], target)
}

/// Leaves in the scratch's `candidates` the `most` that the actor likes best, the best first.
#[inline(never)]
fn rank(cx: &mut Context, action: &ActionProfile, squares: i32, most: usize, remedy: Option<Needs>) {
    let is_hostile = cx.view.encounter[action.id].on == On::Enemy;
    let (view, mut all) = (cx.view, std::mem::take(&mut cx.scratch.candidates));
    let rule = if is_hostile || cx.is_erring() { cx.targeting() } else { Targeting::Smart };
    if most > SHORTLIST && is_hostile {
        neighbours::look_for_foes(cx, most);
    }
    all.clear();
    each_candidate(
        cx,
        action,
        (squares, options::NO_BAR),
        remedy,
        (is_hostile, rule == Targeting::Smart || cx.plays_best()),
        |candidate| {
            all.push(candidate);
            f32::NEG_INFINITY
        },
    );
    for first in 0..most.min(all.len()) {
        let rest = first..all.len();
        let is_a_prize = |&each: &usize| missions::is_a_prize(view, cx.actor, all[each].target);
        let prize = (view.state.has_aims && rule != Targeting::Smart).then(|| rest.clone().find(is_a_prize)).flatten();
        let next = match rule {
            _ if prize.is_some() => prize,
            Targeting::Smart => {
                rest.reduce(|best, other| if all[other].value > all[best].value { other } else { best })
            }
            Targeting::Random => Some(first + cx.lots.pick(rest.len())),
            Targeting::Nearest if !view.state.on_grid => rest
                .clone()
                .find(|&each| view.budget[cx.actor].hurt_by == Some(all[each].target))
                .or_else(|| Some(first + cx.lots.pick(rest.len()))),
            Targeting::Nearest => rest.min_by_key(|&each| target_rules::remoteness(view, cx.actor, all[each].target)),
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

/// An action for one enemy at a time, on the one that it is worth most against, if that is more than `bar`.
#[inline(never)]
pub fn rate_on_best_foe(cx: &mut Context, action: &ActionProfile, squares: i32, bar: f32) -> Option<Rated> {
    let mut best = None;
    each_candidate(cx, action, (squares, bar / action.full_strikes), None, (true, true), |candidate| {
        best.insert(candidate).value
    });
    best.map(|best| Rated::new(action.id, best.target, best.value * action.full_strikes, best.within))
}

/// The same for one friend.
#[inline(never)]
pub fn rate_on_best_friend(cx: &mut Context, action: &ActionProfile, squares: i32, bar: f32) -> Option<Rated> {
    let (mut best, remedy) = (None, remedy_wanted(cx, action.id));
    each_candidate(cx, action, (squares, bar / action.full_strikes), remedy, (false, true), |candidate| {
        best.insert(candidate).value
    });
    best.map(|best| Rated::new(action.id, best.target, best.value * action.full_strikes, best.within))
}

/// An action with one or more `targets`, on those that the actor likes best.
#[inline(never)]
pub fn rate_by_rank(cx: &mut Context, profile: &ActionProfile, squares: i32) -> Option<Rated> {
    let (view, id, times) = (cx.view, profile.id, profile.full_strikes);
    let action = &view.encounter[id];
    rank(cx, profile, squares, action.targets.into(), remedy_wanted(cx, id));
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
    Some(Rated { ceiling: ceiling * times, ..Rated::new(id, first.target, value * times, first.within) })
}

/// An action on one given target, from where the actor stands.
pub fn rate_on(cx: &mut Context, id: ActionId, target: Id) -> Option<Rated> {
    let (view, actor) = (cx.view, cx.actor);
    let other = Neighbour { id: target, gap: view.gap(actor, target) };
    let within = Reaches::of(cx, &cx.book[id]).wanted(view, &other, 0)?;
    let is_open =
        view.is_in_range(actor, target, within) && targeting::may_target(view, actor, id, &view.encounter[id], target);
    is_open.then(|| Rated::new(id, target, score::value_from_here(cx, id, target), within))
}

/// Up to `most` different targets from where the actor stands, with `first` among them.
pub fn several(cx: &mut Context, id: ActionId, most: usize, first: Option<Id>) -> Shortlist {
    let (view, spread) = (cx.view, cx.view.encounter[id].spread);
    rank(cx, &cx.book[id], 0, if spread.is_some() { most.max(SHORTLIST) } else { most }, None);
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
