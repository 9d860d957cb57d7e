//! One word for the risk that the fights showed.

use std::str::FromStr;

use serde::Serialize;

use super::{
    Deadlock, PlayRange,
    budget::{self, BudgetRating},
    obstacles,
};
use crate::{
    scenario::Encounter,
    simulation::{Breakdown, Estimate, Outcome, Results, SideFigure, SideResults},
    text::{quoted, slug},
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
    /// A death, a wipe or a failure to win is a real risk.
    Hard,
    /// A death or a wipe is common.
    Deadly,
    /// A wipe, or a loss on an objective, is the likely end.
    Overwhelming,
    /// Most fights have no winner.
    Stalemate,
}

impl Danger {
    /// The words that can be asked for. Each spans one unit of the scale, from 0.
    pub const SCALE: [Self; 6] =
        [Self::Trivial, Self::Easy, Self::Moderate, Self::Hard, Self::Deadly, Self::Overwhelming];

    /// The level in the middle of this word.
    pub(crate) fn middle(self) -> f64 {
        f64::from(self as u8) + 0.5
    }

    /// The word at a level.
    pub(crate) fn at(level: f64) -> Self {
        Self::SCALE[(level as usize).min(Self::SCALE.len() - 1)]
    }

    /// The word that a side's chances earn, with each read from its estimate.
    fn earned(side: &SideResults, read: fn(&Estimate) -> f64) -> Self {
        let reached = |&(risk, chance): &(Risk, f64)| read(&risk.chance(side)) + ROUNDING >= chance;
        THRESHOLDS.iter().find(|(_, any)| any.iter().any(reached)).map_or(Self::Trivial, |(danger, _)| *danger)
    }
}

/// Any word but `stalemate`.
impl FromStr for Danger {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::SCALE.into_iter().find(|danger| danger.to_string() == slug(text)).ok_or_else(|| {
            let words = Self::SCALE.map(|danger| danger.to_string()).join(", ");
            format!("unknown danger {}: expected one of {words}", quoted(text))
        })
    }
}

/// Something that can go wrong for a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Risk {
    /// It is wiped out, or loses on an objective.
    Defeat,
    /// None of it is left standing.
    Wipe,
    /// Anyone on it dies.
    Death,
    /// Anyone on it drops to 0 hit points.
    Drop,
    /// It does not win, whether it is beaten or runs out of time.
    NoWin,
}

impl Risk {
    /// Its chance for a side.
    pub fn chance(self, side: &SideResults) -> Estimate {
        match self {
            Self::Defeat => {
                let (wipe, loss) = (side[SideFigure::WipedOut], side[SideFigure::LostOnObjective]);
                let sum = |read: fn(&Estimate) -> f64| (read(&wipe) + read(&loss)).min(1.0);
                if loss.mean == 0.0 {
                    wipe
                } else {
                    Estimate { mean: sum(|it| it.mean), low: sum(|it| it.low), high: sum(|it| it.high) }
                }
            }
            Self::Wipe => side[SideFigure::WipedOut],
            Self::Death => side[SideFigure::AnyDeath],
            Self::Drop => side[SideFigure::AnyDown],
            Self::NoWin => {
                let Estimate { mean, low, high } = side[SideFigure::Win];
                Estimate { mean: 1.0 - mean, low: 1.0 - high, high: 1.0 - low }
            }
        }
    }
}

/// An encounter earns the first of these words for which it reaches any one chance.
pub const THRESHOLDS: [(Danger, &[(Risk, f64)]); 5] = {
    use Risk::*;
    [
        (Danger::Overwhelming, &[(Defeat, 0.5)]),
        (Danger::Deadly, &[(Wipe, 0.1), (Death, 0.25)]),
        (Danger::Hard, &[(Wipe, 0.02), (Death, 0.05), (Drop, 0.75), (NoWin, 0.25)]),
        (Danger::Moderate, &[(Wipe, 0.005), (Death, 0.01), (Drop, 0.25), (NoWin, 0.1)]),
        (Danger::Easy, &[(Drop, 0.02), (NoWin, 0.02)]),
    ]
};

/// A chance that is exactly on a threshold reaches it, though 1 - 0.9 falls short of 0.1 in floating point.
const ROUNDING: f64 = 1e-12;

/// Above this chance of a draw, the risks say little.
const STALEMATE: f64 = 0.5;

/// The verdict as a number from 0 to 6, for a search to steer by: 3 to 4 is hard, and 3.5 is as far from moderate as
/// from deadly. `None` for a stalemate.
pub(crate) fn level(outcome: &Outcome, side: &str) -> Option<Estimate> {
    let side = outcome.sides.get(side).filter(|_| outcome.draw.mean <= STALEMATE)?;
    let at = |read: fn(&Estimate) -> f64| {
        // On this scale the luck of the dice moves small and large chances alike.
        let angle = |chance: f64| chance.clamp(0.0, 1.0).sqrt().asin();
        let past = |&(risk, chance): &(Risk, f64)| angle(read(&risk.chance(side))) - angle(chance);
        let furthest = |wanted: &dyn Fn(Danger) -> bool, otherwise: (Risk, f64)| {
            let thresholds = THRESHOLDS.iter().filter(|(word, _)| wanted(*word)).flat_map(|(_, any)| *any);
            thresholds.map(past).reduce(f64::max).unwrap_or_else(|| past(&otherwise))
        };
        let danger = Danger::earned(side, read);
        let behind = furthest(&|word| word == danger, (Risk::Drop, 0.0)).max(0.0);
        let ahead = -furthest(&|word| word > danger, (Risk::Defeat, 1.0));
        f64::from(danger as u8) + behind / (behind + ahead)
    };
    Some(Estimate { mean: at(|chance| chance.mean), low: at(|chance| chance.low), high: at(|chance| chance.high) })
}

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
            if read(&results.day.draw) > STALEMATE { Danger::Stalemate } else { Danger::earned(side, read) }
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
    /// The enemies that a side has no means to beat.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub obstacles: Vec<Deadlock>,
    /// How far other ways of playing move the verdict, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub play_range: Option<PlayRange>,
    /// How its fights unfolded, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub details: Option<Breakdown>,
}

impl Assessment {
    /// Rates an encounter's results.
    pub fn new(encounter: &Encounter, results: Results) -> Self {
        Self {
            verdict: Verdict::of(encounter, &results),
            xp_budget: budget::ratings(encounter),
            obstacles: obstacles::of(encounter, &results),
            results,
            details: None,
            play_range: None,
        }
    }
}
