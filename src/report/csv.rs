//! Results as a spreadsheet: one row for each estimate.

use serde_json::json;

use crate::simulation::{Estimate, Outcome, Results, StageResults};

/// The columns of [`rows`].
pub const HEADER: [&str; 10] =
    ["stage", "side", "creature", "figure", "mean", "low", "high", "trials", "seed", "partial"];

/// A user's text, which a spreadsheet must not take for a formula.
pub fn text(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.into() }
}

/// A value given to a key: a number stays a number, even with a sign.
pub fn value(value: &str) -> String {
    if value.parse::<f64>().is_ok_and(f64::is_finite) { value.into() } else { text(value) }
}

/// Every estimate. `stage` counts from 0, and is empty for the whole day.
pub fn rows(results: &Results) -> Vec<Vec<String>> {
    estimates(&results.day, results.stages.iter().enumerate(), (results.trials, results.seed, results.partial))
}

/// The rows of anything that is shaped like results.
pub(super) fn estimates<'a>(
    day: &Outcome,
    stages: impl Iterator<Item = (usize, &'a StageResults)>,
    (trials, seed, partial): (u64, u64, bool),
) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    let mut add = |labels: [&str; 4], Estimate { mean, low, high }: Estimate| {
        let numbers = [mean, low, high].map(|number| number.to_string());
        let run = [trials.to_string(), seed.to_string(), partial.to_string()];
        rows.push(labels.map(text).into_iter().chain(numbers).chain(run).collect());
    };
    add_outcome("", day, &mut add);
    for (index, stage) in stages {
        add([&index.to_string(), "", "", "reached"], stage.reached);
        add_outcome(&index.to_string(), &stage.outcome, &mut add);
    }
    rows
}

fn add_outcome(stage: &str, outcome: &Outcome, add: &mut impl FnMut([&str; 4], Estimate)) {
    add([stage, "", "", "rounds"], outcome.rounds);
    add([stage, "", "", "draw"], outcome.draw);
    for (side, results) in &outcome.sides {
        for (figure, estimate) in &results.chances {
            add([stage, side, "", json!(figure).as_str().unwrap_or_default()], *estimate);
        }
        for (creature, results) in &results.members {
            for (figure, estimate) in &results.figures {
                add([stage, side, creature, json!(figure).as_str().unwrap_or_default()], *estimate);
            }
            for (condition, estimate) in &results.conditions {
                add([stage, side, creature, &format!("conditions.{condition}")], *estimate);
            }
        }
    }
}

/// A header and rows as CSV.
pub fn write(
    header: impl IntoIterator<Item = impl AsRef<[u8]>>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header).expect("writing to memory cannot fail");
    rows.into_iter().for_each(|row| writer.write_record(row).expect("every row is as long as the header"));
    writer.into_inner().expect("writing to memory cannot fail")
}
