//! How the leading side stands after each stage of a day.

use super::outcome::members;
use crate::{
    report::{
        document::{Block, Cell, Row, Section, Table},
        numbers::{fixed, percent},
    },
    rules::Kind,
    scenario::{Encounter, Member},
    simulation::{Estimate, MemberFigure, Results, SideFigure, SideResults, is_resource},
};

pub(super) fn section(encounter: &Encounter, results: &Results) -> Section {
    let lead = encounter.lead_side();
    let share = |share: f64| Cell::Gauge(fixed(100.0 * share, 0) + "%", share);
    let rows = encounter.stages.iter().zip(&results.stages).enumerate().map(|(index, (stage, after))| {
        let cells = Standing::after(encounter, results, index).map(|standing| {
            [
                standing.won.map(Cell::Chance).unwrap_or_default(),
                stage.battle().map(|_| Cell::Amount(after.outcome.rounds)).unwrap_or_default(),
                share(standing.hp),
                standing.resources.map(share).unwrap_or_default(),
                Cell::Text(fixed(standing.exhaustion, 2)),
                Cell::Text(fixed(standing.dead, 2)),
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

/// Which of several fights ends the most days for the leading side, or else which costs it most.
pub(super) fn turning_point(encounter: &Encounter, results: &Results) -> Option<String> {
    let lead = encounter.lead_side();
    let is_fought =
        |&index: &usize| encounter.stages[index].battle().is_some_and(|battle| battle.sides.contains(&lead));
    let fights: Vec<_> = (0..results.stages.len()).filter(is_fought).collect();
    let of_all_days = |index: usize, chance: &dyn Fn(&SideResults) -> f64| {
        results.stages[index].reached.mean * chance(&results.stages[index].outcome.sides[lead.index()])
    };
    let worst = |chance: &dyn Fn(&SideResults) -> f64| {
        let shares = fights.iter().rev().map(|&index| (index, of_all_days(index, chance)));
        shares.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, share)| *share > 0.0 && fights.len() > 1)
    };
    let (side, title) =
        (&encounter[lead].name, |index: usize| format!("stage {}, {}", index + 1, encounter.stages[index].name));
    let Some((index, share)) = worst(&|side| 1.0 - side[SideFigure::Win].mean) else {
        let (index, share) = worst(&|side| side[SideFigure::AnyDown].mean)?;
        return Some(format!(
            "No fight stops {side}. The hardest is {}: someone drops there on {}% of days.",
            title(index),
            percent(share)
        ));
    };
    let before =
        index.checked_sub(1).and_then(|earlier| Standing::after(encounter, results, earlier)).map(|standing| {
            let resources = standing.resources.map(|left| format!(" and {}% of resources", fixed(100.0 * left, 0)));
            format!(
                " The stage before leaves {}% of hit points{}.",
                fixed(100.0 * standing.hp, 0),
                resources.unwrap_or_default()
            )
        });
    Some(format!(
        "The fight that stops {side} most often is {}: {}% of days end there.{}",
        title(index),
        percent(share),
        before.unwrap_or_default()
    ))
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
