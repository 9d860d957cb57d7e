//! The Cowering condition.

use bevy_ecs::prelude::*;

use super::{Combat, Due, conditions::Cowering};
use crate::{
    combat::{
        resolve::{effects, rolls},
        state::Test,
    },
    rules::{Ability, Condition, Tests},
    scenario::Save,
};

/// At the end of its turn, a Cowering creature makes a Wisdom save to end the condition.
pub fn save_against_cowering(mut combat: Combat, cowering: Query<(), With<Cowering>>) {
    let test = Test::RepeatSave(Ability::Wis, Condition::Cowering.into());
    combat.each(Due::TurnEnd, |fight| {
        let (actor, dc) = (fight.actor(), fight.encounter.rules.cowering_dc);
        let save = Save::plain(Ability::Wis, dc, Tests::save_against(Condition::Cowering));
        // A repeated save may just have ended the fear, and the Cowering with it.
        if fight.has(actor, Condition::Cowering)
            && cowering.contains(fight.entity(actor))
            && rolls::plain_save(fight, actor, test, save)
        {
            effects::cure(fight, actor, Condition::Cowering.into());
        }
    });
}
