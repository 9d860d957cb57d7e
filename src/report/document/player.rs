//! A replay to step through.

use std::ops::Range;

use serde::Serialize;

use super::Label;
use crate::{
    report::Line,
    scenario::{SideId, Spot, Square},
};

#[derive(Debug)]
pub struct Player {
    pub title: Label,
    pub is_open: bool,
    /// Every combatant, in roster order.
    pub tokens: Vec<Token>,
    /// The name of each stage. A lone fight has none.
    pub stages: Vec<String>,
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
    /// The letter and number on it.
    pub mark: String,
    pub side: SideId,
}

#[derive(Debug)]
pub struct Field {
    pub stage: usize,
    /// Those who fight on it.
    pub sides: Vec<SideId>,
    /// The squares to show.
    pub columns: Range<i32>,
    pub rows: Range<i32>,
    pub is_underwater: bool,
    pub walls: Vec<Square>,
    pub difficult: Vec<Square>,
    pub patches: Vec<Patch>,
}

/// The squares of one kind in a map's legend.
#[derive(Debug)]
pub struct Patch {
    pub spot: Spot,
    /// Whether a side is making for it.
    pub is_a_goal: bool,
    pub squares: Vec<Square>,
    pub words: String,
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
    pub sketch: Sketch,
}

/// A place on a field, in squares from its top left.
pub type Point = (f64, f64);

/// What one frame draws on the map.
#[derive(Debug, Default)]
pub struct Sketch {
    /// The light and the zones as it ends, and the areas that struck during it.
    pub overlays: Vec<Overlay>,
    pub trails: Vec<Trail>,
    pub arrows: Vec<Arrow>,
    pub tags: Vec<Tag>,
}

#[derive(Debug, PartialEq)]
pub struct Overlay {
    pub kind: OverlayKind,
    pub squares: Vec<Square>,
}

#[derive(Debug, PartialEq)]
pub enum OverlayKind {
    Dim,
    Dark,
    Zone(SideId, String),
    Area(SideId),
}

#[derive(Debug)]
pub struct Trail {
    pub points: Vec<Point>,
    /// It was pushed or teleported.
    pub is_a_jump: bool,
}

#[derive(Debug)]
pub struct Arrow {
    pub from: Point,
    pub to: Point,
    pub deed: Deed,
}

/// What one creature did to another. Of several in a frame, the last of these is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Deed {
    Other,
    Miss,
    Heal,
    Harm,
}

/// A few characters beside a token: what was done to it, or else its height.
#[derive(Debug)]
pub struct Tag {
    pub at: Point,
    pub text: String,
    pub deed: Deed,
}

/// How a combatant is shown. The page's script has a type of the same name.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct TokenState {
    pub hp: i32,
    pub max: i32,
    pub at: Option<Square>,
    /// Its width in squares.
    pub span: i32,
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
