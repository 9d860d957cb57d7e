use super::{Affects, InflictionId, Tag, Terrain, TurnEdge};
use crate::rules::Obscured;

/// An area of effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// Its shape.
    pub shape: Shape,
    /// Its radius, length or side in squares.
    pub size: i32,
    /// In how many places it is put down at once.
    pub count: u8,
    /// Whom it catches.
    pub affects: Affects,
    /// The most creatures that it strikes.
    pub most: u16,
    /// How many allies it leaves out.
    pub spare: u16,
    /// It misses those who are so many squares above the ground, or more.
    pub height: Option<i32>,
    /// What it is like, if it stays.
    pub zone: Option<Lasting>,
}

/// An area that stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lasting {
    /// For how many rounds.
    pub rounds: u16,
    /// When it strikes a creature that stays in it.
    pub at: Option<TurnEdge>,
    /// Whether it strikes those who are there as it is made.
    pub at_first: bool,
    /// Whether it strikes a creature that enters it, or that it moves onto.
    pub on_entry: bool,
    /// Whether it strikes one that crosses its edge on the way out.
    pub on_exit: bool,
    /// The size of the part at its middle that does, if not all of it.
    pub core: Option<u16>,
    /// Whether it strikes for each step in it, rather than once a turn.
    pub each_step: bool,
    /// Whether only its first strike allows a save.
    pub save_once: bool,
    /// The damage that it ends after dealing.
    pub damage_limit: Option<u16>,
    /// The squares that it moves away from its user each round.
    pub drift: i32,
    /// What it makes of the ground.
    pub terrain: Terrain,
    /// What that is made of.
    pub made_of: Option<Tag>,
    /// Whether its user's side crosses that freely.
    pub spares_allies: bool,
    /// The effect on those who stand where fire burns it away, if it can burn.
    pub burns: Option<InflictionId>,
    /// How many squares from its middle its Bright Light reaches, and its Dim Light.
    pub light: (u16, u16),
    /// The highest level of the spells of light that it ends.
    pub quenches: Option<u8>,
    /// Whether a creature is inside only with its whole space.
    pub entirely: bool,
    /// Its fog.
    pub obscured: Option<Obscured>,
    /// Whether it is magical Darkness.
    pub darkness: bool,
    /// The effect that a creature has while it is inside.
    pub inside: Option<InflictionId>,
}

impl Lasting {
    /// Whether eyes cannot see through it, given whether they pierce magical Darkness.
    #[inline]
    pub fn blocks_sight(&self, pierces_darkness: bool) -> bool {
        self.obscured == Some(Obscured::Heavily) || (self.darkness && !pierces_darkness)
    }
}

/// The shape of an area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the shapes name themselves")]
pub enum Shape {
    Sphere,
    Cone,
    Line {
        width: i32,
    },
    Cube,
    Emanation,
    /// Its size is how far it runs to either side of its middle.
    Wall,
}

impl Area {
    /// One that catches everyone so many squares around a creature, for a moment.
    pub const fn around(size: i32) -> Self {
        Self {
            shape: Shape::Emanation,
            size,
            affects: Affects::All,
            most: u16::MAX,
            count: 1,
            spare: 0,
            height: None,
            zone: None,
        }
    }

    /// Whether it is put down somewhere, rather than spreading from its user.
    pub fn is_placed(&self) -> bool {
        matches!(self.shape, Shape::Sphere | Shape::Cube | Shape::Wall)
    }

    /// How many creatures it catches when there are no positions.
    pub fn gridless_catch(&self) -> usize {
        let squares_for_each = match self.shape {
            Shape::Sphere | Shape::Cube | Shape::Emanation => 1,
            Shape::Cone => 2,
            Shape::Wall => 3,
            Shape::Line { .. } => 6,
        };
        (usize::from(self.count) * (self.size as usize).div_ceil(squares_for_each)).clamp(1, self.most.into())
    }
}
