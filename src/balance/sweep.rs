//! One run for each combination of some keys' values.

use std::collections::HashMap;

use indexmap::IndexSet;
use serde::Serialize;

use super::{
    figure_path::FigurePath,
    grid::{Grid, Settings, Shard},
    verdict::Assessment,
};
use crate::{
    combat::Plan,
    scenario::{Encounter, Error, Scenario},
    simulation::{self, Announced, Control, Options, Trials, default_trials},
};

/// The most rows in one sweep or one shard.
pub const MAX_ROWS: usize = 10_000;

/// Checked encounters are kept for their rows until they hold this many actions and combatants between them.
const MOST_KEPT: usize = 40_000;

/// One combination and its results, which are those of `run` with the same keys set.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SweepRow {
    /// Its number in the whole grid, from 0.
    #[serde(skip)]
    pub point: usize,
    /// The keys and their values.
    pub set: Settings,
    /// What came of them.
    pub result: Assessment,
}

/// A sweep whose every combination has been checked.
#[derive(Clone, Debug)]
pub struct Sweep {
    /// The keys and their values.
    pub grid: Grid,
    /// The share of them to run.
    pub shard: Shard,
    /// The figures to show. Charts draw the first.
    pub figures: Vec<FigurePath>,
    /// The encounter at the first point of the whole grid.
    pub first: Encounter,
    /// Likely slips in the scenario, each once.
    pub warnings: IndexSet<String>,
    /// The rows finished so far, in the grid's order.
    pub rows: Vec<SweepRow>,
    scenario: Scenario,
    /// The encounters of the first rows, from when they were checked.
    ready: HashMap<usize, Encounter>,
    default_trials: u64,
}

impl Sweep {
    /// Checks every combination, so that a mistake shows before the long run. With no `paths` it shows the headlines.
    /// If `control` stops the checking, the sweep has no row finished.
    pub fn new(
        scenario: Scenario,
        grid: Grid,
        shard: Shard,
        paths: &[String],
        control: &impl Control,
    ) -> Result<Self, Error> {
        if shard.points(&grid).len() > MAX_ROWS {
            return Err(Error::new("the limit is 10,000 rows; take longer steps, as in 1..200:10, or use --shard"));
        }
        let first = grid.encounter(&scenario, 0)?;
        // A creature whose count starts from 0 has figures only at the later points.
        let last = grid.encounter(&scenario, grid.points() - 1)?;
        let figure = |path: &String| FigurePath::parse(path, &first).or_else(|_| FigurePath::parse(path, &last));
        let figures =
            if paths.is_empty() { Ok(FigurePath::headlines(&first)) } else { paths.iter().map(figure).collect() }?;
        let (mut warnings, mut trials) = (IndexSet::from_iter(first.warnings.clone()), 0);
        let (mut ready, mut size) = (HashMap::new(), 0);
        for point in shard.points(&grid).take_while(|_| !control.is_stopping()) {
            let encounter = grid.encounter(&scenario, point)?;
            trials += default_trials(&encounter);
            warnings.extend(encounter.warnings.iter().cloned());
            size += encounter.actions.len() + encounter.roster.len();
            ready.extend((size <= MOST_KEPT).then_some((point, encounter)));
        }
        Ok(Self { grid, shard, figures, first, warnings, rows: Vec::new(), scenario, ready, default_trials: trials })
    }

    /// How many rows are still to run.
    pub fn remaining(&self) -> usize {
        self.shard.points(&self.grid).len() - self.rows.len()
    }

    /// Runs the rows in order and shows each to `finished`. A row that `control` cuts short is dropped.
    pub fn run<E: From<Error>>(
        &mut self,
        options: &Options,
        control: &impl Control,
        mut finished: impl FnMut(&Self, &SweepRow, &Encounter) -> Result<(), E>,
    ) -> Result<(), E> {
        let total = match options.trials {
            Trials::Default => Some(self.default_trials),
            Trials::Count(count) => Some(count * self.remaining() as u64),
            Trials::Precision(_) => None,
        };
        control.plan(total.unwrap_or(0));
        let control = Announced { control, knows_total: total.is_some() };
        let mut is_cut_short = false;
        for point in self.shard.points(&self.grid).skip(self.rows.len()) {
            if is_cut_short && !simulation::look_ahead(&control, options) {
                break;
            }
            let plan =
                Plan::new(self.ready.remove(&point).map_or_else(|| self.grid.encounter(&self.scenario, point), Ok)?);
            let results = simulation::run(&plan, options, &control);
            is_cut_short |= results.partial;
            if is_cut_short {
                continue;
            }
            let row =
                SweepRow { point, set: self.grid.settings(point), result: Assessment::new(&plan.encounter, results) };
            finished(self, &row, &plan.encounter)?;
            self.rows.push(row);
        }
        Ok(())
    }
}
