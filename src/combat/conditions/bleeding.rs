//! Bleed Stacks and the Bleeding condition.

use bevy_ecs::prelude::*;

use super::Bleeding;
use crate::{
    combat::{Blow, Cause, Combat, Due, Event, Fight, Id, Life, twists::Twist},
    rules::{Amounts, Condition, DamageType},
};

/// Bleed Stacks. Without the Bleeding condition they lie dormant.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BleedStacks {
    /// How many.
    pub stacks: i32,
    /// Who added the latest, and so is credited with the ticks.
    pub source: Option<Id>,
}

/// At the start of its turn, a Bleeding creature takes its stacks as damage and then loses one.
pub(in crate::combat) fn tick_bleeding(mut combat: Combat, bleeding: Query<(), With<Bleeding>>) {
    combat.each(Due::TurnStart, |fight| {
        let actor = fight.actor();
        let BleedStacks { stacks, source } = fight.bleed[actor];
        if stacks > 0 && bleeding.contains(fight.entity(actor)) {
            fight.deal(actor, Amounts::of(DamageType::Bleed, stacks), Blow { by: source, cause: Cause::Bleeding });
            fight.bleed[actor].stacks -= 1;
            fight.state.stirred = true;
        }
    });
}

/// Bleeding ends if there are no stacks at the end of the creature's turn.
pub(in crate::combat) fn end_bleeding(mut combat: Combat, bleeding: Query<(), With<Bleeding>>) {
    combat.each(Due::TurnEnd, |fight| {
        let actor = fight.actor();
        if fight.bleed[actor].stacks == 0 && bleeding.contains(fight.entity(actor)) {
            fight.stop_bleeding(actor);
        }
    });
}

impl Fight<'_> {
    /// Bleed damage from anything but the condition adds stacks, and starts the Bleeding if it cost hit points.
    #[inline(never)]
    pub(in crate::combat) fn open_wound(&mut self, id: Id, taken: i32, lost_hp: bool, source: Option<Id>) {
        self.add_stacks(id, taken, source);
        if taken > 0 && lost_hp && !self.has(id, Condition::Bleeding) {
            self.give(id, Condition::Bleeding);
        }
    }

    pub(in crate::combat) fn add_stacks(&mut self, id: Id, added: i32, source: Option<Id>) {
        if added > 0 && self.vitality[id].life != Life::Dead {
            let stacks = self.bleed[id].stacks.saturating_add(added);
            self.bleed[id] = BleedStacks { stacks, source };
            self.note(Event::Stacks { who: id, stacks });
        }
    }

    pub(in crate::combat) fn clear_stacks(&mut self, id: Id) {
        self.bleed[id] = BleedStacks::default();
    }

    /// Ends Bleeding and clears the stacks, dormant ones too.
    pub fn stop_bleeding(&mut self, id: Id) {
        self.clear_stacks(id);
        self.end_effects(id, |_, infliction| infliction.conditions.contains(Condition::Bleeding));
    }

    /// About how much the creature will lose if nobody stops its Bleeding.
    #[inline(always)]
    pub(in crate::combat) fn blood_to_lose(&self, id: Id) -> f32 {
        if self.has(id, Condition::Bleeding) { self.sum_of_ticks(id) } else { 0.0 }
    }

    #[inline(never)]
    fn sum_of_ticks(&self, id: Id) -> f32 {
        let stacks = self.bleed[id].stacks;
        let through = || self.modifiers[id].0.apply(DamageType::Bleed, stacks, false, &self.encounter.rules, |_, _| {});
        let tick = if self.status[id].as_target.contains(Twist::Armor) { through() } else { stacks };
        tick as f32 * (stacks as f32 + 1.0) / 2.0
    }
}
