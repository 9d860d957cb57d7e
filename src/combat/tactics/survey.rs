//! What a creature has noticed of its surroundings, kept while it weighs one option after another.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{
    combat::{Id, field::Aim},
    scenario::ActionId,
};

#[derive(Clone, Copy, Debug)]
pub(in crate::combat) enum Finding {
    Harried,
    Pinned,
}

/// The attack and target that were last picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pick {
    pub attack: ActionId,
    pub target: Id,
    pub turn: u32,
    /// How many effects the target had then.
    pub effects: usize,
}

#[derive(Debug, Default)]
#[repr(C)]
pub(in crate::combat) struct Survey {
    /// For each finding, 0 or whom it is about and the answer. Atomic only because a resource must be `Sync`.
    findings: [AtomicU64; 2],
    /// Whose `foes` these are.
    pub(super) foes_of: Option<Id>,
    pub(super) foes: Vec<Id>,
    /// Whose they were, and in which turn, even if things have changed since.
    pub(super) sighted: Option<(Id, u32)>,
    /// The aims that it has found for its areas, which last as long as `foes_of`.
    pub(super) aims: Vec<(ActionId, Aim)>,
    pub(super) settled_on: Option<Pick>,
}

impl Survey {
    pub fn start_over(&mut self) {
        (self.sighted, self.settled_on) = (None, None);
    }

    /// Someone has moved, reacted or changed state.
    #[inline(always)]
    pub fn forget(&mut self) {
        (self.findings, self.foes_of) = (Default::default(), None);
    }

    #[inline(always)]
    pub fn recall(&self, id: Id, finding: Finding, look: impl FnOnce() -> u32) -> u32 {
        let (memory, subject) = (&self.findings[finding as usize], u64::from(id.0) + 1);
        if memory.load(Relaxed) >> 32 != subject {
            memory.store(subject << 32 | u64::from(look()), Relaxed);
        }
        memory.load(Relaxed) as u32
    }
}
