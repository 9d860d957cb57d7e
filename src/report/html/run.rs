//! The report of one run, which the other reports quote.

use std::sync::Arc;

use maud::{Markup, html};

use super::{
    bars::interval,
    course,
    outcomes::{self, with_count},
    page::{Headline, caution, counted, page, small_print, verdict, warnings},
    replay::replays,
};
use crate::{
    balance::verdict::Assessment,
    combat::Plan,
    report::{
        CommandLine,
        numbers::{grouped, percent},
        summary,
        verdict::{budget, danger, grounds},
    },
    scenario::{Encounter, Side},
    simulation::{Details, Estimate, Results, SideFigure},
};

/// A side is described by this many of its creatures.
const NAMED_MEMBERS: usize = 6;

/// A finished run.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// What was fought.
    pub plan: &'a Arc<Plan>,
    /// What came of it.
    pub assessment: &'a Assessment,
    /// How its fights unfolded.
    pub details: &'a Details,
    /// The command line that replays it, without a trial number.
    pub replay_command: &'a str,
}

/// The page for `run`.
pub fn run(subject: &Subject, command: &CommandLine) -> String {
    let (encounter, results) = (&subject.plan.encounter, &subject.assessment.results);
    let facts = [("Rules", summary::rules(&results.rules)), ("Trials", grouped(results.trials))];
    let body = html! {
        @if results.partial { (caution(&format!("Partial: the run was interrupted after {}.", counted(results.trials, "trial")))) }
        (warnings(&encounter.warnings))
        (subject.verdict())
        (subject.findings())
        (small_print(command, &facts, results.seed, summary::notes(encounter, results)))
    };
    page("Encounter report", &title(encounter), &lineup(encounter), body)
}

impl Subject<'_> {
    /// How dangerous it is, if anything was fought.
    pub(super) fn verdict(&self) -> Markup {
        let (encounter, Assessment { results, verdict: rating, xp_budget }) = (&self.plan.encounter, self.assessment);
        let Some(rating) = rating else { return Markup::default() };
        let budgets = xp_budget.iter().map(|fight| budget(encounter, fight));
        let reasons: Vec<_> = [grounds(rating, results)].into_iter().chain(budgets).collect();
        verdict(&format!("{} for {}", danger(rating), rating.side), &reasons, &headlines(encounter, results))
    }

    /// Everything between the verdict and the small print.
    pub(super) fn findings(&self) -> Markup {
        let (encounter, results) = (&self.plan.encounter, &self.assessment.results);
        let Some(notable) = results.replay else { return Markup::default() };
        let fights = encounter.battles().next().is_some();
        let timeline = &self.details.timeline;
        html! {
            @if fights {
                (outcomes::chances(encounter, &results.day))
                (course::rounds(encounter, timeline, results.trials))
            }
            (outcomes::creatures(encounter, &results.day))
            (course::damage(encounter, timeline, results.trials))
            @if fights { (course::conditions(encounter, timeline, results.trials)) }
            @if encounter.staged { (outcomes::stages(encounter, results)) }
            @if fights { (replays(self, notable)) }
        }
    }
}

pub(super) fn title(encounter: &Encounter) -> String {
    let sides = || encounter.sides.iter().map(|side| side.name.as_str()).collect::<Vec<_>>().join(" against ");
    encounter.name.clone().unwrap_or_else(sides)
}

/// Who is on each side.
pub(super) fn lineup(encounter: &Encounter) -> String {
    let side = |side: &Side| {
        let members = &encounter.members[side.members.clone()];
        let rest = (members.len() > NAMED_MEMBERS).then(|| format!("{} more", members.len() - NAMED_MEMBERS));
        let names: Vec<_> = members.iter().take(NAMED_MEMBERS).map(with_count).chain(rest).collect();
        format!("{}: {}", side.name, names.join(", "))
    };
    encounter.sides.iter().map(side).collect::<Vec<_>>().join(" · ")
}

impl Headline {
    fn chance(label: String, chance: &Estimate) -> Self {
        Self { label, figure: format!("{}%", percent(chance.mean)), detail: interval(chance) }
    }
}

/// The leading side's chances, and the length of the fight.
pub(super) fn headlines(encounter: &Encounter, results: &Results) -> [Headline; 4] {
    let lead = &encounter[encounter.lead_side()].name;
    let (side, rounds) = (&results.day.sides[lead], results.day.rounds);
    [
        Headline::chance(format!("{lead} wins"), &side[SideFigure::Win]),
        Headline::chance(format!("Anyone in {lead} drops"), &side[SideFigure::AnyDown]),
        Headline::chance(format!("Anyone in {lead} dies"), &side[SideFigure::AnyDeath]),
        Headline {
            label: if encounter.staged { "Rounds in the day" } else { "Rounds" }.into(),
            figure: format!("{:.1}", rounds.mean),
            detail: format!("{:.2}–{:.2}", rounds.low, rounds.high),
        },
    ]
}
