//! Whom an action could be used on this turn, from how near, and at what trouble.

use crate::{
    combat::{Fight, Id, field::Pinners},
    rules::{Condition, Feature},
    scenario::{Action, ActionId, On},
};

/// What is left of an action's value if getting into position provokes an attack, or takes an archer into melee.
const AT_A_RISK: f32 = 0.6;

/// A possible target.
#[derive(Clone, Copy, Debug)]
pub(in crate::combat) struct Candidate {
    pub(super) target: Id,
    pub(super) value: f32,
    pub(super) within: i32,
    /// What is left of a value after the walk to within range, and any attack that it provokes.
    pub(super) effort: f32,
}

/// The distances that a creature would like to use an action from, best first; -1 where it has none.
#[derive(Clone, Copy)]
struct Reaches {
    melee: i32,
    normal: i32,
    long: i32,
}

impl Reaches {
    /// The best of them for one who can get as near as `nearest`; -1 if there is none.
    #[inline(always)]
    fn best(self, nearest: i32) -> i32 {
        let long = if nearest <= self.long { self.long } else { -1 };
        let ranged = if nearest <= self.normal { self.normal } else { long };
        if nearest <= self.melee { self.melee } else { ranged }
    }
}

impl Fight<'_> {
    /// Adds those that the actor could reach after so many `squares`. An enemy's value is how promising it looks.
    #[inline(never)]
    pub(super) fn list_candidates(
        &self,
        actor: Id,
        id: ActionId,
        targets: &[Id],
        squares: i32,
        candidates: &mut Vec<Candidate>,
    ) {
        let action = &self.encounter[id];
        let (reaches, is_hostile) = (self.reaches_of(actor, action), action.on == On::Enemy);
        let glance = self.in_the_hands_of(actor, self.plan.appraisal[id].glance);
        let leaves_the_rear = is_hostile && action.range.is_none() && !self.identity[actor].habits.in_melee;
        let (here, on_grid) = (self.space(actor), self.state.on_grid);
        let is_all_clear = !self.state.grid.has_walls && self.state.unreachable.is_empty();
        for &target in targets {
            let gap = if on_grid { here.gap(self.space(target)) } else { 0 };
            let within = if is_all_clear {
                self.distance_wanted(reaches, target, gap, squares)
            } else {
                self.distance_among_obstacles(actor, reaches, target, gap, squares)
            };
            if within >= 0 && self.may_target(actor, id, target) {
                let effort =
                    if gap <= within { 1.0 } else { self.effort(actor, target, gap - within, leaves_the_rear) };
                let value = if is_hostile { self.promise(glance, target) * effort } else { 0.0 };
                candidates.push(Candidate { target, value, within, effort });
            }
        }
    }

    /// The distance at which the actor would use an action on a target without moving, if it can.
    pub(super) fn distance_from_here(&self, actor: Id, id: ActionId, target: Id) -> Option<i32> {
        let reaches = self.reaches_of(actor, &self.encounter[id]);
        let within = self.distance_among_obstacles(actor, reaches, target, self.gap(actor, target), 0);
        (within >= 0 && self.may_target(actor, id, target)).then_some(within)
    }

    #[inline(always)]
    fn reaches_of(&self, actor: Id, action: &Action) -> Reaches {
        let closes_in = action.range.is_none() || self.identity[actor].habits.in_melee;
        Reaches {
            melee: action.reach.filter(|_| closes_in).unwrap_or(-1),
            normal: action.range.map_or(-1, |(normal, _)| normal),
            long: action.farthest(),
        }
    }

    /// How near the actor would stand to a target: in reach if it can be, else at normal range, else at long, else -1.
    #[inline(always)]
    fn distance_wanted(&self, reaches: Reaches, target: Id, gap: i32, squares: i32) -> i32 {
        let nearest = (gap - squares).max(0);
        // The Prone and the helpless are best struck from 5 feet.
        let is_laid_low = || self.has(target, Condition::Prone) || self.has_feature(target, Feature::Helpless);
        match gap {
            0 => 0,
            _ if reaches.melee > 1 && nearest <= 1 && is_laid_low() => 1,
            _ => reaches.best(nearest),
        }
    }

    /// The same where there may be no way to the target, or no line to it.
    #[inline(never)]
    fn distance_among_obstacles(&self, actor: Id, reaches: Reaches, target: Id, gap: i32, squares: i32) -> i32 {
        let squares = if self.state.unreachable.contains(&target) { 0 } else { squares };
        let within = self.distance_wanted(reaches, target, gap, squares);
        let is_stuck = gap > 0 && squares == 0 && self.state.grid.has_walls;
        if is_stuck && !self.is_within_range(actor, target, within) { -1 } else { within }
    }

    /// What is left of a value after a walk of so many `steps`, and any attack that it provokes.
    #[inline(always)]
    fn effort(&self, actor: Id, target: Id, steps: i32, leaves_the_rear: bool) -> f32 {
        let provokes = |pinners| {
            pinners != Pinners::NOBODY && (pinners != Pinners::only(target) || steps >= self.plan.longest_reach)
        };
        let is_risky = leaves_the_rear || provokes(self.pinned_by(actor)) || self.state.guarded.contains(&target);
        let nerve = || if self.hp[actor].is_bloodied() { AT_A_RISK * AT_A_RISK } else { AT_A_RISK };
        (1.0 - 0.01 * steps.min(30) as f32) * if is_risky { nerve() } else { 1.0 }
    }
}
