//! One word for the risk that the fights showed.

use serde::Serialize;

use super::budget::{self, BudgetRating};
use crate::{
    scenario::Encounter,
    simulation::{Estimate, Results, SideFigure},
};

/// How dangerous an encounter is, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Danger {
    /// Hardly anyone ever drops.
    Trivial,
    /// Someone drops now and then.
    Easy,
    /// Someone often drops, or a death is possible.
    Moderate,
    /// A death or a wipe is a real risk.
    Hard,
    /// A death or a wipe is common.
    Deadly,
    /// A wipe is the likely end.
    Overwhelming,
    /// Most fights have no winner.
    Stalemate,
}

/// An encounter earns the first of these words for which it reaches any one chance.
pub const THRESHOLDS: [(Danger, &[(SideFigure, f64)]); 5] = {
    use SideFigure::{AnyDeath, AnyDown, Beaten};
    [
        (Danger::Overwhelming, &[(Beaten, 0.5)]),
        (Danger::Deadly, &[(Beaten, 0.1), (AnyDeath, 0.25)]),
        (Danger::Hard, &[(Beaten, 0.02), (AnyDeath, 0.05), (AnyDown, 0.75)]),
        (Danger::Moderate, &[(Beaten, 0.005), (AnyDeath, 0.01), (AnyDown, 0.25)]),
        (Danger::Easy, &[(AnyDown, 0.02)]),
    ]
};

/// Above this chance of a draw, the risks say little.
const STALEMATE: f64 = 0.5;

/// The danger to the leading side.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Verdict {
    /// The side.
    pub side: String,
    /// The word that the best estimates earn.
    pub danger: Danger,
    /// The word at the low ends of their intervals.
    pub at_least: Danger,
    /// The word at the high ends.
    pub at_most: Danger,
}

impl Verdict {
    /// `None` if nothing was fought, or if the side escapes a later fight by winning an earlier one.
    pub fn of(encounter: &Encounter, results: &Results) -> Option<Self> {
        encounter.battles().next().filter(|_| results.trials > 0)?;
        let is_spared = |turned: usize| encounter.stages[turned + 1..].iter().any(|stage| stage.battle().is_some());
        if encounter.turned_stages().any(is_spared) {
            return None;
        }
        let (name, side) = results.day.sides.get_index(encounter.lead_side().index())?;
        let danger = |read: fn(&Estimate) -> f64| {
            if results.day.draw.mean > STALEMATE {
                return Danger::Stalemate;
            }
            let reached = |&(figure, chance): &(SideFigure, f64)| read(&side[figure]) >= chance;
            THRESHOLDS.iter().find(|(_, any)| any.iter().any(reached)).map_or(Danger::Trivial, |(danger, _)| *danger)
        };
        Some(Self {
            side: name.clone(),
            danger: danger(|chance| chance.mean),
            at_least: danger(|chance| chance.low),
            at_most: danger(|chance| chance.high),
        })
    }
}

/// Results with both ratings of their difficulty: what `run --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Assessment {
    /// The figures.
    #[serde(flatten)]
    pub results: Results,
    /// The rating by simulated risk.
    pub verdict: Option<Verdict>,
    /// The rating of each fight by XP.
    pub xp_budget: Vec<BudgetRating>,
}

impl Assessment {
    /// Rates an encounter's results.
    pub fn new(encounter: &Encounter, results: Results) -> Self {
        Self { verdict: Verdict::of(encounter, &results), xp_budget: budget::ratings(encounter), results }
    }
}
