//! The arguments that several commands share.

use std::{num::NonZero, path::PathBuf, sync::Arc};

use clap::{ArgGroup, Args, value_parser};

use super::{Failure, files::FilesInUse, output};
use crate::{
    combat::Plan,
    report::CommandLine,
    scenario::Scenario,
    simulation::{DEFAULT_SEED, MAX_TRIALS, Options, Trials},
};

/// Which encounter.
#[derive(Args, Clone)]
#[command(group = ArgGroup::new("encounter").args(["file", "party"]).required(true))]
pub(super) struct Source {
    /// A scenario file
    pub file: Option<PathBuf>,
    /// Built-in creatures instead of a file: "fighter-5, cleric-5"
    #[arg(long, requires = "foes")]
    pub party: Option<String>,
    /// Their enemies: "3 ogre, wolf"
    #[arg(long, requires = "party", conflicts_with = "file")]
    pub foes: Option<String>,
    /// Change one dotted key of the scenario: side.foes.members.ogre=4. Also +=, -= and *=: creature.ogre.hp+=20
    #[arg(long, value_name = "PATH=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,
}

pub(super) fn assignment(text: &str) -> Result<(String, String), String> {
    text.split_once('=')
        .map(|(path, value)| (path.into(), value.into()))
        .ok_or("expected PATH=VALUE, such as rules.preset=srd".into())
}

impl Source {
    /// The scenario as written, without `--set`.
    pub fn written(&self, files: &FilesInUse) -> Result<Scenario, Failure> {
        Ok(match &self.file {
            Some(file) => Scenario::load(file, files)?,
            None => {
                Scenario::between(self.party.as_deref().unwrap_or_default(), self.foes.as_deref().unwrap_or_default())?
            }
        })
    }

    pub fn scenario(&self, files: &FilesInUse) -> Result<Scenario, Failure> {
        let mut scenario = self.written(files)?;
        self.set.iter().try_for_each(|(path, value)| scenario.set(path, value))?;
        Ok(scenario)
    }

    /// A command on this encounter.
    pub fn command(&self, name: &str) -> CommandLine {
        let file = CommandLine::new(name).words(self.file.iter().map(|file| file.display()));
        file.option("--party", &self.party).option("--foes", &self.foes).assignments("--set", &self.set)
    }

    /// The command line that replays this encounter, without a trial number.
    pub fn replay_command(&self, seed: u64) -> String {
        self.command("replay").seed(seed).to_string()
    }
}

/// Compiles a scenario and prints its warnings.
pub(super) fn prepare(scenario: &Scenario) -> Result<Arc<Plan>, Failure> {
    let encounter = scenario.compile()?;
    encounter.warnings.iter().for_each(output::warn);
    Ok(Plan::new(encounter))
}

/// How many trials, and on what.
#[derive(Args)]
pub(super) struct Sampling {
    /// How many times to fight [default: by the size of the scenario, up to 20,000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_TRIALS))]
    trials: Option<u64>,
    /// Fight until each side's chances are known to within this much: 0.01 or 1%
    #[arg(long, value_name = "P", conflicts_with = "trials", value_parser = precision)]
    precision: Option<f64>,
    /// The same seed gives the same results
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Threads to use; results do not depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

fn precision(text: &str) -> Result<f64, String> {
    let (number, scale) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 0.01));
    let precision = number.trim().parse::<f64>().ok().map(|number| number * scale);
    precision
        .filter(|precision| (0.0001..=0.5).contains(precision))
        .ok_or("expected a chance from 0.0001 to 0.5, such as 0.01 or 1%".into())
}

impl Sampling {
    pub fn options(&self) -> Options {
        let trials = self.trials.map(Trials::Count).or(self.precision.map(Trials::Precision)).unwrap_or_default();
        Options {
            seed: self.seed,
            trials,
            threads: self.threads.and_then(|threads| NonZero::new(threads.into())),
            ..Options::default()
        }
    }
}
