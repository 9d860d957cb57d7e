//! The Intoxicated condition. What its levels do to rolls is in [`level_modifier`](crate::rules::level_modifier).

use bevy_ecs::prelude::*;

use crate::{
    combat::{Combat, Due, Event, Fight, Id, Life, Test},
    rules::{Ability, BLACKOUT_LEVEL, Condition, Tests, drinks_per_level},
    scenario::{Cost, SideId},
};

const BLACKOUT_DC: i32 = 10;

/// Levels of Intoxicated, and the drinks toward the next.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Intoxicated {
    /// The level.
    pub level: u16,
    /// Drinks within the hour that have not yet given a level.
    pub drinks: u16,
    /// Unconscious until the level falls below 6.
    pub blacked_out: bool,
}

/// A creature that starts its turn with six levels blacks out, or spends its action losing one.
pub(in crate::combat) fn test_for_blackout(mut combat: Combat) {
    combat.each(Due::TurnStart, |fight| {
        let who = fight.actor();
        let Intoxicated { level, blacked_out, .. } = fight.intoxicated[who];
        if level < BLACKOUT_LEVEL || blacked_out || !fight.filing[who].in_play {
            return;
        }
        let tests = Tests::save(Ability::Con) | Tests::save_against(Condition::Unconscious);
        if fight.plain_save(who, Test::Blackout, Ability::Con, tests, BLACKOUT_DC) {
            if fight.has_time_for(who, Cost::Action) {
                fight.state.turn.action_spent = true;
                fight.note(Event::Vomited { who });
                fight.lose_intoxication(who, 1);
            }
        } else if !fight.status[who].immune.contains(Condition::Unconscious) {
            fight.intoxicated[who].blacked_out = true;
            fight.note(Event::Gained { who, effect: Condition::Unconscious.into() });
            fight.refresh(who);
        }
    });
}

impl Fight<'_> {
    pub(in crate::combat) fn serve_drinks(&mut self, rounds: &[(SideId, u32)]) {
        for &(side, drinks) in rounds {
            for id in self.ids(self.encounter[side].roster.clone()) {
                if self.vitality[id].life == Life::Up && !self.intoxicated[id].blacked_out {
                    self.drink(id, drinks);
                }
            }
        }
    }

    pub(in crate::combat) fn drink(&mut self, id: Id, drinks: u32) {
        let each = drinks_per_level(self.creature(id).modifiers[Ability::Con]);
        let drinks = u32::from(self.intoxicated[id].drinks) + drinks;
        self.intoxicated[id].drinks = (drinks % each) as u16;
        self.intoxicate(id, (drinks / each) as u16);
    }

    pub(in crate::combat) fn intoxicate(&mut self, id: Id, levels: u16) {
        if !self.status[id].immune.contains(Condition::Intoxicated) {
            self.set_intoxication(id, self.intoxicated[id].level.saturating_add(levels));
        }
    }

    pub(in crate::combat) fn lose_intoxication(&mut self, id: Id, levels: u16) {
        self.set_intoxication(id, self.intoxicated[id].level.saturating_sub(levels));
    }

    /// Each hour without a drink takes a level, and unspent drinks lapse.
    pub(in crate::combat) fn sober_up(&mut self, id: Id, hours: u16) {
        self.intoxicated[id].drinks = 0;
        self.lose_intoxication(id, hours);
    }

    fn set_intoxication(&mut self, id: Id, level: u16) {
        let intoxicated = &mut self.intoxicated[id];
        if level != intoxicated.level {
            intoxicated.level = level;
            intoxicated.blacked_out &= level >= BLACKOUT_LEVEL;
            self.note(Event::Level { who: id, effect: Condition::Intoxicated.into(), level });
            self.refresh(id);
        }
    }
}
