//! Where to spend trials: a few on values spread over the range, then more on those that could be the answer.

use std::{collections::BTreeMap, sync::Arc};

use super::Goal;
use crate::{
    balance::grid::Axis,
    combat::Plan,
    scenario::Error,
    simulation::{self, Control, Estimate, MAX_TRIALS, Options, Results, Trials, default_trials},
};

/// How many values of a range are tried first.
const FIRST_VALUES: usize = 9;
/// No more values of a range are tried than this, however little the key matters.
const MOST_VALUES: usize = 64;
/// Values that are not rising numbers must all be tried, so there may be only this many.
const LONGEST_LIST: usize = 1_000;
/// A value gets this many trials first, and `GROWTH` times as many whenever that settles nothing.
const FIRST_TRIALS: u64 = 200;
const GROWTH: u64 = 4;
/// Intervals are stretched to about three standard errors, as the search looks at many and must not drop the answer.
const CAUTION: f64 = 1.5;

struct Candidate {
    plan: Arc<Plan>,
    results: Results,
    /// The figure minus the goal, with a cautious interval.
    miss: Option<Estimate>,
}

/// A value that has the goal's figure.
#[derive(Clone, Copy)]
struct Miss {
    index: usize,
    miss: Estimate,
}

impl Miss {
    fn distance(&self) -> f64 {
        self.miss.mean.abs()
    }

    fn least_distance(&self) -> f64 {
        self.miss.low.max(-self.miss.high).max(0.0)
    }

    fn most_distance(&self) -> f64 {
        self.miss.high.max(-self.miss.low)
    }

    fn is_across_from(&self, other: &Self) -> bool {
        self.miss.mean.partial_cmp(&0.0) != other.miss.mean.partial_cmp(&0.0)
    }
}

pub(super) struct Search<'a> {
    goal: &'a Goal,
    options: &'a Options,
    values: usize,
    /// Whether values that are near each other can be expected to give results that are.
    is_ordered: bool,
    candidates: BTreeMap<usize, Candidate>,
}

impl<'a> Search<'a> {
    pub fn new(axis: &Axis, goal: &'a Goal, options: &'a Options) -> Self {
        let (values, is_ordered) = (axis.values.len(), axis.numbers().is_some());
        Self { goal, options, values, is_ordered, candidates: BTreeMap::new() }
    }

    /// Tells whether it finished.
    pub fn run(
        &mut self,
        plan_at: impl Fn(usize) -> Result<Arc<Plan>, Error>,
        control: &impl Control,
    ) -> Result<bool, Error> {
        let first_values = if self.is_ordered { self.values.min(FIRST_VALUES) } else { self.values };
        if first_values > LONGEST_LIST {
            return Err(Error::new("the limit is 1,000 values, unless they are numbers in rising order"));
        }
        let mut next: Vec<_> =
            (0..first_values).map(|step| step * (self.values - 1) / (first_values - 1).max(1)).collect();
        while !next.is_empty() {
            let mut is_cut_short = false;
            for index in next {
                let (plan, trials) = match self.candidates.get(&index) {
                    Some(known) => (known.plan.clone(), known.results.trials * GROWTH),
                    None => (plan_at(index)?, FIRST_TRIALS),
                };
                let trials = Trials::Count(trials.min(self.most_trials(&plan)));
                let options = Options { trials, ..*self.options };
                if is_cut_short && !simulation::look_ahead(control, &options) {
                    break;
                }
                let results = simulation::run(&plan, &options, control);
                is_cut_short |= results.partial;
                if is_cut_short {
                    continue;
                }
                let miss = self.goal.figure.read(&results).map(|Estimate { mean, low, high }| {
                    let at = |end: f64| mean + CAUTION * (end - mean) - self.goal.target;
                    Estimate { mean: at(mean), low: at(low), high: at(high) }
                });
                self.candidates.insert(index, Candidate { plan, results, miss });
            }
            if is_cut_short {
                return Ok(false);
            }
            next = Some(self.untried()).filter(|values| !values.is_empty()).unwrap_or_else(|| self.contenders());
        }
        Ok(true)
    }

    fn most_trials(&self, plan: &Plan) -> u64 {
        match self.options.trials {
            Trials::Default => default_trials(&plan.encounter),
            Trials::Count(count) => count,
            // Enough for an even chance, which needs the most.
            Trials::Precision(precision) => (precision.powi(-2) as u64).min(MAX_TRIALS),
        }
    }

    fn can_grow(&self, reading: &Miss) -> bool {
        let candidate = &self.candidates[&reading.index];
        candidate.results.trials < self.most_trials(&candidate.plan)
    }

    fn misses(&self) -> Vec<Miss> {
        self.candidates.iter().filter_map(|(&index, each)| Some(Miss { index, miss: each.miss? })).collect()
    }

    /// Halves each gap in which the figure crosses the goal or, with none, the gaps beside the closest value.
    fn untried(&self) -> Vec<usize> {
        let (misses, best) = (self.misses(), self.best().map(|best| best.index));
        let crosses = |pair: &[Miss]| pair[0].is_across_from(&pair[1]);
        let peak = best.filter(|&best| !misses.windows(2).any(crosses) && (1..self.values - 1).contains(&best));
        let gaps = misses.windows(2).filter(|pair| crosses(pair) || pair.iter().any(|end| Some(end.index) == peak));
        let mut next = Vec::new();
        for pair in gaps.filter(|_| self.candidates.len() < MOST_VALUES) {
            let middle = pair[0].index.midpoint(pair[1].index);
            if !self.candidates.contains_key(&middle) {
                // Be sure which side of the goal the ends are on before looking between them.
                let doubtful = pair.iter().find(|end| end.least_distance() == 0.0 && self.can_grow(end));
                next.push(doubtful.map_or(middle, |end| end.index));
            }
        }
        next.dedup();
        next
    }

    /// The values that could still be the closest and can be given more trials, unless one stands alone.
    fn contenders(&self) -> Vec<usize> {
        let mut misses = self.misses();
        let bar = misses.iter().map(Miss::most_distance).fold(f64::INFINITY, f64::min);
        misses.retain(|reading| reading.least_distance() <= bar);
        let is_settled = |reading: &Miss| misses.len() == 1 && reading.least_distance() > 0.0;
        misses.iter().filter(|each| !is_settled(each) && self.can_grow(each)).map(|each| each.index).collect()
    }

    fn best(&self) -> Option<Miss> {
        let misses = self.misses();
        // Among equals, the one at the edge of their run says the most: the last count that never kills.
        let is_among_equals = |at: usize| {
            misses[at.saturating_sub(1)..misses.len().min(at + 2)]
                .iter()
                .all(|near| near.miss.mean == misses[at].miss.mean)
        };
        let best = (0..misses.len()).min_by(|&a, &b| {
            misses[a].distance().total_cmp(&misses[b].distance()).then(is_among_equals(a).cmp(&is_among_equals(b)))
        });
        let best = misses[best?];
        if !self.is_ordered || misses.iter().any(|other| other.is_across_from(&best)) {
            return Some(best);
        }
        // With the goal beyond the range, only noise puts another value ahead of the nearer end.
        let ends = [misses[0], misses[misses.len() - 1]];
        let end = ends.into_iter().min_by(|a, b| a.distance().total_cmp(&b.distance()));
        end.filter(|end| end.least_distance() <= best.most_distance()).or(Some(best))
    }

    /// The value that comes closest, with its results.
    pub fn choice(&self) -> Option<(usize, &Results)> {
        self.best().map(|best| (best.index, &self.candidates[&best.index].results))
    }

    /// Each value that was tried, with its results.
    pub fn results(&self) -> impl Iterator<Item = (usize, &Results)> {
        self.candidates.iter().map(|(&index, candidate)| (index, &candidate.results))
    }
}
