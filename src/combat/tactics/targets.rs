//! Whom an action is aimed at.

use super::{Choice, options::Search, plight::Plight};
use crate::{
    combat::{
        Fight, Id, Life,
        ranks::{SHORTLIST, Shortlist},
    },
    rules::{Condition, Feature},
    scenario::{Action, ActionId, On, Targeting},
};

/// What is left of an action's value if getting into position provokes an attack, or takes an archer into melee.
const AT_A_RISK: f32 = 0.6;
/// The share of the next enemy's promise that a target must be worth for the search to stop at it.
const GOOD_ENOUGH: f32 = 0.95;

/// A possible target.
#[derive(Clone, Copy, Debug)]
pub(in crate::combat) struct Candidate {
    target: Id,
    value: f32,
    within: i32,
    /// What is left of a value after the walk to within range, and any attack that it provokes.
    effort: f32,
}

/// The first of the most valuable.
#[inline(always)]
fn place_of_best(choices: &[Candidate]) -> usize {
    (1..choices.len()).fold(0, |best, place| if choices[place].value > choices[best].value { place } else { best })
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
            None => self.choose_from_shortlist(actor, id, search),
        }
    }

    #[inline(never)]
    fn choose_from_shortlist(&mut self, actor: Id, id: ActionId, search: Search) -> Option<Choice> {
        let action = &self.encounter[id];
        let times = f32::from(action.times);
        let remedy = self.plan.appraisal[id].remedy.filter(|_| self.is_thrifty(actor) && self.is_contested());
        self.rank_targets(actor, id, Search { bar: search.bar / times, ..search }, action.targets.into(), remedy);
        let (first, rest) = self.work.choices.split_first()?;
        let reach = || action.farthest() + (self.gap(actor, first.target) - first.within).max(0);
        let in_range_too = rest.iter().filter(|other| self.is_within(actor, other.target, reach()));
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

    /// Those that the actor could reach after so many `squares`, each with how promising it looks as its value.
    #[inline(never)]
    fn list_candidates(&self, actor: Id, id: ActionId, targets: &[Id], squares: i32, candidates: &mut Vec<Candidate>) {
        let (action, profile) = (&self.encounter[id], &self.plan.appraisal[id]);
        let (reaches, is_hostile) = (self.reaches_of(actor, action), action.on == On::Enemy);
        let leaves_the_rear = is_hostile && action.range.is_none() && !self.identity[actor].habits.in_melee;
        let (here, on_grid) = (self.space(actor), self.state.on_grid);
        for &target in targets {
            let gap = if on_grid { here.gap(self.space(target)) } else { 0 };
            if let Some(within) = self.distance_wanted(actor, reaches, target, gap, squares)
                && self.may_target(actor, id, target)
            {
                let effort =
                    if gap <= within { 1.0 } else { self.effort(actor, target, gap - within, leaves_the_rear) };
                let value = if is_hostile { self.promise(actor, profile, target) * effort } else { 0.0 };
                candidates.push(Candidate { target, value, within, effort });
            }
        }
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
        let (is_hostile, deals_damage) =
            (self.encounter[id].on == On::Enemy, self.plan.appraisal[id].glance.damage > 0.0);
        let (choices, mut weighed) = (&mut all[..], 0);
        while weighed < choices.len() {
            if is_hostile {
                choices.swap(weighed, weighed + place_of_best(&choices[weighed..]));
                let Candidate { target, value: promise, .. } = choices[weighed];
                // A glance says little of what an effect is worth, so one more than needed is weighed.
                let (enough, needed) = if deals_damage { (GOOD_ENOUGH * promise, most) } else { (0.0, most + 1) };
                if weighed >= needed && choices[..weighed].iter().filter(|each| each.value > enough).count() >= needed {
                    break;
                }
                if bar > 0.0 && self.falls_short_on(actor, id, target, promise, bar) {
                    weighed = weighed.max(1);
                    break;
                }
            }
            choices[weighed].value = self.worth_the_trip(actor, id, &choices[weighed]);
            weighed += 1;
        }
        for index in 0..most.min(weighed.saturating_sub(1)) {
            choices.swap(index, index + place_of_best(&choices[index..weighed]));
        }
        all.truncate(most.min(weighed));
    }

    /// What is left of a value after a walk of so many `steps`, and any attack that it provokes.
    #[inline(always)]
    fn effort(&self, actor: Id, target: Id, steps: i32, leaves_the_rear: bool) -> f32 {
        let is_held_by_another =
            || steps >= self.plan.longest_reach || self.threats(actor, 0).iter().any(|&(enemy, _)| enemy != target);
        let is_risky =
            leaves_the_rear || (self.is_pinned(actor) && is_held_by_another()) || self.state.guarded.contains(&target);
        let nerve = || if self.hp[actor].is_bloodied() { AT_A_RISK * AT_A_RISK } else { AT_A_RISK };
        (1.0 - 0.01 * steps.min(30) as f32) * if is_risky { nerve() } else { 1.0 }
    }

    #[inline(always)]
    fn worth_the_trip(&self, actor: Id, id: ActionId, candidate: &Candidate) -> f32 {
        self.value_at(actor, id, candidate.target, candidate.within) * candidate.effort
    }

    /// The distances that the actor would like to use an action from, best first; -1 where it has none.
    #[inline(always)]
    fn reaches_of(&self, actor: Id, action: &Action) -> [i32; 3] {
        let closes_in = action.range.is_none() || self.identity[actor].habits.in_melee;
        [
            action.reach.filter(|_| closes_in).unwrap_or(-1),
            action.range.map_or(-1, |(normal, _)| normal),
            action.farthest(),
        ]
    }

    /// How near the actor would stand to a target: in reach if it can be, else at normal range, else at long.
    #[inline(always)]
    fn distance_wanted(&self, actor: Id, reaches: [i32; 3], target: Id, gap: i32, squares: i32) -> Option<i32> {
        if gap == 0 {
            return Some(0);
        }
        let is_stuck = squares == 0 || (!self.state.unreachable.is_empty() && self.state.unreachable.contains(&target));
        let nearest = if is_stuck { gap } else { (gap - squares).max(0) };
        // The Prone and the helpless are best struck from 5 feet.
        let is_laid_low = || self.has(target, Condition::Prone) || self.has_feature(target, Feature::Helpless);
        let steps_up = reaches[0] > 1 && nearest <= 1 && is_laid_low();
        let within = if steps_up { 1 } else { reaches.into_iter().find(|&within| nearest <= within)? };
        (!is_stuck || !self.state.grid.has_walls || self.is_within_range(actor, target, within)).then_some(within)
    }

    /// An action on one given target, from where the actor stands.
    pub(super) fn choose_this(&self, actor: Id, id: ActionId, target: Id) -> Option<Choice> {
        let within = self
            .distance_wanted(actor, self.reaches_of(actor, &self.encounter[id]), target, self.gap(actor, target), 0)
            .filter(|_| self.may_target(actor, id, target))?;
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
        self.rank_targets(actor, id, Search::within(0), most, None);
        let ranked = self.work.choices.iter().map(|each| each.target);
        first.into_iter().chain(ranked.filter(|&target| Some(target) != first)).take(most).collect()
    }
}
