//! What a change does, on the same dice.

mod rules;

use std::sync::Arc;

use serde::Serialize;

use super::verdict::Assessment;
use crate::{
    combat::Plan,
    simulation::{Control, Difference, Options, Trials, run_paired},
};
pub use rules::{RuleChange, RuleEffect, parts};

/// Two encounters and what sets them apart, in the shape of its JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    /// The first.
    pub base: Assessment,
    /// The second.
    pub variant: Assessment,
    /// The second minus the first, for everything that both have.
    pub difference: Difference,
    /// What each changed rule does alone, if that was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub by_rule: Vec<RuleEffect>,
}

/// Fights both encounters on the same trials. A precision applies to the chances of each and to their differences.
pub fn compare(base: &Arc<Plan>, variant: &Arc<Plan>, options: &Options, control: &impl Control) -> Comparison {
    let ([before, after], difference) = run_paired([base, variant], options, control);
    Comparison {
        base: Assessment::new(&base.encounter, before),
        variant: Assessment::new(&variant.encounter, after),
        difference,
        by_rule: Vec::new(),
    }
}

impl Comparison {
    /// Adds what each part does to the base on its own, on the same trials as the whole.
    pub fn break_down(&mut self, base: &Arc<Plan>, parts: &[RuleChange], options: &Options, control: &impl Control) {
        let options = Options { trials: Trials::Count(self.difference.trials), ..*options };
        let effects = parts.iter().map(|part| RuleEffect {
            set: part.set.clone(),
            difference: compare(base, &part.plan, &options, control).difference,
        });
        self.by_rule =
            effects.take_while(|effect| !effect.difference.partial && effect.difference.trials > 0).collect();
    }
}
