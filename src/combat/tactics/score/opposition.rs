//! What a creature is up against, which decides what a ward or an edge is worth to it.

use enum_map::EnumMap;
use enumset::EnumSet;

use crate::{
    combat::plan::{Plan, is_by_birth},
    rules::DamageType,
    scenario::{Action, ActionId, Cost, Creature, CreatureId, Guard, Member, On, Subject},
};

/// The share that is put down to a damage type which they could turn to.
const IN_RESERVE: f32 = 0.025;

/// Some creatures, and how they deal their damage. Each figure is a share of that damage.
pub struct Opposition<'p> {
    kinds: Vec<(&'p Creature, f32)>,
    pub by_attacks: f32,
    pub by_saves: f32,
    pub by_type: EnumMap<DamageType, f32>,
}

impl<'p> Opposition<'p> {
    pub fn of(plan: &'p Plan, members: impl Iterator<Item = &'p Member>) -> Self {
        let threat = |member: &Member| member.count as f32 * plan.stat_block(member.creature).threat;
        let kinds: Vec<_> = members.map(|member| (member.creature, threat(member))).collect();
        let all = kinds.iter().map(|&(_, threat)| threat).sum::<f32>().max(f32::EPSILON);
        let routines: Vec<_> = kinds
            .iter()
            .flat_map(|&(id, threat)| staples(plan, id).into_iter().map(move |(id, share)| (id, share * threat / all)))
            .collect();
        let share = |counts: &dyn Fn(&Action, DamageType) -> bool| {
            routines.iter().map(|&(id, weight)| weight * share_of_routine(plan, id, counts)).sum::<f32>()
        };
        let actions =
            kinds.iter().flat_map(|&(id, _)| plan.stat_block(id).choices.iter().chain(&plan.encounter[id].attacks));
        let payloads = actions.filter_map(|&id| plan.encounter[id].payload);
        let at_hand: EnumSet<_> =
            payloads.flat_map(|id| &plan.encounter[id].mean_damage).filter_map(|(kind, _)| *kind).collect();
        Self {
            kinds: kinds.iter().map(|&(id, threat)| (&plan.encounter[id], threat / all)).collect(),
            by_attacks: share(&|action, _| action.attack.is_some()),
            by_saves: share(&|action, _| action.payload.is_some_and(|id| plan.encounter[id].save.is_some())),
            by_type: EnumMap::from_fn(|wanted| {
                let least = if at_hand.contains(wanted) { IN_RESERVE } else { 0.0 };
                share(&|_, kind| kind == wanted).max(least)
            }),
        }
    }

    /// The share that is dealt by those whom a guard could accept as its target.
    pub fn share_open_to(&self, guard: &Option<Guard>) -> f32 {
        let is_ruled_out = |creature| guard.as_ref().is_some_and(|guard| by_birth(guard, creature) == Some(false));
        let ruled_out: f32 = self.kinds.iter().filter(|(kind, _)| is_ruled_out(kind)).map(|(_, share)| share).sum();
        if self.kinds.iter().all(|(kind, _)| is_ruled_out(kind)) { 0.0 } else { 1.0 - ruled_out }
    }
}

/// A creature's hardest action that it can always take, and the hardest that it cannot, each with its share.
fn staples(plan: &Plan, id: CreatureId) -> Vec<(ActionId, f32)> {
    let (encounter, damage) = (&plan.encounter, |id: ActionId| plan.facts(id).usual_damage);
    let hardest = |is_limited: bool| {
        let actions = plan.stat_block(id).choices.iter().copied().filter(|&id| encounter[id].cost == Cost::Action);
        actions.filter(|&id| encounter[id].is_limited() == is_limited).max_by(|&a, &b| damage(a).total_cmp(&damage(b)))
    };
    let at_will = hardest(false);
    let limited = hardest(true).filter(|&id| damage(id) > at_will.map_or(0.0, damage));
    let all = at_will.into_iter().chain(limited).map(damage).sum::<f32>().max(f32::EPSILON);
    at_will.into_iter().chain(limited).map(|id| (id, damage(id) / all)).collect()
}

/// The share of a routine's damage that `counts`.
fn share_of_routine(plan: &Plan, id: ActionId, counts: &dyn Fn(&Action, DamageType) -> bool) -> f32 {
    let encounter = &plan.encounter;
    let counted = encounter.sum_over_routine(id, &|part| {
        let action = &encounter[part];
        let parts = action.payload.iter().filter(|_| action.on == On::Enemy).flat_map(|&id| &encounter[id].mean_damage);
        let parts = parts.filter(|(kind, _)| counts(action, kind.unwrap_or(plan.facts(part).main_type)));
        parts.map(|(_, dice)| dice.mean).sum::<f32>() * f32::from(action.times)
    });
    counted / encounter.routine_damage(id, &|_| true).max(f32::EPSILON)
}

/// What a guard says of a target, if its stat block alone settles that.
fn by_birth(guard: &Guard, target: &Creature) -> Option<bool> {
    let joined = |parts: &[Guard], decisive: bool| {
        let answers = || parts.iter().map(|part| by_birth(part, target));
        if answers().any(|answer| answer == Some(decisive)) {
            Some(decisive)
        } else {
            answers().all(|answer| answer.is_some()).then_some(!decisive)
        }
    };
    match guard {
        Guard::All(parts) => joined(parts, false),
        Guard::Any(parts) => joined(parts, true),
        Guard::Not(inner) => by_birth(inner, target).map(|answer| !answer),
        Guard::Is(Subject::Target, state) => is_by_birth(target, state),
        _ => None,
    }
}
