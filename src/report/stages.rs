//! How the leading side stands after each stage of a day.

use super::summary::members;
use crate::{
    rules::Kind,
    scenario::{Encounter, Member},
    simulation::{Estimate, MemberFigure, Results, SideFigure, is_resource},
};

/// The leading side after one stage, on the days that reach it.
pub(super) struct Standing {
    /// Its chance to win, if it fights in this stage.
    pub won: Option<Estimate>,
    /// The share of its hit points that is left.
    pub hp: f64,
    /// The share left of what a rest restores, among those who have any.
    pub resources: Option<f64>,
    /// Levels of Exhaustion for each creature.
    pub exhaustion: f64,
    /// How many are dead.
    pub dead: f64,
}

impl Standing {
    /// `None` if no trial reached the stage. Objects count only on a side that has nothing else.
    pub fn after(encounter: &Encounter, results: &Results, stage: usize) -> Option<Self> {
        let outcome = &Some(&results.stages[stage]).filter(|stage| stage.reached.mean > 0.0)?.outcome;
        let lead = encounter.lead_side();
        let counts =
            |member: &Member| member.side == lead && (member.kind != Kind::Object || encounter[lead].only_objects);
        let total = |figure, weight: &dyn Fn(&Member) -> f64| -> f64 {
            let ours = members(encounter, outcome).filter(|(member, _)| counts(member));
            ours.map(|(member, results)| weight(member) * results[figure].mean).sum()
        };
        let whole = |weight: &dyn Fn(&Member) -> f64| {
            encounter.members.iter().filter(|each| counts(each)).map(weight).sum::<f64>()
        };
        let heads = |member: &Member| f64::from(member.count);
        let spenders = |member: &Member| match encounter[member.creature].pools.iter().any(is_resource) {
            true => heads(member),
            false => 0.0,
        };
        let fights = encounter.stages[stage].battle().is_some_and(|battle| battle.sides.contains(&lead));
        Some(Self {
            won: fights.then(|| outcome.sides[lead.index()][SideFigure::Win]),
            hp: total(MemberFigure::Hp, &heads) / whole(&|each| heads(each) * f64::from(encounter[each.creature].hp)),
            resources: (whole(&spenders) > 0.0).then(|| total(MemberFigure::Resources, &spenders) / whole(&spenders)),
            exhaustion: total(MemberFigure::Exhaustion, &heads) / whole(&heads),
            dead: total(MemberFigure::Dead, &heads),
        })
    }
}

/// How to read the table of stages.
pub(super) fn key(encounter: &Encounter) -> String {
    format!(
        "Figures are for {} after the stage, on the days that reach it. Resources leave out those who have none.",
        encounter[encounter.lead_side()].name
    )
}
