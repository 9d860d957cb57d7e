//! Where everyone stands and how they fare, followed through a replay's events.

use enumset::EnumSet;

use super::combatant_name;
use crate::{
    combat::{Event, Id, Plan, bounds},
    rules::Condition,
    scenario::{EffectName, Ground, Square, Terrain},
};

/// The most columns or rows that are drawn.
const LARGEST_DRAWING: i32 = 100;
/// Squares of open ground drawn around the combatants.
const BORDER: i32 = 1;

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
pub struct Board<'a> {
    plan: &'a Plan,
    /// The stage in progress.
    pub stage: usize,
    /// Whether that stage's fight has been decided.
    pub decided: bool,
    /// Each combatant, in roster order.
    pub pieces: Vec<Piece>,
    /// The effects on each, other than built-in conditions.
    effects: Vec<Vec<EffectName>>,
}

impl<'a> Board<'a> {
    /// The board before anything has happened.
    pub fn new(plan: &'a Plan) -> Self {
        let count = plan.encounter.roster.len();
        Self { plan, stage: 0, decided: false, pieces: vec![Piece::default(); count], effects: vec![Vec::new(); count] }
    }

    /// A combatant's conditions, without those that the others imply, and then its other effects.
    pub fn held(&self, id: Id) -> impl Iterator<Item = EffectName> {
        let all = self.pieces[id.index()].conditions;
        let implied: EnumSet<_> = all.iter().flat_map(|condition| condition.modifiers().conditions).collect();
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
            Event::Fled { who } => pieces[who.index()].in_play = false,
            Event::Revived { who } => pieces[who.index()].in_play = true,
            _ => {}
        }
    }

    /// A letter for the creature, in capitals on the leading side, and the last digit of its number.
    pub fn mark(&self, id: Id) -> String {
        let encounter = &self.plan.encounter;
        let recruit = encounter.roster[id.index()];
        let mut taken = Vec::new();
        for member in &encounter.members[..=recruit.member.index()] {
            let is_lead = member.side == encounter.lead_side();
            let letters = member.name.chars().filter(char::is_ascii_lowercase).chain('a'..='z');
            taken.push(
                letters
                    .map(|letter| if is_lead { letter.to_ascii_uppercase() } else { letter })
                    .find(|letter| !taken.contains(letter))
                    .unwrap_or('?'),
            );
        }
        let number = if encounter[recruit.member].count > 1 { char::from_digit(recruit.copy % 10, 10) } else { None };
        format!("{}{}", taken[recruit.member.index()], number.unwrap_or(' '))
    }

    /// The grid as text, with a key. `None` if the stage has no grid.
    pub fn draw(&self) -> Option<String> {
        let (encounter, (width, height)) = (&self.plan.encounter, bounds(self.plan, self.stage)?);
        let span = |id: Id| encounter[encounter[encounter.roster[id.index()].member].creature].size.squares();
        let placed = || {
            (0..)
                .map(Id)
                .zip(&self.pieces)
                .filter_map(|(id, piece)| Some((id, piece, piece.square.filter(|_| piece.in_play)?)))
        };
        let map = if let Ground::Map(map) = &encounter.stages[self.stage].battle()?.ground { Some(map) } else { None };
        let extent = |along: fn(Square) -> i32, size: i32| match map {
            Some(_) => Some(0..size),
            None => Some(
                (placed().map(|(.., at)| along(at)).min()? - BORDER).max(0)
                    ..(placed().map(|(id, _, at)| along(at) + span(id)).max()? + BORDER).min(size),
            ),
        };
        let (columns, rows) = (extent(|square| square.x, width)?, extent(|square| square.y, height)?);
        if columns.len().max(rows.len()) > LARGEST_DRAWING as usize {
            return Some(format!("(The field is more than {LARGEST_DRAWING} squares across, so it is not drawn.)"));
        }

        let ground = |x, y| match map.map(|map| map.at(Square { x, y })) {
            Some(Terrain::Wall) => "##",
            Some(Terrain::Difficult) => "~ ",
            _ => ". ",
        };
        let mut cells: Vec<Vec<String>> =
            rows.clone().map(|y| columns.clone().map(|x| ground(x, y).into()).collect()).collect();
        for (id, _, at) in placed() {
            for (x, y) in (0..span(id) * span(id)).map(|index| (at.x + index % span(id), at.y + index / span(id))) {
                if columns.contains(&x) && rows.contains(&y) {
                    cells[(y - rows.start) as usize][(x - columns.start) as usize] = self.mark(id);
                }
            }
        }
        let ruler: String = columns.map(|x| format!("{:<3}", (x + 1) % 100)).collect();
        let lines = rows.zip(cells).map(|(y, cells)| format!("{:>3} {}\n", y + 1, cells.join(" ").trim_end()));
        let key = placed().take(26).map(|(id, piece, _)| {
            format!("{} {} ({} hp)", self.mark(id).trim_end(), combatant_name(encounter, id), piece.hp)
        });
        Some(format!(
            "    {}\n{}    {}",
            ruler.trim_end(),
            lines.collect::<String>(),
            key.collect::<Vec<_>>().join(", ")
        ))
    }
}
