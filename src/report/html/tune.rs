//! The page for `tune`: the answer, the search behind it, and then the tuned encounter in full.

use maud::html;

use super::{
    Subject,
    curve::{Trace, curve, reading},
    page::{counted, page, section, small_print, table, verdict, warnings},
    run::{headlines, lineup, title},
};
use crate::{
    balance::tune::{Fit, Tuning},
    report::{CommandLine, figure_path, numbers::grouped, summary, tuning::answer, verdict::ratings},
    simulation::Details,
    text::printable,
};

/// The page for `tune`. `replay_command` replays the tuned encounter.
pub fn tune(tuning: &Tuning, details: &Details, replay_command: &str, command: &CommandLine) -> String {
    let (encounter, results, figure) = (&tuning.plan.encounter, &tuning.result.results, &tuning.goal.figure);
    let (path, value) = (printable(&tuning.axis.path), printable(&tuning.axis.values[tuning.index]));
    let (probes, basis) = match tuning.fit {
        Fit::Unconfirmed => (&tuning.tried, "From the search so far"),
        _ => (&tuning.neighbours, "Confirmed on fresh trials"),
    };
    let subject = Subject { plan: &tuning.plan, assessment: &tuning.result, details, replay_command };
    let heading = match tuning.fit {
        Fit::Met | Fit::Nearest => format!("Set {path} to {value}"),
        Fit::OutOfReach => "The goal is out of reach".into(),
        Fit::Unconfirmed => format!("The best so far is {value}"),
    };
    let goal = format!("The goal is {figure} = {}. {}", figure_path::value(figure, tuning.goal.target), answer(tuning));
    let reasons: Vec<_> = [goal].into_iter().chain(ratings(encounter, &tuning.result)).collect();

    let tried = Trace {
        name: String::new(),
        points: tuning.probes().iter().map(|probe| (probe.index, probe.estimate)).collect(),
    };
    let rows = probes.iter().map(|probe| {
        let name = html! { (printable(&tuning.axis.values[probe.index])) @if probe.index == tuning.index { " " mark { "chosen" } } };
        vec![name, reading(figure, &probe.estimate), html! { (grouped(probe.trials)) }]
    });
    let search = html! {
        div.pair {
            (curve(figure, &tuning.axis, &[tried], Some((tuning.goal.target, tuning.index))))
            div { h3 { (basis) } (table(&["Value", &figure_path::title(figure), "Trials"], rows)) }
        }
    };
    let effort = format!(
        "It tried {} of {}, and spent the most trials where the choice was close. Bands and whiskers are 95% intervals.",
        tuning.tried.len(),
        counted(tuning.axis.values.len() as u64, "value"),
    );
    let facts = [
        ("Rules", summary::rules(&results.rules)),
        ("Trials", format!("{} with {path}={value}", grouped(results.trials))),
    ];
    let body = html! {
        (warnings(&encounter.warnings))
        (verdict(&heading, &reasons, &headlines(encounter, results)))
        (section("search", "The search", &effort, search))
        (subject.findings())
        (small_print(command, &facts, results.seed, summary::notes(encounter, results)))
    };
    page("Tuning", &title(encounter), &lineup(encounter), body)
}
