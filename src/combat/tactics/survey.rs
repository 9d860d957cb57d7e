//! What a creature has noticed of its surroundings, kept while it weighs one option after another.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::combat::Id;

#[derive(Clone, Copy, Debug)]
pub(in crate::combat) enum Finding {
    Harried,
    Pinned,
}

#[derive(Debug, Default)]
pub(in crate::combat) struct Survey {
    /// For each finding, 0 or whom it is about and the answer. Atomic only because a resource must be `Sync`.
    findings: [AtomicU64; 2],
    /// Whose `foes` these are.
    pub(super) foes_of: Option<Id>,
    pub(super) foes: Vec<Id>,
    /// Whose they were, and in which turn, even if things have changed since.
    pub(super) sighted: Option<(Id, u32)>,
}

impl Survey {
    pub fn start_over(&mut self) {
        self.sighted = None;
    }

    /// Someone has moved, reacted or changed state.
    #[inline(always)]
    pub fn forget(&mut self) {
        (self.findings, self.foes_of) = (Default::default(), None);
    }

    #[inline(always)]
    pub fn recall(&self, id: Id, finding: Finding, look: impl FnOnce() -> bool) -> bool {
        let (memory, subject) = (&self.findings[finding as usize], u64::from(id.0) + 1);
        if memory.load(Relaxed) >> 1 != subject {
            memory.store(subject << 1 | u64::from(look()), Relaxed);
        }
        memory.load(Relaxed) & 1 == 1
    }
}
