//! The squares that a creature takes up, and distances between them.

use crate::scenario::Square;

/// A block of `span` squares each way, from its top left `corner` and its lowest `level`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Space {
    pub corner: Square,
    pub span: i32,
    /// Squares above open ground.
    pub level: i32,
}

/// One step of a way, with the squares of movement spent so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waypoint {
    pub space: Space,
    pub spent: i32,
}

/// A way across the field, from its first step.
pub type Path = Vec<Waypoint>;

impl From<Square> for Space {
    fn from(corner: Square) -> Self {
        Self { corner, span: 1, level: 0 }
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
        let (dx, dy, dz) = (other.corner.x - self.corner.x, other.corner.y - self.corner.y, other.level - self.level);
        ((dx.max(dy).max(dz) - self.span).max(-dx.min(dy).min(dz) - other.span) + 1).max(0)
    }

    /// Whether the gap is at most so many squares. Most spaces are ruled out by their column alone.
    #[inline(always)]
    pub fn is_within(&self, other: &Self, squares: i32) -> bool {
        let along =
            |mine: i32, theirs: i32| theirs - mine - self.span < squares && mine - theirs - other.span < squares;
        along(self.corner.x, other.corner.x) && along(self.corner.y, other.corner.y) && along(self.level, other.level)
    }

    /// The same as seen from above.
    #[inline]
    pub fn gap_on_the_ground(self, other: Self) -> i32 {
        self.gap(other.at_level(self.level))
    }

    /// How far `other` is above it, or below: 0 where they are abreast, 1 where they touch.
    #[inline]
    pub fn rise_to(self, other: Self) -> i32 {
        (other.level - self.top()).max(0) - (self.level - other.top()).max(0)
    }

    /// Its highest level.
    #[inline]
    pub fn top(self) -> i32 {
        self.level + self.span - 1
    }

    #[inline]
    pub fn at_level(self, level: i32) -> Self {
        Self { level, ..self }
    }

    /// With so many more squares on each side.
    #[inline]
    pub fn grown(self, by: i32) -> Self {
        Self { span: self.span + 2 * by, ..self.shifted((-by, -by)) }
    }

    /// The steps that would take it to another space of its size.
    #[inline]
    pub fn steps_to(self, other: Self) -> i32 {
        (other.corner.x - self.corner.x)
            .abs()
            .max((other.corner.y - self.corner.y).abs())
            .max((other.level - self.level).abs())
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

    /// One step nearer to another space of its size, along each axis.
    #[inline]
    pub fn step_toward(self, other: Self) -> Self {
        let step = ((other.corner.x - self.corner.x).signum(), (other.corner.y - self.corner.y).signum());
        self.shifted(step).at_level(self.level + (other.level - self.level).signum())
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

    /// The spaces of a larger `span` that it lies in.
    pub fn each_enclosing(self, span: i32) -> impl Iterator<Item = Self> {
        let slack = span - self.span;
        Self { span: slack + 1, ..self.shifted((-slack, -slack)) }.squares().map(move |corner| Self {
            corner,
            span,
            ..self
        })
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
