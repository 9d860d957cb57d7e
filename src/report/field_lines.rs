//! The lines of a replay that tell of the field and what is fought for on it.

use serde_json::{Value, json};

use super::{Line, combatant_name, scenery, side_words};
use crate::{
    combat::{Event, Plan, covered},
    scenario::{Encounter, FEET, Square},
    simulation::Board,
};

/// What a reader needs to know before a stage's fight. Plain ground with no objective needs nothing.
pub(super) fn setting(encounter: &Encounter, stage: usize) -> Vec<Line> {
    let Some(battle) = encounter.stages[stage].battle() else { return Vec::new() };
    let surroundings = Some(scenery::surroundings(encounter, battle)).filter(|all| !all.is_empty()).map(|all| {
        let ceiling = battle.ceiling.map(|squares| FEET * squares);
        let fields = json!({ "light": battle.light, "underwater": battle.underwater, "ceiling": ceiling });
        Line::new("field", 1, format!("The fight is {}.", all.join(", ")), fields)
    });
    let legend = scenery::legend(encounter, battle).into_iter().map(|(spot, squares, words)| {
        let fields = json!({
            "symbol": spot.symbol, "name": spot.name, "height": FEET * spot.level, "water": spot.water, "cover": spot.cover,
            "light": spot.light, "obscured": spot.obscured, "hazard": spot.hazard.map(|id| &encounter[id].name),
            "squares": numbered(&squares),
        });
        Line::new("terrain", 1, format!("On the map, {} is {words}.", scenery::symbol(spot)), fields)
    });
    let tasks = battle.objectives.iter().map(|objective| {
        let text = format!("Objective: {}.", side_words::task(encounter, battle, objective));
        Line::new("task", 1, text, json!({ "side": encounter[objective.side].name }))
    });
    surroundings.into_iter().chain(legend).chain(tasks).collect()
}

pub(super) fn line(plan: &Plan, board: &Board, event: &Event) -> Option<Line> {
    let encounter = &plan.encounter;
    match *event {
        Event::Spread { who, action, aim } | Event::Drifted { who, action, to: aim, .. } => {
            let (squares, name) = (covered(plan, board.stage, action, aim), &encounter[action].name);
            let fields =
                json!({ "who": combatant_name(encounter, who), "action": name, "squares": numbered(&squares) });
            Some(match (event, extent(&squares)) {
                (Event::Spread { .. }, extent) => Line::new("area", 3, format!("the area spans {}", extent?), fields),
                (_, extent) => {
                    let whither = extent.map_or("off the field".into(), |extent| format!("to {extent}"));
                    Line::new("zone-moves", 2, format!("{name} drifts {whither}"), fields)
                }
            })
        }
        Event::Objective { side, outcome } => {
            let battle = encounter.stages[board.stage].battle()?;
            let (words, outcome) = side_words::ending(encounter, battle, battle.objective(side)?, outcome);
            Some(Line::new(
                "objective",
                0,
                format!("{words}."),
                json!({ "side": encounter[side].name, "outcome": outcome }),
            ))
        }
        _ => None,
    }
}

/// Each square's column and row, counted from 1.
pub(super) fn numbered(squares: &[Square]) -> Value {
    squares.iter().map(|square| json!([square.x + 1, square.y + 1])).collect()
}

fn extent(squares: &[Square]) -> Option<String> {
    let span = |word: &str, along: fn(&Square) -> i32| {
        let (first, last) = (squares.iter().map(along).min()? + 1, squares.iter().map(along).max()? + 1);
        Some(if first == last { format!("{word} {first}") } else { format!("{word}s {first} to {last}") })
    };
    Some(format!("{}, {}", span("column", |square| square.x)?, span("row", |square| square.y)?))
}
