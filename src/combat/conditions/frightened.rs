//! The parts of the Frightened condition that depend on its source.

use smallvec::SmallVec;

use crate::{
    combat::{Fight, Id},
    rules::Condition,
};

impl Fight<'_> {
    /// Whether a source of its fear is in line of sight. A fear from nobody always is.
    pub(in crate::combat) fn sees_its_fear(&self, id: Id) -> bool {
        let mut sources = self.sources_of(id, Condition::Frightened).peekable();
        sources.peek().is_none() || sources.any(|source| source.is_none_or(|source| self.is_in_sight(id, source)))
    }

    /// The creatures that it cannot willingly move closer to.
    pub(in crate::combat) fn dreaded(&self, id: Id) -> SmallVec<[Id; 2]> {
        if !self.has(id, Condition::Frightened) {
            return SmallVec::new();
        }
        self.sources_of(id, Condition::Frightened)
            .flatten()
            .filter(|&source| source != id && self.filing[source].in_play)
            .collect()
    }
}
