//! What one entry adds to a creature.

use serde_json::{Value, json};

use crate::import::findings::{Findings, Missing};

#[derive(Clone)]
pub struct Reading {
    /// Creature keys, `action` and `trait` among them.
    pub keys: Value,
    pub findings: Findings,
    /// It refers only to entries of earlier passes.
    pub pass: usize,
    /// What is missing if none of it can be used.
    pub(super) whole: Missing,
    /// It may read otherwise once more actions are known.
    pub(super) names_others: bool,
}

impl Reading {
    /// Gives up on the whole entry.
    pub fn give_up(&mut self) {
        self.keys = json!({});
        self.findings = Findings::default();
        self.findings.miss(self.whole.clone());
    }
}
