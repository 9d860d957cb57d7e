//! What the sides fight for, and how often that decides it.

use crate::{
    report::{numbers::percent, side_words},
    scenario::Encounter,
    simulation::{Results, SideFigure},
};

pub(super) fn has_any(encounter: &Encounter) -> bool {
    encounter.battles().any(|battle| !battle.objectives.is_empty())
}

/// Each fight's objectives, and then what they do for the leading side. Nothing if there are none.
pub(super) fn findings(encounter: &Encounter, results: &Results) -> Vec<String> {
    let tasks = encounter.stages.iter().filter_map(|stage| {
        let battle = stage.battle().filter(|battle| !battle.objectives.is_empty())?;
        let tasks: Vec<_> = battle.objectives.iter().map(|each| side_words::task(encounter, battle, each)).collect();
        let place = if encounter.staged { format!(", {}", stage.name) } else { String::new() };
        Some(format!("Objective{place}: {}.", tasks.join("; ")))
    });
    tasks.chain(has_any(encounter).then(|| decisions(encounter, results))).collect()
}

fn decisions(encounter: &Encounter, results: &Results) -> String {
    let lead = encounter.lead_side();
    let (side, name) = (&results.day.sides[lead.index()], &encounter[lead].name);
    let [won, lost] = [SideFigure::WonOnObjective, SideFigure::LostOnObjective].map(|figure| side[figure].mean);
    if won + lost == 0.0 {
        return format!("No trial was decided for or against {name} by an objective.");
    }
    let [all, won, lost] = [(won + lost).min(1.0), won, lost].map(percent);
    format!("An objective decides {all}% of trials: {won}% for {name}, and {lost}% against.")
}
