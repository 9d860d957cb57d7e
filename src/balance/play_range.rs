//! How far the way that a table plays moves the answer.

use serde::Serialize;

use super::verdict::{Danger, Verdict};
use crate::{
    combat::Plan,
    scenario::{Encounter, Side, Tactics},
    simulation::{self, Control, Estimate, Options, SideFigure, Trials},
};

/// Each way of playing is fought this many times less often than the encounter itself, and at most so often.
const SHARE: u64 = 8;
const MOST: u64 = 1_000;
/// The turns in a thousand on which a loose player does something at random.
const LOOSE: u16 = 250;

/// The leading side's chances if its table plays otherwise than the scenario says.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlayRange {
    /// The trials behind each of these.
    pub trials: u64,
    /// With its enemies on `instinct`, if any of them play `best`.
    pub foes_on_instinct: Option<Chances>,
    /// With a `skill` of 0.75 for itself, if it has more and plays by anything but chance.
    pub playing_loosely: Option<Chances>,
}

/// How it goes for the leading side under one way of playing.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Chances {
    /// It wins.
    pub win: Estimate,
    /// Anyone on it dies.
    pub any_death: Estimate,
    /// The word that this earns.
    pub danger: Danger,
}

impl PlayRange {
    /// From a sample of the `fought` trials of a run. `None` if there is no verdict, or `control` stops it.
    pub fn of(plan: &Plan, fought: u64, options: &Options, control: &impl Control) -> Option<Self> {
        let (encounter, trials) = (&plan.encounter, (fought / SHARE).clamp(1, MOST));
        let (lead, options) = (encounter.lead_side(), Options { trials: Trials::Count(trials), ..*options });
        let mut is_stopped = false;
        let mut fight = |changes: &dyn Fn(bool, &mut Side) -> bool| {
            let mut other: Encounter = encounter.clone();
            let changed = encounter
                .side_ids()
                .zip(&mut other.sides)
                .map(|(id, side)| changes(id == lead, side))
                .filter(|&changed| changed)
                .count();
            let plan = (changed > 0).then(|| Plan::new(other))?;
            let results = simulation::run(&plan, &options, control);
            is_stopped |= results.partial;
            let (verdict, side) = (Verdict::of(&plan.encounter, &results)?, &results.day.sides[lead.index()]);
            Some(Chances { win: side[SideFigure::Win], any_death: side[SideFigure::AnyDeath], danger: verdict.danger })
        };
        let foes_on_instinct = fight(&|leads, side| {
            let changes = !leads && side.tactics == Tactics::Best;
            side.tactics = if changes { Tactics::Instinct } else { side.tactics };
            changes
        });
        let playing_loosely = fight(&|leads, side| {
            let changes = leads && side.tactics != Tactics::Random && side.mistakes < LOOSE;
            side.mistakes = if changes { LOOSE } else { side.mistakes };
            changes
        });
        (!is_stopped && (foes_on_instinct.is_some() || playing_loosely.is_some())).then_some(Self {
            trials,
            foes_on_instinct,
            playing_loosely,
        })
    }
}
