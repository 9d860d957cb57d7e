//! A run that also hands over every trial, in order, and keeps only a batch of them at a time.

use std::{collections::HashMap, sync::Arc};

use enum_map::EnumMap;

use super::{
    Control, Figure, MemberFigure, Options, Results, SideFigure, accumulator::Collector, measure, runner::run_by,
};
use crate::{
    combat::{Fight, Milestone, Plan},
    scenario::{Encounter, MemberId},
};

/// About this many measurements are held at a time.
const HELD: usize = 1 << 18;

/// How one trial ended.
#[derive(Clone, Debug, PartialEq)]
pub struct TrialRow {
    /// Its number, by which it can be replayed.
    pub trial: u64,
    /// One for each of [`TrialRow::figures`]. A creature's is the mean of its copies.
    pub values: Vec<f64>,
}

impl TrialRow {
    /// What is measured: the length, and then each side's figures and those of its members.
    pub fn figures(encounter: &Encounter) -> Vec<Figure> {
        let mut figures = vec![Figure::Rounds, Figure::Draw];
        for side in encounter.side_ids() {
            figures.extend(EnumMap::from_fn(|figure: SideFigure| Figure::Side(side, figure)).into_values());
            for member in encounter[side].members.clone().map(|place| MemberId(place as u32)) {
                figures.extend(EnumMap::from_fn(|figure: MemberFigure| Figure::Member(member, figure)).into_values());
            }
        }
        figures
    }
}

/// As [`run`](super::run), and shows `take` each batch of finished trials.
pub fn run_trial_by_trial(
    plan: &Arc<Plan>,
    options: &Options,
    control: &impl Control,
    mut take: impl FnMut(&[TrialRow]),
) -> Results {
    let encounter = &plan.encounter;
    let columns: HashMap<_, _> = TrialRow::figures(encounter).into_iter().zip(0..).collect();
    let batch = (HELD / columns.len()).max(1);
    let observe = |(collector, rows): &mut (Collector, Vec<TrialRow>), milestone, fight: &Fight| {
        collector.add(milestone, fight);
        if milestone == Milestone::Day {
            let mut values = vec![0.0; columns.len()];
            measure(fight, milestone, |figure, value| {
                if let Some(&column) = columns.get(&figure) {
                    values[column] = value as f64 / figure.scale(encounter) as f64;
                }
            });
            rows.push(TrialRow { trial: fight.trial(), values });
        }
    };
    run_by(plan, options, control, |accumulator, trials| {
        for start in trials.clone().step_by(batch) {
            if control.is_stopping() {
                return accumulator.add_collected(start..trials.end, []);
            }
            let (some, new) =
                (start..trials.end.min(start + batch as u64), || (Collector::new(encounter, options.seed), Vec::new()));
            let parts = options.share_out(plan, some.clone(), control, new, observe);
            accumulator.add_collected(some, parts.iter().map(|(collector, _)| collector));
            let mut rows: Vec<_> = parts.into_iter().flat_map(|(_, rows)| rows).collect();
            rows.sort_by_key(|row| row.trial);
            take(&rows);
        }
    })
}
