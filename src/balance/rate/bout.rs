//! One matchup of a creature and the reference party, fought many times.

use std::sync::Arc;

use serde::Serialize;

use super::reference;
use crate::{
    balance::budget::Budget,
    combat::{Fight, Milestone, Plan},
    scenario::SideId,
    simulation::{Control, Estimate, Figure, MemberFigure, Options, SideFigure, measure},
};

/// A fight that nobody has won by this round is judged on hit points.
pub const MAX_ROUNDS: u32 = 20;
/// A share of hit points is counted in these parts, so that tallies are whole numbers.
const PARTS: u64 = 10_000;
const PARTY: SideId = SideId(0);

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
pub struct Bout {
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

impl Bout {
    /// `None` if it is interrupted.
    pub(super) fn fight(
        matchup: Matchup,
        plan: &Arc<Plan>,
        trials: u64,
        options: &Options,
        control: &impl Control,
    ) -> Option<Self> {
        control.plan(trials);
        let range = options.first_trial..options.first_trial + trials;
        let tallies = options.share_out(plan, range, control, Tally::default, Tally::add);
        let mean = |read: fn(&Tally) -> i64| tallies.iter().map(read).sum::<i64>() as f64 / trials as f64;
        let chance = |read| Estimate::chance(mean(read), trials as f64);
        let margin = mean(|tally| tally.margins) / PARTS as f64;
        let spread = (mean(|tally| tally.squares) / PARTS.pow(2) as f64 - margin * margin).max(0.0);
        (!control.is_stopping()).then(|| Self {
            matchup,
            trials,
            party_win: chance(|tally| tally.wins),
            any_death: chance(|tally| tally.deaths),
            draw: chance(|tally| tally.draws),
            margin: Estimate::mean(margin, spread * trials as f64 / (trials - 1).max(1) as f64, trials)
                .within(-1.0..=1.0),
        })
    }

    /// Whether the creature comes off better.
    pub fn favours_creature(&self) -> bool {
        self.margin.mean > 0.0
    }
}

#[derive(Default)]
struct Tally {
    wins: i64,
    deaths: i64,
    draws: i64,
    margins: i64,
    squares: i64,
}

impl Tally {
    fn add(&mut self, milestone: Milestone, fight: &Fight) {
        if milestone != Milestone::Day {
            return;
        }
        let encounter = fight.encounter;
        let (mut left, mut full, mut beaten) = ([0; 2], [0; 2], [false; 2]);
        measure(fight, milestone, |figure, value| match figure {
            Figure::Draw => self.draws += value as i64,
            Figure::Side(PARTY, SideFigure::Win) => self.wins += value as i64,
            Figure::Side(PARTY, SideFigure::AnyDeath) => self.deaths += value as i64,
            Figure::Side(side, SideFigure::Beaten) => beaten[side.index()] = value > 0,
            Figure::Member(member, MemberFigure::Hp) => left[encounter[member].side.index()] += value,
            _ => {}
        });
        for member in &encounter.members {
            full[member.side.index()] += u64::from(member.count) * encounter[member.creature].hp as u64;
        }
        // A side can be beaten with hit points to spare, as when it is turned to stone.
        let share = |side: usize| if beaten[side] { 0 } else { (PARTS * left[side] / full[side]).min(PARTS) as i64 };
        let margin = share(1) - share(0);
        self.margins += margin;
        self.squares += margin * margin;
    }
}
