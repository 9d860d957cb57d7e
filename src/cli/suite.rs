use std::path::PathBuf;

use clap::Args;
use strum::VariantArray;

use super::{
    Failure,
    files::{FilesInUse, save},
    options::{Sampling, assignment},
    output::{print, print_json, warn},
    page::Page,
    progress::Progress,
};
use crate::{
    balance::{
        budget::Difficulty,
        suite::{self, Benchmark, Change, DEFAULT_TRIALS, DIFFICULTIES, LEVELS, Shape},
    },
    report::{self, CommandLine},
    scenario::Scenario,
    text::slug,
};

#[derive(Args)]
#[command(mut_arg("trials", |arg| arg.help(format!("Fights of each encounter [default: {DEFAULT_TRIALS}]"))))]
pub(super) struct Suite {
    /// Only these levels: 1, 5, 11, 17
    #[arg(long, value_delimiter = ',', value_parser = |text: &str| one_of(text, &LEVELS))]
    level: Vec<i32>,
    /// Only these shapes: solo, elite, horde
    #[arg(long, value_delimiter = ',', value_parser = |text: &str| one_of(text, Shape::VARIANTS))]
    shape: Vec<Shape>,
    /// Only these budgets: low, moderate, high
    #[arg(long, value_delimiter = ',', value_parser = |text: &str| one_of(text, &DIFFICULTIES))]
    budget: Vec<Difficulty>,
    /// Put a class or creature in a member's place: fighter=paladin
    #[arg(long, value_name = "MEMBER=HERO", value_parser = swap)]
    hero: Vec<(String, String)>,
    /// A file of creatures, classes or spells for the variant; they hide built-ins of the same id
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Change one dotted key in the variant: rules.massive_damage=false
    #[arg(long, value_name = "PATH=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    #[command(flatten)]
    sampling: Sampling,
    /// Print JSON instead of the summary
    #[arg(long)]
    json: bool,
    /// Print the summary as Markdown
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Also put that Markdown into the measured part of a page
    #[arg(long, value_name = "PAGE")]
    doc: Option<PathBuf>,
    /// Also write one web page with each change as a bar
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

impl Suite {
    pub fn execute(self) -> Result<(), Failure> {
        let (files, progress) = (FilesInUse::default(), Progress::start()?);
        let mut benchmarks = Benchmark::all();
        benchmarks.retain(|each| {
            admits(&self.level, each.level) && admits(&self.shape, each.shape) && admits(&self.budget, each.difficulty)
        });
        self.from.iter().try_for_each(|file| Scenario::load(file, &files).map(drop))?;
        let change = Change { from: self.from, heroes: self.hero, set: self.set };
        let suite = suite::Suite::new(&benchmarks, &change)?;
        suite.warnings().for_each(warn);
        let page = self.doc.as_deref().map(|path| Page::open(path, &files)).transpose()?;
        let web_page = files.output("--html", &self.html)?;

        let rows = suite.run(&self.sampling.options(), &progress);
        drop(progress);
        let command = CommandLine::new("suite")
            .option("--level", &self.level)
            .option("--shape", &self.shape)
            .option("--budget", self.budget.iter().map(|budget| slug(&budget.to_string())))
            .assignments("--hero", &change.heroes)
            .option("--from", change.from.iter().map(|file| file.display()))
            .assignments("--set", &change.set)
            .sampling(&self.sampling.options());
        let document = report::suite(&suite, &rows, &change, &command);
        let is_whole = rows.len() == suite.rows();
        Failure::first_of([
            save(web_page, || document.html()),
            page.filter(|_| is_whole).map_or(Ok(()), |page| page.fill(&document.markdown())),
            if self.json {
                print_json(&rows)
            } else {
                print(if self.markdown { document.markdown() } else { document.text() })
            },
            Failure::unless_whole(is_whole),
        ])
    }
}

/// A filter that names nothing lets everything through.
fn admits<T: PartialEq>(filter: &[T], value: T) -> bool {
    filter.is_empty() || filter.contains(&value)
}

fn one_of<T: Copy + ToString>(text: &str, choices: &[T]) -> Result<T, String> {
    let names: Vec<_> = choices.iter().map(|choice| slug(&choice.to_string())).collect();
    let chosen = names.iter().position(|name| *name == slug(text));
    chosen.map(|index| choices[index]).ok_or_else(|| format!("expected one of {}", names.join(", ")))
}

fn swap(text: &str) -> Result<(String, String), &'static str> {
    assignment(text).or(Err("expected the member to replace and then your hero, such as fighter=paladin"))
}
