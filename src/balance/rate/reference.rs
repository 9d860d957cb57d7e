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

/// The scenario in `text`, with the definitions of a user's file if there is one.
pub(crate) fn scenario(name: &str, text: &str, from: Option<&Scenario>) -> Result<Scenario, Error> {
    from.map_or_else(|| Scenario::standalone(name, text), |from| from.included_by(name, text))
}
