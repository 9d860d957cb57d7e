//! Requests for what is built in.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Command, Error, Format, Job, Response};
use crate::{
    report::listing,
    scenario::{Loader, Scenario, search, spec},
    simulation::Control,
    text::quoted,
};

const STARTER: &str = include_str!("../../scenarios/starter.toml");

/// Searches the built-in monsters, heroes and spells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct List {
    /// Parts of a name, a type, a size, `monsters`, `heroes`, `spells`, `feats`, `items`, `species`,
    /// `subclasses`, `house`, `cr 5..8` or `level 3`.
    pub query: String,
    /// Files whose definitions are searched too.
    pub from: Vec<PathBuf>,
}

impl Command for List {
    /// Each one under a scenario's keys, with its `category`.
    type Result = Vec<Value>;

    fn prepare(self, loader: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        let query = self.query.parse().map_err(Error::input)?;
        let scenario = Scenario::gather_or_none(&self.from, loader)?;
        Job::new([], move |_, output| {
            let found = search::find(&scenario, &query)?;
            let mut warnings = Vec::new();
            if !found.is_empty() {
                let tables = || found.iter().map(|(category, entries)| listing(*category, entries));
                output.line(Format::Text, || tables().collect::<Vec<_>>().join("\n\n"));
            } else if output.wants(Format::Text) {
                warnings.push(format!("Nothing built in matches {}.", quoted(&self.query)));
            }
            let entries: Vec<_> = found.into_iter().flat_map(|(_, entries)| entries).collect();
            output.json(&entries);
            Ok(Response { warnings, ..Response::whole(entries) })
        })
    }
}

/// Gives a commented scenario to start from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct New {}

impl Command for New {
    type Result = String;

    fn prepare(self, _: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        fixed(STARTER.trim_end().into(), STARTER.into())
    }
}

/// Gives the JSON Schema of scenario files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Schema {}

impl Command for Schema {
    type Result = Value;

    fn prepare(self, _: &dyn Loader, _: &dyn Control) -> Result<Job<Self::Result>, Error> {
        let schema = spec::schema().to_value();
        fixed(format!("{schema:#}"), schema)
    }
}

/// A job whose answer is already known.
pub(super) fn fixed<T: Serialize + 'static>(text: String, result: T) -> Result<Job<T>, Error> {
    Job::new([], move |_, output| {
        output.line(Format::Text, || text);
        output.json(&result);
        Ok(Response::whole(result))
    })
}
