//! Sums over pairs of trials, and the interval of a difference.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::columns::Measurements;
use crate::{combat::Milestone, scenario::Encounter, simulation::Estimate};

/// One figure's sums.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct PairedSums {
    values: [u128; 2],
    squares: [u128; 2],
    /// Over the trials that reached the milestone in both encounters.
    shared: [u128; 2],
    products: u128,
}

/// The trials that reached one milestone in either encounter.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct PairedTally {
    pub trials: [u64; 2],
    shared: u64,
    columns: Vec<PairedSums>,
}

impl PairedTally {
    /// `row` is scratch space, left all zeros.
    fn add(&mut self, pair: [Option<&[(usize, u64)]>; 2], row: &mut Vec<[u128; 2]>) {
        let is_shared = pair.iter().all(Option::is_some);
        self.shared += u64::from(is_shared);
        for (arm, cells) in pair.iter().enumerate() {
            self.trials[arm] += u64::from(cells.is_some());
            for &(column, value) in cells.unwrap_or_default() {
                row.resize(row.len().max(column + 1), [0; 2]);
                row[column][arm] += u128::from(value);
            }
        }
        self.columns.resize(row.len(), PairedSums::default());
        for (sums, values) in self.columns.iter_mut().zip(row).filter(|(_, values)| **values != [0; 2]) {
            for (arm, &value) in values.iter().enumerate() {
                sums.values[arm] += value;
                sums.squares[arm] = sums.squares[arm].saturating_add(value * value);
                sums.shared[arm] += if is_shared { value } else { 0 };
            }
            sums.products = sums.products.saturating_add(values[0] * values[1]);
            *values = [0; 2];
        }
    }

    /// `places` has the column here of each of the other's.
    fn merge(&mut self, other: &Self, places: &[usize]) {
        self.trials = [0, 1].map(|arm| self.trials[arm] + other.trials[arm]);
        self.shared += other.shared;
        for (theirs, &place) in other.columns.iter().zip(places) {
            self.columns.resize(self.columns.len().max(place + 1), PairedSums::default());
            let ours = &mut self.columns[place];
            let add = |ours: [u128; 2], theirs: [u128; 2]| [0, 1].map(|arm| ours[arm].saturating_add(theirs[arm]));
            *ours = PairedSums {
                values: add(ours.values, theirs.values),
                squares: add(ours.squares, theirs.squares),
                shared: add(ours.shared, theirs.shared),
                products: ours.products.saturating_add(theirs.products),
            };
        }
    }

    /// The difference of two means, each over the trials that got here in its own encounter.
    ///
    /// A count of events gets two imagined pairs, one that differs each way (Bonett and Price's adjustment), so that
    /// never having seen a difference does not rule one out.
    pub fn difference(&self, column: Option<(usize, [u64; 2])>, counts_events: bool) -> Estimate {
        let sums = column.and_then(|(column, _)| self.columns.get(column)).copied().unwrap_or_default();
        let weights =
            [0, 1].map(|arm| column.map_or(1, |(_, scales)| scales[arm]) as f64 * self.trials[arm].max(1) as f64);
        let centres = [0, 1].map(|arm| sums.values[arm] as f64 / self.trials[arm].max(1) as f64);
        // What the deviations of `a` and `b` from their means, multiplied and summed, add to the variance.
        let covariance = |[a, b]: [usize; 2], products: u128, totals: [u128; 2], count: u64| {
            let spread = products as f64 - centres[b] * totals[a] as f64 - centres[a] * totals[b] as f64
                + count as f64 * centres[a] * centres[b];
            spread / (weights[a] * weights[b])
        };
        let own = |arm: usize| covariance([arm; 2], sums.squares[arm], sums.values, self.trials[arm]);
        let variance = own(0) + own(1) - 2.0 * covariance([0, 1], sums.products, sums.shared, self.shared);

        let trials = self.trials[0].min(self.trials[1]);
        let count = trials.max(2) as f64;
        let sample_variance = variance.max(0.0) * count * count / (count - 1.0);
        let mean = sums.values[1] as f64 / weights[1] - sums.values[0] as f64 / weights[0];
        if counts_events {
            Estimate::mean(mean, sample_variance + 2.0 / count, trials.max(2))
        } else {
            Estimate::mean(mean, sample_variance, trials)
        }
    }

    /// Whether every measurement of every trial was the same in both.
    pub fn are_identical(&self) -> bool {
        self.shared > 0 && self.columns.iter().all(|sums| sums.squares == [sums.products; 2])
    }

    /// The difference in the chance of getting here, out of `trials`.
    pub fn reached(&self, trials: u64) -> Estimate {
        let values = self.trials.map(u128::from);
        let sums = PairedSums { values, squares: values, shared: values, products: self.shared.into() };
        Self { trials: [trials; 2], shared: trials, columns: vec![sums] }.difference(Some((0, [1; 2])), true)
    }
}

/// The pairs of the whole day, and of each stage that both encounters have.
#[derive(Serialize, Deserialize)]
pub(super) struct PairedTallies {
    pub day: PairedTally,
    /// With the stage's place in each encounter.
    pub stages: Vec<([usize; 2], PairedTally)>,
}

impl PairedTallies {
    /// Stages go by position when there are equally many, and otherwise by name, in order.
    pub fn new([base, variant]: [&Encounter; 2]) -> Self {
        let mut next = 0;
        let places =
            base.stages.iter().enumerate().filter(|_| base.staged && variant.staged).filter_map(|(at, stage)| {
                let is_match = |&other: &usize| {
                    base.stages.len() == variant.stages.len() || variant.stages[other].name == stage.name
                };
                next = (next..variant.stages.len()).find(is_match)? + 1;
                Some(([at, next - 1], PairedTally::default()))
            });
        Self { day: PairedTally::default(), stages: places.collect() }
    }

    /// Adds other trials of the same encounters. `places` has the column here of each of theirs.
    pub fn merge(&mut self, other: &Self, places: &[usize]) {
        self.day.merge(&other.day, places);
        self.stages.iter_mut().zip(&other.stages).for_each(|((_, ours), (_, theirs))| ours.merge(theirs, places));
    }

    /// Counts the records of one step's trials.
    pub fn add(&mut self, records: [Vec<Measurements>; 2]) {
        let mut pairs = BTreeMap::<(Option<usize>, u64), [_; 2]>::new();
        for (arm, records) in records.iter().enumerate() {
            for record in records {
                let stage = match record.milestone {
                    Milestone::Day => None,
                    Milestone::Stage(index) => match self.stages.iter().position(|(places, _)| places[arm] == index) {
                        None => continue,
                        stage => stage,
                    },
                };
                pairs.entry((stage, record.trial)).or_default()[arm] = Some(record.cells);
            }
        }
        let known = self.stages.iter().map(|(_, pairs)| pairs).chain([&self.day]).map(|pairs| pairs.columns.len());
        let mut row = vec![[0; 2]; known.max().unwrap_or(0)];
        for ((stage, _), pair) in pairs {
            stage.map_or(&mut self.day, |stage| &mut self.stages[stage].1).add(pair, &mut row);
        }
    }
}
