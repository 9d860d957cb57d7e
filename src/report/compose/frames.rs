//! Cuts a replay into frames of one turn each, with what each changes on the board.

use super::sketch::Sketcher;
use crate::{
    combat::{Event, Id, Plan},
    report::{
        Line,
        document::{Fate, Frame, TokenState},
        effect_words, narrate, scenery,
    },
    scenario::EffectName,
    simulation::{Board, Piece, Replay},
};

/// A replay is cut short after this many lines.
pub(super) const MOST_LINES: usize = 3_000;

/// The frames of a replay, and whether they reach its end.
pub(super) fn frames(plan: &Plan, replay: &Replay) -> (Vec<Frame>, bool) {
    let encounter = &plan.encounter;
    let effects =
        (0..encounter.effect_names.len() as u32).map(|place| effect_words::name(encounter, EffectName(place)));
    let mut cutter = Cutter {
        effect_names: effects.collect(),
        shown: vec![TokenState::default(); encounter.roster.len()],
        sketcher: Sketcher::new(plan),
        board: Board::new(encounter),
        frames: Vec::new(),
        lines: 0,
        round: 0,
    };
    let is_whole = narrate(plan, replay, |line, board| cutter.add(line, board)).is_ok();
    if is_whole {
        cutter.end_frame();
    }
    (cutter.frames, is_whole)
}

struct Cutter<'a> {
    effect_names: Vec<String>,
    /// Each combatant, as the frames so far leave it.
    shown: Vec<TokenState>,
    sketcher: Sketcher<'a>,
    /// The board at the last line.
    board: Board,
    frames: Vec<Frame>,
    lines: usize,
    round: u64,
}

impl Cutter<'_> {
    /// Fails once the replay is too long.
    fn add(&mut self, line: &Line, board: &Board) -> Result<(), ()> {
        let is_new_stage = line.event == "stage";
        self.round = match line.source {
            Some(Event::Stage { .. }) => 0,
            Some(Event::Round { number: round } | Event::Decided { round, .. }) => round.into(),
            _ => self.round,
        };
        // A round's heading shares the frame of its first turn, and the end shares that of the decision.
        let follows_heading =
            self.frames.last().is_some_and(|frame| matches!(&frame.lines[..], [only] if only.event == "round"));
        if self.frames.is_empty()
            || is_new_stage
            || (matches!(line.event, "round" | "turn" | "decision") && !follows_heading)
        {
            // Some changes have no line of their own, and come after a frame's last.
            if !is_new_stage {
                self.board.clone_from(board);
            }
            self.end_frame();
            if self.lines >= MOST_LINES {
                return Err(());
            }
            self.frames.push(Frame { stage: board.stage, round: self.round, ..Frame::default() });
        }
        self.board.clone_from(board);
        self.sketcher.follow(line, board);
        self.catch_up(is_new_stage);
        let frame = self.frames.last_mut().ok_or(())?;
        if let Some(Event::Turn { who }) = line.source {
            frame.actor = Some(who.index());
        }
        frame.lines.push(line.clone());
        self.lines += 1;
        Ok(())
    }

    fn end_frame(&mut self) {
        self.catch_up(false);
        if let Some(frame) = self.frames.last_mut() {
            frame.sketch = self.sketcher.finish(&self.board);
        }
    }

    /// Notes in the last frame how the board differs from what has been shown.
    fn catch_up(&mut self, is_new_stage: bool) {
        for place in 0..self.shown.len() {
            let state = self.state(place, is_new_stage);
            if let Some(frame) = self.frames.last_mut().filter(|_| state != self.shown[place]) {
                frame.changes.retain(|(changed, _)| *changed != place);
                frame.changes.push((place, state.clone()));
                self.shown[place] = state;
            }
        }
    }

    fn state(&self, place: usize, is_new_stage: bool) -> TokenState {
        let piece = self.board.pieces[place];
        let fate = match (piece.in_play, piece.hp > 0) {
            (true, true) => Fate::Up,
            (true, false) => Fate::Down,
            _ if is_new_stage || piece == Piece::default() || self.shown[place].fate == Fate::Absent => {
                return TokenState::default();
            }
            (false, true) => Fate::Fled,
            (false, false) => Fate::Dead,
        };
        let effects = self.board.held(Id(place as u32)).map(|effect| self.effect_names[effect.index()].clone());
        let held: Vec<_> = scenery::height(piece.level).filter(|_| piece.in_play).into_iter().chain(effects).collect();
        TokenState { hp: piece.hp, max: piece.max_hp, at: piece.square, span: piece.span, fate, held: held.join(", ") }
    }
}
