use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{
    Command, Error, Job, Response, Sampling,
    source::{changes, pairs},
};
use crate::{
    balance::suite::{self, Benchmark, Change, DIFFICULTIES, LEVELS, Shape, SuiteRow},
    report::{self, CommandLine},
    scenario::{Loader, Scenario},
    simulation::Control,
    text::{quoted, slug},
};

/// Runs the standard encounters under both presets, or with and without a change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Suite {
    /// Only these of 1, 5, 11 and 17. A filter that names nothing lets everything through.
    pub levels: Vec<i32>,
    /// Only these of `solo`, `elite`, `horde`, `house` and `day`.
    pub shapes: Vec<String>,
    /// Only these of `low`, `moderate` and `high`.
    pub budgets: Vec<String>,
    /// Classes or creatures to put in members' places, such as `fighter=paladin`.
    pub heroes: Vec<String>,
    /// Files of definitions and rules for the variant.
    pub from: Vec<PathBuf>,
    /// Changes to the variant, such as `rules.massive_damage=false`.
    pub set: Vec<String>,
    /// How many trials.
    pub sampling: Sampling,
}

/// The choices that a filter names, or all of them.
pub(super) fn chosen<T: Copy + ToString>(what: &str, filter: &[impl ToString], choices: &[T]) -> Result<Vec<T>, Error> {
    let names: Vec<_> = choices.iter().map(|choice| slug(&choice.to_string())).collect();
    let find = |text: String| {
        let found = names.iter().position(|name| *name == slug(&text)).map(|index| choices[index]);
        found.ok_or_else(|| {
            Error::input(format!("unknown {what} {}: expected one of {}", quoted(&text), names.join(", ")))
        })
    };
    if filter.is_empty() { Ok(choices.to_vec()) } else { filter.iter().map(ToString::to_string).map(find).collect() }
}

impl Suite {
    fn benchmarks(&self) -> Result<Vec<Benchmark>, Error> {
        let (levels, shapes) =
            (chosen("level", &self.levels, &LEVELS)?, chosen("shape", &self.shapes, Shape::VARIANTS)?);
        let (budgets, mut benchmarks) = (chosen("budget", &self.budgets, &DIFFICULTIES)?, Benchmark::all());
        benchmarks.retain(|each| {
            levels.contains(&each.level) && shapes.contains(&each.shape) && budgets.contains(&each.difficulty)
        });
        Ok(benchmarks)
    }

    fn command(&self) -> CommandLine {
        CommandLine::new("suite")
            .option("--level", &self.levels)
            .option("--shape", &self.shapes)
            .option("--budget", &self.budgets)
            .option("--hero", &self.heroes)
            .files("--from", &self.from)
            .option("--set", &self.set)
    }
}

impl Command for Suite {
    type Result = Vec<SuiteRow>;

    fn prepare(self, loader: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        let (options, benchmarks) = (self.sampling.options()?, self.benchmarks()?);
        let change = Change {
            from: Scenario::gather(&self.from, loader)?,
            heroes: pairs(&self.heroes, "the member to replace and then your hero, such as fighter=paladin")?,
            set: changes(&self.set)?,
        };
        let suite = suite::Suite::new(&benchmarks, &change)?;
        Job::new(Vec::from_iter(suite.warnings().cloned()), move |control, output| {
            let rows = suite.run(&options, &control);
            output.document(|| report::suite(&suite, &rows, &change, &self.command().sampling(&options)));
            output.json(&rows);
            Ok(Response { partial: rows.len() < suite.rows(), ..Response::whole(rows) })
        })
    }
}
