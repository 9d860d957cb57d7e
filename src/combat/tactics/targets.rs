//! Whom an action is aimed at.

use super::Choice;
use crate::{
    combat::{
        Fight, Id, Life,
        ranks::{List, SHORTLIST, Shortlist},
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
    choice: Choice,
    /// What is left of a value after the walk to within range, and any attack that it provokes.
    effort: f32,
}

/// The first of the most valuable.
#[inline(always)]
fn place_of_best(choices: &[Candidate]) -> usize {
    (1..choices.len())
        .fold(0, |best, place| if choices[place].choice.value > choices[best].choice.value { place } else { best })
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
    fn targeting(&self, actor: Id) -> Targeting {
        if self.state.turn.erring && self.actor() == actor {
            Targeting::Random
        } else {
            self.identity[actor].habits.targeting
        }
    }

    /// Without positions, `random`, `first` and `weakest` point at one enemy out of any number, if it may be struck.
    #[inline(always)]
    pub(in crate::combat) fn point_at(&mut self, actor: Id, id: ActionId) -> Option<Id> {
        let target = match self.targeting(actor) {
            _ if self.state.on_grid || !self.plan.appraisal[id].is_one_on_one => return None,
            Targeting::Smart => return None,
            Targeting::Random => self.random_enemy(actor)?,
            Targeting::First | Targeting::Weakest => self.top_ranked_enemy(actor)?,
        };
        self.has_access(actor, id, target).then_some(target)
    }

    #[inline(always)]
    pub(super) fn pick_by_rule(&mut self, actor: Id, id: ActionId) -> Option<Choice> {
        let target = self.point_at(actor, id)?;
        let value = if self.is_thrifty(actor) {
            self.value(actor, id, target) * f32::from(self.encounter[id].times)
        } else {
            0.0
        };
        Some(Choice { action: id, target, value, within: 0 })
    }

    #[inline(always)]
    fn random_enemy(&mut self, actor: Id) -> Option<Id> {
        let (identity, state) = (&self.identity[actor], &mut *self.state);
        match state.pair.filter(|_| !identity.habits.finish_downed) {
            Some(pair) => {
                let enemies = &state.ranks[identity.side.index() ^ usize::from(pair)].lists[List::Up][..];
                enemies.get(state.dice.pick(enemies.len())).copied()
            }
            None => self.random_enemy_of_several_lists(actor),
        }
    }

    #[inline(never)]
    fn random_enemy_of_several_lists(&mut self, actor: Id) -> Option<Id> {
        let count = self.target_lists(actor).map(|list| list.len()).sum();
        let mut index = self.state.dice.pick(count);
        self.target_lists(actor).find_map(|list| {
            let found = list.get(index).copied();
            index = index.wrapping_sub(list.len());
            found
        })
    }

    #[inline(never)]
    pub(super) fn choose_target_with(&mut self, actor: Id, id: ActionId, squares: i32) -> Option<Choice> {
        match &self.encounter[id].area {
            Some(area) => self.choose_area(actor, id, area, squares),
            None => self.choose_from_shortlist(actor, id, squares),
        }
    }

    fn choose_from_shortlist(&mut self, actor: Id, id: ActionId, squares: i32) -> Option<Choice> {
        let action = &self.encounter[id];
        self.rank_targets(actor, id, squares, action.targets.into());
        let (first, rest) = self.work.choices.split_first()?;
        let (first, rest) = (&first.choice, rest.iter().map(|each| &each.choice));
        let in_range_too = |other: &&Choice| {
            self.is_within(
                actor,
                other.target,
                action.farthest() + (self.gap(actor, first.target) - first.within).max(0),
            )
        };
        let value = first.value + rest.filter(in_range_too).map(|other| other.value).sum::<f32>();
        Some(Choice { value: value * f32::from(action.times), ..*first })
    }

    /// Leaves in `work.choices` the `most` targets that the actor likes best, of those it could reach after `squares`.
    fn rank_targets(&mut self, actor: Id, id: ActionId, squares: i32, most: usize) {
        let action = &self.encounter[id];
        let mut choices = std::mem::take(&mut self.work.choices);
        choices.clear();
        let profile = &self.plan.appraisal[id];
        let is_choosy = profile.is_a_precious_heal && self.is_thrifty(actor) && self.is_contested();
        if action.on == On::Enemy && self.state.survey.foes_of != Some(actor) {
            self.survey_foes(actor);
        }
        let others;
        let (candidates, targeting): (&[Id], _) = match action.on {
            On::User => (&[actor], Targeting::Smart),
            On::Enemy if most <= SHORTLIST => (&self.state.survey.foes, self.targeting(actor)),
            On::Enemy => {
                others = self.foes_up_to(actor, most);
                (&others, self.targeting(actor))
            }
            On::Ally => {
                others = self.friends(actor);
                (&others, if self.state.turn.erring { Targeting::Random } else { Targeting::Smart })
            }
        };
        // Until a choice is weighed, its value is how promising it looks.
        let (reaches, is_pinned) =
            (self.reaches_of(actor, action), squares > 0 && action.on != On::User && self.is_pinned(actor));
        let leaves_the_rear = action.on == On::Enemy && action.range.is_none() && !self.identity[actor].habits.in_melee;
        for &target in candidates {
            if is_choosy && !self.hp[target].is_bloodied() && !self.filing[target].is(List::Ailing) {
                continue;
            }
            let gap = if target == actor { 0 } else { self.gap(actor, target) };
            if let Some(within) = self.distance_wanted(actor, reaches, target, gap, squares)
                && self.may_target(actor, id, target)
            {
                let effort = if gap <= within {
                    1.0
                } else {
                    self.effort(actor, target, gap - within, is_pinned, leaves_the_rear)
                };
                let value = if action.on == On::Enemy { self.promise(actor, profile, target) * effort } else { 0.0 };
                choices.push(Candidate { choice: Choice { action: id, target, value, within }, effort });
            }
        }

        if targeting == Targeting::Smart {
            self.weigh_the_promising(actor, id, &mut choices, most);
        }
        for index in 0..most.min(choices.len()) {
            let rest = choices[index..].iter().map(|each| &each.choice).enumerate();
            let next = match targeting {
                Targeting::Smart => Some(place_of_best(&choices[index..])),
                Targeting::First => rest.min_by_key(|(_, choice)| choice.target).map(|(offset, _)| offset),
                Targeting::Weakest => rest
                    .min_by_key(|(_, choice)| (self.hp[choice.target].current, choice.target))
                    .map(|(offset, _)| offset),
                Targeting::Random => Some(self.state.dice.pick(choices.len() - index)),
            };
            choices.swap(index, index + next.unwrap_or(0));
            if targeting != Targeting::Smart {
                choices[index].choice.value =
                    if self.is_thrifty(actor) { self.worth_the_trip(actor, &choices[index]) } else { 0.0 };
            }
        }
        choices.truncate(most);
        self.work.choices = choices;
    }

    /// What is left of a value after a walk of so many `steps`, and any attack that it provokes.
    #[inline(always)]
    fn effort(&self, actor: Id, target: Id, steps: i32, is_pinned: bool, leaves_the_rear: bool) -> f32 {
        let is_held_by_another =
            || steps >= self.plan.longest_reach || self.threats(actor, 0).iter().any(|&(enemy, _)| enemy != target);
        let is_risky = leaves_the_rear || (is_pinned && is_held_by_another()) || self.state.guarded.contains(&target);
        let nerve = || if self.hp[actor].is_bloodied() { AT_A_RISK * AT_A_RISK } else { AT_A_RISK };
        (1.0 - 0.01 * steps.min(30) as f32) * if is_risky { nerve() } else { 1.0 }
    }

    /// Weighs enemies from the most promising down, and drops the rest once they promise no more than has been found.
    #[inline(always)]
    fn weigh_the_promising(&self, actor: Id, id: ActionId, choices: &mut Vec<Candidate>, most: usize) {
        let (is_hostile, deals_damage) =
            (self.encounter[id].on == On::Enemy, self.plan.appraisal[id].glance.damage > 0.0);
        for index in 0..choices.len() {
            if is_hostile {
                let next = index + place_of_best(&choices[index..]);
                choices.swap(index, next);
                // A glance says little of what an effect is worth, so one more than needed is weighed.
                let (bar, needed) =
                    if deals_damage { (GOOD_ENOUGH * choices[index].choice.value, most) } else { (0.0, most + 1) };
                if index >= needed && choices[..index].iter().filter(|each| each.choice.value > bar).count() >= needed {
                    return choices.truncate(index);
                }
            }
            choices[index].choice.value = self.worth_the_trip(actor, &choices[index]);
        }
    }

    #[inline(always)]
    fn worth_the_trip(&self, actor: Id, Candidate { choice, effort }: &Candidate) -> f32 {
        self.value_at(actor, choice.action, choice.target, choice.within) * effort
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
        Some(Choice { action: id, target, value: self.value(actor, id, target), within })
    }

    /// Up to `most` different targets from where the actor stands, with `first` among them.
    pub(in crate::combat) fn several_targets(
        &mut self,
        actor: Id,
        id: ActionId,
        most: usize,
        first: Option<Id>,
    ) -> Shortlist {
        self.rank_targets(actor, id, 0, most);
        let ranked = self.work.choices.iter().map(|each| each.choice.target);
        first.into_iter().chain(ranked.filter(|&target| Some(target) != first)).take(most).collect()
    }
}
