//! What happens in a fight, as small values. They are recorded only when someone listens.

use bevy_ecs::prelude::Resource;
use enumset::EnumSet;

use super::{Cause, Id};
use crate::{
    combat::field::Aim,
    rules::{Ability, Condition, Cover, DamageType, Edge, Skill, Step},
    scenario::{ActionId, CreatureId, EffectName, PoolId, SideId, Square},
};

/// What a D20 Test was for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the tests name themselves")]
pub enum Test {
    Initiative,
    Attack(Id),
    Save(Ability),
    /// A save to end an effect.
    RepeatSave(Ability, EffectName),
    Check(Skill),
    /// A check to end a spell.
    Dispel(EffectName),
    DeathSave,
    Concentration,
    Blackout,
    Morale,
}

/// How a D20 Test came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the results name themselves")]
pub enum TestResult {
    Success,
    Failure,
    Critical,
}

/// Help that takes an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aid {
    /// Stopping Bleeding.
    Patch,
    /// Stabilizing the dying.
    Stabilize,
    /// Ending an effect that an ally's help ends.
    Rouse,
}

/// How a creature got from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the ways name themselves")]
pub enum Passage {
    Placed,
    Walked,
    Flew,
    Climbed,
    Swam,
    Burrowed,
    Fell,
    Dragged,
    Shoved,
    Teleported,
    Carried,
}

/// What comes of an objective.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the endings name themselves")]
pub enum Ending {
    Survived,
    Destroyed,
    Reached,
    LostItsWard,
    RanOutOfTime,
}

/// One thing that happened. `who` is always the creature that it happened to, or that did it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields name themselves")]
pub enum Event {
    /// A stage of the day begins.
    Stage { index: usize },
    /// A creature enters the fight.
    Joined { who: Id, hp: i32, max_hp: i32, initiative: i32 },
    /// A round begins.
    Round { number: u16 },
    /// A turn begins.
    Turn { who: Id },
    /// One die of the amount or bonus in the next event that has one.
    Die { sides: u16, face: u16 },
    /// Only some of those dice count, and come to this.
    Kept { total: i32 },
    /// The d20 of a test, and its total. `other` is the die that was not kept.
    D20 { who: Id, test: Test, face: u16, other: Option<u16>, edge: Edge, total: i32 },
    /// How the test came out against an AC or DC. Without a `D20` before it, no roll was needed.
    Judged { who: Id, test: Test, against: i32, result: TestResult },
    /// A reaction or feature changed a roll or the AC against it.
    Swayed { who: Id, amount: i32 },
    /// An action is taken.
    Used { who: Id, action: ActionId, target: Option<Id> },
    /// An action strikes again: one of its `times`, or its zone.
    Repeated { who: Id, action: ActionId, target: Id },
    /// A creature leaving its reach draws an attack.
    Provoked { who: Id, target: Id },
    /// An action does nothing to it.
    Blocked { who: Id, action: ActionId },
    /// A spell is stopped.
    Countered { who: Id },
    /// A failed save becomes a success.
    LegendaryResistance { who: Id, left: u16 },
    /// The roll for a pool that recharges.
    Recharge { who: Id, form: CreatureId, pool: PoolId, face: u16, refilled: bool },
    /// Damage dice come to an amount.
    Rolled { kind: DamageType, amount: i32 },
    /// One type of a hit reaches its target.
    Struck { who: Id, kind: DamageType, amount: i32 },
    /// A step changes the amount last struck.
    Adjusted { step: Step, amount: i32 },
    /// The whole hit is taken.
    Wounded { who: Id, by: Option<Id>, cause: Cause, taken: i32, from_temp_hp: i32, hp: i32 },
    /// Hit points are lost without damage.
    Sapped { who: Id, amount: i32, hp: i32 },
    /// Hit points are regained.
    Healed { who: Id, amount: i32, hp: i32 },
    /// Temporary hit points are offered.
    TempHp { who: Id, offered: i32, kept: i32 },
    /// The hit point maximum changes.
    MaxHp { who: Id, max_hp: i32, hp: i32 },
    /// Bleed Stacks change.
    Stacks { who: Id, stacks: i32 },
    /// A condition or effect begins.
    Gained { who: Id, effect: EffectName },
    /// A condition or effect ends.
    Lost { who: Id, effect: EffectName },
    /// These are now all of its built-in conditions, with those that others imply.
    Conditions { who: Id, held: EnumSet<Condition> },
    /// A lasting area ends.
    Faded { who: Id, action: ActionId, aim: Aim },
    /// A lasting area moves by itself.
    Drifted { who: Id, action: ActionId, from: Aim, to: Aim },
    /// Immunity stops a condition or effect.
    Unaffected { who: Id, effect: EffectName },
    /// The level of Exhaustion or Intoxicated changes.
    Level { who: Id, effect: EffectName, level: u16 },
    /// It passes its blackout save and spends its action being sick.
    Vomited { who: Id },
    /// It drops to 0 hit points.
    Dropped { who: Id },
    /// It stays up instead of dropping.
    Endured { who: Id, hp: i32 },
    /// Its tally of death saves changes.
    Dying { who: Id, successes: u8, failures: u8 },
    /// It becomes stable.
    Stabilized { who: Id },
    /// It dies, or is destroyed.
    Died { who: Id },
    /// It returns to life.
    Revived { who: Id },
    /// It was summoned, and is gone.
    Vanished { who: Id },
    /// It fights with this stat block now.
    Became { who: Id, creature: CreatureId },
    /// It fights for this side now.
    Turned { who: Id, side: SideId },
    /// The die of a table is rolled for it.
    Tabled { who: Id, sides: u16, face: u16 },
    /// A blow that was meant for it goes to another, or to nobody.
    Diverted { who: Id, to: Option<Id> },
    /// It leaves the fight.
    Fled { who: Id },
    /// It spends its action on another, or on itself.
    Aided { who: Id, target: Id, aid: Aid, kit: bool },
    /// It spends its action trying to break free.
    Struggled { who: Id, effect: EffectName },
    /// It spends its action dragging one of the fallen out of its way.
    Dragged { who: Id, target: Id },
    /// It takes the Dash action.
    Dashed { who: Id },
    /// It takes the Disengage action.
    Disengaged { who: Id },
    /// It finds a way over one of the fallen, who then takes up no space.
    Clambered { who: Id, target: Id },
    /// It takes the Ready action.
    Readied { who: Id },
    /// An enemy coming within its reach sets off the attack that it has readied.
    Sprang { who: Id, target: Id },
    /// It takes the Search action.
    Searched { who: Id },
    /// It is no longer hidden, since an enemy has found it.
    Found { who: Id, by: Id },
    /// It has cover against the roll that follows.
    Covered { who: Id, cover: Cover },
    /// It changes squares. `to` is the top left of its space, and `span` the side of that.
    Moved { who: Id, to: Square, level: i32, span: i32, feet: i32, how: Passage },
    /// One step of the move that follows.
    Stepped { who: Id, to: Square },
    /// An area is put down. [`covered`](crate::combat::covered) gives its squares.
    Spread { who: Id, action: ActionId, aim: Aim },
    /// A hazard on its square strikes it.
    Hazard { who: Id, action: ActionId },
    /// A side achieves its objective, or fails it.
    Objective { side: SideId, outcome: Ending },
    /// Anchored, or the like, stops a teleport.
    Held { who: Id },
    /// A round passed in which nothing could change, so the rest are skipped.
    Stalemate,
    /// The fight is decided, or drawn.
    Decided { winner: Option<SideId>, round: u16 },
}

/// The record of an arena that has one slot and is recording.
#[derive(Resource, Default)]
pub struct Events {
    pub recording: bool,
    pub log: Vec<Event>,
}

impl Events {
    #[inline(always)]
    pub fn note(&mut self, event: Event) {
        if self.recording {
            std::hint::cold_path();
            self.log.push(event);
        }
    }
}

impl From<bool> for TestResult {
    fn from(passed: bool) -> Self {
        if passed { Self::Success } else { Self::Failure }
    }
}
