//! Results as spreadsheets.

use indexmap::IndexSet;
use serde_json::json;

use super::compose::rule_name;
use crate::{
    balance::{
        compare::Comparison,
        figure_path::FigurePath,
        rate::Rating,
        sweep::{Sweep, SweepRow},
        tune::{TriedValue, Tuning},
    },
    scenario::Encounter,
    simulation::{Estimate, Figure, Outcome, Results, SideFigure, StageResults, TrialRow},
};

/// A row for each estimate.
pub fn run(results: &Results) -> Vec<u8> {
    write(HEADER, rows(results))
}

/// The rows of `run`'s CSV for the base, the variant, the difference and each rule, after a column that says which.
pub fn compare(comparison: &Comparison) -> Vec<u8> {
    let whole = [("base", &comparison.base), ("variant", &comparison.variant)]
        .map(|(name, assessment)| (name.to_owned(), rows(&assessment.results)));
    let parts = comparison.by_rule.iter().map(|part| (rule_name(part), &part.difference));
    let differences = [("difference".into(), &comparison.difference)].into_iter().chain(parts).map(|(name, each)| {
        let stages = each.stage_places.iter().map(|[base, _]| *base).zip(&each.stages);
        (name, estimates(&each.day, stages, (each.trials, each.seed, each.partial)))
    });
    let rows = whole
        .into_iter()
        .chain(differences)
        .flat_map(|(name, rows)| rows.into_iter().map(move |row| [name.clone()].into_iter().chain(row).collect()));
    write(["part"].into_iter().chain(HEADER), rows)
}

/// Every value of the search, and then those of the confirmation.
pub fn tune(tuning: &Tuning) -> Vec<u8> {
    let figure = &tuning.goal.figure;
    let header = [
        text(&tuning.axis.path),
        "phase".into(),
        "chosen".into(),
        "trials".into(),
        "seed".into(),
        figure.to_string(),
        format!("{figure}.low"),
        format!("{figure}.high"),
    ];
    let phases = [("search", &tuning.tried), ("fresh", &tuning.neighbours)];
    let rows = phases.into_iter().flat_map(|(phase, values)| {
        values.iter().map(move |TriedValue { index, trials, estimate, .. }| {
            let labels = [value(&tuning.axis.values[*index]), phase.into(), (*index == tuning.index).to_string()];
            let run = [*trials, tuning.result.results.seed].map(|number| number.to_string());
            let numbers = [estimate.mean, estimate.low, estimate.high].map(|number| number.to_string());
            labels.into_iter().chain(run).chain(numbers).collect()
        })
    });
    write(header, rows)
}

/// A row for each matchup, with the rating that they come to.
pub fn rate(rating: &Rating) -> Vec<u8> {
    let estimates =
        ["party_win", "any_death", "margin"].map(|name| ["", ".low", ".high"].map(|end| format!("{name}{end}")));
    let labels = ["id", "printed", "cr", "cr.low", "cr.high", "copies", "heroes", "level", "trials", "seed"];
    let rows = rating.matchups.iter().map(|fought| {
        let (effective, matchup) = (&rating.effective, fought.matchup);
        let ratings = [rating.printed, Some(effective.cr), Some(effective.low), Some(effective.high)]
            .map(|cr| cr.map(|cr| cr.value().to_string()).unwrap_or_default());
        let counts = [matchup.copies.into(), matchup.heroes as u64, matchup.level as u64, fought.trials, rating.seed];
        let numbers = [fought.party_win, fought.any_death, fought.margin].map(|it| [it.mean, it.low, it.high]);
        let numbers = counts.iter().map(u64::to_string).chain(numbers.as_flattened().iter().map(f64::to_string));
        [text(&rating.id)].into_iter().chain(ratings).chain(numbers).collect()
    });
    write(labels.map(String::from).into_iter().chain(estimates.concat()), rows)
}

/// The columns of [`trials`]. A figure goes by its path in the JSON of a run.
pub(crate) fn trials_header(encounter: &Encounter) -> Vec<u8> {
    let word = |figure: serde_json::Value| figure.as_str().unwrap_or_default().to_owned();
    let figures = TrialRow::figures(encounter).into_iter().map(|figure| match figure {
        Figure::Side(side, figure) => format!("sides.{}.{}", encounter[side].name, word(json!(figure))),
        Figure::Member(member, figure) => {
            let (side, name) = (&encounter[encounter[member].side].name, &encounter[member].name);
            format!("sides.{side}.members.{name}.{}", word(json!(figure)))
        }
        other => word(json!(other)).to_lowercase(),
    });
    records([["trial", "seed"].map(String::from).into_iter().chain(figures).collect()])
}

/// A row for each trial.
pub(crate) fn trials(rows: &[TrialRow], seed: u64) -> Vec<u8> {
    let cells = |row: &TrialRow| {
        [row.trial.to_string(), seed.to_string()].into_iter().chain(row.values.iter().map(f64::to_string)).collect()
    };
    records(rows.iter().map(cells))
}

/// A sweep's figures: the same for every shard, so that their files can be joined.
fn sweep_figures(sweep: &Sweep) -> impl Iterator<Item = FigurePath> {
    use SideFigure::*;
    let chances =
        sweep.first.sides.iter().flat_map(|side| {
            [Win, Beaten, AnyDown, AnyDeath, AllDead].map(|figure| FigurePath::side(&side.name, figure))
        });
    let all =
        [FigurePath::rounds(), FigurePath::draw()].into_iter().chain(chances).chain(sweep.figures.iter().cloned());
    all.collect::<IndexSet<_>>().into_iter()
}

/// The columns of [`sweep_row`].
pub fn sweep_header(sweep: &Sweep) -> Vec<String> {
    let keys = sweep.grid.axes().iter().map(|axis| text(&axis.path));
    let figures = sweep_figures(sweep).flat_map(|figure| ["", ".low", ".high"].map(|end| format!("{figure}{end}")));
    ["row".into()]
        .into_iter()
        .chain(keys)
        .chain(["trials", "seed", "verdict"].map(String::from))
        .chain(figures)
        .collect()
}

/// One row, led by its number in the whole grid.
pub fn sweep_row(sweep: &Sweep, row: &SweepRow) -> Vec<String> {
    let results = &row.result.results;
    let figures = sweep_figures(sweep).flat_map(|figure| match figure.read(results) {
        Some(estimate) => [estimate.mean, estimate.low, estimate.high].map(|number| number.to_string()),
        None => Default::default(),
    });
    let danger = row.result.verdict.as_ref().map(|verdict| verdict.danger.to_string()).unwrap_or_default();
    let run = [results.trials.to_string(), results.seed.to_string(), danger];
    [row.point.to_string()]
        .into_iter()
        .chain(sweep.grid.values(row.point).map(|(_, typed)| value(typed)))
        .chain(run)
        .chain(figures)
        .collect()
}

/// The columns of [`rows`].
const HEADER: [&str; 10] = ["stage", "side", "creature", "figure", "mean", "low", "high", "trials", "seed", "partial"];

/// A user's text, which a spreadsheet must not take for a formula.
fn text(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.into() }
}

/// A value given to a key: a number stays a number, even with a sign.
fn value(value: &str) -> String {
    if value.parse::<f64>().is_ok_and(f64::is_finite) { value.into() } else { text(value) }
}

/// Every estimate. `stage` counts from 0, and is empty for the whole day.
fn rows(results: &Results) -> Vec<Vec<String>> {
    estimates(&results.day, results.stages.iter().enumerate(), (results.trials, results.seed, results.partial))
}

/// The rows of anything that is shaped like results.
fn estimates<'a>(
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
fn write(header: impl IntoIterator<Item: ToString>, rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    records([header.into_iter().map(|name| name.to_string()).collect()].into_iter().chain(rows))
}

/// Rows of cells, as lines of CSV.
pub(crate) fn records(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.into_iter().for_each(|row| writer.write_record(row).expect("every row is as long as the first"));
    writer.into_inner().expect("writing to memory cannot fail")
}
