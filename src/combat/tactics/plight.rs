//! What is wrong with a creature, so that remedies are weighed only for those who could use them.

use enumset::EnumSet;

use crate::{
    combat::{Fight, Id, Life},
    rules::Condition,
    scenario::{Action, Consequence, On, Payload},
};

/// Conditions, being Bloodied and being dead, a bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::combat) struct Plight(u32);

impl Plight {
    const BLOODIED: u32 = 1 << 30;
    const DEAD: u32 = 1 << 31;

    /// What an action is good for, if it is nothing but a remedy. Healing that can run out is not spent on a scratch.
    pub(super) fn remedied_by(action: &Action, payload: &Payload) -> Option<Self> {
        let bit = |condition: Condition| EnumSet::only(condition).as_u32();
        let only_has_results = action.steps.is_empty() && payload.damage.parts.is_empty() && payload.riders.is_empty();
        if action.on == On::Enemy || !only_has_results || payload.results.is_empty() {
            return None;
        }
        let remedied = |result: &Consequence| match result {
            Consequence::Revive(..) => Some(Self::DEAD),
            Consequence::Stabilize => Some(bit(Condition::Unconscious)),
            Consequence::Cure(name) => name.condition().map(bit),
            Consequence::Heal(_) | Consequence::HealFrom(_) if action.is_limited() => {
                Some(Self::BLOODIED | bit(Condition::Bleeding))
            }
            _ => None,
        };
        payload.results.iter().try_fold(0, |all, result| Some(all | remedied(result)?)).map(Self)
    }

    #[inline(always)]
    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Fight<'_> {
    #[inline(always)]
    pub(super) fn plight(&self, id: Id) -> Plight {
        Plight(match self.vitality[id].life {
            Life::Dead => Plight::DEAD,
            _ => self.status[id].conditions.as_u32() | if self.hp[id].is_bloodied() { Plight::BLOODIED } else { 0 },
        })
    }

    /// All that is wrong with a creature and its friends.
    pub(super) fn plight_around(&self, id: Id) -> Plight {
        Plight(self.friends(id).iter().fold(0, |all, &friend| all | self.plight(friend).0))
    }
}
