//! One matchup of a creature and the reference party, fought many times.

use std::sync::Arc;

use serde::Serialize;

use crate::{
    balance::{budget::Budget, reference},
    combat::Plan,
    simulation::{Accumulator, Control, Estimate, Figure, Options, SideFigure},
};

/// A fight that nobody has won by this round is judged on hit points.
pub const MAX_ROUNDS: u32 = 20;

/// Who meets whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Matchup {
    /// Copies of the creature.
    pub copies: u32,
    /// How many heroes: the same number of each class.
    pub heroes: usize,
    /// Their level.
    pub level: i32,
}

impl Matchup {
    /// Each copy's share of the heroes' High budget, in XP.
    pub fn strength(self) -> f64 {
        Budget::of(std::iter::repeat_n(self.level, self.heroes)).high as f64 / f64::from(self.copies)
    }

    /// The scenario, under the rules that printed ratings assume.
    pub(super) fn text(self, id: &str) -> String {
        let each = self.heroes / reference::classes().count();
        let party: String = reference::heroes(self.level).map(|hero| format!("{hero} = {each}\n")).collect();
        let foes = format!("{} = {}", toml::Value::from(id), self.copies);
        format!(
            "max_rounds = {MAX_ROUNDS}\nrules.preset = \"srd\"\n[side.party.members]\n{party}[side.foes.members]\n{foes}\n"
        )
    }
}

/// How a matchup went.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MatchupResults {
    /// Who met whom.
    #[serde(flatten)]
    pub matchup: Matchup,
    /// How often.
    pub trials: u64,
    /// The chance that the party wins.
    pub party_win: Estimate,
    /// The chance that a hero dies.
    pub any_death: Estimate,
    /// The chance of no winner.
    pub draw: Estimate,
    /// The share of hit points that the creature has left, minus the party's share. At 0 they are evenly matched.
    pub margin: Estimate,
}

impl MatchupResults {
    /// `None` if it is interrupted.
    pub(super) fn fight(
        matchup: Matchup,
        plan: &Arc<Plan>,
        trials: u64,
        options: &Options,
        control: &impl Control,
    ) -> Option<Self> {
        control.plan(trials);
        let fought = Accumulator::fight(plan, options.first_trial..options.first_trial + trials, options, control);
        let (party, estimate) = (plan.encounter.lead_side(), |figure| fought.estimate(&plan.encounter, figure));
        let of_party = estimate(Figure::Margin);
        (!control.is_stopping()).then(|| Self {
            matchup,
            trials,
            party_win: estimate(Figure::Side(party, SideFigure::Win)),
            any_death: estimate(Figure::Side(party, SideFigure::AnyDeath)),
            draw: estimate(Figure::Draw),
            margin: Estimate { mean: 0.0 - of_party.mean, low: 0.0 - of_party.high, high: 0.0 - of_party.low },
        })
    }

    /// Whether the creature comes off better.
    pub fn favours_creature(&self) -> bool {
        self.margin.mean > 0.0
    }
}
