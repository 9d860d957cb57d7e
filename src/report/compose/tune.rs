//! The report of `tune`: the answer, the search behind it, and then the tuned encounter in full.

use super::{Subject, notes, sweep_charts::curve, unmodelled, verdict};
use crate::{
    balance::tune::{Fit, TriedValue, Tuning},
    report::{
        CommandLine, Document,
        document::{Answer, Block, Cell, Chart, Curve, Row, Section, Table, Trace},
        figure_path,
        numbers::{grouped, mean},
    },
    simulation::Details,
    text::printable,
};

/// The report of `tune`. `details` and `replay_command` are those of the tuned encounter.
pub fn tune(tuning: &Tuning, details: Option<&Details>, replay_command: &str, command: &CommandLine) -> Document {
    let (encounter, results, figure) = (&tuning.plan.encounter, &tuning.result.results, &tuning.goal.figure);
    let (path, value) = (printable(&tuning.axis.path), printable(&tuning.axis.values[tuning.index]));
    let target = mean(tuning.goal.target, figure.is_share());
    let goal = Block::Paragraph(match tuning.goal.danger {
        Some(danger) => {
            format!("Goal: {danger}, which is around {target} on a scale from 0 (trivial) to 6 (overwhelming).")
        }
        None => format!("Goal: {figure} = {target}."),
    });
    let headline = match tuning.fit {
        Fit::Met | Fit::Nearest if path.ends_with(['+', '-', '*']) => format!("Set {path}={value}"),
        Fit::Met | Fit::Nearest => format!("Set {path} to {value}"),
        Fit::OutOfReach => "No value meets the goal".into(),
        Fit::Unconfirmed => "The search is unfinished".into(),
    };
    let answer = Block::Answer(Answer { headline, reasons: vec![tuning_answer(tuning)], ..Answer::default() });
    let subject = Subject { plan: &tuning.plan, assessment: &tuning.result, details, replay_command };
    let mut sections = vec![notes::opening([goal, answer], &encounter.warnings), search(tuning), subject.verdict()];
    sections.extend(subject.findings().into_iter().chain([subject.replays()]).map(Section::page_only));
    sections.extend([
        notes::section(notes::notes(encounter, results)),
        unmodelled::in_full([encounter]),
        notes::rerun(command),
    ]);
    Document {
        kind: "Tuning",
        name: encounter.name.clone(),
        default_title: notes::default_title(encounter),
        subtitle: notes::lineup(encounter),
        sections,
    }
}

fn search(tuning: &Tuning) -> Section {
    let (results, figure) = (&tuning.result.results, &tuning.goal.figure);
    let points = tuning.all_tried().iter().map(|tried| (tried.index, tried.estimate)).collect();
    let curve = Curve {
        goal: Some((tuning.goal.target, tuning.index)),
        ..curve(figure, &tuning.axis, vec![Trace { name: String::new(), points }])
    };
    let (shown, basis) = match tuning.fit {
        Fit::Unconfirmed => (&tuning.tried, "From the search so far:"),
        _ => (&tuning.neighbours, "On fresh trials:"),
    };
    let rows = shown.iter().map(|tried| {
        let cells = [Cell::estimate(tried.estimate, figure.is_share()), Cell::Text(grouped(tried.trials))];
        Row { is_chosen: tried.index == tuning.index, ..Row::new([&curve.values[tried.index]], cells) }
    });
    let mut table = Table::new([&curve.key], [&curve.title, "trials"], rows);
    table.columns[0].is_left = false;
    let effort = format!(
        "The search tried {} of {} values; {}, seed {}. Brackets and ± are 95% intervals.",
        tuning.tried.len(),
        grouped(tuning.axis.values.len() as u64),
        notes::rules(&results.rules),
        results.seed,
    );
    let chart = Block::Charts(vec![Chart::Curve(curve)]).page_only();
    Section::new("The search", [chart, Block::Paragraph(basis.into()), Block::Table(table), Block::Key(effort)])
}

/// The answer and how near it comes, in a sentence or two.
pub fn tuning_answer(tuning: &Tuning) -> String {
    let (figure, set) = (&tuning.goal.figure, figure_path::settings(&tuning.set));
    let gives = match (tuning.goal.danger.and(tuning.result.verdict.as_ref()), figure.read(&tuning.result.results)) {
        (Some(found), _) => format!("the verdict {}", verdict::danger(found)),
        (None, Some(estimate)) => Cell::estimate(estimate, figure.is_share()).text(),
        (None, None) => "nothing".into(),
    };
    let means = || tuning.tried.iter().chain(&tuning.neighbours).map(|tried| tried.estimate.mean);
    match tuning.fit {
        Fit::Met => format!("{set} meets it, with {gives}.{}", rivals(tuning)),
        Fit::Nearest => format!("{set} comes closest, with {gives}.{}", rivals(tuning)),
        Fit::OutOfReach if tuning.tried.len() > 1 && means().all(|mean| Some(mean) == means().next()) => {
            format!("The goal is out of reach: every value tried gives the same. {set} gives {gives}.")
        }
        Fit::OutOfReach => format!("The goal is out of reach in this range. {set} comes closest, with {gives}."),
        Fit::Unconfirmed => format!("PARTIAL: interrupted. The best so far is {set}, with {gives}, not confirmed."),
    }
}

/// Names the neighbours that did as well as the answer on the fresh trials.
fn rivals(tuning: &Tuning) -> String {
    let miss = |tried: &TriedValue| (tried.estimate.mean - tuning.goal.target).abs();
    let (ours, others): (Vec<_>, Vec<_>) = tuning.neighbours.iter().partition(|tried| tried.index == tuning.index);
    let rivals = others.iter().filter(|other| ours.iter().all(|ours| miss(other) <= miss(ours)));
    match &rivals.map(|rival| printable(&tuning.axis.values[rival.index])).collect::<Vec<_>>()[..] {
        [] => String::new(),
        values => format!(" {} came just as close.", values.join(" and ")),
    }
}
