//! A command that a reader can paste into a shell.

use std::{fmt, path::PathBuf};

use crate::{
    simulation::{DEFAULT_SEED, Options, Trials},
    text::printable,
};

/// The words of a `bloodied` command. It is displayed with the quotes that a shell needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandLine(Vec<String>);

impl CommandLine {
    /// A command such as `run`, with no arguments yet.
    pub fn new(command: &str) -> Self {
        Self(vec!["bloodied".into(), command.into()])
    }

    /// With more words.
    pub fn words(mut self, words: impl IntoIterator<Item: ToString>) -> Self {
        self.0.extend(words.into_iter().map(|word| word.to_string()));
        self
    }

    /// With a flag before each of these values.
    pub fn option(self, flag: &str, values: impl IntoIterator<Item: ToString>) -> Self {
        self.words(values.into_iter().flat_map(|value| [flag.into(), value.to_string()]))
    }

    /// With a flag before each of these files.
    pub fn files(self, flag: &str, files: &[PathBuf]) -> Self {
        self.option(flag, files.iter().map(|file| file.display()))
    }

    /// With a flag before each `KEY=VALUE`.
    pub fn assignments<'a>(self, flag: &str, pairs: impl IntoIterator<Item = &'a (String, String)>) -> Self {
        self.option(flag, pairs.into_iter().map(|(key, value)| format!("{key}={value}")))
    }

    /// With the seed, unless it is the default.
    pub fn seed(self, seed: u64) -> Self {
        self.option("--seed", (seed != DEFAULT_SEED).then_some(seed))
    }

    /// With those of the options that bear on results.
    pub fn sampling(self, options: &Options) -> Self {
        let command = match options.trials {
            Trials::Default => self,
            Trials::Count(count) => self.option("--trials", [count]),
            Trials::Precision(precision) => self.option("--precision", [precision]),
        };
        command.seed(options.seed)
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&shlex::try_join(self.0.iter().map(String::as_str)).unwrap_or_default()))
    }
}
