//! Cuts a replay into steps of one turn each, with what each changes on the board.

use serde::Serialize;

use crate::{
    combat::{Id, Plan},
    report::{Line, combatant_name, narrate},
    scenario::Square,
    simulation::{Board, Replay},
};

/// A replay is cut short after this many lines.
pub(super) const MOST_LINES: usize = 3_000;

/// How a combatant is shown. The script knows this as `State`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(super) struct State {
    pub hp: i32,
    pub max: i32,
    pub at: Option<Square>,
    pub fate: Fate,
    /// Its conditions and effects.
    pub held: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Fate {
    #[default]
    Absent,
    Up,
    Down,
    Dead,
    Fled,
}

/// A turn, or what happens between turns.
#[derive(Debug, Default)]
pub(super) struct Step {
    pub stage: usize,
    /// 0 before the first round.
    pub round: u64,
    /// The roster place of the creature whose turn it is.
    pub actor: Option<usize>,
    pub lines: Vec<Line>,
    /// The new state of each combatant that this step changes.
    pub changes: Vec<(usize, State)>,
}

/// The steps of a replay, and whether they reach its end.
pub(super) fn steps(plan: &Plan, replay: &Replay) -> (Vec<Step>, bool) {
    let encounter = &plan.encounter;
    let names: Vec<_> = (0..encounter.roster.len() as u32).map(|place| combatant_name(encounter, Id(place))).collect();
    let mut states = vec![State::default(); names.len()];
    let (mut steps, mut lines, mut round) = (Vec::<Step>::new(), 0, 0);
    let told = narrate(plan, replay, |line, board| {
        round = if line.event == "stage" {
            0
        } else {
            line.fields.get("round").and_then(|round| round.as_u64()).unwrap_or(round)
        };
        // A round's heading shares the step of its first turn, and the end shares that of the decision.
        let follows_heading =
            steps.last().is_some_and(|step| matches!(&step.lines[..], [only] if only.event == "round"));
        let is_new_stage = line.event == "stage";
        if steps.is_empty() || is_new_stage || (matches!(line.event, "round" | "turn" | "decision") && !follows_heading)
        {
            // Some changes have no line of their own, and come after a step's last.
            if let Some(ended) = steps.last_mut().filter(|_| !is_new_stage) {
                ended.catch_up(&mut states, plan, board, false);
            }
            if lines >= MOST_LINES {
                return Err(());
            }
            steps.push(Step { stage: board.stage, round, ..Step::default() });
        }
        let step = steps.last_mut().ok_or(())?;
        if line.event == "turn" {
            step.actor = names.iter().position(|name| line.fields["who"] == **name);
        }
        step.lines.push(line.clone());
        step.catch_up(&mut states, plan, board, is_new_stage);
        lines += 1;
        Ok(())
    });
    (steps, told.is_ok())
}

impl Step {
    /// Notes how the board differs from what has been `shown` so far.
    fn catch_up(&mut self, shown: &mut [State], plan: &Plan, board: &Board, is_new_stage: bool) {
        for (place, shown) in shown.iter_mut().enumerate() {
            let state = State::of(plan, board, place, shown.fate, is_new_stage);
            if state != *shown {
                self.changes.retain(|(changed, _)| *changed != place);
                self.changes.push((place, state.clone()));
                *shown = state;
            }
        }
    }
}

impl State {
    fn of(plan: &Plan, board: &Board, place: usize, before: Fate, is_new_stage: bool) -> Self {
        let piece = board.pieces[place];
        let fate = match (piece.in_play, piece.hp > 0) {
            (true, true) => Fate::Up,
            (true, false) => Fate::Down,
            _ if is_new_stage || before == Fate::Absent => return Self::default(),
            (false, true) => Fate::Fled,
            (false, false) => Fate::Dead,
        };
        let held: Vec<_> = board.held(Id(place as u32)).map(|effect| plan.encounter[effect].as_str()).collect();
        Self { hp: piece.hp, max: piece.max_hp, at: piece.square, fate, held: held.join(", ") }
    }
}
