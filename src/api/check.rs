use serde::{Deserialize, Serialize};

use super::{Command, Error, Format, Job, Response, Source};
use crate::{
    report::numbers::grouped,
    scenario::{Loader, Warning, library::Shelf},
    simulation::{Control, default_trials},
};

/// Validates a scenario, or a file of definitions for others to include, without fighting.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Check {
    /// What to check.
    pub source: Source,
}

/// A file with nothing wrong.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Checked {
    /// Its fight, unless it has only definitions.
    pub encounter: Option<Contents>,
    /// The ids of the creatures that it and its includes define.
    pub creatures: Vec<String>,
    /// Likely slips, each with its place.
    pub warnings: Vec<Warning>,
}

/// The size of an encounter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Contents {
    /// How many combatants.
    pub combatants: usize,
    /// How many sides.
    pub sides: usize,
    /// The trials of a run that does not say.
    pub default_trials: u64,
}

impl Command for Check {
    type Result = Checked;

    fn prepare(self, loader: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        let scenario = self.source.scenario(loader)?;
        let (encounter, warnings) = scenario.check()?;
        let encounter = encounter.map(|encounter| Contents {
            combatants: encounter.places_on_call().start,
            sides: encounter.sides.len(),
            default_trials: default_trials(&encounter),
        });
        let checked = Checked { encounter, creatures: scenario.own_ids(Shelf::Creatures), warnings };
        Job::new(Vec::from_iter(checked.warnings.iter().map(Warning::to_string)), move |_, output| {
            let contents = match encounter {
                Some(Contents { combatants, sides, .. }) => {
                    format!("{} combatants on {sides} sides", grouped(combatants as u64))
                }
                None => "with definitions to include and no sides of its own".into(),
            };
            output.line(Format::Text, || format!("{}: ok, {contents}", self.source.name()));
            output.json(&checked);
            Ok(Response::whole(checked))
        })
    }
}
