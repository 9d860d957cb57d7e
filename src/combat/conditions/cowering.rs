//! The Cowering condition.

use bevy_ecs::prelude::*;

use super::Cowering;
use crate::{
    combat::{Combat, Due, Fight, Id, Test},
    rules::{Ability, Condition, Tests},
};

const DC: i32 = 15;
/// How badly a save against a second fear must fail.
const MARGIN: i32 = 5;

/// At the end of its turn, a Cowering creature makes a Wisdom save to end the condition.
pub(in crate::combat) fn save_against_cowering(mut combat: Combat, cowering: Query<(), With<Cowering>>) {
    combat.each(Due::TurnEnd, |fight| {
        let actor = fight.actor();
        // A repeated save may just have ended the fear, and the Cowering with it.
        if cowering.contains(fight.entity(actor)) && fight.has(actor, Condition::Cowering) {
            let test = Test::RepeatSave(Ability::Wis, Condition::Cowering.into());
            let tests = Tests::save(Ability::Wis) | Tests::save_against(Condition::Cowering);
            if fight.plain_save(actor, test, Ability::Wis, tests, DC) {
                fight.relieve(actor, Condition::Cowering);
            }
        }
    });
}

impl Fight<'_> {
    /// Whether failing a save against `source`'s fear by this much makes a creature cower.
    pub(in crate::combat) fn would_cower(&self, id: Id, source: Id, short_by: i32) -> bool {
        self.encounter.rules.cowering
            && short_by >= MARGIN
            && self.has(id, Condition::Frightened)
            && self.sources_of(id, Condition::Frightened).any(|other| other != Some(source))
    }

    /// Cowering ends the moment its holder is not Frightened.
    pub(in crate::combat) fn settle_cowering(&mut self, id: Id) {
        if self.has(id, Condition::Cowering) && !self.has(id, Condition::Frightened) {
            self.relieve(id, Condition::Cowering);
        }
    }
}
