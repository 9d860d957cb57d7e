use std::{path::PathBuf, sync::Arc};

use serde::{Deserialize, Serialize};

use super::Error;
use crate::{
    combat::Plan,
    report::CommandLine,
    scenario::{Loader, Scenario},
    text::{printable, quoted},
};

/// Which encounter: a file, two lineups, or a file for one side and a lineup for the other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Source {
    /// A scenario file, by the path that the loader knows it by.
    pub file: Option<PathBuf>,
    /// Such as `fighter-5, cleric-5`.
    pub party: Option<String>,
    /// Such as `3 ogre, wolf`.
    pub foes: Option<String>,
    /// Files of definitions and rules, each over those before it. Their rules replace the scenario's own.
    pub from: Vec<PathBuf>,
    /// Changes to it, such as `side.foes.members.ogre=4` or `creature.ogre.hp+=20`.
    pub set: Vec<String>,
}

impl Source {
    /// A scenario file.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self { file: Some(path.into()), ..Self::default() }
    }

    /// Two lineups.
    pub fn between(party: &str, foes: &str) -> Self {
        Self { party: Some(party.into()), foes: Some(foes.into()), ..Self::default() }
    }

    pub(super) fn scenario(&self, loader: &dyn Loader) -> Result<Scenario, Error> {
        let from = Scenario::gather(&self.from, loader)?;
        let mut scenario = match (&self.file, &self.party, &self.foes) {
            (Some(file), None, _) | (Some(file), _, None) => Scenario::load_over(from.as_ref(), file, loader)?,
            (None, Some(party), Some(foes)) => Scenario::between_over(from.as_ref(), party, foes)?,
            _ => {
                return Err(Error::input(
                    "name a scenario file, or both a party and its foes, or a file and one of them",
                ));
            }
        };
        match (&self.party, &self.foes) {
            (None, Some(foes)) => scenario.meet_foes(foes)?,
            (Some(party), None) => scenario.meet_party(party)?,
            _ => {}
        }
        changes(&self.set)?.iter().try_for_each(|(path, value)| scenario.set(path, value))?;
        Ok(scenario)
    }

    pub(super) fn plan(&self, loader: &dyn Loader) -> Result<Arc<Plan>, Error> {
        Ok(Plan::new(self.scenario(loader)?.compile()?))
    }

    /// A command on this encounter.
    pub(super) fn command(&self, name: &str) -> CommandLine {
        let file = CommandLine::new(name).words(self.file.iter().map(|file| file.display()));
        let sides = file.option("--party", &self.party).option("--foes", &self.foes);
        sides.files("--from", &self.from).option("--set", &self.set)
    }

    /// The command that replays it, without a trial number.
    pub(super) fn replay_command(&self, seed: u64) -> String {
        self.command("replay").seed(seed).to_string()
    }

    /// The encounter as it was named.
    pub(super) fn name(&self) -> String {
        let file = self.file.as_ref().map(|file| file.to_string_lossy().into_owned());
        let sides = [self.party.clone(), file, self.foes.clone()];
        let name = Vec::from_iter(sides.into_iter().flatten()).join(" against ");
        let from = self.from.iter().map(|file| file.to_string_lossy().into_owned());
        let changes: Vec<_> = from.chain(self.set.iter().cloned()).collect();
        printable(&if changes.is_empty() { name } else { format!("{name} with {}", changes.join(", ")) })
    }
}

/// Each `PATH=VALUE`, split.
pub(super) fn changes(texts: &[String]) -> Result<Vec<(String, String)>, Error> {
    pairs(texts, "PATH=VALUE, such as rules.preset=srd")
}

/// Each text, split at its first `=`.
pub(super) fn pairs(texts: &[String], expected: &str) -> Result<Vec<(String, String)>, Error> {
    let split = |text: &String| {
        let pair = text.split_once('=').map(|(key, value)| (key.into(), value.into()));
        pair.ok_or_else(|| Error::input(format!("{} has no `=`: expected {expected}", quoted(text))))
    };
    texts.iter().map(split).collect()
}
