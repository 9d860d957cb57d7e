//! The page for `compare`: what changed and by how much, then each encounter in full.

use maud::{Markup, html};

use super::{
    Subject,
    bars::{self, change_bar},
    outcomes::CHANCES,
    page::{Headline, badge, caution, counted, figure, page, section, series, small_print, table, verdict, warnings},
    run::{lineup, title},
};
use crate::{
    balance::compare::Comparison,
    report::{
        CommandLine,
        comparison::{FEWEST_TRIALS, findings, followed, notes, part_name, unshared},
        numbers::{change, percent, points},
        summary,
    },
    scenario::SideId,
    simulation::{Estimate, MemberFigure, Outcome, SideFigure, SideResults},
};

const ARMS: [&str; 2] = ["Base", "Variant"];
/// The changes that are shown for each creature.
const CHANGES: [MemberFigure; 5] = {
    use MemberFigure::*;
    [EverDown, Dead, Hp, DamageDealt, DamageTaken]
};

/// The page for `compare`. `subjects` and `names` are the base's and then the variant's.
pub fn compare(comparison: &Comparison, subjects: [Subject; 2], names: &[String; 2], command: &CommandLine) -> String {
    let (difference, encounters) = (&comparison.difference, subjects.map(|subject| &subject.plan.encounter));
    let trials = counted(difference.trials, "trial");
    let [base, variant] =
        [0, 1].map(|arm| (ARMS[arm], format!("{}; {}", names[arm], summary::rules(&encounters[arm].rules))));
    let notes = unshared(comparison).into_iter().chain(notes(encounters, comparison));
    let body = html! {
        @if difference.partial { (caution(&format!("Partial: the comparison was interrupted after {trials} of each."))) }
        (warnings(encounters.iter().flat_map(|encounter| &encounter.warnings)))
        @if difference.trials > 0 {
            (verdict(&answer(comparison), &findings(comparison), &headlines(comparison)))
            (sides(comparison))
            @if let Some(side) = followed(comparison) { (by_rule(comparison, side)) }
            (creatures(&difference.day))
            @if let Some(side) = followed(comparison) { (stages(comparison, side)) }
            (section("arms", "Each in full", "Open one for its charts and its fights.", html! {
                @for (subject, arm) in subjects.iter().zip(ARMS) {
                    details.arm {
                        summary { strong { (arm) } " " span.muted { (lineup(&subject.plan.encounter)) } }
                        (subject.verdict())
                        (subject.findings())
                    }
                }
            }))
        }
        (small_print(command, &[base, variant, ("Trials", format!("{trials} of each, on the same dice"))], difference.seed, notes))
    };
    page("Comparison", &title(encounters[0]), &format!("Base: {} · Variant: {}", names[0], names[1]), body)
}

fn outcomes(comparison: &Comparison) -> [&Outcome; 3] {
    [&comparison.base.results.day, &comparison.variant.results.day, &comparison.difference.day]
}

fn answer(comparison: &Comparison) -> String {
    let difference = &comparison.difference.day;
    let moved = |side: &SideResults| CHANCES.iter().any(|(_, figure)| side[*figure].excludes_zero());
    let risks_moved =
        difference.draw.excludes_zero() || followed(comparison).is_some_and(|side| moved(&difference.sides[side]));
    let anything_moved = difference.rounds.excludes_zero()
        || difference.sides.values().any(|side| {
            moved(side) || side.members.values().any(|member| CHANGES.iter().any(|&each| member[each].excludes_zero()))
        });
    match (&comparison.base.verdict, &comparison.variant.verdict) {
        _ if comparison.difference.trials < FEWEST_TRIALS => "Too few trials".into(),
        _ if !risks_moved && !anything_moved => "The difference is within noise".into(),
        _ if !risks_moved => match followed(comparison) {
            Some(side) => format!("A real difference, but not in the chances of {side}"),
            None => "A real difference".into(),
        },
        (Some(before), Some(after)) if before.side == after.side && before.danger == after.danger => {
            format!("A real difference, but still {} for {}", after.danger, after.side)
        }
        (Some(before), Some(after)) if before.side == after.side => {
            format!("From {} to {} for {}", before.danger, after.danger, after.side)
        }
        _ => "A real difference".into(),
    }
}

fn from_to(before: &Estimate, after: &Estimate) -> String {
    format!("{}% → {}%", percent(before.mean), percent(after.mean))
}

fn headlines(comparison: &Comparison) -> Vec<Headline> {
    let headline = |label: String, gap: &Estimate, shown: String, unit: &str, span: String| Headline {
        label,
        figure: format!("{}{unit}", shown.split(' ').next().unwrap_or_default()),
        detail: if gap.excludes_zero() { span } else { format!("{span}, within noise") },
    };
    let chances = followed(comparison).into_iter().flat_map(|side| {
        CHANCES[..3].iter().map(move |&(label, figure)| {
            let [before, after, gap] = outcomes(comparison).map(|outcome| outcome.sides[side][figure]);
            headline(label.into(), &gap, points(&gap), " pts", from_to(&before, &after))
        })
    });
    let [before, after, gap] = outcomes(comparison).map(|outcome| outcome.rounds);
    let rounds = headline("Rounds".into(), &gap, change(&gap), "", format!("{:.2} → {:.2}", before.mean, after.mean));
    chances.chain([rounds]).collect()
}

/// A change, faint and marked if it could be nothing.
pub(super) fn marked(gap: &Estimate, show: fn(&Estimate) -> String) -> Markup {
    let text = show(gap);
    let (mean, margin) = text.split_once(' ').unwrap_or((&text, ""));
    html! { @if gap.excludes_zero() { b { (figure(mean, margin)) } } @else { span.muted { (figure(&format!("~ {mean}"), margin)) } } }
}

/// A change in a chance, over its bar.
pub(super) fn gauge(gap: &Estimate, reach: f64) -> Markup {
    html! { div.gauge { (marked(gap, points)) (change_bar(gap, reach)) } }
}

/// The furthest that any of these intervals gets from 0.
pub(super) fn reach<'a>(gaps: impl Iterator<Item = &'a Estimate>) -> f64 {
    gaps.map(|gap| gap.high.max(-gap.low)).fold(f64::EPSILON, f64::max)
}

fn sides(comparison: &Comparison) -> Markup {
    let all = outcomes(comparison);
    let reach = reach(all[2].sides.values().flat_map(|side| side.chances.values()).chain([&all[2].draw]));
    let row = |label: &str, [before, after, gap]: [Estimate; 3]| {
        (
            html! { (label) " " small { (from_to(&before, &after)) } },
            html! { (marked(&gap, points)) (change_bar(&gap, reach)) },
        )
    };
    let body = html! {
        div.pair {
            @for name in all[2].sides.keys() {
                @let side = SideId(all[0].sides.get_index_of(name).unwrap_or(0) as u32);
                div.(series(side.index())) {
                    h3 { (badge(side, name)) }
                    (bars::list(CHANCES.map(|(label, figure)| row(label, all.map(|outcome| outcome.sides[name][figure])))))
                }
            }
            @if all[..2].iter().any(|outcome| outcome.draw.mean > 0.0) {
                div.neutral { (bars::list([row("No winner", all.map(|outcome| outcome.draw))])) }
            }
        }
    };
    let reading =
        "The variant minus the base, in percentage points, with 95% intervals. A change marked ~ is within noise.";
    section("changes", "What changes", reading, body)
}

fn creatures(difference: &Outcome) -> Markup {
    use MemberFigure::*;
    let members = difference.sides.iter().flat_map(|(name, side)| side.members.iter().map(move |each| (name, each)));
    let rows = members.map(|(side, (name, member))| {
        let cells = CHANGES
            .map(|figure| marked(&member[figure], if matches!(figure, EverDown | Dead) { points } else { change }));
        [html! { (name) " " small { (side) } }].into_iter().chain(cells).collect()
    });
    let header = ["Creature", "Drops", "Dies", "HP left", "Dealt", "Taken"];
    section(
        "creature-changes",
        "The change for each creature",
        "Chances are in percentage points.",
        table(&header, rows),
    )
}

/// A table of one side's changes, with a row for each outcome.
fn breakdown(first: &str, side: &str, rows: Vec<(String, &Outcome)>) -> Markup {
    let shown = &CHANCES[..3];
    let gap = |outcome: &Outcome, figure: SideFigure| outcome.sides.get(side).map(|side| side[figure]);
    let gaps: Vec<_> =
        rows.iter().flat_map(|(_, outcome)| shown.iter().filter_map(|(_, figure)| gap(outcome, *figure))).collect();
    let reach = reach(gaps.iter());
    let rows = rows.iter().map(|(name, outcome)| {
        let chances = shown.iter().map(|(_, figure)| {
            html! { @if let Some(gap) = gap(outcome, *figure) { (gauge(&gap, reach)) } }
        });
        [html! { (name) }].into_iter().chain(chances).chain([marked(&outcome.rounds, change)]).collect()
    });
    let header: Vec<_> = [first].into_iter().chain(shown.iter().map(|(label, _)| *label)).chain(["Rounds"]).collect();
    table(&header, rows)
}

fn by_rule(comparison: &Comparison, side: &str) -> Markup {
    let (idle, active): (Vec<_>, Vec<_>) = comparison.by_rule.iter().partition(|part| part.difference.identical);
    let parts = active.into_iter().map(|part| (part_name(part), &part.difference.day));
    let idle: Vec<_> = idle.into_iter().map(part_name).collect();
    let body = html! {
        (breakdown("Rule", side, parts.chain([("all together".into(), &comparison.difference.day)]).collect()))
        @if !idle.is_empty() { p.muted { "Changed no trial: " (idle.join(", ")) "." } }
    };
    let reading = format!(
        "What each does for {side} when it alone changes. Rules work on each other, so the rows need not add up."
    );
    html! { @if !comparison.by_rule.is_empty() { (section("rules", "Rule by rule", &reading, body)) } }
}

fn stages(comparison: &Comparison, side: &str) -> Markup {
    let Comparison { base, variant, difference, .. } = comparison;
    let fought = difference.stages.iter().zip(&difference.stage_places).filter(|(_, [ours, theirs])| {
        [&base.results.stages[*ours], &variant.results.stages[*theirs]]
            .iter()
            .all(|stage| stage.outcome.rounds.mean > 0.0)
    });
    let rows: Vec<_> = fought.map(|(stage, _)| (stage.name.clone(), &stage.outcome)).collect();
    let reading = format!("The change for {side}, on the days that reach each fight.");
    html! { @if !rows.is_empty() { (section("stage-changes", "Fight by fight", &reading, breakdown("Fight", side, rows))) } }
}
