use serde::{Deserialize, Serialize};

use super::{Command, Error, Format, Job, Response, Sampling, Source};
use crate::{
    balance::{
        Formation, Suggestions,
        suggest::{Lineup, Suggester, Wish},
    },
    report::{self, CommandLine},
    scenario::{Loader, Scenario},
    simulation::Control,
    text::{Word, slug, unknown},
};

const DEFAULT_COUNT: usize = 5;
const MAX_COUNT: usize = 20;

/// Finds foes that give a party the danger that is asked for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Suggest {
    /// The party: a lineup, or a file, whose field, rules and day are kept. It has no `foes`.
    pub source: Source,
    /// A word of the verdict, from `trivial` to `overwhelming`.
    pub danger: String,
    /// The monsters to choose from, as [`List`](super::List) would find them.
    pub only: Option<String>,
    /// Monsters to leave out.
    pub except: Vec<String>,
    /// A monster that every answer has.
    pub around: Option<String>,
    /// `solo`, `pack`, `elite` or `horde`. By default, some of each.
    pub shape: Option<String>,
    /// How many answers. By default 5.
    pub count: Option<usize>,
    /// In a file with several sides, the one whose members are replaced. By default the last.
    pub side: Option<String>,
    /// How many trials confirm each answer.
    pub sampling: Sampling,
}

impl Suggest {
    fn wish(&self) -> Result<Wish, Error> {
        let shape = |name: &String| {
            Formation::from_word(name).ok_or_else(|| Error::input(unknown("shape", name, Formation::words())))
        };
        let count = self.count.unwrap_or(DEFAULT_COUNT);
        if !(1..=MAX_COUNT).contains(&count) {
            return Err(Error::input(format!("`count` is from 1 to {MAX_COUNT}")));
        }
        Ok(Wish {
            danger: self.danger.parse().map_err(Error::input)?,
            only: self.only.as_deref().map(str::parse).transpose().map_err(Error::input)?,
            except: self.except.clone(),
            around: self.around.clone(),
            shape: self.shape.as_ref().map(shape).transpose()?,
            count,
        })
    }

    /// Whether the source already has a side for the foes.
    fn has_foes(&self, loader: &dyn Loader) -> Result<bool, Error> {
        let Source { file, party, from, .. } = &self.source;
        match (file, party) {
            _ if self.source.foes.is_some() => {
                Err(Error::input("`suggest` finds the foes; try --around for one of them"))
            }
            (None, None) => Err(Error::input("name a party, or a file that has one")),
            (None, Some(_)) => Ok(false),
            (Some(_), Some(_)) => {
                Err(Error::input("name a party or a file, not both; --from lends a file's creatures"))
            }
            (Some(file), None) => {
                let from = Scenario::gather(from, loader)?;
                Ok(Scenario::load_over(from.as_ref(), file, loader)?.side_names()?.len() > 1)
            }
        }
    }

    fn command(&self) -> CommandLine {
        let command = self.source.command("suggest").option("--danger", [&self.danger]).option("--only", &self.only);
        let command =
            command.option("--except", &self.except).option("--around", &self.around).option("--shape", &self.shape);
        command.option("--count", self.count).option("--side", &self.side)
    }
}

impl Command for Suggest {
    type Result = Suggestions;

    fn prepare(self, loader: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        let (options, wish, has_foes) = (self.sampling.options()?, self.wish()?, self.has_foes(loader)?);
        let scenario = Source { foes: (!has_foes).then(String::new), ..self.source.clone() }.scenario(loader)?;
        let sides = if has_foes { scenario.side_names()? } else { vec!["foes".into()] };
        let named = |name: &String| self.side.as_ref().is_none_or(|side| slug(side) == slug(name));
        let side = sides.iter().rfind(|name| named(name)).cloned();
        let side =
            side.ok_or_else(|| Error::input(unknown("side", self.side.as_deref().unwrap_or_default(), &sides)))?;
        let suggester = Suggester::new(scenario, side.clone(), wish)?;
        Job::new(suggester.warnings.clone(), move |control, output| {
            let suggestions = suggester.suggest(&options, &control)?;
            let run = |foes: &Lineup| {
                let mut source = self.source.clone();
                let each = |form: fn(&String, &u32) -> String| Vec::from_iter(foes.iter().map(|(id, n)| form(id, n)));
                if has_foes {
                    let members = each(|id, count| format!("{id}={count}")).join(",");
                    source.set.push(format!("side.{side}.members={{{members}}}"));
                } else {
                    source.foes = Some(each(|id, count| format!("{count} {id}")).join(", "));
                }
                source.command("run").seed(options.seed)
            };
            let runs: Vec<_> = suggestions.found.iter().map(|each| run(&each.foes)).collect();
            output.document(|| report::suggest(&suggestions, &runs, &self.command().sampling(&options)));
            output.json(&suggestions);
            // The summary leads with this.
            let shortfall = report::suggestion_shortfall(&suggestions).filter(|_| !output.wants(Format::Text));
            let partial = suggestions.partial;
            Ok(Response { result: suggestions, warnings: Vec::from_iter(shortfall), partial })
        })
    }
}
