//! What `suite` prints.

use indexmap::IndexSet;

use super::{
    comparison::marked,
    markdown,
    numbers::{change, grouped, percent, points},
    table,
};
use crate::{
    balance::suite::{Change, SuiteRow},
    rules::Preset,
    simulation::{Estimate, Outcome, SideFigure},
    text::printable,
};

/// The party's chances, each with its column's title.
pub(super) const CHANCES: [(SideFigure, &str); 3] =
    [(SideFigure::Win, "Wins"), (SideFigure::AnyDown, "Anyone drops"), (SideFigure::AnyDeath, "Anyone dies")];

/// How tables and sentences are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// For a terminal.
    Plain,
    /// For a page.
    Markdown,
}

impl Style {
    fn table(self, header: &[&str], rows: impl Iterator<Item = Vec<String>>, labels: usize) -> String {
        match self {
            Self::Plain => table(header, rows, labels),
            Self::Markdown => markdown::table(header, rows, labels),
        }
    }

    fn paragraph(self, text: &str) -> String {
        match self {
            Self::Plain => text.into(),
            Self::Markdown => markdown::text(text),
        }
    }
}

/// The finished rows of a suite that has `planned` in all: one table for the presets, or one for each with a change.
pub fn text(rows: &[SuiteRow], planned: usize, swapped: &Change, style: Style) -> String {
    let mut sections = Vec::from_iter(interruption(rows, planned));
    for group in by_preset(rows) {
        let [base, variant] = arms(group, swapped);
        sections.push(style.paragraph(&format!("Base: {base}. Variant: {variant}.\n{}", findings(group).join("\n"))));
        sections.push(figures(group, style));
    }
    sections.extend(key(rows).iter().chain(&unmodelled(rows)).map(|note| style.paragraph(note)));
    sections.join("\n\n")
}

pub(super) fn interruption(rows: &[SuiteRow], planned: usize) -> Option<String> {
    (rows.len() < planned).then(|| format!("PARTIAL: interrupted after {} of {planned} rows.", rows.len()))
}

fn preset(row: &SuiteRow) -> Preset {
    row.comparison.base.results.rules.preset
}

pub(super) fn by_preset(rows: &[SuiteRow]) -> impl Iterator<Item = &[SuiteRow]> {
    rows.chunk_by(|a, b| preset(a) == preset(b))
}

/// What the base and the variant are, in rows that share a preset.
pub(super) fn arms(rows: &[SuiteRow], swapped: &Change) -> [String; 2] {
    match swapped.is_empty() {
        true => ["srd rules".into(), "house rules".into()],
        false => [format!("{} rules", preset(&rows[0])), format!("the same with {}", swapped.parts().join(", "))],
    }
}

/// The verdict of the base, and that of the variant if it differs.
pub(super) fn dangers(SuiteRow { comparison, .. }: &SuiteRow) -> String {
    let verdicts = [&comparison.base, &comparison.variant].map(|each| each.verdict.as_ref());
    let dangers: IndexSet<_> = verdicts.into_iter().flatten().map(|each| each.danger.to_string()).collect();
    Vec::from_iter(dangers).join(" to ")
}

/// One of the party's chances. The party is the first side of every benchmark.
pub(super) fn chance(outcome: &Outcome, figure: SideFigure) -> Estimate {
    outcome.sides[0][figure]
}

/// In how many encounters each chance moved beyond noise, and where it moved most.
pub(super) fn findings(rows: &[SuiteRow]) -> [String; 3] {
    CHANCES.map(|(figure, title)| {
        let gaps = rows.iter().map(|row| (row, chance(&row.comparison.difference.day, figure)));
        let moved: Vec<_> = gaps.filter(|(_, gap)| gap.excludes_zero()).collect();
        let rises = moved.iter().filter(|(_, gap)| gap.mean > 0.0).count();
        match moved.iter().max_by(|a, b| a.1.mean.abs().total_cmp(&b.1.mean.abs())) {
            None => format!("{title}: within noise in every encounter."),
            Some((row, gap)) => format!(
                "{title}: up in {rises} and down in {} of {}; most in {} ({} points).",
                moved.len() - rises,
                rows.len(),
                row.benchmark.id,
                points(gap),
            ),
        }
    })
}

fn figures(rows: &[SuiteRow], style: Style) -> String {
    let titles = CHANCES.iter().map(|(_, title)| *title).chain(["Rounds"]).flat_map(|title| [title, "Change"]);
    let header: Vec<_> = ["Level", "Budget", "Foes", "Verdict"].into_iter().chain(titles).collect();
    let lines = rows.iter().map(|row @ SuiteRow { benchmark, foes, comparison }| {
        let (base, difference) = (&comparison.base.results.day, &comparison.difference.day);
        let chances = CHANCES.map(|(figure, _)| {
            [format!("{}%", percent(chance(base, figure).mean)), marked(&chance(difference, figure), points)]
        });
        let rounds = [format!("{:.2}", base.rounds.mean), marked(&difference.rounds, change)];
        let labels = [benchmark.level.to_string(), benchmark.difficulty.to_string(), foes.clone(), dangers(row)];
        labels.into_iter().chain(chances.into_iter().flatten()).chain(rounds).collect()
    });
    style.table(&header, lines, 4)
}

/// The fewest and the most trials that a row had.
pub(super) fn trial_counts(rows: &[SuiteRow]) -> String {
    let trials = || rows.iter().map(|row| row.comparison.difference.trials);
    let counts: IndexSet<_> = trials().min().into_iter().chain(trials().max()).map(grouped).collect();
    Vec::from_iter(counts).join(" to ")
}

fn key(rows: &[SuiteRow]) -> Option<String> {
    Some(format!(
        "Trials of each encounter: {}, on the same dice, seed {}. Figures are the party's, in the base.\n\
         A change is the variant minus the base, with chances in percentage points. ± is a 95% interval.\n\
         ~ is within noise. Of changes that are truly nothing, up to 1 in 20 will lack that mark.",
        trial_counts(rows),
        rows.first()?.comparison.difference.seed,
    ))
}

pub(super) fn unmodelled(rows: &[SuiteRow]) -> Option<String> {
    let both = rows.iter().flat_map(|row| [&row.comparison.base, &row.comparison.variant]);
    let ids: IndexSet<_> = both.flat_map(|each| each.results.unmodelled.keys().map(String::as_str)).collect();
    let names = printable(&Vec::from_iter(ids).join(", "));
    (!names.is_empty()).then(|| format!("Not simulated in full (--json says how): {names}."))
}
