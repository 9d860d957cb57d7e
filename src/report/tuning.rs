//! What `tune` prints.

use super::{csv, figure_path, numbers::grouped, summary, table, verdict};
use crate::{
    balance::tune::{Fit, TriedValue, Tuning},
    text::printable,
};

/// The answer, its neighbours, and how dangerous the encounter then is.
pub fn text(tuning: &Tuning) -> String {
    let (encounter, results, figure) = (&tuning.plan.encounter, &tuning.result.results, &tuning.goal.figure);
    let name = encounter.name.iter().map(|name| format!("{name}\n")).collect::<String>();
    let goal =
        format!("{name}Goal: {figure} = {}.\n{}", figure_path::value(figure, tuning.goal.target), answer(tuning));
    let (probes, basis) = match tuning.fit {
        Fit::Unconfirmed => (&tuning.tried, "From the search so far"),
        _ => (&tuning.neighbours, "On fresh trials"),
    };
    let rows = probes.iter().map(|probe| {
        let mark = if probe.index == tuning.index { "> " } else { "" };
        let value = printable(&tuning.axis.values[probe.index]);
        vec![format!("{mark}{value}"), figure_path::estimate(figure, &probe.estimate), grouped(probe.trials)]
    });
    let table = table(&[&printable(&tuning.axis.path), &figure_path::title(figure), "trials"], rows, 0);
    let effort = format!(
        "The search tried {} of {} values; {}, seed {}. Brackets and ± are 95% intervals.",
        tuning.tried.len(),
        grouped(tuning.axis.values.len() as u64),
        summary::rules(&results.rules),
        results.seed,
    );
    let sections = [
        goal,
        format!("{basis}:\n{table}\n{effort}"),
        verdict::ratings(encounter, &tuning.result).join("\n"),
        summary::notes(encounter, results).join("\n"),
    ];
    sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// The answer and how near it comes, in a sentence or two.
pub fn answer(tuning: &Tuning) -> String {
    let (figure, set) = (&tuning.goal.figure, figure_path::settings(&tuning.set));
    let gives =
        figure.read(&tuning.result.results).map_or("nothing".into(), |each| figure_path::estimate(figure, &each));
    let means = || tuning.tried.iter().chain(&tuning.neighbours).map(|probe| probe.estimate.mean);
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
    let miss = |probe: &TriedValue| (probe.estimate.mean - tuning.goal.target).abs();
    let (ours, others): (Vec<_>, Vec<_>) = tuning.neighbours.iter().partition(|probe| probe.index == tuning.index);
    let rivals = others.iter().filter(|other| ours.iter().all(|ours| miss(other) <= miss(ours)));
    match &rivals.map(|rival| printable(&tuning.axis.values[rival.index])).collect::<Vec<_>>()[..] {
        [] => String::new(),
        values => format!(" {} came just as close.", values.join(" and ")),
    }
}

/// Every value of the search, and then those of the confirmation.
pub fn csv(tuning: &Tuning) -> Vec<u8> {
    let figure = &tuning.goal.figure;
    let header = [
        csv::text(&tuning.axis.path),
        "phase".into(),
        "chosen".into(),
        "trials".into(),
        "seed".into(),
        figure.to_string(),
        format!("{figure}.low"),
        format!("{figure}.high"),
    ];
    let phases = [("search", &tuning.tried), ("fresh", &tuning.neighbours)];
    let rows = phases.into_iter().flat_map(|(phase, probes)| {
        probes.iter().map(move |TriedValue { index, trials, estimate, .. }| {
            let labels = [csv::value(&tuning.axis.values[*index]), phase.into(), (*index == tuning.index).to_string()];
            let run = [*trials, tuning.result.results.seed].map(|number| number.to_string());
            let numbers = [estimate.mean, estimate.low, estimate.high].map(|number| number.to_string());
            labels.into_iter().chain(run).chain(numbers).collect()
        })
    });
    csv::write(header, rows)
}
