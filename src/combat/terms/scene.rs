//! The moment that a guard or a roll is about.

use enumset::EnumSet;

use crate::{
    combat::state::{Cause, Hit, Id, View},
    rules::{Cover, DamageType, Edge},
    scenario::{ActionId, RollFact},
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Scene {
    /// The guard's `self`.
    pub user: Id,
    /// The guard's `target`.
    pub other: Option<Id>,
    /// Who inflicted the effect that the guard belongs to.
    pub source: Option<Id>,
    pub action: Option<ActionId>,
    pub facts: EnumSet<RollFact>,
    pub damage_types: EnumSet<DamageType>,
    pub damage: i32,
    pub short_by: i32,
    /// The cover that the roll at hand must get past.
    pub cover: Option<Cover>,
    /// The squares that its user would close in first, when an action is only being weighed.
    pub approach: i32,
}

/// What a roll and its damage leave for the riders that come after them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Aftermath {
    facts: EnumSet<RollFact>,
    pub damage_types: EnumSet<DamageType>,
    pub damage: i32,
    short_by: i16,
}

impl Scene {
    /// A creature by itself.
    #[inline(always)]
    pub fn of(user: Id) -> Self {
        Self { user, ..Self::default() }
    }

    #[inline(always)]
    pub fn between(user: Id, other: Option<Id>) -> Self {
        Self { user, other, ..Self::default() }
    }

    /// An action about to be used on a target, from where its user stands.
    #[inline]
    pub fn of_action(view: &View, user: Id, id: ActionId, target: Id) -> Self {
        Self {
            other: Some(target),
            action: Some(id),
            facts: view.plan.facts(id).at_some(|| view.gap(user, target)),
            ..Self::of(user)
        }
    }

    /// A hit as its target sees it.
    pub fn of_wound(hit: &Hit) -> Self {
        let action = if let Cause::Action(action) = hit.blow.cause { Some(action) } else { None };
        let (damage_types, damage) = (hit.amounts.harmful_types(), hit.amounts.total());
        Self { action, facts: hit.facts, damage_types, damage, ..Self::between(hit.target, hit.blow.by) }
    }

    /// Whom the action at hand is for.
    #[inline(always)]
    pub fn target(&self) -> Id {
        self.other.unwrap_or(self.user)
    }

    /// The same moment as the other party sees it.
    #[inline(always)]
    pub fn reversed(&self, other: Id) -> Self {
        Self { user: other, other: Some(self.user), ..*self }
    }

    #[inline(always)]
    pub fn add_edge(&mut self, edge: Edge) {
        match edge {
            Edge::Normal => {}
            Edge::Advantage => self.facts |= RollFact::Advantage,
            Edge::Disadvantage => self.facts |= RollFact::Disadvantage,
        }
    }

    pub fn aftermath(&self) -> Aftermath {
        let facts = self.facts
            & (RollFact::Advantage | RollFact::Disadvantage | RollFact::Critical | RollFact::Twenty | RollFact::Hit);
        Aftermath {
            facts,
            damage_types: self.damage_types,
            damage: self.damage,
            short_by: self.short_by.clamp(0, 30_000) as i16,
        }
    }

    pub fn after(self, Aftermath { facts, damage_types, damage, short_by }: Aftermath) -> Self {
        Self { facts: self.facts | facts, damage_types, damage, short_by: short_by.into(), ..self }
    }
}
