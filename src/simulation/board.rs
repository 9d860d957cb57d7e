//! Where everyone stands and how they fare, followed through a replay's events.

use enum_map::EnumMap;
use enumset::EnumSet;

use crate::{
    combat::{Aim, Event, Id},
    rules::Condition,
    scenario::{ActionId, EffectName, Encounter, Square},
};

/// One combatant, as far as a replay has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Piece {
    /// The top left square of its space, while it is on a grid.
    pub square: Option<Square>,
    /// Squares above open ground, or below it.
    pub level: i32,
    /// The side of its space, in squares.
    pub span: i32,
    /// Its hit points.
    pub hp: i32,
    /// Its hit point maximum.
    pub max_hp: i32,
    /// Whether it is in the current fight and alive.
    pub in_play: bool,
    /// Its built-in conditions.
    pub conditions: EnumSet<Condition>,
}

impl Piece {
    /// The squares of its space, while it is on a grid.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let span = self.span;
        self.square.into_iter().flat_map(move |at| {
            (0..span * span).map(move |index| Square { x: at.x + index % span, y: at.y + index / span })
        })
    }
}

/// An area that stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardZone {
    /// Who keeps it.
    pub owner: Id,
    /// What made it.
    pub action: ActionId,
    /// Where it lies, unless it goes with its owner.
    pub aim: Aim,
}

/// The state of a replay.
#[derive(Clone, Debug)]
pub struct Board {
    /// The stage in progress.
    pub stage: usize,
    /// Whether that stage's fight has been decided.
    pub decided: bool,
    /// Each combatant, in roster order.
    pub pieces: Vec<Piece>,
    /// The lasting areas on the grid, oldest first.
    pub zones: Vec<BoardZone>,
    /// For each action, whether it leaves one.
    lasts: Vec<bool>,
    /// The effects on each, other than built-in conditions.
    effects: Vec<Vec<EffectName>>,
    /// The conditions that come with each condition.
    implied: EnumMap<Condition, EnumSet<Condition>>,
}

impl Board {
    /// The board before anything has happened.
    pub fn new(encounter: &Encounter) -> Self {
        let count = encounter.roster.len();
        let implied = EnumMap::from_fn(|condition| encounter.condition(condition).modifiers.conditions);
        Self {
            stage: 0,
            decided: false,
            pieces: vec![Piece::default(); count],
            zones: Vec::new(),
            lasts: encounter.actions.iter().map(|action| action.area.is_some_and(|area| area.zone.is_some())).collect(),
            effects: vec![Vec::new(); count],
            implied,
        }
    }

    /// A combatant's conditions, without those that the others imply, and then its other effects.
    pub fn held(&self, id: Id) -> impl Iterator<Item = EffectName> {
        let all = self.pieces[id.index()].conditions;
        let implied: EnumSet<_> = all.iter().flat_map(|condition| self.implied[condition]).collect();
        (all - implied).iter().map(EffectName::from).chain(self.effects[id.index()].iter().copied())
    }

    /// Brings the board up to date with one more event.
    pub fn follow(&mut self, event: &Event) {
        let pieces = &mut self.pieces;
        match *event {
            Event::Stage { index } => {
                (self.stage, self.decided) = (index, false);
                self.zones.clear();
                pieces.iter_mut().for_each(|piece| (piece.square, piece.in_play) = (None, false));
            }
            Event::Joined { who, hp, max_hp, .. } => {
                pieces[who.index()] = Piece { square: None, hp, max_hp, in_play: true, ..Piece::default() }
            }
            Event::Decided { .. } => self.decided = true,
            Event::Moved { who, to, level, span, .. } => {
                pieces[who.index()] = Piece { square: Some(to), level, span, ..pieces[who.index()] }
            }
            Event::Spread { who, action, aim } if self.lasts[action.index()] && pieces[who.index()].hp > 0 => {
                self.zones.push(BoardZone { owner: who, action, aim })
            }
            Event::Drifted { who, action, from, to } => {
                let old = BoardZone { owner: who, action, aim: from };
                self.zones.iter_mut().filter(|zone| **zone == old).take(1).for_each(|zone| zone.aim = to);
            }
            Event::Faded { who, action, aim } => {
                if let Some(place) = self.zones.iter().position(|zone| *zone == BoardZone { owner: who, action, aim }) {
                    self.zones.remove(place);
                }
            }
            Event::Wounded { who, hp, .. }
            | Event::Sapped { who, hp, .. }
            | Event::Healed { who, hp, .. }
            | Event::Endured { who, hp } => pieces[who.index()].hp = hp,
            Event::MaxHp { who, max_hp, hp } => (pieces[who.index()].max_hp, pieces[who.index()].hp) = (max_hp, hp),
            Event::Dropped { who } => pieces[who.index()].hp = 0,
            Event::Died { who } => {
                pieces[who.index()] =
                    Piece { hp: 0, in_play: false, conditions: EnumSet::empty(), ..pieces[who.index()] };
                self.effects[who.index()].clear();
            }
            Event::Conditions { who, held } => pieces[who.index()].conditions = held,
            Event::Gained { who, effect } | Event::Lost { who, effect } if effect.condition().is_none() => {
                self.effects[who.index()].retain(|&held| held != effect);
                self.effects[who.index()].extend(matches!(event, Event::Gained { .. }).then_some(effect));
            }
            Event::Vanished { who } => {
                pieces[who.index()] = Piece::default();
                self.effects[who.index()].clear();
            }
            Event::Fled { who } => pieces[who.index()].in_play = false,
            Event::Revived { who } => pieces[who.index()].in_play = true,
            _ => {}
        }
    }
}
