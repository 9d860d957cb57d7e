//! Cuts a replay into frames of one turn each, with what each changes on the board.

use crate::{
    combat::{Id, Plan},
    report::{
        combatant_name,
        document::{Fate, Frame, TokenState},
        narrate,
    },
    simulation::{Board, Replay},
};

/// A replay is cut short after this many lines.
pub(super) const MOST_LINES: usize = 3_000;

/// The frames of a replay, and whether they reach its end.
pub(super) fn frames(plan: &Plan, replay: &Replay) -> (Vec<Frame>, bool) {
    let encounter = &plan.encounter;
    let names: Vec<_> = (0..encounter.roster.len() as u32).map(|place| combatant_name(encounter, Id(place))).collect();
    let mut states = vec![TokenState::default(); names.len()];
    let (mut frames, mut lines, mut round) = (Vec::<Frame>::new(), 0, 0);
    let told = narrate(plan, replay, |line, board| {
        round = if line.event == "stage" {
            0
        } else {
            line.fields.get("round").and_then(|round| round.as_u64()).unwrap_or(round)
        };
        // A round's heading shares the frame of its first turn, and the end shares that of the decision.
        let follows_heading =
            frames.last().is_some_and(|frame| matches!(&frame.lines[..], [only] if only.event == "round"));
        let is_new_stage = line.event == "stage";
        if frames.is_empty()
            || is_new_stage
            || (matches!(line.event, "round" | "turn" | "decision") && !follows_heading)
        {
            // Some changes have no line of their own, and come after a frame's last.
            if let Some(ended) = frames.last_mut().filter(|_| !is_new_stage) {
                ended.catch_up(&mut states, plan, board, false);
            }
            if lines >= MOST_LINES {
                return Err(());
            }
            frames.push(Frame { stage: board.stage, round, ..Frame::default() });
        }
        let frame = frames.last_mut().ok_or(())?;
        if line.event == "turn" {
            frame.actor = names.iter().position(|name| line.fields["who"] == **name);
        }
        frame.lines.push(line.clone());
        frame.catch_up(&mut states, plan, board, is_new_stage);
        lines += 1;
        Ok(())
    });
    (frames, told.is_ok())
}

impl Frame {
    /// Notes how the board differs from what has been `shown` so far.
    fn catch_up(&mut self, shown: &mut [TokenState], plan: &Plan, board: &Board, is_new_stage: bool) {
        for (place, shown) in shown.iter_mut().enumerate() {
            let state = TokenState::of(plan, board, place, shown.fate, is_new_stage);
            if state != *shown {
                self.changes.retain(|(changed, _)| *changed != place);
                self.changes.push((place, state.clone()));
                *shown = state;
            }
        }
    }
}

impl TokenState {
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
