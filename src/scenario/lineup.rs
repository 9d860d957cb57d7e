//! Sides typed on the command line: `3 ogre, wolf`.

use indexmap::IndexMap;

use crate::text::{plain, slug};

/// The scenario file that two lineups stand for.
pub(super) fn scenario_text(party: &str, foes: &str) -> String {
    [("party", party), ("foes", foes)]
        .map(|(side, lineup)| format!("[side.{side}]\nmembers = {}\n", members(lineup)))
        .concat()
}

fn members(lineup: &str) -> toml::Value {
    let mut counts = IndexMap::<String, i64>::new();
    for entry in plain(lineup).replace('×', "x").split([',', ';', '+']).map(str::trim).filter(|entry| !entry.is_empty())
    {
        let before = entry
            .split_once(' ')
            .map(|(count, name)| (count.trim_end_matches('x'), name.trim_start().trim_start_matches("x ")));
        let after = entry.rsplit_once(" x").map(|(name, count)| (count.trim(), name));
        let counted = [before, after].into_iter().flatten().find_map(|(count, name)| Some((count.parse().ok()?, name)));
        let (count, name) = counted.unwrap_or((1, entry));
        let total = counts.entry(slug(name)).or_default();
        *total = total.saturating_add(count);
    }
    toml::Value::Table(counts.into_iter().map(|(name, count)| (name, count.into())).collect())
}
