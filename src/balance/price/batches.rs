//! Figures summed over batches of trials, so that any mix of encounters on the same dice has an interval.

use std::sync::Arc;

use crate::{
    combat::{Fight, Milestone, Plan},
    simulation::{Control, Estimate, Figure, Options, fight_together, measure},
};

/// Trial K is in batch K modulo this.
const BATCHES: usize = 40;

/// One figure's sum in each batch.
#[derive(Clone, Debug, PartialEq)]
pub struct Batches {
    sums: [u64; BATCHES],
    trials: u64,
    scale: f64,
}

impl Batches {
    /// Fights the first so many trials. `None` if it is interrupted.
    pub fn fight<const N: usize>(
        plan: &Arc<Plan>,
        figures: [Figure; N],
        trials: u64,
        options: &Options,
        control: &impl Control,
    ) -> Option<[Self; N]> {
        let observe = |sums: &mut Vec<Vec<u64>>, milestone, fight: &Fight| {
            if milestone == Milestone::Day {
                measure(fight, milestone, |figure, value| {
                    if let Some(place) = figures.iter().position(|wanted| *wanted == figure) {
                        sums[place][fight.trial() as usize % BATCHES] += value;
                    }
                });
            }
        };
        let fight = |trials| options.share_out(plan, trials, control, || vec![vec![0; BATCHES]; N], observe);
        let parts = fight_together(control, 0..trials, fight)?;
        let of_figure = |place: usize| Self {
            sums: std::array::from_fn(|batch| parts.iter().map(|sums| sums[place][batch]).sum()),
            trials,
            scale: figures[place].scale(&plan.encounter) as f64,
        };
        (!control.is_stopping()).then(|| std::array::from_fn(of_figure))
    }

    /// The first of each pair minus the second, averaged over the pairs. All have the same trials, and there is at
    /// least one pair.
    pub fn mean_difference(pairs: &[[&Self; 2]]) -> Estimate {
        let trials = pairs[0][0].trials;
        let count = (BATCHES as u64).min(trials);
        let in_batch = |batch: usize| {
            let gaps = pairs.iter().map(|[one, other]| (one.sums[batch] as f64 - other.sums[batch] as f64) / one.scale);
            gaps.sum::<f64>() / pairs.len() as f64 * count as f64 / trials as f64
        };
        let differences: Vec<_> = (0..count as usize).map(in_batch).collect();
        let mean = differences.iter().sum::<f64>() / count as f64;
        let squares: f64 = differences.iter().map(|difference| (difference - mean).powi(2)).sum();
        Estimate::mean(mean, squares / (count.max(2) - 1) as f64, count)
    }
}
