//! The squares that a creature takes up, and distances between them.

use crate::scenario::Square;

/// A block of `span` by `span` squares, from its top left `corner`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Space {
    pub corner: Square,
    pub span: i32,
}

/// One step of a way, with the squares of movement spent so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waypoint {
    pub corner: Square,
    pub spent: i32,
}

/// A way across the field, from its first step.
pub type Path = Vec<Waypoint>;

impl From<Square> for Space {
    fn from(corner: Square) -> Self {
        Self { corner, span: 1 }
    }
}

impl Space {
    /// How far `other` is along each axis, with its sign: 0 where they overlap, 1 where they touch.
    #[inline]
    pub fn offset(self, other: Self) -> (i32, i32) {
        let along =
            |mine: i32, theirs: i32| (theirs - mine - self.span + 1).max(0) - (mine - theirs - other.span + 1).max(0);
        (along(self.corner.x, other.corner.x), along(self.corner.y, other.corner.y))
    }

    /// Steps between the nearest squares of two spaces. A diagonal step is one square, like any other.
    #[inline(always)]
    pub fn gap(self, other: Self) -> i32 {
        let (dx, dy) = (other.corner.x - self.corner.x, other.corner.y - self.corner.y);
        ((dx.max(dy) - self.span).max(-dx.min(dy) - other.span) + 1).max(0)
    }

    /// The steps that would take it to another space of its size.
    #[inline]
    pub fn steps_to(self, other: Self) -> i32 {
        (other.corner.x - self.corner.x).abs().max((other.corner.y - self.corner.y).abs())
    }

    /// The middle, in half squares.
    #[inline]
    pub fn centre(self) -> (i32, i32) {
        (2 * self.corner.x + self.span, 2 * self.corner.y + self.span)
    }

    /// From middle to middle as the crow flies, for breaking ties.
    #[inline]
    pub fn distance_squared(self, other: Self) -> i64 {
        let ((x, y), (other_x, other_y)) = (self.centre(), other.centre());
        i64::from(x - other_x).pow(2) + i64::from(y - other_y).pow(2)
    }

    #[inline]
    pub fn shifted(self, (dx, dy): (i32, i32)) -> Self {
        self.at(Square { x: self.corner.x + dx, y: self.corner.y + dy })
    }

    #[inline]
    pub fn at(self, corner: Square) -> Self {
        Self { corner, ..self }
    }

    /// Where the shortest move over empty ground leaves it `within` some squares of `goal`.
    #[inline]
    pub fn brought_within(self, within: i32, goal: Self) -> Self {
        let (dx, dy) = self.offset(goal);
        let closer = |offset: i32| offset - offset.clamp(-within, within);
        self.shifted((closer(dx), closer(dy)))
    }

    /// Its bottom right square.
    #[inline]
    pub fn last_square(self) -> Square {
        self.shifted((self.span - 1, self.span - 1)).corner
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        let Square { x, y } = self.corner;
        (0..self.span * self.span).map(move |index| Square { x: x + index % self.span, y: y + index / self.span })
    }

    /// Whether `holds` is true of any of its squares.
    #[inline(always)]
    pub fn any_square(self, mut holds: impl FnMut(Square) -> bool) -> bool {
        let Square { x, y } = self.corner;
        match self.span {
            1 => holds(self.corner),
            span => (y..y + span).any(|y| (x..x + span).any(|x| holds(Square { x, y }))),
        }
    }
}
