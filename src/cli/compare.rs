use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::{
    Failure,
    files::{FilesInUse, save},
    options::{Sampling, Source, prepare},
    output::{print, print_json},
    progress::Progress,
};
use crate::{
    balance::compare::{compare, parts},
    report::{self, Subject, csv},
    scenario::Scenario,
    simulation::Details,
    text::{printable, slug},
};

#[derive(Args)]
#[command(group = ArgGroup::new("lineups").args(["other_party", "other_foes"]).multiple(true).conflicts_with("file"))]
#[command(mut_arg("set", |set| set.help("Change one dotted key, in the variant only: rules.preset=srd")))]
pub(super) struct Compare {
    #[command(flatten)]
    source: Source,
    /// A second scenario file, as the variant
    other: Option<PathBuf>,
    /// The variant's party, in place of --party
    #[arg(long, value_name = "PARTY")]
    other_party: Option<String>,
    /// The variant's foes, in place of --foes
    #[arg(long, value_name = "FOES")]
    other_foes: Option<String>,
    /// Also show what each rule that differs does on its own
    #[arg(long)]
    by_rule: bool,
    #[command(flatten)]
    sampling: Sampling,
    /// Print JSON instead of the summary
    #[arg(long)]
    json: bool,
    /// Also write every figure to a CSV file
    #[arg(long, value_name = "OUT")]
    csv: Option<PathBuf>,
    /// Also write one web page with charts and replays
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

impl Compare {
    pub fn execute(self) -> Result<(), Failure> {
        let other = Source {
            file: self.other.clone().or(self.source.file.clone()),
            party: self.other_party.clone().or(self.source.party.clone()),
            foes: self.other_foes.clone().or(self.source.foes.clone()),
            set: self.source.set.clone(),
        };
        let is_another = self.other.is_some() || self.other_party.is_some() || self.other_foes.is_some();
        if !is_another && other.set.is_empty() {
            return Err(Failure::usage(
                "there is nothing to compare with; give a second file, --other-foes, or a change such as --set rules.preset=srd",
            ));
        }
        let (files, progress) = (FilesInUse::default(), Progress::start()?);
        let scenarios: [Scenario; 2] = [self.source.written(&files)?, other.scenario(&files)?];
        let (base, variant) = (prepare(&scenarios[0])?, prepare(&scenarios[1])?);
        let more_changed = is_another || other.set.iter().any(|(path, _)| !slug(path).starts_with("rules"));
        let parts = if self.by_rule { parts(&scenarios[0], &scenarios[1], more_changed)? } else { Vec::new() };
        let (csv_file, page_file) = (files.output("--csv", &self.csv)?, files.output("--html", &self.html)?);

        let options = self.sampling.options();
        let mut result = compare(&base, &variant, &options, &progress);
        result.break_down(&base, &parts, &options, &progress);
        drop(progress);

        let names = [name(&self.source, &[]), name(&other, &other.set)];
        let commands =
            [&Source { set: Vec::new(), ..self.source.clone() }, &other].map(|each| each.replay_command(options.seed));
        let command = self
            .source
            .command("compare")
            .words(self.other.iter().map(|file| file.display()))
            .option("--other-party", &self.other_party)
            .option("--other-foes", &self.other_foes)
            .words(self.by_rule.then_some("--by-rule"))
            .sampling(&options);
        let both = [(&base, &result.base), (&variant, &result.variant)];
        let details =
            both.map(|(plan, fought)| page_file.as_ref().map(|_| Details::gather(plan, &fought.results, &options)));
        let subjects = [0, 1].map(|arm| {
            let (plan, assessment) = both[arm];
            Subject { plan, assessment, details: details[arm].as_ref(), replay_command: &commands[arm] }
        });
        let document = report::compare(&result, subjects, &names, &command);
        Failure::first_of([
            save(csv_file, || csv::compare(&result)),
            save(page_file, || document.html()),
            if self.json { print_json(&result) } else { print(document.text()) },
            Failure::unless_whole(!result.difference.partial && result.by_rule.len() == parts.len()),
        ])
    }
}

/// An encounter as it was named on the command line.
fn name(source: &Source, changes: &[(String, String)]) -> String {
    let lineups =
        || [&source.party, &source.foes].map(|lineup| lineup.as_deref().unwrap_or_default()).join(" against ");
    let name = source.file.as_ref().map_or_else(lineups, |file| file.to_string_lossy().into_owned());
    let changes: Vec<_> = changes.iter().map(|(path, value)| format!("{path}={value}")).collect();
    printable(&if changes.is_empty() { name } else { format!("{name} with {}", changes.join(", ")) })
}
