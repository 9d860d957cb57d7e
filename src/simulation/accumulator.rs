//! Everything that a run keeps.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Control, Estimate, Figure, Options, Outcome, Results, StageResults, digits, fight_together, measure,
    notable::GradeCounts, results::FORMAT, tally::Tally,
};
use crate::{
    combat::{Fight, Milestone, Plan},
    scenario::Encounter,
};

/// The sums over some trials of one encounter. Those of the parts of a run merge, in any order, into the whole run's.
///
/// Its serialised form is for passing between workers of one build, and not for storage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Accumulator {
    #[serde(with = "digits")]
    seed: u64,
    /// The trials that were asked for, in order. An interruption leaves some of them uncounted.
    ranges: Vec<Range<u64>>,
    day: Tally,
    /// Empty unless the scenario has stages.
    stages: Vec<Tally>,
    grades: GradeCounts,
}

/// Why an [`Accumulator`] does not go with another, or with an encounter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    /// The sides, creatures or stages differ.
    #[error("these trials are of a different encounter")]
    Encounter,
    /// The seeds differ.
    #[error("these trials are of a different seed")]
    Seed,
    /// Both have the trial with this number.
    #[error("trial {0} would be counted twice")]
    Overlap(u64),
}

impl Accumulator {
    /// With no trials.
    pub fn new(encounter: &Encounter, seed: u64) -> Self {
        let stages = encounter.stages.iter().filter(|_| encounter.staged).map(|_| Tally::new(encounter)).collect();
        Self { seed, ranges: Vec::new(), day: Tally::new(encounter), stages, grades: GradeCounts::default() }
    }

    /// Fights a range of trials. The range takes the place of `options.trials` and `options.first_trial`.
    pub fn fight(plan: &Arc<Plan>, trials: Range<u64>, options: &Options, control: &impl Control) -> Self {
        let mut accumulator = Self::new(&plan.encounter, options.seed);
        accumulator.add_trials(plan, trials, options, control);
        accumulator
    }

    /// How many trials it has counted.
    pub fn trials(&self) -> u64 {
        self.day.trials
    }

    /// The number after that of the last trial that was asked for.
    pub fn end(&self) -> u64 {
        self.ranges.last().map_or(0, |range| range.end)
    }

    /// Adds other trials of the same encounter and seed. After a mismatch it is as it was.
    pub fn merge(&mut self, other: &Self) -> Result<(), Mismatch> {
        if !self.has_shape_of(other) {
            return Err(Mismatch::Encounter);
        }
        if self.seed != other.seed {
            return Err(Mismatch::Seed);
        }
        let shared = |theirs: &Range<u64>| {
            let mut both = self.ranges.iter().map(|ours| ours.start.max(theirs.start)..ours.end.min(theirs.end));
            both.find(|both| !both.is_empty())
        };
        if let Some(both) = other.ranges.iter().find_map(shared) {
            return Err(Mismatch::Overlap(both.start));
        }
        other.ranges.iter().for_each(|range| self.add_range(range.clone()));
        self.add_sums(other);
        Ok(())
    }

    /// What the trials show. They are `partial` if any that were asked for went uncounted.
    pub fn results(&self, encounter: &Encounter) -> Result<Results, Mismatch> {
        let fits = self.has_shape_of(&Self::new(encounter, self.seed))
            && self.tallies().flat_map(Tally::rare_figures).all(|figure| figure.is_of(encounter));
        if fits { Ok(self.estimates(encounter)) } else { Err(Mismatch::Encounter) }
    }

    fn tallies(&self) -> impl Iterator<Item = &Tally> {
        [&self.day].into_iter().chain(&self.stages)
    }

    fn has_shape_of(&self, other: &Self) -> bool {
        self.tallies().map(Tally::shape).eq(other.tallies().map(Tally::shape))
    }

    pub(super) fn add_trials(
        &mut self,
        plan: &Arc<Plan>,
        trials: Range<u64>,
        options: &Options,
        control: &impl Control,
    ) {
        let new = || Collector::new(&plan.encounter, options.seed);
        let fight = |trials| {
            let collectors = options.share_out(plan, trials, control, new, Collector::add);
            collectors.into_iter().map(|collector| collector.finished).collect()
        };
        fight_together(control, trials.clone(), fight).iter().flatten().for_each(|sums| self.add_sums(sums));
        self.add_range(trials);
    }

    pub(super) fn add_collected<'a>(
        &mut self,
        trials: Range<u64>,
        collectors: impl IntoIterator<Item = &'a Collector>,
    ) {
        self.add_range(trials);
        collectors.into_iter().for_each(|collector| self.add_sums(&collector.finished));
    }

    /// Ranges that meet are joined, so that the way a run was split leaves no trace.
    fn add_range(&mut self, range: Range<u64>) {
        self.ranges.extend(Some(range).filter(|range| !range.is_empty()));
        self.ranges.sort_by_key(|range| range.start);
        self.ranges.dedup_by(|later, earlier| {
            let meet = earlier.end == later.start;
            if meet {
                earlier.end = later.end;
            }
            meet
        });
    }

    fn add_sums(&mut self, other: &Self) {
        self.day.merge(&other.day);
        self.stages.iter_mut().zip(&other.stages).for_each(|(mine, theirs)| mine.merge(theirs));
        self.grades.merge(&other.grades);
    }

    /// One figure of the whole day.
    pub(crate) fn estimate(&self, encounter: &Encounter, figure: Figure) -> Estimate {
        self.day.estimate(encounter, Milestone::Day, figure)
    }

    /// The results, for the encounter that it was made for.
    pub(crate) fn estimates(&self, encounter: &Encounter) -> Results {
        let outcome = |tally: &Tally, milestone| {
            let rare: Vec<_> = tally.rare_figures().collect();
            Outcome::new(encounter, &rare, |figure| tally.estimate(encounter, milestone, figure))
        };
        let trials = self.trials();
        let stages =
            encounter.stages.iter().zip(&self.stages).enumerate().map(|(index, (stage, tally))| StageResults {
                name: stage.name.clone(),
                reached: Estimate::chance(tally.trials as f64 / trials.max(1) as f64, trials as f64),
                outcome: outcome(tally, Milestone::Stage(index)),
            });
        let creatures = encounter.members.iter().map(|member| &encounter[member.creature]);
        Results {
            format: FORMAT,
            name: encounter.name.clone(),
            seed: self.seed,
            trials,
            partial: trials < self.ranges.iter().map(|range| range.end.saturating_sub(range.start)).sum(),
            rules: encounter.rules,
            day: outcome(&self.day, Milestone::Day),
            stages: stages.collect(),
            replay: self.grades.notable(),
            unmodelled: creatures
                .filter(|each| !each.unmodelled.is_empty())
                .map(|each| (each.id.clone(), each.unmodelled.clone()))
                .collect(),
        }
    }
}

/// Feeds one thread's trials to an accumulator.
pub(super) struct Collector {
    finished: Accumulator,
    /// The stages of each day in progress. They count only once the day ends, because it may be abandoned.
    unfinished: BTreeMap<u64, Vec<Vec<(Figure, u64)>>>,
}

impl Collector {
    pub fn new(encounter: &Encounter, seed: u64) -> Self {
        Self { finished: Accumulator::new(encounter, seed), unfinished: BTreeMap::new() }
    }

    pub fn add(&mut self, milestone: Milestone, fight: &Fight) {
        let Accumulator { day, stages, grades, .. } = &mut self.finished;
        match milestone {
            Milestone::Stage(_) if stages.is_empty() => {}
            Milestone::Stage(_) => {
                let mut measurements = Vec::new();
                measure(fight, milestone, |figure, value| measurements.extend((value > 0).then_some((figure, value))));
                self.unfinished.entry(fight.trial()).or_default().push(measurements);
            }
            Milestone::Day => {
                if let Some(measured) = self.unfinished.remove(&fight.trial()) {
                    stages.iter_mut().zip(measured).for_each(|(tally, stage)| tally.add_measured(&stage));
                }
                grades.add(day.add(fight, milestone), fight.trial());
            }
        }
    }
}
