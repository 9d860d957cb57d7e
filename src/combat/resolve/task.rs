//! What waits on a fight's agenda.
//!
//! An action cannot run to its end in one call, because each hit's damage is applied by another system before the
//! next attack picks its target. So what remains of it waits on the agenda, a stack.

use crate::{
    combat::{
        choice::Care,
        state::{Aid, Id},
        terms::Aftermath,
    },
    scenario::{ActionId, Cost, PayloadId, Trigger},
};

/// A creature doing an action.
#[derive(Clone, Copy, Debug)]
pub struct Act {
    pub actor: Id,
    pub action: ActionId,
    /// Whom it has in mind.
    pub target: Option<Id>,
    /// Who inflicted the effect that grants the action.
    pub source: Option<Id>,
    /// What its riders know of the roll and the damage before them.
    pub aftermath: Aftermath,
    /// What is added to each of its DCs.
    pub dc_shift: i16,
    /// How many triggers lie between this and a chosen action.
    pub depth: u8,
    /// It is for `target` alone: the actor neither moves nor picks another.
    pub pinned: bool,
    /// It happens once, whatever its `times`.
    pub single: bool,
    /// It is part of something else, which has paid for the time.
    pub part: bool,
    /// It is a hazard, or a lasting area striking again: nobody takes it anew.
    pub zone: bool,
    /// It is a spell that nobody can counter any more.
    pub is_cast: bool,
}

impl Act {
    #[inline(always)]
    pub fn new(actor: Id, action: ActionId, target: Option<Id>) -> Self {
        let aftermath = Aftermath::default();
        Self {
            actor,
            action,
            target,
            source: None,
            aftermath,
            dc_shift: 0,
            depth: 0,
            pinned: false,
            single: false,
            part: false,
            zone: false,
            is_cast: false,
        }
    }

    #[inline]
    pub fn on(actor: Id, action: ActionId, target: Id) -> Self {
        Self { pinned: true, ..Self::new(actor, action, Some(target)) }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Task {
    /// A creature may take a legendary action, or a lair action.
    OutOfTurn(Id, Cost),
    Trigger(Id, Trigger),
    /// Pay for an action, if that is still possible, and perform it.
    Take(Act),
    /// Perform an action that has been paid for.
    Perform(Act),
    /// An action's own part, so many more times, first on the target that its user has walked to.
    Strike(Act, u16),
    /// The same, with a fresh choice after the act's target.
    Again(Act, u16),
    /// An entry of an action's `use`, so many more times.
    Step(Act, u16, u16),
    /// A rider with a save or a target of its own.
    Rider(Act, PayloadId),
    /// What follows a payload's damage.
    Results(Act, PayloadId),
    /// So many squares of the fight's route.
    Walk(Id, u16),
    Aid(Id, Aid),
    /// A creature falls, if nothing holds it up by then.
    Fall(Id),
    /// The actor leaves the field.
    Flee,
    /// A creature, and each after it on its side, looks after its friends. It has done so this often.
    Care(Id, Care, u8),
}
