//! The differences, laid out as results are.

use indexmap::IndexSet;
use serde::Serialize;

use super::{
    columns::{Columns, NamedFigure},
    tally::{PairedTallies, PairedTally},
};
use crate::{
    combat::Milestone,
    scenario::Encounter,
    simulation::{Death, Estimate, MemberResults, Outcome, Results, SideResults, StageResults},
};

/// The variant minus the base, for each side, creature and stage that both have.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    /// The version of this shape.
    pub format: u32,
    /// The seed.
    pub seed: u64,
    /// How many pairs of trials were finished.
    pub trials: u64,
    /// Whether the comparison was interrupted.
    pub partial: bool,
    /// Whether every trial ended alike in both, down to the last hit point.
    pub identical: bool,
    /// The whole day.
    #[serde(flatten)]
    pub day: Outcome,
    /// Each stage, under its name in the base.
    pub stages: Vec<StageResults>,
    /// The place of each of those stages in the base and in the variant.
    #[serde(skip)]
    pub stage_places: Vec<[usize; 2]>,
}

impl Difference {
    pub(super) fn new(
        encounters: [&Encounter; 2],
        [base, variant]: [&Results; 2],
        tallies: &PairedTallies,
        columns: &Columns,
    ) -> Self {
        let stages = tallies.stages.iter().map(|([ours, theirs], pairs)| StageResults {
            name: base.stages[*ours].name.clone(),
            reached: pairs.reached(base.trials).within(-1.0..=1.0),
            outcome: MilestoneDifference {
                pairs,
                columns,
                encounters,
                milestones: [*ours, *theirs].map(Milestone::Stage),
            }
            .outcome(&base.stages[*ours].outcome, &variant.stages[*theirs].outcome),
        });
        Self {
            format: base.format,
            seed: base.seed,
            trials: base.trials,
            partial: base.partial,
            identical: tallies.day.are_identical(),
            day: MilestoneDifference { pairs: &tallies.day, columns, encounters, milestones: [Milestone::Day; 2] }
                .outcome(&base.day, &variant.day),
            stages: stages.collect(),
            stage_places: tallies.stages.iter().map(|(places, _)| *places).collect(),
        }
    }
}

/// Reads the differences at one milestone.
struct MilestoneDifference<'a> {
    pairs: &'a PairedTally,
    columns: &'a Columns,
    encounters: [&'a Encounter; 2],
    milestones: [Milestone; 2],
}

impl MilestoneDifference<'_> {
    fn estimate(&self, label: NamedFigure) -> Estimate {
        let estimate = self.pairs.difference(self.columns.find(&label), label.counts_events());
        let [base, variant] = [0, 1].map(|arm| label.bounds(self.encounters[arm], self.milestones[arm]));
        estimate.within(variant.start() - base.end()..=variant.end() - base.start())
    }

    fn outcome(&self, base: &Outcome, variant: &Outcome) -> Outcome {
        let sides = base.sides.iter().filter_map(|(name, side)| Some((name, [side, variant.sides.get(name)?])));
        Outcome {
            rounds: self.estimate(NamedFigure::Rounds),
            draw: self.estimate(NamedFigure::Draw),
            sides: sides.map(|(name, pair)| (name.clone(), self.side(name, pair))).collect(),
        }
    }

    fn side(&self, side: &str, [base, variant]: [&SideResults; 2]) -> SideResults {
        let chances =
            base.chances.keys().map(|&figure| (figure, self.estimate(NamedFigure::Side(side.into(), figure))));
        let members = base.members.iter().filter_map(|(name, member)| {
            Some((name.clone(), self.member([side.into(), name.clone()], [member, variant.members.get(name)?])))
        });
        let causes: IndexSet<_> =
            base.deaths.iter().chain(&variant.deaths).map(|each| (&each.by, &each.cause)).collect();
        let death = |(by, cause): (&Option<String>, &String)| {
            let count = self.estimate(NamedFigure::Deaths { side: side.into(), by: by.clone(), cause: cause.clone() });
            Death { by: by.clone(), cause: cause.clone(), count }
        };
        let mut deaths: Vec<_> = causes.into_iter().map(death).collect();
        deaths.sort_by(|a, b| b.count.mean.abs().total_cmp(&a.count.mean.abs()));
        SideResults { chances: chances.collect(), members: members.collect(), deaths }
    }

    fn member(&self, who: [String; 2], [base, variant]: [&MemberResults; 2]) -> MemberResults {
        let figures =
            base.figures.keys().map(|&figure| (figure, self.estimate(NamedFigure::Member(who.clone(), figure))));
        let held = base.conditions.keys().chain(variant.conditions.keys());
        let conditions =
            held.map(|name| (name.clone(), self.estimate(NamedFigure::Condition(who.clone(), name.clone()))));
        MemberResults { figures: figures.collect(), conditions: conditions.collect() }
    }
}
