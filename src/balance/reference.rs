//! The party that creatures are rated against, and that the benchmarks field.

use crate::scenario::{Error, Scenario};

/// One class on each line.
const CLASSES: &str = include_str!("party.txt");

/// The classes of the reference party, in marching order.
pub fn classes() -> impl Iterator<Item = &'static str> {
    CLASSES.lines()
}

/// The ids of its heroes at one level.
pub fn heroes(level: i32) -> impl Iterator<Item = String> {
    classes().map(move |class| format!("{class}-{level}"))
}

/// What a user lays over the fights that a command sets up by itself. The default is nothing.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// Files whose definitions can be named and hide built-ins of the same id, and whose rules hold.
    pub from: Option<Scenario>,
    /// Dotted keys and their new values.
    pub set: Vec<(String, String)>,
}

impl Changes {
    /// Whether nothing changes.
    pub fn is_empty(&self) -> bool {
        self.from.is_none() && self.set.is_empty()
    }

    /// The scenario in `text`, with these changes.
    pub(crate) fn scenario(&self, name: &str, text: &str) -> Result<Scenario, Error> {
        let mut scenario = Scenario::over(self.from.as_ref(), name, text)?;
        self.set.iter().try_for_each(|(path, value)| scenario.set(path, value))?;
        Ok(scenario)
    }
}
