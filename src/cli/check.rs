use std::path::{Path, PathBuf};

use clap::Args;

use super::{
    Failure,
    files::FilesInUse,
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
        let mut failures = Vec::new();
        for file in &self.files {
            let report = |contents| print(format!("{}: ok, {contents}", printable(&file.to_string_lossy())));
            failures.extend(contents(file).map_err(Failure::from).and_then(report).err());
        }
        let last = failures.pop();
        failures.iter().for_each(warn);
        last.map_or(Ok(()), Err)
    }
}

/// Checks a file, prints its warnings, and says what is in it.
fn contents(file: &Path) -> Result<String, Error> {
    let scenario = Scenario::load(file, &FilesInUse::default())?;
    if scenario.is_library() {
        scenario.check_definitions()?.iter().for_each(warn);
        return Ok("with definitions to include and no sides of its own".into());
    }
    let encounter = scenario.compile()?;
    encounter.warnings.iter().for_each(warn);
    Ok(format!("{} combatants on {} sides", grouped(encounter.roster.len() as u64), encounter.sides.len()))
}
