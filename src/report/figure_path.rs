//! A figure that the user chose, and the keys that they varied, as people read them.

use serde_json::Value;

use super::numbers::{amount, chance, percent};
use crate::{
    balance::{figure_path::FigurePath, grid::Settings},
    simulation::Estimate,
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
        ["sides", side, "win"] => format!("{side} wins"),
        ["sides", side, "any_down"] => format!("{side}: anyone drops"),
        ["sides", side, "any_death"] => format!("{side}: anyone dies"),
        ["sides", _, "members", member, .., figure] | ["sides", member, figure] => {
            format!("{member} {}", figure.replace('_', " "))
        }
        keys => keys.join(" "),
    };
    stage + &name
}

/// An estimate with its interval.
pub fn estimate(figure: &FigurePath, estimate: &Estimate) -> String {
    if figure.is_share() { chance(estimate) } else { amount(estimate) }
}

/// A bare value of the figure.
pub fn value(figure: &FigurePath, value: f64) -> String {
    if figure.is_share() { format!("{}%", percent(value)) } else { format!("{value:.2}") }
}

/// Keys and values as `--set` takes them, such as `rules.preset=srd`.
pub fn settings(settings: &Settings) -> String {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    printable(&settings.iter().map(|(path, value)| format!("{path}={}", text(value))).collect::<Vec<_>>().join(", "))
}
