//! Teleports, and where they go.

use super::Space;
use crate::{
    combat::{Event, Fight, Id, Passage},
    rules::{Denied, Feature},
    scenario::Stance,
};

/// How far from the ideal spot a teleport looks for a free one, in squares.
const LEEWAY: i32 = 4;

impl Fight<'_> {
    pub(in crate::combat) fn can_teleport(&self, id: Id) -> bool {
        self.state.on_grid
            && !self.status[id].denied.contains(Denied::Teleport)
            && !self.has_feature(id, Feature::Swallowed)
    }

    /// One who fights in melee goes to its target. One who fights at range goes away from the nearest enemy.
    pub(in crate::combat) fn teleport_self(&mut self, id: Id, squares: i32, target: Option<Id>) {
        let Some(mark) = target.or_else(|| self.nearest_foe(id)) else { return };
        let flees = self.creature(id).stance == Stance::Ranged
            && self.is_within(id, mark, squares.min(self.plan.appraisal[self.identity[id].creature].range));
        self.teleport(id, squares, mark, !flees, true);
    }

    /// An enemy is sent away from the user, and a friend away from its nearest enemy.
    pub(in crate::combat) fn teleport_other(&mut self, id: Id, user: Id, squares: i32) {
        if let Some(mark) = if self.allied(id, user) { self.nearest_foe(id) } else { Some(user) } {
            self.teleport(id, squares, mark, false, self.allied(id, user));
        }
    }

    fn teleport(&mut self, id: Id, squares: i32, mark: Id, toward: bool, willing: bool) {
        if !self.can_teleport(id) {
            return self
                .state
                .on_grid
                .then_some(Event::Held { who: id })
                .into_iter()
                .for_each(|event| self.note(event));
        }
        let (start, theirs, mover, grid) = (self.space(id), self.space(mark), self.mover(id), &self.state.grid);
        let (dx, dy) = start.offset(theirs);
        let stride = |offset: i32| {
            if toward { offset.signum() * (offset.abs() - 1).clamp(0, squares) } else { -offset.signum() * squares }
        };
        let within_field = |corner: i32, step: i32, size: i32| (corner + step).clamp(0, size - start.span) - corner;
        let ideal = start.shifted((
            within_field(start.corner.x, stride(dx), grid.width),
            within_field(start.corner.y, stride(dy), grid.height),
        ));

        let (flip_x, flip_y) = grid.steps[4];
        let block = |centre: Space| {
            (-LEEWAY..=LEEWAY)
                .flat_map(move |y| (-LEEWAY..=LEEWAY).map(move |x| centre.shifted((x * flip_x, y * flip_y))))
        };
        let distance =
            |space: Space| (space.corner.x - start.corner.x).abs().max((space.corner.y - start.corner.y).abs());
        let is_possible = |&space: &Space| {
            distance(space) <= squares
                && grid.is_free(space, mover.place)
                && grid.has_line(start, space)
                && (!willing || mover.dares(start, space))
        };
        let rank = |space: &Space| (if toward { space.gap(theirs) } else { -space.gap(theirs) }, distance(*space));
        let best = block(ideal)
            .filter(is_possible)
            .min_by_key(rank)
            .or_else(|| block(start).filter(is_possible).min_by_key(rank));
        if let Some(space) = best.filter(|&space| space != start) {
            self.relocate(id, space.corner, Passage::Teleported);
        }
    }
}
