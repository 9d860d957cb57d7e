use std::collections::BTreeMap;

use super::{
    Estimate, Figure, Outcome, Results, StageResults, measure, notable::Grades, results::FORMAT, tally::Tally,
};
use crate::{
    combat::{Fight, Milestone},
    scenario::Encounter,
};

/// Everything that a run keeps.
pub(crate) struct Sheet {
    pub(super) day: Tally,
    /// Empty unless the scenario has stages.
    stages: Vec<Tally>,
    grades: Grades,
    /// The stages of each day in progress. They count only once the day ends, because it may be abandoned.
    unfinished: BTreeMap<u64, Vec<Vec<(Figure, u64)>>>,
}

impl Sheet {
    pub fn new(encounter: &Encounter) -> Self {
        let stages = encounter.stages.iter().filter(|_| encounter.staged).map(|_| Tally::new(encounter)).collect();
        Self {
            day: Tally::new(encounter),
            stages,
            grades: Grades::new(encounter.lead_side()),
            unfinished: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, milestone: Milestone, fight: &Fight) {
        match milestone {
            Milestone::Stage(_) if self.stages.is_empty() => {}
            Milestone::Stage(_) => {
                let mut measurements = Vec::new();
                measure(fight, milestone, |figure, value| measurements.extend((value > 0).then_some((figure, value))));
                self.unfinished.entry(fight.trial()).or_default().push(measurements);
            }
            Milestone::Day => {
                let stages = self.unfinished.remove(&fight.trial()).unwrap_or_default();
                self.stages.iter_mut().zip(stages).for_each(|(tally, stage)| tally.add_measured(&stage));
                self.day.add(fight, milestone);
                self.grades.add(fight);
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.day.merge(&other.day);
        self.stages.iter_mut().zip(&other.stages).for_each(|(mine, theirs)| mine.merge(theirs));
        self.grades.merge(&other.grades);
    }

    pub fn results(&self, encounter: &Encounter, seed: u64, partial: bool) -> Results {
        let outcome = |tally: &Tally, milestone| {
            Outcome::new(encounter, &tally.rare_figures().collect::<Vec<_>>(), |figure| {
                tally.estimate(encounter, figure).within(figure.bounds(encounter, milestone))
            })
        };
        let trials = self.day.trials;
        let stages =
            encounter.stages.iter().zip(&self.stages).enumerate().map(|(index, (stage, tally))| StageResults {
                name: stage.name.clone(),
                reached: Estimate::chance(tally.trials as f64 / trials.max(1) as f64, trials as f64),
                outcome: outcome(tally, Milestone::Stage(index)),
            });
        let creatures = encounter.members.iter().map(|member| &encounter[member.creature]);
        Results {
            format: FORMAT,
            name: encounter.name.clone(),
            seed,
            trials,
            partial,
            rules: encounter.rules,
            day: outcome(&self.day, Milestone::Day),
            stages: stages.collect(),
            replay: self.grades.notable(),
            unmodelled: creatures
                .filter(|each| !each.unmodelled.is_empty())
                .map(|each| (each.id.clone(), each.unmodelled.clone()))
                .collect(),
        }
    }
}
