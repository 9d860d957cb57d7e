//! What a system of your own can ask of a fight, and do to it.

use super::{
    resolve::{Fight, dying, effects, hit_points, initiative, levels, presence, rolls, shifting},
    state::{Blow, Event, Hit, Id, Test, View},
    terms,
};
use crate::{
    dice::{Dice, Roller},
    rules::{Ability, Amounts, Condition, Skill, Tests},
    scenario::{CreatureId, EffectName, Save, SideId},
};

impl View<'_> {
    /// Whether a combatant has a condition or named effect.
    pub fn has_named(&self, id: Id, name: EffectName) -> bool {
        terms::effects::has_named(self, id, name)
    }

    /// Whether anything that a combatant concentrates on is still running.
    pub fn is_concentrating(&self, id: Id) -> bool {
        terms::effects::is_concentrating(self, id)
    }
}

impl Fight<'_> {
    /// What has happened in this trial, if the arena is recording.
    pub fn events(&self) -> &[Event] {
        &self.work.events.log
    }

    /// The trial's dice. Drawing on anything else makes results depend on threads.
    pub fn dice(&mut self) -> &mut Roller {
        &mut self.work.ledger.dice
    }

    /// The trial's dice, to look at.
    pub fn roller(&self) -> &Roller {
        &self.work.ledger.dice
    }

    /// Rolls an expression, with each die showing in the record.
    pub fn roll(&mut self, dice: &Dice) -> i32 {
        self.work.roll(dice)
    }

    /// Makes a creature save, and returns whether it succeeded.
    pub fn saving_throw(&mut self, who: Id, ability: Ability, dc: i32) -> bool {
        rolls::plain_save(self, who, Test::Save(ability), Save::plain(ability, dc, Tests::NONE))
    }

    /// Makes an ability check, with Disadvantage if it is `hampered`, and returns whether it succeeded.
    pub fn check(&mut self, who: Id, skill: Skill, dc: i32, hampered: bool) -> bool {
        rolls::check(self, who, skill, dc, hampered)
    }

    /// Queues damage for the next [`Phase::Damage`](super::Phase::Damage).
    pub fn deal(&mut self, target: Id, amounts: Amounts, blow: Blow) {
        self.work.deal(Hit::new(self.view.state.slot, target, amounts, blow));
    }

    /// Restores hit points. Magical healing also ends Bleeding, even at full hit points.
    pub fn heal(&mut self, id: Id, amount: i32, magical: bool) {
        hit_points::heal(self, id, amount, magical);
    }

    /// Offers temporary hit points. The larger amount is kept, unless the new ones `replace` the old.
    pub fn offer_temp_hp(&mut self, id: Id, offered: i32, replace: bool) {
        hit_points::offer_temporary(self, id, offered, replace);
    }

    /// Raises or lowers the maximum until a long rest. Lowering it is not damage.
    pub fn change_max_hp(&mut self, id: Id, change: i32) {
        hit_points::change_maximum(self, id, change);
    }

    /// Gives a creature a condition for the rest of the fight, unless it is immune.
    pub fn give(&mut self, id: Id, condition: Condition) {
        effects::give(self, id, condition);
    }

    /// Ends a condition, and every effect that brings it.
    pub fn relieve(&mut self, id: Id, condition: Condition) {
        effects::cure(self, id, condition.into());
    }

    /// Queues levels of Exhaustion for the next [`Phase::Exhaustion`](super::Phase::Exhaustion).
    pub fn tire(&mut self, id: Id, levels: u16) {
        levels::tire(self, id, levels);
    }

    /// A dying creature stops making death saves.
    pub fn stabilize(&mut self, id: Id) {
        dying::stabilize(self, id);
    }

    /// A creature dies, or an object is destroyed.
    pub fn kill(&mut self, id: Id, blow: Blow) {
        dying::kill(self, id, blow);
    }

    /// A combatant fights with another stat block until the fight ends, and keeps its own hit points.
    pub fn change_form(&mut self, id: Id, creature: CreatureId) {
        shifting::change_form(self, id, creature);
    }

    /// A combatant fights for one of the fight's sides until it ends. On any but its own, it keeps neither in the fight.
    pub fn change_sides(&mut self, id: Id, side: SideId) {
        presence::change_sides(self, id, side);
    }

    /// Brings a combatant that is [on call](crate::scenario::Recruit::ON_CALL) in on a side, next to the actor, to act
    /// right after it. Returns whether it came.
    pub fn call_in(&mut self, id: Id, side: SideId) -> bool {
        let actor = self.actor();
        initiative::call_in(self, id, side, actor, self.position[actor].square)
    }
}
