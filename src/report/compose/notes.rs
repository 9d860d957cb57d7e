//! What stands behind the figures: the rules, the line-up, the warnings and what is not simulated.

use indexmap::IndexSet;

use super::unmodelled;
use crate::{
    report::{
        CommandLine,
        document::{Block, Section},
        numbers::grouped,
    },
    rules::{Gait, Kind, NpcDeath, Rules},
    scenario::{Encounter, Ground, Lasting, Member, Side, Terrain},
    simulation::{Results, SideFigure},
};

/// A side is described by this many of its creatures.
const NAMED_MEMBERS: usize = 6;

/// The lines that say what produced the figures, and the scenario's warnings, which a terminal has already had.
pub(super) fn opening<'a>(
    lines: impl IntoIterator<Item = Block>,
    warnings: impl IntoIterator<Item = &'a String>,
) -> Section {
    let warnings = IndexSet::<_>::from_iter(warnings).into_iter().map(|each| Block::Warning(each.clone()).page_only());
    Section::new("", lines.into_iter().chain(warnings))
}

/// A line about the trials, which must not be missed if they were interrupted.
pub(super) fn trials_line(line: String, partial: bool) -> Block {
    if partial { Block::Caution(format!("PARTIAL: interrupted after {line}")) } else { Block::Key(line) }
}

/// What a reader must know to trust the figures.
pub(super) fn section(notes: Vec<String>) -> Section {
    let key = "Intervals cover the luck of the dice alone, not how far a real table plays differently.";
    Section::new("Behind these figures", [Block::Notes(notes), Block::Key(key.into()).page_only()])
}

/// The end of every page.
pub(super) fn rerun(command: &CommandLine) -> Section {
    let key = format!("With bloodied {}, this command gives the same figures:", env!("CARGO_PKG_VERSION"));
    Section::new("To run it again", [Block::Key(key), Block::Command(command.to_string())]).page_only()
}

/// What an encounter with no name is called.
pub(super) fn default_title(encounter: &Encounter) -> String {
    encounter.sides.iter().map(|side| side.name.as_str()).collect::<Vec<_>>().join(" against ")
}

/// A creature's name, with its count if it has copies.
pub(super) fn with_count(member: &Member) -> String {
    if member.count > 1 { format!("{} x{}", member.name, grouped(member.count.into())) } else { member.name.clone() }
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

/// The preset, and each setting that differs from it.
pub fn rules(rules: &Rules) -> String {
    let [actual, preset] = [*rules, rules.preset.into()].map(|rules| serde_json::json!(rules));
    let settings = actual.as_object().into_iter().flatten();
    let changed: Vec<_> =
        settings.filter(|(key, value)| preset[key] != **value).map(|(key, value)| format!("{key} = {value}")).collect();
    let changes = if changed.is_empty() { String::new() } else { format!(" with {}", changed.join(", ")) };
    format!("{} rules{changes}", rules.preset)
}

/// What a reader must know to trust the figures.
pub(super) fn notes(encounter: &Encounter, results: &Results) -> Vec<String> {
    let mut notes = vec![death_saves(encounter)];
    let saves = |side: usize| {
        encounter.members[encounter.sides[side].members.clone()].iter().any(|member| member.death != NpcDeath::Instant)
    };
    if results.day.sides.values().enumerate().any(|(index, side)| side[SideFigure::WipedOut].mean > 0.0 && saves(index))
    {
        notes.push("Deaths on a beaten side assume that the victors walk away.".into());
    }
    if encounter.battles().any(|battle| matches!(battle.ground, Ground::Gridless)) {
        notes.push("With no grid, rules about movement had no effect.".into());
    }
    notes.extend(lost_without_a_grid(encounter));
    notes.extend(unmodelled::in_brief(encounter));
    notes
}

/// What the creatures could have done with positions, beyond walking.
fn lost_without_a_grid(encounter: &Encounter) -> Option<String> {
    let sides =
        encounter.battles().filter(|battle| matches!(battle.ground, Ground::Gridless)).flat_map(|battle| &battle.sides);
    let members = sides.flat_map(|&side| &encounter.members[encounter[side].members.clone()]);
    let (mut fliers, mut zones) = (IndexSet::new(), IndexSet::new());
    for (name, creature) in members.map(|member| (member.name.as_str(), &encounter[member.creature])) {
        fliers.extend((creature.speeds[Gait::Fly] > 0 || creature.speeds[Gait::Burrow] > 0).then_some(name));
        let shapes_the_field = |zone: Lasting| {
            zone.obscured.is_some() || zone.darkness || zone.inside.is_some() || zone.terrain != Terrain::Open
        };
        let actions = creature.choices.iter().chain(&creature.triggers).map(|&id| &encounter[id]);
        zones.extend(
            actions
                .filter(|it| it.area.and_then(|area| area.zone).is_some_and(shapes_the_field))
                .map(|it| it.name.as_str()),
        );
    }
    let losses =
        [("flying or burrowing out of reach", fliers), ("the terrain, fog or lasting effect of an area", zones)];
    let losses = losses.into_iter().filter(|(_, names)| !names.is_empty());
    let losses: Vec<_> = losses.map(|(what, names)| format!("{what} ({})", Vec::from_iter(names).join(", "))).collect();
    (!losses.is_empty()).then(|| format!("Nor did {}.", losses.join(", or ")))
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
