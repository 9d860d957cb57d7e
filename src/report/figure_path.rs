//! A figure that the user chose, and the keys that they varied, as people read them.

use serde_json::Value;

use super::side_words;
use crate::{
    balance::{
        figure_path::FigurePath,
        grid::{Axis, Grid, Settings},
    },
    text::printable,
};

/// A short name for a column or an axis: `party wins`, `wizard-5 dead`.
pub fn title(figure: &FigurePath) -> String {
    let keys: Vec<_> = figure.keys().iter().map(String::as_str).collect();
    let (stage, keys) = match &keys[..] {
        ["stages", index, keys @ ..] => (format!("stage {index} "), keys),
        keys => (String::new(), keys),
    };
    let name = match keys {
        ["sides", side, "win"] => side_words::does(side, "wins"),
        ["sides", side, "any_down"] => format!("{side}: anyone drops"),
        ["sides", side, "any_death"] => format!("{side}: anyone dies"),
        ["sides", _, "members", member, .., figure] | ["sides", member, figure] => {
            format!("{member} {}", figure.replace('_', " "))
        }
        keys => keys.join(" "),
    };
    stage + &name
}

/// Keys and values as `--set` takes them, such as `rules.preset=srd`.
pub fn settings(settings: &Settings) -> String {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    printable(&settings.iter().map(|(path, value)| format!("{path}={}", text(value))).collect::<Vec<_>>().join(", "))
}

/// The last key of a path, unless another path of the grid ends the same way.
pub fn short_key(grid: &Grid, axis: &Axis) -> String {
    let last = |axis: &Axis| printable(axis.path.rsplit('.').next().unwrap_or_default());
    let is_shared = grid.axes().iter().any(|other| other.path != axis.path && last(other) == last(axis));
    if is_shared { printable(&axis.path) } else { last(axis) }
}

/// A value after its short key: `ogre = 3`.
pub fn setting(grid: &Grid, axis: &Axis, value: &str) -> String {
    format!("{} = {}", short_key(grid, axis), printable(value))
}
