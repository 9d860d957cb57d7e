//! What a run found, in the shape of its JSON.

use indexmap::IndexMap;
use serde::Serialize;

use super::{Estimate, Figure, Killer, MemberFigure, NotableTrials, SideFigure};
use crate::{
    rules::Rules,
    scenario::{Encounter, MemberId, SideId},
};

/// The version of the results' shape.
pub(super) const FORMAT: u32 = 1;

/// The results of a run.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Results {
    /// The version of this shape.
    pub format: u32,
    /// The scenario's title.
    pub name: Option<String>,
    /// The seed.
    pub seed: u64,
    /// How many trials were finished.
    pub trials: u64,
    /// Whether the run was interrupted.
    pub partial: bool,
    /// The rules in force.
    pub rules: Rules,
    /// The whole day, over all trials.
    #[serde(flatten)]
    pub day: Outcome,
    /// Each stage, if the scenario has stages.
    pub stages: Vec<StageResults>,
    /// Trials worth replaying.
    pub replay: Option<NotableTrials>,
    /// What is not simulated, by creature.
    pub unmodelled: IndexMap<String, Vec<String>>,
}

/// One stage, among the trials that got there.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StageResults {
    /// Its title.
    pub name: String,
    /// The chance of getting this far.
    pub reached: Estimate,
    /// How it ended.
    #[serde(flatten)]
    pub outcome: Outcome,
}

/// How a stage or a day ended.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Outcome {
    /// The round of the decision, added up over a day's fights.
    pub rounds: Estimate,
    /// The chance of no winner.
    pub draw: Estimate,
    /// Each side.
    pub sides: IndexMap<String, SideResults>,
}

/// One side.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SideResults {
    /// Its chances.
    #[serde(flatten)]
    pub chances: IndexMap<SideFigure, Estimate>,
    /// Each creature.
    pub members: IndexMap<String, MemberResults>,
    /// What killed them, the deadliest first.
    pub deaths: Vec<Death>,
}

/// One creature, averaged over its copies.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MemberResults {
    /// Its figures.
    #[serde(flatten)]
    pub figures: IndexMap<MemberFigure, Estimate>,
    /// The chance of holding each condition at the end. One that it never held then is left out.
    pub conditions: IndexMap<String, Estimate>,
}

/// One cause of death.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Death {
    /// The creature behind it.
    pub by: Option<String>,
    /// The action or condition.
    pub cause: String,
    /// Deaths in a trial.
    pub count: Estimate,
}

impl Outcome {
    /// The furthest that the interval of a draw, or of any side's chance, reaches from its mean.
    pub fn widest_chance(&self) -> f64 {
        let chances = self.sides.values().flat_map(|side| side.chances.values()).chain([&self.draw]);
        chances.map(|chance| (chance.high - chance.mean).max(chance.mean - chance.low)).fold(0.0, f64::max)
    }

    /// Lays out the figures that `estimate` gives. `rare` are the conditions and causes of death to include.
    pub(super) fn new(encounter: &Encounter, rare: &[Figure], estimate: impl Fn(Figure) -> Estimate) -> Self {
        let member = |id: MemberId| {
            let held = rare.iter().filter_map(|&figure| match figure {
                Figure::Condition(member, name) if member == id => Some((encounter[name].clone(), estimate(figure))),
                _ => None,
            });
            let figures = every::<MemberFigure>().map(|figure| (figure, estimate(Figure::Member(id, figure))));
            (encounter[id].name.clone(), MemberResults { figures: figures.collect(), conditions: held.collect() })
        };
        let side = |id: SideId| {
            let deaths = rare.iter().filter_map(|&figure| match figure {
                Figure::Deaths(side, by, killer) if side == id => Some(Death {
                    by: by.map(|by| encounter[by].name.clone()),
                    cause: killer.name(encounter),
                    count: estimate(figure),
                }),
                _ => None,
            });
            let mut deaths: Vec<_> = deaths.collect();
            deaths.sort_by(|a, b| b.count.mean.total_cmp(&a.count.mean));
            let chances = every::<SideFigure>().map(|figure| (figure, estimate(Figure::Side(id, figure)))).collect();
            let members = encounter[id].members.clone().map(|index| member(MemberId(index as u32))).collect();
            (encounter[id].name.clone(), SideResults { chances, members, deaths })
        };
        Self {
            rounds: estimate(Figure::Rounds),
            draw: estimate(Figure::Draw),
            sides: encounter.side_ids().map(side).collect(),
        }
    }
}

fn every<T: enum_map::Enum>() -> impl Iterator<Item = T> {
    enum_map::EnumMap::<T, ()>::default().into_iter().map(|(variant, ())| variant)
}

impl Killer {
    pub(crate) fn name(self, encounter: &Encounter) -> String {
        match self {
            Self::Action(tag) => {
                encounter.actions.iter().find(|action| action.tags[0] == tag).map_or("", |action| &action.name)
            }
            Self::Bleeding => "Bleeding",
            Self::Exhaustion => "Exhaustion",
            Self::Falling => "Falling",
            Self::Other => "earlier wounds",
        }
        .into()
    }
}

impl std::ops::Index<SideFigure> for SideResults {
    type Output = Estimate;

    fn index(&self, figure: SideFigure) -> &Estimate {
        &self.chances[&figure]
    }
}

impl std::ops::Index<MemberFigure> for MemberResults {
    type Output = Estimate;

    fn index(&self, figure: MemberFigure) -> &Estimate {
        &self.figures[&figure]
    }
}
