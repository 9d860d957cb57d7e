//! What is wrong with a creature, so that remedies are weighed only for those who could use them.

use enumset::EnumSet;

use crate::{
    combat::state::{Id, View},
    rules::Condition,
    scenario::{Action, Consequence, On, Payload},
};

/// Conditions, being Bloodied and being dead, a bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs(u32);

impl Needs {
    const BLOODIED: u32 = 1 << 30;
    const DEAD: u32 = 1 << 31;

    /// What an action is good for, if it is nothing but a remedy. Healing that can run out is not spent on a scratch.
    pub fn met_by(action: &Action, payload: &Payload) -> Option<Self> {
        let bit = |condition: Condition| EnumSet::only(condition).as_u32();
        let only_has_results = action.steps.is_empty() && payload.damage.parts.is_empty() && payload.riders.is_empty();
        if action.on == On::Enemy || !only_has_results || payload.results.is_empty() {
            return None;
        }
        let met = |result: &Consequence| match result {
            Consequence::Revive(..) => Some(Self::DEAD),
            Consequence::Stabilize => Some(bit(Condition::Unconscious)),
            Consequence::Cure(name) => name.condition().map(bit),
            Consequence::Heal(_) | Consequence::HealFrom(_) if action.is_limited() => {
                Some(Self::BLOODIED | bit(Condition::Bleeding))
            }
            _ => None,
        };
        payload.results.iter().try_fold(0, |all, result| Some(all | met(result)?)).map(Self)
    }

    #[inline(always)]
    pub fn of(view: &View, id: Id) -> Self {
        let bloodied = if view.hp[id].is_bloodied() { Self::BLOODIED } else { 0 };
        Self(if view.life(id).is_dead() { Self::DEAD } else { view.status[id].conditions.as_u32() | bloodied })
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
