//! The summary that `run` prints.

use super::{
    numbers::{amount, chance, grouped, percent},
    stages::{self, Standing},
    table, verdict,
};
use crate::{
    balance::verdict::Assessment,
    rules::{Kind, NpcDeath, Rules},
    scenario::{Encounter, Ground, Member},
    simulation::{MemberFigure, MemberResults, Outcome, Results, SideFigure},
};

/// How many causes of death are named for each side.
const CAUSES: usize = 4;

/// The results as text. `replay_command` is the command line that replays this scenario, without a trial number.
pub fn summary(encounter: &Encounter, assessment: &Assessment, replay_command: &str) -> String {
    let results = &assessment.results;
    let title =
        encounter.name.iter().map(|name| format!("{name}\n")).collect::<String>() + &heading(encounter, results);
    let Some(notable) = results.replay else { return title };
    let fights = encounter.battles().next().is_some();
    let lead = &encounter[encounter.lead_side()].name;
    let replays = format!(
        "For {lead}, trial {} is typical, {} the best and {} the worst:\n  {replay_command} --trial {}",
        notable.typical, notable.best, notable.worst, notable.typical
    );
    let sections = [
        Some(title),
        Some(verdict::ratings(encounter, assessment).join("\n")),
        fights.then(|| sides(encounter, &results.day)),
        Some(creatures(encounter, &results.day)),
        encounter.staged.then(|| stages(encounter, results)),
        Some(deaths(&results.day)),
        Some(notes(encounter, results).join("\n")),
        Some(replays),
    ];
    sections.into_iter().flatten().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// What produced a result: the trials, the rules and the seed.
pub fn heading(encounter: &Encounter, results: &Results) -> String {
    let unit = if encounter.staged { "day" } else { "fight" };
    let (count, plural) = (grouped(results.trials), if results.trials == 1 { "" } else { "s" });
    let partial = if results.partial { "PARTIAL: interrupted after " } else { "" };
    let intervals =
        if results.trials > 1 { "Brackets and ± are 95% intervals." } else { "That is too few for an interval." };
    format!("{partial}{count} {unit}{plural}, {}, seed {}. {intervals}", rules(&results.rules), results.seed)
}

/// The preset, and each setting that differs from it.
pub fn rules(rules: &Rules) -> String {
    let [actual, preset] = [*rules, rules.preset.into()].map(|rules| serde_json::json!(rules));
    let settings = actual.as_object().into_iter().flatten();
    let changed: Vec<_> =
        settings.filter(|(key, value)| preset[key] != **value).map(|(key, value)| format!("{key} = {value}")).collect();
    let changes = if changed.is_empty() { String::new() } else { format!(" with {}", changed.join(", ")) };
    format!("{} rules{changes}", rules.preset)
}

fn sides(encounter: &Encounter, outcome: &Outcome) -> String {
    use SideFigure::*;
    let rows = outcome.sides.iter().map(|(name, side)| {
        [name.clone()].into_iter().chain([Win, AnyDown, AnyDeath, Beaten].map(|figure| chance(&side[figure]))).collect()
    });
    let draws = if outcome.draw.mean > 0.0 { format!(" No winner: {}.", chance(&outcome.draw)) } else { String::new() };
    let span = if encounter.staged { " over the day" } else { "" };
    let table = table(&["Side", "Wins", "Anyone drops", "Anyone dies", "Beaten"], rows, 1);
    format!("{table}\nRounds{span}: {}.{draws}", amount(&outcome.rounds))
}

pub(super) fn members<'a>(
    encounter: &'a Encounter,
    outcome: &'a Outcome,
) -> impl Iterator<Item = (&'a Member, &'a MemberResults)> {
    encounter.members.iter().zip(outcome.sides.values().flat_map(|side| side.members.values()))
}

/// The figures shown for each creature. The rarer ones appear only if they occur.
pub(super) fn creature_columns(outcome: &Outcome) -> Vec<(&'static str, MemberFigure)> {
    use MemberFigure::*;
    let always = [("Drops", EverDown), ("Dies", Dead), ("HP left", Hp), ("Dealt", DamageDealt), ("Taken", DamageTaken)];
    let sometimes = [("Flees", Fled), ("Exhaustion", Exhaustion), ("Intoxicated", Intoxicated)];
    let occurs = |(_, figure): &(&str, MemberFigure)| {
        outcome.sides.values().flat_map(|side| side.members.values()).any(|results| results[*figure].mean > 0.0)
    };
    always.into_iter().chain(sometimes.into_iter().filter(occurs)).collect()
}

fn creatures(encounter: &Encounter, outcome: &Outcome) -> String {
    use MemberFigure::*;
    let columns = creature_columns(outcome);
    let rows = members(encounter, outcome).map(|(member, results)| {
        let copies = if member.count > 1 { format!(" x{}", grouped(member.count.into())) } else { String::new() };
        let cells = columns.iter().map(|&(_, figure)| {
            if matches!(figure, EverDown | Dead | Fled) { chance(&results[figure]) } else { amount(&results[figure]) }
        });
        [encounter[member.side].name.clone(), format!("{}{copies}", member.name)].into_iter().chain(cells).collect()
    });
    let header: Vec<_> = ["Side", "Each"].into_iter().chain(columns.iter().map(|(title, _)| *title)).collect();
    table(&header, rows, 2)
}

/// How the leading side stands after each stage.
fn stages(encounter: &Encounter, results: &Results) -> String {
    let rows = encounter.stages.iter().zip(&results.stages).enumerate().map(|(index, (stage, after))| {
        let share = |share: f64| format!("{:.0}%", 100.0 * share);
        let cells = Standing::after(encounter, results, index).map(|standing| {
            [
                standing.won.as_ref().map(chance).unwrap_or_default(),
                stage.battle().map(|_| amount(&after.outcome.rounds)).unwrap_or_default(),
                share(standing.hp),
                standing.resources.map(share).unwrap_or_default(),
                format!("{:.2}", standing.exhaustion),
                format!("{:.2}", standing.dead),
            ]
        });
        [stage.name.clone(), chance(&after.reached)].into_iter().chain(cells.into_iter().flatten()).collect()
    });
    let table = table(&["Stage", "Reached", "Won", "Rounds", "HP", "Resources", "Exhaustion", "Dead"], rows, 1);
    format!("{table}\n{}", stages::key(encounter))
}

fn deaths(outcome: &Outcome) -> String {
    let lines = outcome.sides.iter().filter(|(_, side)| !side.deaths.is_empty()).map(|(name, side)| {
        let total: f64 = side.deaths.iter().map(|death| death.count.mean).sum();
        let causes = side.deaths.iter().take(CAUSES).map(|death| {
            let by = death.by.as_ref().map_or(String::new(), |by| format!(" ({by})"));
            format!("{}{by} {}%", death.cause, percent(death.count.mean / total))
        });
        format!("What kills {name}: {}.", causes.collect::<Vec<_>>().join(", "))
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// What a reader must know to trust the figures.
pub fn notes(encounter: &Encounter, results: &Results) -> Vec<String> {
    let mut notes = vec![death_saves(encounter)];
    let saves = |side: usize| {
        encounter.members[encounter.sides[side].members.clone()].iter().any(|member| member.death != NpcDeath::Instant)
    };
    if results.day.sides.values().enumerate().any(|(index, side)| side[SideFigure::Beaten].mean > 0.0 && saves(index)) {
        notes.push("Deaths on a beaten side assume that the victors walk away.".into());
    }
    if encounter.battles().any(|battle| matches!(battle.ground, Ground::Gridless)) {
        notes.push("With no grid, rules about movement had no effect.".into());
    }
    for creature in
        results.unmodelled.keys().filter_map(|id| encounter.creatures.iter().find(|creature| creature.id == *id))
    {
        let powers: Vec<_> =
            creature.unmodelled.iter().filter(|entry| !creature.drawbacks.contains(entry)).cloned().collect();
        for (way, entries) in [("weaker", &powers), ("stronger", &creature.drawbacks)] {
            notes.extend(
                (!entries.is_empty())
                    .then(|| format!("{} is {way} than written. Not simulated: {}.", creature.id, entries.join("; "))),
            );
        }
    }
    notes
}

fn death_saves(encounter: &Encounter) -> String {
    let sides = encounter.sides.iter().filter_map(|side| {
        let creatures = || encounter.members[side.members.clone()].iter().filter(|member| member.kind != Kind::Object);
        let saving = |rule| {
            creatures()
                .filter(move |member| member.death == rule)
                .map(|member| member.name.as_str())
                .collect::<Vec<_>>()
        };
        match (saving(NpcDeath::Saves), saving(NpcDeath::ExactZero)) {
            (always, exact) if always.is_empty() && exact.is_empty() => None,
            (always, _) if always.len() == creatures().count() => Some(side.name.clone()),
            (always, exact) if exact.is_empty() => Some(format!("{} (only {})", side.name, always.join(", "))),
            (always, _) if always.is_empty() => Some(format!("{} (only when dropped to exactly 0)", side.name)),
            (always, _) => {
                Some(format!("{} ({}; the rest only when dropped to exactly 0)", side.name, always.join(", ")))
            }
        }
    });
    match sides.collect::<Vec<_>>() {
        sides if sides.is_empty() => "Nobody makes death saves.".into(),
        sides => format!("Death saves are made by {}.", sides.join(", ")),
    }
}
