//! How the leading side stands after each stage of a day.

use super::outcome::members;
use crate::{
    report::document::{Block, Cell, Row, Section, Table},
    rules::Kind,
    scenario::{Encounter, Member},
    simulation::{Estimate, MemberFigure, Results, SideFigure, is_resource},
};

pub(super) fn section(encounter: &Encounter, results: &Results) -> Section {
    let lead = encounter.lead_side();
    let share = |share: f64| Cell::Gauge(format!("{:.0}%", 100.0 * share), share);
    let rows = encounter.stages.iter().zip(&results.stages).enumerate().map(|(index, (stage, after))| {
        let cells = Standing::after(encounter, results, index).map(|standing| {
            [
                standing.won.map(Cell::Chance).unwrap_or_default(),
                stage.battle().map(|_| Cell::Amount(after.outcome.rounds)).unwrap_or_default(),
                share(standing.hp),
                standing.resources.map(share).unwrap_or_default(),
                Cell::Text(format!("{:.2}", standing.exhaustion)),
                Cell::Text(format!("{:.2}", standing.dead)),
            ]
        });
        Row::new([&stage.name], [Cell::Chance(after.reached)].into_iter().chain(cells.into_iter().flatten()))
            .of_side(lead)
    });
    let table = Table::new(["Stage"], ["Reached", "Won", "Rounds", "HP", "Resources", "Exhaustion", "Dead"], rows);
    let key = format!(
        "Figures are for {} after the stage, on the days that reach it. Resources leave out those who have none.",
        encounter[lead].name
    );
    Section::new("The day, stage by stage", [Block::Table(table), Block::Key(key)])
}

/// The leading side after one stage, on the days that reach it.
struct Standing {
    /// Its chance to win, if it fights in this stage.
    won: Option<Estimate>,
    /// The share of its hit points that is left.
    hp: f64,
    /// The share left of what a rest restores, among those who have any.
    resources: Option<f64>,
    /// Levels of Exhaustion for each creature.
    exhaustion: f64,
    /// How many are dead.
    dead: f64,
}

impl Standing {
    /// `None` if no trial reached the stage. Objects count only on a side that has nothing else.
    fn after(encounter: &Encounter, results: &Results, stage: usize) -> Option<Self> {
        let outcome = &Some(&results.stages[stage]).filter(|stage| stage.reached.mean > 0.0)?.outcome;
        let lead = encounter.lead_side();
        let counts =
            |member: &Member| member.side == lead && (member.kind != Kind::Object || encounter[lead].only_objects);
        let total = |figure, weight: &dyn Fn(&Member) -> f64| -> f64 {
            let ours = members(encounter, outcome).filter(|(member, _)| counts(member));
            ours.map(|(member, results)| weight(member) * results[figure].mean).sum()
        };
        let whole = |weight: &dyn Fn(&Member) -> f64| {
            encounter.listed_members().iter().filter(|each| counts(each)).map(weight).sum::<f64>()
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
