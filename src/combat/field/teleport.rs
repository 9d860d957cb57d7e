//! Teleports, and where they go.

use super::Space;
use crate::{
    combat::{Event, Fight, Id, Passage, ranks::Shortlist},
    rules::{Denied, Feature},
    scenario::Stance,
};

/// How far from the ideal spot a teleport looks for a free one, in squares.
const LEEWAY: i32 = 4;

/// Who teleports, and how far at most.
#[derive(Clone, Copy)]
struct Leap {
    id: Id,
    squares: i32,
    is_willing: bool,
}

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
        let leap = Leap { id, squares, is_willing: true };
        self.teleport(id, |fight| {
            let straight = fight.landing(leap, mark, !flees);
            let (grid, theirs) = (&fight.state.grid, fight.space(mark));
            let arrives = straight.is_some_and(|space| space.gap(theirs) <= 1 && grid.has_line(space, theirs));
            if flees || arrives || !grid.has_walls {
                return straight;
            }
            let goals = target.map_or_else(|| fight.foes(id), |target| Shortlist::from_slice(&[target]));
            let nearer = straight.filter(|space| space.gap(theirs) < fight.gap(id, mark));
            fight.landing_on_the_way(leap, &goals).or(nearer)
        });
    }

    /// An enemy is sent away from the user, and a friend away from its nearest enemy.
    pub(in crate::combat) fn teleport_other(&mut self, id: Id, user: Id, squares: i32) {
        let is_willing = self.allied(id, user);
        if let Some(mark) = if is_willing { self.nearest_foe(id) } else { Some(user) } {
            self.teleport(id, |fight| fight.landing(Leap { id, squares, is_willing }, mark, false));
        }
    }

    fn teleport(&mut self, id: Id, choose: impl FnOnce(&mut Self) -> Option<Space>) {
        if self.can_teleport(id) {
            if let Some(space) = choose(self).filter(|&space| space != self.space(id)) {
                self.relocate(id, space.corner, Passage::Teleported);
            }
        } else if self.state.on_grid {
            self.note(Event::Held { who: id });
        }
    }

    /// The test of whether a leap could end on a space.
    fn may_land(&self, Leap { id, squares, is_willing }: Leap) -> impl Fn(&Space) -> bool {
        let (start, mover, grid) = (self.space(id), self.mover(id), &self.state.grid);
        move |&space| {
            (1..=squares).contains(&start.steps_to(space))
                && grid.is_free(space, mover.place)
                && grid.has_line(start, space)
                && (!is_willing || mover.dares(start, space))
        }
    }

    /// The space nearest to a mark as the crow flies, or farthest from it.
    fn landing(&self, leap: Leap, mark: Id, toward: bool) -> Option<Space> {
        let (start, theirs, grid, squares) = (self.space(leap.id), self.space(mark), &self.state.grid, leap.squares);
        let (dx, dy) = start.offset(theirs);
        let stride = |offset: i32| {
            if toward { offset.signum() * (offset.abs() - 1).clamp(0, squares) } else { -offset.signum() * squares }
        };
        let within_field = |corner: i32, step: i32, size: i32| (corner + step).clamp(0, size - start.span) - corner;
        let ideal = start.shifted((
            within_field(start.corner.x, stride(dx), grid.width),
            within_field(start.corner.y, stride(dy), grid.height),
        ));

        let ((flip_x, flip_y), may_land) = (grid.steps[4], self.may_land(leap));
        let rank =
            |space: &Space| (if toward { space.gap(theirs) } else { -space.gap(theirs) }, start.steps_to(*space));
        [ideal, start].into_iter().find_map(|centre| {
            let block = (-LEEWAY..=LEEWAY).flat_map(|y| (-LEEWAY..=LEEWAY).map(move |x| (x * flip_x, y * flip_y)));
            block.map(|offset| centre.shifted(offset)).filter(&may_land).min_by_key(rank)
        })
    }

    /// The space farthest along the way that it would walk, if there is a way. Walls may make that lead away at first.
    fn landing_on_the_way(&mut self, leap: Leap, goals: &[Id]) -> Option<Space> {
        let start = self.space(leap.id);
        self.find_way(leap.id, goals, 1, i32::MAX).then(|| {
            let way = self.work.pathfinder.way.iter().map(|&(corner, _)| Space { corner, ..start });
            way.rev().find(self.may_land(leap)).unwrap_or(start)
        })
    }
}
