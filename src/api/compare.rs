use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Command, Error, Format, Job, Response, Sampling, Source};
use crate::{
    balance::compare::{Comparison, compare, parts},
    combat::Plan,
    report::{self, CommandLine, Subject, csv},
    scenario::{Loader, library::Shelf},
    simulation::{Control, Details},
    text::slug,
};

/// Measures what a change does, on the same dice.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Compare {
    /// The base. Its `set` changes the variant only, as does its `from` if nothing else would differ.
    pub source: Source,
    /// A second scenario file, as the variant.
    pub other: Option<PathBuf>,
    /// The variant's party.
    pub other_party: Option<String>,
    /// The variant's foes.
    pub other_foes: Option<String>,
    /// Whether to measure what each rule that differs does on its own, too.
    pub by_rule: bool,
    /// How many trials.
    pub sampling: Sampling,
}

impl Compare {
    fn is_another(&self) -> bool {
        self.other.is_some() || self.other_party.is_some() || self.other_foes.is_some()
    }

    fn base(&self) -> Source {
        let from = if self.is_another() || !self.source.set.is_empty() { self.source.from.clone() } else { Vec::new() };
        Source { from, set: Vec::new(), ..self.source.clone() }
    }

    fn variant(&self) -> Source {
        // A second file stands for what the first does, which may be one side.
        let keeps_lineups = self.other.is_none() || self.source.file.is_some();
        let is_replaced = self.other_party.is_some() && self.source.party.is_none() && self.source.foes.is_some()
            || self.other_foes.is_some() && self.source.foes.is_none() && self.source.party.is_some();
        Source {
            file: self.other.clone().or(self.source.file.clone().filter(|_| !is_replaced)),
            party: self.other_party.clone().or(self.source.party.clone().filter(|_| keeps_lineups)),
            foes: self.other_foes.clone().or(self.source.foes.clone().filter(|_| keeps_lineups)),
            ..self.source.clone()
        }
    }

    fn command(&self) -> CommandLine {
        let command = self.source.command("compare").words(self.other.iter().map(|file| file.display()));
        let command = command.option("--other-party", &self.other_party).option("--other-foes", &self.other_foes);
        command.words(self.by_rule.then_some("--by-rule"))
    }
}

impl Command for Compare {
    type Result = Comparison;

    fn prepare(self, loader: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        if !self.is_another() && self.source.set.is_empty() && self.source.from.is_empty() {
            return Err(Error::input(
                "there is nothing to compare with; give a second file, --other-foes, or a change such as --set rules.preset=srd",
            ));
        }
        let (options, sources) = (self.sampling.options()?, [self.base(), self.variant()]);
        let (base, variant) = (sources[0].scenario(loader)?, sources[1].scenario(loader)?);
        let plans = [base.compile()?, variant.compile()?].map(Plan::new);
        let more_changed = self.is_another()
            || self.source.set.iter().any(|change| !slug(change).starts_with("rules"))
            || Shelf::VARIANTS.iter().any(|&shelf| base.own_ids(shelf) != variant.own_ids(shelf));
        let parts = if self.by_rule { parts(&base, &variant, more_changed)? } else { Vec::new() };

        let warnings = plans.each_ref().map(|plan| plan.encounter.warnings.clone()).concat();
        Job::new(warnings, move |control, output| {
            let mut comparison = compare(&plans[0], &plans[1], &options, &control);
            comparison.break_down(&plans[0], &parts, &options, &control);
            let assessments = [&comparison.base, &comparison.variant];
            let details = [0, 1].map(|arm| {
                output
                    .wants(Format::Html)
                    .then(|| Details::gather(&plans[arm], &assessments[arm].results, &options, &control))
            });
            let replay_commands = sources.each_ref().map(|source| source.replay_command(options.seed));
            let subjects = [0, 1].map(|arm| Subject {
                plan: &plans[arm],
                assessment: assessments[arm],
                details: details[arm].as_ref(),
                replay_command: &replay_commands[arm],
            });
            let (names, command) = (sources.each_ref().map(Source::name), self.command().sampling(&options));
            output.csv(|| csv::compare(&comparison));
            output.document(|| {
                report::compare(&comparison, subjects, &names, &command)
                    .with_files([base.files(), variant.files()].concat())
            });
            output.json(&comparison);
            let partial = comparison.difference.partial || comparison.by_rule.len() < parts.len();
            Ok(Response { partial, ..Response::whole(comparison) })
        })
    }
}
