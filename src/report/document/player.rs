//! A replay to step through.

use std::ops::Range;

use serde::Serialize;

use super::Label;
use crate::{
    report::Line,
    scenario::{Map, SideId, Square},
};

#[derive(Debug)]
pub struct Player {
    pub title: Label,
    pub is_open: bool,
    /// Every combatant, in roster order.
    pub tokens: Vec<Token>,
    /// The field of each stage that has a grid.
    pub fields: Vec<Field>,
    pub frames: Vec<Frame>,
    /// What is left out, if anything.
    pub caution: Option<String>,
    /// The command that prints it.
    pub command: String,
}

#[derive(Debug)]
pub struct Token {
    pub name: String,
    /// The letter and digit on it.
    pub mark: String,
    pub side: SideId,
    /// Its width in squares.
    pub span: i32,
}

#[derive(Debug)]
pub struct Field {
    pub stage: usize,
    /// Those who fight on it.
    pub sides: Vec<SideId>,
    /// The squares to show.
    pub columns: Range<i32>,
    pub rows: Range<i32>,
    /// `None` for open ground.
    pub map: Option<Map>,
}

/// A turn, or what happens between turns.
#[derive(Debug, Default)]
pub struct Frame {
    pub stage: usize,
    /// 0 before the first round.
    pub round: u64,
    /// The roster place of the creature whose turn it is.
    pub actor: Option<usize>,
    pub lines: Vec<Line>,
    /// The new state of each combatant that this frame changes.
    pub changes: Vec<(usize, TokenState)>,
}

/// How a combatant is shown. The page's script has a type of the same name.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct TokenState {
    pub hp: i32,
    pub max: i32,
    pub at: Option<Square>,
    pub fate: Fate,
    /// Its conditions and effects.
    pub held: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    #[default]
    Absent,
    Up,
    Down,
    Dead,
    Fled,
}
