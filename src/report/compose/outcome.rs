//! How it ends for each side and each creature.

use super::{notes::with_count, objectives};
use crate::{
    report::document::{Block, Cell, Chart, Column, Label, Layout, Ranking, Row, Section, Table},
    scenario::{Encounter, Member},
    simulation::{MemberFigure, MemberResults, Outcome, SideFigure},
};

/// The chances that sum up a side, each with its title.
pub(super) const CHANCES: [(SideFigure, &str); 4] = [
    (SideFigure::Win, "Wins"),
    (SideFigure::AnyDown, "Anyone drops"),
    (SideFigure::AnyDeath, "Anyone dies"),
    (SideFigure::Beaten, "Beaten"),
];

/// The figures that sum up a creature, each with its title.
pub(super) const CREATURE_FIGURES: [(MemberFigure, &str); 5] = {
    use MemberFigure::*;
    [(EverDown, "Drops"), (Dead, "Dies"), (Hp, "HP left"), (DamageDealt, "Dealt"), (DamageTaken, "Taken")]
};

/// Figures that are shown only if they occur.
const RARER_FIGURES: [(MemberFigure, &str); 3] = {
    use MemberFigure::*;
    [(Fled, "Flees"), (Exhaustion, "Exhaustion"), (Intoxicated, "Intoxicated")]
};

pub(super) fn members<'a>(
    encounter: &'a Encounter,
    outcome: &'a Outcome,
) -> impl Iterator<Item = (&'a Member, &'a MemberResults)> {
    encounter.members.iter().zip(outcome.sides.values().flat_map(|side| side.members.values()))
}

pub(super) fn sides(encounter: &Encounter, outcome: &Outcome) -> Section {
    let has_objectives = objectives::has_any(encounter);
    // With an objective, a side can lose with everyone standing.
    let defeats = [(SideFigure::WipedOut, "Wiped out"), (SideFigure::LostOnObjective, "Loses on objective")];
    let chances = if has_objectives { [&CHANCES[..3], &defeats].concat() } else { CHANCES.into() };
    let rows = encounter.side_ids().zip(&outcome.sides).map(|(id, (name, side))| {
        Row::new([name], chances.iter().map(|&(figure, _)| Cell::Chance(side[figure]))).of_side(id)
    });
    let gloss = |figure| if figure == SideFigure::Beaten { "(a wipe)" } else { "" };
    let columns = chances.iter().map(|&(figure, title)| Column::glossed(title, gloss(figure)));
    let table = Table { layout: Layout::RowPanels, ..Table::new(["Side"], columns, rows) };
    let rounds =
        (Label::new(if encounter.staged { "Rounds over the day" } else { "Rounds" }), Cell::Amount(outcome.rounds));
    let draws = (outcome.draw.mean > 0.0).then(|| (Label::new("No winner"), Cell::Chance(outcome.draw)));
    let key = Block::Key("Small figures and whiskers are 95% intervals.".into()).page_only();
    let length = Block::Charts(vec![Chart::Bars(Label::default(), [rounds].into_iter().chain(draws).collect())]);
    Section::new("How it ends", [key, Block::Table(table), length])
}

pub(super) fn creatures(encounter: &Encounter, outcome: &Outcome) -> Section {
    let occurs =
        |(figure, _): &(MemberFigure, _)| members(encounter, outcome).any(|(_, each)| each[*figure].mean > 0.0);
    let figures: Vec<_> = CREATURE_FIGURES.into_iter().chain(RARER_FIGURES.into_iter().filter(occurs)).collect();
    let rows = members(encounter, outcome).map(|(member, results)| {
        let cells = figures.iter().map(|&(figure, _)| Cell::estimate(results[figure], figure.is_chance()));
        Row::new([encounter[member.side].name.clone(), with_count(member)], cells).of_side(member.side)
    });
    let labels = ["Side".into(), Column::glossed("Each", "creature")];
    let key = Block::Key("Figures are for one of each creature. To drop is to fall to 0 hit points.".into());
    let table = Table::new(labels, figures.iter().map(|(_, title)| title), rows);
    Section::new("Who is at risk", [key.page_only(), Block::Table(table)])
}

/// What kills each side that loses anyone.
pub(super) fn deaths(encounter: &Encounter, outcome: &Outcome) -> Section {
    let bereaved = encounter.side_ids().zip(&outcome.sides).filter(|(_, (_, side))| !side.deaths.is_empty());
    let rankings = bereaved.map(|(id, (name, side))| {
        let causes = side.deaths.iter().map(|death| {
            (Label::new(&death.cause).with_detail(death.by.as_deref().unwrap_or_default()), death.count.mean)
        });
        Chart::Ranking(Ranking::new(Label::new(format!("What kills {name}")).of_side(id), causes, None))
    });
    let rankings: Vec<_> = rankings.collect();
    Section::new("Causes of death", (!rankings.is_empty()).then_some(Block::Charts(rankings)))
}
