//! Whom an action is aimed at.

use super::{Candidate, Choice, options::Search, plight::Plight};
use crate::{
    combat::{
        Fight, Id, Life,
        ranks::{SHORTLIST, Shortlist},
    },
    scenario::{ActionId, On, Targeting},
};

/// The share of the next enemy's promise that a target must be worth for the search to stop at it.
const GOOD_ENOUGH: f32 = 0.95;

/// Brings the first of the most valuable to the front.
#[inline(always)]
fn put_best_first(choices: &mut [Candidate]) {
    if let [first, rest @ ..] = choices
        && let Some(best) = rest.iter_mut().reduce(|best, other| if other.value > best.value { other } else { best })
        && best.value > first.value
    {
        std::mem::swap(first, best);
    }
}

impl Fight<'_> {
    /// Whether a creature that has picked an enemy with care goes on striking it.
    #[inline(always)]
    pub(in crate::combat) fn stays_on(&self, actor: Id, target: Id) -> bool {
        self.targeting(actor) == Targeting::Smart
            && self.vitality[target].life == Life::Up
            && !self.allied(actor, target)
            && !self.state.unreachable.contains(&target)
    }

    #[inline(always)]
    pub(super) fn targeting(&self, actor: Id) -> Targeting {
        if self.state.turn.erring && self.actor() == actor {
            Targeting::Random
        } else {
            self.identity[actor].habits.targeting
        }
    }

    #[inline(always)]
    pub(super) fn choose_target_with(&mut self, actor: Id, id: ActionId, search: Search) -> Option<Choice> {
        match &self.encounter[id].area {
            Some(area) => self.choose_area(actor, id, area, search.squares),
            None if self.encounter[id].on == On::User => self.choose_itself(actor, id),
            None => self.choose_from_shortlist(actor, id, search),
        }
    }

    #[inline(never)]
    fn choose_itself(&self, actor: Id, id: ActionId) -> Option<Choice> {
        let is_needless = self.remedy_wanted(actor, id).is_some_and(|remedy| !remedy.meets(self.plight(actor)));
        let value = || self.value(actor, id, actor) * f32::from(self.encounter[id].times);
        (!is_needless && self.may_target(actor, id, actor)).then(|| Choice::new(id, actor, value(), 0))
    }

    /// What a target must suffer from for an action to be spent on it.
    #[inline(always)]
    fn remedy_wanted(&self, actor: Id, id: ActionId) -> Option<Plight> {
        self.plan.appraisal[id].remedy.filter(|_| self.is_thrifty(actor) && self.is_contested())
    }

    #[inline(never)]
    fn choose_from_shortlist(&mut self, actor: Id, id: ActionId, search: Search) -> Option<Choice> {
        let action = &self.encounter[id];
        let times = f32::from(action.times);
        let remedy = self.remedy_wanted(actor, id);
        self.rank_targets(actor, id, Search { bar: search.bar / times, ..search }, action.targets.into(), remedy);
        let (first, rest) = self.work.choices.split_first()?;
        let reach = || action.farthest() + (self.gap(actor, first.target) - first.within).max(0);
        let in_range_too = rest.iter().filter(|other| match action.spread {
            Some(spread) => self.is_within(first.target, other.target, spread),
            None => self.is_within(actor, other.target, reach()),
        });
        let value = in_range_too.fold(first.value, |sum, other| sum + other.value);
        Some(Choice::new(id, first.target, value * times, first.within))
    }

    /// Leaves in `work.choices` the `most` targets that the actor likes best, of those who need the `remedy` if any.
    #[inline(always)]
    fn rank_targets(&mut self, actor: Id, id: ActionId, search: Search, most: usize, remedy: Option<Plight>) {
        let mut choices = std::mem::take(&mut self.work.choices);
        choices.clear();
        let targeting = match self.encounter[id].on {
            On::Enemy => {
                self.survey_foes(actor);
                let many = (most > SHORTLIST).then(|| self.foes_up_to(actor, most));
                self.list_candidates(
                    actor,
                    id,
                    many.as_deref().unwrap_or(&self.state.survey.foes),
                    search.squares,
                    &mut choices,
                );
                self.targeting(actor)
            }
            on => {
                let mut friends = if on == On::User { Shortlist::from_slice(&[actor]) } else { self.friends(actor) };
                if let Some(remedy) = remedy {
                    friends.retain(|&mut friend| remedy.meets(self.plight(friend)));
                }
                self.list_candidates(actor, id, &friends, search.squares, &mut choices);
                if on == On::Ally && self.state.turn.erring { Targeting::Random } else { Targeting::Smart }
            }
        };
        if targeting == Targeting::Smart {
            self.keep_the_best(actor, id, &mut choices, most, search.bar);
        } else {
            self.keep_by_rule(actor, id, &mut choices, most, targeting);
        }
        self.work.choices = choices;
    }

    #[inline(never)]
    fn keep_by_rule(&mut self, actor: Id, id: ActionId, choices: &mut Vec<Candidate>, most: usize, rule: Targeting) {
        for index in 0..most.min(choices.len()) {
            let rest = index..choices.len();
            let next = match rule {
                Targeting::Random => Some(index + self.state.dice.pick(rest.len())),
                Targeting::Weakest => {
                    rest.min_by_key(|&each| (self.hp[choices[each].target].current, choices[each].target))
                }
                _ => rest.min_by_key(|&each| choices[each].target),
            };
            choices.swap(index, next.unwrap_or(index));
            choices[index].value =
                if self.is_thrifty(actor) { self.worth_the_trip(actor, id, &choices[index]) } else { 0.0 };
        }
        choices.truncate(most);
    }

    /// Weighs enemies from the most promising down, and stops once the rest promise no more than has been found.
    #[inline(never)]
    fn keep_the_best(&self, actor: Id, id: ActionId, all: &mut Vec<Candidate>, most: usize, bar: f32) {
        let profile = &self.plan.appraisal[id];
        let (is_hostile, deals_damage) = (!profile.is_peaceful, profile.glance.damage > 0.0);
        let (choices, mut weighed) = (&mut all[..], 0);
        while weighed < choices.len() {
            if is_hostile {
                put_best_first(&mut choices[weighed..]);
                let Candidate { target, value: promise, .. } = choices[weighed];
                // A glance says little of what an effect is worth, so one more than needed is weighed.
                let (enough, needed) = if deals_damage { (GOOD_ENOUGH * promise, most) } else { (0.0, most + 1) };
                if weighed >= needed && choices[..weighed].iter().filter(|each| each.value > enough).count() >= needed {
                    break;
                }
                if bar > 0.0 && self.falls_short_on(actor, profile, target, promise, bar) {
                    weighed = weighed.max(1);
                    break;
                }
            }
            choices[weighed].value = self.worth_the_trip(actor, id, &choices[weighed]);
            weighed += 1;
        }
        for index in 0..most.min(weighed.saturating_sub(1)) {
            put_best_first(&mut choices[index..weighed]);
        }
        all.truncate(most.min(weighed));
    }

    #[inline(always)]
    fn worth_the_trip(&self, actor: Id, id: ActionId, candidate: &Candidate) -> f32 {
        self.value_at(actor, id, candidate.target, candidate.within) * candidate.effort
    }

    /// An action on one given target, from where the actor stands.
    pub(super) fn choose_this(&self, actor: Id, id: ActionId, target: Id) -> Option<Choice> {
        let within = self.distance_from_here(actor, id, target)?;
        Some(Choice::new(id, target, self.value(actor, id, target), within))
    }

    /// Up to `most` different targets from where the actor stands, with `first` among them.
    pub(in crate::combat) fn several_targets(
        &mut self,
        actor: Id,
        id: ActionId,
        most: usize,
        first: Option<Id>,
    ) -> Shortlist {
        let spread = self.encounter[id].spread;
        self.rank_targets(
            actor,
            id,
            Search::within(0),
            if spread.is_some() { most.max(SHORTLIST) } else { most },
            None,
        );
        let ranked = || self.work.choices.iter().map(|each| each.target);
        let Some(first) = first.or(ranked().next()) else { return Shortlist::new() };
        let others = ranked()
            .filter(|&other| other != first && spread.is_none_or(|spread| self.is_within(first, other, spread)));
        [first].into_iter().chain(others).take(most).collect()
    }
}
