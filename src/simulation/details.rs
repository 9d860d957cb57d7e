//! What a web page shows beyond the results.

use std::{collections::BTreeMap, sync::Arc};

use super::{Control, NotableTrials, Options, Replay, Results, Timeline, fight_together, replay};
use crate::combat::Plan;

/// How a run's fights unfolded, from some of its trials fought again with their events recorded.
#[derive(Clone, Debug, Default)]
pub struct Details {
    /// Totals over its first trials.
    pub timeline: Timeline,
    /// Its notable trials, by number. None with more than [`MOST_COMBATANTS`](Self::MOST_COMBATANTS).
    pub replays: BTreeMap<u64, Replay>,
}

impl Details {
    /// The most combatants whose replays are kept.
    pub const MOST_COMBATANTS: usize = 120;

    /// `options` are those that gave `results`.
    pub fn gather(plan: &Arc<Plan>, results: &Results, options: &Options, control: &impl Control) -> Self {
        let followed = options.first_trial..options.first_trial + Timeline::affordable(&plan.encounter, results);
        let notable = results.replay.filter(|_| plan.encounter.roster.len() <= Self::MOST_COMBATANTS);
        let mut replays = BTreeMap::new();
        for trial in notable.into_iter().flat_map(|NotableTrials { typical, best, worst }| [typical, best, worst]) {
            replays.entry(trial).or_insert_with(|| replay(plan, options.seed, trial));
        }
        let mut timeline = Timeline::default();
        let parts = fight_together(control, followed, |trials| vec![Timeline::gather(plan, trials, options)]);
        parts.into_iter().flatten().for_each(|part| timeline.merge(part));
        Self { timeline, replays }
    }
}
