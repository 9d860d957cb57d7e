//! The arguments that several commands share.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use crate::{api, simulation::DEFAULT_SEED};

/// Which encounter.
#[derive(Args)]
#[command(group = ArgGroup::new("encounter").args(["file", "party"]).required(true).multiple(true))]
pub(super) struct Source {
    /// A scenario file; or, beside --foes or --party, a file with the other side
    file: Option<PathBuf>,
    /// Creatures by id: "fighter-5, cleric-5"
    #[arg(long)]
    party: Option<String>,
    /// Their enemies: "3 ogre, wolf"
    #[arg(long, required_unless_present = "file")]
    foes: Option<String>,
    #[command(flatten)]
    definitions: Definitions,
    /// Change one dotted key of the scenario: side.foes.members.ogre=4. Also +=, -= and *=: creature.ogre.hp+=20
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
}

impl From<Source> for api::Source {
    fn from(Source { file, party, foes, definitions, set }: Source) -> Self {
        Self { file, party, foes, from: definitions.from, set }
    }
}

/// A table's own content and rules.
#[derive(Args)]
pub(super) struct Definitions {
    /// A file of your own creatures, spells, conditions or rules; they hide built-ins of the same id. May be repeated
    #[arg(long, value_name = "FILE")]
    pub from: Vec<PathBuf>,
}

/// How many trials, and on what.
#[derive(Args)]
pub(super) struct Sampling {
    /// How many times to fight [default: by the size of the scenario, up to 20,000]
    #[arg(long, value_name = "N")]
    trials: Option<u64>,
    /// Fight until each side's chances are known to within this much: 0.01 or 1%
    #[arg(long, value_name = "P", conflicts_with = "trials", value_parser = precision)]
    precision: Option<f64>,
    /// The same seed gives the same results
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Threads to use; results do not depend on it [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

fn precision(text: &str) -> Result<f64, &'static str> {
    let (number, parts) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    number.trim().parse::<f64>().map(|number| number / parts).or(Err("expected a chance, such as 0.01 or 1%"))
}

impl From<Sampling> for api::Sampling {
    fn from(Sampling { trials, precision, seed, threads }: Sampling) -> Self {
        Self { trials, precision, seed, threads }
    }
}
