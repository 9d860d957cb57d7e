//! Arguments and exit status. Each command has a file, which turns its options into a request of [`api`].

mod check;
mod compare;
mod delivery;
mod files;
mod import;
mod list;
mod new;
mod options;
mod output;
mod page;
mod price;
mod progress;
mod rate;
mod replay;
mod rules;
mod run;
mod show;
mod suggest;
mod suite;
mod sweep;
mod tune;

use std::{fmt::Display, io, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand};

use crate::{
    api::{self, Format},
    scenario,
};
use delivery::Delivery;

/// Fights a 5E-compatible encounter many thousands of times, and reports who wins, who dies and why.
#[derive(Parser)]
#[command(name = "bloodied", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Fight an encounter many times and summarize the results
    Run(run::Run),
    /// Show one trial, roll by roll
    Replay(replay::Replay),
    /// Measure what a change does, on the same dice
    Compare(compare::Compare),
    /// Run an encounter for each value of one or more keys
    Sweep(sweep::Sweep),
    /// Find the value of a key that best meets a goal
    Tune(tune::Tune),
    /// Find the flat damage that a rider on each hit is worth
    Price(price::Price),
    /// Find foes that give a party the danger that you ask for
    Suggest(suggest::Suggest),
    /// Find the challenge rating that a creature fights like
    Rate(rate::Rate),
    /// Measure the bestiary again for `rate`, in a checkout of the source
    #[command(hide = true)]
    Calibrate(rate::Calibrate),
    /// Run the standard encounters under both presets, or see what a hero or rule does to them
    Suite(suite::Suite),
    /// Write a commented scenario to start from
    New(new::New),
    /// Validate scenario or creature files without fighting
    Check(check::Check),
    /// List every setting of the rules, with its value under each preset
    Rules(rules::Rules),
    /// Search the built-in monsters, heroes and spells, or the feats, items, species or subclasses
    List(list::List),
    /// Print a monster, hero, spell, condition, feat or item
    Show(show::Show),
    /// Turn stat blocks into creature TOML
    Import(import::Import),
    /// Print the JSON Schema of scenario files, for editors
    Schema,
    /// Print a script that completes commands and options in your shell
    Completions { shell: clap_complete::Shell },
}

/// Why a command did not finish.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Input(#[from] scenario::Error),
    #[error("error: {0}")]
    System(String),
    #[error("interrupted")]
    Interrupted,
}

impl Failure {
    fn usage(message: impl Display) -> Self {
        scenario::Error::new(message).into()
    }

    fn write(name: &str, error: &io::Error) -> Self {
        Self::System(format!("cannot write {name}: {error}"))
    }

    /// The last of these, if there are any. The others are told of here.
    fn last_of(mut failures: Vec<Self>) -> Result<(), Self> {
        let last = failures.pop();
        failures.iter().for_each(output::warn);
        last.map_or(Ok(()), Err)
    }
}

impl From<api::Error> for Failure {
    fn from(error: api::Error) -> Self {
        match error {
            api::Error::Input(error) => Self::Input(error),
            api::Error::Interrupted => Self::Interrupted,
        }
    }
}

fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    // `generate` panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "bloodied", &mut script);
    output::print(String::from_utf8_lossy(&script))
}

/// Runs the command line. The status is 0 when done, 2 for bad input or usage, and 1 for anything else.
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Run(command) => command.execute(),
        Command::Replay(command) => command.execute(),
        Command::Compare(command) => command.execute(),
        Command::Sweep(command) => command.execute(),
        Command::Tune(command) => command.execute(),
        Command::Price(command) => command.execute(),
        Command::Suggest(command) => command.execute(),
        Command::Rate(command) => command.execute(),
        Command::Calibrate(command) => command.execute(),
        Command::Suite(command) => command.execute(),
        Command::New(command) => command.execute(),
        Command::Completions { shell } => completions(shell),
        Command::Check(command) => command.execute(),
        Command::Rules(command) => command.execute(),
        Command::List(command) => command.execute(),
        Command::Show(command) => command.execute(),
        Command::Import(command) => command.execute(),
        Command::Schema => Delivery::printing(Format::Json).answer(api::Schema {}),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            output::warn(&failure);
            ExitCode::from(if matches!(failure, Failure::Input(_)) { 2 } else { 1 })
        }
    }
}
