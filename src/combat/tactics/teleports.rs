//! Where a teleport goes.

use std::iter;

use smallvec::SmallVec;

use super::{context::Context, neighbours, paths, routes};
use crate::{
    combat::{
        field::{Distances, Space},
        state::{Id, View, nearby},
        terms::{mover::Mover, sight, teleport::Teleport},
    },
    scenario::Square,
};

/// How far from the ideal spot a teleport looks for a free one, in squares.
const LEEWAY: i32 = 4;
/// Among walls, how far all around it looks for the spot that is best on the way.
const FARTHEST_HOP: i32 = 12;

/// A teleport that is looking for its end.
struct Leap {
    mover: Mover,
    teleport: Teleport,
}

/// One who fights in melee goes to its target, and one who fights at range away from the nearest enemy. An enemy is
/// sent away from the user, and a friend away from its nearest enemy.
pub fn choose_landing(cx: &mut Context, teleport: Teleport, target: Option<Id>) -> Option<Space> {
    let (view, actor, Teleport { who, squares, .. }) = (cx.view, cx.actor, teleport);
    let leap = Leap { mover: Mover::new(view, who), teleport };
    if who != actor {
        let foes =
            nearby::foes(view, who, nearby::SHORTLIST, 1).into_iter().filter(|&foe| sight::can_affect(view, who, foe));
        let mark = if view.allied(actor, who) { foes.min_by_key(|&foe| view.gap(who, foe))? } else { actor };
        return leap.straight(view, view.space(mark), false);
    }
    let mark = target.or_else(|| neighbours::nearest_foe(cx))?;
    let (theirs, gap) = (view.space(mark), view.gap(who, mark));
    let flees = !view.form[who].in_melee && gap <= squares.min(cx.profile(who).range);
    let straight = leap.straight(view, theirs, !flees);
    if flees
        || !view.board().has_walls
        || straight.is_some_and(|space| space.gap(theirs) <= 1 && view.state.grid.has_line(space, theirs))
    {
        return straight;
    }
    let goals: SmallVec<[Space; 16]> = match target {
        Some(_) => [theirs].into_iter().collect(),
        None => neighbours::foes(cx).iter().map(|foe| view.space(foe.id)).collect(),
    };
    leap.on_the_way(cx, &goals).or(straight.filter(|space| space.gap(theirs) < gap))
}

impl Leap {
    /// The space that ranks least, among those within `radius` of a middle that it could land on.
    fn best_around(
        &self,
        view: &View,
        middle: Space,
        radius: i32,
        rank: impl Fn(Space) -> (i32, i32),
    ) -> Option<Space> {
        let ((lean_x, lean_y), mut best) = (view.state.grid.lean(), None);
        for y in -radius..=radius {
            for space in (-radius..=radius)
                .map(|x| middle.shifted((x * lean_x, y * lean_y)))
                .filter(|&space| view.board().contains(space))
                .map(|space| {
                    if self.mover.can_fly {
                        space.at_level(space.level.max(view.board().floor(space)))
                    } else {
                        view.board().grounded(space)
                    }
                })
            {
                let rank = rank(space);
                if best.is_none_or(|(least, _)| rank < least) && self.teleport.may_land(view, &self.mover, space) {
                    best = Some((rank, space));
                }
            }
        }
        best.map(|(_, space)| space)
    }

    /// The space nearest to a mark as the crow flies, or farthest from it.
    fn straight(&self, view: &View, theirs: Space, toward: bool) -> Option<Space> {
        let (start, board) = (self.mover.start, view.board());
        let stride = |offset: i32| {
            offset.signum()
                * if toward { (offset.abs() - 1).clamp(0, self.teleport.squares) } else { -self.teleport.squares }
        };
        let (dx, dy) = start.offset(theirs);
        let ideal = start.at(Square {
            x: (start.corner.x + stride(dx)).clamp(0, board.width - start.span),
            y: (start.corner.y + stride(dy)).clamp(0, board.height - start.span),
        });
        let ideal =
            if toward && self.mover.can_fly { ideal.at_level(routes::level_within(start, 1, theirs)) } else { ideal };
        let rank = |space: Space| (if toward { space.gap(theirs) } else { -space.gap(theirs) }, start.steps_to(space));
        // The ideal spot may be out of sight, so the search falls back along the way there.
        let nearer =
            |&middle: &Space| (middle != start).then(|| (0..LEEWAY).fold(middle, |space, _| space.step_toward(start)));
        iter::successors(Some(ideal), nearer).find_map(|middle| self.best_around(view, middle, LEEWAY, rank))
    }

    /// The space that leaves the shortest walk, if that is shorter than now. Walls may make it lead away at first.
    fn on_the_way(&self, cx: &mut Context, goals: &[Space]) -> Option<Space> {
        let (view, start) = (cx.view, self.mover.start);
        let (goal, far) = paths::handiest(cx, &self.mover, goals);
        let field = cx.scratch.distances.to(&view.state.grid.board, goal.corner, start.span);
        let left = |space: Space| field[view.board().index(space.corner)];
        let best = self.best_around(view, start, self.teleport.squares.min(FARTHEST_HOP), |space| {
            (left(space).into(), space.gap(goal))
        });
        best.filter(|&space| left(space) < far.unwrap_or(Distances::NO_WAY))
    }
}
