//! The typical, best and worst trials.

use super::{
    Subject,
    frames::{MOST_LINES, frames},
};
use crate::{
    combat::{Id, Plan, bounds},
    report::{
        combatant_name,
        document::{Block, Field, Frame, Label, PageBlock, Patch, Player, Section, Token},
        marks::marks,
        numbers::{counted, grouped},
        scenery, side_words,
    },
    scenario::{Encounter, Map, Square, Terrain},
    simulation::{Details, NotableTrials, Replay},
};

/// Open ground is shown at least this wide and this deep, so that a duel's tokens do not fill the page.
const SMALLEST_FIELD: (i32, i32) = (14, 9);

pub(super) fn section(subject: &Subject, NotableTrials { typical, best, worst }: NotableTrials) -> Section {
    let (plan, encounter) = (subject.plan, &subject.plan.encounter);
    let command = |trial: u64| format!("{} --trial {trial}", subject.replay_command);
    let lead = &encounter[encounter.lead_side()].name;
    let mut blocks = vec![
        Block::Paragraph(format!("For {lead}, trial {typical} is typical, {best} the best and {worst} the worst:")),
        Block::Command(command(typical)),
    ];
    if let Some(details) = subject.details.filter(|_| encounter.battles().next().is_some()) {
        if details.replays.is_empty() {
            let most = Details::MOST_COMBATANTS;
            let why = format!("Replays and maps are left out for size, as there are more than {most} combatants.");
            blocks.push(Block::Caution(why).page_only());
        }
        let named = [("typical", typical), ("best", best), ("worst", worst)];
        // One trial may hold several titles.
        for trial in indexmap::IndexSet::from([typical, best, worst]) {
            let Some(replay) = details.replays.get(&trial) else { continue };
            let titles: Vec<_> = named.iter().filter(|(_, other)| *other == trial).map(|(name, _)| *name).collect();
            let title = Label::new(format!("The {}", titles.join(" and ")))
                .with_detail(format!("Trial {trial}: {}", ending(encounter, replay)));
            blocks.push(Block::Page(PageBlock::Player(player(plan, replay, title, trial == typical, command(trial)))));
        }
    }
    Section::new(if encounter.staged { "Days to step through" } else { "Fights to step through" }, blocks)
}

fn ending(encounter: &Encounter, replay: &Replay) -> String {
    let rounds = counted(replay.verdicts.iter().map(|verdict| u64::from(verdict.round)).sum(), "round");
    match replay.verdicts.last().and_then(|verdict| verdict.winner) {
        Some(winner) => format!("{} after {rounds}", side_words::does(&encounter[winner].name, "wins")),
        None => format!("no winner after {rounds}"),
    }
}

fn player(plan: &Plan, replay: &Replay, title: Label, is_open: bool, command: String) -> Player {
    let (encounter, (frames, is_whole)) = (&plan.encounter, frames(plan, replay));
    let tokens = (0..).map(Id).zip(&encounter.roster).zip(marks(encounter));
    let tokens = tokens
        .map(|((id, recruit), mark)| Token {
            name: combatant_name(encounter, id),
            mark,
            side: encounter[recruit.member].side,
        })
        .collect();
    let stages = encounter.stages.iter().filter(|_| encounter.staged).map(|stage| stage.name.clone()).collect();
    let reached = frames.last().map_or(0, |frame| frame.stage);
    let fields = (0..=reached).filter_map(|stage| field(plan, stage, &frames)).collect();
    let lines = grouped(MOST_LINES as u64);
    let caution = format!("The replay is cut short for size after about {lines} lines. This command prints all of it.");
    Player { title, is_open, tokens, stages, fields, frames, caution: (!is_whole).then_some(caution), command }
}

/// The field of one stage, if it has a grid. Open ground is cut down to the part that these frames use.
fn field(plan: &Plan, stage: usize, frames: &[Frame]) -> Option<Field> {
    let ((width, height), battle) = (bounds(plan, stage)?, plan.encounter.stages[stage].battle()?);
    let frames = || frames.iter().filter(|frame| frame.stage == stage);
    let stands = || frames().flat_map(|frame| &frame.changes).filter_map(|(_, state)| Some((state.at?, state.span)));
    let passed = || frames().flat_map(|frame| &frame.sketch.trails).flat_map(|trail| &trail.points);
    let visited = || stands().chain(passed().map(|&(x, y)| (Square { x: x as i32, y: y as i32 }, 1)));
    let used = |along: fn(Square) -> i32, least: i32, size: i32| {
        let (start, end) =
            (visited().map(|(at, _)| along(at)).min()?, visited().map(|(at, span)| along(at) + span).max()?);
        let margin = ((least - (end - start) + 1) / 2).max(1);
        Some((start - margin).max(0)..(end + margin).min(size))
    };
    let (columns, rows) = match battle.map() {
        Some(_) => (0..width, 0..height),
        None => (used(|at| at.x, SMALLEST_FIELD.0, width)?, used(|at| at.y, SMALLEST_FIELD.1, height)?),
    };
    let of_terrain = |terrain: Terrain| {
        let is_plainly = |map: &Map, at| map.at(at) == terrain && map.spot(at).is_none_or(|spot| spot.cover.is_none());
        battle.map().map_or(Vec::new(), |map| map.squares().filter(|&at| is_plainly(map, at)).collect())
    };
    let patches = scenery::legend(&plan.encounter, battle).into_iter().map(|(spot, squares, words)| {
        let is_a_goal = battle.objectives.iter().flat_map(|each| &each.reach).any(|to| to.symbol == spot.symbol);
        Patch { spot: spot.clone(), is_a_goal, squares, words }
    });
    Some(Field {
        stage,
        sides: battle.sides.clone(),
        columns,
        rows,
        is_underwater: battle.underwater,
        walls: of_terrain(Terrain::Wall),
        difficult: of_terrain(Terrain::Difficult),
        patches: patches.collect(),
    })
}
