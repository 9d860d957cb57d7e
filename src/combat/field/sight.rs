//! Lines of sight, and who can see whom.

use super::{Grid, Space, grid::WALL};
use crate::{
    combat::{Fight, Id},
    rules::{Condition, Feature},
    scenario::Square,
};

impl Grid {
    /// Whether any square of one space has a clear line to any square of the other.
    #[inline(always)]
    pub(in crate::combat) fn has_line(&self, one: Space, other: Space) -> bool {
        !self.has_walls || self.finds_a_line(one, other)
    }

    #[cold]
    fn finds_a_line(&self, one: Space, other: Space) -> bool {
        one.squares().any(|from| other.squares().any(|to| self.is_clear(from, to)))
    }

    /// Follows the line from middle to middle. It may graze one wall's corner, but not slip between two.
    fn is_clear(&self, from: Square, to: Square) -> bool {
        let is_wall = |x, y| self.cell(Square { x, y }) & WALL != 0;
        let (across, down) = ((to.x - from.x).abs(), (to.y - from.y).abs());
        let (step_x, step_y) = ((to.x - from.x).signum(), (to.y - from.y).signum());
        let (Square { mut x, mut y }, mut gone_across, mut gone_down) = (from, 0, 0);
        while (gone_across, gone_down) != (across, down) {
            let lean = (1 + 2 * gone_across) * down - (1 + 2 * gone_down) * across;
            if lean == 0 && is_wall(x + step_x, y) && is_wall(x, y + step_y) {
                return false;
            }
            if lean <= 0 {
                (x, gone_across) = (x + step_x, gone_across + 1);
            }
            if lean >= 0 {
                (y, gone_down) = (y + step_y, gone_down + 1);
            }
            if is_wall(x, y) {
                return false;
            }
        }
        true
    }
}

impl Fight<'_> {
    /// Whether one creature would see another if no wall stood between them.
    #[inline(always)]
    pub(in crate::combat) fn could_see(&self, viewer: Id, seen: Id) -> bool {
        let is_hidden = self.has(viewer, Condition::Blinded) || self.has(seen, Condition::Invisible);
        !is_hidden || self.senses(viewer, seen)
    }

    #[cold]
    fn senses(&self, viewer: Id, seen: Id) -> bool {
        let status = &self.status[viewer];
        let range = status.blindsight.max(if self.has(viewer, Condition::Blinded) { 0 } else { status.truesight });
        self.has_feature(viewer, Feature::Blindsight) || (range > 0 && self.is_within(viewer, seen, range.into()))
    }

    /// Whether a creature is there to be seen, with no wall in the way.
    pub(in crate::combat) fn is_in_sight(&self, viewer: Id, seen: Id) -> bool {
        !self.state.on_grid
            || (self.filing[seen].in_play
                && self.could_see(viewer, seen)
                && self.can_affect(viewer, seen)
                && self.is_within_range(viewer, seen, i32::MAX))
    }
}
