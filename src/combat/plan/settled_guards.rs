//! Settles the clauses of guards that the encounter's creatures could answer only one way.

use std::mem;

use crate::{
    rules::{Feature, Kind},
    scenario::{Creature, EffectName, Encounter, Guard, State, Subject},
};

/// A guard that never holds.
pub const NEVER: Guard = Guard::Any(Vec::new());
const ALWAYS: Guard = Guard::All(Vec::new());

/// Only the guards of chosen actions and of riders are sure to have a target.
pub fn settle_guards(encounter: &mut Encounter) {
    let resizes =
        encounter.inflictions.iter().any(|each| !each.features.is_disjoint(Feature::Enlarged | Feature::Reduced));
    let asks_of_size = |guard: &Guard| guard.has_clause(|clause| matches!(clause, Guard::Is(_, State::Size(_))));
    let Encounter { actions, payloads, creatures, traits, inflictions, .. } = encounter;
    let names: Vec<_> = traits.iter().map(|each| each.name).chain(inflictions.iter().map(|each| each.name)).collect();
    let chosen = actions.iter_mut().filter(|action| action.trigger.is_none()).map(|action| &mut action.when);
    let riders = payloads.iter_mut().flat_map(|payload| &mut payload.riders).map(|rider| &mut rider.when);
    for when in chosen.chain(riders).filter(|when| !(resizes && when.as_ref().is_some_and(asks_of_size))) {
        *when = when.take().map(|guard| settled(guard, creatures, &names)).filter(|guard| *guard != ALWAYS);
    }
}

/// `names` are those of every trait and effect.
fn settled(guard: Guard, creatures: &[Creature], names: &[EffectName]) -> Guard {
    let all_are = |state: &State, answer| creatures.iter().all(|each| is_by_birth(each, state) == Some(answer));
    folded(guard, &|clause| match clause {
        Guard::Is(Subject::Target, state) if all_are(state, true) => Some(true),
        Guard::Is(_, state) if all_are(state, false) => Some(false),
        Guard::Is(_, State::Has(name)) if name.condition().is_none() && !names.contains(name) => Some(false),
        _ => None,
    })
}

/// Whether a creature's stat block alone keeps a guard from accepting it as its target.
pub fn rules_out(guard: &Guard, target: &Creature) -> bool {
    let answer =
        |clause: &Guard| if let Guard::Is(Subject::Target, state) = clause { is_by_birth(target, state) } else { None };
    folded(guard.clone(), &answer) == NEVER
}

/// What is left of a guard, once each clause that has an `answer` is given it.
fn folded(guard: Guard, answer: &dyn Fn(&Guard) -> Option<bool>) -> Guard {
    let join = |parts: Vec<Guard>, idle: Guard, decisive: Guard, joined: fn(Vec<Guard>) -> Guard| {
        let mut parts: Vec<_> =
            parts.into_iter().map(|part| folded(part, answer)).filter(|part| *part != idle).collect();
        match &mut parts[..] {
            parts if parts.contains(&decisive) => decisive,
            [only] => mem::replace(only, idle),
            _ => joined(parts),
        }
    };
    match guard {
        Guard::All(parts) => join(parts, ALWAYS, NEVER, Guard::All),
        Guard::Any(parts) => join(parts, NEVER, ALWAYS, Guard::Any),
        Guard::Not(inner) => match folded(*inner, answer) {
            inner if inner == ALWAYS => NEVER,
            inner if inner == NEVER => ALWAYS,
            inner => Guard::Not(Box::new(inner)),
        },
        clause => match answer(&clause) {
            Some(true) => ALWAYS,
            Some(false) => NEVER,
            None => clause,
        },
    }
}

/// Whether a creature is in a state, if its stat block alone settles that.
#[inline(always)]
pub fn is_by_birth(creature: &Creature, state: &State) -> Option<bool> {
    let is_object = creature.kind == Some(Kind::Object);
    match state {
        State::Size(sizes) => Some(sizes.contains(&creature.size)),
        State::Type(kind) => Some(!is_object && creature.creature_type == *kind),
        State::Object => Some(is_object),
        State::Teleports => Some(creature.teleports),
        _ => None,
    }
}
