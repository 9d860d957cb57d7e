use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Command, Error, Job, Response, Sampling, Source, source::changes, suite::chosen};
use crate::{
    balance::{
        self,
        price::{Market, Terms},
        reference::Changes,
        suite::LEVELS,
    },
    report::{self, CommandLine},
    rules::Ability,
    scenario::{Loader, Scenario},
    simulation::Control,
    text::{Word, plain, unknown},
};

const DEFAULT_LEVEL: i32 = 5;

/// Finds the flat damage on each hit that is worth as much as a rider.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Price {
    /// Damage such as `1d4 bleed`, a condition such as `dazed`, or a rider's keys in braces.
    pub rider: String,
    /// The level of the standard encounters: 1, 5, 11 or 17. By default 5.
    pub level: Option<i32>,
    /// A scenario to price it in, instead of those.
    pub encounter: Option<PathBuf>,
    /// The side whose hits have it. By default `party`.
    pub side: Option<String>,
    /// The DC of a save that avoids it.
    pub dc: Option<u16>,
    /// That save's ability, such as `wis`.
    pub save: Option<String>,
    /// How many of its target's turns a condition lasts. By default 1.
    pub rounds: Option<u16>,
    /// Levels of Exhaustion or Intoxicated, or Bleed Stacks. By default 1.
    pub levels: Option<u16>,
    /// Files of definitions and rules.
    pub from: Vec<PathBuf>,
    /// Changes to every encounter, such as `rules.bleed_decay=2`.
    pub set: Vec<String>,
    /// How many trials.
    pub sampling: Sampling,
}

impl Price {
    fn terms(&self) -> Result<Terms, Error> {
        let ability = |name: &String| {
            let short: String = plain(name).chars().take(3).collect();
            Ability::from_word(&short).ok_or_else(|| Error::input(unknown("ability", name, Ability::words())))
        };
        let save = self.save.as_ref().map(ability).transpose()?;
        Ok(Terms { dc: self.dc, save, rounds: self.rounds, levels: self.levels })
    }

    fn command(&self) -> CommandLine {
        CommandLine::new("price")
            .words([&self.rider])
            .option("--level", self.level)
            .files("--in", self.encounter.as_slice())
            .option("--side", &self.side)
            .option("--dc", self.dc)
            .option("--save", &self.save)
            .option("--rounds", self.rounds)
            .option("--levels", self.levels)
            .files("--from", &self.from)
            .option("--set", &self.set)
    }
}

impl Command for Price {
    type Result = balance::Price;

    fn prepare(self, loader: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        let (options, side) = (self.sampling.options()?, self.side.as_deref().unwrap_or("party"));
        let mut market = match (&self.encounter, self.level) {
            (Some(_), Some(_)) => return Err(Error::input("give a level or an encounter of your own, not both")),
            (Some(file), None) => {
                let source = Source { from: self.from.clone(), set: self.set.clone(), ..Source::file(file) };
                Market::of(source.scenario(loader)?, side, &options)?
            }
            (None, level) => {
                let level = chosen("level", &[level.unwrap_or(DEFAULT_LEVEL)], &LEVELS)?[0];
                let changes = Changes { from: Scenario::gather(&self.from, loader)?, set: changes(&self.set)? };
                Market::standard(level, side, &changes, &options)?
            }
        };
        let rider = market.rider(&self.rider, self.terms()?)?;
        let warnings = [market.warnings()?, rider.warnings.clone()].concat();
        Job::new(warnings.clone(), move |control, output| {
            let price = market.price(&rider, &control)?.ok_or(Error::Interrupted)?;
            output.document(|| report::price(&price, &warnings, &self.command().sampling(&options)));
            output.json(&price);
            Ok(Response::whole(price))
        })
    }
}
