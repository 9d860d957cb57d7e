//! Results as a spreadsheet: one row for each estimate.

use serde_json::json;

use crate::simulation::{Estimate, Outcome, Results};

/// The columns of [`rows`].
pub const HEADER: [&str; 10] =
    ["stage", "side", "creature", "figure", "mean", "low", "high", "trials", "seed", "partial"];

/// A user's text, which a spreadsheet must not take for a formula.
pub fn text(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.into() }
}

/// Every estimate. `stage` counts from 0, and is empty for the whole day.
pub fn rows(results: &Results) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    let mut add = |labels: [&str; 4], Estimate { mean, low, high }: Estimate| {
        let numbers = [mean, low, high].map(|number| number.to_string());
        let run = [results.trials.to_string(), results.seed.to_string(), results.partial.to_string()];
        rows.push(labels.map(text).into_iter().chain(numbers).chain(run).collect());
    };
    add_outcome("", &results.day, &mut add);
    for (index, stage) in results.stages.iter().enumerate() {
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
