//! One run for each combination of some keys' values.

use indexmap::IndexSet;
use serde::Serialize;

use super::{
    grid::{Grid, Settings, Shard},
    metric::Metric,
    verdict::Assessment,
};
use crate::{
    combat::Plan,
    scenario::{Encounter, Error, Scenario},
    simulation::{self, Control, Options, Trials, default_trials},
};

/// The most rows in one sweep or one shard.
pub const MAX_ROWS: usize = 10_000;

/// One combination and its results, which are those of `run` with the same keys set.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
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
    pub metrics: Vec<Metric>,
    /// The encounter at the first point of the whole grid.
    pub first: Encounter,
    /// Likely slips in the scenario, each once.
    pub warnings: IndexSet<String>,
    /// The rows finished so far, in the grid's order.
    pub rows: Vec<Row>,
    scenario: Scenario,
    default_trials: u64,
}

impl Sweep {
    /// Checks every combination, so that a mistake shows before the long run. With no `figures` it shows the headlines.
    /// If `control` stops the checking, the sweep has no row finished.
    pub fn new(
        scenario: Scenario,
        grid: Grid,
        shard: Shard,
        figures: &[String],
        control: &impl Control,
    ) -> Result<Self, Error> {
        if shard.points(&grid).len() > MAX_ROWS {
            return Err(Error::new("the limit is 10,000 rows; take longer steps, as in 1..200:10, or use --shard"));
        }
        let first = grid.encounter(&scenario, 0)?;
        // A creature whose count starts from 0 has figures only at the later points.
        let last = grid.encounter(&scenario, grid.points() - 1)?;
        let metric = |path: &String| Metric::parse(path, &first).or_else(|_| Metric::parse(path, &last));
        let metrics =
            if figures.is_empty() { Ok(Metric::headlines(&first)) } else { figures.iter().map(metric).collect() }?;
        let (mut warnings, mut trials) = (IndexSet::new(), 0);
        for point in shard.points(&grid).take_while(|_| !control.is_stopping()) {
            let encounter = grid.encounter(&scenario, point)?;
            trials += default_trials(&encounter);
            warnings.extend(encounter.warnings);
        }
        Ok(Self { grid, shard, metrics, first, warnings, rows: Vec::new(), scenario, default_trials: trials })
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
        mut finished: impl FnMut(&Self, &Row, &Encounter) -> Result<(), E>,
    ) -> Result<(), E> {
        let total = match options.trials {
            Trials::Default => Some(self.default_trials),
            Trials::Count(count) => Some(count * self.remaining() as u64),
            Trials::Precision(_) => None,
        };
        control.plan(total.unwrap_or(0));
        let control = Forewarned { control, knows_total: total.is_some() };
        for point in self.shard.points(&self.grid).skip(self.rows.len()) {
            let plan = Plan::new(self.grid.encounter(&self.scenario, point)?);
            let results = simulation::run(&plan, options, &control);
            if results.partial {
                break;
            }
            let row = Row { point, set: self.grid.settings(point), result: Assessment::new(&plan.encounter, results) };
            finished(self, &row, &plan.encounter)?;
            self.rows.push(row);
        }
        Ok(())
    }
}

/// Keeps each row from announcing trials that the whole sweep has already announced.
pub(super) struct Forewarned<'a, C> {
    pub control: &'a C,
    pub knows_total: bool,
}

impl<C: Control> Control for Forewarned<'_, C> {
    fn plan(&self, trials: u64) {
        self.control.plan(if self.knows_total { 0 } else { trials });
    }

    fn advance(&self, trials: u64) {
        self.control.advance(trials);
    }

    fn is_stopping(&self) -> bool {
        self.control.is_stopping()
    }

    fn is_abandoning(&self) -> bool {
        self.control.is_abandoning()
    }
}
