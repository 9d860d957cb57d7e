//! The verdict and the XP budget in words.

use super::numbers::{grouped, percent};
use crate::{
    balance::{
        budget::BudgetRating,
        verdict::{Assessment, Risk, Verdict},
    },
    scenario::Encounter,
    simulation::Results,
};

/// The verdict with its grounds, and then a line for each fight's XP budget.
pub fn ratings(encounter: &Encounter, assessment: &Assessment) -> Vec<String> {
    let verdict = assessment.verdict.iter().map(|verdict| {
        format!("Verdict: {} for {}. {}", danger(verdict), verdict.side, grounds(verdict, &assessment.results))
    });
    verdict.chain(assessment.xp_budget.iter().map(|rating| budget(encounter, rating))).collect()
}

/// The verdict's word, with the others that its intervals allow.
pub fn danger(verdict: &Verdict) -> String {
    let Verdict { danger, at_least, at_most, .. } = verdict;
    match (at_least < danger, danger < at_most) {
        (false, false) => danger.to_string(),
        (true, false) => format!("{danger} (perhaps {at_least})"),
        (false, true) => format!("{danger} (perhaps {at_most})"),
        (true, true) => format!("{danger} (perhaps {at_least} to {at_most})"),
    }
}

/// The chances behind a verdict, in words.
pub fn grounds(verdict: &Verdict, results: &Results) -> String {
    let [drops, dies, beaten] =
        [Risk::Drop, Risk::Death, Risk::Wipe].map(|risk| percent(risk.chance(&results.day.sides[&verdict.side]).mean));
    let risks = format!("Someone drops in {drops}% of trials, someone dies in {dies}%, and {beaten}% end in a wipe.");
    match results.day.draw.mean {
        0.0 => risks,
        draws => format!("Nobody wins {}% of the time. {risks}", percent(draws)),
    }
}

/// One fight's rating by XP, as a sentence.
pub fn budget(encounter: &Encounter, rating: &BudgetRating) -> String {
    let stage = if encounter.staged { format!(", {}", encounter.stages[rating.stage].name) } else { String::new() };
    let [xp, low, moderate, high] =
        [rating.xp, rating.budget.low, rating.budget.moderate, rating.budget.high].map(grouped);
    let uncounted = match &rating.uncounted[..] {
        [] => String::new(),
        names => format!(" That leaves out {}: a hero needs a `level`, and a foe a `cr`.", names.join(", ")),
    };
    format!(
        "SRD XP budget{stage}: {}. {xp} XP, against {low} for Low, {moderate} for Moderate and {high} for High.{uncounted}",
        rating.difficulty
    )
}
