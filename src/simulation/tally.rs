//! Sums of measurements over trials, and the estimates that follow from them.

use std::collections::BTreeSet;

use enum_map::EnumMap;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Estimate, Figure, MemberFigure, SideFigure, digits, figures::measure_and_grade, notable::Grade, pairs};
use crate::{
    combat::{Fight, Milestone},
    scenario::Encounter,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Sums {
    #[serde(with = "digits")]
    values: u128,
    #[serde(with = "digits")]
    squares: u128,
}

impl Sums {
    #[inline(always)]
    fn of(value: u64) -> Self {
        let value = u128::from(value);
        Self { values: value, squares: value * value }
    }

    #[inline(always)]
    fn add(&mut self, other: Self) {
        self.values += other.values;
        self.squares += other.squares;
    }

    /// The sample variance, from exact sums wherever they fit.
    fn variance(&self, trials: u64) -> f64 {
        let count = u128::from(trials);
        let exact =
            count.checked_mul(self.squares).and_then(|all| all.checked_sub(self.values.checked_mul(self.values)?));
        let spread =
            exact.map_or(trials as f64 * self.squares as f64 - (self.values as f64).powi(2), |spread| spread as f64);
        if trials > 1 { spread.max(0.0) / (count * (count - 1)) as f64 } else { 0.0 }
    }
}

/// The trials that reached one milestone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Tally {
    pub trials: u64,
    rounds: Sums,
    draw: Sums,
    margin: Sums,
    sides: Vec<EnumMap<SideFigure, Sums>>,
    members: Vec<EnumMap<MemberFigure, Sums>>,
    /// Conditions and causes of death, of which only a few ever occur.
    #[serde(with = "pairs")]
    rare: FxHashMap<Figure, Sums>,
}

impl Tally {
    pub fn new(encounter: &Encounter) -> Self {
        Self {
            trials: 0,
            rounds: Sums::default(),
            draw: Sums::default(),
            margin: Sums::default(),
            sides: vec![EnumMap::default(); encounter.sides.len()],
            members: vec![EnumMap::default(); encounter.members.len()],
            rare: FxHashMap::default(),
        }
    }

    #[inline(always)]
    fn sums_mut(&mut self, figure: Figure) -> &mut Sums {
        match figure {
            Figure::Rounds => &mut self.rounds,
            Figure::Draw => &mut self.draw,
            Figure::Margin => &mut self.margin,
            Figure::Side(side, figure) => &mut self.sides[side.index()][figure],
            Figure::Member(member, figure) => &mut self.members[member.index()][figure],
            _ => self.rare.entry(figure).or_default(),
        }
    }

    fn sums(&self, figure: Figure) -> Sums {
        match figure {
            Figure::Rounds => self.rounds,
            Figure::Draw => self.draw,
            Figure::Margin => self.margin,
            Figure::Side(side, figure) => self.sides[side.index()][figure],
            Figure::Member(member, figure) => self.members[member.index()][figure],
            _ => self.rare.get(&figure).copied().unwrap_or_default(),
        }
    }

    /// How many sides and creatures it counts.
    pub fn shape(&self) -> [usize; 2] {
        [self.sides.len(), self.members.len()]
    }

    /// Counts a trial, and says how it went.
    pub fn add(&mut self, fight: &Fight, milestone: Milestone) -> Grade {
        self.trials += 1;
        measure_and_grade(
            fight,
            milestone,
            #[inline(always)]
            |figure, value| {
                // Most measurements are 0, and a test costs less than two wide sums.
                if value > 0 {
                    self.sums_mut(figure).add(Sums::of(value));
                }
            },
        )
    }

    /// Counts a trial that was measured earlier.
    pub fn add_measured(&mut self, measurements: &[(Figure, u64)]) {
        self.trials += 1;
        measurements.iter().for_each(|&(figure, value)| self.sums_mut(figure).add(Sums::of(value)));
    }

    pub fn merge(&mut self, other: &Self) {
        self.trials += other.trials;
        self.rounds.add(other.rounds);
        self.draw.add(other.draw);
        self.margin.add(other.margin);
        let mine = self
            .sides
            .iter_mut()
            .flat_map(EnumMap::values_mut)
            .chain(self.members.iter_mut().flat_map(EnumMap::values_mut));
        let theirs = other.sides.iter().flat_map(EnumMap::values).chain(other.members.iter().flat_map(EnumMap::values));
        mine.zip(theirs).for_each(|(mine, theirs)| mine.add(*theirs));
        other.rare.iter().for_each(|(figure, sums)| self.sums_mut(*figure).add(*sums));
    }

    /// The conditions and causes of death that have occurred.
    pub fn rare_figures(&self) -> impl Iterator<Item = Figure> {
        BTreeSet::from_iter(self.rare.keys().copied()).into_iter()
    }

    pub fn estimate(&self, encounter: &Encounter, milestone: Milestone, figure: Figure) -> Estimate {
        let (sums, scale, trials) = (self.sums(figure), figure.scale(encounter) as f64, self.trials as f64);
        let mean = sums.values as f64 / (scale * trials.max(1.0));
        let variance = sums.variance(self.trials) / (scale * scale);
        if figure.is_chance() {
            // Copies within a trial share its luck, so together they count for between one sample and one each.
            let samples_a_trial = if variance > 0.0 && self.trials >= 10 {
                (mean * (1.0 - mean) / variance).clamp(1.0, scale)
            } else {
                1.0
            };
            return Estimate::chance(mean, trials * samples_a_trial);
        }
        let estimate = match figure {
            // A count that is never above one is a chance, and never having seen one does not rule it out.
            Figure::Member(member, MemberFigure::Downed)
                if sums.values == self.sums(Figure::Member(member, MemberFigure::EverDown)).values =>
            {
                self.estimate(encounter, milestone, Figure::Member(member, MemberFigure::EverDown))
            }
            Figure::Margin => Estimate::mean(mean - 1.0, variance, self.trials),
            _ => Estimate::mean(mean, variance, self.trials),
        };
        estimate.within(figure.bounds(encounter, milestone))
    }
}
