//! The report of `suggest`.

use indexmap::IndexSet;

use super::{notes, unmodelled, verdict};
use crate::{
    balance::{
        Suggestion, Suggestions,
        suggest::{Lineup, Miss},
    },
    report::{
        CommandLine, Document,
        document::{Answer, Block, Cell, Row, Section, Table},
        numbers::{counted, grouped},
    },
    simulation::SideFigure,
    text::printable,
};

/// The report of `suggest`. `runs` has the command that runs each answer.
pub fn suggest(suggestions: &Suggestions, runs: &[CommandLine], command: &CommandLine) -> Document {
    let Suggestions { found, danger, lineups, .. } = suggestions;
    let headline = match found.len() {
        0 => "Nothing fits".into(),
        count => counted(count as u64, &format!("{danger} encounter")),
    };
    let reasons = Vec::from_iter(suggestion_shortfall(suggestions));
    let mut sections = vec![Section::new("", [Block::Answer(Answer { headline, reasons, ..Answer::default() })])];
    if let Some(first) = found.first() {
        let columns = ["Wins", "Anyone drops", "Anyone dies", "XP"];
        let basis = format!(
            "The search tried {}. These figures are from fresh trials, {}, seed {}. Brackets are 95% intervals.",
            counted(*lineups as u64, "lineup"),
            notes::rules(&first.result.results.rules),
            first.result.results.seed,
        );
        let table = Table::new(["Foes", "Verdict"], columns, found.iter().filter_map(row));
        let remarks = found.iter().flat_map(|each| {
            each.plan.encounter.creatures.iter().filter(|creature| each.foes.contains_key(&creature.id))
        });
        let remarks: IndexSet<_> =
            remarks.flat_map(|each| unmodelled::sentences(&each.id, &each.unmodelled, &each.drawbacks)).collect();
        sections.push(Section::new("", [Block::Table(table), Block::Key(basis)]));
        sections.push(Section::new("To look closer", runs.iter().map(|run| Block::Command(run.to_string()))));
        sections.extend((!remarks.is_empty()).then(|| notes::section(Vec::from_iter(remarks))));
    }
    sections.push(notes::rerun(command));
    Document {
        kind: "Suggestions",
        name: None,
        default_title: format!("Foes for a {danger} fight"),
        subtitle: String::new(),
        sections,
    }
}

fn row(Suggestion { foes, result, .. }: &Suggestion) -> Option<Row> {
    let verdict = result.verdict.as_ref()?;
    let side = &result.results.day.sides[&verdict.side];
    let chances = [SideFigure::Win, SideFigure::AnyDown, SideFigure::AnyDeath].map(|figure| Cell::Chance(side[figure]));
    let xp = match &result.xp_budget[..] {
        [rating] => Cell::Text(format!("{} ({})", grouped(rating.xp), rating.difficulty)),
        _ => Cell::Empty,
    };
    Some(Row::new([lineup(foes), verdict::danger(verdict)], chances.into_iter().chain([xp])))
}

/// As `--foes` takes it.
fn lineup(foes: &Lineup) -> String {
    let each = foes.iter().map(|(id, count)| if *count == 1 { id.clone() } else { format!("{count} {id}") });
    printable(&each.collect::<Vec<_>>().join(", "))
}

/// Why there are fewer answers than were asked for, if there are.
pub fn suggestion_shortfall(suggestions: &Suggestions) -> Option<String> {
    let Suggestions { found, danger, wanted, lineups, nearest, partial } = suggestions;
    let (tried, advice) = (counted(*lineups as u64, "lineup"), "Allow more monsters, or another shape.");
    Some(match (found.len(), nearest) {
        (count, _) if *partial => format!("PARTIAL: interrupted with {count} of {wanted} found."),
        (count, _) if count == *wanted => return None,
        (0, _) if *lineups == 0 => format!("No monsters of that kind suit the field and make that shape. {advice}"),
        (0, Some(Miss { foes, danger: seen })) if seen != danger => {
            format!(
                "No lineup was {danger}, of {tried} tried. The nearest was {}, which seemed {seen}. {advice}",
                lineup(foes)
            )
        }
        (0, _) => format!("No lineup was {danger}, of {tried} tried. {advice}"),
        (count, _) => format!("Only {count} of the {wanted} asked for turned up in {tried}. {advice}"),
    })
}
