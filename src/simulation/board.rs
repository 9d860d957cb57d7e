//! Where everyone stands and how they fare, followed through a replay's events.

use enum_map::EnumMap;
use enumset::EnumSet;

use crate::{
    combat::{Event, Id},
    rules::Condition,
    scenario::{EffectName, Encounter, Square},
};

/// One combatant, as far as a replay has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Piece {
    /// The top left square of its space, while it is on a grid.
    pub square: Option<Square>,
    /// Its hit points.
    pub hp: i32,
    /// Its hit point maximum.
    pub max_hp: i32,
    /// Whether it is in the current fight and alive.
    pub in_play: bool,
    /// Its built-in conditions.
    pub conditions: EnumSet<Condition>,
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
                pieces.iter_mut().for_each(|piece| (piece.square, piece.in_play) = (None, false));
            }
            Event::Joined { who, hp, max_hp, .. } => {
                pieces[who.index()] = Piece { square: None, hp, max_hp, in_play: true, ..Piece::default() }
            }
            Event::Decided { .. } => self.decided = true,
            Event::Moved { who, to, .. } => pieces[who.index()].square = Some(to),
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
                (pieces[who.index()].in_play, pieces[who.index()].square) = (false, None);
                self.effects[who.index()].clear();
            }
            Event::Fled { who } => pieces[who.index()].in_play = false,
            Event::Revived { who } => pieces[who.index()].in_play = true,
            _ => {}
        }
    }
}
