//! The parts of a page that rest on every trial: chances, each creature's risk, and the stages of a day.

use maud::{Markup, html};

use super::{
    bars::{self, amount, bar, chance},
    page::{badge, figure, section, series, table},
};
use crate::{
    report::{
        numbers::grouped,
        stages::{self, Standing},
        summary::{creature_columns, members},
    },
    scenario::{Encounter, Member},
    simulation::{MemberFigure, Outcome, Results, SideFigure},
};

/// A side's chances, and what each is called.
pub(super) const CHANCES: [(&str, SideFigure); 4] = [
    ("Wins", SideFigure::Win),
    ("Anyone drops", SideFigure::AnyDown),
    ("Anyone dies", SideFigure::AnyDeath),
    ("Beaten (a wipe)", SideFigure::Beaten),
];

/// A creature's name, with its count if it has copies.
pub(super) fn with_count(member: &Member) -> String {
    if member.count > 1 { format!("{} ×{}", member.name, grouped(member.count.into())) } else { member.name.clone() }
}

/// Each side's chances.
pub(super) fn chances(encounter: &Encounter, outcome: &Outcome) -> Markup {
    let body = html! {
        div.pair {
            @for (id, (name, side)) in encounter.side_ids().zip(&outcome.sides) {
                div.(series(id.index())) {
                    h3 { (badge(id, name)) }
                    (bars::list(CHANCES.map(|(label, figure)| (html! { (label) }, chance(&side[figure])))))
                }
            }
            @if outcome.draw.mean > 0.0 { div.neutral { (bars::list([(html! { "No winner" }, chance(&outcome.draw))])) } }
        }
    };
    section("chances", "How it ends", "Small figures and whiskers are 95% intervals.", body)
}

/// Each creature's risk, and what kills each side.
pub(super) fn creatures(encounter: &Encounter, outcome: &Outcome) -> Markup {
    use MemberFigure::*;
    let columns = creature_columns(outcome);
    let rows = members(encounter, outcome).map(|(member, results)| {
        let cells = columns.iter().map(|&(_, figure)| match figure {
            EverDown | Dead | Fled => html! { div.gauge.(series(member.side.index())) { (chance(&results[figure])) } },
            _ => amount(&results[figure]),
        });
        [badge(member.side, &with_count(member))].into_iter().chain(cells).collect()
    });
    let header: Vec<_> = ["Creature"].into_iter().chain(columns.iter().map(|(title, _)| *title)).collect();
    let body = html! {
        (table(&header, rows))
        div.pair {
            @for (id, (name, side)) in encounter.side_ids().zip(&outcome.sides).filter(|(_, (_, side))| !side.deaths.is_empty()) {
                @let causes = side.deaths.iter().map(|death| {
                    (html! { (death.cause) @if let Some(by) = &death.by { " " small { (by) } } }, death.count.mean)
                });
                div.(series(id.index())) { h3 { (badge(id, &format!("What kills {name}"))) } (bars::ranking(causes, |_| String::new())) }
            }
        }
    };
    section(
        "creatures",
        "Who is at risk",
        "Figures are for one of each creature. To drop is to fall to 0 hit points.",
        body,
    )
}

/// How the leading side stands after each stage.
pub(super) fn stages(encounter: &Encounter, results: &Results) -> Markup {
    let lead = encounter.lead_side();
    let gauge = |inner: Markup| html! { div.gauge.(series(lead.index())) { (inner) } };
    let share = |share: f64| gauge(html! { (figure(&format!("{:.0}%", 100.0 * share), "")) (bar(share, None)) });
    let rows = results.stages.iter().enumerate().map(|(index, stage)| {
        let cells = Standing::after(encounter, results, index).map(|standing| {
            [
                standing.won.map(|won| gauge(chance(&won))).unwrap_or_default(),
                share(standing.hp),
                standing.resources.map(share).unwrap_or_default(),
                figure(&format!("{:.2}", standing.exhaustion), ""),
                figure(&format!("{:.2}", standing.dead), ""),
            ]
        });
        let name = html! { (index + 1) ". " (stage.name) };
        [name, gauge(chance(&stage.reached))].into_iter().chain(cells.unwrap_or_default()).collect()
    });
    let header = ["Stage", "Reached", "Won", "Hit points", "Resources", "Exhaustion", "Dead"];
    section("stages", "The day, stage by stage", &stages::key(encounter), table(&header, rows))
}
