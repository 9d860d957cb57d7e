//! The typical, best and worst trials, to step through. Without the script each is a plain log.

use std::collections::BTreeSet;

use maud::{Markup, html};
use serde_json::json;

use super::{
    Subject,
    bars::bar,
    map::map,
    page::{badge, caution, counted, section, series},
    steps::{MOST_LINES, Step, steps},
};
use crate::{
    combat::{Id, Plan},
    report::{combatant_name, grid::mark, numbers::grouped},
    simulation::{Details, NotableTrials, Replay},
};

pub(super) fn replays(subject: &Subject, notable: NotableTrials) -> Markup {
    let (plan, encounter) = (subject.plan, &subject.plan.encounter);
    let named = [("typical", notable.typical), ("best", notable.best), ("worst", notable.worst)];
    let command = |trial: u64| html! { pre { (subject.replay_command) " --trial " (trial) } };
    let too_large = format!(
        "Replays and maps are left out for size, as there are more than {} combatants. These commands print them.",
        Details::MOST_COMBATANTS
    );
    let body = html! {
        @if subject.details.replays.is_empty() {
            (caution(&too_large))
            @for (name, trial) in named { h4 { "The " (name) } (command(trial)) }
        } @else {
            @for (index, &(_, trial)) in named.iter().enumerate() {
                // One trial may hold several titles.
                @if named[..index].iter().all(|(_, earlier)| *earlier != trial) {
                    @let titles: Vec<_> = named.iter().filter(|(_, other)| *other == trial).map(|(name, _)| *name).collect();
                    @let replay = &subject.details.replays[&trial];
                    details.replay open[index == 0] {
                        summary { strong { "The " (titles.join(" and ")) } " " span.muted { "Trial " (trial) ": " (ending(plan, replay)) } }
                        (player(plan, replay))
                        (command(trial))
                    }
                }
            }
        }
    };
    let unit = if encounter.staged { "Days" } else { "Fights" };
    let reading =
        format!("The typical, best and worst of the run, as {} sees them.", encounter[encounter.lead_side()].name);
    section("replays", &format!("{unit} to step through"), &reading, body)
}

fn ending(plan: &Plan, replay: &Replay) -> String {
    let rounds = counted(replay.verdicts.iter().map(|verdict| u64::from(verdict.round)).sum(), "round");
    match replay.verdicts.last().and_then(|verdict| verdict.winner) {
        Some(winner) => format!("{} wins after {rounds}", plan.encounter[winner].name),
        None => format!("no winner after {rounds}"),
    }
}

fn player(plan: &Plan, replay: &Replay) -> Markup {
    let (encounter, (steps, is_whole)) = (&plan.encounter, steps(plan, replay));
    let reached = steps.last().map_or(0, |step| step.stage);
    html! {
        div.controls {
            button data-go="back" { "Back" }
            button data-go="next" { "Next turn" }
            button data-go="round" { "Next round" }
            button data-go="play" aria-pressed="false" { "Play" }
            input type="range" min="0" max=(steps.len().saturating_sub(1)) value="0" aria-label="Step";
            output {}
        }
        div.scene {
            div.field { @for stage in 0..=reached { (map(plan, stage, &steps).unwrap_or_default()) } }
            ul.roster {
                @for (recruit, place) in encounter.roster.iter().zip(0..) {
                    @let side = encounter[recruit.member].side;
                    li.(series(side.index())) data-who=(place) data-fate="absent" {
                        span { (badge(side, &combatant_name(encounter, Id(place)))) " " small.mark { (mark(encounter, Id(place))) } }
                        span.hp {}
                        (bar(1.0, None))
                        small.held {}
                    }
                }
            }
        }
        ol.steps aria-live="polite" { @for each in &steps { (step(each)) } }
        label.whole { input type="checkbox"; " Show the whole log" }
        @if !is_whole {
            (caution(&format!("The replay is cut short for size after about {} lines. This command prints all of it.", grouped(MOST_LINES as u64))))
        }
    }
}

fn step(step: &Step) -> Markup {
    let blows: BTreeSet<_> = step.lines.iter().filter_map(|line| Some(line.blow?.map(Id::index))).collect();
    html! {
        li data-stage=(step.stage) data-round=(step.round) data-actor=[step.actor] data-changes=(json!(step.changes)) data-blows=(json!(blows)) {
            @for line in &step.lines { p class={ "d" (line.depth) " is-" (line.event) } { (line.text) } }
        }
    }
}
