//! Concentration.

use super::{Combat, Fight, Id, Test};
use crate::rules::{Ability, Tests};

/// Damage taken forces a save, even if temporary hit points absorbed it.
pub(super) fn test_concentration(mut combat: Combat) {
    combat.each_hit(|fight, hit| {
        if hit.taken > 0 && fight.is_concentrating(hit.target) {
            let (tests, dc) = (Tests::save(Ability::Con) | Tests::CONCENTRATION, (hit.taken / 2).clamp(10, 30));
            if !fight.plain_save(hit.target, Test::Concentration, Ability::Con, tests, dc) {
                fight.break_concentration(hit.target);
            }
        }
    });
}

impl Fight<'_> {
    /// Whether anything that a combatant concentrates on is still running.
    pub fn is_concentrating(&self, id: Id) -> bool {
        self.ties[id].concentrating > 0
            || self.ties[id].zone.is_some_and(|zone| self.encounter[zone.action].concentration)
    }

    pub(super) fn break_concentration(&mut self, id: Id) {
        if self.ties[id].zone.is_some_and(|zone| self.encounter[zone.action].concentration) {
            self.end_zone(id);
        }
        if self.ties[id].concentrating > 0 {
            self.end_effects_from(id, |_, infliction| infliction.concentration);
        }
    }
}
