//! The verdict and the XP budget in words.

use super::{objectives, stages};
use crate::{
    balance::{
        budget::BudgetRating,
        verdict::{Assessment, Risk, Verdict},
    },
    report::{
        document::{Answer, Block, Section, Tile},
        numbers::{grouped, interval, mean, percent},
        side_words,
    },
    scenario::Encounter,
    simulation::{Results, SideFigure},
};

/// The verdict with its grounds, and a line for each fight's XP budget.
pub(super) fn section(encounter: &Encounter, Assessment { results, verdict, xp_budget, .. }: &Assessment) -> Section {
    let before = [None].into_iter().chain(xp_budget.iter().map(Some));
    let budgets = xp_budget.iter().zip(before).map(|(rating, before)| budget(encounter, rating, before));
    let Some(verdict) = verdict else { return Section::new("", budgets.map(Block::Paragraph)) };
    let answer = Answer {
        prefix: Some("Verdict"),
        headline: format!("{} for {}", danger(verdict), verdict.side),
        reasons: [grounds(verdict, results)]
            .into_iter()
            .chain(objectives::findings(encounter, results))
            .chain(stages::turning_point(encounter, results))
            .chain(budgets)
            .collect(),
        tiles: tiles(encounter, &verdict.side, results),
    };
    Section::new("", [Block::Answer(answer)])
}

/// A side's chances, and the length of the fight.
fn tiles(encounter: &Encounter, name: &str, results: &Results) -> Vec<Tile> {
    let (side, rounds) = (&results.day.sides[name], results.day.rounds);
    let chance = |label, figure| Tile { label, figure: mean(side[figure].mean, true), detail: interval(&side[figure]) };
    vec![
        chance(side_words::does(name, "wins"), SideFigure::Win),
        chance(format!("Anyone in {name} drops"), SideFigure::AnyDown),
        chance(format!("Anyone in {name} dies"), SideFigure::AnyDeath),
        Tile {
            label: if encounter.staged { "Rounds in the day" } else { "Rounds" }.into(),
            figure: mean(rounds.mean, false),
            detail: format!("{}–{}", mean(rounds.low, false), mean(rounds.high, false)),
        },
    ]
}

/// The verdict's word, with the others that its intervals allow.
pub(super) fn danger(verdict: &Verdict) -> String {
    let Verdict { danger, at_least, at_most, .. } = verdict;
    match (at_least < danger, danger < at_most) {
        (false, false) => danger.to_string(),
        (true, false) => format!("{danger} (perhaps {at_least})"),
        (false, true) => format!("{danger} (perhaps {at_most})"),
        (true, true) => format!("{danger} (perhaps {at_least} to {at_most})"),
    }
}

/// The chances behind a verdict, in words.
fn grounds(verdict: &Verdict, results: &Results) -> String {
    let [drops, dies, beaten] =
        [Risk::Drop, Risk::Death, Risk::Wipe].map(|risk| percent(risk.chance(&results.day.sides[&verdict.side]).mean));
    let risks = format!("Someone drops in {drops}% of trials, someone dies in {dies}%, and {beaten}% end in a wipe.");
    match results.day.draw.mean {
        0.0 => risks,
        draws => format!("Nobody wins {}% of the time. {risks}", percent(draws)),
    }
}

/// One fight's rating by XP, as a sentence. It does not repeat the budget of the fight `before`.
fn budget(encounter: &Encounter, rating: &BudgetRating, before: Option<&BudgetRating>) -> String {
    let stage = if encounter.staged { format!(", {}", encounter.stages[rating.stage].name) } else { String::new() };
    let [xp, low, moderate, high] =
        [rating.xp, rating.budget.low, rating.budget.moderate, rating.budget.high].map(grouped);
    let uncounted = match &rating.uncounted[..] {
        [] => String::new(),
        names => format!(" That leaves out {}: a hero needs a `level`, and a foe a `cr`.", names.join(", ")),
    };
    let against = match before {
        Some(before) if before.budget == rating.budget => String::new(),
        _ => format!(", against {low} for Low, {moderate} for Moderate and {high} for High"),
    };
    format!("SRD XP budget{stage}: {}. {xp} XP{against}.{uncounted}", rating.difficulty)
}
