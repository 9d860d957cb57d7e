use std::path::{Path, PathBuf};

use clap::Args;

use super::{
    Failure,
    output::{print, warn},
};
use crate::{
    report::numbers::grouped,
    scenario::{Error, Scenario},
    text::printable,
};

#[derive(Args)]
pub(super) struct Check {
    /// Scenarios, or files of creatures for others to include
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

impl Check {
    pub fn execute(self) -> Result<(), Failure> {
        let mut errors = Vec::new();
        for file in &self.files {
            match contents(file) {
                Ok(contents) => print(format!("{}: ok, {contents}", printable(&file.to_string_lossy())))?,
                Err(error) => errors.push(error),
            }
        }
        let last = errors.pop();
        errors.iter().for_each(warn);
        last.map_or(Ok(()), |error| Err(error.into()))
    }
}

/// Checks a file, prints its warnings, and says what is in it.
fn contents(file: &Path) -> Result<String, Error> {
    let scenario = Scenario::read(file)?;
    if scenario.is_library() {
        scenario.check_definitions()?.iter().for_each(warn);
        return Ok("with definitions to include and no sides of its own".into());
    }
    let encounter = scenario.compile()?;
    encounter.warnings.iter().for_each(warn);
    Ok(format!("{} combatants on {} sides", grouped(encounter.roster.len() as u64), encounter.sides.len()))
}
