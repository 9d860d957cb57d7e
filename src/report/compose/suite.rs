//! The report of `suite`: where the party's chances moved, then each encounter.

use indexmap::IndexSet;

use super::{changes::Evidence, notes, outcome::CHANCES};
use crate::{
    balance::suite::{Change, Suite, SuiteRow},
    report::{
        CommandLine, Document,
        document::{Answer, Block, Cell, Column, Row, Section, Table, Tile},
        numbers::{counted, grouped, mean, points},
    },
    rules::Preset,
    simulation::{Estimate, Outcome, SideFigure},
    text::printable,
};

/// The party's chances that are shown.
const SHOWN: &[(SideFigure, &str)] = CHANCES.split_at(3).0;

/// The report of a suite's finished rows: one table for the presets, or one for each preset if something is `swapped`.
pub fn suite(suite: &Suite, rows: &[SuiteRow], swapped: &Change, command: &CommandLine) -> Document {
    let (done, planned) = (rows.len(), suite.rows());
    let partial = (done < planned).then(|| notes::trials_line(format!("{done} of {planned} rows."), true));
    let mut sections = vec![notes::opening(partial, suite.warnings())];
    for rows in rows.chunk_by(|a, b| preset(a) == preset(b)) {
        sections
            .extend([Block::Answer(answer(rows, swapped)), Block::Table(table(rows))].map(|it| Section::new("", [it])));
    }
    sections.push(Section::new("", key(rows).map(Block::Key)));
    sections.extend([notes::section(Vec::from_iter(unmodelled(rows))), notes::rerun(command)]);
    Document {
        kind: "Benchmarks",
        name: None,
        default_title: if swapped.is_empty() { "The house rules".into() } else { swapped.parts().join(", ") },
        subtitle: "A fighter, a cleric, a rogue and a wizard in the standard encounters".into(),
        sections,
    }
}

fn preset(row: &SuiteRow) -> Preset {
    row.comparison.base.results.rules.preset
}

fn evidence(row: &SuiteRow) -> Evidence {
    Evidence(row.comparison.difference.trials)
}

/// One of the party's chances. The party is the first side of every benchmark.
fn chance(outcome: &Outcome, figure: SideFigure) -> Estimate {
    outcome.sides[0][figure]
}

/// In how many of some rows with one preset each chance moved beyond noise, and where it moved most.
fn answer(rows: &[SuiteRow], swapped: &Change) -> Answer {
    let headline = match swapped.is_empty() {
        true => "Base: srd rules. Variant: house rules".into(),
        false => format!("Base: {} rules. Variant: the same with {}", preset(&rows[0]), swapped.parts().join(", ")),
    };
    let findings = SHOWN.iter().map(|&(figure, title)| {
        let gaps = rows.iter().map(|row| (row, chance(&row.comparison.difference.day, figure)));
        let moved: Vec<_> = gaps.filter(|(row, gap)| evidence(row).is_real(gap)).collect();
        let rises = moved.iter().filter(|(_, gap)| gap.mean > 0.0).count();
        let reason = match moved.iter().max_by(|a, b| a.1.mean.abs().total_cmp(&b.1.mean.abs())) {
            None => format!("{title}: within noise in every encounter."),
            Some((row, gap)) => format!(
                "{title}: up in {rises} and down in {} of {}; most in {} ({} points).",
                moved.len() - rises,
                rows.len(),
                row.benchmark.id,
                points(gap),
            ),
        };
        let detail = format!("of {} moved", counted(rows.len() as u64, "encounter"));
        (reason, Tile { label: title.into(), figure: moved.len().to_string(), detail })
    });
    let (reasons, tiles) = findings.unzip();
    Answer { prefix: None, headline, reasons, tiles }
}

fn table(rows: &[SuiteRow]) -> Table {
    let rows = rows.iter().map(|row @ SuiteRow { benchmark, foes, comparison }| {
        let days = [&comparison.base.results.day, &comparison.difference.day];
        let pair = |[before, gap]: [Estimate; 2], is_chance| {
            [Cell::Text(mean(before.mean, is_chance)), evidence(row).cell(gap, is_chance)]
        };
        let chances = SHOWN.iter().flat_map(|&(figure, _)| pair(days.map(|day| chance(day, figure)), true));
        let cells =
            [Cell::Text(dangers(row))].into_iter().chain(chances).chain(pair(days.map(|day| day.rounds), false));
        let foes = foes.split_once(';').map_or(foes.clone(), |(first, _)| format!("A day that starts with {first}"));
        Row::new(
            [benchmark.level.to_string(), benchmark.shape.to_string(), benchmark.difficulty.to_string(), foes],
            cells,
        )
    });
    let titles = SHOWN.iter().map(|(_, title)| *title).chain(["Rounds"]);
    let pairs = titles.flat_map(|title| [title.into(), Column { is_change: true, .."Change".into() }]);
    let columns = [Column::from("Verdict").left()].into_iter().chain(pairs);
    Table::new(["Level", "Shape", "Budget", "Foes"], columns, rows)
}

/// The verdict of the base, and that of the variant if it differs.
fn dangers(SuiteRow { comparison, .. }: &SuiteRow) -> String {
    let verdicts = [&comparison.base, &comparison.variant].map(|each| each.verdict.as_ref());
    let dangers: IndexSet<_> = verdicts.into_iter().flatten().map(|each| each.danger.to_string()).collect();
    Vec::from_iter(dangers).join(" to ")
}

/// The fewest and the most trials that a row had.
fn trial_counts(rows: &[SuiteRow]) -> String {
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

fn unmodelled(rows: &[SuiteRow]) -> Option<String> {
    let both = rows.iter().flat_map(|row| [&row.comparison.base, &row.comparison.variant]);
    let ids: IndexSet<_> = both.flat_map(|each| each.results.unmodelled.keys().map(String::as_str)).collect();
    let names = printable(&Vec::from_iter(ids).join(", "));
    (!names.is_empty()).then(|| format!("Not simulated in full (--json says how): {names}."))
}
