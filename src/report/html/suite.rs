//! The page for `suite`: where the party's chances moved, then each encounter.

use maud::{Markup, html};

use super::{
    compare::{gauge, marked, reach},
    page::{Headline, caution, counted, page, section, small_print, table, verdict, warnings},
};
use crate::{
    balance::suite::{Change, Suite, SuiteRow},
    report::{
        CommandLine,
        numbers::{change, percent},
        suite::{CHANCES, arms, by_preset, chance, dangers, findings, interruption, trial_counts, unmodelled},
    },
};

/// The page for the finished rows of a suite.
pub fn suite(suite: &Suite, rows: &[SuiteRow], swapped: &Change, command: &CommandLine) -> String {
    let body = html! {
        @if let Some(text) = interruption(rows, suite.rows()) { (caution(&text)) }
        (warnings(suite.warnings()))
        @for group in by_preset(rows) { (summary(group, swapped)) }
        @for group in by_preset(rows) { (encounters(group, swapped)) }
        @if let Some(row) = rows.first() {
            @let trials = format!("{} of each encounter, on the same dice", trial_counts(rows));
            (small_print(command, &[("Trials", trials)], row.comparison.difference.seed, unmodelled(rows)))
        }
    };
    let title = if swapped.is_empty() { "The house rules".into() } else { swapped.parts().join(", ") };
    page("Benchmarks", &title, "A fighter, a cleric, a rogue and a wizard in the standard encounters", body)
}

fn summary(rows: &[SuiteRow], swapped: &Change) -> Markup {
    let has_moved = |row: &SuiteRow, figure| chance(&row.comparison.difference.day, figure).excludes_zero();
    let headlines = CHANCES.map(|(figure, title)| Headline {
        label: title.into(),
        figure: rows.iter().filter(|row| has_moved(row, figure)).count().to_string(),
        detail: format!("of {} moved", counted(rows.len() as u64, "encounter")),
    });
    let [base, variant] = arms(rows, swapped);
    verdict(&format!("From {base} to {variant}"), &findings(rows), &headlines)
}

fn encounters(rows: &[SuiteRow], swapped: &Change) -> Markup {
    let gaps = |row: &SuiteRow| CHANCES.map(|(figure, _)| chance(&row.comparison.difference.day, figure));
    let reach = reach(rows.iter().flat_map(gaps).collect::<Vec<_>>().iter());
    let lines = rows.iter().map(|row @ SuiteRow { benchmark, foes, comparison }| {
        let name = html! { "Level " (benchmark.level) ", " (benchmark.difficulty) br; small { (foes) } };
        let chances = CHANCES.into_iter().zip(gaps(row)).map(|((figure, _), gap)| {
            let before = percent(chance(&comparison.base.results.day, figure).mean);
            html! { div { (gauge(&gap, reach)) small { "from " (before) "%" } } }
        });
        let rounds = marked(&comparison.difference.day.rounds, change);
        [name, html! { (dangers(row)) }].into_iter().chain(chances).chain([rounds]).collect()
    });
    let header: Vec<_> =
        ["Encounter", "Verdict"].into_iter().chain(CHANCES.map(|(_, title)| title)).chain(["Rounds"]).collect();
    let [base, _] = arms(rows, swapped);
    let reading = "The change for the party, in percentage points, with 95% intervals. A change marked ~ is within \
                   noise; of those that are truly nothing, up to 1 in 20 will lack that mark.";
    section("encounters", &format!("Each encounter, from {base}"), reading, table(&header, lines))
}
