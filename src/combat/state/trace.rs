//! A note of the circumstances that some work has asked about, and so depends on.

use std::cell::{Cell, RefCell};

use super::Id;
use crate::scenario::{ActionId, Guard, InflictionId, PayloadId};

/// Something about a creature, and perhaps another, that their stat blocks and effects do not settle.
#[derive(Clone, Debug, PartialEq)]
pub enum Circumstance {
    /// One clause of a guard.
    Clause(Guard),
    SeesItsFear,
    /// It sees the other, though darkness, fog or a condition may be in the way.
    Senses,
    IsGrappledByOther,
    /// It has this note of immunity from the other.
    IsInured(InflictionId),
    HasUsedRider(PayloadId),
    /// Nothing but its guard could keep this triggered action from firing.
    CanAnswer(ActionId),
    /// It has Legendary Resistance left.
    CanResist,
    /// It is in the air, or the field has something to fall into.
    CouldFall,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Asked {
    pub circumstance: Circumstance,
    pub user: Id,
    pub other: Option<Id>,
    pub source: Option<Id>,
    pub answer: bool,
}

#[derive(Debug, Default)]
pub struct Trace {
    is_on: Cell<bool>,
    asked: RefCell<Vec<Asked>>,
}

impl Trace {
    /// The result of `work`, and what it asked, each thing once and in order.
    pub fn of<T>(&self, work: impl FnOnce() -> T) -> (T, Vec<Asked>) {
        self.is_on.set(true);
        let result = work();
        self.is_on.set(false);
        (result, self.asked.take())
    }

    #[inline(always)]
    pub fn is_on(&self) -> bool {
        self.is_on.get()
    }

    #[cold]
    pub fn note(&self, asked: Asked) {
        let mut all = self.asked.borrow_mut();
        if !all.contains(&asked) {
            all.push(asked);
        }
    }
}
